#include "hw-bridge/opencl/piece_sizer.hpp"

#include <algorithm>

namespace soctwin::bridge {

std::uint64_t PieceSizer::start(std::uint64_t groups) {
    const bool was_short = aim_ && groups_done_ >= std::min(groups, wave_) &&
                           time_taken_ * static_cast<double>(groups) <= *aim_ * static_cast<double>(groups_done_);
    groups_done_ = 0;
    time_taken_ = {};
    return !aim_ || was_short ? groups : wave_;
}

std::uint64_t PieceSizer::after(std::uint64_t groups, Seconds time) {
    groups_done_ += groups;
    time_taken_ += time;
    if (!aim_) return groups;
    const double room = *aim_ / std::max(time, Seconds{1e-9});
    const double growth = std::min(room, room > 100 ? 8.0 : 2.0);
    const auto waves = static_cast<std::uint64_t>(static_cast<double>(groups) * growth) / wave_;
    return std::max<std::uint64_t>(waves, 1) * wave_;
}

}  // namespace soctwin::bridge
