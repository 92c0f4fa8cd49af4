#pragma once

#include <algorithm>
#include <vector>

namespace soctwin {

/// What each thermal zone asks of one cooling device.
class CoolingRequests {
public:
    void set(std::size_t zone, std::size_t state) {
        if (zone >= states_.size()) states_.resize(zone + 1, 0);
        states_[zone] = state;
        highest_ = *std::max_element(states_.begin(), states_.end());
    }

    std::size_t highest() const { return highest_; }

private:
    std::vector<std::size_t> states_;
    std::size_t highest_ = 0;
};

}  // namespace soctwin
