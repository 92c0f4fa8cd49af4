#include "hw-bridge/opencl/pieces.hpp"

#include <numeric>

#include "hw-bridge/opencl/piece_sizer.hpp"
#include "tests/support/properties.hpp"

namespace soctwin::test {
namespace {

TEST(Pieces, BoxesCoverExactlyTheirWorkGroups) {
    check_property([] {
        NdRange range{3, {}, {}};
        for (std::size_t d = 0; d < 3; ++d) {
            range.local[d] = static_cast<std::uint64_t>(pick(1, 3));
            range.global[d] = range.local[d] * static_cast<std::uint64_t>(pick(1, 5));
        }
        const int first = pick(0, static_cast<int>(range.groups()) - 1);
        std::vector<std::uint64_t> expected(
            static_cast<std::size_t>(pick(1, static_cast<int>(range.groups()) - first)));
        std::iota(expected.begin(), expected.end(), first);

        const std::vector<Box> boxes = boxes_of(range, {expected[0], expected.size()});
        std::vector<std::uint64_t> covered;
        for (const Box& box : boxes) {
            for (std::uint64_t group = 0; group < range.groups(); ++group) {
                bool is_inside = true;
                for (std::uint64_t d = 0, rest = group; d < 3; rest /= range.groups_along(d++)) {
                    const std::uint64_t item = rest % range.groups_along(d) * range.local[d];
                    is_inside = is_inside && item >= box.first[d] && item < box.first[d] + box.size[d];
                }
                if (is_inside) covered.push_back(group);
            }
        }
        RC_ASSERT(covered == expected);
        RC_ASSERT(boxes.size() <= 5U);
    });
}

// A synthetic launch of 200 s, whose work-groups get dearer or cheaper along the range, as in CORR.
TEST(Pieces, NoneComesNearAWatchdogOfFiveSeconds) {
    constexpr std::uint64_t groups = 4000;
    for (const bool is_rising : {true, false}) {
        bridge::PieceSizer sizer{Seconds{1}, 4};
        int pieces = 0;
        for (std::uint64_t done = 0, size = sizer.start(groups); done < groups; ++pieces) {
            size = std::min(size, groups - done);
            const double middle = (static_cast<double>(done) + static_cast<double>(size) / 2) / groups;
            const Seconds time{0.1 * (is_rising ? middle : 1 - middle) * static_cast<double>(size)};
            EXPECT_LT(time.value(), 3);
            done += size;
            size = sizer.after(size, time);
        }
        EXPECT_LT(pieces, 300);
    }
}

}  // namespace
}  // namespace soctwin::test
