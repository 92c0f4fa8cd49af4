#include "calibration/studies/networks/fits.hpp"

#include <numeric>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/device_constants.hpp"
#include "calibration/studies/fitting/posterior_mode.hpp"
#include "sim/runtime/work_forecast.hpp"

namespace soctwin::rk3399 {
namespace {

/// How far a whole network is expected to lie from the model, for reasons of its own. Its runs at all clocks share
/// that, so together they count as one.
constexpr double network_noise = 0.08;
constexpr double power_noise = 0.01;
constexpr double mixed_noise = 0.01;
/// The Mali's runs differ little with the host's clock, so its timing is fitted at this one.
constexpr double middle_host_mhz = 1008;
/// No temperature was logged.
constexpr Celsius assumed_temperature{40};

std::vector<Seconds> block_times(const Network& network, const Program& program, DeviceId device) {
    std::vector<Seconds> times(network.starts.size() - 1);
    for (std::size_t block = 0; block < times.size(); ++block) {
        for (std::size_t layer = network.starts[block]; layer < network.starts[block + 1]; ++layer) {
            const GroupRange all{0, network.workload.launches[layer].range.groups()};
            times[block] += program.undisturbed_time(device, program.job(layer, device, all));
        }
    }
    return times;
}

void fit(FittedPlatform& so_far, const std::vector<PlatformConstant>& constants,
         const PlatformResiduals& residuals_of) {
    const FittedPlatform found =
        posterior_mode(so_far.board, constants, residuals_of(so_far.board).size(), residuals_of);
    so_far.board = found.board;
    so_far.keys.insert(so_far.keys.end(), found.keys.begin(), found.keys.end());
}

/// Each run's whole time, and its blocks by their shares of it.
void add_time_residuals(const Network& network, Scenario& twin, const std::string& name,
                        std::vector<double>& residuals) {
    const DeviceId device = device_named(twin.platform, name);
    const Program program{twin};
    const std::size_t first = residuals.size();
    double runs = 0;
    for (const auto& [setting, blocks] : network.alone) {
        if (setting.device != name || (setting.host_mhz > 0 && setting.host_mhz != middle_host_mhz)) continue;
        request_frequency(twin, device, megahertz(setting.mhz));
        const std::vector<Seconds> times = block_times(network, program, device);
        const Seconds whole = row_of(setting, blocks, twin.platform).time;
        for (std::size_t i = 0; i < times.size(); ++i)
            residuals.push_back(std::log(times[i] / blocks[i].time) * std::sqrt(blocks[i].time / whole));
        residuals.push_back(std::log(std::accumulate(times.begin(), times.end(), Seconds{}) / whole));
        ++runs;
    }
    for (std::size_t i = first; i < residuals.size(); ++i) residuals[i] /= network_noise * std::sqrt(runs);
}

void add_power_residuals(const Network& network, const Scenario& twin, std::vector<double>& residuals) {
    const Program program{twin};
    WorkForecast forecast{program};
    const LaunchSet layers = launches_following_split(twin.workload);
    const Platform& board = twin.platform;
    for (const auto& [setting, blocks] : network.alone) {
        const TableRow row = row_of(setting, blocks, board);
        ClockPoints points = twin.conditions.requested_points;
        for (const auto& [name, mhz] : row.frequency_mhz) {
            const ClockId clock = board.devices[device_named(board, name)].clock;
            while (points[clock] > 0 && board.clocks[clock].points[points[clock]].frequency > megahertz(mhz))
                --points[clock];
        }
        forecast.set_clocks(points);
        const Work work = forecast.of(layers, all_on(device_named(board, setting.device), board));
        Watts power{std::accumulate(work.energy_j.begin(), work.energy_j.end(), 0.0) / work.time_s};
        for (const DeviceId id : board.devices.ids())
            power += forecast.powers()[id].total(0, leakage_growth(board.devices[id].power, assumed_temperature));
        residuals.push_back(std::log(power * row.time / *row.energy) / power_noise /
                            std::sqrt(static_cast<double>(network.alone.size())));
    }
}

/// The blocks take the times that were measured alone.
std::vector<double> mixed_residuals(const std::vector<Network>& networks, const Platform& board, Seconds clock_change) {
    std::vector<double> residuals;
    for (const Network& network : networks) {
        for (const MixedRun& run : network.mixed) {
            Seconds time = time_between_blocks(run, board, clock_change);
            for (std::size_t i = 0; i < run.blocks.size(); ++i) time += network.alone.at(run.blocks[i]).at(i).time;
            residuals.push_back(std::log(time / run.time) / mixed_noise /
                                std::sqrt(static_cast<double>(network.mixed.size())));
        }
    }
    return residuals;
}

}  // namespace

std::vector<Seconds> block_times(const Network& network, const Scenario& twin, const BlockSetting& setting) {
    Scenario scenario = twin;
    const DeviceId device = device_named(twin.platform, setting.device);
    request_frequency(scenario, device, megahertz(setting.mhz));
    return block_times(network, Program{scenario}, device);
}

Seconds time_between_blocks(const MixedRun& run, const Platform& board, Seconds clock_change) {
    Seconds time;
    for (std::size_t i = 1; i < run.blocks.size(); ++i) {
        const BlockSetting& block = run.blocks[i];
        const Device& device = board.devices[device_named(board, block.device)];
        const bool takes_over = block.device != run.blocks[i - 1].device;
        if (takes_over) time += device.processor().layers.hand_over;
        if (device.kind() == DeviceKind::cpu && (takes_over || block.mhz != run.blocks[i - 1].mhz))
            time += clock_change;
    }
    return time;
}

FittedBoard fit_board(const Platform& board, const std::vector<Network>& networks) {
    const StudyFile study = study_file();
    FittedBoard fitted{{board, {}}, {}};
    std::vector<Scenario> twins;
    twins.reserve(networks.size());
    for (const Network& network : networks) twins.push_back(default_scenario(board, network.workload));
    const auto over_networks = [&](const auto& add) {
        return [&, add](const Platform& trial) {
            std::vector<double> residuals;
            for (std::size_t i = 0; i < networks.size(); ++i) {
                twins[i].platform.devices = trial.devices;
                twins[i].conditions = default_conditions(trial);
                add(networks[i], twins[i], residuals);
            }
            return residuals;
        };
    };
    for (const yaml::Value& device : study.at("timing").entries()) {
        fit(fitted, read_device_constants(device),
            over_networks([&](const Network& network, Scenario& twin, std::vector<double>& residuals) {
                add_time_residuals(network, twin, device.key(), residuals);
            }));
    }
    fit(fitted, read_platform_constants(study.at("power")), over_networks(add_power_residuals));
    std::vector<PlatformConstant> between = read_platform_constants(study.at("hand_over"));
    between.push_back({"", Dimension::time, read_log_normal_prior(study.at("clock_change"), Dimension::time),
                       [&](Platform&, double time_s) { fitted.clock_change = Seconds{time_s}; }});
    fit(fitted, between, [&](const Platform& trial) { return mixed_residuals(networks, trial, fitted.clock_change); });
    fitted.keys.pop_back();
    return fitted;
}

}  // namespace soctwin::rk3399
