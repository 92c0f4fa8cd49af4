#include "hw-bridge/probes/cpu_info.hpp"

#include "common/text/strings.hpp"

namespace soctwin::bridge {

std::string cpu_info(const fs::path& root, const std::string& name) {
    for (const std::string& line : split(read_attribute(root / "proc/cpuinfo").value_or(""), '\n')) {
        const std::vector<std::string> parts = split(line, ':');
        if (parts.size() > 1 && parts[0] == name) return parts[1];
    }
    return "";
}

}  // namespace soctwin::bridge
