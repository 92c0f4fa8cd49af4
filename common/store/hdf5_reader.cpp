#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "common/error.hpp"
#include "common/files/used_files.hpp"
#include "common/store/hdf5_input.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

class TraceReader {
public:
    explicit TraceReader(const std::filesystem::path& path)
        : place_{printable(path.string())}, file_{H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)} {}

    Trace read() {
        Trace trace{read_header(), {}, {}};
        const Handle root = open(file_, "channels");
        for (const std::string& kind_name : link_names(root)) {
            const auto kind = channel_kind_named(kind_name);
            if (!kind) fail(fmt::format("/channels holds {}, which is no kind of channel", quote(kind_name)));
            const Handle group = open(root, kind_name);
            for (const std::string& name : link_names(group)) {
                trace.channels.push_back(read_channel(open(group, name), *kind, name));
            }
        }
        std::stable_sort(trace.channels.begin(), trace.channels.end(),
                         [](const Channel& a, const Channel& b) { return a.kind < b.kind; });
        if (has_link(file_, "spans")) trace.spans = read_spans(open(file_, "spans"));
        return trace;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError{place_, problem + "; write a trace with 'soctwin import' or 'soctwin simulate -o'"};
    }

    Handle open(const Handle& parent, const std::string& name) const {
        if (!has_link(parent, name.c_str())) fail(fmt::format("{} is missing from the trace", quote(name)));
        H5L_info_t link{};
        check(H5Lget_info(parent.id(), name.c_str(), &link, H5P_DEFAULT));
        if (link.type != H5L_TYPE_HARD) fail(fmt::format("{} is a link, and a trace holds its own data", quote(name)));
        return Handle{H5Oopen(parent.id(), name.c_str(), H5P_DEFAULT)};
    }

    TraceHeader read_header() const {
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
        TraceHeader header;
        header.origin = origin == "simulated" ? TraceOrigin::simulated : TraceOrigin::measured;
        for (const std::string& name : attribute_names(file_)) {
            const auto text = text_attribute(file_, name);
            if (text && name != "origin") (name == "scenario" ? header.scenario : header.attributes[name]) = *text;
        }
        return header;
    }

    /// Counted before memory is taken: a small file can claim any size.
    std::size_t count_rows(const Handle& dataset) {
        const Handle space{H5Dget_space(dataset.id())};
        const auto rows = static_cast<std::uint64_t>(check(H5Sget_simple_extent_npoints(space.id())));
        if (rows > 0 && H5Dget_storage_size(dataset.id()) == 0) fail("a dataset has a size but was never written");
        if (rows > numbers_left_) {
            throw InputError{place_, fmt::format("the trace has more than the limit of {} samples; record it with a "
                                                 "longer period",
                                                 most_trace_samples)};
        }
        numbers_left_ -= rows;
        return rows;
    }

    std::vector<double> read_numbers(const Handle& dataset) {
        std::vector<double> numbers(count_rows(dataset));
        if (numbers.empty()) return numbers;
        check(H5Dread(dataset.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()));
        return numbers;
    }

    Channel read_channel(const Handle& group, ChannelKind kind, const std::string& name) {
        const std::string path = fmt::format("/channels/{}/{}", name_of(kind), printable(name));
        const Handle values = open(group, "value");
        const std::string unit = text_attribute(group, "unit").value_or(text_attribute(values, "unit").value_or(""));
        if (unit != unit_of(kind))
            fail(fmt::format("{} has unit {} in place of '{}'", path, quote(unit), unit_of(kind)));
        Channel channel{kind, name, read_numbers(open(group, "time")), read_numbers(values)};
        if (channel.time_s.size() != channel.value.size()) {
            fail(fmt::format("{} has {} times and {} values", path, channel.time_s.size(), channel.value.size()));
        }
        for (std::size_t i = 0; i < channel.value.size(); ++i) {
            if (!std::isfinite(channel.time_s[i]) || !std::isfinite(channel.value[i])) {
                fail(fmt::format("{}: sample {} is not a finite number", path, i));
            }
            if (i > 0 && channel.time_s[i] < channel.time_s[i - 1]) {
                fail(fmt::format("{}: time steps back at sample {}", path, i));
            }
        }
        return channel;
    }

    std::vector<Span> read_spans(const Handle& dataset) {
        std::vector<hdf5::SpanRow> rows(count_rows(dataset));
        if (rows.empty()) return {};
        const Handle type = hdf5::span_type();
        check(H5Dread(dataset.id(), type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, rows.data()));
        const auto take = [](const char* characters) {
            std::string text = characters != nullptr ? characters : "";
            H5free_memory(const_cast<char*>(characters));
            return text;
        };
        std::vector<Span> spans;
        spans.reserve(rows.size());
        for (const hdf5::SpanRow& row : rows) {
            spans.push_back(
                {take(row.device), take(row.kernel), Seconds{row.start_s}, Seconds{row.end_s}, row.work_groups});
        }
        return spans;
    }

    Place place_;
    Handle file_;
    /// A sample is a time and a value.
    std::uint64_t numbers_left_ = 2 * most_trace_samples;
};

}  // namespace

bool is_hdf5(const std::filesystem::path& path) {
    // Looking into a pipe would use up its start.
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
    note_input(path);
    std::array<char, 8> start{};
    std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
    return std::string_view{start.data(), start.size()} == "\x89HDF\r\n\x1A\n";
}

Trace read_hdf5_trace(const std::filesystem::path& path) {
    const Place place{printable(path.string())};
    if (!std::ifstream{path}) throw InputError{place, "cannot open the file; check its name and permissions"};
    if (!is_hdf5(path)) throw InputError{place, "this is not an HDF5 file; turn a log into one with 'soctwin import'"};
    hdf5::prepare_library();
    try {
        return TraceReader{path}.read();
    } catch (const hdf5::Failure& failure) {
        throw InputError{place, fmt::format("the file is cut short or damaged ({}); copy or write it again",
                                            printable(failure.what()))};
    }
}

}  // namespace soctwin
