#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace soctwin {

/// A quick hash for tables in memory, one number at a time. Use its high bits.
inline std::uint64_t mixed_in(std::uint64_t hash, double number) {
    // 2^64 over the golden ratio, which spreads the low bits of a product into the high ones.
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return ((hash >> 29U) ^ hash ^ bits) * golden_ratio;
}

/// FNV-1a. It is the same on every machine and in every release, so files may store it.
inline std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

}  // namespace soctwin
