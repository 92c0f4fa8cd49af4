#include "calibration/fit/table_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/compare/table_runs.hpp"
#include "calibration/fit/least_squares.hpp"
#include "calibration/fit/workload_fit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin {
namespace {

/// Little is known of a part of the time that the runs do not show, except that it is likely small.
constexpr double unseen_log_spread = 3;
constexpr double likely_small = 0.1;
/// More rows than this add nothing to a handful of unknowns.
constexpr std::size_t most_rows_inferred_from = 200;

constexpr double group_size = 256;
constexpr Bytes item_bytes{16};
/// So many that the arithmetic, and not the loop around it, sets an item's cycles.
constexpr double plain_flops = 4096;
/// Enough for any share and any number of cores to be met closely.
constexpr double fewest_groups = 4096;
constexpr double most_groups = 1e12;

struct InferredDemand {
    double groups = fewest_groups;
    double flops_per_item = plain_flops;
    double host_cycles = 0;
    double feed_cycles = 0;

    yaml::Node document() const {
        std::string text = fmt::format(
            "name: inferred\ndescription: A stand-in for a program, inferred from its runs\nlaunches:\n"
            "  - kernel: inferred\n    global: [{:.0f}]\n    local: [{:.0f}]\n"
            "    demand: {{flops: {:.5g}, accesses: [{{loads: 1, element: {:.0f} B, item_stride: [1]}}]}}\n",
            std::round(groups) * group_size, group_size, flops_per_item, item_bytes.value());
        if (host_cycles > 0) text += fmt::format("    host_cycles: {:.5g}\n", host_cycles);
        if (feed_cycles > 0) text += fmt::format("    feed_cycles: {:.5g}\n", feed_cycles);
        return yaml::parse(text, "the inferred workload");
    }

    Scenario on(const Platform& platform) const {
        const yaml::Node tree = document();
        return default_scenario(platform, read_workload(yaml::Value{tree}));
    }
};

std::vector<DeviceId> devices_of(const Scenario& scenario) {
    std::vector<DeviceId> used;
    for (const DeviceId id : scenario.platform.processors) {
        if (scenario.split.shares[id] > 0) used.push_back(id);
    }
    return used;
}

/// Fits each device's compute and stall factors, and the host's cycles, all at once.
class DemandFitter {
public:
    DemandFitter(const std::vector<TableRow>& rows, const Platform& platform) : base_{InferredDemand{}.on(platform)} {
        const std::size_t step = (rows.size() + most_rows_inferred_from - 1) / most_rows_inferred_from;
        std::set<DeviceId> used;
        std::set<Hertz> feeding_clocks;
        ClockSettings clock_settings;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            // The golden ratio picks evenly from a grid, whatever its sides.
            if (std::fmod(static_cast<double>(i) * 0.6180339887, 1.0) * static_cast<double>(step) >= 1) continue;
            const Scenario& run = runs_.emplace_back(scenario_of(rows[i], base_));
            times_.push_back(rows[i].time);
            clock_settings.insert(run.conditions.requested_points.values());
            const auto on_gpu = [&](DeviceId id) { return platform.devices[id].kind() == DeviceKind::gpu; };
            const std::vector<DeviceId> own = devices_of(run);
            used.insert(own.begin(), own.end());
            if (platform.runtime.host && std::all_of(own.begin(), own.end(), on_gpu))
                feeding_clocks.insert(run.requested_frequency(*platform.runtime.host));
        }
        devices_.assign(used.begin(), used.end());
        // Only runs on a GPU show the host's work, and only its clock shows how much of that is hidden.
        has_host_work_ = !feeding_clocks.empty() && runs_.size() > 2 * devices_.size() && devices_.size() == 1;
        has_feed_ = has_host_work_ && feeding_clocks.size() > 1;
        // Without it, the host's work would have to make up for another overlap than the device's.
        has_overlap_ = has_host_work_ && shows_overlap(clock_settings);
    }

