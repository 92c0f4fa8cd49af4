#include "sim/optimize/work_groups.hpp"

#include "tests/sim/scenarios.hpp"

namespace soctwin {
namespace {

std::vector<GroupShape> shapes_for(const test::Settings& settings) {
    const yaml::Node document = load_scenario_document("exynos5422", parse_overrides(settings));
    return choose_work_groups(read_scenario(yaml::Value{document}), yaml::Value{*document.find("workload")});
}

TEST(WorkGroups, APoorShapeIsReplacedByOneThatRunsFaster) {
    const test::Settings poor{"workload=polybench/gemm", "workload.launches.0.local=[1, 1]", "split=balanced",
                              "throttle=false", "workload.iterations=1"};
    const std::vector<GroupShape> shapes = shapes_for(poor);
    ASSERT_EQ(shapes.size(), 1U);
    Scenario scenario = test::exynos(poor);
    const double before_s = simulate(scenario).time_s;
    scenario.workload.launches[0].range.local = shapes[0].local;
    EXPECT_LE(scenario.workload.launches[0].range.group_size(), 256U);
    EXPECT_GT(shapes[0].gain, 0.3);
    EXPECT_NEAR(1 - simulate(scenario).time_s / before_s, shapes[0].gain, 0.1);
}

TEST(WorkGroups, AKernelThatRefersToItsGroupKeepsItsShape) {
    EXPECT_TRUE(shapes_for({"workload=rodinia/hotspot", "workload.launches.0.local=[1, 1]"}).empty());
}

}  // namespace
}  // namespace soctwin
