#include "platform-models/systemc/clock_domain.hpp"

namespace soctwin {

ClockDomain::ClockDomain(const sc_core::sc_module_name& name, const Clock& clock, std::size_t requested)
    : sc_module{name}, clock_{clock}, state_{requested, requested} {
    frequency_.set(point().frequency);
}

void ClockDomain::request_point(std::size_t point) { update(point); }

void ClockDomain::request_cooling(const sc_core::sc_object& requester, std::size_t state) {
    cooling_.set(requester, state);
    update(state_.requested);
    for (LimitWatcher* watcher : cap_watchers) watcher->limits_changed();
}

void ClockDomain::update(std::size_t requested) {
    const std::size_t allowed = std::min(requested, cap());
    if (allowed == state_.point && requested == state_.requested) return;
    const bool is_capped = allowed < requested;
    if (is_capped && capped_.value() == 0) {
        if (throttling_.count == 0) throttling_.first = to_seconds(now());
        ++throttling_.count;
    }
    capped_.set(is_capped ? 1 : 0);
    state_ = {allowed, requested};
    frequency_.set(point().frequency);
    for (ClockListener* listener : listeners) listener->clock_changed(state_);
}

ThrottleAccount ClockDomain::throttling() const { return {capped_.integral(), throttling_.count, throttling_.first}; }

}  // namespace soctwin
