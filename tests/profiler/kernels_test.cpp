#include "tests/profiler/profile_fixture.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string small_range = "global: [256], local: [16]";
const std::string whole_range = "global: [65536], local: [64]";

Demand written_demand(const Scratch& scratch) { return *load_workload(scratch.path("out.yaml")).launches[0].demand; }

TEST_F(Profiling, CountsArithmeticByTypeAndMemoryBySpace) {
    const json launch = launch_of(R"(
        __local float shared[16];
        const float4 x = vload4(i, a);
        shared[get_local_id(0)] = dot(x * x, x) / a[i + 2000];
        barrier(CLK_LOCAL_MEM_FENCE);
        b[i] = exp(shared[15 - get_local_id(0)]);)",
                                  small_range);
    EXPECT_TRUE(launch["sample"]["exact"]);
    EXPECT_EQ(launch["flops"], 256 * (4 + 7 + 1 + 1));
    EXPECT_EQ(launch["operations"]["float4"], 256 * 2);
    EXPECT_EQ(launch["divisions"], 256);
    EXPECT_EQ(launch["functions"], 256);
    EXPECT_EQ(launch["barriers"], 256);
    EXPECT_EQ(launch["loads"], 256 * 2);
    EXPECT_EQ(launch["loads_by_space"]["local"], 256);
    EXPECT_EQ(launch["stores_by_space"]["local"], 256);
    EXPECT_EQ(written_demand(scratch).local_memory, Bytes{64});
}

TEST_F(Profiling, CountsLongLoopsOfEveryFormWithoutRunningThem) {
    const std::vector<std::pair<std::string, double>> loops{
        {"for (int k = n - 1; k >= 0; k -= 3) s += a[k];", 21846},
        {"for (size_t k = i; k < n; k += get_global_size(0)) s += a[k];", 256},
        {"for (int k = i; k < n; k += get_global_size(0)) s += a[k];", 256},
        {"for (__global float* p = a; p != a + n; ++p) s += *p;", 65536},
        {"int k = 0; do { s += a[k]; } while (++k <= n / 2);", 32769},
        {"for (int j = 0; j < n; ++j) for (int k = 0; k < j; ++k) s += a[k];", 65536.0 * 65535 / 2},
        {"for (int k = 0; k < n; ++k) if (k % 4 == 1) s += a[k];", 16384}};
    for (const auto& [loop, loads] : loops) {
        const json launch = launch_of("float s = 0; " + loop + " b[i] = s;", small_range, {"--budget", "400000"});
        EXPECT_NEAR(double{launch["loads"]} / 256 / loads, 1, loop.find('%') == std::string::npos ? 0.01 : 0.05)
            << loop;
        EXPECT_LT(launch["sample"]["instructions"], 1'000'000) << loop;
    }
}

TEST_F(Profiling, SamplesALoopOfBarriersAlikeInEveryItem) {
    const json launch = launch_of(R"(
        __local float tile[16];
        float s = 0;
        for (int t = 0; t < n; t += 16) {
            tile[get_local_id(0)] = a[t + get_local_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = 0; k <= get_local_id(0); ++k) s += tile[k];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        b[i] = s;)",
                                  small_range);
    EXPECT_EQ(launch["barriers"], 256 * 2 * 4096);
    EXPECT_EQ(launch["flops"], 256 * 4096 * 8.5);
    EXPECT_EQ(written_demand(scratch).accesses[0].loop_stride, std::vector<double>{16});
}

TEST_F(Profiling, ATriangleIsSplitByItsWork) {
    launch_of("float s = 0; for (int k = 0; k < i; ++k) s += a[k]; b[i] = s;", "global: [8192], local: [16]");
    EXPECT_NEAR(0.5 * written_demand(scratch).relative_cost(0, 0.5), 0.25, 0.01);
    const auto cpu_time = [&](const std::string& layout) {
        return double{
            json_of(soctwin({"simulate", "--platform", "odroid-xu3-cooled", "--workload", "out.yaml", "--json",
                             "--split", "big=0.5", "--set", "layout=" + layout}))["devices"]["big"]["busy_s"]};
    };
    EXPECT_NEAR(cpu_time("contiguous") / cpu_time("interleaved"), 0.5, 0.05);
}

