#include "hw-bridge/opencl/co_execution.hpp"
#include "hw-bridge/session/run_plan.hpp"
#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class BridgeScenario : public BridgeTest {
protected:
    const Words board = fake_board("xu3-3.10");
    const std::string scenario = scratch.write("scenario.yaml",
                                               "platform: odroid-xu3\n"
                                               "workload: {extends: polybench/syrk, sizes: {n: 64}, iterations: 2}\n"
                                               "split: {big: 0.75}\n"
                                               "frequency: {big: 1500 MHz, gpu: 480 MHz}\n"
                                               "trace: {period: 10 ms}\n");
};

TEST_F(BridgeScenario, OneFileGivesBothHalvesOfAComparison) {
    const Json measured = json_of(Words{"run", scenario, "--map", "big=1,gpu=0", "--verify", "-o", "run"} + board);
    const Json simulated = parsed(soctwin({"simulate", scenario, "--json"}));
    for (const Json& device : measured["devices"]) {
        EXPECT_EQ(device["work_groups"], simulated["devices"][device["name"].get<std::string>()]["work_groups"]);
    }
    const Trace trace = capture("run");
    EXPECT_EQ(trace.find(ChannelKind::frequency, "gpu")->value.at(0), 480);
    EXPECT_EQ(trace.header.attributes.at("frequency_mhz.big"), "1500");
    EXPECT_THAT(trace.header.attributes.at("device.gpu"), HasSubstr("basic"));
    EXPECT_EQ(board_file("sys/devices/11800000.mali/clock"), "420");

    const Json compared = parsed(soctwin({"compare", "run", "--platform", "odroid-xu3", "--rehearsal", "--json"}));
    EXPECT_NEAR(compared["time"]["measured_s"].get<double>(), measured["time_s"].get<double>(), 1e-6);
    EXPECT_NEAR(compared["time"]["simulated_s"].get<double>() / simulated["time_s"].get<double>(), 1, 1e-6);
}

TEST_F(BridgeScenario, AKernelsOwnSplitDealsWhatTheTwinDeals) {
    const Words flags{"--set",   "workload={extends: polybench/atax, sizes: {n: 256}, iterations: 1}",
                      "--split", "big=1",
                      "--set",   "kernel_split.atax_rows={big: 0.25}"};
    const Json measured = json_of(Words{"run", scenario, "--map", "big=1,gpu=0", "--verify"} + flags + board);
    const Json simulated = parsed(soctwin(Words{"simulate", scenario, "--json"} + flags));
    EXPECT_EQ(measured["verified"], true);
    EXPECT_EQ(measured["devices"][1]["work_groups"], 12);
    EXPECT_EQ(simulated["devices"]["gpu"]["work_groups"], 12);
}

TEST_F(BridgeScenario, TheTwoClustersAreSeparateDevices) {
    unsetenv("POCL_DEVICES");
    const Json result =
        json_of(Words{"run", scenario, "--split", "little=0.25,big=0.75", "--verify", "-o", "run"} + board);
    EXPECT_EQ(result["devices"][0]["work_groups"], 8);
    EXPECT_EQ(result["devices"][1]["work_groups"], 24);
    const auto attributes = capture("run").header.attributes;
    for (const char* cluster : {"device.little", "device.big"}) EXPECT_EQ(split(attributes.at(cluster), ';').size(), 4);
}

TEST_F(BridgeScenario, AMissingDeviceOrClockIsExplained) {
    const Outcome no_gpu = bridge(Words{"run", scenario} + board);
    EXPECT_EQ(no_gpu.status, 2);
    EXPECT_THAT(no_gpu.err, HasSubstr("pass --map gpu=INDEX"));
    const Outcome no_point = bridge(Words{"run", scenario, "--freq", "big=1550MHz"} + board);
    EXPECT_EQ(no_point.status, 2);
    EXPECT_THAT(no_point.err, HasSubstr("the nearest: 1500 MHz and 1600 MHz"));
}

TEST_F(BridgeScenario, ALaneAndItsRuntimeStayOnTheirCore) {
    setenv("POCL_DEVICES", "pthread", 1);
    const bridge::CpuList core{bridge::usable_cpus().back()};
    const bridge::RunPlan plan = bridge::read_run_plan(bridge::load_run_document(fixture("kernels/awkward.yaml"), {}));
    const bridge::OpenClDevice& device = bridge::opencl_devices().back();
    bridge::CoExecution execution{
        plan.program, {bridge::whole_device("cpu", device, core)}, {SplitMethod::shares, {1}}, Layout::contiguous, {}};
    const std::string pinned = "Cpus_allowed_list:\t" + std::to_string(core[0]) + "\n";
    std::string status;
    execution.run(1, [&](const Span&) { status = bridge::read_attribute("/proc/thread-self/status").value(); });
    EXPECT_THAT(status, HasSubstr(pinned));
    ASSERT_FALSE(device.runtime_threads.empty());
    for (const int thread : device.runtime_threads) {
        EXPECT_THAT(bridge::read_attribute("/proc/self/task/" + std::to_string(thread) + "/status").value(),
                    HasSubstr(pinned));
    }
}

}  // namespace
}  // namespace soctwin::test
