#pragma once

#include "platform-models/systemc/cooling_requests.hpp"
#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// One clock: the governor's request, held under the thermal cap. The clock must outlive it.
class ClockDomain final : public sc_core::sc_module, public ClockControl, public CoolingDevice {
public:
    Ports<ClockListener> listeners;
    /// They hear of each new cap, also if the clock stays where it is.
    Ports<LimitWatcher> cap_watchers;

    ClockDomain(const sc_core::sc_module_name& name, const Clock& clock, std::size_t requested);

    void request_point(std::size_t point) override;
    ClockState state() const override { return state_; }
    std::size_t cap() const override { return clock_.top() - cooling_.highest(); }
    double cycles() const override { return frequency_.integral(); }

    void request_cooling(const sc_core::sc_object& requester, std::size_t state) override;
    std::size_t cooling_state() const override { return cooling_.highest(); }
    std::size_t running_state() const override { return clock_.top() - state_.point; }

    const OperatingPoint& point() const { return clock_.points[state_.point]; }
    ThrottleAccount throttling() const;

private:
    void update(std::size_t requested);

    const Clock& clock_;
    ClockState state_;
    CoolingRequests cooling_;
    HeldValue<Hertz> frequency_;
    /// 1 while the cap holds the clock under the request.
    HeldValue<double> capped_;
    ThrottleAccount throttling_;
};

}  // namespace soctwin
