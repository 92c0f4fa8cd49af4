#include "calibration/studies/servers/checks.hpp"

#include <fmt/core.h>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/measurements.hpp"
#include "calibration/fit/board_fit.hpp"
#include "calibration/fit/workload_runs.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "common/child_process.hpp"
#include "common/files/bundle.hpp"
#include "common/files/output_file.hpp"
#include "common/files/temporary_folder.hpp"
#include "common/quantile.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/yaml/emit.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::servers {
namespace {

namespace fs = std::filesystem;

/// The repeats of one setting.
struct Setting {
    Scenario scenario;
    /// Of one iteration.
    std::vector<double> times_s = {};
};

/// One program's captures.
struct ProgramRuns {
    std::vector<TimedRun> alone;
    std::map<Shares, Setting> settings;
};

/// Returns the file of the fitted platform.
fs::path fit_board_in(const fs::path& folder) {
    std::vector<BoardLog> logs;
    visit_logs_to_fit({(folder / "captures").string()}, "", {}, [&](Measurement each) {
        logs.push_back({each.record.name, std::move(each.trace)});
    });
    fs::path fitted = folder / "fitted.yaml";
    const yaml::Node start = load_platform_document((folder / "platform.yaml").string());
    write_file(fitted, yaml::emit(fit_board(std::move(logs), start).document));
    return fitted;
}

std::map<std::string, ProgramRuns> read_programs(const fs::path& folder, const fs::path& board) {
    const std::vector<fs::path> captures = captures_in(folder / "captures");
    std::map<std::string, ProgramRuns> programs;
    Overrides on_board;
    on_board.add(text_override("platform", board.string(), "the fitted platform"));
    visit_captures(captures, {Need::results}, [&](Measurement each) {
        if (text_attribute(each.trace, "experiment") != "run") return;
        // Only time is checked, and the runs are too short for the sensors.
        each.trace.channels.clear();
        TimedRun run = read_recorded_run(each.trace, each.record.name, on_board).measured;
        const Workload& workload = run.scenario.workload;
        if (!starts_with(workload.name, "polybench/")) return;
        ProgramRuns& program = programs[workload.name];
        program.settings.try_emplace(run.scenario.split.shares, Setting{run.scenario})
            .first->second.times_s.push_back(number_attribute(each.trace, "time_s", each.record.name).value() /
                                             static_cast<double>(workload.iterations));
        if (text_attribute(each.trace, "role") != "check") program.alone.push_back(std::move(run));
    });
    return programs;
}

/// Adds by how much each repeat misses the median of the others, which shows how far the machine can be predicted.
void add_repeat_errors(const std::vector<double>& times_s, std::vector<double>& errors) {
    for (std::size_t i = 0; times_s.size() > 1 && i < times_s.size(); ++i)
        errors.push_back(times_s[i] / median(all_but(times_s, i)) - 1);
}

Figure split_figure(const std::string& archive) {
    const TemporaryFolder folder;
    const fs::path path = bundle_root() / "results" / archive;
    if (ChildProcess{{{"tar", "-xf", path.string(), "-C", folder.path().string()}}}.wait() != 0)
        throw RunError{"tar cannot unpack " + quote(path.string())};
    const fs::path fitted = fit_board_in(folder.path());
    const Platform board = load_platform(fitted.string());
    std::vector<double> twin;
    std::vector<double> formula;
    std::vector<double> repeats;
    std::vector<std::string> notes;
    Predictions times{"s", {}};
    for (auto& [name, program] : read_programs(folder.path(), fitted)) {
        const WorkloadFit fit = fit_workload(program.alone);
        std::string note = name.substr(name.find('/') + 1);
        for (auto& [shares, setting] : program.settings) {
            if (*std::max_element(shares.begin(), shares.end()) == 1) continue;
            double by_shares_s = 0;
            for (const DeviceId id : board.processors) {
                if (shares[id] == 0) continue;
                by_shares_s =
                    std::max(by_shares_s, shares[id] * median(program.settings.at(all_on(id, board)).times_s));
            }
            apply_fit(fit, setting.scenario);
            const double measured_s = median(setting.times_s);
            const double predicted_s =
                simulate(setting.scenario).time_s / static_cast<double>(setting.scenario.workload.iterations);
            twin.push_back(predicted_s / measured_s - 1);
            formula.push_back(by_shares_s / measured_s - 1);
            add_repeat_errors(setting.times_s, repeats);
            times.points.push_back(
                {fmt::format("{} at {:g}", name, shares[board.processors.front()]), measured_s, predicted_s});
            note += fmt::format(" {:+.0f}", 100 * twin.back());
        }
        notes.push_back(note);
    }
    return {mean_size(twin), mean_size(formula),
            fmt::format("{} splits, of which a repeat misses the other repeats by {:.1f} %; the errors in %: {}",
                        twin.size(), 100 * mean_size(repeats), join(notes)),
            times};
}

}  // namespace

CheckGroup split_checks() {
    const auto check = [](const std::string& name, const std::string& what, double limit) {
        return Check{"servers/" + name,
                     what + ". The board is fitted to microbenchmarks, and each program to its runs on one device",
                     Check::Unit::fraction, limit, "max(N t_a, (1 - N) t_b)"};
    };
    return {
        {check("cpu-and-gpu", "Predicted. Mean error in the time of 13 programs, split over 14 Xeon cores and an H100",
               0.08),
         with_missed_target(check("busy-host", "Predicted. The same with an H200, on a busy host", 0.08)),
         with_missed_target(check("later-host", "Predicted. The same on another busy host", 0.08)),
         check("cpu-halves",
               "Tuned. The same for eight programs over two sets of seven Xeon cores. The rule by which their cores "
               "get uneven work was written after these captures were seen",
               0.10),
         with_missed_target(check(
             "later-halves",
             "Predicted. The same on that other host, with four other programs, after the rule was written", 0.10))},
        {},
        [](const Subject&) {
            std::vector<Figure> figures;
            for (const std::string name : {"h100", "h200", "h200-later", "halves", "halves-later"})
                figures.push_back(split_figure("xeon-" + name + ".tar.xz"));
            return figures;
        }};
}

}  // namespace soctwin::servers
