#include "calibration/logs/sensor_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/quantile.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// What a log shows about a reading of 0 W.
enum class ZeroPower {
    /// Its meter does not write 0 for "no answer".
    always_true,
    board_may_be_off,
    /// The board logs its own sensors, so it draws power.
    board_runs,
};

struct Bounds {
    double least;
    double most;
};

/// In `unit_of` the kind. Utilization has room for the rounding of tick counts.
Bounds bounds_of(ChannelKind kind) {
    switch (kind) {
        case ChannelKind::power: return {0, 1000};
        case ChannelKind::temperature: return {-60, 150};
        case ChannelKind::frequency: return {0, 10'000};
        case ChannelKind::voltage: return {0, 260};
        case ChannelKind::utilization: return {-0.05, 1.05};
        case ChannelKind::bandwidth:
        case ChannelKind::counter: break;
    }
    return {0, 1e18};
}

/// Below this, gigahertz or thousands have been taken for megahertz.
constexpr double slowest_clock_mhz = 10;
/// The fastest change seen in a real log is 16 K between samples.
constexpr Kelvin impossible_jump{40};
constexpr Seconds longest_spike{5};
constexpr std::size_t most_samples_in_spike = 3;
/// A rail that reads zero more often than this is being switched off.
constexpr double most_drop_outs = 0.2;
/// So is the supply of a board that shows no other sign of life, if it reads zero for more samples on end.
constexpr std::size_t most_samples_in_drop_out = 3;

/// Removes the samples that `is_fault` picks by their index, and returns how many.
template <typename Predicate>
std::size_t remove_samples(Channel& channel, const Predicate& is_fault) {
    std::size_t kept = 0;
    const std::size_t count = channel.value.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (is_fault(i)) continue;
        channel.time_s[kept] = channel.time_s[i];
        channel.value[kept++] = channel.value[i];
    }
    channel.time_s.resize(kept);
    channel.value.resize(kept);
    return count - kept;
}

void check_unit(const Channel& channel, const Place& place) {
    const double most = bounds_of(channel.kind).most;
    // A sensor stuck at 228 C is a fault; 45000 C is a unit.
    const double far = channel.kind == ChannelKind::temperature ? 255 : most;
    const double least = channel.kind == ChannelKind::frequency ? slowest_clock_mhz : 0;
    const auto is_far = [&](double value) { return value > far || (value > 0 && value < least); };
    const auto count = static_cast<std::size_t>(std::count_if(channel.value.begin(), channel.value.end(), is_far));
    if (count < 2 || 2 * count <= channel.value.size()) return;
    throw InputError{place,
                     fmt::format("{} {} is mostly near {:g} {}, which cannot be; correct that column's unit in "
                                 "the header or in a format file",
                                 name_of(channel.kind), quote(channel.name), quantile(channel.value, 0.5),
                                 channel.kind == ChannelKind::utilization ? "(1 is full)" : unit_of(channel.kind))};
}

bool has_zeros_on_end(const Channel& channel, std::size_t count) {
    return std::search_n(channel.value.begin(), channel.value.end(), count, 0.0) != channel.value.end();
}

bool zeros_are_drop_outs(const Channel& channel, ZeroPower zero_power) {
    const auto zeros = static_cast<double>(std::count(channel.value.begin(), channel.value.end(), 0.0));
    const auto count = static_cast<double>(channel.value.size());
    if (zeros == 0) return false;
    if (channel.kind == ChannelKind::power) {
        if (zero_power == ZeroPower::always_true) return false;
        if (channel.name == "board") {
            return zero_power == ZeroPower::board_runs || !has_zeros_on_end(channel, most_samples_in_drop_out + 1);
        }
        return !has_zeros_on_end(channel, 2) && zeros <= std::max(1.0, most_drop_outs * count);
    }
    // Some sensors print 0 until they are ready. A board that is really at 0 C passes through 1 C too.
    const auto is_cold = [](double celsius) { return celsius != 0 && celsius < 10; };
    return channel.kind == ChannelKind::temperature &&
           std::none_of(channel.value.begin(), channel.value.end(), is_cold);
}

/// Brief excursions that start and end with an impossible jump.
std::vector<bool> find_spikes(const Channel& channel) {
    const std::vector<double>& celsius = channel.value;
    const auto jumps = [&](std::size_t a, std::size_t b) {
        return Kelvin{std::abs(celsius[a] - celsius[b])} > impossible_jump;
    };
    std::vector<bool> is_spike(celsius.size());
    for (std::size_t start = 1; start < celsius.size(); ++start) {
        if (is_spike[start - 1] || !jumps(start - 1, start)) continue;
        for (std::size_t end = start + 1; end < std::min(celsius.size(), start + most_samples_in_spike + 1); ++end) {
            if (Seconds{channel.time_s[end] - channel.time_s[start - 1]} > longest_spike) break;
            if (!jumps(end - 1, end) || jumps(start - 1, end)) continue;
            for (std::size_t i = start; i < end; ++i) is_spike[i] = true;
            break;
        }
    }
    return is_spike;
}

void reject_in_channel(Channel& channel, ZeroPower zero_power, const Place& place, LogNotes& notes) {
    check_unit(channel, place);
    std::size_t spikes = remove_samples(channel, [&](auto i) { return !is_plausible(channel.kind, channel.value[i]); });
    std::size_t drop_outs = 0;
    if (zeros_are_drop_outs(channel, zero_power))
        drop_outs = remove_samples(channel, [&](auto i) { return channel.value[i] == 0; });
    if (channel.kind == ChannelKind::temperature) {
        const std::vector<bool> is_spike = find_spikes(channel);
        spikes += remove_samples(channel, [&](std::size_t i) { return is_spike[i]; });
    }
    if (channel.kind == ChannelKind::utilization) {
        for (double& share : channel.value) share = std::clamp(share, 0.0, 1.0);
    }
    notes.rejected.spikes += spikes;
    notes.rejected.drop_outs += drop_outs;
    const std::size_t faults = spikes + drop_outs;
    if (channel.value.empty() || 10 * faults > channel.value.size()) {
        notes.warnings.push_back(fmt::format("{}: {} {} keeps {} samples, after {} spikes and {} drop-outs", place.name,
                                             name_of(channel.kind), quote(channel.name), channel.value.size(), spikes,
                                             drop_outs));
    }
}

}  // namespace

bool is_plausible(ChannelKind kind, double value) {
    const Bounds bounds = bounds_of(kind);
    return value >= bounds.least && value <= bounds.most;
}

void reject_sensor_faults(Trace& trace, bool has_drop_outs, const Place& place, LogNotes& notes) {
    const auto shows_life = [](const Channel& channel) {
        return channel.kind != ChannelKind::voltage && (channel.kind != ChannelKind::power || channel.name != "board");
    };
    const bool board_runs = std::any_of(trace.channels.begin(), trace.channels.end(), shows_life);
    const ZeroPower zero_power = board_runs ? ZeroPower::board_runs : ZeroPower::board_may_be_off;
    for (Channel& channel : trace.channels) {
        reject_in_channel(channel, has_drop_outs ? zero_power : ZeroPower::always_true, place, notes);
    }
}

}  // namespace soctwin::logs
