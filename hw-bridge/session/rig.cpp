#include "hw-bridge/session/rig.hpp"

#include <fmt/core.h>

#include "hw-bridge/probes/kernel_devices.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// How long a load may go on after the stop temperature.
constexpr Seconds longest_guarded_piece{1};

/// How far the board must cool after it has overheated.
constexpr Kelvin overheating_margin{10};
/// A stray reading passes within this time.
constexpr Seconds longest_wait_for_reading{0.5};

/// The threads that start later inherit the cores.
RigOptions with_host_pinned(RigOptions options) {
    if (options.root != "/") options.host_cpus = wrapped_to_usable(options.host_cpus);
    if (!options.only_looks) pin_thread(options.host_cpus);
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
      monitor{sensors, options.sensors.period, options.stop_at} {
    if (!options.only_looks) settings.recover_and_tell();
}

void Rig::prepare_sensors() {
    for (const std::string& problem : sensors.problems()) options.notify(problem);
    for (const auto& [file, value] : sensors.switches()) {
        try {
            settings.write(file, value);
        } catch (const RunError& error) {
            options.notify(std::string{"a power sensor stays as it is: "} + error.what());
        }
    }
}

ClockRequests Rig::set_clocks(ClockRequests requests, const std::vector<std::string>& working_devices) {
    if (options.keeps_clocks) return {};
    add_top_clocks(requests, working_devices, platform, clocks, options.skips_locked_clocks);
    apply(checked(requests, platform, clocks), clocks, settings);
    return requests;
}

bool Rig::cool_until(const std::function<bool()>& is_cool, Seconds limit) {
    if (is_cool()) return true;
    const std::size_t kept = settings.count();
    if (const auto fan = find_fan(board.root); fan && may_write(fan->duty)) set_fan(board, settings, 1);
    for (const Seconds end = now() + limit; !is_cool() && now() < end;)
        sleep_for(std::min(options.sensors.period, limit));
    settings.restore(kept);
    return is_cool();
}

std::optional<std::string> Rig::cool_down(Celsius target, Seconds limit) {
    if (cool_until([&] { return monitor.guard().hottest().value_or(target) <= target; }, limit)) return std::nullopt;
    const std::string how_warm = fmt::format("{}, not {}", to_text(*monitor.guard().hottest()), to_text(target));
    options.notify(fmt::format("after {} the board is still at {}; going on", to_text(limit), how_warm));
    return how_warm;
}

void Rig::recover_from_overheating(Seconds limit) {
    cool_until([&] { return monitor.guard().headroom().value_or(overheating_margin) >= overheating_margin; }, limit);
    monitor.rearm();
    if (monitor.must_stop())
        throw RunError{"the board does not cool down: " + monitor.guard().alarm() + ". Check its fan"};
}

void Rig::check_guard() {
    if (monitor.guard().blindness().empty()) return;
    sleep_for(longest_wait_for_reading);
    monitor.rearm();
    if (const std::string reason = monitor.guard().blindness(); !reason.empty())
        throw RunError{"the board gets no load: " + reason};
}

ExecutionOptions Rig::guarded(ExecutionOptions execution) {
    check_guard();
    execution.notify = options.notify;
    execution.should_stop = [this, own = execution.should_stop] { return monitor.must_stop() || own(); };
    if (monitor.guard().hottest() && !execution.piece_time) execution.piece_time = longest_guarded_piece;
    return execution;
}

}  // namespace soctwin::bridge
