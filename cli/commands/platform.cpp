#include "platform-models/description/platform.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "common/console/program.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

std::string action_text(const CoolingAction& action, const Platform& platform) {
    const auto state_text = [&](std::size_t state) {
        if (!action.clock) return fmt::format("level {}", state);
        const Clock& clock = platform.clocks[*action.clock];
        return to_text(clock.points[clock.top() - state].frequency);
    };
    const std::string cooler = action.clock ? platform.clocks[*action.clock].name : "fan";
    if (action.least_state == action.most_state) return cooler + " to " + state_text(action.most_state);
    return fmt::format("{} from {} to {}", cooler, state_text(action.least_state), state_text(action.most_state));
}

std::string trip_text(const Trip& trip, const Platform& platform) {
    std::vector<std::string> actions;
    for (const CoolingAction& action : trip.actions) actions.push_back(action_text(action, platform));
    if (trip.critical) actions.emplace_back("shut down");
    return actions.empty() ? "no action of its own" : join(actions);
}

void count_origins(const yaml::Node& node, std::map<std::string_view, int>& counts) {
    if (node.kind == yaml::Node::Kind::scalar && node.provenance.origin != yaml::Origin::unstated) {
        ++counts[name_of(node.provenance.origin)];
    }
    for (const yaml::Node& child : node.children) count_origins(child, counts);
}

/// By name: each shared cache, and the devices behind it.
std::map<std::string, std::pair<SharedCache, std::vector<std::string>>> shared_caches(const Platform& platform) {
    std::map<std::string, std::pair<SharedCache, std::vector<std::string>>> caches;
    for (const DeviceId id : platform.processors) {
        for (const SharedCache& cache : platform.devices[id].processor().memory.shared) {
            caches[cache.name].first = cache;
            caches[cache.name].second.push_back(platform.devices[id].name);
        }
    }
    return caches;
}

Json platform_json(const Platform& platform) {
    Json json{{"name", platform.name}, {"description", platform.description}};
    for (const Device& device : platform.devices) {
        Json& entry = json["devices"][device.name];
        entry = {
            {"kind", name_of(device.kind())}, {"cores", device.cores}, {"rail", platform.clocks[device.clock].name}};
        if (device.core_area_m2 > 0) entry["core_area_mm2"] = device.core_area_m2 * 1e6;
        for (const OperatingPoint& point : platform.clocks[device.clock].points) {
            entry["frequencies_mhz"].push_back(in_megahertz(point.frequency));
            entry["voltages_v"].push_back(point.voltage.value());
        }
    }
    json["caches"] = Json::object();
    for (const auto& [name, shared] : shared_caches(platform))
        json["caches"][name] = {{"size_bytes", shared.first.cache.size.value()}, {"shared_by", shared.second}};
    const Thermal& thermal = platform.thermal;
    json["thermal_nodes"] = names_of(thermal.network.nodes);
    json["resized"] = platform.resized;
    json["floorplan"] = Json::object();
    for (const Block& block : thermal.floorplan) {
        json["floorplan"][block.name] = {{"width_m", block.width_m},
                                         {"height_m", block.height_m},
                                         {"left_m", block.left_m},
                                         {"bottom_m", block.bottom_m}};
    }
    json["sensors"] = Json::object();
    for (const Sensor& sensor : thermal.sensors) {
        json["sensors"][sensor.name] = {{"node", thermal.network.nodes[sensor.node].name},
                                        {"period_s", sensor.period.value()},
                                        {"step_c", sensor.step.value()}};
    }
    json["trips"] = Json::array();
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            json["trips"].push_back({{"zone", zone.name},
                                     {"policy", zone.policy},
                                     {"temperature_c", trip.temperature.value()},
                                     {"action", trip_text(trip, platform)}});
        }
    }
    return json;
}

