#include "hw-bridge/record/graphics_capture.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/files/output_file.hpp"
#include "common/trace/channel_mean.hpp"
#include "hw-bridge/system/software_renderer.hpp"

namespace soctwin::bridge {

std::string enable_vulkan_layer(const fs::path& folder, const fs::path& library) {
    const fs::path layers = folder / "vulkan" / "implicit_layer.d";
    fs::create_directories(layers);
    const nlohmann::json layer{{"name", "VK_LAYER_SOCTWIN_record"},
                               {"type", "GLOBAL"},
                               {"library_path", library.string()},
                               {"api_version", "1.4.0"},
                               {"implementation_version", "1"},
                               {"description", "Records calls and frames"},
                               {"functions", {{"vkNegotiateLoaderLayerInterfaceVersion", "soctwin_negotiate_layer"}}},
                               {"disable_environment", {{"SOCTWIN_NO_VULKAN_LAYER", "1"}}}};
    write_file(layers / "soctwin.json", nlohmann::json{{"file_format_version", "1.1.2"}, {"layer", layer}}.dump());
    // Programs look for their own data in these too, so ours comes last.
    const char* others = std::getenv("XDG_DATA_DIRS");
    return fmt::format("XDG_DATA_DIRS={}:{}",
                       others != nullptr && *others != '\0' ? others : "/usr/local/share:/usr/share", folder.string());
}

void add_frames(const RecordedFrames& recorded, Recording& recording, const fs::path& folder) {
    if (recorded.calls.empty()) return;
    recording.add_result("frames", std::to_string(recorded.frames.size()));
    for (const auto& [function, calls] : recorded.calls)
        recording.add_result("calls." + function, std::to_string(calls));
    if (recorded.frames.empty()) return;
    recording.add_result("frame_end", recorded.presents ? "present" : "wait");
    recording.add_result("gpu_timing", recorded.gpu_timing.empty() ? "none" : recorded.gpu_timing);
    recording.add_result("device.gpu", recorded.renderer);
    if (is_software_renderer(recorded.renderer)) recording.add_result("stand_in", "gpu ran on a software renderer");
    std::vector<MeasuredFrame> frames = recorded.frames;
    for (MeasuredFrame& frame : frames) {
        frame.start -= recording.origin();
        frame.end -= recording.origin();
    }
    write_file(folder / frame_table_file, frames_as_table(frames));
}

Hertz mean_gpu_clock(const RecordedFrames& recorded, Recording& recording, const fs::path& folder) {
    if (is_software_renderer(recorded.renderer)) return {};
    recording.flush();
    const Trace trace = read_capture(folder);
    for (const char* name : {"gpu", "nvidia0"}) {
        const auto mean_mhz =
            mean_between(trace.find(ChannelKind::frequency, name), recorded.frames.front().end - recording.origin(),
                         recorded.frames.back().end - recording.origin());
        if (mean_mhz) return megahertz(*mean_mhz);
    }
    return {};
}

}  // namespace soctwin::bridge
