#include <soctwin/plugin.hpp>
#include <stdexcept>

namespace {

using namespace soctwin::plugin;

/// Steps down before the trip is reached, so that the clock never takes the trip's long fall.
class CoolGovernor final : public Governor {
public:
    CoolGovernor(const std::vector<double>& /*frequencies_mhz*/, const Tunables& tunables)
        : target_c_{tunables.number("target_c", 72)} {
        if (target_c_ <= 0) throw std::invalid_argument{"target_c must be above 0"};
    }

    double period_s() const override { return 0.02; }

    std::size_t choose(const ClockSample& sample) override {
        const bool is_too_fast = sample.hottest_c > target_c_ || sample.load < 0.5;
        if (is_too_fast) return sample.point > 0 ? sample.point - 1 : 0;
        // Without a sensor the temperature is NaN, which leaves room.
        const bool has_room = !(sample.hottest_c >= target_c_) && sample.point < sample.highest;
        return has_room ? sample.point + 1 : sample.point;
    }

private:
    double target_c_;
};

}  // namespace

SOCTWIN_GOVERNOR(CoolGovernor)
