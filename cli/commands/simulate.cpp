#include "api/simulation/simulate.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/report/report.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/result_output.hpp"
#include "cli/scenario_arguments.hpp"
#include "cli/trust_output.hpp"

namespace soctwin::cli {
namespace {

int run_simulate(const Arguments& arguments) {
    ConsoleListener listener;
    api::SimulateRequest request{read_scenario_source(arguments)};
    // The inputs are read first, so that an output which names one of them is refused as such.
    request.scenario.load(listener);
    request.draws = read_draws(arguments);
    request.trace_file = output_path(arguments, FileKind::trace);
    const Report page{arguments};
    ThinnedTrace drawn;
    if (page.is_wanted()) request.trace_sink = &drawn;

    const api::SimulateResponse response = api::simulate(request, listener);
    if (page.is_wanted()) {
        page.write({{"kind", "run"},
                    {"result", api::to_json(response)},
                    {"trips", trips_json(response.scenario.platform)},
                    {"trace", drawn.json()}});
    }
    if (arguments.has("--json")) {
        print_json(api::to_json(response));
    } else {
        print(result_summary(response.scenario, response.result) + trust_text(response.trust));
    }
    if (!response.result.is_finished()) throw RunError{response.result.limit};
    return 0;
}

}  // namespace

Command simulate_command() {
    return {"simulate", "Predict the time, energy and temperature of one scenario",
            "soctwin simulate exynos5422\n"
            "soctwin simulate exynos5422 --freq big=2GHz --split balanced -o run.h5\n"
            "soctwin simulate --platform odroid-xu3 --workload polybench/gemm --set ambient=35C --json",
            with_scenario_options({{"-o,--output", Option::Kind::value, "FILE.h5", "Write the trace"},
                                   uncertainty_option(),
                                   needing("--uncertainty", seed_option()),
                                   report_option(),
                                   json_option()}),
            run_simulate};
}

}  // namespace soctwin::cli
