#include "hw-bridge/campaign/campaign_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cmath>
#include <deque>

#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/trace/capture_quality.hpp"
#include "hw-bridge/campaign/load_fingerprint.hpp"
#include "hw-bridge/campaign/rig_fingerprint.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"
#include "hw-bridge/session/measured_run.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

void idle(Rig& rig, Seconds time) {
    for (const Seconds end = now() + time; now() < end && !rig.monitor.must_stop();) {
        sleep_for(std::min(end - now(), rig.options.sensors.period));
    }
}

/// Cools down, and then captures the lead, the load and the rest. Returns the status.
std::string capture(Rig& rig, const Experiment& experiment, const fs::path& folder, TraceHeader header,
                    const std::string& rig_print, const std::function<void(Recording&)>& load) {
    if (const std::string program = load_fingerprint(experiment); !program.empty())
        header.attributes["load_fingerprint"] = program;
    if (experiment.cool_to) {
        if (const auto how_warm = rig.cool_down(*experiment.cool_to, experiment.cool_limit))
            header.attributes["not_cooled"] = *how_warm;
    }
    if (experiment.fan) {
        set_fan(rig.board, rig.settings, *experiment.fan);
        header.attributes["fan_duty"] = fmt::format("{:.4g}", *experiment.fan);
    }
    header.attributes["role"] = experiment.role;
    header.attributes["fingerprint"] = experiment.fingerprint;
    header.attributes["rig_fingerprint"] = rig_print;
    set_aside(folder);
    Recording recording{rig, folder, std::move(header)};
    idle(rig, experiment.lead);
    load(recording);
    idle(rig, experiment.rest);
    std::string status = rig.monitor.must_stop() ? "overheated" : "complete";
    recording.finish(status);
    return status;
}

std::string run_experiment(Rig& rig, const Experiment& experiment, const fs::path& folder) {
    const std::string rig_print = rig_fingerprint(rig, experiment);
    if (experiment.run) {
        MeasuredRun measured{rig, *experiment.run, {{}, experiment.warm_up}};
        return capture(rig, experiment, folder, measured.header(), rig_print,
                       [&](Recording& recording) { measured.run(&recording); });
    }
    TraceHeader header;
    describe(rig.set_clocks(experiment.clocks, clocked_devices(experiment, rig.board)), header);
    if (experiment.loads.empty()) {
        header.attributes["experiment"] = "idle";
        return capture(rig, experiment, folder, header, rig_print, [&](Recording& recording) {
            const Seconds start = now();
            idle(rig, experiment.duration);
            recording.add_timing(start, now());
        });
    }
    std::deque<MicrobenchmarkRun> loads;
    for (const auto& load : experiment.loads) loads.emplace_back(rig, load->benchmark, load->devices).describe(header);
    header.attributes["loaded"] = join(experiment.devices, ",");
    return capture(rig, experiment, folder, header, rig_print, [&](Recording& recording) {
        for (MicrobenchmarkRun& load : loads) load.start(experiment.duration);
        const Interval measured = loads.front().finish(recording, "");
        if (loads.size() > 1) loads.back().finish(recording, "beside.");
        recording.add_timing(measured.start, measured.end);
    });
}

void refuse_if_changed(const Rig& rig, const Experiment& experiment, const fs::path& capture, TraceHeader header) {
    const auto refuse = [&](const std::string& reason) {
        throw InputError{Place{printable(capture.string())},
                         reason + "; put that back, move the capture away, or choose a new folder"};
    };
    if (header.attributes["fingerprint"] != experiment.fingerprint) refuse("this capture was made with other settings");
    const auto program = header.attributes.find("load_fingerprint");
    if (program != header.attributes.end() && program->second != load_fingerprint(experiment))
        refuse("the load's source, launches or data have changed since this capture");
    const std::string& before = header.attributes["rig_fingerprint"];
    if (before.empty()) refuse("this capture was made with an earlier release of the bridge");
    if (const auto parts = changed_parts(before, rig_fingerprint(rig, experiment)); !parts.empty())
        refuse(fmt::format("the {} {} not as for this capture", join(parts, " and "),
                           parts.size() == 1 && parts[0].back() != 's' ? "is" : "are"));
}

}  // namespace

