#include <cmath>

#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/campaign/campaign.hpp"
#include "hw-bridge/live/live_launch.hpp"
#include "hw-bridge/record/frame_workload.hpp"
#include "hw-bridge/record/replay_file.hpp"
#include "tests/fuzz/targets.hpp"
#include "workloads/coherence/footprint.hpp"

namespace soctwin::test {
namespace {

using namespace bridge;

/// The bridge's own logs are no input of the user's, so damage there is a RunError.
template <typename Action>
void allowing_damage(Action action) {
    allowing_refusal<RunError>([&] { allowing_refusal(action); });
}

void check_span(const Span& span) {
    require(std::isfinite(span.start.value()) && std::isfinite(span.end.value()), "finite spans");
}

void replay_calls(const fs::path& logs, const fs::path& folder) {
    RecordedCalls recorded = read_recorded_calls(logs, check_span);
    if (!write_replay({{"program"}, logs, Seconds{1}, Seconds{9}, Hertz{1e9}}, recorded, folder)) return;
    load_workload(folder / "workload.yaml");
}

void replay_frames(const fs::path& logs) {
    const RecordedFrames drawn = read_recorded_frames(logs, check_span);
    if (!drawn.frames.empty()) yaml::emit(frames_as_workload(drawn, Hertz{1e9}, Hertz{}));
}

void take_launch(const SplitLink::Message& message, const std::string& source) {
    const LiveLaunch launch = read_live_launch(message, {source, ""}, inspect_kernel(source, "k"));
    require(launch.range().groups() > 0, "a launch has work-groups");
    for (const Footprint& footprint : footprints_of(launch.program, 0)) footprint.use_by({0, 1}, BufferCopies::host);
}

}  // namespace

void feed_recording(const std::string& bytes, const fs::path& scratch) {
    // Writing a replay moves files, so each input starts afresh.
    const fs::path folder = scratch / "recording";
    const fs::path logs = folder / "raw";
    fs::remove_all(folder);
    fs::create_directories(logs);
    write_files(bytes, logs, {"7.log", "7.contents", "7.1.cl", "gl.frames", "message", "gl.counts"});
    write_files("01234567\f01234567\f01234567", logs, {"7.1.bin", "7.inputs", "7.outputs"});
    const std::vector<std::string> parts = parts_of(bytes, 6);
    allowing_damage([&] { replay_calls(logs, folder); });
    allowing_damage([&] { replay_frames(logs); });
    allowing_damage([&] { take_launch(split(parts[4], '\n'), parts[2]); });
}

void feed_campaign(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch, {"campaign.yaml", "cores", "other.yaml"});
    allowing_refusal([&] {
        const CpuList cpus = parse_cpu_list(parts_of(bytes, 3)[1]);
        require(parse_cpu_list(cpu_list_text(cpus)) == cpus, "a list of cores reads back");
    });
    // Its root holds no sys/, so nothing of this machine is looked at.
    const Board board{scratch, "made-up", "", {{"little", {0, 1, 2, 3}}, {"big", {4, 5, 6, 7}}}, {}, ""};
    // A RunError says that there is no OpenCL, whose devices a run without a platform names.
    allowing_damage([&] { read_experiments(load_campaign(scratch / "campaign.yaml", std::nullopt), board); });
}

}  // namespace soctwin::test
