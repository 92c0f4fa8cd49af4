#include "calibration/validate/odroid_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/compare/compare.hpp"
#include "calibration/compare/recorded_load.hpp"
#include "calibration/fit/foster_baseline.hpp"
#include "calibration/validate/odroid_fits.hpp"
#include "calibration/validate/optic_twin.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::odroid {
namespace {

constexpr Hertz xu4_top_clock = megahertz(2000);
/// A governor may dip for a sample or two. A throttle stays.
constexpr Seconds shortest_throttle{1};

template <typename T>
std::vector<T> all_but(std::vector<T> all, std::size_t held_out) {
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(held_out));
    return all;
}

/// One figure for each log, and the baseline's.
class PerLog {
public:
    void add(const std::string& log, double error, double baseline, Check::Unit unit) {
        errors_.push_back(error);
        baselines_.push_back(baseline);
        notes_.push_back(
            fmt::format("{} {} (baseline {})", log, figure_text(error, unit), figure_text(baseline, unit)));
    }
    Figure mean() const { return {mean_size(errors_), mean_size(baselines_), join(notes_)}; }

private:
    std::vector<double> errors_;
    std::vector<double> baselines_;
    std::vector<std::string> notes_;
};

std::vector<Figure> xu3_figures(const Subject& subject) {
    const std::vector<BoardLog> logs = read_data_set(*subject.data, xu3_data_set);
    const yaml::Node shipped = subject.document("odroid-xu3");
    const yaml::Node prior = unfitted(shipped, "odroid-xu3");
    const Platform platform = read_platform(yaml::Value{prior});
    std::vector<Timeline> lines;
    lines.reserve(logs.size());
    for (const BoardLog& log : logs) lines.push_back(make_timeline(platform, log.trace));
    PerLog held_out;
    std::vector<double> fitted;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const auto rmse = [&](const yaml::Node& twin) {
            return compare(logs[i].trace, logs[i].name, twin, {Drive::power, {}, {}, {}}).scores.mean_rmse().value();
        };
        held_out.add(logs[i].name, rmse(fit_board(all_but(logs, i), prior).document),
                     foster_rmse(platform, all_but(lines, i), lines[i]).value(), Check::Unit::kelvin);
        fitted.push_back(rmse(shipped));
    }
    return {held_out.mean(), {mean_size(fitted)}};
}

/// A log or a prediction of it, on the log's steps.
struct Course {
    Series clock_mhz;
    /// Per sensor.
    std::vector<Series> readings_c;
};

struct Xu4Log {
    Series time_s;
    std::vector<bool> is_busy;
    Course measured;
};

Course course_of(const Platform& platform, const Trace& trace, const Series& time_s) {
    Course course{held_at(*trace.find(ChannelKind::frequency, "big"), time_s), {}};
    for (const Sensor& sensor : platform.thermal.sensors) {
        course.readings_c.push_back(held_at(*trace.find(ChannelKind::temperature, sensor.name), time_s));
    }
    return course;
}

Series where(const std::vector<bool>& wanted, const Series& values) {
    Series kept;
    for (std::size_t step = 0; step < values.size(); ++step) {
        if (wanted[step]) kept.push_back(values[step]);
    }
    return kept;
}

double clock_error(const Xu4Log& log, const Course& predicted) {
    Series errors = predicted.clock_mhz;
    for (std::size_t step = 0; step < errors.size(); ++step)
        errors[step] = errors[step] / log.measured.clock_mhz[step] - 1;
    return mean_size(where(log.is_busy, errors));
}

double temperature_error(const Xu4Log& log, const Course& predicted, const std::vector<bool>& wanted) {
    Series per_sensor;
    for (std::size_t i = 0; i < predicted.readings_c.size(); ++i) {
        Series squares = predicted.readings_c[i];
        for (std::size_t step = 0; step < squares.size(); ++step) {
            squares[step] = std::pow(squares[step] - log.measured.readings_c[i][step], 2);
        }
        per_sensor.push_back(std::sqrt(mean_of(where(wanted, squares))));
    }
    return mean_of(per_sensor);
}

/// The busy time before the clock first stays under the top one; all of it if it never does.
double busy_until_throttled_s(const Xu4Log& log, const Course& course) {
    double busy_s = 0;
    double capped_s = 0;
    for (std::size_t step = 1; step < log.time_s.size() && Seconds{capped_s} < shortest_throttle; ++step) {
        const double length_s = log.time_s[step] - log.time_s[step - 1];
        if (log.is_busy[step]) busy_s += length_s;
        capped_s = log.is_busy[step] && megahertz(course.clock_mhz[step]) < xu4_top_clock ? capped_s + length_s : 0;
    }
    return busy_s - capped_s;
}

