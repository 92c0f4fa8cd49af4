#include "platform-models/memory/cache_model.hpp"

#include <list>

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// The independent answer: every access, through a least-recently-used cache.
class SimulatedCache {
public:
    explicit SimulatedCache(const Cache& cache)
        : ways_{static_cast<std::size_t>(cache.ways > 0 ? cache.ways : cache.size / cache.line)},
          sets_(static_cast<std::size_t>(cache.size / cache.line) / ways_) {}

    void read_float(std::size_t index) {
        const std::size_t line = index / 16;
        std::list<std::size_t>& set = sets_[line % sets_.size()];
        if (const auto found = std::find(set.begin(), set.end(), line); found != set.end()) {
            set.splice(set.begin(), set, found);
            return;
        }
        ++misses;
        set.push_front(line);
        if (set.size() > ways_) set.pop_back();
    }

    double misses = 0;

private:
    std::size_t ways_;
    std::vector<std::list<std::size_t>> sets_;
};

/// 256 items each walk 256 elements of a matrix, in groups of 64.
struct MatrixWalk {
    const char* what;
    std::size_t item_stride;
    std::size_t loop_stride;
    Cache cache;
    bool in_step;
};

TEST(CacheModel, AgreesWithASimulatedCacheOnRowAndColumnWalks) {
    const Cache small{Bytes{2048}, Bytes{64}, 0};
    const Cache large{Bytes{32768}, Bytes{64}, 0};
    const Cache eight_way{Bytes{32768}, Bytes{64}, 8};
    for (const MatrixWalk& walk :
         {MatrixWalk{"rows, item after item", 256, 1, small, false},
          MatrixWalk{"columns that do not fit", 1, 256, small, false},
          MatrixWalk{"columns that fit", 1, 256, large, false},
          MatrixWalk{"columns that would fit but share sets", 1, 256, eight_way, false},
          MatrixWalk{"padded columns", 1, 272, eight_way, false}, MatrixWalk{"columns in step", 1, 256, small, true},
          MatrixWalk{"more rows in step than lines", 256, 1, small, true},
          MatrixWalk{"rows in step that fit", 256, 1, large, true},
          MatrixWalk{"one vector for all", 0, 1, small, false}}) {
        SimulatedCache simulated{walk.cache};
        for (std::size_t turn = 0; turn < 65536; ++turn) {
            const std::size_t item = walk.in_step ? turn / 16384 * 64 + turn % 64 : turn / 256;
            const std::size_t step = walk.in_step ? turn / 64 % 256 : turn % 256;
            simulated.read_float(item * walk.item_stride + step * walk.loop_stride);
        }
        Demand demand;
        demand.loops = {256};
        demand.accesses = {
            {1, 0, Bytes{4}, {static_cast<double>(walk.item_stride)}, {static_cast<double>(walk.loop_stride)}}};
        const CacheMisses misses =
            estimate_misses(demand, {1, {256, 1, 1}, {64, 1, 1}}, walk.cache, {walk.in_step ? 1.0 : 0.0});
        EXPECT_NEAR(4 * misses.total(), simulated.misses, 0.01 * simulated.misses) << walk.what;
        EXPECT_EQ(misses.scattered > 0, walk.loop_stride > 1) << walk.what;
    }
}

TEST(CacheModel, AStencilReadsItsImageOnceAndAnUpdateMovesItTwice) {
    const NdRange range{2, {1024, 1024, 1}, {32, 8, 1}};
    const Cache cache{Bytes{1 << 20}};
    const double image_bytes = 4.0 * 1024 * 1024;
    Demand stencil;
    stencil.loops = {3, 3};
    stencil.accesses = {{1, 0, Bytes{4}, {1, 1024}, {1024, 1}}};
    EXPECT_NEAR(4096 * estimate_misses(stencil, range, cache, {}).traffic.value(), image_bytes, 0.01 * image_bytes);
    Demand update;
    update.accesses = {{1, 1, Bytes{4}, {1, 1024}, {}}};
    EXPECT_DOUBLE_EQ(4096 * estimate_misses(update, range, cache, {}).traffic.value(), 2 * image_bytes);
}

}  // namespace
}  // namespace soctwin
