#include "tests/profiler/profile_fixture.hpp"
#include "tests/workloads/polybench_counts.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin::test {
namespace {

class ProfilingBundled : public Profiling, public testing::WithParamInterface<const char*> {};

/// A tenth of the usual budget keeps this quick, and only makes it harder.
TEST_P(ProfilingBundled, CountsEqualTheClosedFormsAndTheShippedDemand) {
    const std::string name = GetParam();
    const nlohmann::json found = json_of(soctwin({"profile", name, "--json", "--budget", "500000"}));
    const Workload shipped = load_workload(name);
    PolybenchCounts total{"", found["launches"].size(), 0, 0, 0};
    for (std::size_t i = 0; i < total.kernels; ++i) {
        const nlohmann::json& launch = found["launches"][i];
        const Demand& demand = *shipped.launches.at(i).demand;
        const double items = launch["work_items"];
        // Only there does the work depend on the data.
        const double tolerance = name == "rodinia/bfs" ? 0.1 : 0.01;
        EXPECT_NEAR(launch["flops"], demand.flops * items, tolerance * demand.flops * items);
        EXPECT_NEAR(launch["loads"], demand.loads() * items, tolerance * demand.loads() * items);
        EXPECT_NEAR(launch["stores"], demand.stores() * items, tolerance * demand.stores() * items + 1);
        EXPECT_TRUE(launch["splittable"]);
        total.flops += double{launch["flops"]};
        total.loads += double{launch["loads"]};
        total.stores += double{launch["stores"]};
    }
    if (name.rfind("polybench/", 0) != 0) return;
    const std::vector<PolybenchCounts> all = polybench_counts(shipped.sizes.at("n"));
    const auto expected =
        std::find_if(all.begin(), all.end(), [&](const auto& each) { return "polybench/" + each.name == name; });
    ASSERT_NE(expected, all.end());
    EXPECT_NEAR(total.flops / expected->flops, 1, 0.01);
    EXPECT_NEAR(total.loads / expected->loads, 1, 0.01);
    EXPECT_NEAR(total.stores / expected->stores, 1, 0.01);
}

INSTANTIATE_TEST_SUITE_P(
    All, ProfilingBundled,
    testing::Values("polybench/2dconv", "polybench/2mm", "polybench/3dconv", "polybench/3mm", "polybench/atax",
                    "polybench/bicg", "polybench/corr", "polybench/covar", "polybench/gemm", "polybench/gesummv",
                    "polybench/mvt", "polybench/syr2k", "polybench/syrk", "rucl/black-scholes", "rucl/linear-search",
                    "rucl/monte-carlo", "rodinia/bfs", "rodinia/gaussian", "rodinia/hotspot", "rodinia/kmeans",
                    "rodinia/nearest-neighbours", "rodinia/pathfinder", "apps/layer-gemm"),
    [](const testing::TestParamInfo<const char*>& each) {
        std::string name = each.param;
        std::replace_if(
            name.begin(), name.end(), [](char letter) { return letter == '/' || letter == '-'; }, '_');
        return name;
    });

}  // namespace
}  // namespace soctwin::test
