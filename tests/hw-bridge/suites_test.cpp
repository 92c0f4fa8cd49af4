#include <cmath>

#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

/// The RuCL and Rodinia-like workloads, split between two devices at small sizes.
class SuitesTest : public BridgeTest {
protected:
    /// Runs one iteration, and keeps the named buffers for `content`.
    void run_split(const std::string& workload, const Words& settings, const Words& buffers = {}) const {
        Words words{"run", workload, "--split", "0=0.4,1=0.6", "--verify", "--set", "workload.iterations=1"};
        for (const std::string& setting : settings) words.insert(words.end(), {"--set", "workload." + setting});
        for (const std::string& buffer : buffers) words.insert(words.end(), {"--dump", buffer + "=" + buffer + ".bin"});
        EXPECT_EQ(json_of(words)["verified"], true) << workload;
    }

    template <typename Element>
    std::vector<Element> content(const std::string& buffer) const {
        return elements_of<Element>(buffer + ".bin");
    }
};

double call_price(double spot, double strike, double years) {
    const auto below = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
    const double spread = 0.3 * std::sqrt(years);
    const double upper = (std::log(spot / strike) + (0.02 + 0.045) * years) / spread;
    return spot * below(upper) - strike * std::exp(-0.02 * years) * below(upper - spread);
}

TEST_F(SuitesTest, BothOptionPricersAgreeWithTheFormula) {
    run_split("rucl/black-scholes", {"sizes.items=256"}, {"spots", "strikes", "terms", "call"});
    EXPECT_NEAR(content<float>("call").at(200),
                call_price(80 + 40 * content<float>("spots")[200], 80 + 40 * content<float>("strikes")[200],
                           0.5 + 2 * content<float>("terms")[200]),
                1e-3);
    run_split("rucl/monte-carlo", {"sizes.paths=4096"}, {"price"});
    double mean = 0;
    for (const float price : content<float>("price")) mean += price / 128;
    EXPECT_NEAR(mean, call_price(100, 105, 1), 0.1);
}

TEST_F(SuitesTest, PathFinderEqualsThePlainRecurrence) {
    run_split("rodinia/pathfinder", {"sizes.groups=4"}, {"grid", "cost"});
    const std::vector<int> grid = content<int>("grid");
    const std::size_t columns = grid.size() / 20;
    std::vector<int> cost(columns);
    for (std::size_t row = 0; row < 20; ++row) {
        const std::vector<int> above = cost;
        for (std::size_t i = 0; i < columns; ++i) {
            cost[i] = std::min({above[i == 0 ? 0 : i - 1], above[i], above[std::min(i + 1, columns - 1)]}) +
                      grid[row * columns + i] % 16;
        }
    }
    EXPECT_EQ(content<int>("cost"), cost);
}

TEST_F(SuitesTest, TheRestEqualARunOnOneDevice) {
    run_split("rucl/linear-search", {"sizes.items=4096"}, {"position"});
    EXPECT_EQ(content<int>("position").at(0), 1025);
    run_split("rodinia/gaussian", {"sizes.n=512"}, {"matrix"});
    EXPECT_NEAR(content<float>("matrix").at(300 * 512 + 216), 0, 1e-6);
    run_split("rodinia/kmeans", {"sizes.points=2048"});
    run_split("rodinia/hotspot", {"sizes.n=64"});
    run_split("rodinia/nearest-neighbours", {});
    run_split("rodinia/bfs", {"sizes.nodes=4096"});
}

}  // namespace
}  // namespace soctwin::test
