#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

/// 1,000 items of 1 ms on two cores. A thread costs 0.1 ms, 0.2 ms more past the fourth, and waking 0.05 ms.
Result run_with_threads(const std::string& threads, const std::string& more = "throttle=true") {
    return simulate(synthetic({"threads=" + threads, more,
                               "platform.runtime.threads={create_cycles: 1e5, cached_stacks: 4, fresh_stack_cycles: "
                               "2e5, wake: 50 us, claim_cycles: 1e4, limit: 1000}"}));
}

double thread_ms(const std::string& threads, const std::string& more = "throttle=true") {
    return 1e3 * run_with_threads(threads, more).time_s;
}

TEST(Threads, EachMethodByHand) {
    EXPECT_NEAR(thread_ms("{method: in-the-loop, count: 1}"), 0.05 + 0.1 + 1000, 1e-6);
    EXPECT_NEAR(thread_ms("{method: in-the-loop, count: 2}"), 0.05 + 0.2 + 500, 1e-6);
    EXPECT_NEAR(thread_ms("{method: in-the-loop, count: 100}"), 0.05 + (10 + 19.2 + 1000) / 2, 1e-6);
    EXPECT_NEAR(thread_ms("{method: little-by-little, count: 1}"), 1000 * (0.05 + 0.1 + 1), 1e-6);
    EXPECT_NEAR(thread_ms("{method: little-by-little, count: 2}"), 500 * (0.05 + 0.2 + 1), 1e-6);
    EXPECT_NEAR(thread_ms("{method: little-by-little, count: 10}"), 100 * (0.05 + (1 + 1.2 + 10) / 2), 1e-6);
    EXPECT_NEAR(thread_ms("{method: all-at-a-time}"), 0.05 + (100 + 199.2 + 1000) / 2, 1e-6);
    EXPECT_NEAR(thread_ms("{method: dynamic, count: 2, chunk: 10}"), 0.05 + 0.2 + 500 * 1.001, 1e-6);
}

TEST(Threads, CreatingThreadsCostsEnergy) {
    const Result result = run_with_threads("{method: little-by-little, count: 2}");
    EXPECT_NEAR(result.devices.at("cpu").energy_j, 0.5 * result.time_s + 1.1, 1e-9);
}

TEST(Threads, DynamicAssignmentEvensOutATriangle) {
    const std::string triangle = "workload.launches.0.demand.cost_profile=[2, 0]";
    EXPECT_NEAR(thread_ms("{method: in-the-loop, count: 2}", triangle), 750.25, 1e-6);
    EXPECT_NEAR(thread_ms("{method: dynamic, count: 2, chunk: 10}", triangle), 500.75, 1e-6);
}

TEST(Threads, MoreThanThePlatformsLimitAreRefused) {
    EXPECT_THAT(
        input_error_of([] { run_with_threads("{method: all-at-a-time}", "workload.launches.0.global=[10000000]"); }),
        testing::HasSubstr("needs 10000000 threads at once for 'work' on cpu, and the platform's limit is 1000"));
}

}  // namespace
}  // namespace soctwin::test
