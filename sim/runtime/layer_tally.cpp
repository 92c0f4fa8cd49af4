#include "sim/runtime/layer_tally.hpp"

#include "common/layer_demand.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin {

LayerTally::LayerTally(const Scenario& scenario) : scenario_{scenario} {
    if (scenario.workload.has_layers())
        parts_.assign(scenario.workload.launches.size(), PerDevice<Part>(scenario.platform.devices.size()));
}

std::vector<LayerResult> LayerTally::results() const {
    std::vector<LayerResult> layers;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        const Launch& launch = scenario_.workload.launches[i];
        if (launch.layer() == nullptr) continue;
        LayerResult& layer = layers.emplace_back(LayerResult{launch.kernel, launch.layer()->operators.front()});
        double groups = 0;
        for (const Part& part : parts_[i]) groups += part.groups;
        for (const DeviceId id : scenario_.platform.processors) {
            const Device& device = scenario_.platform.devices[id];
            const Part& part = parts_[i][id];
            if (std::string missing = missing_for(device, launch); !missing.empty())
                layer.unsupported[device.name] = std::move(missing);
            if (part.groups == 0) continue;
            layer.shares[device.name] = part.groups / groups;
            layer.time_s =
                std::max(layer.time_s, part.time.value() * static_cast<double>(launch.range.groups()) / groups);
        }
    }
    return layers;
}

}  // namespace soctwin
