#include "workloads/description/network_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/strings.hpp"
#include "workloads/description/formula.hpp"
#include "workloads/description/unused_sizes.hpp"
#include "workloads/networks/layers.hpp"
#include "workloads/networks/onnx_file.hpp"

namespace soctwin {
namespace {

using namespace networks;
using yaml::Fields;
using yaml::Value;

constexpr std::uint64_t longest_dimension = 1'000'000'000;
/// A layer is shared out in parts of this many operations, so that a device's share is one of the work.
constexpr double operations_per_group = 16384;

Shape read_shape(const Value& stated, const OnnxInput& input, const Variables& sizes) {
    Shape shape;
    for (const Value& extent : stated.items())
        shape.push_back(static_cast<std::int64_t>(read_count(extent, sizes, longest_dimension)));
    if (input.has_shape && shape.size() != input.tensor.shape.size())
        stated.fail(fmt::format("this input has {} dimensions; give as many", input.tensor.shape.size()));
    return shape;
}

/// `used` gains the sizes that it takes.
Shape shape_of(const OnnxInput& input, const Fields& document, const Variables& sizes, std::set<std::string>& used) {
    const auto refuse = [&](const std::string& problem, const std::string& setting) {
        document.required("network").fail(
            fmt::format("the input {} {}; set it, like --set workload.{}", quote(input.name), problem, setting));
    };
    const std::string whole = "inputs." + as_key(input.name) + "=[1,3,224,224]";
    if (!input.has_shape) refuse("has no shape", whole);
    Shape shape = input.tensor.shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] > 0) continue;
        if (input.dimension_names[axis].empty()) refuse(fmt::format("leaves its dimension {} open", axis), whole);
        const std::string name = as_key(input.dimension_names[axis]);
        if (sizes.count(name) == 0) refuse("has the dynamic dimension " + quote(name), "sizes." + name + "=1");
        shape[axis] = static_cast<std::int64_t>(
            read_count(Fields{document.required("sizes")}.required(name), sizes, longest_dimension));
        used.insert(name);
    }
    return shape;
}

std::vector<Shape> read_inputs(const OnnxGraph& graph, const Fields& document, const Variables& sizes) {
    std::vector<std::string> names;
    names.reserve(graph.inputs.size());
    for (const OnnxInput& input : graph.inputs) names.push_back(as_key(input.name));
    std::map<std::size_t, Value> stated;
    for (const Value& entry : document.entries("inputs")) {
        const auto own = std::find(names.begin(), names.end(), as_key(entry.key()));
        stated.emplace(
            own != names.end() ? static_cast<std::size_t>(own - names.begin()) : entry.key_among(names, "input"),
            entry);
    }
    std::set<std::string> used;
    std::vector<Shape> shapes;
    for (const OnnxInput& input : graph.inputs) {
        const auto own = stated.find(shapes.size());
        shapes.push_back(own != stated.end() ? read_shape(own->second, input, sizes)
                                             : shape_of(input, document, sizes, used));
    }
    const std::vector<std::string> dimensions{used.begin(), used.end()};
    used.merge(words_in(document.self().node()));
    for (const Value& size : document.entries("sizes")) {
        if (used.count(size.key()) > 0) continue;
        size.fail("the network has no dynamic dimension " + quote(size.key()) + "; " +
                  (dimensions.empty() ? "change a fixed shape with 'inputs'" : suggest(size.key(), dimensions)));
    }
    return shapes;
}

}  // namespace

void read_network(const Fields& document, Workload& workload) {
    const Value named = document.required("network");
    const std::shared_ptr<const OnnxGraph> graph = load_onnx(named.file());
    std::optional<Precision> precision;
    if (const auto stated = document.optional("precision"))
        precision = static_cast<Precision>(stated->one_of(precision_names(), "precision"));
    const Place file{printable(named.file().string())};
    for (Layer& layer : find_layers(*graph, read_inputs(*graph, document, workload.sizes), precision, file)) {
        const double groups =
            std::ceil((layer.demand.products.macs() + layer.demand.operations) / operations_per_group);
        if (groups > static_cast<double>(most_work_items) || workload.launches.size() == most_distinct_launches)
            throw InputError{file,
                             fmt::format("at the layer {} it is too large to simulate; check the sizes of the inputs",
                                         quote(layer.name))};
        Launch& launch = workload.launches.emplace_back(Launch{layer.name, {}, Demand{}, 0, file});
        launch.range.global[0] = static_cast<std::uint64_t>(std::max(groups, 1.0));
        launch.demand->layer = std::make_shared<const LayerDemand>(std::move(layer.demand));
    }
    workload.listed_launches = workload.launches.size();
}

}  // namespace soctwin