TEST_F(Profiling, AGatherGetsAFootprintAndItsReuse) {
    launch_of("b[i] = a[c[i]];", whole_range);
    const Access gather = written_demand(scratch).accesses.at(1);
    EXPECT_NEAR(gather.footprint.value(), 4 * 65536, 2000);
    ASSERT_GE(gather.reuse.size(), 3U);
    // 16 KiB hold a sixteenth of the array.
    EXPECT_NEAR(gather.reuse[2], 1.0 / 16, 0.02);
    EXPECT_FALSE(written_demand(scratch).accesses[0].is_irregular());
}

TEST_F(Profiling, AnIndexThatWrapsRoundStaysInItsTable) {
    launch_of("b[i] = a[i % 64];", whole_range);
    EXPECT_EQ(written_demand(scratch).accesses[0].footprint, Bytes{256});
}

TEST_F(Profiling, WarnsWhenTheSampleIsTooSmallForTheWorksSpread) {
    const json launch = launch_of("float s = a[i]; while (s < 1) s += 0.001f; b[i] = s;", whole_range);
    EXPECT_THAT(launch["warnings"].dump(), HasSubstr("uncertain by about"));
}

TEST_F(Profiling, ConstantDataDrawLessPowerThanRandomData) {
    const auto power = [&](const std::string& init, const std::string& dependence) {
        launch_of("float s = 0; for (int k = 0; k < 4096; ++k) s = mad(a[k], a[i], b[k + 4096]) + s * 0.5f; b[i] = s;",
                  small_range, {"--budget", "100000", "--set", "workload.buffers.a.init=" + init});
        return double{json_of(soctwin(
            {"simulate", "--platform", "odroid-xu3-cooled", "--workload", "out.yaml", "--json", "--split", "big=1",
             "--set", "platform.devices.big.power.data_dependence=" + dependence}))["devices"]["big"]["energy_j"]};
    };
    EXPECT_EQ(power("random", "0.4"), power("random", "0"));
    EXPECT_LT(power("0", "0.4"), 0.85 * power("0", "0"));
}

TEST_F(Profiling, SaysWhatCannotBeSplitAndTheSimulatorKeepsItOnOneDevice) {
    EXPECT_EQ(launch_of("a[i] += 1;", whole_range)["split_dimension"], 0);
    EXPECT_EQ(launch_of("b[i] = get_global_id(1);", "global: [64, 64], local: [8, 1]")["split_dimension"], 0);
    EXPECT_EQ(launch_of("b[i + 64 * get_global_id(1)] = 1;", "global: [64, 64], local: [8, 8]")["split_dimension"], 1);
    EXPECT_TRUE(launch_of("b[0] = 1;", whole_range)["splittable"]);
    EXPECT_THAT(std::string{launch_of("if (i > 0) a[i] += a[i - 1];", whole_range)["obstacle"]},
                HasSubstr("writes what another uses, at k.cl:3"));
    EXPECT_THAT(std::string{launch_of("atomic_inc(c);", whole_range)["obstacle"]},
                HasSubstr("atomic on global memory at k.cl:3"));
    for (const char* split : {"big=0.4", "balanced", "dynamic"}) {
        const json devices = json_of(soctwin(
            {"simulate", "--platform", "exynos5422", "--workload", "out.yaml", "--json", "--split", split}))["devices"];
        EXPECT_EQ(std::max(devices["big"]["work_groups"], devices["gpu"]["work_groups"]), 1024) << split;
    }
}

