#include "sim/uncertainty/fit_coverage.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>
#include <tuple>

#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

using yaml::Node;

std::string path_of(const std::string& setup, const Scenario& scenario, DeviceId device) {
    return "calibration.fits." + setup + "." + scenario.platform.devices[device].name;
}

template <typename ValueOf>
CalibratedRange range_over(const std::vector<const Scenario*>& runs, const ValueOf& value_of) {
    std::set<double> values;
    for (const Scenario* run : runs) values.insert(value_of(*run));
    return {*values.begin(), *values.rbegin()};
}

Node range_node(const CalibratedRange& range) {
    return Node::list({Node::scalar(fmt::format("{}", range.least)), Node::scalar(fmt::format("{}", range.most))});
}

CalibratedRange read_range(const yaml::Value& value) {
    const std::vector<yaml::Value> ends = value.items();
    if (ends.size() != 2) value.fail("a range is its least and its most value, like [1, 4]");
    return {ends[0].number(yaml::positive), ends[1].number(yaml::positive)};
}

}  // namespace

FitCoverage coverage_of(const std::vector<const Scenario*>& runs, DeviceId device, const WorkloadMisfit& misfit) {
    std::set<std::tuple<std::vector<std::size_t>, std::vector<double>, std::size_t>> settings;
    for (const Scenario* run : runs)
        settings.insert(
            {run->conditions.requested_points.values(), run->split.shares.values(), run->cores_at_work(device)});
    const auto cores_of = [&](const Scenario& run) { return static_cast<double>(run.cores_at_work(device)); };
    FitCoverage coverage{settings.size(), misfit, range_over(runs, cores_of), {}};
    const Platform& platform = runs.front()->platform;
    const DeviceId memory = platform.memories[platform.devices[device].processor().attached_to];
    const bool is_fed = platform.devices[device].kind() != DeviceKind::cpu;
    for (const DeviceId id : {device, memory, is_fed ? platform.runtime.host.value_or(device) : device}) {
        coverage.frequency_mhz[platform.devices[id].name] =
            range_over(runs, [&](const Scenario& run) { return in_megahertz(run.requested_frequency(id)); });
    }
    // Throttling takes a run through lower clocks than it asked for.
    for (const Scenario* run : runs) {
        const Result result = simulate(*run);
        for (auto& [name, range] : coverage.frequency_mhz)
            range.least = std::min(range.least, std::round(result.devices.at(name).mean_frequency_mhz * 1e3) / 1e3);
    }
    return coverage;
}

void record_coverage(const FitCoverage& coverage, const Scenario& scenario, DeviceId device, Node& workload) {
    const auto percent = [](double share) { return Node::scalar(fmt::format("{:.2f} %", 100 * share)); };
    Node record = Node::map();
    record.put("settings", Node::scalar(std::to_string(coverage.settings)));
    record.put("time_error", percent(coverage.misfit.time));
    if (coverage.misfit.power) record.put("power_error", percent(*coverage.misfit.power));
    record.put("cores", range_node(coverage.cores));
    Node& clocks = record.put("frequency_mhz", Node::map());
    for (const auto& [name, range] : coverage.frequency_mhz) clocks.put(name, range_node(range));
    yaml::set_path(workload, path_of(scenario.setup, scenario, device), std::move(record));
}

std::optional<FitCoverage> recorded_coverage(const Node& workload, const Scenario& scenario, DeviceId device) {
    for (const std::string& setup : setups_of(scenario)) {
        const std::string path = path_of(setup, scenario, device);
        const Node* record = yaml::find_path(workload, path);
        if (record == nullptr) continue;
        const yaml::Fields fields =
            yaml::Value{*record, path}.fields({"settings", "time_error", "power_error", "cores", "frequency_mhz"});
        FitCoverage coverage;
        coverage.settings = fields.required("settings").whole(1, UINT32_MAX);
        coverage.misfit.time = fields.required("time_error").fraction(yaml::non_negative);
        if (const auto error = fields.optional("power_error"))
            coverage.misfit.power = error->fraction(yaml::non_negative);
        coverage.cores = read_range(fields.required("cores"));
        for (const yaml::Value& clock : fields.entries("frequency_mhz"))
            coverage.frequency_mhz[clock.key()] = read_range(clock);
        return coverage;
    }
    return std::nullopt;
}

}  // namespace soctwin
