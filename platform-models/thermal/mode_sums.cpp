#include "platform-models/thermal/mode_sums.hpp"

#include <cmath>

// A second copy for processors with wider vectors. It has no fused multiply-add, so it gives the same bits.
#if defined(__x86_64__) && !defined(__clang__)
#define SOCTWIN_WIDE [[gnu::target_clones("avx2", "default")]]
#else
#define SOCTWIN_WIDE
#endif

namespace soctwin {
namespace {

using Four [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = double;

Four& four(double* first) { return *reinterpret_cast<Four*>(first); }
const Four& four(const double* first) { return *reinterpret_cast<const Four*>(first); }

/// Up to these, the short forms of the exponential below are right to 13 digits.
constexpr double longest_short_decay = 0.5;
constexpr double largest_small_growth = 1.0 / 32;

/// Few enough columns for their sums to stay in registers.
template <std::size_t Fours>
[[gnu::always_inline]] inline void add_columns(double* sum, const double* start, const double* rows,
                                               const double* weights, std::size_t count, std::size_t width) {
    Four first = four(start);
    Four second = Fours > 1 ? four(start + 4) : first;
    Four third = Fours > 2 ? four(start + 8) : first;
    for (const double* weight = weights; weight != weights + count; ++weight, rows += width) {
        first += *weight * four(rows);
        if constexpr (Fours > 1) second += *weight * four(rows + 4);
        if constexpr (Fours > 2) third += *weight * four(rows + 8);
    }
    four(sum) = first;
    if constexpr (Fours > 1) four(sum + 4) = second;
    if constexpr (Fours > 2) four(sum + 8) = third;
}

}  // namespace

SOCTWIN_WIDE void add_rows(double* sum, const double* start, const double* rows, const double* weights,
                           std::size_t count, std::size_t width) {
    std::size_t at = 0;
    for (; at + 12 <= width; at += 12) add_columns<3>(sum + at, start + at, rows + at, weights, count, width);
    if (width - at == 8) add_columns<2>(sum + at, start + at, rows + at, weights, count, width);
    if (width - at == 4) add_columns<1>(sum + at, start + at, rows + at, weights, count, width);
}

SOCTWIN_WIDE void find_decays(double* decays, const double* rates, double time, std::size_t width) {
    for (std::size_t at = 0; at < width; at += 4) {
        // Padé's approximant of degree 5.
        const Four x = time * four(rates + at);
        const Four square = x * x;
        const Four even = 30240 + square * (3360 + square * 30);
        const Four odd = x * (15120 + square * (420 + square));
        four(decays + at) = (even - odd) / (even + odd);
    }
    for (std::size_t at = width; at-- > 0 && (rates[at] == 0 || rates[at] * time > longest_short_decay);) {
        if (rates[at] > 0) decays[at] = std::exp(-rates[at] * time);
    }
}

SOCTWIN_WIDE void relax(double* after, const double* before, const double* steady, const double* decays,
                        std::size_t width) {
    for (std::size_t at = 0; at < width; at += 4)
        four(after + at) = four(steady + at) + (four(before + at) - four(steady + at)) * four(decays + at);
}

SOCTWIN_WIDE void grow(double* values, const double* rates, double* before, const double* now, std::size_t width) {
    for (std::size_t at = 0; at < width; at += 4) {
        const Four x = four(rates + at) * (four(now + at) - four(before + at));
        four(before + at) = four(now + at);
        const Four square = x * x;
        if (square[0] + square[1] + square[2] + square[3] <= largest_small_growth * largest_small_growth) {
            four(values + at) *=
                1 + x +
                square * (1.0 / 2 + x * (1.0 / 6) + square * (1.0 / 24 + x * (1.0 / 120) + square * (1.0 / 720)));
        } else {
            for (std::size_t i = 0; i < 4; ++i) values[at + i] *= std::exp(x[i]);
        }
    }
}

}  // namespace soctwin
