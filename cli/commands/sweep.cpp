#include "api/exploration/sweep.hpp"

#include <nlohmann/json.hpp>

#include "api/exploration/frame_limits.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/commands/sweep_summary.hpp"
#include "cli/console_listener.hpp"
#include "cli/report/report.hpp"
#include "cli/scenario_arguments.hpp"
#include "cli/trust_output.hpp"
#include "common/store/table_file.hpp"
#include "sim/sweep/workers.hpp"

namespace soctwin::cli {
namespace {

api::SweepRequest read_sweep_request(const Arguments& arguments) {
    api::SweepRequest request{read_scenario_source(arguments)};
    request.options.vary = arguments.values("--vary");
    request.options.samples = count_after(arguments, "--samples", 1, most_sweep_points);
    request.options.seed = count_after(arguments, "--seed", 0, UINT32_MAX);
    request.options.per = arguments.values("--per");
    request.options.uncertainty = read_draws(arguments).count;
    request.limits = read_frame_limits(arguments);
    request.workers = count_after(arguments, "--jobs", 1, most_workers);
    request.table_file = arguments.value("--output");
    request.resume = arguments.has("--resume");
    return request;
}

int run_sweep(const Arguments& arguments) {
    const api::SweepRequest request = read_sweep_request(arguments);
    ConsoleListener listener;
    api::PreparedSweep prepared{request, listener};
    if (!prepared.is_leader()) {
        std::move(prepared).run();
        return 0;
    }
    const Report page{arguments};
    if (request.table_file) {
        check_table_path(*request.table_file);
        reserve_output(*request.table_file, FileKind::sweep_table);
    }

    const api::SweepResponse sweep = *std::move(prepared).run();
    if (page.is_wanted()) page.write({{"kind", "sweep"}, {"result", api::to_json(sweep)}});
    if (arguments.has("--json")) {
        print_json(api::to_json(sweep));
    } else {
        print(sweep_summary(sweep));
    }
    if (sweep.finished() == 0) throw RunError{"no point of the sweep finished"};
    api::check_frame_limits(sweep.limits, sweep.has_frames, sweep.has_deadlines);
    if (!sweep.meets_limits()) throw RunError{"no point is within the limits; the nearest are shown"};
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
        run_sweep};
}

}  // namespace soctwin::cli