    InferredDemand fit() {
        const Seconds shortest = *std::min_element(times_.begin(), times_.end());
        const auto unknown = [](double start, double likely) {
            return Unknown{std::log(start), std::log(start) - 12, std::log(start) + 6, std::log(likely),
                           unseen_log_spread};
        };
        std::vector<Unknown> unknowns;
        for (const DeviceId device : devices_) {
            const double compute = shortest / time_alone(device, {1, 0, 0});
            const double stall = shortest / time_alone(device, {1e-9, 1, 1});
            // A term that starts hidden under the others would never show, so each starts at half of the time.
            unknowns.push_back(unknown(compute / 2, compute));
            unknowns.push_back(unknown(stall / 2, stall * likely_small));
        }
        if (has_host_work_) {
            const double cycles = shortest * base_.requested_frequency(*base_.platform.runtime.host);
            unknowns.push_back(unknown(cycles * likely_small * likely_small, cycles * likely_small * likely_small));
            if (has_feed_) unknowns.push_back(unknown(cycles, cycles * likely_small));
        }
        if (has_overlap_) unknowns.push_back(unknown_log_overlap);
        const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) { out = misfits(logs); };
        return demand_of(least_squares(unknowns, runs_.size(), residuals, {outlying_runs_from}).values);
    }

private:
    /// At the top clocks, without the launch and the host.
    Seconds time_alone(DeviceId device, const Correction& correction) const {
        Scenario scenario = base_;
        scenario.workload.corrections[scenario.setup][scenario.platform.devices[device].name].all = correction;
        const auto uses_it = [&](const Scenario& run) { return run.split.shares[device] > 0; };
        scenario.working_cores = std::find_if(runs_.begin(), runs_.end(), uses_it)->working_cores;
        const Estimate alone = estimate(Program{scenario}, all_on(device, scenario.platform));
        return std::max(alone.busy[device] - scenario.platform.devices[device].processor().launch_latency,
                        Seconds{1e-12});
    }

    std::vector<double> misfits(const std::vector<double>& logs) {
        const InferredDemand host = demand_of(logs);
        std::vector<double> misfits;
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            Scenario& scenario = runs_[run];
            for (std::size_t i = 0; i < devices_.size(); ++i) {
                const double stall = std::exp(logs[2 * i + 1]);
                scenario.workload.corrections[scenario.setup][scenario.platform.devices[devices_[i]].name].all = {
                    std::exp(logs[2 * i]), stall, stall, /*activity=*/1, has_overlap_ ? std::exp(logs.back()) : 1};
            }
            scenario.workload.launches.front().host_cycles = host.host_cycles;
            scenario.workload.launches.front().feed_cycles = host.feed_cycles;
            misfits.push_back(std::log(estimate(Program{scenario}, scenario.split.shares).time / times_[run]) /
                              run_time_noise);
        }
        return misfits;
    }

    /// The first device's factors go into the demand, as far as they can, so that it carries over to other devices.
    InferredDemand demand_of(const std::vector<double>& logs) const {
        InferredDemand demand;
        demand.groups = std::clamp(fewest_groups * std::exp(logs[1]), fewest_groups, most_groups);
        if (has_host_work_) demand.host_cycles = std::exp(logs[2 * devices_.size()]);
        if (has_feed_) demand.feed_cycles = std::exp(logs[2 * devices_.size() + 1]);
        demand.flops_per_item = plain_flops * std::exp(logs[0]) * fewest_groups / demand.groups;
        return demand;
    }

    Scenario base_;
    std::vector<Scenario> runs_;
    std::vector<Seconds> times_;
    std::vector<DeviceId> devices_;
    bool has_host_work_ = false;
    bool has_feed_ = false;
    bool has_overlap_ = false;
};

}  // namespace

std::vector<TimedRun> timed_runs_of(const std::vector<TableRow>& rows, const Scenario& base) {
    const Platform& platform = base.platform;
    const std::string& memory_rail = platform.clock_of(platform.main_memory()).name;
    std::vector<TimedRun> runs;
    for (const TableRow& row : rows) {
        TimedRun& run = runs.emplace_back(TimedRun{scenario_of(row, base), {}, {}});
        for (const DeviceId device : devices_of(run.scenario)) run.times[{device, ""}] = row.time;
        for (const auto& [rail, power_w] : row.power_w) run.power[rail] = Watts{power_w};
        if (row.energy) run.total_power = *row.energy / row.time;
        run.shows_traffic = row.power_w.count(memory_rail) > 0;
    }
    return runs;
}

yaml::Node infer_workload(const std::vector<TableRow>& rows, const Platform& platform) {
    yaml::Node workload = DemandFitter{rows, platform}.fit().document();
    yaml::set_path(workload, "calibration.inferred", yaml::Node::scalar("true"));
    return workload;
}

}  // namespace soctwin
