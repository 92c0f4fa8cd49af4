#include "platform-models/memory/arbiter.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace soctwin {

Arbiter::Arbiter(Arbitration rule, std::vector<BusMaster> masters) : masters_{std::move(masters)} {
    std::map<double, std::vector<std::size_t>, std::greater<>> by_priority;
    for (std::size_t i = 0; i < masters_.size(); ++i) {
        if (rule != Arbitration::priority) masters_[i].priority = 0;
        if (rule != Arbitration::weighted) masters_[i].weight = 1;
        by_priority[masters_[i].priority].push_back(i);
    }
    for (auto& rank : by_priority) ranks_.push_back(std::move(rank.second));
}

void Arbiter::grant(BytesPerSecond capacity, std::vector<BytesPerSecond>& demands) const {
    if (std::accumulate(demands.begin(), demands.end(), BytesPerSecond{}) <= capacity) return;
    for (std::vector<std::size_t> rank : ranks_) {
        // Served in this order, each master leaves what it does not need to those that need more.
        std::sort(rank.begin(), rank.end(), [&](std::size_t a, std::size_t b) {
            return demands[a] / masters_[a].weight < demands[b] / masters_[b].weight;
        });
        double weight_left = 0;
        for (const std::size_t master : rank) weight_left += masters_[master].weight;
        for (const std::size_t master : rank) {
            const double weight = masters_[master].weight;
            demands[master] = std::min(demands[master], capacity * std::min(1.0, weight / weight_left));
            capacity -= demands[master];
            weight_left -= weight;
        }
    }
}

}  // namespace soctwin
