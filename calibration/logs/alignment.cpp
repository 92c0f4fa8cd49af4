#include "calibration/logs/alignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/logs/correlation.hpp"
#include "calibration/logs/statistics.hpp"
#include "common/error.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

constexpr std::size_t fewest_samples = 20;
constexpr double most_grid_points = 1 << 19U;
constexpr double least_correlation = 0.6;
/// A second peak must leave this many times as much unexplained as the best.
constexpr double clear_lead = 1.5;
constexpr const char* remedy = "log a few load steps of unequal length on both, or give --offset";

/// The channels whose sum follows the board's load most directly.
struct Signal {
    std::string name;
    std::vector<const Channel*> parts = {};
    double start_s = -HUGE_VAL;
    double end_s = HUGE_VAL;
    double step_s = HUGE_VAL;
};

bool varies(const Channel& channel) {
    const auto [least, most] = std::minmax_element(channel.value.begin(), channel.value.end());
    return channel.value.size() >= fewest_samples && *least != *most;
}

Signal signal_of(const Trace& trace, const char* which) {
    for (const ChannelKind kind :
         {ChannelKind::power, ChannelKind::counter, ChannelKind::utilization, ChannelKind::temperature}) {
        Signal signal{"summed " + std::string{name_of(kind)}};
        const Channel* board = trace.find(kind, "board");
        for (const Channel& channel : trace.channels) {
            if (channel.kind != kind || !varies(channel)) continue;
            if (board != nullptr && varies(*board) && &channel != board) continue;
            signal.parts.push_back(&channel);
            signal.start_s = std::max(signal.start_s, channel.time_s.front());
            signal.end_s = std::min(signal.end_s, channel.time_s.back());
            signal.step_s = std::min(signal.step_s, logs::median_step(channel.time_s).value());
        }
        if (signal.parts.size() == 1) signal.name = fmt::format("{} {}", signal.parts.front()->name, name_of(kind));
        if (!signal.parts.empty() && signal.end_s > signal.start_s) return signal;
    }
    throw InputError{
        fmt::format("the {} log has no power, counter, utilization or temperature that changes over {} "
                    "samples or more; {}",
                    which, fewest_samples, remedy)};
}

/// The mean of the samples around each grid point, or the line between its neighbours where there are few.
std::vector<double> on_grid(const Signal& signal, double step_s) {
    std::vector<double> sum(static_cast<std::size_t>((signal.end_s - signal.start_s) / step_s) + 1);
    for (const Channel* channel : signal.parts) {
        const std::vector<double>& times = channel->time_s;
        std::size_t first = 0;
        std::size_t after = 1;
        for (std::size_t i = 0; i < sum.size(); ++i) {
            const double at_s = signal.start_s + static_cast<double>(i) * step_s;
            while (first < times.size() && times[first] < at_s - step_s / 2) ++first;
            double total = 0;
            double count = 0;
            for (; first < times.size() && times[first] < at_s + step_s / 2; ++count) total += channel->value[first++];
            while (after + 1 < times.size() && times[after] < at_s) ++after;
            const double gap_s = times[after] - times[after - 1];
            const double share = gap_s > 0 ? (at_s - times[after - 1]) / gap_s : 0;
            sum[i] +=
                count > 1 ? total / count : (1 - share) * channel->value[after - 1] + share * channel->value[after];
        }
    }
    return sum;
}

/// The highest point that a real dip parts from the best one.
std::optional<std::size_t> rival_of(const std::vector<double>& scores, std::size_t best) {
    constexpr double real_dip = 0.1;
    std::optional<std::size_t> rival;
    for (const std::size_t direction : {std::size_t{1}, SIZE_MAX}) {
        double valley = scores[best];
        for (std::size_t i = best; i < scores.size(); i += direction) {
            valley = std::min(valley, scores[i]);
            if (scores[i] > valley + real_dip && (!rival || scores[i] > scores[*rival])) rival = i;
        }
    }
    return rival;
}

}  // namespace

