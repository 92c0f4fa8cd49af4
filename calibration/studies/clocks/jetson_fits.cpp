#include "calibration/studies/clocks/jetson_fits.hpp"

#include "calibration/compare/table_runs.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/device_constants.hpp"
#include "calibration/studies/fitting/posterior_mode.hpp"
#include "calibration/studies/study_file.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::clocks {
namespace {

constexpr double power_noise = 0.05;
constexpr double co_run_noise = 0.02;
/// The fit takes one row in so many. No side of the grid divides it, so those rows lie all over the grid.
constexpr std::size_t rows_per_sample = 37;

StudyFile priors_file() { return {"clocks", {"xavier_power", "orin_write_cost"}}; }

}  // namespace

FittedPlatform fit_xavier_power(const Platform& board, const Grids& grids, const std::string& held_out) {
    const std::vector<PlatformConstant> constants = read_platform_constants(priors_file().at("xavier_power"));
    std::vector<std::pair<Scenario, Watts>> runs;
    for (const auto& [program, grid] : grids) {
        if (program == held_out) continue;
        std::vector<TableRow> sample;
        for (std::size_t i = 0; i < grid.size(); i += rows_per_sample) sample.push_back(grid[i]);
        std::vector<TableRow> times = sample;
        for (TableRow& row : times) row.energy.reset();
        const Scenario twin = inferred_twin(times, board);
        for (const TableRow& row : sample) runs.emplace_back(scenario_of(row, twin), row.energy.value() / row.time);
    }
    return posterior_mode(board, constants, runs.size(), [&](const Platform& trial) {
        std::vector<double> residuals;
        for (auto& [scenario, measured] : runs) {
            scenario.platform.devices = trial.devices;
            residuals.push_back(std::log(simulate(scenario).mean_power_w() / measured.value()) / power_noise);
        }
        return residuals;
    });
}

OrinContention::OrinContention(const Platform& board, const std::filesystem::path& data)
    : board_{board}, grids_{read_orin(data)}, co_runs_{read_orin_co_runs(data)} {
    for (const OrinCoRun& run : co_runs_) {
        if (twins_.count(run.program) == 0) twins_.emplace(run.program, inferred_twin(grids_.at(run.program), board));
    }
}

FittedPlatform OrinContention::fit(const std::string& held_out) const {
    std::vector<OrinCoRun> seen;
    std::copy_if(co_runs_.begin(), co_runs_.end(), std::back_inserter(seen),
                 [&](const OrinCoRun& run) { return run.program != held_out; });
    const auto set = [](Platform& board, double cost) { board.devices[board.main_memory()].dram().write_cost = cost; };
    const PlatformConstant write_cost{"devices.dram.write_cost", Dimension::number,
                                      read_log_normal_prior(priors_file().at("orin_write_cost"), Dimension::number),
                                      set};
    return posterior_mode(board_, {write_cost}, seen.size(), [&](const Platform& trial) {
        std::vector<double> residuals;
        residuals.reserve(seen.size());
        for (const OrinCoRun& run : seen)
            residuals.push_back(std::log(predict(run, trial) / run.row.time) / co_run_noise);
        return residuals;
    });
}

Seconds OrinContention::predict(const OrinCoRun& run, const Platform& board) const {
    Scenario scenario = scenario_of(run.row, twins_.at(run.program));
    scenario.platform.devices = board.devices;
    const DeviceId cpu = device_named(board, "cpu");
    const DeviceId gpu = device_named(board, "gpu");
    const Program program{scenario};
    // The writers ran mostly while the GPU idled, so their measured rate is taken for their rate alone.
    GroupCost writer;
    writer.traffic = writer.written = Bytes{1};
    writer.fixed_stall = writer.traffic / run.writes;
    PerDevice<BusLoad> loads(board.devices.size());
    loads[cpu] = {&writer, scenario.requested_frequency(cpu), 1};
    loads[gpu] = {&program.cost(0, gpu), scenario.requested_frequency(gpu),
                  static_cast<double>(board.devices[gpu].cores)};
    MemorySystem memories{scenario.platform, scenario.conditions.requested_points};
    const double slowdown = memories.serving(gpu).alone(loads[gpu]) / memories.share(loads)[gpu];
    const Estimate alone = estimate(program, scenario.split.shares);
    return alone.time + (slowdown - 1) * alone.busy[gpu];
}

Seconds OrinContention::time_alone(const OrinCoRun& run) const {
    for (const TableRow& row : grids_.at(run.program)) {
        if (row.frequency_mhz == run.row.frequency_mhz) return row.time;
    }
    throw InputError{run.row.place, "the table has no run at these clocks without CPU traffic"};
}

}  // namespace soctwin::clocks
