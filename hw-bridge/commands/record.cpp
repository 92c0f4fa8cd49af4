#include <fmt/core.h>
#include <sys/resource.h>

#include <nlohmann/json.hpp>

#include "common/child_process.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/files/companion.hpp"
#include "common/files/output_file.hpp"
#include "common/files/temporary_folder.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/commands/interposed_program.hpp"
#include "hw-bridge/interposer/graphics/frame_format.hpp"
#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/record/frame_workload.hpp"
#include "hw-bridge/record/graphics_capture.hpp"
#include "hw-bridge/record/replay_file.hpp"
#include "hw-bridge/record/thread_sampler.hpp"
#include "hw-bridge/record/thread_workload.hpp"
#include "hw-bridge/session/recording.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// Of the programs that this one has started and seen end.
Seconds children_running() {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    const auto seconds = [](timeval time) {
        return Seconds{static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec)};
    };
    return seconds(used.ru_utime) + seconds(used.ru_stime);
}

/// Returns whether it wrote the workload. `running` is what the kernel says that all the threads took.
bool write_threads(const std::vector<ThreadHistory>& threads, const Board& board, Seconds running,
                   const fs::path& workload) {
    // A shorter program is over within a look or two.
    constexpr Seconds least_running = milliseconds(20);
    constexpr double least_seen = 0.9;
    write_file(workload.parent_path() / "threads.csv", threads_as_table(threads, board));
    const ThreadSample total = total_of(threads);
    if (total.running + least_running < least_seen * running) {
        cli::warn(
            fmt::format("the recorded threads hold {} of the program's {} on the CPUs; the rest was in threads too "
                        "short to be seen",
                        to_text(total.running, 3), to_text(running, 3)));
    }
    if (total.running < least_running) return false;
    if (total.cycles == 0) {
        cli::warn("this machine tells neither its clock nor its cycles, so the threads cannot become a workload");
        return false;
    }
    write_file(workload, yaml::emit(threads_as_workload(threads, board)));
    return true;
}

/// A program too short to be seen is taken to have had the present clock.
Hertz mean_clock(const std::vector<ThreadHistory>& threads, ThreadSampler& sampler) {
    const ThreadSample total = total_of(threads);
    return total.cycles > 0 ? total.cycles / total.running : sampler.clock_of(0);
}

ChildProcess::Setup setup_of(const Arguments& flags, const fs::path& raw, const fs::path& layers) {
    Bytes budget{1U << 30U};
    read_flag(flags, "--save-limit",
              [&](const yaml::Value& value) { budget = value.quantity<Bytes>(yaml::non_negative); });
    ChildProcess::Setup setup = interposed_program(flags);
    if (!has_interposer())
        cli::warn(fmt::format("there is no {} beside this program, so only the sensors are captured", interposer_name));
    setup.environment.push_back(fmt::format("{}={}", record_folder_variable, raw.string()));
    setup.environment.push_back(fmt::format("{}={:.0f}", record_budget_variable, budget.value()));
    if (has_interposer()) setup.environment.push_back(enable_vulkan_layer(layers, companion_path(interposer_name)));
    read_flag(flags, "--gpu-timing", [&](const yaml::Value& value) {
        value.one_of({"queries", "fences"}, "way of timing");
        setup.environment.push_back(fmt::format("{}={}", gpu_timing_variable, value.text()));
    });
    return setup;
}

