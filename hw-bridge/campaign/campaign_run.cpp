#include "hw-bridge/campaign/campaign_run.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/trace/capture_quality.hpp"
#include "hw-bridge/campaign/load_fingerprint.hpp"
#include "hw-bridge/session/measured_run.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// How far the board must cool after it has overheated.
constexpr Kelvin overheating_margin{10};

void idle(Rig& rig, Seconds time) {
    for (const Seconds end = now() + time; now() < end && !rig.monitor.must_stop();) {
        sleep_for(std::min(end - now(), rig.options.period));
    }
}

/// Cools down, and then captures the lead, the load and the rest. Returns the status.
std::string capture(Rig& rig, const Experiment& experiment, const fs::path& folder, TraceHeader header,
                    const std::function<void(Recording&)>& load) {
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
    if (experiment.run) {
        MeasuredRun measured{rig, *experiment.run, {{}, experiment.warm_up}};
        return capture(rig, experiment, folder, measured.header(),
                       [&](Recording& recording) { measured.run(&recording); });
    }
    std::vector<std::string> clocked;
    for (const std::string& device : experiment.devices) clocked.push_back(rig.board.cluster_of(device));
    TraceHeader header;
    describe(rig.set_clocks(experiment.clocks, clocked), header);
    if (!experiment.microbenchmark) {
        header.attributes["experiment"] = "idle";
        return capture(rig, experiment, folder, header, [&](Recording& recording) {
            const Seconds start = now();
            idle(rig, experiment.duration);
            recording.add_timing(start, now());
        });
    }
    MicrobenchmarkRun loads{rig, *experiment.microbenchmark, experiment.devices};
    loads.describe(header);
    header.attributes["loaded"] = join(experiment.devices, ",");
    return capture(rig, experiment, folder, header,
                   [&](Recording& recording) { loads.run(experiment.duration, recording); });
}

}  // namespace

std::string minutes_text(Seconds time) {
    const long long seconds = std::llround(time.value());
    return seconds < 60 ? fmt::format("{} s", seconds) : fmt::format("{} min {} s", seconds / 60, seconds % 60);
}

std::vector<ExperimentOutcome> survey(const std::vector<Experiment>& experiments, const fs::path& folder) {
    std::vector<ExperimentOutcome> outcomes;
    for (const Experiment& experiment : experiments) {
        ExperimentOutcome& outcome = outcomes.emplace_back(ExperimentOutcome{experiment.name, "planned", ""});
        if (folder.empty() || !is_capture(folder / experiment.name)) continue;
        TraceHeader header = read_capture_header(folder / experiment.name);
        if (header.attributes["status"] != "complete" || !quality_of(header).has_results()) continue;
        if (header.attributes["fingerprint"] != experiment.fingerprint) {
            throw InputError{Place{printable((folder / experiment.name).string())},
                             "this capture was made with other settings; move it away, or choose a new folder"};
        }
        const auto program = header.attributes.find("load_fingerprint");
        if (program != header.attributes.end() && program->second != load_fingerprint(experiment)) {
            throw InputError{Place{printable((folder / experiment.name).string())},
                             "the load's source, launches or data have changed since this capture; restore them, move "
                             "the capture away, or choose a new folder"};
        }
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
    std::vector<ExperimentOutcome> outcomes = survey(experiments, folder);
    Seconds left;
    for (std::size_t i = 0; i < experiments.size(); ++i)
        left += outcomes[i].status == "kept" ? Seconds{} : experiments[i].longest();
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
            if (outcome.status == "overheated") outcome.problem = "the load was stopped: " + rig.monitor.overheating();
        } catch (const std::runtime_error& error) {
            outcome = {experiment.name, "failed", error.what()};
        }
        if (!outcome.problem.empty()) rig.options.notify(experiment.name + ": " + outcome.problem);
        rig.settings.restore(sensor_settings);
        if (rig.monitor.must_stop()) {
            rig.cool_down(rig.options.stop_at - overheating_margin, experiment.cool_limit);
            rig.monitor.rearm();
        }
        if (rig.monitor.must_stop())
            throw RunError{"the board does not cool down: " + rig.monitor.overheating() + ". Check its fan"};
        left -= experiment.longest();
        allowed_so_far += experiment.longest();
    }
    rig.settings.restore();
    return outcomes;
}

}  // namespace soctwin::bridge
