#pragma once

#include <cstddef>

namespace soctwin {

// The loops in which a run spends much of its time. They work on four numbers at once, so every array is `width` long,
// which is a multiple of four. Each processor rounds them alike.

constexpr std::size_t in_fours(std::size_t size) { return (size + 3) / 4 * 4; }

/// sum = start + the sum of `count` rows, each times its weight.
void add_rows(double* sum, const double* start, const double* rows, const double* weights, std::size_t count,
              std::size_t width);

/// decays = exp(-rates * time). The rates ascend, but for the zeros that fill them up.
void find_decays(double* decays, const double* rates, double time, std::size_t width);

/// after = steady + (before - steady) * decays.
void relax(double* after, const double* before, const double* steady, const double* decays, std::size_t width);

/// Multiplies each value by exp(rate * (now - before)), and sets `before` to `now`.
void grow(double* values, const double* rates, double* before, const double* now, std::size_t width);

}  // namespace soctwin
