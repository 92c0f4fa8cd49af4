#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "common/error.hpp"
#include "common/files/used_files.hpp"
#include "common/store/hdf5_child.hpp"
#include "common/store/hdf5_dataset.hpp"
#include "common/store/hdf5_input.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

/// The child's part: it checks a trace and sends its outline, and then its samples and spans in blocks.
class TraceSender {
public:
    TraceSender(const std::filesystem::path& path, const Handle& file, Sender& sender)
        : place_{printable(path.string())}, file_{file}, sender_{sender} {}

    void send_outline() {
        send_header();
        list_channels();
        sender_.number(channels_.size());
        for (const ChannelOutline& channel : channels_) {
            sender_.number(static_cast<std::uint64_t>(channel.kind));
            sender_.text(channel.name);
            sender_.number(channel.samples);
        }
        sender_.number(has_link(file_, "spans") ? DatasetReader{open(file_, "spans")}.rows() : 0);
    }

    void send_content() {
        for (const ChannelOutline& channel : channels_) send_samples(channel);
        if (has_link(file_, "spans")) send_spans();
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError{place_, problem + "; write a trace with 'soctwin import' or 'soctwin simulate -o'"};
    }

    Handle open(const Handle& parent, const std::string& name) const {
        if (!has_link(parent, name.c_str())) fail(fmt::format("{} is missing from the trace", quote(name)));
        if (!is_own_link(parent, name)) fail(fmt::format("{} is a link, and a trace holds its own data", quote(name)));
        return Handle{H5Oopen(parent.id(), name.c_str(), H5P_DEFAULT)};
    }

    static std::string path_of(ChannelKind kind, const std::string& name) {
        return fmt::format("/channels/{}/{}", name_of(kind), printable(name));
    }

    void send_header() const {
        const Handle attribute = scalar_attribute(file_, "format_version", H5T_INTEGER);
        if (!attribute.is_open()) fail("this HDF5 file is not a soctwin trace: it has no format_version");
        int version = 0;
        check(H5Aread(attribute.id(), H5T_NATIVE_INT, &version));
        if (version > trace_format_version) {
            throw InputError{place_, fmt::format("format_version is {} and this program reads up to {}; update soctwin",
                                                 version, trace_format_version)};
        }
        const std::string origin = text_attribute(file_, "origin").value_or("");
        if (origin != "simulated" && origin != "measured") {
            fail(fmt::format("origin is {} in place of 'simulated' or 'measured'", quote(origin)));
        }
        sender_.text(origin);
        for (const std::string& name : attribute_names(file_)) {
            const auto text = text_attribute(file_, name);
            if (!text || name == "origin") continue;
            sender_.text(name);
            sender_.text(*text);
        }
        // No attribute has an empty name.
        sender_.text("");
    }

    void list_channels() {
        const Handle root = open(file_, "channels");
        for (const std::string& kind_name : link_names(root)) {
            const auto kind = channel_kind_named(kind_name);
            if (!kind) fail(fmt::format("/channels holds {}, which is no kind of channel", quote(kind_name)));
            const Handle group = open(root, kind_name);
            for (const std::string& name : link_names(group)) {
                channels_.push_back({*kind, name, count_samples(open(group, name), *kind, name)});
                sender_.renew_allowance();
            }
        }
        std::stable_sort(channels_.begin(), channels_.end(),
                         [](const ChannelOutline& a, const ChannelOutline& b) { return a.kind < b.kind; });
    }

    std::uint64_t count_samples(const Handle& group, ChannelKind kind, const std::string& name) const {
        const DatasetReader values{open(group, "value")};
        const std::string unit =
            text_attribute(group, "unit").value_or(text_attribute(values.dataset(), "unit").value_or(""));
        if (unit != unit_of(kind)) {
            fail(fmt::format("{} has unit {} in place of '{}'", path_of(kind, name), quote(unit), unit_of(kind)));
        }
        if (const DatasetReader times{open(group, "time")}; times.rows() != values.rows()) {
            fail(fmt::format("{} has {} times and {} values", path_of(kind, name), times.rows(), values.rows()));
        }
        return values.rows();
    }

    void send_samples(const ChannelOutline& channel) const {
        const Handle group = open(open(open(file_, "channels"), std::string{name_of(channel.kind)}), channel.name);
        DatasetReader times{open(group, "time")};
        DatasetReader values{open(group, "value")};
        double latest_s = -HUGE_VAL;
        for (std::uint64_t sample = 0; values.has_more();) {
            const std::vector<double> time_s = times.next_block<double>(H5T_NATIVE_DOUBLE);
            const std::vector<double> value = values.next_block<double>(H5T_NATIVE_DOUBLE);
            for (std::size_t i = 0; i < value.size(); ++i, ++sample) {
                if (!std::isfinite(time_s[i]) || !std::isfinite(value[i])) {
                    fail(fmt::format("{}: sample {} is not a finite number", path_of(channel.kind, channel.name),
                                     sample));
                }
                if (time_s[i] < std::exchange(latest_s, time_s[i])) {
                    fail(fmt::format("{}: time steps back at sample {}", path_of(channel.kind, channel.name), sample));
                }
            }
            sender_.values(time_s);
            sender_.values(value);
        }
    }

