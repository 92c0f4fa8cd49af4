#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <type_traits>
#include <vector>

// Marks a function in which a run spends much of its time. All that it calls is inlined, and on x86 there is a second
// copy for wider vectors. That has no fused multiply-add, so both give the same bits.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__clang__)
#define SOCTWIN_HOT [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define SOCTWIN_HOT
#endif

namespace soctwin {

/// Four numbers that are worked on at once.
struct alignas(32) Four {
    using Lanes [[gnu::vector_size(32)]] = double;

    Lanes lanes{};

    double sum() const { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); }
    double greatest() const { return std::max(std::max(lanes[0], lanes[2]), std::max(lanes[1], lanes[3])); }
    void raise_to(const Lanes& other) { lanes = lanes > other ? lanes : other; }
    void lower_to(const Lanes& other) { lanes = lanes < other ? lanes : other; }
};

using Fours = std::vector<Four>;

constexpr std::size_t fours_for(std::size_t numbers) { return (numbers + 3) / 4; }

inline double& number_at(Four* fours, std::size_t index) { return reinterpret_cast<double*>(fours)[index]; }
inline double number_at(const Four* fours, std::size_t index) { return reinterpret_cast<const double*>(fours)[index]; }

/// to = from. A run does this at each wake, and the sizes are then nearly always equal.
template <typename Item>
void copy_over(std::vector<Item>& to, const std::vector<Item>& from) {
    if (to.size() != from.size()) {
        to = from;
        return;
    }
    Item* next = to.data();
    for (const Item& item : from) *next++ = item;
}

/// Calls `work` with the width. That of a usual board is a constant, so that the loops over it are unrolled.
template <typename Work>
auto with_width(std::size_t fours, const Work& work) {
    if (fours == 3) return work(std::integral_constant<std::size_t, 3>{});
    if (fours == 2) return work(std::integral_constant<std::size_t, 2>{});
    return work(fours);
}

/// Room for a row of fours while it is worked on: registers if the width is a constant, and else the given row.
template <typename Width>
struct Row : std::array<Four, Width::value> {
    explicit Row(const Fours& /*unused*/) {}
};

template <>
struct Row<std::size_t> {
    Fours& fours;

    Four* data() { return fours.data(); }
    Four& operator[](std::size_t at) { return fours[at]; }
};

template <typename Width>
void copy_fours(Width width, const Four* from, Four* to) {
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) to[at].lanes = from[at].lanes;
}

/// Adds four rows to `sums`, each times its weight. They are added in pairs, so that no sum waits long for another.
template <typename Width>
void add_rows(Width width, Four* sums, const Four* rows, const Four& weights) {
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        const Four* column = rows + at;
        sums[at].lanes += (weights.lanes[0] * column[0].lanes + weights.lanes[1] * column[end].lanes) +
                          (weights.lanes[2] * column[2 * end].lanes + weights.lanes[3] * column[3 * end].lanes);
    }
}

/// Up to this, `set_to_short_decay` is right to 13 digits.
inline constexpr double longest_short_decay = 0.5;

/// Sets `decay` to exp(-x), by Padé's approximant of degree 5.
inline void set_to_short_decay(Four& decay, const Four::Lanes& x) {
    const Four::Lanes square = x * x;
    const Four::Lanes even = 30240 + square * (3360 + square * 30);
    const Four::Lanes odd = x * (15120 + square * (420 + square));
    decay.lanes = (even - odd) / (even + odd);
}

/// Multiplies by exp(x). The series is right to 13 digits as far as it is used.
inline void grow(Four& value, const Four::Lanes& x) {
    constexpr double largest_small_growth = 1.0 / 16;
    const Four::Lanes square = x * x;
    if (Four{square}.sum() <= largest_small_growth * largest_small_growth) {
        const Four::Lanes low = 1 + x + square * (1.0 / 2 + x * (1.0 / 6));
        const Four::Lanes high = 1.0 / 24 + x * (1.0 / 120) + square * (1.0 / 720 + x * (1.0 / 5040));
        value.lanes *= low + square * square * high;
        return;
    }
    for (std::size_t i = 0; i < 4; ++i) value.lanes[i] *= std::exp(x[i]);
}

}  // namespace soctwin
