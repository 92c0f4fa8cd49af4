#include "sim/engine/running_board.hpp"

#include <fmt/core.h>

#include "platform-models/description/readers.hpp"
#include "sim/engine/readout.hpp"
#include "sim/scenario/cpu_scheduling.hpp"

namespace soctwin {

RunningBoard::RunningBoard(const Scenario& scenario, CommandGraph* graph, TraceSink* spans)
    : soc_{"soc", scenario.platform, scenario.conditions}, graph_{graph} {
    soc_.set_board(*this);
    if (graph == nullptr) return;
    Runtime& runtime = runtime_.emplace("runtime", *graph, soc_.scheduler(), spans);
    if (spans != nullptr && has_threads(scenario.workload))
        soc_.scheduler()->watchers.bind(lanes_.emplace(scenario.platform, *spans));
    runtime.set_board(*this);
    runtime.control.bind(soc_.monitor());
    for (const DeviceId id : scenario.platform.processors) {
        runtime.queue(id).runner.bind(soc_.processor(id));
        soc_.processor(id).listeners.bind(runtime.queue(id));
    }
}

Result RunningBoard::result() const {
    Result result = read_result(soc_, runtime(), *graph_);
    result.steered.assign(steered_.begin(), steered_.end());
    return result;
}

void RunningBoard::close_spans() {
    if (lanes_) lanes_->close();
}

bool RunningBoard::steers(const std::string& key) {
    if (soc_.monitor().has_halted()) return false;
    steered_.insert(key);
    return true;
}

State RunningBoard::state() const { return read_state(soc_, runtime_ ? &*runtime_ : nullptr); }

std::vector<double> RunningBoard::frequencies_mhz(const std::string& device) const {
    return soc_.platform().clocks[clock_named(soc_.platform(), "frequencies_mhz", device)].frequencies_mhz();
}

void RunningBoard::set_frequency(const std::string& device, const std::string& frequency) {
    const ClockId clock = clock_named(soc_.platform(), "set_frequency", device);
    const std::size_t point =
        read_operating_point(yaml::Value{argument("set_frequency", frequency)}, soc_.platform().clocks[clock]);
    if (steers("frequency." + soc_.platform().clocks[clock].name)) soc_.set_frequency(clock, point);
}

void RunningBoard::set_split(const std::map<std::string, double>& shares) {
    const Place place{"set_split"};
    if (shares.empty()) throw InputError{place, "there are no shares; give at least one device's"};
    if (!runtime_) throw InputError{place, "the workload was left out, so there is nothing to split"};
    yaml::Node split = yaml::Node::map();
    split.place = place;
    for (const auto& [device, share] : shares)
        split.put(device, argument(place.name, fmt::format("{}", share))).key_place = place;
    const Shares read = read_device_split(yaml::Value{split}, soc_.platform()).shares;
    if (soc_.monitor().has_stopped()) return;
    graph_->set_shares(read, runtime_->placements_in_use());
    steered_.insert("split");
}

void RunningBoard::set_fan_level(std::size_t level) {
    const Place place{"set_fan_level"};
    if (fan_levels() == 1)
        throw InputError{place, "the platform has no fan; give a link one resistance for each level"};
    if (level >= fan_levels())
        throw InputError{place, fmt::format("there is no level {}; choose from 0 to {}", level, fan_levels() - 1)};
    if (steers("fan_level")) soc_.thermal().set_fan_level(level);
}

void RunningBoard::set_ambient_c(double ambient_c) {
    const yaml::Node written = argument("set_ambient_c", fmt::format("{} C", ambient_c));
    const auto ambient = yaml::Value{written}.quantity<Celsius>(plausible_temperature);
    if (steers("ambient")) soc_.thermal().set_ambient(ambient);
}

yaml::Node argument(const std::string& function, const std::string& text) {
    yaml::Node node = yaml::Node::scalar(text);
    node.place = Place{function};
    return node;
}

ClockId clock_named(const Platform& platform, const std::string& function, const std::string& device) {
    return platform.devices[read_id(yaml::Value{argument(function, device)}, platform.devices, "device")].clock;
}

}  // namespace soctwin
