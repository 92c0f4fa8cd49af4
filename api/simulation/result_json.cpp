#include "api/simulation/result_json.hpp"

#include <nlohmann/json.hpp>

#include "api/optional_json.hpp"

namespace soctwin::api {
namespace {

/// A longer timeline is thinned evenly, to keep the document small.
constexpr std::size_t most_listed_frames = 10'000;

Json device_json(const DeviceResult& device) {
    return {{"kind", device.kind},
            {"energy_j", device.energy_j},
            {"busy_s", device.busy_s},
            {"work_groups", device.work_groups},
            {"share", device.share},
            {"mean_frequency_mhz", device.mean_frequency_mhz},
            {"throttled_s", device.throttled_s},
            {"throttle_loss_s", device.throttle_loss_s},
            {"contention_s", device.contention_s},
            {"memory_stall_s", device.memory_stall_s},
            {"launch_s", device.launch_s},
            {"waiting_s", device.waiting_s},
            {"transfer_s", device.transfer_s},
            {"thread_s", device.thread_s},
            {"sharing_s", device.sharing_s}};
}

Json program_json(const ProgramResult& program) {
    Json json{{"time_s", program.time_s},
              {"start_s", program.start_s},
              {"migrations", program.migrations},
              {"running_s", program.running_s},
              {"waiting_s", program.waiting_s}};
    for (const ThreadResult& thread : program.threads) {
        json["threads"].push_back({{"end_s", thread.end_s},
                                   {"running_s", thread.running_s},
                                   {"waiting_s", thread.waiting_s},
                                   {"migrations", thread.migrations}});
    }
    add_sustained(json, program.sustained);
    return json;
}

Json exceeded_json(const ExceededLimit& limit) {
    return {{"zone", limit.zone},
            {"limit_c", limit.limit_c},
            {"peak_c", limit.peak_c},
            {"over_s", limit.over_s},
            {"at_lowest_clocks", limit.at_lowest_clocks},
            {"until_the_end", limit.until_the_end},
            {"text", limit.text}};
}

Json task_json(const TaskResult& task) {
    return {{"running_s", task.running_s}, {"queued_s", task.queued_s}, {"work_groups", task.work_groups}};
}

Json application_json(const ApplicationResult& application) {
    double mean_s = application.frames.empty() ? NAN : 0;
    for (const FrameResult& frame : application.frames)
        mean_s += frame.latency_s / static_cast<double>(application.frames.size());
    Json json{{"frames", application.frames.size()},
              {"throughput_hz", application.throughput_hz},
              {"latency_s",
               {{"mean", mean_s},
                {"p50", application.latency_s(0.5)},
                {"p90", application.latency_s(0.9)},
                {"p95", application.latency_s(0.95)},
                {"p99", application.latency_s(0.99)},
                {"max", application.latency_s(1)}}},
              {"deadline_s", or_null(application.deadline_s)},
              {"missed_deadlines", application.missed_deadlines},
              {"critical_path", Json::array()},
              {"timeline", Json::array()}};
    for (const PathStep& step : application.critical_path) {
        json["critical_path"].push_back(
            {{"task", step.task}, {"ready_s", step.ready_s}, {"start_s", step.start_s}, {"end_s", step.end_s}});
    }
    const std::size_t stride = application.frames.size() / (most_listed_frames + 1) + 1;
    for (std::size_t i = 0; i < application.frames.size(); i += stride) {
        json["timeline"].push_back(
            {{"arrival_s", application.frames[i].arrival_s}, {"latency_s", application.frames[i].latency_s}});
    }
    for (const TaskResult& task : application.tasks) json["tasks"][task.name] = task_json(task);
    add_sustained(json, application.sustained);
    return json;
}

}  // namespace

Json result_json(const soctwin::Scenario& scenario, const Result& result) {
    const Platform& platform = scenario.platform;
    Json json{{"platform", platform.name},
              {"workload", scenario.workload.name},
              {"status", result.status},
              {"time_s", result.time_s},
              {"energy_j", result.energy_j},
              {"mean_power_w", result.mean_power_w()},
              {"edp", result.energy_j * result.time_s},
              {"ed2p", result.energy_j * result.time_s * result.time_s},
              {"events", result.events},
              {"host_s", result.host_s},
              {"feed_s", result.feed_s},
              {"dram_bytes", result.dram_bytes}};
    for (const Device& device : platform.devices)
        json["devices"][device.name] = device_json(result.devices.at(device.name));
    for (const Clock& rail : platform.clocks)
        json["rails"][rail.name] = {{"energy_j", result.rails.at(rail.name).energy_j}};
    if (result.stopped_s) json["stopped_s"] = *result.stopped_s;
    if (!result.unknown_power.empty()) json["unknown_power"] = result.unknown_power;
    json["sensors"] = Json::object();
    for (const Sensor& sensor : platform.thermal.sensors) {
        const SensorResult& readings = result.sensors.at(sensor.name);
        json["sensors"][sensor.name] = {{"peak_c", readings.peak_c}, {"mean_c", readings.mean_c}};
    }
    json["throttle"] = {{"first_s", or_null(result.first_throttle_s)}, {"count", result.throttle_count}};
    for (const ApplicationResult& each : result.applications) json["applications"][each.name] = application_json(each);
    for (const auto& [name, program] : result.programs) json["programs"][name] = program_json(program);
    for (const LayerResult& layer : result.layers) {
        json["layers"].push_back({{"name", layer.name},
                                  {"op", layer.op},
                                  {"time_s", layer.time_s},
                                  {"shares", layer.shares},
                                  {"unsupported", layer.unsupported}});
    }
    if (!result.cpu_scheduler.empty()) json["cpu_scheduler"] = result.cpu_scheduler;
    if (result.launches_end_s) json["launches_end_s"] = *result.launches_end_s;
    add_sustained(json, result.sustained);
    if (result.sustained && !result.sustained_of.empty()) json["sustained"]["of"] = result.sustained_of;
    for (const ExceededLimit& each : result.exceeded_limits) json["exceeded_limits"].push_back(exceeded_json(each));
    json["limit"] = {{"kind", result.limit_kind}, {"device", result.limit_device}, {"text", result.limit}};
    return json;
}

void add_sustained(Json& json, const std::optional<Sustained>& rates) {
    if (rates)
        json["sustained"] = {{"first_hz", rates->first_hz}, {"last_hz", rates->last_hz}, {"mean_hz", rates->mean_hz}};
}

Json count_json(double count) { return std::isnan(count) ? Json() : Json(static_cast<std::uint64_t>(count)); }

}  // namespace soctwin::api
