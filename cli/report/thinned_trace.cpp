#include "cli/report/thinned_trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/trace/sample_interval.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_held = 32'768;
constexpr std::size_t longest_kernel_name = 80;
constexpr int time_digits = 10;
constexpr int value_digits = 6;

/// A page has no use for seventeen digits, and they would double its size.
double rounded(double value, int digits) { return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr); }

std::size_t part_of(std::size_t budget, double share, std::size_t users) {
    return std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(budget) * share) / users, 4);
}

}  // namespace

void ThinnedTrace::Stretch::absorb(const Stretch& later) {
    end_s = later.end_s;
    last = later.last;
    integral += later.integral;
    least = std::min(least, later.least);
    greatest = std::max(greatest, later.greatest);
}

void ThinnedTrace::Joined::absorb(const Joined& later) {
    span.start = std::min(span.start, later.span.start);
    span.end = std::max(span.end, later.span.end);
    span.work_groups += later.span.work_groups;
    if (span.kernel != later.span.kernel) span.kernel = "several";
    busy += later.busy;
    count += later.count;
}

template <typename Item>
void ThinnedTrace::Runs<Item>::add(const Item& item, std::size_t most) {
    if (added % length == 0 && items.size() == most) halve();
    if (added++ % length == 0) {
        items.push_back(item);
    } else {
        items.back().absorb(item);
    }
}

template <typename Item>
void ThinnedTrace::Runs<Item>::halve() {
    for (std::size_t i = 1; i < items.size(); ++i) {
        if (i % 2 == 0) {
            items[i / 2] = items[i];
        } else {
            items[i / 2].absorb(items[i]);
        }
    }
    items.resize((items.size() + 1) / 2);
    length *= 2;
}

ThinnedTrace::ThinnedTrace(const Trace& trace) : origin_{trace.header.origin} {
    for (const Channel& channel : trace.channels) {
        const std::size_t number = add_channel(channel.kind, channel.name);
        for (std::size_t i = 0; i < channel.value.size(); ++i)
            add_sample(number, Seconds{channel.time_s[i]}, channel.value[i]);
    }
    for (const Span& span : trace.spans) add_span(span);
}

std::size_t ThinnedTrace::add_channel(ChannelKind kind, const std::string& name) {
    signals_.push_back({kind, name, ends_its_interval(kind, origin_)});
    return signals_.size() - 1;
}

void ThinnedTrace::add_sample(std::size_t channel, Seconds time, double value) {
    Signal& signal = signals_[channel];
    const std::vector<Stretch>& earlier = signal.stretches.items;
    if (earlier.empty()) signal.start_s = time.value();
    const double elapsed_s = earlier.empty() ? 0 : time.value() - earlier.back().end_s;
    const double held = signal.ends_interval || earlier.empty() ? value : earlier.back().last;
    signal.stretches.add({time.value(), value, held * elapsed_s, held, held}, most_held);
}

void ThinnedTrace::add_span(const Span& span) { lanes_[span.device].add({span, span.end - span.start}, most_held); }

Json ThinnedTrace::signal_json(Signal signal, std::size_t most_samples) {
    Runs<Stretch>& runs = signal.stretches;
    while (runs.items.size() * std::min<std::size_t>(runs.length, 2) > most_samples) runs.halve();
    const bool is_whole = runs.length == 1;
    Json json{{"kind", name_of(signal.kind)},
              {"name", signal.name},
              {"unit", unit_of(signal.kind)},
              {"samples", runs.added},
              {"ends_interval", signal.ends_interval || !is_whole},
              {"time_s", Json::array()},
              {"value", Json::array()}};
    const auto keep = [&](double time_s, double value, const Stretch& stretch) {
        json["time_s"].push_back(rounded(time_s, time_digits));
        json["value"].push_back(rounded(value, value_digits));
        if (is_whole) return;
        json["least"].push_back(rounded(stretch.least, value_digits));
        json["greatest"].push_back(rounded(stretch.greatest, value_digits));
    };
    if (is_whole) {
        for (const Stretch& stretch : runs.items) keep(stretch.end_s, stretch.last, stretch);
        return json;
    }
    // A last sample that holds from its time on has no stretch of its own.
    Stretch& latest = runs.items.back();
    latest.absorb({latest.end_s, latest.last, 0, latest.last, latest.last});
    double start_s = signal.start_s;
    for (const Stretch& stretch : runs.items) {
        const double mean = stretch.end_s > start_s ? stretch.integral / (stretch.end_s - start_s) : stretch.last;
        if (&stretch == &runs.items.front()) keep(start_s, mean, stretch);
        keep(stretch.end_s, mean, stretch);
        start_s = stretch.end_s;
    }
    return json;
}

Json ThinnedTrace::json_without_lanes(double share) const {
    Json trace{{"channels", Json::array()}, {"lanes", Json::array()}};
    for (const Signal& signal : signals_) {
        trace["channels"].push_back(signal_json(signal, part_of(page_samples, share, signals_.size())));
    }
    return trace;
}

Json ThinnedTrace::json(double share) const {
    Json trace = json_without_lanes(share);
    auto lanes = lanes_;
    // Beside the cores that ran threads, those that ran none get a lane too.
    const auto has_threads = [&](const Signal& signal) {
        const auto lane = lanes_.find(signal.name);
        return signal.kind == ChannelKind::utilization && lane != lanes_.end() &&
               lane->second.items.front().span.work_groups == 0;
    };
    if (origin_ == TraceOrigin::simulated && std::any_of(signals_.begin(), signals_.end(), has_threads)) {
        for (const Signal& signal : signals_) {
            if (signal.kind == ChannelKind::utilization && signal.name != "fan") lanes.try_emplace(signal.name);
        }
    }
    for (auto& [device, runs] : lanes) {
        while (runs.items.size() > part_of(page_spans, share, lanes_.size())) runs.halve();
        Json spans = Json::array();
        for (const auto& [span, busy, count] : runs.items) {
            spans.push_back({rounded(span.start.value(), time_digits), rounded(span.end.value(), time_digits),
                             span.kernel.substr(0, longest_kernel_name), span.work_groups, count,
                             rounded(busy.value(), value_digits)});
        }
        trace["lanes"].push_back({{"device", device}, {"spans", std::move(spans)}});
    }
    return trace;
}

}  // namespace soctwin::cli