TEST_F(Profiling, FaultsNameTheirLine) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"b[i] = a[2 * i];", "k.cl:3: work-item (65535) of 'k' reads element 131070 of 'a', which has 65536"},
        {"\nb[i - 5000] = 0;", "k.cl:4: work-item (0) of 'k' writes element -5000 of 'b'"},
        {"\n\nb[i] = missing;", "k.cl:5:8: error: use of undeclared identifier 'missing'"},
        {"__local float t[8]; t[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE); b[i] = t[0];",
         "k.cl:3: work-item (8)"},
        {"if (i % 2) barrier(CLK_LOCAL_MEM_FENCE);", "divergence"},
        {"while (a[i] < 2) b[i] += 1;", "still running after the limit of 20000000 instructions"}};
    for (const auto& [body, message] : faults) {
        const Outcome outcome = attempt(body, whole_range);
        EXPECT_EQ(outcome.status, 2) << body;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(scratch.path("out.yaml")));
    }
}

TEST_F(Profiling, AnAccessJustOutOfBoundsIsNamedAndLetPass) {
    const std::vector<std::pair<std::string, std::string>> overruns{
        {"b[i] = a[i + 1];", "k.cl:3: work-item (65535) of 'k' reads element 65536 of 'a', which has 65536"},
        {"\nb[i - 1] = 0;", "k.cl:4: work-item (0) of 'k' writes element -1 of 'b'"},
        {"float s = 0; for (int k = 0; k <= n; ++k) s += a[k]; b[i] = s;", "reads element 65536 of 'a'"}};
    for (const auto& [body, message] : overruns) {
        const json launch = launch_of(body, whole_range);
        EXPECT_THAT(launch["warnings"].dump(), HasSubstr(message));
        EXPECT_NEAR(launch["stores"], 65536, 1);
    }
}

TEST_F(Profiling, HalfPrecisionIsCountedAndComputed) {
    // 1/3 in half precision is 0.33325, so that 3,000 of them come to 999.
    const json launch = launch_of(R"(
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __global half4* h = (__global half4*)b;
        const half third = (half)(a[i] * 0 + 1) / (half)(n >> 16) / 3.0h;
        h[i] = fmax(h[i] * third + convert_half4(vload4(i, a)), (half4)(i % 2 ? 2.0h : third));
        for (int k = 0; k < (int)((float)third * 3000); ++k) c[i + 256 * (k % 2)] = c[i + 1000] + k;)",
                                  small_range);
    EXPECT_EQ(launch["operations"]["half4"], 256 * 2);
    EXPECT_EQ(launch["operations"]["half"], 256 * 3) << "two divisions and a choice";
    EXPECT_NEAR(launch["stores"], 256 * (1 + 999), 1);
}

TEST_F(Profiling, TakesWhatCurrentCompilersTake) {
    scratch.write("k.cl", R"(
        void add(__global const uint* restrict in, __global uint* restrict out, int i) {
            const uint turned = in[i] << 7 | in[i] >> 25;
            for (uint k = 0; k < turned; ++k) out[i + 64 * (k % 2)] = in[k] > 5 ? in[k] - 5 : 0;
        }
        __kernel void k(__global const uint* in, __global uint* out) { add(in, out, get_global_id(0)); })");
    scratch.write("k.yaml",
                  "source: k.cl\noptions: -cl-std=CL3.0 -cl-nv-verbose\n"
                  "buffers: {in: {type: uint, count: 256, init: 33554433}, out: {type: uint, count: 128}}\n"
                  "launches: [{kernel: k, global: [64], args: [in, out]}]");
    // 2^25 + 1, turned left by 7, is 129.
    EXPECT_EQ(json_of(soctwin({"profile", "k.yaml", "--json"}))["launches"][0]["stores"], 64 * 129);
}

