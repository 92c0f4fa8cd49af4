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
    Arbiter(Arbitration rule, std::vector<BusMaster> masters);

    /// Cuts each master's demand down to its grant.
    void grant(BytesPerSecond capacity, std::vector<BytesPerSecond>& demands) const;

    bool outranks(std::size_t master, std::size_t other) const {
        return masters_[master].priority > masters_[other].priority;
    }

private:
    std::vector<BusMaster> masters_;
    /// The masters of each priority, highest first.
    std::vector<std::vector<std::size_t>> ranks_;
};

}  // namespace soctwin
