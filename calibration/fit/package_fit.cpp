#include "calibration/fit/package_fit.hpp"

#include "platform-models/description/package_reader.hpp"

namespace soctwin {
namespace {

constexpr const char* conductivity_key = "thermal.package.interface.conductivity";

}  // namespace

PackageFit::PackageFit(ParameterFit& fit, Thermal& thermal, const yaml::Node& document, const ThermalAdvice& advice)
    : thermal_{thermal}, document_{document} {
    if (const yaml::Node* stated = yaml::find_path(document, "thermal.package"))
        package_ = read_package(yaml::Value{*stated});
    convection_.resistance = package_.convection;
    const double spread = fit.log_spread();
    // The last node is of the sink, and the first of the die.
    const Advice on_sink = advice.on_node(NodeId{block_model_nodes(thermal.floorplan.size()) - 1});
    const std::string key = "thermal.package.convection";
    const bool has_levels = convection_.resistance.size() > 1;
    fit.vary(convection_.resistance.front(), Prior::log_normal(spread, 1e-2, 1e4), has_levels ? key + ".0" : key,
             on_sink);
    if (has_levels && fit.may_vary(key)) ladder_.emplace(fit, convection_, key, advice);
    constexpr double typical_j_per_k = 10;
    fit.vary(package_.convection_capacitance,
             Prior::positive(package_.convection_capacitance.value(), spread, typical_j_per_k, 1e-3, 1e5),
             "thermal.package.convection_capacitance", on_sink);
    fit.vary(package_.interface.conductivity_w_per_m_k, Prior::log_normal(spread, 0.02, 1e4), conductivity_key,
             advice.on_node(NodeId{0}));
}

void PackageFit::apply() {
    if (ladder_) ladder_->apply();
    package_.convection = convection_.resistance;
    const ThermalNetwork built = build_block_model(thermal_.floorplan, package_);
    const auto is_stated = [&](const std::string& key) {
        return yaml::find_path(document_, "thermal." + key) != nullptr;
    };
    ThermalNetwork& network = thermal_.network;
    for (const NodeId node : built.nodes.ids()) {
        if (!is_stated("nodes." + built.nodes[node].name + ".capacitance"))
            network.nodes[node].capacitance = built.nodes[node].capacitance;
    }
    for (std::size_t link = 0; link < built.links.size(); ++link) {
        if (!is_stated("links." + built.links[link].name))
            network.links[link].resistance = built.links[link].resistance;
    }
}

void PackageFit::restate(FittedValues& values) const {
    if (ladder_) ladder_->restate(values);
    for (FittedValue& value : values) {
        if (value.key == conductivity_key) value.dimension = Dimension::conductivity;
    }
}

}  // namespace soctwin
