#include <fmt/core.h>

#include "common/yaml/load.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin {
namespace {

using testing::HasSubstr;

/// On the synthetic SoC it takes that many seconds on the CPU, and twice as many on the GPU.
std::string kernel_of(double seconds) {
    return fmt::format("workload: {{launches: [{{kernel: k, global: [{}], local: [1], demand: {{flops: 999999}}}}]}}",
                       2000 * seconds);
}

Scenario graph_of(const std::string& workload, const std::string& rest = "") {
    const std::string text =
        fmt::format("platform: {}\nworkload: {{{}}}\n{}",
                    (test::source_dir() / "tests/fixtures/synthetic-soc.yaml").string(), workload, rest);
    const yaml::Node document = resolve_scenario_document(yaml::parse(text, "g.yaml"));
    return read_scenario(yaml::Value{document});
}

std::string one_application(const std::string& tasks, const std::string& keys = "") {
    return fmt::format("applications: {{app: {{{}tasks: {{{}}}}}}}", keys, tasks);
}

std::vector<std::string> path_of(const Result& result) {
    std::vector<std::string> names;
    for (const PathStep& step : result.applications[0].critical_path) names.push_back(step.task);
    return names;
}

TEST(TaskGraph, OneTaskEqualsTheWorkloadRunAlone) {
    for (const std::string name : {"polybench/corr", "polybench/2dconv", "rodinia/bfs"}) {
        for (const char* board : {"platform=odroid-xu3-fanless", "platform=a10-7850k"}) {
            for (const char* split : {"split={gpu: 1}", "split=balanced", "split=dynamic", "split=guided"}) {
                const auto run = [&](const std::string& workload) {
                    return simulate(test::scenario_with("", {board, "workload=" + workload, split}));
                };
                const Result expected = run(name);
                const Result found = run("{applications: {a: {tasks: {t: {workload: " + name + "}}}}}");
                EXPECT_EQ(test::figures_of(found), test::figures_of(expected)) << name << " " << board << " " << split;
                EXPECT_EQ(found.limit, expected.limit);
                EXPECT_EQ(found.split, expected.split);
            }
        }
    }
}

TEST(TaskGraph, ADiamondEndsWithItsLongerBranch) {
    Trace trace;
    TraceCollector collector{trace};
    const Result result =
        simulate(graph_of(one_application(fmt::format("last: {{host_cycles: 5e8, after: [left, right]}}, first: "
                                                      "{{host_cycles: 1e9}}, left: {{{0}, on: cpu, after: first}}, "
                                                      "right: {{{0}, on: gpu, after: first, repeat: 2}}",
                                                      kernel_of(1)))),
                 &collector);
    EXPECT_NEAR(result.time_s, 1 + 4 + 0.5, 1e-9);
    EXPECT_THAT(path_of(result), testing::ElementsAre("first", "right", "last"));
    EXPECT_NEAR(result.host_s, 1.5, 1e-9);
    // The base, one core of the host's work, two CPU cores for 1 s and two GPU cores for 4 s.
    EXPECT_NEAR(result.energy_j, 0.5 * 5.5 + 1.5 + 2 + 4, 1e-6);
    std::multiset<std::string> spans;
    for (const Span& span : trace.spans) spans.insert(span.device + " " + span.kernel);
    EXPECT_THAT(spans, testing::ElementsAre("cpu app/left", "cpu0 OpenCL", "cpu0 app/first", "cpu1 OpenCL",
                                            "cpu1 app/last", "gpu app/right", "gpu app/right"));
}

TEST(TaskGraph, ATransferReadsAndWritesItsBytesOverTheBus) {
    const Result result = simulate(graph_of(one_application("copy: {transfer_bytes: 5e7}")));
    EXPECT_NEAR(result.dram_bytes, 1e8, 1e3);
    EXPECT_NEAR(result.time_s, 1, 1e-3);
}

TEST(TaskGraph, FramesThatArriveTooFastQueueAndMissTheirDeadline) {
    const Result result =
        simulate(graph_of(one_application("t: {host_cycles: 1e9}", "frames: 10, rate: 2 Hz, deadline: 3.2 s, ")));
    const ApplicationResult& app = result.applications[0];
    ASSERT_EQ(app.frames.size(), 10U);
    // Frame i arrives at i / 2 and ends at i + 1.
    EXPECT_NEAR(app.latency_s(0.5), 3, 1e-9);
    EXPECT_NEAR(app.latency_s(0.9), 5, 1e-9);
    EXPECT_NEAR(app.latency_s(1), 5.5, 1e-9);
    EXPECT_EQ(app.missed_deadlines, 5U);
    EXPECT_NEAR(app.throughput_hz, 1, 1e-9);
}

TEST(TaskGraph, AStreamThatKeepsUpIsLimitedByItsRate) {
    const Result result = simulate(
        graph_of(one_application("t: {host_cycles: 1e8}", "frames: 10, rate: 2 Hz, start: 1 s, deadline: 0.2 s, ")));
    EXPECT_NEAR(result.time_s, 1 + 4.5 + 0.1, 1e-9);
    EXPECT_NEAR(result.applications[0].throughput_hz, 2, 1e-9);
    EXPECT_EQ(result.applications[0].missed_deadlines, 0U);
    EXPECT_EQ(result.limit_kind, "arrivals");
}

TEST(TaskGraph, FramesInFlightOverlapAsAPipeline) {
    const std::string stages =
        fmt::format("a: {{{}, on: cpu}}, b: {{{}, on: gpu, after: a}}", kernel_of(1), kernel_of(0.5));
    EXPECT_NEAR(simulate(graph_of(one_application(stages, "frames: 4, "))).time_s, 8, 1e-9);
    EXPECT_NEAR(simulate(graph_of(one_application(stages, "frames: 4, in_flight: 2, "))).time_s, 5, 1e-9);
}

TEST(TaskGraph, ApplicationsTakeTurnsOnADevice) {
    const Result result = simulate(graph_of(fmt::format(
        "applications: {{a: {{tasks: {{t: {{{0}, on: cpu}}}}}}, b: {{start: 0.25 s, tasks: {{t: {{{0}, on: cpu}}}}}}}}",
        kernel_of(1))));
    EXPECT_NEAR(result.applications[1].frames[0].latency_s, 1.75, 1e-9);
    EXPECT_NEAR(result.applications[1].tasks[0].queued_s, 0.75, 1e-9);
}

TEST(TaskGraph, HeftSavesTheFastDeviceForTheLongPathAndEarliestFinishDoesNot) {
    const std::string tasks = one_application(fmt::format("side: {{{}}}, head: {{{}}}, tail: {{{}, after: head}}",
                                                          kernel_of(2), kernel_of(1.5), kernel_of(3)));
    // side takes the CPU; head ends sooner on the GPU, at 3 s; tail follows on the CPU.
    EXPECT_NEAR(simulate(graph_of("scheduler: earliest-finish, " + tasks)).time_s, 6, 1e-9);
    const Result planned = simulate(graph_of("scheduler: heft, " + tasks));
    EXPECT_NEAR(planned.time_s, 4.5, 1e-9);
    EXPECT_EQ(planned.applications[0].tasks[0].work_groups, (std::map<std::string, std::uint64_t>{{"gpu", 4000}}));
}

TEST(TaskGraph, ATasksOwnSplitReplacesTheScenarios) {
    const auto time_with = [](const std::string& split) {
        return simulate(graph_of(one_application("t: {" + kernel_of(3) + split + "}"), "split: {gpu: 1}")).time_s;
    };
    EXPECT_NEAR(time_with(""), 6, 1e-9);
    EXPECT_NEAR(time_with(", split: {cpu: 0.5}"), 3, 1e-9);
    EXPECT_NEAR(time_with(", split: balanced"), 2, 2e-3);
    EXPECT_NEAR(time_with(", split: guided"), 2, 0.05);
}

TEST(TaskGraph, NamesWhatIsWrong) {
    const auto error_of = [](const std::string& tasks, const std::string& keys = "") {
        return test::input_error_of([&] { simulate(graph_of(one_application(tasks, keys))); });
    };
    EXPECT_THAT(error_of("in: {host_cycles: 1, after: a}, a: {host_cycles: 1, after: c}, b: {host_cycles: 1, after: "
                         "a}, c: {host_cycles: 1, after: b}"),
                HasSubstr("in a cycle: a after c after b after a;"));
    EXPECT_THAT(error_of("a: {host_cycles: 1, after: a}"), HasSubstr("cycle: a after a;"));
    EXPECT_THAT(error_of("load: {host_cycles: 1}, b: {host_cycles: 1, after: laod}"),
                HasSubstr("did you mean 'load'?"));
    EXPECT_THAT(error_of("a: {host_cycles: 1, on: gpu}"), HasSubstr("'gpu' is not a CPU"));
    EXPECT_THAT(error_of("a: {workload: polybench/gemm, on: npu}"), HasSubstr("tasks.a.on"));
    EXPECT_THAT(error_of("a: {workload: polybench/gemm, sizes: {m: 8}}"), HasSubstr("'m'"));
    EXPECT_THAT(error_of("a: {workload: apps/camera}"), HasSubstr("cannot be a task graph"));
    EXPECT_THAT(error_of("a: {on: cpu}"), HasSubstr("exactly one of"));
    EXPECT_THAT(error_of("a: {host_cycles: 1, repeat: 1000}", "frames: 1e6, "), HasSubstr("the limit is 1e+08"));
    EXPECT_THAT(error_of("a: {host_cycles: 1}", "frames: 1e6, rate: 1 Hz, "), HasSubstr("past its limit"));
}

TEST(TaskGraph, TheCaseStudiesSpendThePapersShareOfAFrameInKernels) {
    for (const auto& [name, share] :
         {std::pair{"apps/tiny-yolov3", 0.7635}, std::pair{"apps/image-classifier", 0.7421}}) {
        const Result result =
            simulate(test::exynos({std::string{"workload="} + name, "split={gpu: 1}", "frequency.big=2GHz"}));
        EXPECT_NEAR(result.devices.at("gpu").kernel_s / result.time_s, share, 0.02) << name;
    }
}

}  // namespace
}  // namespace soctwin
