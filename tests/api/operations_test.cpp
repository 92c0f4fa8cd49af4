// The operations as a program calls them, with typed overrides and no command line.

#include <nlohmann/json.hpp>

#include "api/calibration/calibrate_workload.hpp"
#include "api/calibration/compare_log.hpp"
#include "api/calibration/import_log.hpp"
#include "api/calibration/validate.hpp"
#include "api/exploration/optimize.hpp"
#include "api/exploration/sweep.hpp"
#include "api/simulation/simulate.hpp"
#include "tests/support/support.hpp"

namespace soctwin::api {
namespace {

/// 1,000 work-groups take 0.5 s on the CPU at 1 GHz, and 1 s on the GPU.
ScenarioSource synthetic_source(Overrides overrides = {}) {
    return ScenarioSource{test::source_dir() / "tests/fixtures/synthetic-scenario.yaml", std::move(overrides)};
}

TEST(Operations, SimulateTakesTypedOverridesAndSaysWhereEachNumberCameFrom) {
    Listener listener;
    const SimulateResponse response =
        simulate({synthetic_source({text_override("frequency.cpu", "500 MHz"), parse_override("split={cpu: 0.5}"),
                                    text_override("workload.iterations", "3"),
                                    parse_override("platform.devices.cpu.power.base={fitted: 0.5 W, error: 10 %}")})},
                 listener);
    EXPECT_NEAR(response.result.time_s, 1.5, 1e-9);
    EXPECT_EQ(to_json(response)["time_s"], response.result.time_s);
    const std::vector<StatedParameter>& parameters = response.trust.provenance.parameters;
    ASSERT_EQ(parameters.size(), 1U);
    EXPECT_EQ(parameters[0].key, "platform.devices.cpu.power.base");
    EXPECT_EQ(parameters[0].origin, yaml::Origin::fitted);
    EXPECT_NEAR(parameters[0].error.value_or(0), 0.05, 1e-12);
}

TEST(Operations, ATypedOverrideThatWouldChangeNothingIsRefused) {
    Listener listener;
    EXPECT_THAT(test::input_error_of([&] {
                    simulate({synthetic_source({text_override("tunables.cpu.ondemand.up_threshold", "90")})}, listener);
                }),
                testing::HasSubstr("would change nothing"));
}

TEST(Operations, SweepAndOptimizeAgreeOnTheFastestSplit) {
    Listener listener;
    SweepRequest request{synthetic_source({text_override("workload.launches.0.global.0", "1200")})};
    request.options.vary = {"split.cpu=0.5,0.6667,1"};
    request.workers = 1;
    const Json swept = to_json(sweep(request, listener).value());
    EXPECT_NEAR(swept["best"]["time"]["time_s"].get<double>(), 0.4, 1e-9);
    EXPECT_NEAR(optimize({request.scenario}, listener).best().choice.result.time_s, 0.4, 1e-9);
}

TEST(Operations, ASimulatedTraceIsImportedComparedAndFitted) {
    const test::Scratch scratch;
    Listener listener;
    SimulateRequest run{synthetic_source({text_override("workload.corrections.default.cpu.compute", "2")})};
    run.trace_file = scratch.path("run.h5");
    simulate(run, listener);

    ImportRequest import;
    import.log = *run.trace_file;
    EXPECT_NEAR(import_log(import, listener).log.trace.duration().value(), 1, 1e-9);

    CompareLogRequest comparison;
    comparison.log = *run.trace_file;
    comparison.twin.platform = test::source_dir() / "tests/fixtures/synthetic-soc.yaml";
    EXPECT_NEAR(compare_log(comparison, listener).run.comparison.time.value().simulated.value(), 1, 1e-9);

    CalibrateWorkloadRequest fit;
    fit.captures = {*run.trace_file};
    fit.workload =
        scratch.write("plain.yaml", "launches: [{kernel: work, global: [1000], local: [1], demand: {flops: 999999}}]");
    fit.output = scratch.path("fitted.yaml");
    EXPECT_NEAR(calibrate_workload(fit, listener).fit.begin()->second.correction.compute, 2, 0.01);
}

TEST(Operations, ValidateFailsAPlatformThatNoLongerMatchesThePaper) {
    Listener listener;
    ValidateRequest request;
    request.only = {"published/single-device"};
    EXPECT_FALSE(validate(request, listener).has_failed());
    request.overrides = {text_override("platform.devices.gpu.cores", "2")};
    EXPECT_TRUE(validate(request, listener).has_failed());
}

}  // namespace
}  // namespace soctwin::api