    void send_spans() const {
        DatasetReader spans{open(file_, "spans")};
        const Handle type = span_type();
        for (std::uint64_t number = 0; spans.has_more();) {
            const std::vector<SpanRow> rows = spans.next_block<SpanRow>(type.id());
            std::string names;
            for (const SpanRow& row : rows) {
                if (!std::isfinite(row.end_s - row.start_s) || row.end_s < row.start_s) {
                    fail(fmt::format("/spans: row {} must have finite times, and not end before it starts", number));
                }
                append_text(names, row.device);
                append_text(names, row.kernel);
                ++number;
            }
            sender_.values(rows);
            sender_.text(names);
        }
    }

    Place place_;
    const Handle& file_;
    Sender& sender_;
    std::vector<ChannelOutline> channels_;
};

TraceOutline receive_outline(Receiver& receiver) {
    TraceOutline outline;
    TraceHeader& header = outline.header;
    header.origin = receiver.text() == "simulated" ? TraceOrigin::simulated : TraceOrigin::measured;
    for (std::string name; !(name = receiver.text()).empty();) {
        (name == "scenario" ? header.scenario : header.attributes[name]) = receiver.text();
    }
    for (const std::uint64_t count = receiver.number(); outline.channels.size() < count;) {
        outline.channels.push_back({static_cast<ChannelKind>(receiver.number()), receiver.text(), receiver.number()});
    }
    outline.spans = receiver.number();
    return outline;
}

void receive_content(Receiver& receiver, const TraceOutline& outline, const TraceVisitor& visitor) {
    for (std::size_t channel = 0; channel < outline.channels.size(); ++channel) {
        for (std::uint64_t done = 0; done < outline.channels[channel].samples;) {
            const std::vector<double> time_s = receiver.values<double>();
            visitor.samples(channel, time_s, receiver.values<double>());
            done += time_s.size();
        }
    }
    for (std::uint64_t done = 0; done < outline.spans;) {
        // The rows' pointers are the child's, so the names come apart from them.
        const std::vector<SpanRow> rows = receiver.values<SpanRow>();
        std::vector<std::string> names = separate_texts(receiver.text());
        for (std::size_t i = 0; i < rows.size(); ++i, ++done) {
            visitor.span({std::move(names.at(2 * i)), std::move(names.at(2 * i + 1)), Seconds{rows[i].start_s},
                          Seconds{rows[i].end_s}, rows[i].work_groups});
        }
    }
}

void receive_trace(const std::filesystem::path& path, const std::function<void(Receiver&)>& receive) {
    const Place place{printable(path.string())};
    if (!std::ifstream{path}) throw InputError{place, "cannot open the file; check its name and permissions"};
    if (!is_hdf5(path)) throw InputError{place, "this is not an HDF5 file; turn a log into one with 'soctwin import'"};
    const auto send = [&](const Handle& file, Sender& sender) {
        TraceSender trace{path, file, sender};
        trace.send_outline();
        trace.send_content();
    };
    read_in_child(path, send, receive);
}

}  // namespace

bool is_hdf5(const std::filesystem::path& path) {
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) note_input(path);
    return has_hdf5_signature(path);
}

bool has_hdf5_signature(const std::filesystem::path& path) {
    // Looking into a pipe would use up its start.
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
    std::array<char, 8> start{};
    std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
    return std::string_view{start.data(), start.size()} == "\x89HDF\r\n\x1A\n";
}

TraceHeader read_hdf5_header(const std::filesystem::path& path) {
    TraceHeader header;
    receive_trace(path, [&](Receiver& receiver) { header = receive_outline(receiver).header; });
    return header;
}

void visit_hdf5_trace(const std::filesystem::path& path, const TraceVisitor& visitor) {
    receive_trace(path, [&](Receiver& receiver) {
        const TraceOutline outline = receive_outline(receiver);
        visitor.outline(outline);
        receive_content(receiver, outline, visitor);
    });
}

Trace read_hdf5_trace(const std::filesystem::path& path) {
    Trace trace;
    const auto make_room = [&](const TraceOutline& outline) {
        std::uint64_t left = most_trace_samples;
        const auto take = [&](std::uint64_t samples) {
            if (samples > left) {
                throw InputError{Place{printable(path.string())},
                                 fmt::format("the trace has more than the limit of {} samples; record it with a "
                                             "longer period, or look at it with 'soctwin report'",
                                             most_trace_samples)};
            }
            left -= samples;
        };
        for (const ChannelOutline& channel : outline.channels) take(channel.samples);
        take(outline.spans);
        trace.header = outline.header;
        for (const ChannelOutline& channel : outline.channels) {
            Channel& whole = trace.channels.emplace_back(Channel{channel.kind, channel.name, {}, {}});
            whole.time_s.reserve(channel.samples);
            whole.value.reserve(channel.samples);
        }
        trace.spans.reserve(outline.spans);
    };
    const auto append = [&](std::size_t channel, const std::vector<double>& time_s, const std::vector<double>& value) {
        Channel& whole = trace.channels[channel];
        whole.time_s.insert(whole.time_s.end(), time_s.begin(), time_s.end());
        whole.value.insert(whole.value.end(), value.begin(), value.end());
    };
    visit_hdf5_trace(path, {make_room, append, [&](const Span& span) { trace.spans.push_back(span); }});
    return trace;
}

}  // namespace soctwin
