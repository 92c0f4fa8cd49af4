#include "platform-models/compute/simt_cost.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// 64 lanes, wavefronts of 64, 40 slots, and no cost for a miss.
double simt_cycles(const Demand& demand, std::uint64_t group_size, const SimtCore& core = {}) {
    MemoryPath path;
    path.l1.size = path.l2.size = Bytes{1 << 20};
    return simt_cost(core, 1, path, demand, {1, {group_size * 1000, 1, 1}, {group_size, 1, 1}})
        .executing(Hertz{1})
        .value();
}

TEST(Simt, APartlyFilledWavefrontCostsAWholeOne) {
    Demand demand;
    demand.flops = 200;
    EXPECT_DOUBLE_EQ(simt_cycles(demand, 64), 100);
    EXPECT_DOUBLE_EQ(simt_cycles(demand, 16), 100);
    EXPECT_DOUBLE_EQ(simt_cycles(demand, 65), 200);
}

TEST(Simt, LocalMemoryLimitsOccupancyAndOccupancyLimitsTheLanes) {
    Demand demand;
    demand.flops = 200;
    const NdRange range{1, {25600, 1, 1}, {256, 1, 1}};
    EXPECT_EQ(resident_groups({}, demand, range), 10);
    demand.local_memory = Bytes{32768};
    EXPECT_EQ(resident_groups({}, demand, range), 2);
    // Two wavefronts of the four that fill the unit.
    EXPECT_DOUBLE_EQ(simt_cycles(demand, 64), 200);
}

TEST(Simt, LocalAccessesBeatCoalescedOnesWhichBeatStridedOnes) {
    Demand local;
    local.local_accesses = 10;
    EXPECT_DOUBLE_EQ(simt_cycles(local, 64), 20);
    Demand global;
    global.accesses = {{10, 0, Bytes{4}, {1}, {}}};
    EXPECT_DOUBLE_EQ(simt_cycles(global, 64), 40);
    global.accesses[0].item_stride[0] = 1000;
    EXPECT_DOUBLE_EQ(simt_cycles(global, 64), 640);

    SimtCore with_barriers;
    with_barriers.barrier_cycles = 7;
    local.barriers = 3;
    EXPECT_DOUBLE_EQ(simt_cycles(local, 128, with_barriers), 40 + 2 * 3 * 7);
}

}  // namespace
}  // namespace soctwin
