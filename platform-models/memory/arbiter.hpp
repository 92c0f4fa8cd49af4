#pragma once

#include <vector>

#include "platform-models/description/device.hpp"

namespace soctwin {

struct BusMaster {
    double priority = 0;
    double weight = 1;
};

/// Serves higher priorities first. Equals share what is left max-min fairly, by weight.
class Arbiter {
public:
    /// `fair` ignores priorities and weights, `priority` ignores weights, `weighted` ignores priorities.
    Arbiter(Arbitration rule, const std::vector<BusMaster>& masters);

    void add(BusMaster master);

    /// What that master would get if it asked for everything, while the others ask for their `demands`.
    BytesPerSecond available(BytesPerSecond capacity, const std::vector<BytesPerSecond>& demands,
                             std::size_t master) const;

    bool outranks(std::size_t master, std::size_t other) const {
        return masters_[master].priority > masters_[other].priority;
    }

private:
    Arbitration rule_;
    std::vector<BusMaster> masters_;
};

}  // namespace soctwin
