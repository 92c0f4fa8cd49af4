#include <array>
#include <set>

#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class PolybenchSplit : public BridgeTest, public testing::WithParamInterface<const char*> {};

TEST_P(PolybenchSplit, VerifiesAtThreeSplits) {
    const Words workload{"run",
                         std::string{"polybench/"} + GetParam(),
                         "--verify",
                         "--set",
                         "workload.sizes.n=64",
                         "--set",
                         "workload.iterations=2"};
    // With copied memory, the devices are as far apart as two vendors' are.
    for (const Words& split : {Words{"--split", "0=0.3,1=0.7"}, Words{"--split", "0=0.5,1=0.5", "--memory", "copied"},
                               Words{"--split", "0=0.8,1=0.2", "--memory", "mapped"}}) {
        const Json result = json_of(workload + split);
        EXPECT_EQ(result["verified"], true) << split[1];
        EXPECT_GT(result["devices"][0]["work_groups"], 0);
        EXPECT_GT(result["devices"][1]["work_groups"], 0);
    }
}

INSTANTIATE_TEST_SUITE_P(All, PolybenchSplit,
                         testing::Values("2dconv", "2mm", "3dconv", "3mm", "atax", "bicg", "corr", "covar", "gemm",
                                         "gesummv", "mvt", "syr2k", "syrk"),
                         [](const auto& tested) { return std::string{tested.param}; });

/// What awkward.yaml must leave in its buffers of ints, worked out without OpenCL.
std::map<std::string, std::vector<int>> awkward_answers() {
    std::map<std::string, std::vector<int>> answers;
    const std::array<int, 3> global{12, 6, 4};
    const std::array<int, 3> local{4, 2, 2};
    const std::array<int, 3> offset{5, 0, 1};
    for (int item = 0; item < 12 * 6 * 4; ++item) {
        const std::array<int, 3> id{item % 12, item / 12 % 6, item / 72};
        for (std::size_t d = 0; d < 3; ++d) {
            answers["places"].push_back(id[d] / local[d] + 100 * (global[d] / local[d]) + 10'000 * global[d] +
                                        1'000'000 * (id[d] + offset[d]));
        }
    }
    for (int group = 0; group < 64; ++group) answers["sums"].push_back(256 * group + 120);
    answers["counts"].assign(64, 16);
    for (int i = 0; i < 1024; ++i) {
        answers["transposed"].push_back(i % 16 * 64 + i / 16);
        answers["values"].push_back((27 * i + 13) % 1009);
    }
    answers["reversed"].assign(answers["values"].rbegin(), answers["values"].rend());
    return answers;
}

class CoExecutionTest : public BridgeTest {
protected:
    Json run_awkward(const Words& flags) const {
        SCOPED_TRACE(join(flags, " "));
        Words words = Words{"run", fixture("kernels/awkward.yaml"), "--verify", "--dump", "bytes=bytes"} + flags;
        for (const auto& answer : awkward_answers()) words = words + Words{"--dump", answer.first + "=" + answer.first};
        Json result = json_of(words);
        EXPECT_EQ(result["verified"], true);
        for (const auto& [name, expected] : awkward_answers()) EXPECT_EQ(elements_of<int>(name), expected) << name;
        std::vector<unsigned char> bytes;
        for (int at = 0; at < 4096; ++at) bytes.push_back(static_cast<unsigned char>(at % 251));
        EXPECT_EQ(elements_of<unsigned char>("bytes"), bytes);
        return result;
    }

    std::string workload_of(const std::string& rest) const {
        return scratch.write("workload.yaml", "source: " + fixture("kernels/awkward.cl") + "\n" + rest);
    }

    /// 18 + 32 + 6 x 64 work-groups, three times.
    static constexpr int awkward_groups = 3 * 434;
};

TEST_F(CoExecutionTest, AwkwardKernelsGiveTheWholeRangesResultsAtAnyShare) {
    for (const char* memory : {"auto", "mapped", "copied"}) {
        const Json devices = run_awkward({"--split", "0=0.4,1=0.6", "--memory", memory})["devices"];
        EXPECT_EQ(devices[0]["work_groups"], 3 * (7 + 13 + 6 * 26));
        EXPECT_EQ(devices[1]["work_groups"], 3 * (11 + 19 + 6 * 38));
    }
    EXPECT_EQ(run_awkward({"--split", "0=0,1=1"})["devices"][1]["work_groups"], awkward_groups);
    EXPECT_EQ(run_awkward({"--split", "0=1,1=0"})["devices"][1]["work_groups"], 0);
    // One work-group of each launch, but none of the launch of 18.
    EXPECT_EQ(run_awkward({"--split", "0=0.02,1=0.98"})["devices"][0]["work_groups"], 3 * 7);
}

