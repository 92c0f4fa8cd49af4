#include "calibration/fit/power_fit.hpp"

#include <algorithm>

#include "calibration/compare/heat_input.hpp"
#include "calibration/fit/least_squares.hpp"
#include "calibration/fit/parameter_fit.hpp"
#include "calibration/fit/power_advice.hpp"
#include "platform-models/power/device_power.hpp"

namespace soctwin {
namespace {

/// Residuals are logarithms of ratios.
constexpr Noise meter_noise{0.03, 40};
/// The standard deviation, between programs, of the logarithm of their switching activity.
constexpr double activity_spread = 0.3;
/// With fewer busy cores than this in all, the memory's traffic is taken as 0.
constexpr double most_idle_busy_cores = 0.9;

// Each prior is a spread, then the bounds.
constexpr Prior run_activity_prior = Prior::log_normal(activity_spread, 0.05, 20);
constexpr Prior load_activity_prior = Prior::log_normal(2 * activity_spread, 0.05, 20);
constexpr Prior stalled_activity_prior = Prior::normal(0.25, 0, 1);
constexpr Prior leakage_doubling_prior = Prior::log_normal(0.4, 8, 300);
constexpr Prior voltage_exponent_prior = Prior::normal(1.5, 0, 10);
constexpr Prior background_power_prior = Prior::normal(3, 0, 1e4);

struct Rail {
    Device* owner;
    const Clock* clock;
    std::size_t cores = 0;
    /// Over the samples that can be fitted.
    bool is_metered = false;
    bool is_in_board = false;
    Watts most_power = {};
    /// The mean switching of the programs that are not references.
    double load_activity = 1;
};

Watts modelled(const Rail& rail, const RailSample& sample, double activity) {
    const PowerModel& model = rail.owner->power;
    const double switching = activity * sample.busy_cores.value_or(0) * core_activity(model, sample.executing);
    const double growth = model.leakage.power > Watts{} ? leakage_growth(model, sample.temperature) : 0;
    // At the top clock the base is drawn in full, even if the log's voltage there is not the file's.
    const OperatingPoint& top = rail.clock->points.back();
    return DevicePower{model, rail.cores, sample.point, sample.point.frequency == top.frequency ? sample.point : top}
        .total(switching / static_cast<double>(rail.cores), growth, sample.traffic.value_or(BytesPerSecond{}));
}

/// Whether a rail's sample can be fitted, which needs its load. A memory's load is near 0 while the processors idle.
bool is_explained(const Rail& rail, const PowerSample& sample, ClockId clock) {
    const RailSample& own = sample.rails[clock];
    if (!own.power || !own.is_steady) return false;
    if (rail.owner->kind() != DeviceKind::memory) return own.busy_cores.has_value();
    std::optional<double> busy_cores;
    for (const RailSample& other : sample.rails) {
        if (other.busy_cores) busy_cores = busy_cores.value_or(0) + *other.busy_cores;
    }
    return own.traffic || busy_cores.value_or(1) < most_idle_busy_cores;
}

/// The board's meter is of use if each rail has a meter too, or if some load is known.
bool explains_board(const PowerSample& sample) {
    const auto is_known = [](const RailSample& rail) { return rail.power || rail.busy_cores; };
    const auto is_steady = [](const RailSample& rail) { return rail.is_steady || rail.power; };
    return sample.board && std::any_of(sample.rails.begin(), sample.rails.end(), is_known) &&
           std::all_of(sample.rails.begin(), sample.rails.end(), is_steady);
}

double residual_of(Watts predicted, Watts measured) { return log_ratio(predicted.value(), measured.value()); }

void add_residuals(const Platform& platform, const PerClock<Rail>& rails, const PowerRun& run,
                   PerClock<double> activity, std::vector<double>& residuals) {
    for (const ClockId clock : rails.ids()) {
        activity[clock] *=
            run.is_reference ? data_factor(rails[clock].owner->power, run.toggle_rate) : rails[clock].load_activity;
    }
    const BoardOverhead overhead = board_overhead(platform.thermal.network);
    for (const PowerSample& sample : run.samples) {
        const bool has_board = explains_board(sample);
        Watts devices;
        for (const ClockId clock : rails.ids()) {
            const RailSample& own = sample.rails[clock];
            if (is_explained(rails[clock], sample, clock)) {
                residuals.push_back(residual_of(modelled(rails[clock], own, activity[clock]), *own.power));
            }
            if (has_board) devices += own.power ? *own.power : modelled(rails[clock], own, activity[clock]);
        }
        if (has_board) {
            residuals.push_back(residual_of(overhead.background + (1 + overhead.supply_loss) * devices, *sample.board));
        }
    }
}

PerClock<Rail> survey_rails(Platform& platform, const std::vector<PowerRun>& runs) {
    PerClock<Rail> rails;
    for (const ClockId clock : platform.clocks.ids()) {
        const std::vector<DeviceId> devices = platform.devices_on(clock);
        rails.add({&platform.devices[devices.front()], &platform.clocks[clock]});
        for (const DeviceId device : devices) rails[clock].cores += platform.devices[device].cores;
    }
    for (const PowerRun& run : runs) {
        for (const PowerSample& sample : run.samples) {
            for (const ClockId clock : rails.ids()) {
                Rail& rail = rails[clock];
                const RailSample& own = sample.rails[clock];
                const bool is_metered = is_explained(rail, sample, clock);
                const bool is_in_board = !own.power && own.busy_cores && explains_board(sample);
                if (!is_metered && !is_in_board) continue;
                (is_metered ? rail.is_metered : rail.is_in_board) = true;
                rail.most_power = std::max(rail.most_power, is_metered ? *own.power : *sample.board);
            }
        }
    }
    return rails;
}

void vary_processor(ParameterFit& fit, const Rail& rail, const PowerAdvice& advice) {
    const double log_spread = fit.log_spread();
    PowerModel& model = rail.owner->power;
    const std::string key = "devices." + rail.owner->name + ".power.";
    const Watts per_core = rail.most_power / static_cast<double>(rail.cores);
    const OperatingPoint& top = rail.clock->points.back();
    const Farads typical = per_core / (top.voltage * top.voltage * top.frequency);
    const auto capacitance = [&](Farads prior) {
        return Prior::positive(prior.value(), log_spread, typical.value(), 1e-14, 1e-6);
    };
    const Advice clocks = advice.on_idle_power();
    fit.vary(model.capacitance, capacitance(model.capacitance), key + "capacitance", advice.on_capacitance());
    fit.vary(model.idle_capacitance, capacitance(model.idle_capacitance), key + "idle_capacitance", clocks);
    fit.vary(model.stalled_activity, stalled_activity_prior, key + "stalled_activity", advice.on_stalls());
    const bool has_leakage = model.leakage.power > Watts{};
    if (model.base > Watts{} || !has_leakage) {
        fit.vary(model.base, Prior::positive(model.base.value(), log_spread, rail.most_power.value(), 1e-6, 1e4),
                 key + "base", clocks);
    }
    if (!has_leakage) return;
    const Advice cooling = advice.on_leakage();
    fit.vary(model.leakage.power, Prior::log_normal(log_spread, 1e-6, 1e4), key + "leakage.power", cooling);
    fit.vary(model.leakage.doubling, leakage_doubling_prior, key + "leakage.doubling", cooling);
    fit.vary(model.leakage.voltage_exponent, voltage_exponent_prior, key + "leakage.voltage_exponent", clocks);
}

void vary_memory(ParameterFit& fit, const Rail& rail, const PowerAdvice& advice) {
    const double log_spread = fit.log_spread();
    PowerModel& model = rail.owner->power;
    const std::string key = "devices." + rail.owner->name + ".power.";
    fit.vary(model.base, Prior::positive(model.base.value(), log_spread, rail.most_power.value(), 1e-6, 1e4),
             key + "base", advice.on_memory_base());
    const JoulesPerByte typical = rail.most_power / rail.owner->dram().bandwidth;
    fit.vary(model.transfer_energy,
             Prior::positive(model.transfer_energy.value(), log_spread, typical.value(), 1e-14, 1e-6),
             key + "transfer_energy", advice.on_memory_transfers());
}

void vary_overhead(ParameterFit& fit, ThermalNetwork& network, const std::vector<PowerRun>& runs,
                   const Advice& advice) {
    bool has_board = false;
    bool has_rails_too = false;
    for (const PowerRun& run : runs) {
        for (const PowerSample& sample : run.samples) {
            if (!explains_board(sample)) continue;
            has_board = true;
            for (const RailSample& rail : sample.rails) has_rails_too = has_rails_too || rail.power;
        }
    }
    if (!has_board || network.nodes.empty()) return;
    ThermalNode& board =
        *std::max_element(network.nodes.begin(), network.nodes.end(), [](const auto& a, const auto& b) {
            return std::pair{a.background, a.capacitance} < std::pair{b.background, b.capacitance};
        });
    const std::string key = "thermal.nodes." + board.name;
    if (has_rails_too || board.background > Watts{}) {
        fit.vary(board.background, background_power_prior, key + ".background", advice);
    }
    if (has_rails_too) fit.vary(board.supply_loss, fraction_prior, key + ".supply_loss", advice);
}

}  // namespace

FittedValues fit_power(Platform& platform, const std::vector<PowerRun>& runs, const FitScope& scope) {
    PerClock<Rail> rails = survey_rails(platform, runs);
    ParameterFit fit{meter_noise, scope};
    FittedValues unseen;
    std::vector<PerClock<double>> activity(runs.size(), PerClock<double>(rails.size(), 1.0));
    for (std::size_t i = 0; i < runs.size(); ++i) {
        fit.add_run([&, i](std::vector<double>& all) { add_residuals(platform, rails, runs[i], activity[i], all); });
    }
    const auto references = static_cast<std::size_t>(
        std::count_if(runs.begin(), runs.end(), [](const PowerRun& run) { return run.is_reference; }));
    for (const ClockId clock : rails.ids()) {
        Rail& rail = rails[clock];
        const Device& owner = *rail.owner;
        const std::string key = "devices." + owner.name + ".power";
        const PowerAdvice advice{platform, clock, runs};
        if (!rail.is_metered && !rail.is_in_board) {
            if (!scope.includes(key)) continue;
            unseen.push_back(undetermined(key, 0.0, advice.on_rail()));
        } else if (owner.kind() == DeviceKind::memory) {
            vary_memory(fit, rail, advice);
        } else {
            vary_processor(fit, rail, advice);
            if (std::any_of(runs.begin(), runs.end(), [](const PowerRun& run) { return run.toggle_rate; })) {
                fit.vary(rail.owner->power.data_dependence, fraction_prior, key + ".data_dependence",
                         advice.on_data_dependence());
            }
            if (references < runs.size() && (references > 0 || !scope.includes(key + ".capacitance"))) {
                fit.vary(rail.load_activity, load_activity_prior, "calibration.load_activity." + owner.name,
                         advice.on_load_activity());
            }
            for (std::size_t i = 0; i < runs.size(); ++i) {
                if (!runs[i].is_reference) fit.vary(activity[i][clock], run_activity_prior, "", {}, i);
            }
        }
    }
    vary_overhead(fit, platform.thermal.network, runs, PowerAdvice{platform, ClockId{}, runs}.on_board_overhead());
    FittedValues values = fit.conclude();
    append(values, unseen);
    return values;
}

}  // namespace soctwin
