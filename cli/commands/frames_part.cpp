#include "cli/commands/frames_part.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "calibration/compare/attributes.hpp"
#include "cli/report/thinned_trace.hpp"
#include "common/trace/channel_mean.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_listed_frames = 30;
constexpr std::size_t most_listed_calls = 3;

/// The whole board's, or else those of all its rails.
std::vector<const Channel*> meters_of(const Trace& trace) {
    if (const Channel* board = trace.find(ChannelKind::power, board_channel)) return {board};
    std::vector<const Channel*> rails;
    for (const Channel& channel : trace.channels) {
        if (channel.kind == ChannelKind::power) rails.push_back(&channel);
    }
    return rails;
}

std::optional<double> energy_j(const std::vector<const Channel*>& meters, Seconds start, Seconds end) {
    std::optional<double> sum;
    for (const Channel* meter : meters) {
        const auto mean_w = mean_between(meter, start, end);
        if (!mean_w) return std::nullopt;
        sum = sum.value_or(0) + *mean_w * (end - start).value();
    }
    return sum;
}

Json series_of(const std::vector<MeasuredFrame>& frames, const std::vector<const Channel*>& meters, double share) {
    ThinnedTrace drawing{TraceOrigin::measured};
    const auto add = [&](const char* name, const auto& value_of) {
        const std::size_t channel = drawing.add_channel(ChannelKind::counter, name);
        bool is_first = true;
        for (const MeasuredFrame& frame : frames) {
            const std::optional<double> value = value_of(frame);
            if (!value) continue;
            if (std::exchange(is_first, false)) drawing.add_sample(channel, frame.start, *value);
            drawing.add_sample(channel, frame.end, *value);
        }
    };
    add("frame", [](const MeasuredFrame& frame) { return frame.length().value(); });
    add("CPU", [](const MeasuredFrame& frame) { return frame.cpu.value(); });
    add("GPU", [](const MeasuredFrame& frame) { return frame.gpu ? std::optional{frame.gpu->value()} : std::nullopt; });
    add("calls", [](const MeasuredFrame& frame) { return frame.calls; });
    add("energy", [&](const MeasuredFrame& frame) { return energy_j(meters, frame.start, frame.end); });
    return drawing.json(share);
}

/// Those that took longest in all.
Json stalls_in(const MeasuredFrame& frame, const Trace& trace) {
    std::map<std::string, Seconds> by_function;
    for (const Span& span : trace.spans) {
        const Seconds within = std::min(span.end, frame.end) - std::max(span.start, frame.start);
        if (span.device == "host" && within > 0.01 * frame.length()) by_function[span.kernel] += within;
    }
    std::multimap<Seconds, std::string, std::greater<>> by_time;
    for (const auto& [name, time] : by_function) by_time.emplace(time, name);
    Json calls = Json::array();
    for (const auto& [time, name] : by_time) {
        if (calls.size() < most_listed_calls) calls.push_back({{"name", name}, {"time_s", time.value()}});
    }
    return calls;
}

}  // namespace

Json frames_part(std::vector<MeasuredFrame> frames, const Trace& trace, double share) {
    const std::size_t count = frames.size();
    // It holds the program's loading, and would flatten the charts.
    if (count > 1) frames.erase(frames.begin());
    const std::vector<const Channel*> meters = meters_of(trace);
    const auto measured = static_cast<double>(frames.size());
    const auto all_j = energy_j(meters, frames.front().start, frames.back().end);
    const Seconds slow_from = slow_frame_time(frames);
    Json part{{"count", count},
              {"rate_hz", measured / (frames.back().end - frames.front().start).value()},
              {"energy_j", all_j ? Json(*all_j / measured) : Json()},
              {"gpu_timing", text_attribute(trace, "gpu_timing")},
              {"slow_from_s", slow_from.value()},
              {"series", series_of(frames, meters, share)},
              {"slow", Json::array()},
              {"calls", Json::object()}};
    std::multimap<Seconds, std::size_t, std::greater<>> slow;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (frames[i].length() > slow_from) slow.emplace(frames[i].length(), i);
    }
    part["slow_count"] = slow.size();
    for (const auto& [length, i] : slow) {
        if (part["slow"].size() == most_listed_frames) break;
        part["slow"].push_back({{"number", i + 1 + count - frames.size()},
                                {"end_s", frames[i].end.value()},
                                {"time_s", length.value()},
                                {"cpu_s", frames[i].cpu.value()},
                                {"gpu_s", frames[i].gpu ? Json(frames[i].gpu->value()) : Json()},
                                {"stalls", stalls_in(frames[i], trace)}});
    }
    for (const auto& entry : trace.header.attributes) {
        if (entry.first.rfind("calls.", 0) == 0)
            part["calls"][entry.first.substr(entry.first.find('.') + 1)] =
                number_attribute(trace, entry.first, "the capture").value_or(0);
    }
    return part;
}

}  // namespace soctwin::cli
