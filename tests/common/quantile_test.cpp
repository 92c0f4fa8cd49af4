#include "common/quantile.hpp"

#include <numeric>

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

TEST(Quantile, IsTheValueOfTheNearestRank) {
    const std::vector<double> five{50, 15, 40, 20, 35};
    EXPECT_EQ(quantile(five, 0), 15);
    EXPECT_EQ(quantile(five, 0.3), 20);
    EXPECT_EQ(quantile(five, 0.4), 20);
    EXPECT_EQ(quantile(five, 0.5), 35);
    EXPECT_EQ(quantile(five, 1), 50);
    EXPECT_EQ(quantile<double>({7}, 0.99), 7);

    std::vector<double> hundred(100);
    std::iota(hundred.begin(), hundred.end(), 1);
    for (int percent = 1; percent <= 100; ++percent) EXPECT_EQ(quantile(hundred, percent / 100.0), percent);
}

TEST(Quantile, TheMedianOfAnEvenNumberLiesBetweenTheMiddleTwo) {
    EXPECT_EQ(median<double>({7}), 7);
    EXPECT_EQ(median<double>({3, 1}), 2);
    EXPECT_EQ(median<double>({9, 1, 2}), 2);
    EXPECT_EQ(median<double>({9, 1, 2, 4}), 3);
}

}  // namespace
}  // namespace soctwin