/// The other logs' mean busy clock, and their mean temperatures over the steps that are scored.
Course constant_course(const std::vector<Xu4Log>& others, std::size_t steps, bool only_when_busy) {
    const auto mean_over_logs = [&](bool if_busy, const auto& series_of) {
        Series means;
        for (const Xu4Log& log : others)
            means.push_back(mean_of(if_busy ? where(log.is_busy, series_of(log)) : series_of(log)));
        return Series(steps, mean_of(means));
    };
    Course course{mean_over_logs(true, [](const Xu4Log& log) { return log.measured.clock_mhz; }), {}};
    for (std::size_t i = 0; i < others.front().measured.readings_c.size(); ++i) {
        course.readings_c.push_back(
            mean_over_logs(only_when_busy, [i](const Xu4Log& log) { return log.measured.readings_c[i]; }));
    }
    return course;
}

std::vector<Figure> xu4_figures(const Subject& subject) {
    using Unit = Check::Unit;
    const std::vector<BoardLog> logs = read_data_set(*subject.data, xu4_data_set);
    const yaml::Node prior = unfitted(subject.document("odroid-xu4"), "odroid-xu4");
    const Platform platform = read_platform(yaml::Value{prior});
    std::vector<Xu4Log> seen;
    for (const BoardLog& log : logs) {
        const Timeline line = make_timeline(platform, log.trace);
        seen.push_back({line.time_s, sustained_load(line, optic::device_index(platform, "big")),
                        course_of(platform, log.trace, line.time_s)});
    }
    std::array<PerLog, 4> figures;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const Xu4Log& log = seen[i];
        const std::string& name = logs[i].name;
        const Comparison comparison = compare(logs[i].trace, name, fit_xu4(prior, all_but(logs, i)).document,
                                              {Drive::load, {}, {{"big", xu4_top_clock}}, {}});
        if (comparison.status.outcome != Outcome::completed) throw RunError{name + ": " + comparison.status.cause};
        const Course twin = course_of(platform, comparison.simulated, log.time_s);
        const std::vector<Xu4Log> others = all_but(seen, i);
        const Course when_busy = constant_course(others, log.time_s.size(), true);
        const std::vector<bool> always(log.time_s.size(), true);
        figures[0].add(name, clock_error(log, twin), clock_error(log, when_busy), Unit::fraction);
        figures[1].add(name, temperature_error(log, twin, always),
                       temperature_error(log, constant_course(others, always.size(), false), always), Unit::kelvin);
        figures[2].add(name, temperature_error(log, twin, log.is_busy), temperature_error(log, when_busy, log.is_busy),
                       Unit::kelvin);
        Series usual_s;
        for (const Xu4Log& other : others) usual_s.push_back(busy_until_throttled_s(other, other.measured));
        const double measured_s = busy_until_throttled_s(log, log.measured);
        figures[3].add(fmt::format("{} throttles after {:.1f} s, missed by", name, measured_s),
                       busy_until_throttled_s(log, twin) - measured_s, mean_of(usual_s) - measured_s, Unit::seconds);
    }
    return {figures[0].mean(), figures[1].mean(), figures[2].mean(), figures[3].mean()};
}

}  // namespace

CheckGroup xu3_checks() {
    return {{{"xu3/temperature",
              "Predicted. RMSE of temperature from measured power, the mean over five sensors and three logs. Each log "
              "is left out of a fit from round priors, and only its first 2 s set the start",
              Check::Unit::kelvin, 1.0, "a linear Foster model with four time constants, on the same folds"},
             {"xu3/shipped", "Fitted. The same for the shipped file, which has seen all three logs",
              Check::Unit::kelvin, 1.0}},
            {xu3_data_set},
            xu3_figures};
}

CheckGroup xu4_checks() {
    using Unit = Check::Unit;
    const std::string constant = "a constant, the mean of the other logs";
    return {
        {{"xu4/clock",
          "Predicted. Mean error in the A15's clock on busy samples, in closed loop from load with 2000 MHz "
          "requested. Each of four logs is left out of the fit of the board's cooling",
          Unit::fraction, 0.05, constant},
         {"xu4/temperature", "Predicted. RMSE of those runs' five sensors, with heat-up and cool-down", Unit::kelvin,
          3.0, constant},
         {"xu4/busy-temperature", "Predicted. The same on busy samples alone", Unit::kelvin, std::nullopt, constant},
         {"xu4/first-throttle", "Predicted. Mean error in the busy time before the clock first falls for 1 s",
          Unit::seconds, std::nullopt, constant}},
        {xu4_data_set},
        xu4_figures};
}

}  // namespace soctwin::odroid
