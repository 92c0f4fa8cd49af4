#include "sim/uncertainty/random.hpp"

#include <cmath>
#include <set>

#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

// The uncertainty analysis takes only the first number of each stream, so those must be normal and independent.
TEST(Random, TheFirstDrawsOfNeighbouringStreamsAreIndependentAndNormal) {
    constexpr std::size_t count = 20'000;
    double mean = 0;
    double variance = 0;
    double beyond_two = 0;
    std::array<double, 3> correlations{};
    for (std::size_t index = 0; index < count; ++index) {
        const double z = Random{1, "a", index}.normal();
        mean += z / count;
        variance += z * z / count;
        beyond_two += std::abs(z) > 2 ? 1.0 / count : 0;
        correlations[0] += z * Random{2, "a", index}.normal() / count;
        correlations[1] += z * Random{1, "b", index}.normal() / count;
        correlations[2] += z * Random{1, "a", index + 1}.normal() / count;
    }
    const double four_errors = 4 / std::sqrt(count);
    EXPECT_NEAR(mean, 0, four_errors);
    EXPECT_NEAR(variance, 1, std::sqrt(2) * four_errors);
    EXPECT_NEAR(beyond_two, std::erfc(std::sqrt(2)), 0.21 * four_errors);
    for (const double correlation : correlations) EXPECT_NEAR(correlation, 0, four_errors);
}

TEST(Random, AStreamRepeatsAndCoversItsRange) {
    Random one{7, "x", 3};
    Random other{7, "x", 3};
    std::set<std::uint64_t> seen;
    for (int i = 0; i < 200; ++i) {
        const std::uint64_t draw = one.below(5);
        EXPECT_EQ(other.below(5), draw);
        seen.insert(draw);
    }
    EXPECT_THAT(seen, testing::ElementsAre(0U, 1U, 2U, 3U, 4U));
}

}  // namespace
}  // namespace soctwin::test