void warn_of(const RecordedCalls& recorded, const RecordedFrames& drawn, bool has_threads) {
    for (const std::string& problem : recorded.problems) cli::warn(printable(problem));
    for (const std::string& gap : recorded.gaps) cli::warn("the workload is incomplete: " + printable(gap));
    if (recorded.calls == 0 && drawn.calls.empty() && !has_threads)
        cli::warn(
            "no OpenCL call was seen, and no graphics call; a program that is linked statically cannot be traced");
    if (!drawn.calls.empty() && drawn.frames.empty() && recorded.calls == 0)
        cli::warn("the program made graphics calls, but no frame ended through EGL or Vulkan; GLX is not traced");
    const auto is_timed = [](const MeasuredFrame& frame) { return frame.gpu.has_value(); };
    if (!drawn.frames.empty() && std::none_of(drawn.frames.begin(), drawn.frames.end(), is_timed))
        cli::warn(
            "the driver gave no frame's time on the GPU, so the workload's GPU does nothing; try --gpu-timing fences");
    if (drawn.threads > 1)
        cli::warn(fmt::format(
            "{} threads ended frames; the workload takes them in turn, so if they ran at once it is too slow",
            drawn.threads));
    if (drawn.other_frames > 0)
        cli::warn(
            fmt::format("{} frames of other processes or APIs are left out; record one at a time", drawn.other_frames));
}

void print_frames(const RecordedFrames& drawn, const yaml::Node& game, const fs::path& workload) {
    if (drawn.frames.empty()) return;
    std::uint64_t calls = 0;
    for (const auto& each : drawn.calls) calls += each.second;
    fmt::print(stderr,
               "recorded {} frames and {} graphics calls; inferred in_flight: {}, rate: {}\n"
               "simulate them with: soctwin simulate --platform P --workload {}\n",
               drawn.frames.size(), calls, yaml::text_at(game, "applications.game.in_flight"),
               yaml::text_at(game, "applications.game.rate", "none"), printable(workload.string()));
}

/// The program must not see the PoCL devices that the bridge would set up for a platform.
PlatformMap names_only(const PlatformMap& platform) {
    PlatformMap names;
    names.name = platform.name;
    names.hints = platform.hints;
    return names;
}

struct ProgramRun {
    Seconds start;
    Seconds end;
    /// Of all its threads.
    Seconds running;
    Hertz clock;
    std::vector<ThreadHistory> threads;
    int exit_status;
    /// By the heat guard.
    bool was_stopped;
};

ProgramRun watch(const ChildProcess::Setup& setup, Rig& rig) {
    pin_thread({});
    const Seconds earlier_running = children_running();
    const Seconds start = now();
    ChildProcess program{setup};
    outlive_interrupts();
    ThreadSampler sampler{program.id(), start};
    for (Seconds next_look = start; !program.status() && !rig.monitor.must_stop();) {
        sleep_for(milliseconds(2));
        if (now() >= next_look) next_look = now() + sampler.look();
    }
    const bool was_stopped = !program.status();
    program.stop();
    const Seconds end = now();
    const std::vector<ThreadHistory> threads = sampler.finish();
    const Seconds running = children_running() - earlier_running;
    rig.monitor.detach();
    return {start, end, running, mean_clock(threads, sampler), threads, program.wait(), was_stopped};
}

/// `replay` is empty if there is nothing to replay.
void print_kernels(const RecordedCalls& recorded, const ProgramRun& run, const std::string& replay) {
    fmt::print(stderr, "recorded {} OpenCL calls and {} kernels in {}{}\n", recorded.calls, recorded.kernels,
               to_text(run.end - run.start, 4),
               replay.empty() ? "" : "; replay them with: soctwin-bridge run " + printable(replay));
}

