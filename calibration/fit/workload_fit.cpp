#include "calibration/fit/workload_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "calibration/compare/mean_size.hpp"
#include "calibration/fit/least_squares.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin {
namespace {

using Times = std::map<WorkloadPart, Seconds>;

constexpr int most_rounds = 12;
/// How far the stall may lie from a measured traffic, as a share of it.
constexpr double stall_spread = 0.2;
/// The bounds of an unknown, which allow factors from about a millionth to a million.
constexpr double least_unknown = -12;
constexpr double most_unknown = 999'999;
/// The bounds of a fitted activity, and the largest factor by which one round changes it.
constexpr double least_activity = 0.01;
constexpr double most_activity = 100;
constexpr double largest_activity_step = 4;
/// A rail whose power follows activity less than this is idle or throttled, and says nothing about activity.
constexpr double least_power_slope = 0.2;
/// A load of a few seconds warms the sensors by about this much.
constexpr Kelvin usual_rise{10};
/// A memory's idle power is steadier, so less shows on its rail.
constexpr double least_traffic_slope = 0.1;

/// An unknown is a factor's logarithm below 1 and its excess above. The answer then moves
/// smoothly with the measurement.
double factor_of(double unknown) { return unknown < 0 ? std::exp(unknown) : 1 + unknown; }
double unknown_of(double factor) { return factor < 1 ? std::log(factor) : factor - 1; }

/// `time_ratio` is measured over uncorrected time. Counted misses are nearly a ceiling, so a faster run is taken to
/// have had fewer, which saves cycles and stalls alike. A slower one is put down mostly to cycles.
Unknown unknown_factor(double time_ratio, double spread) {
    const double start = unknown_of(time_ratio);
    return {start, least_unknown, most_unknown, std::min(start, 0.0), spread * std::max(1.0, time_ratio)};
}

/// A term that the soft maximum hides has no slope, so a fit that misses its runs starts again with each term brought
/// out.
Solution best_solution(double time_ratio, const FittedFactors& known, bool fits_overlap, std::size_t runs,
                       const Residuals& residuals) {
    constexpr std::array<std::array<double, 2>, 5> scalings{{{1, 1}, {1, 10}, {1, 300}, {10, 1}, {300, 1}}};
    std::optional<Solution> best;
    double least_misfit = HUGE_VAL;
    for (const auto& scaling : scalings) {
        std::vector<Unknown> unknowns{unknown_factor(time_ratio, 1),
                                      unknown_factor(time_ratio, time_ratio > 1 ? 0.5 : 1)};
        // Stalls and traffic both count misses, so measured traffic says how many there are.
        if (known.has_traffic)
            unknowns[1] = {0, least_unknown, most_unknown, unknown_of(known.correction.traffic),
                           stall_spread * std::max(1.0, known.correction.traffic)};
        for (std::size_t i = 0; i < unknowns.size(); ++i)
            unknowns[i].start = std::min(unknown_of(time_ratio * scaling.at(i)), most_unknown);
        if (fits_overlap) unknowns.push_back(unknown_log_overlap);
        Solution solution = least_squares(unknowns, runs, residuals, {outlying_runs_from});
        std::vector<double> left(runs);
        residuals(solution.values, left);
        const double misfit = mean_size(left);
        // The first solution is the nearest to the prior, so another has to be clearly better.
        if (misfit < least_misfit - 1 || !best) {
            best = std::move(solution);
            least_misfit = misfit;
        }
        if (least_misfit < outlying_runs_from) break;
    }
    return *best;
}

/// Sums the spans and drops the samples.
class KernelTimes final : public TraceSink {
public:
    std::size_t add_channel(ChannelKind /*kind*/, const std::string& /*name*/) override { return 0; }
    void add_sample(std::size_t /*channel*/, Seconds /*time*/, double /*value*/) override {}
    void add_span(const Span& span) override { busy[{span.device, span.kernel}] += span.end - span.start; }

    std::map<std::pair<std::string, std::string>, Seconds> busy;
};

Seconds estimated_time(const Scenario& scenario, const WorkloadPart& part) {
    const Estimate estimated = estimate(Program{scenario}, scenario.split.shares);
    if (part.kernel.empty()) return estimated.time;
    Seconds time;
    for (std::size_t launch = 0; launch < estimated.busy_by_launch.size(); ++launch) {
        if (scenario.workload.launches[launch].kernel == part.kernel)
            time += estimated.busy_by_launch[launch][part.device];
    }
    return time;
}

/// The solver works on the smooth estimate. Between its solutions, a simulation shows how much heat
/// and contention stretch each time, and the estimate's target is lowered by that.
class WorkloadFitter {
public:
    WorkloadFitter(std::vector<TimedRun> runs, const WorkloadFit& start)
        : runs_{std::move(runs)}, stretch_(runs_.size()), is_warm_{!start.empty()} {
        for (TimedRun& run : runs_) {
            run.scenario.trace_period = run.scenario.time_limit = longest_time_limit;
            for (const auto& entry : run.times) {
                const auto earlier = start.find(entry.first);
                fit_[entry.first] = earlier != start.end() ? earlier->second : FittedFactors{};
            }
        }
        apply();
    }

