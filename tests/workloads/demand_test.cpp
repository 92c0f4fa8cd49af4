#include "common/files/bundle.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "tests/support/support.hpp"
#include "tests/workloads/polybench_counts.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {
namespace {

Workload workload_from(const std::string& text) {
    const yaml::Node tree = yaml::resolve_extends(yaml::parse(text, "w.yaml"), workload_folder);
    return read_workload(yaml::Value{tree});
}

std::string workload_error(const std::string& text) {
    return test::input_error_of([&] { workload_from(text); });
}

TEST(Polybench, ProfiledDemandsFollowTheClosedFormsToAnotherSize) {
    for (const test::PolybenchCounts& expected : test::polybench_counts(384)) {
        SCOPED_TRACE(expected.name);
        const Workload workload = workload_from("extends: polybench/" + expected.name + "\nsizes: {n: 384}");
        test::PolybenchCounts found{"", workload.launches.size(), 0, 0, 0};
        for (const Launch& launch : workload.launches) {
            const auto items = static_cast<double>(launch.range.items());
            found.flops += items * launch.demand->flops;
            found.loads += items * launch.demand->loads();
            found.stores += items * launch.demand->stores();
        }
        EXPECT_EQ(found.kernels, expected.kernels);
        EXPECT_NEAR(found.flops / expected.flops, 1, 0.01);
        EXPECT_NEAR(found.loads / expected.loads, 1, 0.01);
        EXPECT_NEAR(found.stores / expected.stores, 1, 0.01);
    }
}

TEST(Demand, TheFirstHalfOfATriangleHoldsThreeQuartersOfItsWork) {
    Demand demand;
    demand.cost_profile = {6, 0};
    EXPECT_DOUBLE_EQ(0.5 * demand.relative_cost(0, 0.5), 0.75);
    EXPECT_DOUBLE_EQ(demand.relative_cost(0, 1), 1);
    demand.cost_profile = {0, 1, 0};
    EXPECT_DOUBLE_EQ(0.5 * demand.relative_cost(0.25, 0.75), 0.75);
}

TEST(Demand, PlainCountsNeedNoAccessPattern) {
    const Workload workload =
        workload_from("launches: [{kernel: saxpy, global: [1024], demand: {loads: 2, stores: 1}}]");
    EXPECT_EQ(workload.launches[0].demand->loads(), 2);
    EXPECT_EQ(workload.launches[0].demand->stores(), 1);
    EXPECT_EQ(workload.launches[0].range.groups(), 16U);
}

TEST(WorkloadFile, BytesAreAFormulaOrHaveAUnit) {
    for (const auto& [text, bytes] :
         {std::pair<std::string, double>{"4*B", 256}, {"100 - B", 36}, {"4 B", 4}, {"1e+3 kB", 1e6}}) {
        std::string file = "sizes: {B: 64}\nlaunches: [{kernel: k, global: [8]}]\n";
        file += "commands: [{write: " + text + "}, {launch: 0}]\n";
        file += "programs: {p: {phases: [{cycles: 1, dram_bytes: " + text + "}]}}";
        const Workload workload = workload_from(file);
        EXPECT_EQ(static_cast<double>(workload.host_program->commands[0].bytes), bytes) << text;
        EXPECT_EQ(workload.programs[0].phases[0].dram_bytes.value(), bytes) << text;
    }
}

TEST(WorkloadFile, NamesWhatIsWrong) {
    using testing::HasSubstr;
    EXPECT_THAT(workload_error("launches: [{kernel: k, global: [100], local: [32]}]"),
                HasSubstr("launches.0.local.0: the work-group size 32 does not divide the global size 100"));
    EXPECT_THAT(workload_error("launches: [{kernel: k, global: [8, 8], local: [8]}]"), HasSubstr("'global' has 2"));
    EXPECT_THAT(workload_error("launches: [{kernel: k, global: [1e9, 1e9]}]"), HasSubstr("the limit is 1e+15"));
    EXPECT_THAT(workload_error("launches: [{kernel: k, global: [8], demand: {flops: -1}}]"), HasSubstr("'-1' is -1"));
    EXPECT_THAT(workload_error("launches: [{kernel: k, global: [8], demand: {flops: .nan}}]"), HasSubstr("'.nan'"));
    EXPECT_THAT(workload_error("launches: []"), HasSubstr("the list is empty"));
    EXPECT_THAT(workload_error("extends: polybench/2mm\niterations: 1e7"), HasSubstr("at most 5e+06"));
    EXPECT_THAT(workload_error("extends: syrk"), HasSubstr("did you mean 'polybench/syrk'?"));
}

}  // namespace
}  // namespace soctwin
