#include <fmt/core.h>

#include "calibration/compare/recorded_load.hpp"
#include "calibration/compare/rms_error.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "calibration/studies/odroid/blackscholes.hpp"
#include "calibration/studies/odroid/checks.hpp"
#include "calibration/studies/odroid/fits.hpp"
#include "calibration/studies/odroid/log_errors.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::odroid {
namespace {

/// A governor may dip for a sample or two, so only a dip of this length counts as throttling.
constexpr Seconds shortest_throttle{1};

/// The A15's clock and the sensors' readings at each of a log's steps, as measured or as predicted.
struct Signals {
    Series clock_mhz;
    /// Per sensor.
    std::vector<Series> readings_c;
};

struct Xu4Log {
    Series time_s;
    std::vector<bool> is_busy;
    Signals measured;
};

Signals signals_of(const Platform& platform, const Trace& trace, const Series& time_s) {
    Signals signals{held_at(*trace.find(ChannelKind::frequency, "big"), time_s), {}};
    for (const Sensor& sensor : platform.thermal.sensors) {
        signals.readings_c.push_back(held_at(*trace.find(ChannelKind::temperature, sensor.name), time_s));
    }
    return signals;
}

Series where(const std::vector<bool>& wanted, const Series& values) {
    Series kept;
    for (std::size_t step = 0; step < values.size(); ++step) {
        if (wanted[step]) kept.push_back(values[step]);
    }
    return kept;
}

double clock_error(const Xu4Log& log, const Signals& predicted) {
    Series errors = predicted.clock_mhz;
    for (std::size_t step = 0; step < errors.size(); ++step)
        errors[step] = errors[step] / log.measured.clock_mhz[step] - 1;
    return mean_size(where(log.is_busy, errors));
}

double temperature_error(const Xu4Log& log, const Signals& predicted, const std::vector<bool>& wanted) {
    Series per_sensor;
    for (std::size_t i = 0; i < predicted.readings_c.size(); ++i) {
        per_sensor.push_back(
            rms_error(where(wanted, predicted.readings_c[i]), where(wanted, log.measured.readings_c[i])));
    }
    return mean_of(per_sensor);
}

/// The busy time before the clock first stays under the top one; all of it if it never does.
double busy_until_throttled_s(const Xu4Log& log, const Signals& signals) {
    double busy_s = 0;
    double capped_s = 0;
    for (std::size_t step = 1; step < log.time_s.size() && Seconds{capped_s} < shortest_throttle; ++step) {
        const double length_s = log.time_s[step] - log.time_s[step - 1];
        if (log.is_busy[step]) busy_s += length_s;
        capped_s = log.is_busy[step] && megahertz(signals.clock_mhz[step]) < xu4_top_clock ? capped_s + length_s : 0;
    }
    return busy_s - capped_s;
}

/// The baseline: the other logs' mean busy clock, and their mean temperatures over the steps that are scored.
Signals constant_signals(const std::vector<Xu4Log>& others, std::size_t steps, bool only_when_busy) {
    const auto mean_over_logs = [&](bool if_busy, const auto& series_of) {
        Series means;
        for (const Xu4Log& log : others)
            means.push_back(mean_of(if_busy ? where(log.is_busy, series_of(log)) : series_of(log)));
        return Series(steps, mean_of(means));
    };
    Signals signals{mean_over_logs(true, [](const Xu4Log& log) { return log.measured.clock_mhz; }), {}};
    for (std::size_t i = 0; i < others.front().measured.readings_c.size(); ++i) {
        signals.readings_c.push_back(
            mean_over_logs(only_when_busy, [i](const Xu4Log& log) { return log.measured.readings_c[i]; }));
    }
    return signals;
}

std::vector<Figure> xu4_figures(const Subject& subject) {
    using Unit = Check::Unit;
    const std::vector<BoardLog> logs = read_data_set(*subject.data, data_sets::xu4_throttling);
    const yaml::Node prior = reset_to_priors(subject.document(boards::xu4), boards::xu4);
    const Platform platform = read_platform(yaml::Value{prior});
    std::vector<Xu4Log> measured_logs;
    for (const BoardLog& log : logs) {
        const Timeline line = make_timeline(platform, log.trace);
        measured_logs.push_back({line.time_s, sustained_load(line, device_named(platform, "big")),
                                 signals_of(platform, log.trace, line.time_s)});
    }
    LogErrors clock{Unit::fraction};
    LogErrors temperature{Unit::kelvin};
    LogErrors busy_temperature{Unit::kelvin};
    LogErrors first_throttle{Unit::seconds};
    LogErrors program_temperature{Unit::kelvin};
    LogErrors unpinned_temperature{Unit::kelvin};
    LogErrors program_hottest{Unit::kelvin};
    LogErrors program_time{Unit::fraction};
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const Xu4Log& log = measured_logs[i];
        const std::string& name = logs[i].name;
        const yaml::Node board = fit_xu4(prior, all_but(logs, i)).document;
        const ProgramScore program = predict_blackscholes(logs, i, board, SerialCore::usual);
        unpinned_temperature.add(name, predict_blackscholes(logs, i, board, SerialCore::any).twin.sensors_k,
                                 program.baseline.sensors_k);
        program_temperature.add(name, program.twin.sensors_k, program.baseline.sensors_k);
        program_hottest.add(name, program.twin.hottest_k, program.baseline.hottest_k);
        program_time.add(name, program.twin.time, program.baseline.time);
        const Comparison comparison = compare(logs[i].trace, name, board, xu4_compare_options());
        if (comparison.status.outcome != Outcome::completed) throw RunError{name + ": " + comparison.status.cause};
        const Signals twin = signals_of(platform, comparison.simulated, log.time_s);
        const std::vector<Xu4Log> others = all_but(measured_logs, i);
        const Signals when_busy = constant_signals(others, log.time_s.size(), /*only_when_busy=*/true);
        const std::vector<bool> always(log.time_s.size(), true);
        clock.add(name, clock_error(log, twin), clock_error(log, when_busy));
        temperature.add(
            name, temperature_error(log, twin, always),
            temperature_error(log, constant_signals(others, always.size(), /*only_when_busy=*/false), always));
        busy_temperature.add(name, temperature_error(log, twin, log.is_busy),
                             temperature_error(log, when_busy, log.is_busy));
        Series usual_s;
        for (const Xu4Log& other : others) usual_s.push_back(busy_until_throttled_s(other, other.measured));
        const double measured_s = busy_until_throttled_s(log, log.measured);
        first_throttle.add(fmt::format("{} throttles after {:.1f} s, missed by", name, measured_s),
                           busy_until_throttled_s(log, twin) - measured_s, mean_of(usual_s) - measured_s);
    }
    return {clock.mean(),           temperature.mean(),         busy_temperature.mean(),
            first_throttle.mean(),  program_temperature.mean(), unpinned_temperature.mean(),
            program_hottest.mean(), program_time.mean()};
}

}  // namespace

