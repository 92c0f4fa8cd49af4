#pragma once

#include <string>
#include <vector>

namespace soctwin {

/// The Linux governors whose choice does not depend on load.
enum class FrequencyGovernor { performance, powersave, userspace };

/// In the order of FrequencyGovernor.
inline std::vector<std::string> frequency_governor_names() { return {"performance", "powersave", "userspace"}; }

/// The operating point that a governor asks for. `setting` is the one that the user gave: the
/// ceiling, or for `userspace` the speed.
inline std::size_t requested_point(FrequencyGovernor governor, std::size_t setting) {
    return governor == FrequencyGovernor::powersave ? 0 : setting;
}

}  // namespace soctwin
