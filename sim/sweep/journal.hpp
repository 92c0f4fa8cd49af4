#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "sim/sweep/paged_array.hpp"
#include "sim/sweep/sweep_row.hpp"
#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// A sweep's rows in the order in which they finished, in an append-only file. It outlives a kill,
/// and it keeps the rows out of memory.
class Journal {
public:
    /// One that vanishes with the process. `notes` are an InputWatch's, on the files read so far.
    explicit Journal(std::size_t points, std::string_view notes = "");
    /// Throws an InputError if the file holds rows and `resume` is false, if they are another
    /// sweep's, if a file that they came from has changed, or if a running sweep has it open.
    Journal(std::filesystem::path path, std::size_t points, std::uint64_t fingerprint, bool resume,
            std::string_view notes = "");

    /// Takes a line from `encode`, with its notes. Throws a RunError on a full disk, or if an input has changed.
    void add(std::string_view line);

    std::size_t finished() const { return finished_; }
    /// For each point, whether it has no row yet.
    const std::vector<bool>& missing() const { return missing_; }
    /// Both are for a point that has a row.
    Score score(std::size_t point) const;
    SweepRow row(std::size_t point) const;

    /// Deletes the file, once its rows are safe elsewhere. They can still be read.
    void discard();

private:
    /// Where a point's line starts, and its score.
    struct Entry {
        std::int64_t offset;
        double time_s, energy_j, peak_c, latency_s, missed_deadlines, sustained_hz, iterations;
    };

    void read_rows(const std::string& heading, bool resume);
    void refuse_changed_inputs(std::string_view notes) const;
    void remember_inputs(std::string_view line);
    void index(std::string_view line, std::int64_t offset);
    void append(std::string_view line);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::int64_t end_ = 0;
    std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
    std::vector<bool> missing_;
    PagedArray<Entry> entries_;
    std::size_t finished_ = 0;
    /// By path, the digest of each file that the rows came from.
    std::map<std::string, std::uint64_t> inputs_;
};

}  // namespace soctwin
