#include "calibration/studies/odroid/fits.hpp"

#include <algorithm>

#include "calibration/compare/heat_input.hpp"
#include "calibration/fit/power_fit.hpp"
#include "calibration/logs/run_table.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/powmon/counter_model.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::odroid {
namespace {

/// Each log is thinned to this many evenly spaced samples.
constexpr std::size_t power_samples_per_log = 500;
/// Arm's event for speculatively executed instructions.
constexpr const char* instructions_event = "0x1b";

FitScope only(std::vector<std::string> keys) {
    FitScope scope;
    scope.only = std::move(keys);
    return scope;
}

/// The rail logs show the board with its fan at rest, and the other board's cooling is fitted apart.
yaml::Node without_fan(yaml::Node xu3) {
    yaml::merge(xu3, yaml::parse("thermal: {links: {fan: null}, zones: {fan: null}, fan_duty: null}", "the fit"));
    return xu3;
}

/// A core counts as stalled by as much as it falls short of the platform's instructions per cycle.
PowerRun powmon_run(const Platform& platform, const RunTable& table) {
    const Device& big = platform.devices[device_named(platform, table.device)];
    const auto column = [&](const std::string& counter) {
        const auto found = std::find(table.counters.begin(), table.counters.end(), counter);
        if (found == table.counters.end()) throw RunError{table.name + " has no counter " + counter};
        return static_cast<std::size_t>(found - table.counters.begin());
    };
    const std::size_t cycles = column("cycles");
    const std::size_t instructions = column(instructions_event);
    PowerRun run{{}, true};
    for (const RunMeans& means : table.runs) {
        PowerSample& sample = run.samples.emplace_back();
        sample.rails = PerClock<RailSample>(platform.clocks.size());
        RailSample& rail = sample.rails[big.clock];
        rail.point = {means.frequency.value(), means.voltage.value()};
        rail.temperature = means.temperature.value();
        rail.busy_cores = means.rates_per_s[cycles] / rail.point.frequency.value();
        rail.executing = std::min(means.rates_per_s[instructions] / means.rates_per_s[cycles] /
                                      std::get<Cpu>(big.model).core.instructions_per_cycle,
                                  1.0);
        rail.power = means.power;
    }
    return run;
}

/// The logs' power samples, without the meters of the other rails and of the whole board.
std::vector<PowerRun> power_runs(const Platform& platform, const std::vector<BoardLog>& logs, const std::string& rail) {
    std::vector<PowerRun> runs;
    for (const BoardLog& log : logs) {
        Timeline line = make_timeline(platform, log.trace);
        line.board_w.clear();
        for (const ClockId clock : line.rails.ids()) {
            if (platform.clocks[clock].name != rail) line.rails[clock].power_w.clear();
        }
        runs.push_back(power_run_of(platform, line, node_temperatures(platform, line.readings_c, line.steps()), "",
                                    power_samples_per_log));
    }
    return runs;
}

}  // namespace

std::vector<BoardLog> read_data_set(const std::filesystem::path& data, const std::string& name) {
    std::vector<BoardLog> logs;
    const DataSet set = load_data_set(name);
    for (const DataSet::File& file : set.files) {
        Log log = open_log(data / name / file.path);
        logs.push_back({file.path, std::move(log.trace)});
    }
    return logs;
}

CompareOptions xu3_compare_options() { return driven_by(Drive::power); }

CompareOptions xu4_compare_options() {
    CompareOptions options = driven_by(Drive::load);
    options.requested_when_busy = {{"big", xu4_top_clock}};
    return options;
}

yaml::Node reset_to_priors(yaml::Node board, const std::string& name) {
    yaml::merge(board, yaml::load(locate(platform_folder, "priors/" + name)));
    return board;
}

std::vector<std::string> xu3_heat_keys(const yaml::Node& xu3) {
    std::vector<std::string> keys{"thermal.sensors", "environment"};
    for (const yaml::Node& node : yaml::find_path(xu3, "thermal.nodes")->children) {
        // Left free, it can take many times the heat capacity of the whole die.
        if (node.key != "big_die") keys.push_back("thermal.nodes." + node.key);
    }
    for (const yaml::Node& link : yaml::find_path(xu3, "thermal.links")->children) {
        // The logs hardly tell big0's path to the die from its path to the GPU. Left free, the first all but closes.
        if (link.key != "big0-die" && link.key != "fan") keys.push_back("thermal.links." + link.key);
    }
    return keys;
}

FittedValues fit_a15_power(const yaml::Node& xu3, const std::filesystem::path& data) {
    Platform platform = read_platform(yaml::Value{xu3});
    std::vector<PowerRun> runs = power_runs(platform, read_data_set(data, data_sets::xu3_rails), "big");
    runs.push_back(powmon_run(platform, read_run_table(powmon::table_path(data), {}, "big")));
    return fit_power(platform, runs, only({"devices.big.power", "calibration.load_activity.big"}));
}

FittedValues fit_a7_power(const yaml::Node& xu3, const std::filesystem::path& data) {
    Platform platform = read_platform(yaml::Value{xu3});
    std::vector<BoardLog> logs = read_data_set(data, data_sets::web_browsing);
    // Only these show it at a low clock, which tells its leakage from its clock tree.
    for (BoardLog& log : read_data_set(data, data_sets::xu3_rails)) logs.push_back(std::move(log));
    return fit_power(platform, power_runs(platform, logs, "little"),
                     only({"devices.little.power.capacitance", "devices.little.power.idle_capacitance",
                           "devices.little.power.leakage.power"}));
}

FittedValues fit_xu3_heat(const yaml::Node& xu3, const std::filesystem::path& data) {
    std::vector<BoardLog> logs = read_data_set(data, data_sets::xu3_rails);
    for (BoardLog& log : read_data_set(data, data_sets::parboil)) {
        log.is_other_board = true;
        logs.push_back(std::move(log));
    }
    std::vector<std::string> keys = xu3_heat_keys(xu3);
    keys.emplace_back("devices.dram.power.base");
    return fit_board(std::move(logs), without_fan(xu3), keys).values;
}

BoardFit fit_xu4(const yaml::Node& xu4, std::vector<BoardLog> logs) {
    const auto drop_meter = [](BoardLog& log) {
        std::vector<Channel>& channels = log.trace.channels;
        const auto is_power = [](const Channel& channel) { return channel.kind == ChannelKind::power; };
        channels.erase(std::remove_if(channels.begin(), channels.end(), is_power), channels.end());
    };
    for (BoardLog& log : logs) {
        // Its meter runs tens of seconds late.
        if (log.name.find("2GHz_run") != std::string::npos) drop_meter(log);
    }
    const BoardFit power = fit_board(logs, xu4,
                                     {"devices.big.power.idle_capacitance", "devices.big.power.leakage.power",
                                      "thermal.nodes.board.background", "calibration.load_activity.big"});
    // The meter also sees the fan and whatever is plugged in, which differ from log to log and do not heat the die.
    std::for_each(logs.begin(), logs.end(), drop_meter);
    // This is another chip, whose sensors rise by other amounts. Left free too, big3's path falls to a third of big1's.
    BoardFit fit =
        fit_board(std::move(logs), power.document,
                  {"thermal.nodes.package.capacitance", "thermal.nodes.board.capacitance", "thermal.links.board-air",
                   "thermal.links.big0-die", "thermal.links.big1-die", "thermal.links.big2-die", "thermal.sensors"});
    append(fit.values, power.values);
    return fit;
}

}  // namespace soctwin::odroid
