#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// When a zone runs its policy: at each poll and, with interrupts, when a reading rises to a trip. `Time` is Seconds,
/// or the event kernel's exact time. The zone must outlive it.
template <typename Time>
class ZonePolling {
public:
    ZonePolling(const ThermalZone& zone, Time polling, Time passive_polling)
        : zone_{&zone}, polling_{polling}, passive_polling_{passive_polling} {}

    /// Takes each reading in turn.
    bool is_due(const Time& now, Celsius reading) {
        const Celsius before = std::exchange(last_reading_, reading);
        const auto is_reached = [&](const Trip& trip) {
            return before < trip.temperature && reading >= trip.temperature;
        };
        return !next_poll_ || now >= *next_poll_ ||
               (zone_->interrupts && std::any_of(zone_->trips.begin(), zone_->trips.end(), is_reached));
    }

    /// The policy is due at every reading from then on.
    Time next_poll() const { return next_poll_.value_or(Time{}); }

    /// A zone is passive while it caps a clock.
    void ran_policy(const Time& now, bool is_passive) { next_poll_ = now + (is_passive ? passive_polling_ : polling_); }

private:
    const ThermalZone* zone_;
    Time polling_;
    Time passive_polling_;
    std::optional<Time> next_poll_;
    Celsius last_reading_;
};

}  // namespace soctwin
