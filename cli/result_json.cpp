#include <nlohmann/json.hpp>

#include "cli/application_output.hpp"
#include "cli/result_output.hpp"

namespace soctwin::cli {
namespace {

Json device_json(const DeviceResult& device, const Result& result) {
    return {{"kind", name_of(device.kind)},
            {"energy_j", or_nan(result.whole_energy(device))},
            {"busy_s", device.time.busy.value()},
            {"work_groups", device.work_groups},
            {"share", device.share},
            {"mean_frequency_mhz", in_megahertz(device.mean_frequency)},
            {"throttled_s", device.throttled.value()},
            {"throttle_loss_s", device.time.throttling.value()},
            {"contention_s", device.time.contention.value()},
            {"memory_stall_s", device.time.memory.value()},
            {"launch_s", device.time.launching.value()},
            {"waiting_s", device.waiting.value()}};
}

}  // namespace

Json result_json(const Scenario& scenario, const Result& result) {
    const double time_s = or_nan(result.whole_time());
    const double energy_j = or_nan(result.whole_energy());
    Json json{{"platform", scenario.platform.name},
              {"workload", scenario.workload.name},
              {"status", name_of(result.status.outcome)},
              {"time_s", time_s},
              {"energy_j", energy_j},
              {"mean_power_w", energy_j / time_s},
              {"edp", energy_j * time_s},
              {"ed2p", energy_j * time_s * time_s},
              {"events", result.status.events},
              {"host_s", result.host_time.value()},
              {"dram_bytes", result.dram_traffic.value()}};
    for (const DeviceResult& device : result.devices) json["devices"][device.name] = device_json(device, result);
    for (const RailResult& rail : result.rails)
        json["rails"][rail.name] = {{"energy_j", or_nan(result.whole_energy(rail))}};
    if (!result.is_finished()) json["stopped_s"] = result.time.value();
    for (const std::size_t device : scenario.platform.unpowered)
        json["unknown_power"].push_back(result.devices[device].name);
    json["sensors"] = Json::object();
    for (const SensorResult& sensor : result.sensors) {
        json["sensors"][sensor.name] = {{"peak_c", sensor.peak.value()}, {"mean_c", sensor.mean.value()}};
    }
    json["throttle"] = {{"first_s", result.first_throttle ? Json(result.first_throttle->value()) : Json()},
                        {"count", result.throttle_count}};
    for (const ApplicationResult& each : result.applications)
        json["applications"][each.name] = application_json(each, result);
    const Limit limit = find_limit(result);
    json["limit"] = {{"kind", name_of(limit.kind)}, {"device", limit.device}, {"text", limit.text}};
    return json;
}

}  // namespace soctwin::cli