    WorkloadFit run() {
        if (is_warm_) measure_stretch();
        for (int round = 0; round < most_rounds; ++round) {
            for (const auto& entry : fit_) fit_times(entry.first);
            const double activity_change = std::max(fit_activity(), fit_traffic());
            if (std::max(measure_stretch(), activity_change) < smallest_time_step) break;
        }
        return fit_;
    }

private:
    void apply() {
        for (TimedRun& run : runs_) apply_fit(fit_, run.scenario);
    }

    /// Returns the largest relative change.
    double measure_stretch() {
        double change = 0;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            for (const auto& [part, time] : simulated_times(runs_[i])) {
                const Seconds estimated = estimated_time(runs_[i].scenario, part);
                if (estimated == Seconds{}) continue;
                double& stretch = stretch_[i].try_emplace(part, 1.0).first->second;
                change = std::max(change, std::abs(time / estimated / stretch - 1));
                stretch = time / estimated;
            }
        }
        return change;
    }

    /// The logarithm of simulated over measured time, for each run that has the part.
    std::vector<double> misfits(const WorkloadPart& part, const std::vector<double>& unknowns) {
        Correction& correction = fit_[part].correction;
        correction.compute = factor_of(unknowns[0]);
        correction.stall = factor_of(unknowns[1]);
        correction.overlap = unknowns.size() > 2 ? std::exp(unknowns[2]) : 1;
        if (!fit_[part].has_traffic) correction.traffic = correction.stall * fit_[part].traffic_per_stall;
        apply();
        std::vector<double> result;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            const auto measured = runs_[i].times.find(part);
            const Seconds estimated = estimated_time(runs_[i].scenario, part);
            if (measured == runs_[i].times.end() || estimated == Seconds{}) continue;
            const double stretch = stretch_[i].try_emplace(part, 1.0).first->second;
            result.push_back(std::log(stretch * (estimated / measured->second)));
        }
        return result;
    }

    ClockSettings settings_of(const WorkloadPart& part) const {
        ClockSettings settings;
        for (const TimedRun& run : runs_) {
            if (run.times.count(part) > 0) settings.insert(run.scenario.conditions.requested_points.values());
        }
        return settings;
    }

    void fit_times(const WorkloadPart& part) {
        const std::vector<double> uncorrected = misfits(part, {0, 0});
        if (uncorrected.empty()) return;
        const double time_ratio = std::exp(-std::accumulate(uncorrected.begin(), uncorrected.end(), 0.0) /
                                           static_cast<double>(uncorrected.size()));
        const auto residuals = [&](const std::vector<double>& unknowns, std::vector<double>& out) {
            out = misfits(part, unknowns);
            for (double& each : out) each /= run_time_noise;
        };
        const Solution solution =
            best_solution(time_ratio, fit_[part], shows_overlap(settings_of(part)), uncorrected.size(), residuals);
        misfits(part, solution.values);
        fit_[part].compute_error = solution.errors[0] / std::max(1.0, factor_of(solution.values[0]));
        fit_[part].stall_error = solution.errors[1] / std::max(1.0, factor_of(solution.values[1]));
        if (solution.errors.size() > 2) fit_[part].overlap_error = solution.errors[2];
    }

    /// How far a simulation overshoots what the run measured of a rail: as a share of its power or, without a meter,
    /// of `usual_rise`. Nothing if the run shows neither.
    static std::optional<double> excess(const TimedRun& run, const Scenario& scenario, ClockId rail) {
        const Clock& clock = scenario.platform.clocks[rail];
        if (const auto measured = run.power.find(clock.name); measured != run.power.end())
            return mean_power(simulate_to_the_end(scenario), clock) / measured->second - 1;
        const auto is_on_rail = [&](const auto& entry) {
            return scenario.platform.devices[entry.first.device].clock == rail;
        };
        if (run.total_power && std::any_of(run.times.begin(), run.times.end(), is_on_rail)) {
            const double power_w = simulate_to_the_end(scenario).mean_power_w();
            return std::isnan(power_w) ? std::nullopt : std::optional{Watts{power_w} / *run.total_power - 1};
        }
        if (run.readings.empty() || !std::all_of(run.times.begin(), run.times.end(), is_on_rail)) return std::nullopt;
        const Result result = simulate_to_the_end(scenario);
        Kelvin sum;
        for (const auto& [sensor, mean] : run.readings) sum += Celsius{result.sensors.at(sensor).mean_c} - mean;
        return sum / static_cast<double>(run.readings.size()) / usual_rise;
    }

    /// Power is all but linear in the activity. Returns the largest relative change.
    double fit_activity() {
        const Platform& platform = runs_.front().scenario.platform;
        double change = 0;
        for (const ClockId rail : platform.clocks.ids()) {
            WorkloadFit half_active = fit_;
            double activity = 0;
            for (auto& [part, factors] : half_active) {
                if (platform.devices[part.device].clock != rail) continue;
                activity = factors.correction.activity;
                factors.correction.activity *= 0.5;
            }
            const std::optional<double> gain =
                activity > 0 ? gain_on(rail, half_active, least_power_slope) : std::nullopt;
            if (!gain) continue;
            for (auto& [part, factors] : fit_) {
                if (platform.devices[part.device].clock != rail) continue;
                factors.correction.activity = std::clamp(activity * *gain, least_activity, most_activity);
                factors.has_activity = true;
                change = std::max(change, std::abs(factors.correction.activity / activity - 1));
            }
            apply();
        }
        return change;
    }

    /// The same for each device's traffic, from the memory's rail.
    double fit_traffic() {
        if (std::none_of(runs_.begin(), runs_.end(), [](const TimedRun& run) { return run.shows_traffic; })) return 0;
        const Platform& platform = runs_.front().scenario.platform;
        double change = 0;
        for (const DeviceId device : platform.processors) {
            WorkloadFit halved = fit_;
            for (auto& [part, factors] : halved) factors.correction.traffic *= part.device == device ? 0.5 : 1;
            const auto is_own = [&](const auto& entry) { return entry.first.device == device; };
            if (std::none_of(fit_.begin(), fit_.end(), is_own)) continue;
            const auto gain = gain_on(platform.devices[platform.main_memory()].clock, halved, least_traffic_slope);
            for (auto& [part, factors] : fit_) {
                if (!gain || part.device != device) continue;
                const double before = factors.correction.traffic;
                factors.correction.traffic = std::clamp(before * *gain, least_activity, most_activity);
                factors.has_traffic = true;
                change = std::max(change, std::abs(factors.correction.traffic / before - 1));
            }
            apply();
        }
        return change;
    }

    /// By how much to multiply what `half_active` has half of, for a rail to draw what was measured.
    std::optional<double> gain_on(ClockId rail, const WorkloadFit& half_active, double least_slope) const {
        double weighted_misfit = 0;
        double weight = 0;
        for (const TimedRun& run : runs_) {
            const std::optional<double> present = excess(run, run.scenario, rail);
            if (!present) continue;
            Scenario halved = run.scenario;
            apply_fit(half_active, halved);
            const double slope = 2 * (*present - excess(run, halved, rail).value());
            // Where the twin draws far less than was measured, its own power is the scale.
            if (slope < least_slope * std::clamp(1 + *present, least_activity, 1.0)) continue;
            weighted_misfit -= slope * *present;
            weight += slope * slope;
        }
        if (weight == 0) return std::nullopt;
        return std::clamp(1 + weighted_misfit / weight, 1 / largest_activity_step, largest_activity_step);
    }

    std::vector<TimedRun> runs_;
    /// Simulated over estimated time, per run.
    std::vector<std::map<WorkloadPart, double>> stretch_;
    bool is_warm_;
    WorkloadFit fit_;
};

}  // namespace

