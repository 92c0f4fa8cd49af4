#include "sim/cache_replay/set_cache.hpp"

#include <random>
#include <set>

#include "platform-models/description/platform.hpp"
#include "sim/cache_replay/address_replay.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// Keeps no sets: it looks back through everything that was ever accessed.
class HistoryCache {
public:
    HistoryCache(std::uint64_t sets, std::size_t ways) : sets_{sets}, ways_{ways} {}

    SetCache::Outcome access(std::uint64_t line, bool is_store) {
        std::vector<std::uint64_t> held;
        for (auto past = history_.rbegin(); past != history_.rend() && held.size() < ways_; ++past) {
            if (*past % sets_ == line % sets_ && std::count(held.begin(), held.end(), *past) == 0)
                held.push_back(*past);
        }
        const bool is_hit = std::count(held.begin(), held.end(), line) > 0;
        const bool writes_back = !is_hit && held.size() == ways_ && written_.erase(held.back()) > 0;
        history_.push_back(line);
        if (is_store) written_.insert(line);
        return {is_hit, writes_back};
    }

private:
    std::uint64_t sets_;
    std::size_t ways_;
    std::vector<std::uint64_t> history_;
    std::set<std::uint64_t> written_;
};

TEST(SetCache, EqualsANaiveReferenceOnSeededRandomStreams) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        std::mt19937_64 random{seed};
        const std::uint64_t sets = 1 + random() % 12;
        const std::uint64_t ways = 1 + random() % 8;
        const std::uint64_t line = std::uint64_t{16} << (random() % 3);
        const std::uint64_t size = sets * ways * line;
        SetCache cache{{Bytes{static_cast<double>(size)}, Bytes{static_cast<double>(line)}, static_cast<double>(ways)}};
        HistoryCache reference{sets, ways};
        int hits = 0;
        for (int i = 0; i < 1500; ++i) {
            const std::uint64_t address = random() % (3 * size);
            const bool is_store = random() % 3 == 0;
            const SetCache::Outcome found = cache.access(address, is_store);
            const SetCache::Outcome expected = reference.access(address / line, is_store);
            ASSERT_EQ(found.is_hit, expected.is_hit) << "seed " << seed << ", access " << i;
            ASSERT_EQ(found.writes_back, expected.writes_back) << "seed " << seed << ", access " << i;
            hits += found.is_hit ? 1 : 0;
        }
        EXPECT_NEAR(hits, 500, 150);
    }
}

TEST(AddressReplay, AColumnWalkMissesOnACpuAndSharesLinesOnAGpu) {
    const Platform platform = load_platform("exynos5422");
    const double n = 1024;
    Demand demand;
    demand.loops = {n};
    demand.accesses = {{1, 0, Bytes{4}, {1}, {n}}};
    const NdRange range{1, {1024, 1, 1}, {64, 1, 1}};
    for (const auto behaviour :
         {+[](const Device&d, const Demand&m, const NdRange&r) { return replay_addresses(d, m, r); },
          &estimate_behaviour}) {
        EXPECT_NEAR(behaviour(test::device_of(platform, "big"), demand, range).l1_misses / (n * n), 1, 0.01);
        EXPECT_NEAR(behaviour(test::device_of(platform, "gpu"), demand, range).l1_misses / (n * n), 1.0 / 16, 0.001);
        EXPECT_NEAR(behaviour(test::device_of(platform, "gpu"), demand, range).dram_traffic.value() / (4 * n * n), 1,
                    0.01);
    }
}

TEST(AddressReplay, AGatherHitsAsMuchAsTheCacheHoldsOfItsFootprint) {
    const Device gpu = test::device_of(load_platform("exynos5422"), "gpu");
    Demand demand;
    demand.accesses = {{1, 0, Bytes{4}, {}, {}, {}, 4 * gpu.processor().memory.l1.size}};
    const NdRange range{1, {1 << 18, 1, 1}, {64, 1, 1}};
    EXPECT_NEAR(replay_addresses(gpu, demand, range).l1_misses / (1 << 18), 0.75, 0.01);
    EXPECT_NEAR(estimate_behaviour(gpu, demand, range).l1_misses / (1 << 18), 0.75, 1e-9);
}

}  // namespace
}  // namespace soctwin
