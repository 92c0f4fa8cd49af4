#include "cli/network_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_printed_stretches = 24;

std::string devices_text(const LayerResult& layer) {
    std::vector<std::string> names;
    names.reserve(layer.shares.size());
    for (const auto& entry : layer.shares) names.push_back(entry.first);
    return names.empty() ? "-" : join(names, " + ");
}

}  // namespace

std::string layers_summary(const Result& result) {
    if (result.layers.empty()) return "";
    Table table{"lrlr"};
    table.add({"From layer", "Layers", "On", "Time"});
    std::size_t stretches = 0;
    std::map<std::string, std::set<std::string>> lacks;
    for (auto layer = result.layers.begin(); layer != result.layers.end(); ++stretches) {
        const auto first = layer;
        Seconds time;
        for (; layer != result.layers.end() && devices_text(*layer) == devices_text(*first); ++layer) {
            time += Seconds{layer->time_s};
            for (const auto& [device, missing] : layer->unsupported) lacks[device].insert(missing);
        }
        if (stretches < most_printed_stretches)
            table.add({first->name, std::to_string(layer - first), devices_text(*first), to_text(time, 3)});
    }
    std::string text = table.text();
    if (stretches > most_printed_stretches)
        text += fmt::format("and {} more stretches, which --json lists\n", stretches - most_printed_stretches);
    for (const auto& [device, missing] : lacks)
        text += fmt::format("{} lacks {}\n", device, join({missing.begin(), missing.end()}));
    return text + "\n";
}

}  // namespace soctwin::cli
