#include "hw-bridge/opencl/target.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

/// Arm's kbase driver stops a job after this long, and then resets the GPU.
constexpr Seconds mali_hard_stop{5};
/// Leaves room for a piece that is dearer than the one before, and for throttling.
constexpr double watchdog_margin = 5;

}  // namespace

std::string Target::description() const {
    std::vector<std::string> parts;
    for (const Lane& lane : lanes) {
        parts.push_back(lane.device->description() +
                        (lane.cpus.empty() ? "" : " on cores " + cpu_list_text(lane.cpus)));
    }
    return join(parts, "; ");
}

std::optional<Seconds> Target::piece_time(std::optional<Seconds> asked) const {
    if (!watchdog) return asked;
    const Seconds safe = *watchdog / watchdog_margin;
    return std::min(safe, asked.value_or(safe));
}

Target whole_device(std::string name, const OpenClDevice& device, CpuList cpus) {
    Target target{std::move(name), {{&device, std::move(cpus)}}, std::nullopt};
    if (starts_with(device.name, "Mali")) target.watchdog = mali_hard_stop;
    return target;
}

WorkingLanes working_lanes(const std::vector<Target>& targets, const std::vector<double>& shares,
                           const ExecutionOptions& options) {
    WorkingLanes working;
    for (std::size_t target = 0; target < targets.size(); ++target) {
        bool has_work = shares.empty() || shares[target] > 0;
        for (const auto& own : options.kernel_shares) has_work = has_work || own.second[target] > 0;
        if (!has_work) continue;
        working.lanes.insert(working.lanes.end(), targets[target].lanes.begin(), targets[target].lanes.end());
        working.target_of.resize(working.lanes.size(), target);
    }
    return working;
}

std::size_t largest_share(const std::vector<double>& shares) {
    return static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin());
}

}  // namespace soctwin::bridge
