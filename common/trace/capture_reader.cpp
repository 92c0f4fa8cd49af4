#include <fmt/core.h>

#include <algorithm>

#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_rows.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

using Warnings = std::vector<std::string>;

/// Each line of the header is valid alone, so one that was cut short is dropped.
yaml::Node parse_header(const fs::path& path, Warnings& warnings) {
    const std::string text = read_file(path, yaml::largest_file_bytes);
    // Only an editor writes UTF-16, and it leaves no line half written.
    return yaml::parse(is_utf16(text) ? text : whole_lines(text, path, warnings), path.string());
}

/// A spreadsheet may have given a number a decimal comma.
std::string result_value(const CaptureRows& rows) {
    std::string text = rows.text(1);
    const auto number = rows.find_number(1);
    return number && text.find(',') != std::string::npos ? fmt::format("{}", *number) : text;
}

void check_version(const yaml::Node& document) {
    const yaml::Node* written = document.find("format_version");
    if (written == nullptr) return;
    const yaml::Value version{*written, "format_version"};
    if (version.whole(1, 1'000'000) > capture_format_version) {
        version.fail(fmt::format("this capture has format {}, but this program reads up to {}; update soctwin",
                                 version.text(), capture_format_version));
    }
}

void read_samples(const fs::path& path, Trace& trace, Warnings& warnings) {
    std::map<std::pair<ChannelKind, std::string>, std::size_t> index;
    for (CaptureRows rows{path, {"time_s", "kind", "name", "value"}, warnings}; rows.next();) {
        const auto kind = channel_kind_named(rows.text(1));
        if (!kind) {
            rows.fail(fmt::format("{} is no kind of channel; repair or delete the row", quote(rows.text(1))));
        }
        const auto [entry, is_new] = index.try_emplace({*kind, rows.text(2)}, trace.channels.size());
        if (is_new) {
            const std::string& name = entry->first.second;
            require_utf8(name, rows.place());
            if (name.empty()) rows.fail("the sample names no channel; repair or delete the row");
            trace.channels.push_back({*kind, name, {}, {}});
        }
        Channel& channel = trace.channels[entry->second];
        const double time_s = rows.number(0);
        if (!channel.time_s.empty() && time_s <= channel.time_s.back()) {
            rows.fail(fmt::format("the time {} s of {} is not after its last sample at {} s; sort the rows by time",
                                  time_s, quote(channel.name), channel.time_s.back()));
        }
        channel.value.push_back(rows.number(3));
        channel.time_s.push_back(time_s);
    }
}

void read_spans(const fs::path& path, Trace& trace, Warnings& warnings) {
    for (CaptureRows rows{path, {"start_s", "end_s", "device", "kernel", "work_groups"}, warnings}; rows.next();) {
        const Seconds start{rows.number(0)};
        const Seconds end{rows.number(1)};
        const double groups = rows.number(4);
        if (end < start || groups < 0 || groups > 1e18) {
            rows.fail("a span must end after it starts and count from 0 work-groups; repair or delete the row");
        }
        require_utf8(rows.text(2) + rows.text(3), rows.place());
        trace.spans.push_back({rows.text(2), rows.text(3), start, end, static_cast<std::uint64_t>(groups)});
    }
    std::stable_sort(trace.spans.begin(), trace.spans.end(),
                     [](const Span& a, const Span& b) { return a.start < b.start; });
}

TraceHeader read_header(const fs::path& folder, Warnings& warnings) {
    if (!is_capture(folder)) {
        throw InputError{Place{printable(folder.string())},
                         fmt::format("this is not a capture: it has no {}; give a folder that soctwin-bridge wrote",
                                     capture_file::header)};
    }
    TraceHeader header;
    const yaml::Node document = parse_header(folder / capture_file::header, warnings);
    if (document.kind != yaml::Node::Kind::null) {
        check_version(document);
        const yaml::Fields fields =
            yaml::Value{document}.fields({"format_version", "origin", "scenario", "attributes"});
        if (const auto origin = fields.optional("origin")) {
            header.origin = static_cast<TraceOrigin>(origin->one_of({"simulated", "measured"}, "origin"));
        }
        if (const auto scenario = fields.optional("scenario")) header.scenario = yaml::emit(scenario->node());
        for (const yaml::Value& attribute : fields.entries("attributes")) {
            header.attributes[attribute.key()] = attribute.text();
        }
    }
    for (CaptureRows rows{folder / capture_file::results, {"name", "value"}, warnings}; rows.next();) {
        header.attributes[rows.text(0)] = result_value(rows);
    }
    return header;
}

}  // namespace

bool is_capture(const fs::path& folder) {
    std::error_code absent;
    return fs::is_regular_file(folder / capture_file::header, absent);
}

std::vector<fs::path> captures_in(const fs::path& folder) {
    if (is_capture(folder)) return {folder};
    std::vector<fs::path> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, absent}) {
        if (is_capture(entry.path())) found.push_back(entry.path());
    }
    std::sort(found.begin(), found.end());
    return found;
}

TraceHeader read_capture_header(const fs::path& folder) {
    Warnings unused;
    return read_header(folder, unused);
}

Trace read_capture(const fs::path& folder) {
    Warnings unused;
    return read_capture(folder, unused);
}

Trace read_capture(const fs::path& folder, Warnings& warnings) {
    Trace trace;
    trace.header = read_header(folder, warnings);
    read_samples(folder / capture_file::samples, trace, warnings);
    read_spans(folder / capture_file::spans, trace, warnings);
    return trace;
}

}  // namespace soctwin
