#include "sim/cache_replay/set_cache.hpp"

#include <algorithm>

#include "common/scramble.hpp"

namespace soctwin {
namespace {

constexpr double hashed_ways = 8;
/// No replay fills a larger cache than this.
constexpr double most_lines = 1 << 22;

}  // namespace

SetCache::SetCache(const Cache& described)
    : line_bytes_{static_cast<std::uint64_t>(described.line.value())}, is_hashed_{described.ways == 0} {
    const double lines = std::min(described.size / described.line, most_lines);
    ways_ = static_cast<std::uint64_t>(std::min(is_hashed_ ? hashed_ways : described.ways, lines));
    sets_ = static_cast<std::uint64_t>(lines) / ways_;
    lines_.resize(sets_ * ways_);
}

SetCache::Outcome SetCache::access(std::uint64_t address, bool is_store) {
    const std::uint64_t number = address / line_bytes_;
    Line* const first = &lines_[(is_hashed_ ? scramble(number) : number) % sets_ * ways_];
    Line* const used = std::find_if(first, first + ways_ - 1, [&](const Line& line) { return line.number == number; });
    const bool is_hit = used->number == number;
    const Outcome outcome{is_hit, !is_hit && used->is_written};
    const Line line{number, is_store || (is_hit && used->is_written)};
    std::copy_backward(first, used, used + 1);
    *first = line;
    return outcome;
}

}  // namespace soctwin
