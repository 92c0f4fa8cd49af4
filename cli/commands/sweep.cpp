#include "sim/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/commands/sweep_report.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report/report.hpp"
#include "cli/trust_output.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/table_file.hpp"
#include "common/text/strings.hpp"
#include "sim/sweep/input_watch.hpp"
#include "sim/sweep/mpi_ranks.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin::cli {
namespace {

SweepPlan read_plan(const Arguments& arguments) {
    const LoadedScenario loaded = load_base_scenario(arguments);
    return {loaded.document,
            read_overrides(arguments),
            {arguments.values("--vary"), count_after(arguments, "--samples", 1, most_sweep_points),
             count_after(arguments, "--seed", 0, UINT32_MAX), arguments.values("--per"),
             read_draws(arguments, loaded.document).count}};
}

bool varies_workload(const SweepPlan& plan) {
    for (const Axis& axis : plan.design().axes()) {
        if (starts_with(axis.key, "workload")) return true;
        for (const Level& level : axis.listed) {
            for (const Override& setting : level.overrides) {
                if (starts_with(setting.key, "workload")) return true;
            }
        }
    }
    return false;
}

/// Where the workload varies, only the rows can tell whether the limits have anything to limit.
FrameLimits read_limits(const Arguments& arguments, const SweepPlan& plan) {
    const FrameLimits limits = read_frame_limits(arguments);
    if (!limits.any() || varies_workload(plan)) return limits;
    const auto graph = read_scenario(yaml::Value{plan.base()}).workload.graph;
    const auto has_deadline = [](const Application& each) { return each.deadline.has_value(); };
    check_frame_limits(limits, graph != nullptr,
                       graph && std::any_of(graph->applications.begin(), graph->applications.end(), has_deadline));
    return limits;
}

Journal open_journal(const Arguments& arguments, const SweepPlan& plan, InputWatch& inputs) {
    const bool resumes = arguments.has("--resume");
    const auto output = arguments.value("--output");
    if (!output) return Journal{plan.design().size(), inputs.take_notes()};
    check_table_path(*output);
    reserve_output(*output, FileKind::sweep_table);
    check_hdf5_content(*output, Hdf5Content::sweep_table);
    inputs.watch(own_program);
    Journal journal{*output + ".journal", plan.design().size(), plan.fingerprint(), resumes, inputs.take_notes()};
    if (resumes) fmt::print(stderr, "resuming: {} of {} points are done\n", journal.finished(), plan.design().size());
    return journal;
}

void warn_about(const SweepReport& report) {
    for (const auto& [status, tally] : report.statuses) {
        if (status == "ok") continue;
        warn(fmt::format("{} point{} the status '{}'; the first: {}", tally.count, tally.count == 1 ? " has" : "s have",
                         status, report.journal.row(tally.first).texts[SweepRow::cause]));
    }
    for (std::size_t axis = 0; axis < report.effects.size(); ++axis) {
        if (!report.effects[axis].is_inert) continue;
        warn(fmt::format("varying {} changes nothing: the results are the same at each of its values",
                         quote(report.plan.design().axes()[axis].key)));
    }
}

int run(const Arguments& arguments) {
    InputWatch inputs;
    const SweepPlan plan = read_plan(arguments);
    const FrameLimits limits = read_limits(arguments, plan);
    const std::size_t workers = count_after(arguments, "--jobs", 1, most_workers).value_or(usable_cores());
    Tasks tasks = sweep_tasks(plan);
    tasks.perform = [&inputs, perform = tasks.perform](std::size_t point) {
        const std::string row = perform(point);
        return row + inputs.take_notes();
    };
    const std::unique_ptr<Ranks> ranks = join_ranks();
    if (ranks && ranks->own() > 0) {
        serve_leader(*ranks, tasks, plan.fingerprint());
        ranks->finish();
        return 0;
    }
    const Report page{arguments};
    Journal journal = open_journal(arguments, plan, inputs);
    {
        ProgressBar bar{journal.finished(), plan.design().size()};
        tasks.numbers = journal.missing_points();
        tasks.collect = [&](std::string_view line) {
            journal.add(line);
            bar.show(journal.finished());
        };
        if (ranks) {
            if (arguments.has("--jobs")) warn("-j is ignored under MPI, where each rank is one worker");
            lead_ranks(*ranks, tasks, plan.fingerprint());
            ranks->finish();
        } else {
            run_in_workers(tasks, workers);
        }
    }
    const SweepReport report{plan, journal, arguments, limits};
    const auto output = arguments.value("--output");
    // Until the table is written, the journal is the only copy of the rows.
    if (!output || attempt_output([&] { write_sweep_table(report, *output); })) {
        journal.discard();
    } else {
        warn("the rows are kept; the same command with --resume writes the table from them");
    }
    warn_about(report);
    if (page.is_wanted()) page.write({{"kind", "sweep"}, {"result", sweep_json(report)}});
    if (arguments.has("--json")) {
        print_json(sweep_json(report));
    } else {
        print(sweep_summary(report));
    }
    if (report.finished() == 0) throw RunError{"no point of the sweep finished"};
    check_frame_limits(limits, report.has_frames, report.has_deadlines);
    if (!report.meets_limits()) throw RunError{"no point is within the limits; the nearest are shown"};
    return 0;
}

}  // namespace

Command sweep_command() {
    using Kind = Option::Kind;
    return {
        "sweep", "Simulate a grid or a sample of settings, and find the Pareto front",
        "soctwin sweep exynos5422 --vary frequency.big=all --vary split.big=0:1:0.05 -o out.csv\n"
        "soctwin sweep exynos5422 --vary ambient=10C:45C --vary frequency.big=all --samples 200 -o out.h5",
        with_scenario_options({
            {"--vary", Kind::values, "KEY=VALUES", "An axis: any key that --set takes, with A:B:STEP, A,B or all"},
            {"--samples", Kind::value, "N", "A Latin hypercube of N points in place of the grid; it also takes A:B"},
            seed_option(),
            {"--per", Kind::values, "KEY", "A Pareto front for each value of this axis"},
            max_latency_option(),
            max_misses_option(),
            uncertainty_option(),
            {"-o,--output", Kind::value, "FILE", "Write one row a point, as .csv or .h5"},
            needing("--output",
                    {"--resume", Kind::flag, "", "Keep the rows of a sweep to this output that was stopped"}),
            {"-j,--jobs", Kind::value, "N", "Worker processes; by default one per core"},
            report_option(),
            json_option(),
        }),
        run};
}

}  // namespace soctwin::cli