bool shows_overlap(const ClockSettings& settings) {
    // The corners of two clocks hold far more unlike balances of cycles and memory than as many steps of one do.
    constexpr std::size_t corners = 4;
    constexpr std::size_t steps = 6;
    if (settings.size() < corners) return false;
    std::size_t varied = 0;
    for (std::size_t clock = 0; clock < settings.begin()->size(); ++clock) {
        const auto differs = [&](const auto& setting) { return setting[clock] != (*settings.begin())[clock]; };
        if (std::any_of(settings.begin(), settings.end(), differs)) ++varied;
    }
    return varied > 1 || settings.size() >= steps;
}

Result simulate_to_the_end(const Scenario& scenario, TraceSink* sink) {
    Result result = simulate(scenario, sink);
    if (!result.is_finished()) {
        throw RunError{"the twin cannot finish a run that the board did (" + result.limit +
                       "); fit the platform first, with 'calibrate board'"};
    }
    return result;
}

Watts mean_power(const Result& result, const Clock& rail) {
    return Watts{std::fmax(result.rails.at(rail.name).energy_j, 0.0) / result.time_s};
}

Times simulated_times(const TimedRun& run) {
    KernelTimes kernels;
    const Result result = simulate_to_the_end(run.scenario, &kernels);
    Times times;
    for (const auto& entry : run.times) {
        const WorkloadPart& part = entry.first;
        times[part] = part.kernel.empty()
                          ? Seconds{result.time_s}
                          : kernels.busy[{run.scenario.platform.devices[part.device].name, part.kernel}];
    }
    return times;
}

void apply_fit(const WorkloadFit& fit, Scenario& scenario) {
    Corrections& corrections = scenario.workload.corrections[scenario.setup];
    for (const auto& entry : fit) corrections.erase(scenario.platform.devices[entry.first.device].name);
    for (const auto& [part, factors] : fit) {
        DeviceCorrection& device = corrections[scenario.platform.devices[part.device].name];
        (part.kernel.empty() ? device.all : device.kernels[part.kernel]) = factors.correction;
    }
}

WorkloadFit fit_workload(std::vector<TimedRun> runs, const WorkloadFit& start) {
    return WorkloadFitter{std::move(runs), start}.run();
}

}  // namespace soctwin
