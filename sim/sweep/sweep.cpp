#include "sim/sweep/sweep.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/uncertainty/trust.hpp"
#include "sim/uncertainty/uncertainty.hpp"

namespace soctwin {
namespace {

SweepRow row_of(const Result& result, const Platform& platform, const Trust& trust) {
    SweepRow row = failed_row(0, result.status, result.is_finished() ? "" : result.limit);
    row.figures[SweepRow::peak_c] = result.peak_c();
    if (!row.is_ok()) return row;
    const Score score = score_of(result);
    row.figures[SweepRow::time_s] = score.time_s;
    row.figures[SweepRow::energy_j] = score.energy_j;
    row.figures[SweepRow::latency_p50_s] = worst_latency_s(result, 0.5);
    row.figures[SweepRow::latency_p99_s] = score.latency_s;
    row.figures[SweepRow::latency_max_s] = worst_latency_s(result, 1);
    row.figures[SweepRow::missed_deadlines] = score.missed_deadlines;
    row.figures[SweepRow::throttle_count] = static_cast<double>(result.throttle_count);
    if (result.sustained) {
        row.figures[SweepRow::sustained_first_hz] = std::fmax(result.sustained->first_hz, 0.0);
        row.figures[SweepRow::sustained_last_hz] = std::fmax(result.sustained->last_hz, 0.0);
        row.figures[SweepRow::sustained_mean_hz] = std::fmax(result.sustained->mean_hz, 0.0);
    }
    if (!result.exceeded_limits.empty()) row.texts[SweepRow::cause] = result.exceeded_limits.front().text;
    row.texts[SweepRow::limit] = result.limit_kind;
    std::vector<std::string> shares;
    for (const std::string& name : platform.processor_names()) {
        const DeviceResult& device = result.devices.at(name);
        if (device.work_groups > 0) shares.push_back(fmt::format("{}={:.4g}", name, device.share));
    }
    row.texts[SweepRow::shares] = join(shares, " ");
    std::vector<std::string> keys;
    for (const Extrapolation& extrapolation : trust.outside) {
        if (std::count(keys.begin(), keys.end(), extrapolation.key) == 0) keys.push_back(extrapolation.key);
    }
    row.texts[SweepRow::outside_calibration] = join(keys, " ");
    return row;
}

/// A result names a steered frequency by its clock, which several devices may share.
std::string steered_key(const std::string& key, const Platform& platform) {
    for (const Device& device : platform.devices) {
        if (key == "frequency." + device.name) return "frequency." + platform.clocks[device.clock].name;
    }
    return key;
}

SweepRow simulate_point(PointReader& reader, const std::vector<Level>& levels) {
    const SweepPlan& plan = reader.plan();
    const Scenario scenario = reader.read(levels);
    const yaml::Node& document = reader.document();
    const Result result = simulate(scenario);
    for (const Level& level : levels) {
        for (const Override& change : level.overrides)
            refuse_if_steered(result, steered_key(change.key, scenario.platform));
    }
    SweepRow row = row_of(result, scenario.platform, assess_trust(document, reader.findings(), scenario, result));
    if (!row.is_ok() || plan.uncertainty() == 0) return row;
    const Spread spread = spread_of(draw_scores(document, plan.uncertainty(), plan.seed()));
    row.figures[SweepRow::time_low_s] = spread.time_s.low;
    row.figures[SweepRow::time_high_s] = spread.time_s.high;
    row.figures[SweepRow::energy_low_j] = spread.energy_j.low;
    row.figures[SweepRow::energy_high_j] = spread.energy_j.high;
    return row;
}

}  // namespace

SweepRow run_point(PointReader& reader, const std::vector<Level>& levels) {
    try {
        return simulate_point(reader, levels);
    } catch (const InputError& error) {
        return failed_row(0, "invalid", error.what());
    } catch (const std::exception& error) {
        return failed_row(0, "failed", error.what());
    }
}

Tasks sweep_tasks(const SweepPlan& plan) {
    Tasks tasks;
    tasks.perform = [&plan, reader = std::make_shared<PointReader>(plan)](std::size_t point) {
        SweepRow row = run_point(*reader, plan.design().levels(point));
        row.point = point;
        return encode(row);
    };
    tasks.line_after_crash = [](std::size_t point, const std::string& cause) {
        return encode(failed_row(point, "failed", "the simulator crashed: " + cause));
    };
    return tasks;
}

}  // namespace soctwin
