#include "calibration/studies/ufpel/power_fit.hpp"

#include "calibration/fit/workload_fit.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/posterior_mode.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::ufpel {
namespace {

/// Without factors of its own, a program's power is off by about this share: on its device's rail, and on the DRAM's.
constexpr double power_noise = 0.1;
constexpr double dram_noise = 0.3;
/// From one clock to the next the Mali's power is far more exact, since its voltage stays. That shows its leakage.
constexpr double sweep_noise = 0.005;

/// A program's runs on one device share their error, so together they count as one.
double weight_of(const Run& run, const std::vector<RunTwin>& twins) {
    const auto is_alike = [&](const RunTwin& twin) {
        return twin.run.program == run.program && twin.run.device == run.device;
    };
    return 1 / std::sqrt(std::count_if(twins.begin(), twins.end(), is_alike));
}

void move_to(const Study& study, const Platform& board, RunTwin& twin) {
    twin.scenario.platform.devices = board.devices;
    set_up_as_in_lab(study, twin.scenario.platform);
}

}  // namespace

Run RunTwin::predict() const {
    const Result result = simulate(scenario);
    const auto power_of = [&](const std::string& rail) {
        return Watts{result.rails.at(rail).energy_j / result.time_s};
    };
    return {run.program, run.device, run.clock, Seconds{result.time_s}, power_of(run.device), power_of("dram")};
}

std::vector<RunTwin> timed_twins(const Study& study, const std::vector<Run>& runs, const Platform& board) {
    std::vector<RunTwin> twins;
    twins.reserve(runs.size());
    for (const Run& run : runs) twins.push_back({run, scenario_of(study, run, board)});
    for (auto first = twins.begin(); first != twins.end();) {
        const auto end = std::find_if(first, twins.end(), [&](const RunTwin& each) {
            return each.run.program != first->run.program || each.run.device != first->run.device;
        });
        const WorkloadPart part{device_named(board, first->run.device), ""};
        const auto timed = [&](const RunTwin& twin) { return TimedRun{twin.scenario, {{part, twin.run.time}}, {}}; };
        const WorkloadFit fit = fit_workload({timed(*first), timed(*(end - 1))});
        for (; first != end; ++first) apply_fit(fit, first->scenario);
    }
    return twins;
}

FittedPlatform fit_power(const Study& study, const Platform& board, std::vector<RunTwin>& twins,
                         const std::string& held_out) {
    std::vector<RunTwin> seen;
    std::copy_if(twins.begin(), twins.end(), std::back_inserter(seen),
                 [&](const RunTwin& twin) { return !study.is_left_out(twin.run.program, held_out); });
    FittedPlatform fit = posterior_mode(board, study.power_constants, 3 * seen.size(), [&](const Platform& trial) {
        std::vector<double> residuals;
        // By program, the error at its slowest clock.
        std::map<std::string, double> first_errors;
        for (RunTwin& twin : seen) {
            move_to(study, trial, twin);
            const Run predicted = twin.predict();
            const double weight = weight_of(twin.run, seen);
            const double error = std::log(predicted.power / twin.run.power);
            const double first_error =
                twin.run.device == "gpu" ? first_errors.try_emplace(twin.run.program, error).first->second : error;
            residuals.push_back(weight * error / power_noise);
            residuals.push_back(weight * (error - first_error) / sweep_noise);
            residuals.push_back(weight * std::log(predicted.dram_power / twin.run.dram_power) / dram_noise);
        }
        return residuals;
    });
    for (RunTwin& twin : twins) move_to(study, fit.board, twin);
    return fit;
}

double gpu_traffic_ratio(const std::vector<RunTwin>& twins, const std::string& program) {
    const auto fastest = std::find_if(twins.rbegin(), twins.rend(), [&](const RunTwin& twin) {
        return twin.run.program == program && twin.run.device == "gpu";
    });
    if (fastest == twins.rend()) throw RunError{"the lab did not meter " + program + " on the GPU"};
    const Platform& board = fastest->scenario.platform;
    const Watts idle = board.devices[board.main_memory()].power.base;
    return (fastest->run.dram_power - idle) / (fastest->predict().dram_power - idle);
}

}  // namespace soctwin::ufpel