int record(const Arguments& flags) {
    const fs::path folder = fs::absolute(*flags.value("--output"));
    check_capture_folder(folder);
    check_vacant(folder);
    const fs::path raw = folder / ".raw";
    const TemporaryFolder layers;
    const ChildProcess::Setup setup = setup_of(flags, raw, layers.path());

    Rig rig{names_only(read_platform_flag(flags)), read_rig_flags(flags)};
    rig.check_guard();
    rig.prepare_sensors();
    Recording recording{
        rig, folder, {TraceOrigin::measured, "", {{"experiment", "record"}, {"command", join(setup.words, " ")}}}};
    fs::create_directory(raw);
    const ProgramRun run = watch(setup, rig);
    recording.add_timing(run.start, run.end);
    recording.add_result("exit_status", run.exit_status);
    const auto add_span = [&](const Span& span) { recording.add_span(span); };
    RecordedCalls recorded = read_recorded_calls(raw, add_span);
    const RecordedFrames drawn = read_recorded_frames(raw, add_span);
    const bool has_frames = !drawn.frames.empty();
    const fs::path of_frames = folder / (recorded.kernels > 0 ? "frames.yaml" : "workload.yaml");
    const RecordedProgram as_run{setup.words, raw, run.start, run.end, run.clock};
    bool has_launches = false;
    yaml::Node game;
    const bool has_replay = cli::attempt_output([&] {
        has_launches = write_replay(as_run, recorded, folder);
        add_frames(drawn, recording, folder);
        if (!has_frames) return;
        const Hertz gpu_clock = mean_gpu_clock(drawn, recording, folder);
        game = frames_as_workload(drawn, run.clock, gpu_clock);
        write_file(of_frames, yaml::emit(game));
    });
    if (has_replay) {
        fs::remove_all(raw);
    } else {
        cli::warn("the raw recording is kept in " + printable(raw.string()));
    }
    // Kernels or frames take the usual name. A CPU device's workers are among the threads, so the two do not add up.
    const fs::path of_threads = folder / (recorded.kernels > 0 || has_frames ? "threads.yaml" : "workload.yaml");
    bool has_threads = false;
    cli::attempt_output([&] { has_threads = write_threads(run.threads, rig.board, run.running, of_threads); });
    const char* const status = has_replay ? "complete" : "failed";
    cli::attempt_output([&] { recording.finish(run.was_stopped ? "overheated" : status); });

    warn_of(recorded, drawn, has_threads);
    const std::string workload = folder / "workload.yaml";
    if (flags.has("--json")) {
        cli::print_json({{"time_s", (run.end - run.start).value()},
                         {"exit_status", run.exit_status},
                         {"calls", recorded.calls},
                         {"kernels", recorded.kernels},
                         {"frames", drawn.frames.size()},
                         {"workload", is_present(workload) ? cli::Json(workload) : cli::Json()},
                         {"incomplete", recorded.gaps},
                         {"threads", run.threads.size()},
                         {"threads_workload", has_threads ? cli::Json(of_threads.string()) : cli::Json()}});
    } else {
        if (recorded.calls > 0 || !has_frames) print_kernels(recorded, run, has_launches ? workload : "");
        print_frames(drawn, game, of_frames);
        if (has_threads && !has_frames) {
            fmt::print(stderr, "recorded {} thread{}; simulate with: soctwin simulate --platform P --workload {}\n",
                       run.threads.size(), run.threads.size() == 1 ? "" : "s", printable(of_threads.string()));
        }
    }
    if (run.was_stopped) throw RunError{"the program was stopped: " + rig.monitor.guard().alarm()};
    if (run.exit_status != 0)
        throw RunError{
            fmt::format("{} ended with status {}; the capture is kept", quote(setup.words[0]), run.exit_status)};
    if (!recorded.gaps.empty())
        throw RunError{"the workload is incomplete; the capture and what could be followed are kept"};
    return 0;
}

}  // namespace

Command record_command() {
    using Kind = Option::Kind;
    const std::vector<Option> own{
        {"-o,--output", Kind::value, "DIR", "The folder for the capture and the workload", true},
        {"--save-limit", Kind::value, "SIZE", "Save at most this much of the program's buffers (1GiB)"},
        {"--gpu-timing", Kind::value, "HOW",
         "Time frames by 'fences', or by timer 'queries' where the driver has them"},
        platform_flag(),
        cli::json_option()};
    return {"record", "Capture any program beside the sensors, and turn its kernels, frames and threads into workloads",
            "soctwin-bridge record -o app-capture -- ./app --size 512",
            joined({program_flags(), own, sensor_flags(), sampling_flags()}), record};
}

}  // namespace soctwin::bridge