TEST_F(CoExecutionTest, ChunksCoverEachWorkGroupOnce) {
    for (const Words& flags : {Words{"--split", "dynamic"}, Words{"--split", "guided"}, Words{"--split", "balanced"},
                               Words{"--split", "0=0.4,1=0.6", "--chunk-time", "1us"}}) {
        const Json devices = run_awkward(flags)["devices"];
        EXPECT_EQ(devices[0]["work_groups"].get<int>() + devices[1]["work_groups"].get<int>(), awkward_groups);
    }
}

TEST_F(CoExecutionTest, InterleavedWorkGroupsKeepTheirIds) {
    run_awkward({"--split", "0=0.4,1=0.6", "--set", "layout=interleaved"});
}

TEST_F(CoExecutionTest, ThreeDevicesShareOneRange) {
    setenv("POCL_DEVICES", "pthread basic basic", 1);
    const Json devices = run_awkward({"--split", "0=0.25,1=0.25,2=0.5"})["devices"];
    EXPECT_EQ(devices[2]["work_groups"], awkward_groups / 2);
}

TEST_F(CoExecutionTest, GlobalAtomicsRunOnOneDeviceWithANotice) {
    const std::string file = workload_of(
        "buffers: {in: {type: int, count: 1000, init: index}, bins: {type: int, count: 5}}\n"
        "launches: [{kernel: histogram, global: [1000], local: [10], args: [in, bins]}]\n");
    const Outcome outcome = bridge({"run", file, "--split", "0=0.4,1=0.6", "--dump", "bins=bins", "--json"});
    EXPECT_THAT(outcome.err, HasSubstr("runs on one device: it uses atomic_inc on global memory"));
    EXPECT_EQ(parsed(outcome)["devices"][1]["work_groups"], 100);
    EXPECT_EQ(elements_of<int>("bins"), std::vector<int>(5, 200));
}

TEST_F(CoExecutionTest, TwoDevicesWouldWriteOneElementSoOneRunsIt) {
    const std::string file = workload_of(
        "buffers: {last: {type: int, count: 1}}\n"
        "launches: [{kernel: one_element, global: [8], local: [1], args: [last]}]\n");
    const Outcome outcome = bridge({"run", file, "--split", "0=0.25,1=0.75", "--json"});
    EXPECT_THAT(outcome.err, HasSubstr("two devices wrote element 0 of 'last'"));
    EXPECT_EQ(parsed(outcome)["devices"][0]["work_groups"], 0);
}

TEST_F(CoExecutionTest, ALaunchThatASplitWouldChangeRunsOnOneDevice) {
    // Equal writes, which no merge can see; and a read of what another work-group writes.
    for (const auto& [body, first] :
         {std::pair{"if (i == 0 || i == 63) x[0] += 1;", 2}, {"if (i == 0) x[1] = 7; if (i == 63) x[0] = x[1];", 7}}) {
        scratch.write("k.cl",
                      std::string{"__kernel void k(__global int* x) { int i = get_global_id(0); "} + body + "}");
        scratch.write("k.yaml",
                      "source: k.cl\nbuffers: {x: {type: int, count: 2}}\n"
                      "launches: [{kernel: k, global: [64], local: [8], args: [x]}]\n");
        const Outcome outcome = bridge({"run", "k.yaml", "--split", "0=0.5,1=0.5", "--dump", "x=x"});
        EXPECT_THAT(outcome.err, HasSubstr("cannot be split"));
        EXPECT_EQ(elements_of<int>("x").at(0), first);
    }
}

