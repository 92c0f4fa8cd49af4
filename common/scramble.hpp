#pragma once

#include <cstdint>

namespace soctwin {

/// Consecutive numbers give unrelated results, and the same ones on every machine.
inline std::uint64_t scramble(std::uint64_t value) {
    for (int round = 0; round < 3; ++round) value = (value ^ (value >> 31U)) * 0x9e3779b97f4a7c15U + 1;
    return value ^ (value >> 29U);
}

/// From 0 up to 1.
inline double scrambled_fraction(std::uint64_t value) { return static_cast<double>(scramble(value) >> 11U) * 0x1p-53; }

}  // namespace soctwin