std::string platform_text(const Platform& platform, const yaml::Node& document) {
    Table devices{"llrll"};
    devices.add({"Device", "Kind", "Cores", "Rail", "Clock"});
    for (const Device& device : platform.devices) {
        const Clock& clock = platform.clocks[device.clock];
        devices.add({device.name, std::string{name_of(device.kind())},
                     device.kind() == DeviceKind::memory ? "" : std::to_string(device.cores), clock.name,
                     fmt::format("{:g} to {} in {} points", in_megahertz(clock.points.front().frequency),
                                 to_text(clock.points.back().frequency), clock.points.size())});
    }
    const Thermal& thermal = platform.thermal;
    Table facts{"ll"};
    for (const MemoryId memory : platform.memories.ids()) {
        const Device& device = platform.devices[platform.memories[memory]];
        std::vector<std::string> served;
        for (const DeviceId id : platform.processors_on(memory)) served.push_back(platform.devices[id].name);
        facts.add(
            {"DRAM",
             fmt::format("{} sustained, {} unloaded{}", to_text(device.dram().bandwidth, 3),
                         to_text(device.dram().latency, 3),
                         platform.memories.size() > 1 ? fmt::format(": {}, for {}", device.name, join(served)) : "")});
        if (device.dram().steady > BytesPerSecond{})
            facts.add({"Masters", fmt::format("{} of {} at all times", to_text(device.dram().steady, 3), device.name)});
    }
    for (const auto& [name, shared] : shared_caches(platform))
        facts.add({"Cache", fmt::format("{}: {:g} MiB for {}", name, shared.first.cache.size.value() / (1U << 20U),
                                        join(shared.second))});
    facts.add({"Thermal", fmt::format("{} nodes, {}", thermal.network.nodes.size(),
                                      thermal.network.fan_levels() > 1 ? "with a fan" : "no fan control")});
    if (!thermal.floorplan.empty()) facts.add({"Floorplan", join(names_of(thermal.floorplan))});
    for (const std::string& change : platform.resized) facts.add({"Resized", change});
    facts.add({"Sensors", thermal.sensors.empty() ? "none" : join(names_of(thermal.sensors))});
    if (thermal.zones.empty()) facts.add({"Trips", "none: it never throttles"});
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            facts.add({"Trip", fmt::format("{} in zone {} ({}): {}", to_text(trip.temperature), zone.name, zone.policy,
                                           trip_text(trip, platform))});
        }
    }
    std::map<std::string_view, int> origins;
    count_origins(document, origins);
    facts.add({"Values", fmt::format("{} published, {} fitted, {} assumed; --yaml shows each", origins["published"],
                                     origins["fitted"], origins["assumed"])});
    const std::string title = platform.name + (platform.description.empty() ? "" : ": " + platform.description);
    return printable(title) + "\n\n" + devices.text() + "\n" + facts.text();
}

int show(const Arguments& arguments) {
    const yaml::Node document = with_platform_settings(load_platform_document(*arguments.value("PLATFORM")),
                                                       parse_overrides(arguments.values("--set")));
    const Platform platform = read_platform(yaml::Value{document});
    for (const std::string& warning : platform.warnings) warn(warning);
    print_result(arguments.has("--json"), platform_json(platform),
                 arguments.has("--yaml") ? yaml::emit(document) : platform_text(platform, document));
    return 0;
}

}  // namespace

Command platform_command() {
    const std::string example = "soctwin platform show odroid-xu3-fanless";
    const Command show_command{
        "show",
        "Show a platform's devices, sensors and trips",
        example,
        {{"PLATFORM", Option::Kind::value, "P", "A bundled name or a file", true},
         {"--set", Option::Kind::values, "platform.KEY=VALUE", "Change a key first"},
         excluding("--json", {"--yaml", Option::Kind::flag, "",
                              "Print every key, with 'extends' resolved and each value's origin"}),
         json_option()},
        show};
    return {"platform", "Work with platform files", example, {}, nullptr, {show_command, platform_import_command()}};
}

}  // namespace soctwin::cli
