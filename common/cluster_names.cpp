#include "common/cluster_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace soctwin {

std::vector<std::string> cluster_names(const std::vector<double>& capacities) {
    std::vector<std::size_t> order(capacities.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return capacities[a] < capacities[b]; });
    std::vector<std::vector<std::size_t>> tiers;
    for (const std::size_t cluster : order) {
        if (tiers.empty() || capacities[cluster] > same_capacity * capacities[tiers.back().front()])
            tiers.emplace_back();
        tiers.back().push_back(cluster);
    }

    std::vector<std::string> names(capacities.size());
    std::map<std::string, int> counts;
    for (std::vector<std::size_t>& tier : tiers) {
        const bool is_first = &tier == &tiers.front();
        const bool is_last = &tier == &tiers.back();
        const std::string name = is_first && is_last ? "cpu" : is_first ? "little" : is_last ? "big" : "mid";
        std::sort(tier.begin(), tier.end());
        for (const std::size_t cluster : tier) {
            const int earlier = counts[name]++;
            // A letter, since "big2" is the third core of "big".
            names[cluster] = earlier == 0 ? name
                                          : fmt::format("{}-{}{}", name, static_cast<char>('a' + earlier % 26),
                                                        earlier < 26 ? "" : "x");
        }
    }
    return names;
}

}  // namespace soctwin
