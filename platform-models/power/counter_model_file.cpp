#include "platform-models/power/counter_model_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Origin;

CounterTerm read_term(const yaml::Value& entry, bool has_cycles) {
    const yaml::Fields fields = entry.fields({"capacitance", "slope", "most_per_cycle"});
    CounterTerm term{entry.key(), fields.required("capacitance").quantity<Farads>(yaml::any_sign), {}, 0};
    if (const auto slope = fields.optional("slope")) {
        if (!has_cycles) slope->fail("a slope needs the counter 'cycles'; add that, or remove the slope");
        term.slope = slope->quantity<Farads>(yaml::any_sign);
        term.most_per_cycle = fields.required("most_per_cycle").number(yaml::non_negative);
    }
    return term;
}

template <typename Q>
Node fitted(Q value, Q error) {
    // The reader takes anything smaller for a slip in the exponent.
    const bool vanishes = std::abs(value.value()) < 1 / yaml::positive.most;
    return Node::scalar(to_text(vanishes ? Q{} : value, 5), {Origin::fitted, to_text(error, 2)});
}

}  // namespace

CounterModel load_counter_model(const std::filesystem::path& name_or_path, const Place& place) {
    const Node tree = yaml::load(locate(counter_model_folder, name_or_path.string(), place));
    const yaml::Fields fields =
        yaml::Value{tree}.fields({"device", "data", "uses_voltage", "clock", "leakage", "counters"});
    CounterModel model;
    model.device = fields.required("device").text();
    if (const auto data = fields.optional("data")) data->fields({"file", "sha256"});
    if (const auto uses_voltage = fields.optional("uses_voltage")) model.uses_voltage = uses_voltage->boolean();
    if (const auto clock = fields.optional("clock")) model.clock = clock->quantity<Farads>(yaml::any_sign);

    const yaml::Fields leakage = fields.required("leakage").fields({"power", "voltage_exponent", "doubling"});
    model.leakage = leakage.required("power").quantity<Watts>(yaml::any_sign);
    if (model.uses_voltage) model.leakage_voltage_exponent = leakage.required("voltage_exponent").number({0, 20});
    if (const auto doubling = leakage.optional("doubling"))
        model.leakage_doubling = doubling->quantity<Kelvin>({1, 1e6});

    const yaml::Value counters = fields.required("counters");
    const bool has_cycles = counters.is_map() && counters.node().find(cycle_counter) != nullptr;
    for (const yaml::Value& entry : counters.entries()) model.terms.push_back(read_term(entry, has_cycles));
    if (model.terms.empty()) counters.fail("there is none; give at least one, as in 'cycles: {capacitance: 140 pF}'");
    return model;
}

std::string counter_model_yaml(const CounterModel& model, const CounterModelOrigin& origin) {
    const auto stated = [](std::string text, bool is_fitted) {
        return Node::scalar(std::move(text), {is_fitted ? Origin::fitted : Origin::assumed});
    };
    Node root = Node::map();
    root.put("device", Node::scalar(model.device));
    Node& data = root.put("data", Node::map());
    data.put("file", Node::scalar(origin.data_name));
    data.put("sha256", Node::scalar(origin.data_sha256));
    if (!model.uses_voltage) root.put("uses_voltage", Node::scalar("false"));
    if (model.clock) root.put("clock", fitted(*model.clock, origin.errors.clock.value_or(Farads{})));

    Node& leakage = root.put("leakage", Node::map());
    leakage.put("power", fitted(model.leakage, origin.errors.leakage));
    if (model.uses_voltage) {
        leakage.put("voltage_exponent",
                    stated(fmt::format("{:.4g}", model.leakage_voltage_exponent), origin.exponent_is_fitted));
    }
    if (model.leakage_doubling) {
        leakage.put("doubling", stated(to_text(*model.leakage_doubling, 4), origin.doubling_is_fitted));
    }

    Node& counters = root.put("counters", Node::map());
    for (std::size_t i = 0; i < model.terms.size(); ++i) {
        const CounterTerm& term = model.terms[i];
        const CounterTerm& error = origin.errors.terms.at(i);
        Node& entry = counters.put(term.event, Node::map());
        entry.put("capacitance", fitted(term.capacitance, error.capacitance));
        if (term.slope == Farads{}) continue;
        entry.put("slope", fitted(term.slope, error.slope));
        entry.put("most_per_cycle", stated(fmt::format("{:.5g}", term.most_per_cycle), true));
    }
    return "# A power model from performance counters, written by 'soctwin calibrate counters'.\n" + yaml::emit(root);
}

}  // namespace soctwin
