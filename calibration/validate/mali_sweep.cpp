#include "calibration/validate/mali_sweep.hpp"

#include <fmt/core.h>

#include <cmath>

#include "calibration/fit/least_squares.hpp"
#include "calibration/published/mali_runs.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::mali {
namespace {

constexpr double power_noise = 0.005;
/// How far, as a logarithm, a program's activity is believed to lie from the typical.
constexpr double activity_spread = 0.3;

struct Program {
    std::vector<Point> points;
    Scenario scenario;
    WorkloadFit fit;
};

struct SweepFit {
    std::vector<Program> programs;
    std::vector<optic::FittedKey> keys;
};

Scenario at_clock(Scenario scenario, Hertz frequency) {
    const std::size_t clock = scenario.platform.devices[optic::device_index(scenario.platform, "gpu")].clock;
    const std::vector<OperatingPoint>& points = scenario.platform.clocks[clock].points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].frequency != frequency) continue;
        scenario.conditions.requested_points[clock] = i;
        return scenario;
    }
    throw RunError{"'gpu' has no operating point at " + to_text(frequency)};
}

Point predict(const Program& program, Hertz clock) {
    const Result result = simulate(at_clock(program.scenario, clock));
    return {clock, result.time, (result.device("gpu").energy + result.device("gpu2").energy) / result.time};
}

Program fit_times(Platform board, const std::string& name, std::vector<Point> points) {
    // Nothing here throttles, and the runs are long.
    board.thermal.sensors.clear();
    board.thermal.zones.clear();
    board.thermal.leakage_step = Seconds{1};
    yaml::Node workload = load_workload_document("polybench/" + name);
    yaml::set_path(workload, "sizes.n", yaml::Node::scalar("2048"));
    yaml::set_path(workload, "iterations", yaml::Node::scalar("1"));
    const std::size_t gpu = optic::device_index(board, "gpu");
    Program program{std::move(points), default_scenario(board, read_workload(yaml::Value{workload})), {}};
    program.scenario.split = {SplitMethod::shares, std::vector<double>(board.processor_count(), 0.0)};
    program.scenario.split.shares[gpu] = 1;
    std::vector<TimedRun> ends;
    for (const Point& end : {program.points.front(), program.points.back()}) {
        ends.push_back({at_clock(program.scenario, end.clock), {{{gpu, ""}, end.time}}, {}});
    }
    program.fit = fit_workload(ends);
    return program;
}

/// The unknowns: the logarithms of capacitance and leakage, the stalled activity, then each program's activity.
void set_power(std::vector<Program>& programs, const std::vector<double>& unknowns) {
    for (std::size_t i = 0; i < programs.size(); ++i) {
        for (Device& device : programs[i].scenario.platform.devices) {
            if (device.kind != DeviceKind::gpu) continue;
            device.power.capacitance = Farads{std::exp(unknowns[0])};
            device.power.leakage.power = Watts{std::exp(unknowns[1])};
            device.power.stalled_activity = unknowns[2];
        }
        programs[i].fit.begin()->second.correction.activity = std::exp(unknowns[3 + i]);
        apply_fit(programs[i].fit, programs[i].scenario);
    }
}

SweepFit fit_ends(const Platform& board, const std::filesystem::path& data) {
    std::vector<Program> programs;
    for (auto& [name, points] : read_runs(data / data_set))
        programs.push_back(fit_times(board, name, std::move(points)));
    std::vector<Unknown> unknowns{{std::log(500e-12)}, {std::log(0.01), -10, 0}, {0.5, 0, 1, 0.5, 0.5}};
    unknowns.resize(unknowns.size() + programs.size(), {0, -2, 2, 0, activity_spread});
    const auto residuals = [&](const std::vector<double>& trial, std::vector<double>& out) {
        set_power(programs, trial);
        out.clear();
        for (const Program& program : programs) {
            for (const Point& end : {program.points.front(), program.points.back()}) {
                out.push_back(std::log(predict(program, end.clock).power / end.power) / power_noise);
            }
        }
    };
    const Solution solution = least_squares(unknowns, 2 * programs.size(), residuals);
    set_power(programs, solution.values);
    const Farads capacitance{std::exp(solution.values[0])};
    const Watts leakage{std::exp(solution.values[1])};
    return {programs,
            {{"devices.gpu.power.capacitance", to_text(capacitance, 3), to_text(capacitance * solution.errors[0], 2)},
             {"devices.gpu.power.leakage.power", to_text(leakage, 3), to_text(leakage * solution.errors[1], 2)},
             {"devices.gpu.power.stalled_activity", fmt::format("{:.3g}", solution.values[2]),
              fmt::format("{:.2g}", solution.errors[2])}}};
}

/// Time on a straight line against the clock's period, and power on one against the clock.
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
    for (const Program& program : fit_ends(subject.platform(board_name), *subject.data).programs) {
        for (std::size_t i = 1; i + 1 < program.points.size(); ++i) {
            const Point& measured = program.points[i];
            const Point predicted = predict(program, measured.clock);
            twin.add(predicted, measured);
            power.points.push_back({to_text(measured.clock), measured.power.value(), predicted.power.value()});
            line.add(straight_line(program.points.front(), program.points.back(), measured.clock), measured);
        }
    }
    return {{mean_size(twin.time), mean_size(line.time)}, {mean_size(twin.power), mean_size(line.power), "", power}};
}

}  // namespace

CheckGroup sweep_checks() {
    const std::string protocol = " of 2MM, CORR, COVAR and SYR2K on the Mali at five clocks, fitted at 177 and 600 MHz";
    return {{{"mali/time", "Predicted. Mean error in the time" + protocol, Check::Unit::fraction, 0.03,
              "a + b / f through the same two points"},
             {"mali/power", "Predicted. Mean error in the rail power" + protocol, Check::Unit::fraction, 0.03,
              "a + b f through the same two points"}},
            {data_set},
            compute};
}

std::vector<optic::FittedKey> fit_power(const Platform& board, const std::filesystem::path& data) {
    return fit_ends(board, data).keys;
}

}  // namespace soctwin::mali
