#include <cmath>

#include "include/soctwin/soctwin.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

api::Result run_by_library(std::vector<std::string> settings) {
    settings.emplace_back("workload.iterations=1");
    return api::Scenario{"exynos5422", settings}.simulate();
}

TEST(Library, AFinishedRunIsOk) {
    const api::Result result = run_by_library({});
    EXPECT_EQ(result.status, "ok");
    EXPECT_GT(result.energy_j, 0);
    EXPECT_FALSE(result.stopped_s);
}

TEST(Library, ARunThatStoppedHasNoTimeOrEnergy) {
    const api::Result result = run_by_library({"frequency.big=2GHz", "start=80C", "time_limit=700ms"});
    EXPECT_EQ(result.status, "time_limit");
    EXPECT_TRUE(std::isnan(result.time_s));
    EXPECT_TRUE(std::isnan(result.energy_j));
    EXPECT_NEAR(result.stopped_s.value_or(0), 0.7, 1e-9);
}

TEST(Library, ADeviceWithNoPowerHasNoEnergy) {
    const api::Result result = run_by_library({"platform.devices.big.power=~"});
    EXPECT_GT(result.time_s, 0);
    EXPECT_TRUE(std::isnan(result.energy_j));
    EXPECT_TRUE(std::isnan(result.devices.at("big").energy_j));
    EXPECT_GT(result.devices.at("gpu").energy_j, 0);
}

}  // namespace
}  // namespace soctwin::test
