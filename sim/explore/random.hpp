#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

namespace soctwin {

/// FNV-1a.
inline std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

/// SplitMix64. The standard distributions differ between libraries, and a sweep's machines must agree.
class Random {
public:
    /// Streams that differ in any of the three are unrelated.
    Random(std::uint64_t seed, std::string_view name, std::uint64_t index = 0) : state_{seed} {
        state_ = next() ^ hash_of(name);
        state_ = next() ^ index;
    }

    std::uint64_t below(std::uint64_t count) { return next() % count; }
    /// In [0, 1).
    double uniform() { return std::ldexp(static_cast<double>(next() >> 11U), -53); }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * M_PI * uniform());
    }

private:
    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace soctwin
