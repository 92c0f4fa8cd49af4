#include "calibration/studies/mali/sweep_fit.hpp"

#include <cmath>

#include "calibration/studies/boards.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::mali {
namespace {

/// The relative error that is expected of a run's mean power.
constexpr double power_noise = 0.005;
/// The bounds of the leakage's logarithm: from 45 uW, which is as good as none, to 1 W.
constexpr double least_log_leakage = -10;
constexpr double most_log_leakage = 0;

/// Positions among the unknowns. The logarithm of each program's activity follows the GPU's three constants.
enum Position : std::size_t { log_capacitance, log_leakage, stalled_activity, first_log_activity };

Scenario at_clock(Scenario scenario, Hertz frequency) {
    request_frequency(scenario, device_named(scenario.platform, "gpu"), frequency);
    return scenario;
}

ProgramTwin fit_times(Platform board, const std::string& name, const std::string& size, std::vector<Point> points) {
    // Nothing here throttles and the runs are long, so the simulation can do without sensors and take long steps.
    board.thermal.sensors.clear();
    board.thermal.zones.clear();
    board.thermal.leakage_step = Seconds{1};
    yaml::Node workload = load_workload_document("polybench/" + name);
    yaml::set_path(workload, "sizes.n", yaml::Node::scalar(size));
    yaml::set_path(workload, "iterations", yaml::Node::scalar("1"));
    const DeviceId gpu = device_named(board, "gpu");
    ProgramTwin program{std::move(points), default_scenario(board, read_workload(yaml::Value{workload})), {}};
    program.scenario.split = {SplitMethod::shares, all_on(gpu, board)};
    std::vector<TimedRun> ends;
    for (const Point& end : {program.points.front(), program.points.back()}) {
        ends.push_back({at_clock(program.scenario, end.clock), {{{gpu, ""}, end.time}}, {}});
    }
    program.fit = fit_workload(ends);
    return program;
}

void set_power(std::vector<ProgramTwin>& programs, const std::vector<double>& unknowns) {
    for (std::size_t i = 0; i < programs.size(); ++i) {
        for (Device& device : programs[i].scenario.platform.devices) {
            if (device.kind() != DeviceKind::gpu) continue;
            device.power.capacitance = Farads{std::exp(unknowns[log_capacitance])};
            device.power.leakage.power = Watts{std::exp(unknowns[log_leakage])};
            device.power.stalled_activity = unknowns[stalled_activity];
        }
        programs[i].fit.begin()->second.correction.activity = std::exp(unknowns[first_log_activity + i]);
        apply_fit(programs[i].fit, programs[i].scenario);
    }
}

std::vector<Unknown> unknowns_of(const Study& study, std::size_t programs) {
    std::vector<Unknown> unknowns(first_log_activity);
    unknowns[log_capacitance].start = std::log(study.start_capacitance.value());
    unknowns[log_leakage].start = std::log(study.start_leakage.value());
    unknowns[log_leakage].least = least_log_leakage;
    unknowns[log_leakage].most = most_log_leakage;
    unknowns[stalled_activity] = study.stalled_activity;
    unknowns.insert(unknowns.end(), programs, study.log_activity);
    return unknowns;
}

}  // namespace

Point ProgramTwin::predict(Hertz clock) const {
    const Result result = simulate(at_clock(scenario, clock));
    return {clock, Seconds{result.time_s}, Watts{result.rails.at("gpu").energy_j / result.time_s}};
}

SweepFit fit_sweep_ends(const Platform& board, const std::filesystem::path& data) {
    const Study study = load_study();
    std::vector<ProgramTwin> programs;
    for (auto& [name, points] : read_runs(data, study.programs))
        programs.push_back(fit_times(board, name, study.problem_size, std::move(points)));
    const auto residuals = [&](const std::vector<double>& trial, std::vector<double>& out) {
        set_power(programs, trial);
        out.clear();
        for (const ProgramTwin& program : programs) {
            for (const Point& end : {program.points.front(), program.points.back()}) {
                out.push_back(std::log(program.predict(end.clock).power / end.power) / power_noise);
            }
        }
    };
    const Solution solution = least_squares(unknowns_of(study, programs.size()), 2 * programs.size(), residuals);
    set_power(programs, solution.values);
    const std::vector<double>& values = solution.values;
    const std::vector<double>& errors = solution.errors;
    return {programs,
            {fitted_key("devices.gpu.power.capacitance", Farads{std::exp(values[log_capacitance])},
                        errors[log_capacitance]),
             fitted_key("devices.gpu.power.leakage.power", Watts{std::exp(values[log_leakage])}, errors[log_leakage]),
             fitted_key("devices.gpu.power.stalled_activity", Dimension::number, values[stalled_activity],
                        errors[stalled_activity])}};
}

}  // namespace soctwin::mali
