#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/trace/capture_folders.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/control/emergency.hpp"
#include "hw-bridge/session/measured_run.hpp"

namespace soctwin::bridge {
namespace {

constexpr Seconds longest_cool_down{600};

struct Dump {
    std::size_t buffer;
    fs::path file;
};

std::vector<Dump> reserve_dumps(const Arguments& flags, const KernelProgram& program) {
    std::vector<std::string> names;
    for (const Buffer& buffer : program.buffers) names.push_back(buffer.name);
    std::vector<Dump> dumps;
    for (const std::string& text : flags.values("--dump")) {
        const Place place{printable("--dump " + text)};
        const std::string name = text.substr(0, text.find('='));
        if (name.size() + 1 >= text.size()) throw InputError{place, "expected BUFFER=FILE, like y=y.bin"};
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end())
            throw InputError{place, fmt::format("unknown buffer {}; {}", quote(name), suggest(name, names))};
        dumps.push_back({static_cast<std::size_t>(found - names.begin()), text.substr(name.size() + 1)});
        cli::reserve_output(dumps.back().file, FileKind::buffer);
    }
    return dumps;
}

RunOptions read_run_flags(const Arguments& flags) {
    RunOptions options;
    read_flag(flags, "--warm-up", [&](const yaml::Value& value) { options.warm_up = value.whole(0, 1'000'000); });
    read_flag(flags, "--chunk-time", [&](const yaml::Value& value) {
        options.execution.piece_time = value.quantity<Seconds>(yaml::positive);
    });
    read_flag(flags, "--memory", [&](const yaml::Value& value) {
        const std::size_t chosen = value.one_of({"auto", "mapped", "copied"}, "way to reach memory");
        if (chosen > 0) options.execution.memory = chosen == 1 ? MemoryPath::mapped : MemoryPath::copied;
    });
    return options;
}

void print_run_json(const std::vector<Target>& targets, const RunTotals& totals,
                    const std::optional<Verification>& verdict) {
    cli::Json devices = cli::Json::array();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const OpenClDevice& device = *targets[i].lanes[0].device;
        devices.push_back({{"name", targets[i].name},
                           {"index", device.index},
                           {"opencl_name", device.name},
                           {"work_groups", totals.targets[i].work_groups},
                           {"busy_s", totals.targets[i].busy.value()},
                           {"transfer_s", totals.targets[i].transfer.time.value()}});
    }
    cli::Json document{{"time_s", totals.interval.length().value()},
                       {"merge_s", totals.merge.time.value()},
                       {"staging_s", totals.staging.value()},
                       {"verified", nullptr}};
    if (verdict) {
        document["verified"] = verdict->mismatch.empty();
        document["verified_against"] = verdict->against;
        document["largest_error"] = verdict->largest_error;
    }
    if (totals.sustained) {
        document["iterations"] = totals.iterations;
        document["sustained"] = {{"first_hz", totals.sustained->first_hz},
                                 {"last_hz", totals.sustained->last_hz},
                                 {"mean_hz", totals.sustained->mean_hz}};
    }
    document["devices"] = devices;
    cli::print_json(document);
}

void print_run_text(const std::vector<Target>& targets, const RunTotals& totals,
                    const std::optional<Verification>& verdict) {
    Table table{"lrrrl"};
    table.add({"device", "work-groups", "kernels", "transfers", "OpenCL device"});
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const TargetTotals& own = totals.targets[i];
        table.add({targets[i].name, std::to_string(own.work_groups), to_text(own.busy, 4),
                   to_text(own.transfer.time, 4), targets[i].description()});
    }
    cli::print(fmt::format("time {}, of which merging {}; staging before and after {}\n\n{}",
                           to_text(totals.interval.length(), 4), to_text(totals.merge.time, 4),
                           to_text(totals.staging, 4), table.text()));
    if (totals.sustained) {
        cli::print(fmt::format("\n{} iterations: {:.4g} a second in the last tenth, {:.4g} in the first\n",
                               totals.iterations, totals.sustained->last_hz, totals.sustained->first_hz));
    }
    if (verdict && verdict->mismatch.empty()) {
        cli::print(fmt::format("\nverified against {}; largest relative difference {:.2g}\n", verdict->against,
                               verdict->largest_error));
    }
}

