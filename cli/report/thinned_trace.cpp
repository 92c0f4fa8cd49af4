#include "cli/report/thinned_trace.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace soctwin::cli {
namespace {

constexpr std::size_t most_held = 32'768;
constexpr std::size_t longest_kernel_name = 80;

/// A page has no use for seventeen digits, and they would double its size.
double rounded(double value, int digits) { return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr); }

std::size_t part_of(std::size_t budget, double share, std::size_t users) {
    return std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(budget) * share) / users, 4);
}

}  // namespace

void ThinnedTrace::Stretch::absorb(const Stretch& later) {
    if (later.least.value < least.value) least = later.least;
    // Taking the later of two equals makes a level stretch keep both its ends.
    if (later.greatest.value >= greatest.value) greatest = later.greatest;
}

void ThinnedTrace::Joined::absorb(const Joined& later) {
    span.start = std::min(span.start, later.span.start);
    span.end = std::max(span.end, later.span.end);
    span.work_groups += later.span.work_groups;
    if (span.kernel != later.span.kernel) span.kernel = "several";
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

ThinnedTrace::ThinnedTrace(const Trace& trace) {
    for (const Channel& channel : trace.channels) {
        const std::size_t number = add_channel(channel.kind, channel.name);
        for (std::size_t i = 0; i < channel.value.size(); ++i)
            add_sample(number, Seconds{channel.time_s[i]}, channel.value[i]);
    }
    for (const Span& span : trace.spans) add_span(span);
}

std::size_t ThinnedTrace::add_channel(ChannelKind kind, const std::string& name) {
    signals_.push_back({kind, name});
    return signals_.size() - 1;
}

void ThinnedTrace::add_sample(std::size_t channel, Seconds time, double value) {
    const Sample sample{time.value(), value};
    signals_[channel].stretches.add({sample, sample}, most_held);
}

void ThinnedTrace::add_span(const Span& span) { lanes_[span.device].add({span}, most_held); }

Json ThinnedTrace::signal_json(Signal signal, std::size_t most_samples) {
    Runs<Stretch>& runs = signal.stretches;
    while (runs.items.size() * std::min<std::size_t>(runs.length, 2) > most_samples) runs.halve();
    std::vector<double> times_s;
    std::vector<double> values;
    const auto keep = [&](const Sample& sample) {
        times_s.push_back(rounded(sample.time_s, 9));
        values.push_back(rounded(sample.value, 6));
    };
    for (const auto& [least, greatest] : runs.items) {
        keep(least.time_s < greatest.time_s ? least : greatest);
        if (least.time_s != greatest.time_s) keep(least.time_s < greatest.time_s ? greatest : least);
    }
    return {{"kind", name_of(signal.kind)}, {"name", signal.name}, {"unit", unit_of(signal.kind)},
            {"samples", runs.added},        {"time_s", times_s},   {"value", values}};
}

Json ThinnedTrace::json(double share) const {
    Json trace{{"channels", Json::array()}, {"lanes", Json::array()}};
    for (const Signal& signal : signals_) {
        trace["channels"].push_back(signal_json(signal, part_of(page_samples, share, signals_.size())));
    }
    for (auto [device, runs] : lanes_) {
        while (runs.items.size() > part_of(page_spans, share, lanes_.size())) runs.halve();
        Json spans = Json::array();
        for (const auto& [span, count] : runs.items) {
            spans.push_back({rounded(span.start.value(), 9), rounded(span.end.value(), 9),
                             span.kernel.substr(0, longest_kernel_name), span.work_groups, count});
        }
        trace["lanes"].push_back({{"device", device}, {"spans", std::move(spans)}});
    }
    return trace;
}

}  // namespace soctwin::cli
