#include "sim/sweep/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "sim/sweep/input_watch.hpp"

namespace soctwin {
namespace {

constexpr std::string_view heading_start = "soctwin sweep journal ";
/// A kill loses nothing that was written; this bounds what a power cut loses.
constexpr std::chrono::seconds sync_period{5};

/// The text from `offset` to the next line end; absent if the file ends first.
std::optional<std::string> line_at(std::FILE* file, std::int64_t offset) {
    std::string line;
    std::array<char, 512> block{};
    for (;;) {
        const ssize_t count = pread(fileno(file), block.data(), block.size(), offset);
        if (count <= 0) return std::nullopt;
        const std::string_view read{block.data(), static_cast<std::size_t>(count)};
        const std::size_t end = read.find('\n');
        line += read.substr(0, end);
        if (end != std::string_view::npos) return line;
        offset += count;
    }
}

/// A record lock, which the forked workers do not inherit: it ends the moment that we are killed.
bool is_held_by_another(std::FILE* file) {
    struct flock whole {};
    whole.l_type = F_WRLCK;
    return fcntl(fileno(file), F_SETLK, &whole) != 0 && (errno == EACCES || errno == EAGAIN);
}

}  // namespace

Journal::Journal(std::size_t points, std::string_view notes)
    : file_{std::tmpfile(), std::fclose}, missing_(points, true) {
    if (!file_) throw RunError{fmt::format("cannot make a temporary file: {}; pass -o FILE", std::strerror(errno))};
    remember_inputs(notes);
}

Journal::Journal(std::filesystem::path path, std::size_t points, std::uint64_t fingerprint, bool resume,
                 std::string_view notes)
    : path_{std::move(path)}, file_{std::fopen(path_.c_str(), "a+e"), std::fclose}, missing_(points, true) {
    const Place place{printable(path_.string())};
    if (!file_)
        throw InputError{place, fmt::format("cannot write here: {}; choose another output", std::strerror(errno))};
    if (is_held_by_another(file_.get())) {
        throw InputError{place, "another sweep is writing this output; wait for it, or choose another name"};
    }
    const std::string heading = fmt::format("{}{:016x}", heading_start, fingerprint);
    read_rows(heading, resume);
    if (end_ > 0) refuse_changed_inputs(notes);
    remember_inputs(notes);
    // This drops a line that the kill cut short.
    if (ftruncate(fileno(file_.get()), end_) != 0) throw InputError{place, "this must be a plain file; remove it"};
    if (end_ == 0) append(heading + std::string{notes});
}

void Journal::read_rows(const std::string& heading, bool resume) {
    const Place place{printable(path_.string())};
    const std::optional<std::string> found = line_at(file_.get(), 0);
    if (!found) return;
    if (!starts_with(*found, heading_start)) {
        throw InputError{place, "a sweep keeps its rows under this name, but this file is something else; move it"};
    }
    auto offset = static_cast<std::int64_t>(found->size() + 1);
    if (!line_at(file_.get(), offset)) return;
    remember_inputs(*found);
    if (without_notes(*found) != heading) {
        if (resume) refuse_changed_inputs("");
        throw InputError{place,
                         "this holds the rows of an unfinished sweep with other axes or another scenario; "
                         "resume that one as it was, delete this file, or choose another output"};
    }
    if (!resume) {
        throw InputError{place, "this holds the rows of an unfinished sweep; add --resume to keep them, or delete it"};
    }
    while (const auto line = line_at(file_.get(), offset)) {
        remember_inputs(*line);
        index(*line, offset);
        offset += static_cast<std::int64_t>(line->size() + 1);
    }
    end_ = offset;
}

void Journal::refuse_changed_inputs(std::string_view notes) const {
    const auto refuse = [&](const std::string& input, std::string_view fault) {
        throw InputError{Place{printable(path_.string())},
                         fmt::format("{} {}; resume the sweep as it was, delete this file to start again, or choose "
                                     "another output",
                                     input == own_program ? "the program" : quote(input), fault)};
    };
    for (const auto& [input, digest] : inputs_) {
        if (present_version(input).digest != digest) refuse(input, "has changed since these rows were made");
    }
    for (const FileVersion& input : notes_in(notes)) {
        if (input.digest != 0 && inputs_.count(input.path) == 0) refuse(input.path, "was not used for these rows");
    }
}

void Journal::remember_inputs(std::string_view line) {
    for (const FileVersion& input : notes_in(line)) {
        if (inputs_.try_emplace(input.path, input.digest).first->second == input.digest) continue;
        throw RunError{fmt::format("{} changed while the sweep ran, or differs between its machines; {}",
                                   quote(input.path),
                                   path_.empty() ? "run it again" : "restore it, then add --resume")};
    }
}

void Journal::index(std::string_view line, std::int64_t offset) {
    const std::optional<SweepRow> row = decode_row(without_notes(line));
    if (!row || row->point >= missing_.size() || !missing_[row->point]) return;
    missing_[row->point] = false;
    const Score score = row->score();
    entries_.set(row->point, {offset, score.time_s, score.energy_j, score.peak_c, score.latency_s,
                              score.missed_deadlines, score.sustained_hz, score.iterations});
    ++finished_;
}

void Journal::append(std::string_view line) {
    const std::string whole = std::string{line} + '\n';
    if (std::fwrite(whole.data(), 1, whole.size(), file_.get()) != whole.size() || std::fflush(file_.get()) != 0) {
        throw RunError{path_.empty() ? fmt::format("cannot write a temporary file: {}", std::strerror(errno))
                                     : fmt::format("cannot write {}: {}; make room, then add --resume",
                                                   quote(path_.string()), std::strerror(errno))};
    }
    end_ += static_cast<std::int64_t>(whole.size());
}

void Journal::add(std::string_view line) {
    remember_inputs(line);
    const std::int64_t offset = end_;
    append(line);
    index(line, offset);
    if (const auto now = std::chrono::steady_clock::now(); !path_.empty() && now - last_sync_ > sync_period) {
        fdatasync(fileno(file_.get()));
        last_sync_ = now;
    }
}

Score Journal::score(std::size_t point) const {
    const Entry kept = entries_[point];
    return {kept.time_s,           kept.energy_j,     kept.peak_c,    kept.latency_s,
            kept.missed_deadlines, kept.sustained_hz, kept.iterations};
}

SweepRow Journal::row(std::size_t point) const {
    const std::optional<SweepRow> row =
        decode_row(without_notes(line_at(file_.get(), entries_[point].offset).value_or("")));
    if (!row) throw RunError{fmt::format("the row of point {} cannot be read back; run again with --resume", point)};
    return *row;
}

void Journal::discard() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove(path_, ignored);
}

}  // namespace soctwin
