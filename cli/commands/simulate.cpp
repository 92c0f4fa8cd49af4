#include "sim/engine/simulate.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/report/report.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/result_output.hpp"
#include "cli/scenario_arguments.hpp"
#include "cli/trust_output.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"
#include "common/trace/trace_tee.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::cli {
namespace {

Result simulate_to_file(const LoadedScenario& loaded, const std::filesystem::path& path, TraceSink* also) {
    Hdf5TraceWriter writer{path, {TraceOrigin::simulated, yaml::emit(loaded.document), {}}};
    TraceTee both{writer, also};
    Result result = simulate(loaded.scenario, &both);
    if (result.status.outcome == Outcome::completed) {
        writer.add_attribute("limit", find_limit(result).text);
        attempt_output([&] { writer.commit(); });
    } else {
        warn(fmt::format("{} was not written, because the run did not finish", quote(path.string())));
    }
    return result;
}

int run(const Arguments& arguments) {
    const LoadedScenario loaded = load_scenario(arguments);
    const Draws draws = read_draws(arguments, loaded.document);
    const auto output = output_path(arguments, FileKind::trace);
    if (output) check_hdf5_content(*output, Hdf5Content::simulated_trace);
    const Report report{arguments};
    ThinnedTrace drawn;
    TraceSink* const sink = report.is_wanted() ? &drawn : nullptr;
    const Result result = output ? simulate_to_file(loaded, *output, sink) : simulate(loaded.scenario, sink);
    const TrustReport trust{loaded, result, draws};
    Json json = result_json(loaded.scenario, result);
    trust.add_to(json);
    if (report.is_wanted()) {
        report.write({{"kind", "run"},
                      {"result", json},
                      {"trips", trips_json(loaded.scenario.platform)},
                      {"trace", drawn.json()}});
    }
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(result_summary(loaded.scenario, result) + trust.text());
    }
    if (result.status.outcome != Outcome::completed) throw RunError{result.status.cause};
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
            run};
}

}  // namespace soctwin::cli