Alignment find_alignment(const Trace& reference, const Trace& other) {
    const Signal fixed = signal_of(reference, "first");
    const Signal moved = signal_of(other, "second");
    const double longest_s = std::max(fixed.end_s - fixed.start_s, moved.end_s - moved.start_s);
    const double step_s = std::max(std::max(fixed.step_s, moved.step_s) / 8, longest_s / most_grid_points);
    const logs::Correlations found = logs::correlate(on_grid(fixed, step_s), on_grid(moved, step_s));
    const std::vector<double>& scores = found.scores;
    const auto offset_at = [&](std::size_t index) {
        const double lag = static_cast<double>(found.first_lag) + static_cast<double>(index);
        return Seconds{std::round((fixed.start_s - moved.start_s + lag * step_s) * 1e6) / 1e6};
    };
    const auto best = static_cast<std::size_t>(std::max_element(scores.begin(), scores.end()) - scores.begin());
    const std::string pair = printable(fixed.name + " and " + moved.name);
    // A best fit at the edge of the search is only the slope of a peak beyond it.
    if (scores[best] < least_correlation || best == 0 || best + 1 == scores.size()) {
        throw InputError{
            fmt::format("the logs do not line up: {} have no peak of correlation over {} (the best is "
                        "{:.2f}); check that they overlap by half, {}",
                        pair, least_correlation, scores[best], remedy)};
    }
    const auto rival = rival_of(scores, best);
    if (rival && 1 - scores[*rival] < clear_lead * (1 - scores[best]) + 1e-3) {
        throw InputError{fmt::format("the offset is ambiguous: {} correlate {:.3f} at {} and {:.3f} at {}; {}", pair,
                                     scores[best], to_text(offset_at(best)), scores[*rival], to_text(offset_at(*rival)),
                                     remedy)};
    }
    return {offset_at(best), scores[best], fixed.name, moved.name};
}

void merge_logs(Log& reference, Log other, Seconds offset) {
    double start_s = HUGE_VAL;
    double end_s = -HUGE_VAL;
    for (const Channel& channel : reference.trace.channels) {
        start_s = std::min(start_s, channel.time_s.front());
        end_s = std::max(end_s, channel.time_s.back());
    }
    LogNotes& notes = reference.notes;
    notes.warnings.insert(notes.warnings.end(), other.notes.warnings.begin(), other.notes.warnings.end());
    notes.rejected += other.notes.rejected;
    bool overlaps = false;
    for (const Channel& channel : other.trace.channels) {
        Channel shifted{channel.kind, channel.name, {}, {}};
        for (std::size_t i = 0; i < channel.value.size(); ++i) {
            const double time_s = channel.time_s[i] + offset.value();
            if (time_s < start_s || time_s > end_s) continue;
            shifted.time_s.push_back(time_s);
            shifted.value.push_back(channel.value[i]);
            overlaps = true;
        }
        while (reference.trace.find(shifted.kind, shifted.name) != nullptr) shifted.name += "_2";
        if (shifted.name != channel.name) {
            notes.warnings.push_back(fmt::format("both logs have {} {}; the second is now {}", name_of(channel.kind),
                                                 quote(channel.name), quote(shifted.name)));
        }
        reference.trace.channels.push_back(std::move(shifted));
    }
    if (!overlaps) {
        throw InputError{
            fmt::format("at an offset of {} the logs do not overlap; give the time in the first log at "
                        "which the second starts",
                        to_text(offset))};
    }
    tidy_channels(reference.trace);
    // Readings from a stand-in board stay no measurement beside real ones.
    for (const char* mark : {"sysroot", "stand_in"}) {
        const auto found = other.trace.header.attributes.find(mark);
        if (found != other.trace.header.attributes.end()) reference.trace.header.attributes.insert(*found);
    }
    reference.trace.header.attributes["aligned_sha256"] = other.notes.sha256;
    reference.trace.header.attributes["aligned_offset_s"] = fmt::format("{}", offset.value());
}

}  // namespace soctwin
