#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "common/files/output_file.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/trace/capture_rows.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// One line per key, so that the header parses wherever it is cut.
std::string header_text(const TraceHeader& header) {
    std::string text = fmt::format("format_version: {}\norigin: {}\n", capture_format_version,
                                   header.origin == TraceOrigin::measured ? "measured" : "simulated");
    if (!header.scenario.empty()) {
        text += "scenario: " + yaml::emit_line(yaml::parse(header.scenario, "scenario")) + "\n";
    }
    text += "attributes:\n";
    for (const auto& [name, value] : header.attributes) {
        text += fmt::format("  {}: {}\n", yaml::emit_line(yaml::Node::scalar(name)),
                            yaml::emit_line(yaml::Node::scalar(value)));
    }
    return text;
}

}  // namespace

CaptureWriter::CaptureWriter(fs::path folder, const TraceHeader& header) : folder_{std::move(folder)} {
    const Place place{printable(folder_.string())};
    check_room_for_capture(folder_);
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) throw InputError{place, fmt::format("cannot make the folder: {}; choose another", error.message())};
    write_file(folder_ / capture_file::header, header_text(header));
    samples_ = start(capture_file::samples, "time_s,kind,name,value\n");
    spans_ = start(capture_file::spans, "start_s,end_s,device,kernel,work_groups\n");
    results_ = start(capture_file::results, "name,value\n");
    flush();
}

CaptureWriter::File CaptureWriter::start(const char* name, const char* columns) const {
    const fs::path path = folder_ / name;
    File file{std::fopen(path.c_str(), "ae"), &std::fclose};
    if (!file) throw RunError{fmt::format("cannot write {}: {}", quote(path.string()), std::strerror(errno))};
    std::fputs(columns, file.get());
    return file;
}

void CaptureWriter::append(const File& file, const std::string& row) {
    // One call, which the C library locks, so rows from several threads never mix.
    std::fwrite(row.data(), 1, row.size(), file.get());
}

std::size_t CaptureWriter::add_channel(ChannelKind kind, const std::string& name) {
    const std::lock_guard lock{mutex_};
    channel_cells_.push_back(fmt::format("{},{}", name_of(kind), capture_cell(name)));
    return channel_cells_.size() - 1;
}

void CaptureWriter::add_sample(std::size_t channel, Seconds time, double value) {
    const std::lock_guard lock{mutex_};
    append(samples_, fmt::format("{:.6f},{},{:.9g}\n", time.value(), channel_cells_.at(channel), value));
}

void CaptureWriter::add_span(const Span& span) {
    append(spans_, fmt::format("{:.7f},{:.7f},{},{},{}\n", span.start.value(), span.end.value(),
                               capture_cell(span.device), capture_cell(span.kernel), span.work_groups));
}

void CaptureWriter::add_result(const std::string& name, const std::string& value) {
    append(results_, capture_cell(name) + "," + capture_cell(value) + "\n");
}

void CaptureWriter::add_result(const std::string& name, double value) {
    append(results_, fmt::format("{},{:.9g}\n", capture_cell(name), value));
}

void CaptureWriter::flush() {
    for (const File* file : {&samples_, &spans_, &results_}) {
        if (std::fflush(file->get()) != 0 || std::ferror(file->get()) != 0) {
            throw RunError{fmt::format("cannot write the capture {}: {}; its earlier rows are kept",
                                       quote(folder_.string()), std::strerror(errno))};
        }
    }
}

void CaptureWriter::sync() {
    flush();
    for (const File* file : {&samples_, &spans_, &results_}) fdatasync(fileno(file->get()));
}

}  // namespace soctwin
