#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/support.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin {
namespace {

std::vector<double> shares_of(const std::string& text) {
    const yaml::Node tree = yaml::parse(text, "s.yaml");
    return read_split(yaml::Value{tree, "split"}, {{"little", "big", "gpu"}, {"gpu"}}).shares;
}

TEST(Split, TheGpuTakesTheRestOnlyIfItHasNoShare) {
    EXPECT_THAT(shares_of("{big: 75%}"), testing::ElementsAre(0, 0.75, 0.25));
    EXPECT_THAT(shares_of("{little: 0.333, big: 0.333, gpu: 0.333}"), testing::Each(testing::DoubleEq(1.0 / 3)));
    EXPECT_THAT(test::input_error_of([] { shares_of("{big: 0.5, gpu: 0.4}"); }),
                testing::HasSubstr("split: the shares (big 0.5, gpu 0.4) sum to 0.9; they must sum to 1"));
    EXPECT_THAT(test::input_error_of([] { shares_of("{big: 0.7, little: 0.7}"); }), testing::HasSubstr("sum to 1.4"));
    EXPECT_THAT(test::input_error_of([] { shares_of("{big: 64}"); }), testing::HasSubstr("at most 1"));
}

TEST(Split, RangesTileTheLaunchAndStayWithinOneGroupOfTheirShares) {
    test::check_property([] {
        const auto groups = static_cast<std::uint64_t>(test::pick(1, 1000)) << test::pick(0, 38);
        std::vector<double> weights{1};
        double total = 1;
        for (int i = test::pick(0, 5); i > 0; --i) total += weights.emplace_back(test::pick(0, 3) * test::pick(0, 99));
        const std::vector<GroupRange> ranges = apportion(groups, weights);
        std::uint64_t next = 0;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            RC_ASSERT(ranges[i].first == next);
            RC_ASSERT(weights[i] > 0 || ranges[i].count == 0U);
            const double exact = weights[i] / total * static_cast<double>(groups);
            RC_ASSERT(std::abs(static_cast<double>(ranges[i].count) - exact) <= 1.1);
            next += ranges[i].count;
        }
        RC_ASSERT(next == groups);
    });
}

TEST(Split, ChunksHandOutEveryGroupOnce) {
    test::check_property([] {
        const auto groups = static_cast<std::uint64_t>(test::pick(1, 100'000));
        ChunkQueue queue{test::pick(0, 1) == 0 ? SplitMethod::dynamic : SplitMethod::guided, groups, 3};
        for (std::uint64_t next = 0; next < groups;) {
            const GroupRange chunk = queue.take(static_cast<std::uint64_t>(test::pick(1, 8)));
            RC_ASSERT(chunk.first == next);
            RC_ASSERT(chunk.count > 0U);
            next += chunk.count;
            RC_ASSERT(next <= groups);
        }
        RC_ASSERT(queue.take(1).count == 0U);
    });
}

}  // namespace
}  // namespace soctwin