/// A CPU device runs kernels inside this process, so a kernel's bad access crashes the bridge.
void explain_crashes() {
    const EmergencyAccess emergency;
    emergency->crash_message =
        "error: a bad memory access ended the run, most likely a kernel's; check each buffer's 'count' against the "
        "elements that its kernels reach\n";
}

int run(const Arguments& flags) {
    explain_crashes();
    const RunOptions options = read_run_flags(flags);
    const RigOptions rig_options = read_rig_flags(flags);
    const RunPlan plan = read_run_plan(load_run_document(flags.value("SCENARIO").value_or(""), read_overrides(flags)));
    const auto folder = flags.value("--output");
    if (folder) {
        check_capture_folder(*folder);
        check_room_for_capture(*folder);
        note_output(*folder);
    }
    const std::vector<Dump> dumps = reserve_dumps(flags, plan.program);

    if (const auto gap = plan.program.workload.gap_warning()) cli::warn(*gap);
    Rig rig{plan.platform, rig_options};
    if (folder) rig.prepare_sensors();
    MeasuredRun measured{rig, plan, options};
    TraceHeader header = measured.header();
    if (plan.start) {
        if (const auto how_warm = rig.cool_down(*plan.start, longest_cool_down))
            header.attributes["not_cooled"] = *how_warm;
    }
    std::optional<Recording> recording;
    if (folder) recording.emplace(rig, *folder, std::move(header));
    const RunTotals totals = measured.run(recording ? &*recording : nullptr);
    if (recording && totals.was_stopped) recording->finish("overheated");
    if (recording && !totals.was_stopped) cli::attempt_output([&] { recording->finish("complete"); });
    rig.settings.restore();
    if (totals.was_stopped) throw RunError{"the load was stopped: " + rig.monitor.guard().alarm()};

    for (const Dump& dump : dumps) {
        const HostArray& content = measured.execution().content(dump.buffer);
        cli::save_output(dump.file, {reinterpret_cast<const char*>(content.data()), content.size()});
    }
    // Under a duration nothing else has checked what is dumped.
    const auto verdict =
        flags.has("--verify") || (plan.duration && !dumps.empty()) ? std::optional{measured.verify()} : std::nullopt;
    (flags.has("--json") ? print_run_json : print_run_text)(measured.targets(), totals, verdict);
    if (verdict && !verdict->mismatch.empty()) throw RunError{"the results are wrong: " + verdict->mismatch};
    return 0;
}

}  // namespace

Command run_command() {
    using Kind = Option::Kind;
    const std::vector<Option> own{
        {"SCENARIO", Kind::value, "", "A workload, or the scenario that 'soctwin simulate' takes"},
        {"--verify", Kind::flag, "",
         "Compare with a recorded program's output, the C++ reference, or a run on one device"},
        {"--dump", Kind::values, "BUFFER=FILE", "Write a buffer's raw bytes after the last iteration"},
        {"-o,--output", Kind::value, "DIR", "Capture the sensors and kernel spans in this folder"},
        {"--warm-up", Kind::value, "N", "Untimed iterations before the run"},
        {"--chunk-time", Kind::value, "TIME", "Cut launches into enqueues of about this length"},
        {"--memory", Kind::value, "WAY", "auto, mapped or copied: how devices reach the buffers"},
        cli::json_option()};
    std::vector<Option> sensors = sensor_flags();
    for (Option& option : sensors) {
        // The others matter only to a capture.
        if (option.names != sysroot_flag().names && option.names != channel_flag().names) option.needs = "--output";
    }
    std::vector<Option> scenario = scenario_options();
    // The bridge runs no network.
    scenario.erase(
        std::find_if(scenario.begin(), scenario.end(), [](const Option& each) { return each.names == "--mapping"; }));
    return {"run", "Run a workload split over OpenCL devices",
            "soctwin-bridge run polybench/gemm --split 0=0.3,1=0.7 --verify\n"
            "soctwin-bridge run exynos5422 --freq big=1400MHz -o syrk-capture",
            joined({own, scenario, mapping_flags(), sensors, sampling_flags()}), run};
}

}  // namespace soctwin::bridge