TEST_F(Profiling, WorkThatFewGroupsHoldIsCountedApart) {
    const std::string loop = R"(
        __local float tile[64];
        float s = 0;
        for (int t = 0; t < 20; ++t) {
            if (IS_BUSY) s += a[t * 200 + i % 200];
            tile[get_local_id(0)] = s;
            barrier(CLK_LOCAL_MEM_FENCE);
            s += tile[get_local_id(0) ^ 1];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (IS_BUSY) b[i] = s;)";
    const auto with = [&](const std::string& condition) {
        return launch_of("\n#define IS_BUSY " + condition + loop, whole_range, {"--budget", "200000"});
    };
    for (const char* condition : {"i < 150", "i >= n - 150"}) {
        const json launch = with(condition);
        EXPECT_NEAR(launch["loads"], 150 * 20, 1) << condition;
        EXPECT_NEAR(launch["stores"], 150, 1) << condition;
    }
    EXPECT_THAT(with("i / 64 == 700")["warnings"].dump(), HasSubstr("no sampled item reached k.cl:8"));

    const json heavy = launch_of("float s = 0; for (int k = 0; k < (i < 64 ? n : 4); ++k) s += a[k]; b[i] = s;",
                                 whole_range, {"--budget", "200000"});
    EXPECT_NEAR(double{heavy["loads"]} / (64 * 65536 + 65472 * 4), 1, 0.01);
    EXPECT_GT(written_demand(scratch).relative_cost(0, 0.05) * 0.05, 0.9);
}

TEST_F(Profiling, AGroupThatLoopsUntilItsDataSettleRunsToItsEnd) {
    const json launch = launch_of(R"(
        __local float left;
        if (get_local_id(0) == 0) left = 8000;
        for (bool again = true; again;) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (get_local_id(0) == 0) left -= 1;
            barrier(CLK_LOCAL_MEM_FENCE);
            again = left > 0;
        }
        b[i] = left;)",
                                  "global: [1024], local: [512]");
    EXPECT_EQ(launch["barriers"], 1024 * 2 * 8000);
    EXPECT_THAT(launch["warnings"].dump(), HasSubstr("one stands for all"));
}

TEST_F(Profiling, AnIndexThatSkippedIterationsComputeIsNoFault) {
    const json launch = launch_of(R"(
        int count = 0;
        for (int k = 0; k < 2000; ++k) count += c[k] >= 0;
        b[i] = a[count - 2000];)",
                                  small_range);
    EXPECT_EQ(launch["loads"], 256 * 2001);
}

TEST_F(Profiling, WhatAKernelPrintsStaysOutOfTheJson) {
    EXPECT_EQ(launch_of(R"(printf("item %d\n", i); b[i] = 1;)", small_range)["stores"], 256);
}

TEST_F(Profiling, TheOutputFindsItsSourceFromAnotherFolderAndProfilesAlike) {
    attempt("b[i] = a[i] * a[i];", small_range);
    std::filesystem::create_directory(scratch.path("elsewhere"));
    ASSERT_EQ(soctwin({"profile", "out.yaml", "-o", "elsewhere/again.yaml"}).status, 0);
    ASSERT_EQ(soctwin({"profile", "elsewhere/again.yaml", "-o", "back.yaml"}).status, 0);
    EXPECT_EQ(scratch.read("back.yaml"), scratch.read("out.yaml"));
}

TEST_F(Profiling, ASizeThatCannotBeVariedPinsTheDemand) {
    scratch.write("k.cl", "__kernel void k(__global float* a) { a[get_global_id(0)] *= 2; }");
    scratch.write("a.bin", std::string(256, '\0'));
    scratch.write("k.yaml",
                  "sizes: {n: 64}\nsource: k.cl\nbuffers: {a: {type: float, count: n, init: {file: a.bin}}}\n"
                  "launches: [{kernel: k, global: [n], args: [a]}]");
    ASSERT_EQ(soctwin({"profile", "k.yaml", "-o", "out.yaml"}).status, 0);
    const Outcome outcome =
        soctwin({"simulate", "--platform", "exynos5422", "--workload", "out.yaml", "--set", "workload.sizes.n=128"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("holds only for n = 64, not 128"));
}

TEST(ProfileCommand, WithoutItsHelperSaysWhatToInstall) {
    const Scratch scratch;
    std::filesystem::copy_file(program("soctwin"), scratch.path("soctwin"));
    const Outcome outcome = run({scratch.path("soctwin"), "profile", "polybench/gemm"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("install liboclgrind-dev"));
}

}  // namespace
}  // namespace soctwin::test