CheckGroup xu4_checks() {
    using Unit = Check::Unit;
    const std::string constant = "a constant, the mean of the other logs";
    const std::string same_time = "the other logs' mean at the same time into the program";
    return {
        {{"xu4/clock",
          "Predicted. Mean error in the A15's clock on busy samples, in closed loop from load with 2000 MHz "
          "requested. Each of four logs is left out of the fit of the board's cooling",
          Unit::fraction, 0.05, constant},
         {"xu4/temperature", "Predicted. RMSE of those runs' five sensors, with heat-up and cool-down", Unit::kelvin,
          3.0, constant},
         {"xu4/busy-temperature", "Predicted. The same on busy samples alone", Unit::kelvin, std::nullopt, constant},
         {"xu4/first-throttle", "Predicted. Mean error in the busy time before the clock first falls for 1 s",
          Unit::seconds, std::nullopt, constant},
         {"xu4/program-temperature",
          "Predicted. RMSE of five sensors while blackscholes runs as a program of threads, whose cycles and serial "
          "core are from the other logs",
          Unit::kelvin, 3.0, same_time},
         {"xu4/program-unpinned", "Predicted. The same where the scheduler chooses the serial core", Unit::kelvin,
          std::nullopt, same_time},
         {"xu4/program-hottest", "Predicted. RMSE of the hottest reading in the first of those", Unit::kelvin,
          std::nullopt, same_time},
         {"xu4/program-time", "Predicted. Mean error in that program's time", Unit::fraction, std::nullopt, constant}},
        {load_data_set(data_sets::xu4_throttling)},
        xu4_figures};
}

}  // namespace soctwin::odroid
