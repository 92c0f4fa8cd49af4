#include "sim/engine/core_lanes.hpp"

namespace soctwin {
namespace {

constexpr std::size_t most_named = 3;
constexpr std::string_view workers_name = "OpenCL";

std::string name_of(const std::map<std::string_view, std::size_t>& threads) {
    if (threads.size() > most_named) return std::to_string(threads.size()) + " programs";
    std::string name;
    for (const auto& program : threads) name.append(name.empty() ? "" : " + ").append(program.first);
    return name;
}

}  // namespace

CoreLanes::CoreLanes(const Platform& platform, TraceSink& sink) : sink_{sink} {
    for (const LogicalCpu& cpu : logical_cpus(platform)) lanes_.add({{cpu.name, "", {}, {}}});
}

/// What came and went within one instant leaves no span.
void CoreLanes::catch_up(Lane& lane) {
    if (lane.since == now()) return;
    if (std::string name = name_of(lane.threads); name != lane.span.kernel) {
        if (!lane.span.kernel.empty()) sink_.add_span(lane.span);
        lane.span.kernel = std::move(name);
        lane.span.start = to_seconds(lane.since);
    }
    lane.span.end = to_seconds(lane.since = now());
}

void CoreLanes::core_changed(CoreId core, const ThreadLabel& thread, bool has_arrived) {
    Lane& lane = lanes_[core];
    catch_up(lane);
    const std::string_view name = thread.program != nullptr ? *thread.program : workers_name;
    if (has_arrived) {
        ++lane.threads[name];
    } else if (--lane.threads[name] == 0) {
        lane.threads.erase(name);
    }
}

void CoreLanes::close() {
    for (Lane& lane : lanes_) {
        catch_up(lane);
        if (!lane.span.kernel.empty()) sink_.add_span(lane.span);
        lane.span.kernel.clear();
    }
}

}  // namespace soctwin
