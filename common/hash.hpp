#pragma once

#include <cstdint>
#include <string_view>

namespace soctwin {

/// FNV-1a. It is the same on every machine and in every release, so files may store it.
inline std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

}  // namespace soctwin
