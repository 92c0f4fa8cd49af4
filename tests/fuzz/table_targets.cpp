#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/logs/run_table.hpp"
#include "calibration/logs/timed_runs.hpp"
#include "common/files/used_files.hpp"
#include "common/hash.hpp"
#include "common/store/table_reader.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/frame_table.hpp"
#include "sim/sweep/input_watch.hpp"
#include "sim/sweep/journal.hpp"
#include "tests/fuzz/targets.hpp"

namespace soctwin::test {
namespace {

namespace fs = std::filesystem;

void check_trace(const Trace& trace) {
    const auto is_finite = [](double value) { return std::isfinite(value); };
    for (const auto& [kind, name, time_s, value] : trace.channels) {
        require(!value.empty() && time_s.size() == value.size(), "a time for each value");
        require(std::all_of(value.begin(), value.end(), is_finite), "finite values");
        require(std::all_of(time_s.begin(), time_s.end(), is_finite), "finite times");
        require(std::adjacent_find(time_s.begin(), time_s.end(), std::greater_equal<>{}) == time_s.end(), "times rise");
    }
}

void check_runs(const RunTable& table) {
    for (const RunMeans& run : table.runs) {
        require(std::isfinite(run.power.value()), "a finite power");
        require(run.rates_per_s.size() == table.counters.size(), "a rate for each counter");
    }
}

void check_row(const TableRow& row) {
    require(row.time > Seconds{} && std::isfinite(row.time.value()), "a run has a length");
    for (const auto* cells : {&row.frequency_mhz, &row.split, &row.cores, &row.power_w}) {
        for (const auto& cell : *cells) require(std::isfinite(cell.second), "finite cells");
    }
}

/// No mutation finds a row's checksum, so a last cell of "*" stands for the right one.
std::string with_checksums(const std::string& bytes) {
    std::string journal;
    for (std::size_t start = 0, end = 0; start < bytes.size(); start = end) {
        end = std::min(bytes.find('\n', start), bytes.size() - 1) + 1;
        std::string line = bytes.substr(start, end - start);
        if (const std::size_t mark = line.find("\t*"); mark != std::string::npos)
            line.replace(mark + 1, 1, fmt::format("{:08x}", stable_hash(line.substr(0, mark)) >> 32U));
        // The journal opens these files by itself, so the fence must hear of them here.
        for (const FileVersion& input : notes_in(line.substr(0, line.find('\n')))) note_input(input.path);
        journal += line;
    }
    return journal;
}

void resume_journal(const std::string& bytes, const fs::path& scratch) {
    constexpr std::size_t points = 8;
    write_files(with_checksums(bytes), scratch, {"journal"});
    const Journal journal{scratch / "journal", points, 0, true};
    for (std::size_t point = 0; point < points; ++point) {
        if (journal.missing()[point]) continue;
        journal.score(point);
        require(journal.row(point).point == point, "each row is its point's");
    }
}

}  // namespace

void feed_log(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch, {"log.csv"});
    allowing_refusal([&] { check_trace(open_log(scratch / "log.csv").trace); });
}

void feed_log_format(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch, {"format.yaml", "log.csv"});
    allowing_refusal([&] { check_trace(open_log(scratch / "log.csv", {scratch / "format.yaml"}).trace); });
}

void feed_capture(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch,
                {capture_file::header, capture_file::samples, capture_file::spans, capture_file::results});
    allowing_refusal([&] { check_trace(open_log(scratch).trace); });
}

void feed_tables(const std::string& bytes, const fs::path& scratch) {
    write_files("format_version: 1\n\f" + bytes, scratch, {capture_file::header, frame_table_file});
    const fs::path table = scratch / frame_table_file;
    allowing_refusal([&] { check_runs(read_run_table(table)); });
    allowing_refusal([&] {
        if (!looks_like_table_of_runs(table, false)) return;
        const auto only = bytes.find("workload") != std::string::npos ? std::optional<std::string>{"a"} : std::nullopt;
        for (const TableRow& row : read_table_of_runs(table, only).rows) check_row(row);
    });
    allowing_refusal([&] {
        std::vector<std::string> warnings;
        const std::vector<MeasuredFrame> frames = read_frames(scratch, warnings);
        require(frames.empty() || slow_frame_time(frames) >= Seconds{}, "frames have lengths");
    });
    allowing_refusal([&] {
        const auto columns = read_table_file(table, {"status", "time_s", "energy_j", "peak_c", "pareto"});
        for (const ReadColumn& column : columns)
            require(column.cells.size() == columns.front().cells.size(), "columns of one length");
    });
    // A RunError says that an input changed between two rows.
    allowing_refusal<RunError>([&] { allowing_refusal([&] { resume_journal(bytes, scratch); }); });
}

}  // namespace soctwin::test
