#include "sim/sweep/axis_values.hpp"

#include <fmt/core.h>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/governors/thermal_policy.hpp"
#include "platform-models/scheduling/cpu_policy.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin {
namespace {

using yaml::Node;

constexpr std::size_t most_processors_in_sets = 10;

std::vector<Node> device_sets(const Scenario& base, const Place& place) {
    const Platform& platform = base.platform;
    const std::vector<DeviceId> processors = useful_devices(platform.processors, platform, base.workload);
    const std::size_t count = processors.size();
    if (count > most_processors_in_sets) {
        throw InputError{place, fmt::format("{} processors make too many sets; list those you want", count)};
    }
    std::vector<Node> sets;
    for (std::size_t members = 1; members < std::size_t{1} << count; ++members) {
        Node& set = sets.emplace_back(Node::list());
        for (std::size_t i = 0; i < count; ++i) {
            if ((members >> i & 1U) != 0) set.children.push_back(Node::scalar(platform.devices[processors[i]].name));
        }
    }
    return sets;
}

/// The device that a key like "frequency.big" names.
const Device& device_in(const std::string& key, const Platform& platform, const Place& place) {
    const std::string device = key.substr(key.find('.') + 1);
    if (const auto id = find_id(platform.devices, device)) return platform.devices[*id];
    throw InputError{place,
                     fmt::format("unknown device {}; {}", quote(device), suggest(device, names_of(platform.devices)))};
}

std::vector<std::string> frequencies_of(const Device& device, const Platform& platform) {
    std::vector<std::string> texts;
    for (const OperatingPoint& point : platform.clocks[device.clock].points) {
        texts.push_back(Amount{in_megahertz(point.frequency), "MHz"}.text());
    }
    return texts;
}

std::vector<std::string> all_names(const std::string& key, const Scenario& base, const Place& place) {
    if (starts_with(key, "frequency.")) return frequencies_of(device_in(key, base.platform, place), base.platform);
    if (starts_with(key, "governor.")) return frequency_governor_names(device_in(key, base.platform, place).kind());
    if (key == "platform") return bundled_names(platform_folder);
    if (key == "workload") return bundled_names(workload_folder);
    if (key == "split") return {"balanced", "dynamic", "guided"};
    if (key == "cpu_scheduler") return cpu_policy_names();
    if (key == "layout") return {"contiguous", "interleaved"};
    if (key == "throttle") return {"true", "false"};
    if (ends_with(key, ".arbitration")) return {"priority", "fair", "weighted"};
    if (ends_with(key, ".policy")) return thermal_policy_names();
    throw InputError{place,
                     fmt::format("{} has no list of all values; give A,B or A:B:STEP. 'all' works for "
                                 "frequency.DEVICE, governor.DEVICE, devices, split, layout, throttle, cpu_scheduler, "
                                 "platform, workload, and a platform's arbitration and policy",
                                 quote(key))};
}

}  // namespace

std::vector<Node> all_values(const std::string& key, const Scenario& base, const Place& place) {
    if (key == "devices") return device_sets(base, place);
    std::vector<Node> values;
    for (const std::string& name : all_names(key, base, place)) values.push_back(Node::scalar(name));
    return values;
}

}  // namespace soctwin
