#pragma once

#include <cstdint>
#include <vector>

#include "platform-models/description/device.hpp"

namespace soctwin {

/// A set-associative cache that replaces the least recently used line, and writes back.
class SetCache {
public:
    /// A cache with a hashed index is given 8 ways.
    explicit SetCache(const Cache& described);

    struct Outcome {
        bool is_hit = false;
        /// A written line had to make room.
        bool writes_back = false;
    };

    Outcome access(std::uint64_t address, bool is_store);

private:
    struct Line {
        std::uint64_t number = ~std::uint64_t{0};
        bool is_written = false;
    };

    std::uint64_t line_bytes_;
    std::uint64_t ways_;
    std::uint64_t sets_;
    bool is_hashed_;
    /// Set by set, the most recently used first.
    std::vector<Line> lines_;
};

}  // namespace soctwin
