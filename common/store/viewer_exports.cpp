#include "common/store/viewer_exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <queue>

#include "common/store/text_output.hpp"
#include "common/trace/channel_names.hpp"
#include "common/trace/sample_interval.hpp"

namespace soctwin {
namespace {

/// Gaps are filled at the usual interval, so one damaged time could ask for gigabytes.
constexpr double most_ptrace_gap_rows = 1e6;

/// A viewer holds each value until the next, so it must be given a value at the start of its interval.
double shown_from_s(const Channel& channel, bool ends_interval, std::size_t sample) {
    return channel.time_s[ends_interval && sample > 0 ? sample - 1 : sample];
}

/// Perfetto counts in nanoseconds.
double whole_nanoseconds(Seconds time) { return std::round(time.value() * 1e9); }

std::string json_text(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// VCD and .ptrace split names at blanks.
std::string as_word(std::string name) {
    const auto is_odd = [](char letter) { return letter <= ' ' || letter > '~' || letter == '$' || letter == '['; };
    std::replace_if(name.begin(), name.end(), is_odd, '_');
    return name.empty() ? "_" : name;
}

/// 1 while any of a device's spans runs.
std::vector<Channel> busy_bits(const std::vector<Span>& spans) {
    std::map<std::string, std::map<double, int>> changes;
    for (const Span& span : spans) {
        ++changes[span.device][span.start.value()];
        --changes[span.device][span.end.value()];
    }
    std::vector<Channel> bits;
    for (const auto& [device, steps] : changes) {
        Channel& bit = bits.emplace_back(Channel{ChannelKind::voltage, device, {}, {}});
        int running = 0;
        for (const auto& [time_s, step] : steps) {
            bit.time_s.push_back(time_s);
            bit.value.push_back((running += step) > 0 ? 1 : 0);
        }
    }
    return bits;
}

/// The integral of a rate up to `time_s`. `next` and `whole` carry on from the call before.
double integral_until(const Channel& rate, double time_s, std::size_t& next, double& whole) {
    for (; next < rate.time_s.size() && rate.time_s[next] <= time_s; ++next) {
        if (next > 0) whole += rate.value[next] * (rate.time_s[next] - rate.time_s[next - 1]);
    }
    const std::size_t last = rate.time_s.size() - 1;
    return whole + rate.value[std::min(next, last)] * (time_s - rate.time_s[next == 0 ? 0 : next - 1]);
}

/// Perfetto drops a slice that starts inside another of its track and ends after it. So a device has further tracks
/// for spans that run at once, and a duration is the difference of the rounded ends.
void add_slices(std::vector<Span> spans, TextOutput& file) {
    struct Track {
        std::size_t id;
        double end_ns;
    };
    std::map<std::string, std::vector<Track>> tracks;
    std::size_t count = 0;
    std::stable_sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) {
        return std::pair{a.start, a.end} < std::pair{b.start, b.end};
    });
    for (const Span& span : spans) {
        const double start_ns = whole_nanoseconds(span.start);
        std::vector<Track>& own = tracks[span.device];
        auto track = std::find_if(own.begin(), own.end(), [&](const Track& each) { return each.end_ns <= start_ns; });
        if (track == own.end()) {
            const std::string name = own.empty() ? span.device : fmt::format("{} ({})", span.device, own.size() + 1);
            track = own.insert(own.end(), {++count, start_ns});
            file.add(
                fmt::format(",\n"
                            R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":{}}}}})",
                            track->id, json_text(name)));
        }
        track->end_ns = whole_nanoseconds(span.end);
        file.add(fmt::format(
            ",\n"
            R"({{"ph":"X","pid":1,"tid":{},"name":{},"ts":{:.3f},"dur":{:.3f},"args":{{"work_groups":{}}}}})",
            track->id, json_text(span.kernel), start_ns / 1e3, (track->end_ns - start_ns) / 1e3, span.work_groups));
    }
}

}  // namespace

void write_perfetto_trace(const std::filesystem::path& path, const Trace& trace) {
    TextOutput file{path};
    file.add(R"({"displayTimeUnit":"ms","traceEvents":[)"
             "\n"
             R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"soctwin"}})");
    add_slices(trace.spans, file);
    for (const Channel& channel : trace.channels) {
        const std::string name = json_text(fmt::format("{} {}", name_of(channel.kind), channel.name));
        const bool ends_interval = ends_its_interval(channel.kind, trace.header.origin);
        for (std::size_t i = 0; i < channel.value.size(); ++i) {
            file.add(fmt::format(
                ",\n"
                R"({{"ph":"C","pid":1,"name":{},"ts":{:.3f},"args":{{"{}":{}}}}})",
                name, shown_from_s(channel, ends_interval, i) * 1e6, unit_of(channel.kind), channel.value[i]));
        }
    }
    file.add("\n]}\n");
    file.commit();
}

