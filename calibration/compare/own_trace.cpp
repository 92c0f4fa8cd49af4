#include "calibration/compare/own_trace.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/drives.hpp"
#include "common/scenario_document.hpp"
#include "common/text/quantity_text.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/input_collector.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

/// A run that ends further than this share from the trace's end is another run.
constexpr double same_length = 1e-3;

void add_switching(const Platform& platform, const Trace& inputs, Timeline& line) {
    line.activity = PerDevice<Series>(platform.devices.size());
    for (const DeviceId device : platform.devices.ids()) {
        const Channel* switching = inputs.find(ChannelKind::counter, platform.devices[device].name + switching_suffix);
        if (switching == nullptr) continue;
        Series& activity = line.activity[device] = means_until(*switching, line.time_s);
        for (std::size_t step = 0; step < line.steps(); ++step) {
            double busy = 0;
            for (const Series& core : line.utilization[device]) busy += core.empty() ? 0 : core[step];
            activity[step] = busy > 0 ? activity[step] / busy : 0;
        }
    }
}

void add_fan(const Platform& platform, const Thermal& recorded, const Trace& inputs, Timeline& line) {
    const std::size_t levels = recorded.network.fan_levels();
    if (levels < 2 || platform.thermal.network.fan_levels() < 2) return;
    for (const double level : held_at(*inputs.find(ChannelKind::counter, fan_level_channel), line.time_s)) {
        const auto index = static_cast<std::size_t>(level);
        line.fan_duty.push_back(index < recorded.fan_duty.size() ? recorded.fan_duty[index]
                                                                 : level / static_cast<double>(levels - 1));
    }
}

/// A board that ran for a duration is compared on the iterations that it got through.
void replace_duration(yaml::Node& scenario, const TraceHeader& header) {
    const auto iterations = header.attributes.find("iterations");
    yaml::Node* workload = scenario.find("workload");
    if (scenario.find("duration") == nullptr || iterations == header.attributes.end() || workload == nullptr) return;
    yaml::Node counted = *workload;
    if (workload->kind == yaml::Node::Kind::scalar) {
        counted = yaml::Node::map();
        for (const char* key : {"extends", "name"}) counted.put(key, *workload);
    }
    counted.put("iterations", yaml::Node::scalar(iterations->second));
    scenario.put("workload", std::move(counted));
    scenario.erase("duration");
}

}  // namespace

yaml::Node stated_scenario(const Trace& trace, const std::string& name) {
    yaml::Node scenario = yaml::parse(trace.header.scenario, name);
    if (trace.header.origin != TraceOrigin::simulated) {
        replace_duration(scenario, trace.header);
        return scenario;
    }
    for (const auto& [key, otherwise] :
         {std::pair<std::string, std::string>{"ambient", to_text(Environment{}.ambient)}, {"start", "idle"}}) {
        if (const yaml::Node* own = scenario.find(key); own != nullptr && own->kind != yaml::Node::Kind::null) continue;
        const yaml::Node* of_platform = yaml::find_path(scenario, "platform.environment." + key);
        scenario.put(key, of_platform != nullptr ? *of_platform : yaml::Node::scalar(otherwise));
    }
    return scenario;
}

void add_stated_inputs(const Platform& platform, const Trace& trace, const std::string& log_name, Timeline& line,
                       std::vector<std::string>& warnings) {
    if (trace.header.origin != TraceOrigin::simulated || !has_scenario(trace) || line.steps() == 0) return;
    const std::string unknown = log_name + ": its fan and how much its cores switched are not known, because ";
    try {
        const yaml::Node document = resolve_scenario_document(stated_scenario(trace, log_name + " (its scenario)"));
        const Scenario scenario = read_scenario(yaml::Value{document});
        const Environment& environment = scenario.conditions.environment;
        line.ambient = environment.ambient;
        line.start = environment.start;
        line.may_throttle = scenario.conditions.throttle;
        Trace inputs;
        InputCollector collector{inputs};
        if (std::abs(simulate(scenario, &collector).elapsed_s() / trace.duration().value() - 1) > same_length) {
            warnings.push_back(unknown + "its scenario gives another run than the one that it holds");
            return;
        }
        add_switching(platform, inputs, line);
        add_fan(platform, scenario.platform.thermal, inputs, line);
    } catch (const InputError& error) {
        warnings.push_back(unknown + "its scenario does not run here: " + error.what());
    }
}

}  // namespace soctwin
