#include "hw-bridge/campaign/native_loads.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <random>

#include "hw-bridge/system/host_array.hpp"

namespace soctwin::bridge {
namespace {

/// NEON's and SSE's width.
using Float4 = float __attribute__((vector_size(16)));

/// Tells the compiler that the memory is used, so that it keeps the work.
void keep(const void* memory) { asm volatile("" : : "r"(memory) : "memory"); }

/// Floats from 0.5 to 1 whose top `bits` mantissa bits are random.
Float4 operand(std::mt19937& random, unsigned bits) {
    std::array<std::uint32_t, 4> words{};
    for (std::uint32_t& word : words)
        word = 0x3f000000U | (static_cast<std::uint32_t>(random() % (1U << bits)) << (23 - bits));
    Float4 value{};
    std::memcpy(&value, words.data(), sizeof value);
    return value;
}

/// Eight chains of multiply-adds, enough to fill the pipes, in the sixteen registers that ARMv7 has.
NativeStep arithmetic(double random_bits, std::size_t /*cores*/) {
    std::mt19937 random;
    std::array<Float4, 6> operands{};
    for (Float4& value : operands) value = operand(random, static_cast<unsigned>(std::min(random_bits, 23.0)));
    return [operands] {
        constexpr int rounds = 100'000;
        const auto [a, b, c, d, e, f] = operands;
        std::array<Float4, 8> sums{c, d, e, f, f, e, d, c};
        keep(&sums);
        auto [s0, s1, s2, s3, s4, s5, s6, s7] = sums;
        for (int round = 0; round < rounds; ++round) {
            s0 = s0 * a + c, s1 = s1 * b + d, s2 = s2 * a + e, s3 = s3 * b + f;
            s4 = s4 * a + d, s5 = s5 * b + e, s6 = s6 * a + f, s7 = s7 * b + c;
        }
        sums = {s0, s1, s2, s3, s4, s5, s6, s7};
        keep(&sums);
        return rounds * 8 * 4 * 2.0;
    };
}

/// McCalpin's triad, with the arrays of `floats` shared out among the cores.
NativeStep triad(double floats, std::size_t cores) {
    const std::size_t count = std::max<std::size_t>(static_cast<std::size_t>(floats / 4) / cores, 1);
    // The odd gap keeps the three arrays out of each other's cache sets.
    const std::size_t stride = count + 68;
    const HostArray memory{std::uint64_t{3} * stride * sizeof(Float4)};
    std::fill_n(reinterpret_cast<float*>(memory.data()), memory.size() / sizeof(float), 1.0F);
    return [memory, count, stride] {
        auto* a = reinterpret_cast<Float4*>(memory.data());
        const Float4* b = a + stride;
        const Float4* c = b + stride;
        for (std::size_t i = 0; i < count; ++i) a[i] = b[i] + 3.0F * c[i];
        keep(a);
        return 3.0 * static_cast<double>(count * sizeof(Float4));
    };
}

/// Follows pointers round one random cycle through every cache line of the working set.
NativeStep chase(double bytes, std::size_t /*cores*/) {
    struct alignas(64) Line {
        const Line* next;
    };
    const HostArray memory{std::max<std::uint64_t>(static_cast<std::uint64_t>(bytes), sizeof(Line))};
    auto* lines = reinterpret_cast<Line*>(memory.data());
    std::vector<std::size_t> order(memory.size() / sizeof(Line));
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937{});
    for (std::size_t i = 0; i < order.size(); ++i) lines[order[i]].next = &lines[order[(i + 1) % order.size()]];
    return [memory, at = static_cast<const Line*>(lines)]() mutable {
        constexpr int loads = 100'000;
        const Line* line = at;
        for (int load = 0; load < loads; ++load) line = line->next;
        at = line;
        return double{loads};
    };
}

}  // namespace

const std::vector<NativeLoad>& native_loads() {
    static const std::vector<NativeLoad> loads{
        {"arithmetic", "random_bits", arithmetic}, {"triad", "n", triad}, {"chase", "bytes", chase}};
    return loads;
}

}  // namespace soctwin::bridge