void write_vcd_trace(const std::filesystem::path& path, const Trace& trace) {
    TextOutput file{path};
    const std::vector<Channel> bits = busy_bits(trace.spans);
    std::vector<const Channel*> signals;
    file.add("$version soctwin $end\n$timescale 1 ns $end\n$scope module soctwin $end\n");
    for (const Channel& channel : trace.channels) {
        file.add(
            fmt::format("$var real 64 s{} {} $end\n", signals.size(),
                        as_word(fmt::format("{}_{}_{}", name_of(channel.kind), channel.name, unit_of(channel.kind)))));
        signals.push_back(&channel);
    }
    for (const Channel& bit : bits) {
        file.add(fmt::format("$var wire 1 s{} busy_{} $end\n", signals.size(), as_word(bit.name)));
        signals.push_back(&bit);
    }
    file.add("$upscope $end\n$enddefinitions $end\n#0\n");

    const auto due_s = [&](std::size_t signal, std::size_t sample) {
        const bool is_bit = signal >= trace.channels.size();
        return shown_from_s(*signals[signal], !is_bit && ends_its_interval(signals[signal]->kind, trace.header.origin),
                            sample);
    };
    using Change = std::tuple<double, std::size_t, std::size_t>;
    std::priority_queue<Change, std::vector<Change>, std::greater<>> due;
    for (std::size_t signal = 0; signal < signals.size(); ++signal) {
        if (signal >= trace.channels.size()) file.add(fmt::format("0s{}\n", signal));
        if (!signals[signal]->value.empty()) due.emplace(due_s(signal, 0), signal, 0);
    }
    for (double now_ns = 0; !due.empty();) {
        const auto [time_s, signal, sample] = due.top();
        due.pop();
        const std::vector<double>& values = signals[signal]->value;
        if (sample + 1 < values.size()) due.emplace(due_s(signal, sample + 1), signal, sample + 1);
        if (sample > 0 && values[sample] == values[sample - 1]) continue;
        if (std::round(time_s * 1e9) > now_ns) file.add(fmt::format("#{:.0f}\n", now_ns = std::round(time_s * 1e9)));
        file.add(signal < trace.channels.size() ? fmt::format("r{} s{}\n", values[sample], signal)
                                                : fmt::format("{}s{}\n", values[sample], signal));
    }
    file.commit();
}

Seconds write_ptrace(const std::filesystem::path& path, const Trace& trace) {
    std::vector<const Channel*> rails;
    std::vector<std::string> names;
    for (const Channel& channel : trace.channels) {
        if (channel.kind != ChannelKind::power || channel.value.size() < 2) continue;
        // The whole board's power is left out if there are rails, which HotSpot would otherwise count twice.
        const auto is_rail = [](const Channel& other) {
            return other.kind == ChannelKind::power && other.name != board_channel;
        };
        if (!is_rail(channel) && std::any_of(trace.channels.begin(), trace.channels.end(), is_rail)) continue;
        rails.push_back(&channel);
        names.push_back(as_word(channel.name));
    }
    if (rails.empty()) throw InputError{"a .ptrace holds power, and this trace has none; export it as .csv"};
    const std::vector<double>& times_s = rails.front()->time_s;
    std::vector<double> steps_s(times_s.size() - 1);
    for (std::size_t i = 0; i < steps_s.size(); ++i) steps_s[i] = times_s[i + 1] - times_s[i];
    const auto middle = steps_s.begin() + static_cast<std::ptrdiff_t>(steps_s.size() / 2);
    std::nth_element(steps_s.begin(), middle, steps_s.end());
    const double interval_s = std::stod(fmt::format("{:.3g}", *middle));
    const double rows = std::round((times_s.back() - times_s.front()) / interval_s);
    if (rows > 2 * static_cast<double>(times_s.size()) + most_ptrace_gap_rows)
        throw InputError{"this trace's gaps would fill over a million rows; export it as .csv"};

    TextOutput file{path};
    file.add(join(names, "\t") + "\n");
    std::vector<std::size_t> next(rails.size());
    std::vector<double> whole_j(rails.size());
    std::vector<double> before_j(rails.size());
    for (std::size_t row = 0; static_cast<double>(row) <= rows; ++row) {
        std::vector<double> means_w;
        for (std::size_t i = 0; i < rails.size(); ++i) {
            const double energy_j =
                integral_until(*rails[i], times_s.front() + static_cast<double>(row) * interval_s, next[i], whole_j[i]);
            means_w.push_back((energy_j - std::exchange(before_j[i], energy_j)) / interval_s);
        }
        if (row > 0) file.add(fmt::format("{:.6g}\n", fmt::join(means_w, "\t")));
    }
    TextOutput beside{interval_file_of(path)};
    beside.add(fmt::format("-sampling_intvl {}\n", interval_s));
    file.commit();
    beside.commit();
    return Seconds{interval_s};
}

std::filesystem::path interval_file_of(const std::filesystem::path& ptrace) { return ptrace.string() + ".interval"; }

}  // namespace soctwin
