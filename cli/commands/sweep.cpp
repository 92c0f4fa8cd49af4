#include "sim/explore/sweep.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/sweep_report.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report/report.hpp"
#include "cli/trust_output.hpp"
#include "common/store/table_file.hpp"
#include "common/text/strings.hpp"
#include "sim/explore/cluster.hpp"

namespace soctwin::cli {
namespace {

SweepPlan read_plan(const Arguments& arguments) {
    const LoadedScenario loaded = load_base_scenario(arguments);
    return {loaded.document,
            arguments,
            {arguments.values("--vary"), count_after(arguments, "--samples", 1, most_sweep_points),
             count_after(arguments, "--seed", 0, UINT32_MAX), arguments.values("--per"),
             read_draws(arguments, loaded.document).count}};
}

Journal open_journal(const Arguments& arguments, const SweepPlan& plan) {
    const bool resumes = arguments.has("--resume");
    const auto output = arguments.value("--output");
    if (!output) return Journal{plan.design().size()};
    check_table_path(*output);
    reserve_output(*output, FileKind::sweep_table);
    Journal journal{*output + ".journal", plan.design().size(), plan.fingerprint(), resumes};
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
        warn(fmt::format("varying {} changes nothing: time, energy and peak are the same at each of its values",
                         quote(report.plan.design().axes()[axis].key)));
    }
}

int run(const Arguments& arguments) {
    const SweepPlan plan = read_plan(arguments);
    const std::size_t workers = count_after(arguments, "--jobs", 1, most_workers).value_or(usable_cores());
    Tasks tasks = sweep_tasks(plan);
    const std::unique_ptr<Ranks> ranks = join_ranks();
    if (ranks && ranks->own() > 0) {
        serve_leader(*ranks, tasks, plan.fingerprint());
        ranks->finish();
        return 0;
    }
    const Report page{arguments};
    Journal journal = open_journal(arguments, plan);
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
    const SweepReport report{plan, journal, scenario_words(arguments)};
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
