#include "calibration/studies/stressberry/heat_fit.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/signals.hpp"
#include "calibration/logs/log.hpp"
#include "common/error.hpp"
#include "sim/engine/replay.hpp"

namespace soctwin::stressberry {
namespace {

/// Readings come in steps of 0.54 K, and the errors of neighbouring ones are correlated.
constexpr Kelvin reading_noise{0.7};
/// The SoC, the board and the case.
constexpr std::size_t stages = 3;

/// Positions among the unknowns. A capacitance or a resistance is the logarithm of its ratio to the study's guess.
enum Position : std::size_t {
    first_capacitance = 0,
    first_resistance = stages,
    room_c = 2 * stages,
    start_delay_s,
    throttled_share_per_k,
    unknown_count
};

/// The simulator's readings during one curve, for given values of the unknowns.
class HeatModel {
public:
    HeatModel(const Study& study, const Platform& board, const Curve& curve, const Channel& readings)
        : study_{study}, board_{board}, curve_{curve}, readings_{readings} {
        const ThermalNetwork& network = board.thermal.network;
        if (network.nodes.size() != stages || network.links.size() != stages || study.chain.size() != stages) {
            throw RunError{"the Pi's thermal network is no longer a chain of three nodes"};
        }
    }

    ThermalNetwork network_of(const std::vector<double>& values) const {
        ThermalNetwork network = board_.thermal.network;
        for (std::size_t i = 0; i < stages; ++i) {
            network.nodes[NodeId{i}].capacitance =
                study_.chain[i].capacitance * std::exp(values[first_capacitance + i]);
            network.links[i].resistance = {study_.chain[i].resistance * std::exp(values[first_resistance + i])};
        }
        return network;
    }

    /// It uses the readings only while the stress runs, and only to tell how hard the firmware was throttling.
    std::vector<double> predict(const std::vector<double>& values) const {
        Platform board = board_;
        board.thermal.network = network_of(values);
        // Rounded readings would leave the fit no slope.
        for (Sensor& sensor : board.thermal.sensors) sensor.step = {};
        Conditions conditions = default_conditions(board);
        conditions.environment = {Celsius{values[room_c]}, {}};
        conditions.throttle = false;
        Trace trace;
        TraceCollector sink{trace};
        if (const RunStatus status = replay(board, conditions, load_of(values), sink);
            status.outcome != Outcome::completed)
            throw RunError{curve_.name + ": " + status.cause};
        Series since_start_s = readings_.time_s;
        for (double& time_s : since_start_s) time_s -= readings_.time_s.front();
        return held_at(*trace.find(ChannelKind::temperature, board.thermal.sensors.at(0).name), since_start_s);
    }

private:
    /// The logs have no load or clock. The CPU is taken to be at its top clock under stress, and its lowest at idle.
    RecordedLoad load_of(const std::vector<double>& values) const {
        const DeviceId cpu = board_.first_of(DeviceKind::cpu).value();
        const Seconds start = study_.stress_start + Seconds{values[start_delay_s]};
        const std::size_t stressed_samples = samples_until_cool_down(study_, readings_);
        RecordedLoad load{{Seconds{}}, {}, {}, {}, {}};
        std::vector<double> activity{0};
        for (const Clock& clock : board_.clocks)
            load.requested_points.add(std::vector<std::size_t>(readings_.time_s.size(), clock.top()));
        std::vector<std::size_t>& points = load.requested_points[board_.devices[cpu].clock];
        points.front() = 0;
        for (std::size_t i = 1; i < readings_.time_s.size(); ++i) {
            const Seconds from{readings_.time_s[i - 1]};
            const Seconds to{readings_.time_s[i]};
            const Seconds stressed = std::clamp(start + study_.stress_length, from, to) - std::clamp(start, from, to);
            // A reading at the threshold itself counts as the first kelvin of throttling.
            const double last_reading_c = readings_.value[std::min(i, stressed_samples) - 1];
            const double throttled_k = std::max(0.0, last_reading_c + 1 - curve_.throttles_from.value());
            load.time.push_back(to - Seconds{readings_.time_s.front()});
            activity.push_back(stressed / (to - from) * std::max(1 - values[throttled_share_per_k] * throttled_k, 0.0));
            if (stressed == Seconds{}) points[i] = 0;
        }
        for (const DeviceId id : board_.devices.ids())
            load.activity.add({board_.devices[id].cores, id == cpu ? activity : std::vector<double>{}});
        return load;
    }

    const Study& study_;
    const Platform& board_;
    const Curve& curve_;
    const Channel& readings_;
};

std::vector<Unknown> unknowns_of(const Study& study) {
    std::vector<Unknown> unknowns(unknown_count, study.log_factor);
    unknowns[room_c] = study.room_c;
    unknowns[start_delay_s] = study.start_delay_s;
    unknowns[throttled_share_per_k] = study.throttled_share_per_k;
    return unknowns;
}

}  // namespace

Channel read_curve(const Curve& curve, const std::filesystem::path& data) {
    return open_log(curve.path(data)).trace.channels.at(0);
}

std::size_t samples_until_cool_down(const Study& study, const Channel& readings) {
    const Seconds end = study.stress_start + study.stress_length;
    const std::vector<double>& times_s = readings.time_s;
    return static_cast<std::size_t>(std::lower_bound(times_s.begin(), times_s.end(), end.value()) - times_s.begin());
}

HeatFit fit_heat(const Study& study, const Platform& board, const Curve& curve, const Channel& readings,
                 std::size_t samples) {
    const HeatModel model{study, board, curve, readings};
    const auto residuals = [&](const std::vector<double>& values, std::vector<double>& out) {
        const std::vector<double> predicted = model.predict(values);
        for (std::size_t i = 0; i < samples; ++i) out[i] = (predicted[i] - readings.value[i]) / reading_noise.value();
    };
    const Solution solution = least_squares(unknowns_of(study), samples, residuals);
    HeatFit fit;
    fit.network = model.network_of(solution.values);
    fit.room = Celsius{solution.values[room_c]};
    fit.predicted_c = model.predict(solution.values);
    for (std::size_t i = 0; i < stages; ++i) {
        const auto& node = fit.network.nodes[NodeId{i}];
        const auto& link = fit.network.links[i];
        fit.keys.push_back(fitted_key("thermal.nodes." + node.name + ".capacitance", node.capacitance,
                                      solution.errors[first_capacitance + i]));
        fit.keys.push_back(fitted_key("thermal.links." + link.name + ".resistance", link.resistance[0],
                                      solution.errors[first_resistance + i]));
    }
    return fit;
}

}  // namespace soctwin::stressberry
