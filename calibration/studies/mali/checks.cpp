#include "calibration/studies/mali/checks.hpp"

#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/mali/sweep_fit.hpp"

namespace soctwin::mali {
namespace {

/// The baseline: time is linear in the clock's period, and power is linear in the clock.
Point straight_line(const Point& low, const Point& high, Hertz clock) {
    const double by_period = (1 / clock - 1 / low.clock) / (1 / high.clock - 1 / low.clock);
    const double by_clock = (clock - low.clock) / (high.clock - low.clock);
    return {clock, low.time + by_period * (high.time - low.time), low.power + by_clock * (high.power - low.power)};
}

struct Errors {
    std::vector<double> time;
    std::vector<double> power;

    void add(const Point& predicted, const Point& measured) {
        time.push_back(predicted.time / measured.time - 1);
        power.push_back(predicted.power / measured.power - 1);
    }
};

std::vector<Figure> compute(const Subject& subject) {
    Errors twin;
    Errors line;
    Predictions power{"W", {}};
    const SweepFit fit = fit_sweep_ends(subject.platform(boards::xu3_cooled), *subject.data);
    for (const ProgramTwin& program : fit.programs) {
        for (std::size_t i = 1; i + 1 < program.points.size(); ++i) {
            const Point& measured = program.points[i];
            const Point predicted = program.predict(measured.clock);
            twin.add(predicted, measured);
            power.points.push_back({to_text(measured.clock), measured.power.value(), predicted.power.value()});
            line.add(straight_line(program.points.front(), program.points.back(), measured.clock), measured);
        }
    }
    const Figure time_figure{mean_size(twin.time), mean_size(line.time)};
    Figure power_figure{mean_size(twin.power), mean_size(line.power)};
    power_figure.predictions = power;
    return {time_figure, power_figure};
}

}  // namespace

CheckGroup sweep_checks() {
    const std::string protocol = " of 2MM, CORR, COVAR and SYR2K on the Mali at five clocks, fitted at 177 and 600 MHz";
    return {{{"mali/time", "Predicted. Mean error in the time" + protocol, Check::Unit::fraction, 0.03,
              "a + b / f through the same two points"},
             {"mali/power", "Predicted. Mean error in the rail power" + protocol, Check::Unit::fraction, 0.03,
              "a + b f through the same two points"}},
            {load_data_set(data_sets::mali_sweep)},
            compute};
}

}  // namespace soctwin::mali
