#include "hw-bridge/record/recorded_frames.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "common/text/strings.hpp"
#include "hw-bridge/interposer/graphics/frame_format.hpp"
#include "hw-bridge/record/log_forms.hpp"
#include "hw-bridge/record/whole_line.hpp"

namespace soctwin::bridge {
namespace {

struct Record {
    std::vector<std::string> cells;

    bool is(std::string_view kind, std::size_t size) const { return cells.size() == size && cells[0] == kind; }
    double number(std::size_t cell) const { return logged_number(cells[cell]); }
    std::uint64_t count(std::size_t cell) const { return static_cast<std::uint64_t>(number(cell)); }
    Seconds time(std::size_t cell) const { return Seconds{number(cell)}; }
    bool is_segment() const { return is("segment", 9); }
};

void for_each_record(const fs::path& log, const std::function<void(const Record&)>& visit) {
    std::ifstream stream{log};
    for (std::string line; read_whole_line(stream, line);) visit({split(line, '\t')});
}

/// Whether it presents, and its frames. A log that presents ranks above any that does not.
std::pair<bool, std::size_t> count_frames(const fs::path& log) {
    std::size_t presents = 0;
    std::size_t segments = 0;
    for_each_record(log, [&](const Record& record) {
        segments += record.is_segment() ? 1U : 0U;
        presents += record.is_segment() && record.cells[2] == "present" ? 1U : 0U;
    });
    // One picture shown before many frames off screen is a splash.
    const bool does_present = presents > 1 || (presents == 1 && segments < 4);
    return {does_present, does_present ? presents : segments};
}

class FrameReader {
public:
    FrameReader(RecordedFrames& recorded, const std::function<void(const Span&)>& on_span)
        : recorded_{recorded}, on_span_{on_span} {}

    void read(const Record& record) {
        if (record.is("start", 2)) last_end_ = record.time(1);
        if (record.is_segment()) add_segment(record);
        if (record.is("gpu", 4)) add_gpu_time(record);
        if (record.is("device", 3)) {
            recorded_.renderer = record.cells[1];
            if (recorded_.gpu_timing != "fences") recorded_.gpu_timing = record.cells[2];
        }
    }

    void finish() {
        recorded_.threads = threads_.size();
        for (const auto& [frame, time] : gpu_times_) {
            if (frame < recorded_.frames.size()) recorded_.frames[frame].gpu = time;
        }
    }

private:
    struct ThreadTotals {
        Seconds working;
        Seconds running;
    };

    void add_segment(const Record& record) {
        if (frame_of_segment_.empty()) first_segment_ = record.count(8);
        frame_of_segment_.push_back(recorded_.frames.size());
        has_drained_ = has_drained_ || record.cells[2] == "drain";
        if (recorded_.presents && record.cells[2] != "present") return;
        recorded_.drained_frames += std::exchange(has_drained_, false) ? 1U : 0U;
        // A forked child has no first call of its own.
        if (last_end_ == Seconds{}) last_end_ = record.time(1);
        const ThreadTotals before = std::exchange(threads_[record.cells[3]], {record.time(4), record.time(5)});
        const Seconds all = record.time(6) - std::exchange(process_running_, record.time(6));
        const Seconds end = std::max(record.time(1), last_end_);
        const MeasuredFrame frame{std::exchange(last_end_, end),
                                  end,
                                  std::max(record.time(4) - before.working, Seconds{}),
                                  std::max(all - (record.time(5) - before.running), Seconds{}),
                                  std::nullopt,
                                  record.number(7) - std::exchange(calls_, record.number(7))};
        recorded_.frames.push_back(frame);
        on_span_({"frames", "frame", frame.start, frame.end, 0});
    }

    /// Its segment may not have ended yet.
    void add_gpu_time(const Record& record) {
        const std::uint64_t segment = record.count(1) - first_segment_;
        gpu_times_[segment < frame_of_segment_.size() ? frame_of_segment_[static_cast<std::size_t>(segment)]
                                                      : recorded_.frames.size()] += record.time(3);
        const Seconds start = std::max(record.time(2), gpu_end_);
        gpu_end_ = start + record.time(3);
        on_span_({"gpu", "draw", start, gpu_end_, 0});
    }

    RecordedFrames& recorded_;
    const std::function<void(const Span&)>& on_span_;
    std::vector<std::size_t> frame_of_segment_;
    std::map<std::size_t, Seconds> gpu_times_;
    std::map<std::string, ThreadTotals> threads_;
    Seconds process_running_;
    Seconds last_end_;
    Seconds gpu_end_;
    double calls_ = 0;
    std::uint64_t first_segment_ = 0;
    bool has_drained_ = false;
};

}  // namespace

RecordedFrames read_recorded_frames(const fs::path& folder, const std::function<void(const Span&)>& on_span) {
    RecordedFrames recorded;
    for (const fs::path& table : find_paths(folder, {"*.counts"})) {
        std::ifstream stream{table, std::ios::binary};
        for (CallCount count{}; stream.read(reinterpret_cast<char*>(&count), sizeof count);) {
            count.name.back() = '\0';
            if (count.calls > 0) recorded.calls[count.name.data()] += count.calls;
        }
    }
    std::pair<bool, std::size_t> most;
    fs::path main_log;
    for (const fs::path& log : find_paths(folder, {"*.frames"})) {
        for_each_record(log, [&](const Record& record) {
            if (record.is("call", 4)) on_span({"host", record.cells[1], record.time(2), record.time(3), 0});
        });
        const std::pair frames = count_frames(log);
        recorded.other_frames += frames.second;
        if (frames > most) std::tie(most, main_log) = std::pair{frames, log};
    }
    if (main_log.empty()) return recorded;
    recorded.presents = most.first;
    recorded.other_frames -= most.second;
    FrameReader reader{recorded, on_span};
    for_each_record(main_log, [&](const Record& record) { reader.read(record); });
    reader.finish();
    return recorded;
}

}  // namespace soctwin::bridge
