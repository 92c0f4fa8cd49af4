#include "hw-bridge/control/limits.hpp"

#include "common/text/strings.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

/// devfreq shows hertz, but keeps its limits in kilohertz.
double rounding_of(const fs::path& file) { return starts_with(file.filename().string(), "scaling_") ? 0 : 1000; }

}  // namespace

bool is_ceiling(const fs::path& file) { return ends_with(file.string(), "max_freq"); }

bool is_limit(const fs::path& file) { return is_ceiling(file) || ends_with(file.string(), "min_freq"); }

bool limit_agrees(const fs::path& file, double written) {
    const std::optional<double> reading = read_number(file);
    if (!reading) return false;
    // To devfreq, 0 means no limit.
    if (is_ceiling(file)) return written == 0 || *reading <= written + rounding_of(file);
    const fs::path ceiling = file.parent_path() / replace_all(file.filename(), "min_", "max_");
    const double highest = read_number(ceiling).value_or(0);
    return *reading >= (highest > 0 ? std::min(written, highest) : written) - rounding_of(file);
}

std::optional<double> top_above(const fs::path& ceiling) {
    std::vector<double> points = read_sorted_numbers(ceiling.parent_path() / "available_frequencies");
    // The last may be a boost clock, which no ceiling reaches.
    for (const char* name : {"scaling_available_frequencies", "cpuinfo_max_freq"}) {
        if (points.empty()) points = read_sorted_numbers(ceiling.parent_path() / name);
    }
    const double reading = read_number(ceiling).value_or(0);
    if (points.empty() || reading == 0 || reading >= points.back() - rounding_of(ceiling)) return std::nullopt;
    return points.back();
}

double cooling_state(const fs::path& root, const fs::path& ceiling) {
    double deepest = 0;
    for (const fs::path& cooler : find_paths(root, {"sys/class/thermal/cooling_device*"})) {
        const double state = read_number(cooler / "cur_state").value_or(0);
        const std::optional<fs::path> clock = state > deepest ? clock_cooled_by(root, cooler) : std::nullopt;
        if (std::error_code absent; clock && fs::equivalent(*clock, ceiling.parent_path(), absent)) deepest = state;
    }
    return deepest;
}

}  // namespace soctwin::bridge
