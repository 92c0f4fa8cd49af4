#include "calibration/compare/overruled_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/own_trace.hpp"

namespace soctwin {
namespace {

using yaml::Node;

const Node* first_typed(const Node& node) {
    if (node.kind == Node::Kind::scalar) return node.place.is_typed() ? &node : nullptr;
    for (const Node& child : node.children) {
        // It predicts its rail under any drive.
        if (child.key == "counter_model") continue;
        if (const Node* typed = first_typed(child)) return typed;
    }
    return nullptr;
}

class Search {
public:
    Search(const ReplayedLog& log, const Node& document) : log_{log}, document_{document} {}

    std::vector<IdleSetting> under(Drive drive) {
        if (drive == Drive::power || log_.line.has_readings() ||
            (drive == Drive::scenario && stated_scenario(log_.trace, log_.name).find("start") != nullptr)) {
            note("environment.start", log_.name + " gives the start; drop it");
        }
        if (drive != Drive::scenario) note_timing();
        if (drive == Drive::power) note_power_and_caps();
        return std::move(idle_);
    }

private:
    void note(const std::string& key, const std::string& reason) {
        const Node* value = yaml::find_path(document_, key);
        if (const Node* typed = value != nullptr ? first_typed(*value) : nullptr)
            idle_.push_back({"platform." + key, typed->place, reason});
    }

    void note_timing() {
        const std::string reason = "it bears on time, which only --drive scenario predicts; use that, or drop it";
        note("runtime", reason);
        for (const Device& device : log_.platform.devices) {
            for (const char* key : {"core", "memory", "latency", "queueing", "banks", "tunables"})
                note(fmt::format("devices.{}.{}", device.name, key), reason);
        }
    }

    void note_power_and_caps() {
        const std::string remedy = "; use --drive load, or drop it";
        for (const Device& device : log_.platform.devices) {
            const std::string key = "devices." + device.name + ".power";
            const RailTimeline& rail = log_.line.rails[device.clock];
            if (!rail.power_w.empty()) {
                note(key,
                     fmt::format("the power drive takes the power of {} from {}{}", device.name, log_.name, remedy));
            } else if (rail.busy_cores.empty() && log_.line.board_w.empty()) {
                note(key + ".capacitance",
                     fmt::format("{} has no load of {}, so it never switches; drop it", log_.name, device.name));
            }
        }
        for (const ThermalZone& zone : log_.platform.thermal.zones) {
            for (const Trip& trip : zone.trips) {
                const auto is_fan = [](const CoolingAction& action) { return !action.clock; };
                if (std::any_of(trip.actions.begin(), trip.actions.end(), is_fan)) continue;
                note(fmt::format("thermal.zones.{}.trips.{}", zone.name, trip.name),
                     "the power drive does not throttle" + remedy);
            }
        }
    }

    const ReplayedLog& log_;
    const Node& document_;
    std::vector<IdleSetting> idle_;
};

}  // namespace

std::vector<IdleSetting> overruled_settings(const ReplayedLog& log, Drive drive, const Node& platform_document) {
    return Search{log, platform_document}.under(drive);
}

}  // namespace soctwin