TEST_F(CoExecutionTest, TheLinearIdIsThatOfTheWholeRange) {
    scratch.write("k.cl", "__kernel void k(__global int* x) { x[get_global_linear_id()] = get_global_id(1); }");
    scratch.write("k.yaml",
                  "source: k.cl\noptions: -cl-std=CL3.0\nbuffers: {x: {type: int, count: 8}}\n"
                  "launches: [{kernel: k, global: [2, 4], local: [1, 1], offset: [0, 10], args: [x]}]\n");
    EXPECT_EQ(json_of({"run", "k.yaml", "--split", "0=0.5,1=0.5", "--dump", "x=x"})["devices"][0]["work_groups"], 4);
    EXPECT_EQ(elements_of<int>("x"), (std::vector<int>{10, 10, 11, 11, 12, 12, 13, 13}));
}

TEST_F(CoExecutionTest, NothingMovesBetweenDevicesThatShareMemory) {
    const Json result = run_awkward({"--split", "0=0.5,1=0.5"});
    EXPECT_EQ(result["merge_s"], 0);
    for (const Json& device : result["devices"]) EXPECT_EQ(device["transfer_s"], 0);
}

TEST_F(CoExecutionTest, VerifyCatchesAWrongKernel) {
    scratch.write("gemm.cl", replace_all(*bridge::read_attribute(source_dir() / "workloads/polybench/gemm.cl"),
                                         "int k = 0", "int k = 1"));
    scratch.write("wrong.yaml", "extends: polybench/gemm\nsource: gemm.cl\nsizes: {n: 64}\n");
    const Outcome outcome = bridge({"run", "wrong.yaml", "--split", "0=1", "--verify", "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(Json::parse(outcome.out)["verified"], false);
    EXPECT_THAT(outcome.err, HasSubstr("of 'C' differ from the C++ reference"));
}

TEST_F(CoExecutionTest, VerifyCatchesAFalsePromiseOfDisjointWrites) {
    scratch.write("add.cl", "__kernel void add(__global int* x) { *x += 1; }");
    scratch.write("add.yaml",
                  "source: add.cl\nbuffers: {x: {type: int, count: 1}}\n"
                  "launches: [{kernel: add, global: [2], local: [1], args: [x], disjoint: true}]\n");
    const Outcome outcome = bridge({"run", "add.yaml", "--split", "0=0.5,1=0.5", "--memory", "copied", "--verify"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("element 0 is 1, not 2"));
}

TEST_F(CoExecutionTest, KernelTransferAndMergeTimesAreApart) {
    const Json result =
        run_awkward(fake_board("xu4") + Words{"--split", "0=0.5,1=0.5", "--memory", "copied", "-o", "capture"});
    const Trace trace = capture("capture");
    EXPECT_GT(result["merge_s"], 0);
    for (const Json& device : result["devices"]) {
        double busy_s = 0;
        for (const Span& span : trace.spans)
            busy_s += span.device == device["name"] ? (span.end - span.start).value() : 0;
        EXPECT_NEAR(busy_s, device["busy_s"].get<double>(), 1e-4);
        EXPECT_GT(device["transfer_s"], 0);
        EXPECT_LT(device["busy_s"].get<double>() + device["transfer_s"].get<double>() + result["merge_s"].get<double>(),
                  result["time_s"].get<double>());
    }
    // Samples and spans are on one clock.
    double last_sample_s = 0;
    for (const Channel& channel : trace.channels) last_sample_s = std::max(last_sample_s, channel.time_s.back());
    for (const Span& span : trace.spans) EXPECT_LE(span.end.value(), last_sample_s);
    EXPECT_GE(trace.spans.front().start.value(), std::stod(trace.header.attributes.at("start_s")) - 1e-5);
}

TEST_F(CoExecutionTest, AWatchdogCutsALaunchIntoPieces) {
    const Words gemm{"run",   "polybench/gemm",        "--set",   "workload.sizes.n=128",
                     "--set", "workload.iterations=1", "--verify"};
    const Words board = fake_board("jetson-32");
    scratch.write("patient.yaml", "devices: {a: {kind: cpu}}");
    scratch.write("watched.yaml", "devices: {a: {kind: cpu, bridge: {watchdog: 10 us}}}");
    for (const std::string name : {"patient", "watched"})
        json_of(gemm + board + Words{"--platform", name + ".yaml", "-o", name});
    EXPECT_EQ(capture("patient").spans.size(), 1);
    EXPECT_EQ(capture("watched").spans.size(), 64);
}

TEST_F(CoExecutionTest, ABuildErrorShowsTheCompilersLog) {
    scratch.write("bad.cl", "__kernel void k(__global int* x) {\n  x[0] = missing;\n}\n");
    scratch.write(
        "bad.yaml",
        "source: bad.cl\nbuffers: {x: {type: int, count: 1}}\nlaunches: [{kernel: k, global: [1], args: [x]}]");
    const Outcome outcome = bridge({"run", "bad.yaml", "--split", "0=1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("bad.cl:2:.*undeclared identifier 'missing'"));
}

TEST_F(CoExecutionTest, AKernelThatOverrunsABufferIsExplainedAndLeavesNoDump) {
    const std::string file = workload_of(
        "buffers: {x: {type: int, count: 1024}}\n"
        "launches: [{kernel: step_in_place, global: [2048], local: [16], args: [x]}]\n");
    std::filesystem::create_directory(scratch.path("out"));
    const Outcome outcome = bridge({"run", file, "--split", "1=1", "--dump", "x=out/x.bin"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("check each buffer's 'count'"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path("out")));
}

TEST_F(CoExecutionTest, BadInputIsRefusedWithItsRemedy) {
    const Words gemm{"run", "polybench/gemm", "--set", "workload.sizes.n=64"};
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--split", "0=0.5,7=0.5"}, "The OpenCL devices are:"},
        {{"--split", "cpu=1"}, "names 2 devices"},
        {{"--split", "0=0.5,1=0.2"}, "must sum to 1"},
        {{"--split", "0=1", "--dump", "D=d.bin"}, "unknown buffer 'D'"},
        {{"--split", "0=1", "--set", "workload.buffers.A.type=flaot"}, "did you mean 'float'"},
    };
    for (const auto& [flags, remedy] : cases) {
        const Outcome outcome = bridge(gemm + flags);
        EXPECT_EQ(outcome.status, 2) << flags.back();
        EXPECT_THAT(outcome.err, HasSubstr(remedy));
    }
    const Outcome too_large = bridge({"run", "polybench/gemm", "--split", "0=1", "--set", "workload.sizes.n=1048576"});
    EXPECT_EQ(too_large.status, 2);
    EXPECT_THAT(too_large.err, HasSubstr("make the problem smaller"));
}

TEST_F(CoExecutionTest, WithoutOpenClTheMessageSaysHowToGetItAndSensorsStillWork) {
    setenv("OCL_ICD_VENDORS", scratch.path("none").c_str(), 1);
    const Outcome outcome = bridge({"run", "polybench/gemm"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt-get install ocl-icd-libopencl1 pocl-opencl-icd"));
    EXPECT_EQ(bridge(Words{"record", "-o", "capture"} + fake_board("xu3-6.x") + Words{"--", "true"}).status, 0);
    EXPECT_NE(capture("capture").find(ChannelKind::power, "big"), nullptr);
}

TEST_F(CoExecutionTest, TuneKeepsTheFastestPowerOfTwoWithinTheKernelsLimit) {
    setenv("POCL_MAX_WORK_GROUP_SIZE", "32", 1);
    const Json launch = json_of({"tune", "polybench/gemm", "--set", "workload.sizes.n=64", "--devices", "0", "-o",
                                 "tuned.yaml"})["launches"][0];
    std::set<int> sizes;
    for (const Json& tried : launch["tried"]) {
        sizes.insert(tried["local"][0].get<int>() * tried["local"][1].get<int>());
        EXPECT_GE(tried["time_s"], launch["time_s"]);
    }
    EXPECT_EQ(sizes, (std::set<int>{1, 2, 4, 8, 16, 32}));
    const Json tuned = json_of({"run", "tuned.yaml", "--split", "0=1", "--verify"});
    EXPECT_EQ(tuned["devices"][0]["work_groups"],
              5 * 64 * 64 / (launch["local"][0].get<int>() * launch["local"][1].get<int>()));
    // The workload's own 32 x 8 is over the limit, so it runs in parts.
    const Outcome untuned =
        bridge({"run", "polybench/gemm", "--set", "workload.sizes.n=64", "--split", "0=1", "--verify"});
    unsetenv("POCL_MAX_WORK_GROUP_SIZE");
    EXPECT_EQ(untuned.status, 0);
    EXPECT_THAT(untuned.err, HasSubstr("runs them in parts of 32"));
}

}  // namespace
}  // namespace soctwin::test
