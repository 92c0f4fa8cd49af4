#include "common/trace/frame_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/quantile.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_rows.hpp"

namespace soctwin {

std::string frames_as_table(const std::vector<MeasuredFrame>& frames) {
    std::string table = "start_s,end_s,cpu_s,other_cpu_s,gpu_s,calls\n";
    for (const MeasuredFrame& frame : frames) {
        table += fmt::format("{:.7f},{:.7f},{:.7f},{:.7f},{},{:.0f}\n", frame.start.value(), frame.end.value(),
                             frame.cpu.value(), frame.other_cpu.value(),
                             frame.gpu ? fmt::format("{:.7f}", frame.gpu->value()) : "", frame.calls);
    }
    return table;
}

std::vector<MeasuredFrame> read_frames(const std::filesystem::path& capture, std::vector<std::string>& warnings) {
    std::vector<MeasuredFrame> frames;
    if (!is_capture(capture)) return frames;
    for (CaptureRows rows{
             capture / frame_table_file, {"start_s", "end_s", "cpu_s", "other_cpu_s", "gpu_s", "calls"}, warnings};
         rows.next();) {
        const auto time = [&](std::size_t column) { return Seconds{rows.number(column)}; };
        const MeasuredFrame frame{
            time(0),       time(1), time(2), time(3), rows.text(4).empty() ? std::nullopt : std::optional{time(4)},
            rows.number(5)};
        if (std::min({frame.length(), frame.cpu, frame.other_cpu, frame.gpu.value_or(Seconds{})}) < Seconds{})
            rows.fail("a frame must end after it starts, and its times cannot be negative; repair or delete the row");
        frames.push_back(frame);
    }
    std::stable_sort(frames.begin(), frames.end(), [](const auto& a, const auto& b) { return a.end < b.end; });
    return frames;
}

Seconds slow_frame_time(const std::vector<MeasuredFrame>& frames) {
    std::vector<Seconds> lengths(frames.size());
    std::transform(frames.begin(), frames.end(), lengths.begin(),
                   [](const MeasuredFrame& frame) { return frame.length(); });
    return 1.5 * quantile(std::move(lengths), 0.5);
}

}  // namespace soctwin
