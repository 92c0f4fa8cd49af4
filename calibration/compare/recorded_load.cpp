#include "calibration/compare/recorded_load.hpp"

#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

constexpr double least_utilization = 0.9;
constexpr Seconds shortest_load{2};

}  // namespace

std::vector<bool> sustained_load(const Timeline& line, DeviceId device) {
    Series busiest(line.steps());
    for (const Series& core : line.utilization[device]) {
        for (std::size_t step = 0; step < core.size(); ++step) busiest[step] = std::max(busiest[step], core[step]);
    }
    std::vector<bool> is_busy(line.steps());
    std::size_t first = 0;
    for (std::size_t end = 0; end <= busiest.size(); ++end) {
        if (end < busiest.size() && busiest[end] >= least_utilization) continue;
        if (end > first && Seconds{line.time_s[end - 1] - line.time_s[first]} >= shortest_load) {
            for (std::size_t step = first; step < end; ++step) is_busy[step] = true;
        }
        first = end + 1;
    }
    return is_busy;
}

void apply_activity(const Platform& platform, const yaml::Node& document, std::optional<double> activity,
                    Timeline& line) {
    for (const DeviceId device : platform.devices.ids()) {
        const std::string key = "calibration.load_activity." + platform.clocks[platform.devices[device].clock].name;
        const yaml::Node* fitted = yaml::find_path(document, key);
        const double factor = activity.value_or(fitted != nullptr ? yaml::Value{*fitted, key}.number({0, 100}) : 1);
        const bool is_stated = !activity && !line.activity.empty() && !line.activity[device].empty();
        for (Series& core : line.utilization[device]) {
            for (std::size_t step = 0; step < core.size(); ++step)
                core[step] *= is_stated ? line.activity[device][step] : factor;
        }
    }
}

}  // namespace soctwin
