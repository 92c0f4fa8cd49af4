#include "hw-bridge/session/rig.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "hw-bridge/probes/kernel_devices.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// How long a load may go on after the stop temperature.
constexpr Seconds longest_guarded_piece{1};

/// The threads that start later inherit the cores.
RigOptions with_host_pinned(RigOptions options) {
    pin_thread(options.host_cpus);
    return options;
}

}  // namespace

Board find_board(const PlatformMap& platform, const RigOptions& options) {
    BoardHints hints = platform.hints;
    hints.rules.insert(hints.rules.begin(), options.channel_names.begin(), options.channel_names.end());
    return find_board(options.root, std::move(hints));
}

Rig::Rig(PlatformMap platform_map, RigOptions rig_options)
    : options{with_host_pinned(std::move(rig_options))},
      platform{std::move(platform_map)},
      board{find_board(platform, options)},
      mapping{platform, board, options.mapping},
      clocks{find_clocks(board)},
      settings{board.root, options.notify},
      sensors{board, options.sensors},
      monitor{sensors, options.period, options.stop_at} {}

void Rig::prepare_sensors() {
    for (const std::string& problem : sensors.problems()) options.notify(problem);
    const std::size_t changes_before = settings.count();
    for (const fs::path& file : sensors.switches()) {
        try {
            settings.write(file, "1");
        } catch (const RunError& error) {
            options.notify(std::string{"a power sensor stays off: "} + error.what());
        }
    }
    // An INA231 gives its first reading after 264 ms.
    if (settings.count() > changes_before) sleep_for(milliseconds(300));
}

ClockRequests Rig::set_clocks(ClockRequests requests, const std::vector<std::string>& working_devices) {
    if (options.keeps_clocks) return {};
    add_top_clocks(requests, working_devices, platform, clocks);
    apply(requests, clocks, settings);
    return requests;
}

std::optional<std::string> Rig::cool_down(Celsius target, Seconds limit) {
    const auto is_cool = [&] { return monitor.hottest().value_or(target) <= target; };
    if (is_cool()) return std::nullopt;
    const std::size_t kept = settings.count();
    if (const auto fan = find_fan(board.root); fan && access(fan->duty.c_str(), W_OK) == 0) set_fan(board, settings, 1);
    for (const Seconds end = now() + limit; !is_cool() && now() < end;) sleep_for(std::min(options.period, limit));
    settings.restore(kept);
    if (is_cool()) return std::nullopt;
    const std::string how_warm = fmt::format("{}, not {}", to_text(*monitor.hottest()), to_text(target));
    options.notify(fmt::format("after {} the board is still at {}; going on", to_text(limit), how_warm));
    return how_warm;
}

ExecutionOptions Rig::guarded(ExecutionOptions execution) {
    execution.notify = options.notify;
    execution.should_stop = [this, own = execution.should_stop] { return monitor.must_stop() || own(); };
    if (monitor.hottest() && !execution.piece_time) execution.piece_time = longest_guarded_piece;
    return execution;
}

}  // namespace soctwin::bridge
