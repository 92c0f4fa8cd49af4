#include "cli/commands/profile_network.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/layer_demand.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "sim/runtime/program.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin::cli {
namespace {

/// A count is printed without a point where it fits.
Json whole(double count) { return count < 0x1p63 ? Json(std::llround(count)) : Json(count); }

void add_times(const Workload& workload, const Platform& platform, Json& layers) {
    const Scenario scenario = default_scenario(platform, workload);
    const Program program{scenario};
    for (std::size_t i = 0; i < workload.launches.size(); ++i) {
        const GroupRange all{0, workload.launches[i].range.groups()};
        for (const DeviceId id : platform.processors) {
            const std::string missing = missing_for(platform.devices[id], workload.launches[i]);
            layers[i]["devices"][platform.devices[id].name] =
                !missing.empty()
                    ? Json{{"unsupported", missing}}
                    : Json{{"time_s", program.undisturbed_time(id, program.job(i, id, all)).value()},
                           {"dram_bytes", whole(program.cost(i, id).traffic.value() * static_cast<double>(all.count))}};
        }
    }
}

}  // namespace

std::string count_text(double count) {
    const char* prefix = " kMGTPE";
    for (; count >= 999.5 && prefix[1] != '\0'; ++prefix) count /= 1000;
    return std::string{trim(fmt::format("{:.3g} {}", count, *prefix))};
}

Json network_json(const yaml::Node& workload, const std::optional<Platform>& platform) {
    const Workload network = read_workload(yaml::Value{workload});
    double macs = 0;
    Json layers = Json::array();
    for (const Launch& launch : network.launches) {
        const LayerDemand& layer = *launch.layer();
        macs += layer.products.macs();
        layers.push_back({{"name", launch.kernel},
                          {"op", layer.operators.front()},
                          {"macs", whole(layer.products.macs())},
                          {"operators", layer.operators},
                          {"precision", precision_names()[static_cast<std::size_t>(layer.precision)]},
                          {"operations", whole(layer.operations)},
                          {"weight_bytes", whole((layer.weights - layer.network_inputs).value())},
                          {"input_bytes", whole((layer.inputs() + layer.network_inputs).value())},
                          {"output_bytes", whole(layer.outputs.value())}});
    }
    if (platform) add_times(network, *platform, layers);
    return {{"workload", network.name}, {"macs", whole(macs)}, {"layers", layers}};
}

std::string network_summary(const Json& network) {
    const Json& layers = network["layers"];
    const Json devices = layers[0].value("devices", Json::object());
    std::vector<std::string> cells{"Layer", "Operators", "Type", "Multiply-adds", "Weights (B)", "Output (B)"};
    for (const auto& device : devices.items()) cells.push_back(device.key());
    Table table{"lll" + std::string(cells.size() - 3, 'r')};
    table.add(cells);
    for (const Json& layer : layers) {
        cells = {layer["name"],
                 join(layer["operators"].get<std::vector<std::string>>(), " "),
                 layer["precision"],
                 count_text(layer["macs"]),
                 count_text(layer["weight_bytes"]),
                 count_text(layer["output_bytes"])};
        for (const auto& device : devices.items()) {
            const Json& own = layer["devices"][device.key()];
            cells.push_back(own.contains("time_s") ? to_text(Seconds{own["time_s"].get<double>()}, 3)
                                                   : "no " + own["unsupported"].get<std::string>());
        }
        table.add(cells);
    }
    return fmt::format("{}: {} layers, and {} multiply-adds\n\n{}", printable(network["workload"].get<std::string>()),
                       layers.size(), count_text(network["macs"]), table.text());
}

}  // namespace soctwin::cli
