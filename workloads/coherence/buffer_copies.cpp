#include "workloads/coherence/buffer_copies.hpp"

namespace soctwin {

BufferCopies::BufferCopies(std::uint64_t bytes, std::size_t copies) : current_(copies) {
    current_[host] = ByteRanges::all_of(bytes);
}

std::vector<Transfer> BufferCopies::fetch(std::size_t copy, const ByteRanges& needed) {
    std::vector<Transfer> transfers;
    const ByteRanges missing = needed - current_[copy];
    if (missing.empty()) return transfers;
    for (std::size_t owner = 0; owner < current_.size(); ++owner) {
        const ByteRanges owned = (missing - current_[host]) & current_[owner];
        if (owned.empty()) continue;
        transfers.push_back({owner, host, owned});
        current_[host] = current_[host] | owned;
    }
    if (copy == host) return transfers;
    transfers.push_back({host, copy, missing});
    current_[copy] = current_[copy] | missing;
    return transfers;
}

void BufferCopies::write(std::size_t copy, const ByteRanges& ranges) {
    if (ranges.empty()) return;
    for (std::size_t each = 0; each < current_.size(); ++each)
        current_[each] = each == copy ? current_[each] | ranges : current_[each] - ranges;
}

Moves BufferCopies::launch(const std::vector<PartUse>& parts) {
    Moves moves;
    const auto bring = [&](std::size_t copy, const ByteRanges& needed) {
        for (Transfer& transfer : fetch(copy, needed)) moves.before.push_back(std::move(transfer));
    };
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        // A part may leave some of its range unwritten, so it needs the earlier content there too.
        bring(part->copy, part->touched);
        for (auto earlier = parts.begin(); earlier != part; ++earlier) {
            if (earlier->copy != part->copy) moves.contested = moves.contested | (earlier->written & part->written);
        }
    }
    bring(host, moves.contested);
    for (const PartUse& part : parts) {
        write(part.copy, part.written);
        const ByteRanges shared = part.written & moves.contested;
        if (part.copy != host && !shared.empty()) moves.merges.push_back({part.copy, host, shared});
    }
    write(host, moves.contested);
    return moves;
}

}  // namespace soctwin