std::string minutes_text(Seconds time) {
    const long long seconds = std::llround(time.value());
    return seconds < 60 ? fmt::format("{} s", seconds) : fmt::format("{} min {} s", seconds / 60, seconds % 60);
}

FolderLock::FolderLock(const fs::path& folder) {
    check_capture_folder(folder);
    fs::create_directories(folder);
    folder_ = Descriptor{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    // Some network file systems have no locks, and say so by another error.
    if (flock(folder_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    throw InputError{Place{printable(folder.string())},
                     "another campaign is using this folder; let it end, or choose another"};
}

void check_against_board(const Rig& rig, const std::vector<Experiment>& experiments) {
    const bool has_fan = find_fan(rig.board.root).has_value();
    for (const Experiment& experiment : experiments) {
        if (!rig.options.keeps_clocks) checked(experiment.clocks, rig.platform, rig.clocks);
        if (has_fan || !experiment.fan) continue;
        throw InputError{
            fmt::format("{} sets the fan, and this board has none that can be set; leave out 'fan', or "
                        "let 'campaign auto' plan for this board",
                        quote(experiment.name))};
    }
}

std::vector<ExperimentOutcome> survey(const Rig& rig, const std::vector<Experiment>& experiments,
                                      const fs::path& folder) {
    std::vector<ExperimentOutcome> outcomes;
    for (const Experiment& experiment : experiments) {
        ExperimentOutcome& outcome = outcomes.emplace_back(ExperimentOutcome{"planned", ""});
        if (folder.empty() || !is_capture(folder / experiment.name)) continue;
        TraceHeader header = read_capture_header(folder / experiment.name);
        if (header.attributes["status"] != "complete" || !quality_of(header).has_results()) continue;
        refuse_if_changed(rig, experiment, folder / experiment.name, std::move(header));
        outcome.status = "kept";
    }
    return outcomes;
}

std::vector<ExperimentOutcome> run_campaign(Rig& rig, const std::vector<Experiment>& experiments,
                                            const fs::path& folder, const Notify& progress) {
    std::vector<std::string> names;
    names.reserve(experiments.size());
    for (const Experiment& experiment : experiments) names.push_back(experiment.name);
    check_campaign_folder(folder, names, rig.board.model);
    std::vector<ExperimentOutcome> outcomes = survey(rig, experiments, folder);
    Seconds left;
    for (std::size_t i = 0; i < experiments.size(); ++i)
        left += outcomes[i].status == "kept" ? Seconds{} : experiments[i].longest();
    const auto has_load = [](const Experiment& experiment) { return !experiment.devices.empty(); };
    if (std::any_of(experiments.begin(), experiments.end(), has_load)) rig.check_guard();
    rig.prepare_sensors();
    const std::size_t sensor_settings = rig.settings.count();
    const Seconds start = now();
    Seconds allowed_so_far;
    for (std::size_t i = 0; i < experiments.size(); ++i) {
        const Experiment& experiment = experiments[i];
        ExperimentOutcome& outcome = outcomes[i];
        if (outcome.status == "kept") continue;
        // Cool-downs are usually shorter than their limits. A minute's prior keeps the first estimates steady.
        const double pace = (now() - start + Seconds{60}) / (allowed_so_far + Seconds{60});
        progress(fmt::format("[{}/{}] {}, about {} left", i + 1, experiments.size(), experiment.name,
                             minutes_text(left * pace)));
        try {
            outcome.status = run_experiment(rig, experiment, folder / experiment.name);
            if (outcome.status == "overheated")
                outcome.problem = "the load was stopped: " + rig.monitor.guard().alarm();
        } catch (const std::runtime_error& error) {
            outcome = {"failed", error.what()};
        }
        if (!outcome.problem.empty()) rig.options.notify(experiment.name + ": " + outcome.problem);
        rig.settings.restore(sensor_settings);
        if (rig.monitor.must_stop()) rig.recover_from_overheating(experiment.cool_limit);
        left -= experiment.longest();
        allowed_so_far += experiment.longest();
    }
    rig.settings.restore();
    return outcomes;
}

}  // namespace soctwin::bridge
