#include "hw-bridge/session/heat_guard.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

/// Above where boards throttle, and below where their silicon suffers.
constexpr Celsius default_limit{105};
/// A load goes on for up to a second after the limit.
constexpr Kelvin below_critical{5};
/// Some firmware gives a dummy zone a critical trip at room temperature.
constexpr Celsius least_critical{40};
/// A stray or a missing reading is common. One that lasts this long is not.
constexpr Seconds longest_silence{3};

}  // namespace

HeatGuard::HeatGuard(const Sensors& sensors, std::optional<Celsius> asked) : sensors_{sensors}, asked_{asked} {}

Celsius HeatGuard::limit_of(const Sensors::Channel& channel) const {
    const Celsius limit = asked_.value_or(default_limit);
    return channel.signal.critical >= least_critical ? std::min(limit, *channel.signal.critical - below_critical)
                                                     : limit;
}

void HeatGuard::raise(std::string alarm) {
    if (alarm_.empty()) alarm_ = std::move(alarm);
}

void HeatGuard::observe(Seconds time, const std::vector<Reading>& readings) {
    bool is_first = true;
    off_scale_.clear();
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const Sensors::Channel& channel = sensors_.channels()[i];
        if (channel.signal.kind != ChannelKind::temperature) continue;
        if (!readings[i]) {
            if (channel.is_off_scale) off_scale_.insert(i);
            if (channel.is_off_scale && last_read_.count(i) > 0 && time - last_read_[i] > longest_silence)
                raise(quote(channel.name) + " has gone past the top of its scale");
            continue;
        }
        const Celsius temperature{*readings[i]};
        const Celsius limit = limit_of(channel);
        hottest_ = is_first ? temperature : std::max(temperature, *hottest_);
        headroom_ = is_first ? limit - temperature : std::min(limit - temperature, *headroom_);
        is_first = false;
        any_last_read_ = last_read_[i] = time;
        if (temperature < limit) continue;
        const bool is_boards = limit < asked_.value_or(default_limit);
        raise(fmt::format("{} reached {}, and the limit is {}{}", quote(channel.name), to_text(temperature),
                          to_text(limit),
                          is_boards ? ", since the board shuts down at " + to_text(*channel.signal.critical) : ""));
    }
    if (hottest_ && time - any_last_read_ > longest_silence) raise("no temperature can be read any more");
}

std::string HeatGuard::blindness() const {
    if (!off_scale_.empty()) {
        const Sensors::Channel& channel = sensors_.channels()[*off_scale_.begin()];
        return fmt::format(
            "{} reads 125 C or more. Let the board cool; if the sensor is broken, leave it out with "
            "--channel temperature/{}=none",
            quote(channel.name), printable(channel.signal.name));
    }
    if (hottest_ || !asked_) return "";
    return fmt::format(
        "it is to stop at {}, but no temperature can be read. 'soctwin-bridge probe' shows the "
        "sensors; run as root if they need it, or drop --stop-at or the campaign's stop_at",
        to_text(*asked_));
}

}  // namespace soctwin::bridge
