#include "platform-models/governors/frequency_policy.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

struct Entry {
    const char* name;
    bool is_for_cpus;
    std::unique_ptr<FrequencyPolicy> (*make)(const Clock&, const yaml::Value&, const LinuxKernel&);
};

constexpr std::array<Entry, 6> policies{{{"ondemand", true, make_ondemand},
                                         {"conservative", true, make_conservative},
                                         {"schedutil", true, make_schedutil},
                                         {"interactive", true, make_interactive},
                                         {"miser-style", true, make_miser_style},
                                         {"simple_ondemand", false, make_simple_ondemand}}};

}  // namespace

double LoadSample::load_percent() const { return std::floor(100 * load + 1e-6); }

std::vector<std::string> frequency_governor_names(DeviceKind kind) {
    std::vector<std::string> names{"performance", "powersave", "userspace"};
    for (const Entry& entry : policies) {
        if (entry.is_for_cpus == (kind == DeviceKind::cpu)) names.emplace_back(entry.name);
    }
    return names;
}

std::vector<std::string> frequency_governor_names() {
    std::vector<std::string> names = frequency_governor_names(DeviceKind::cpu);
    for (const Entry& entry : policies) {
        if (!entry.is_for_cpus) names.emplace_back(entry.name);
    }
    return names;
}

std::unique_ptr<FrequencyPolicy> make_frequency_policy(const std::string& name, const Clock& clock,
                                                       const yaml::Value& tunables, const LinuxKernel& kernel) {
    const auto* const entry =
        std::find_if(policies.begin(), policies.end(), [&](const Entry& each) { return each.name == name; });
    if (entry != policies.end()) return entry->make(clock, tunables, kernel);
    if (!tunables.entries().empty()) tunables.fail(name + " has no tunables; remove them");
    return nullptr;
}

}  // namespace soctwin
