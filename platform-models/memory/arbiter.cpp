#include "platform-models/memory/arbiter.hpp"

#include <algorithm>

namespace soctwin {

Arbiter::Arbiter(Arbitration rule, const std::vector<BusMaster>& masters) : rule_{rule} {
    for (const BusMaster master : masters) add(master);
}

void Arbiter::add(BusMaster master) {
    if (rule_ != Arbitration::priority) master.priority = 0;
    if (rule_ != Arbitration::weighted) master.weight = 1;
    masters_.push_back(master);
}

BytesPerSecond Arbiter::available(BytesPerSecond capacity, const std::vector<BytesPerSecond>& demands,
                                  std::size_t master) const {
    // Each round, the equals that need less than their share leave the rest to the others.
    BytesPerSecond per_weight;
    for (;;) {
        BytesPerSecond left = capacity;
        double weight = masters_[master].weight;
        for (std::size_t other = 0; other < masters_.size(); ++other) {
            if (other == master || outranks(master, other)) continue;
            if (outranks(other, master) || demands[other] <= masters_[other].weight * per_weight) {
                left -= demands[other];
            } else {
                weight += masters_[other].weight;
            }
        }
        if (left / weight <= per_weight) return masters_[master].weight * per_weight;
        per_weight = left / weight;
    }
}

}  // namespace soctwin
