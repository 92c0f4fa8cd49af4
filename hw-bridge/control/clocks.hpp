#pragma once

#include <memory>

#include "hw-bridge/control/settings.hpp"
#include "hw-bridge/probes/board.hpp"

namespace soctwin::bridge {

/// A clock that can be set, whichever driver has it.
class ClockControl {
public:
    virtual ~ClockControl() = default;

    /// Rising. Empty if the driver does not say.
    virtual std::vector<Hertz> frequencies() const = 0;
    /// The same or, where the driver has no table, a few within its range that it is sure to take.
    virtual std::vector<Hertz> known_points() const { return frequencies(); }
    /// Whether this user may set it.
    virtual bool is_writable() const = 0;
    /// Holds the clock at `frequency`, except when the board throttles.
    virtual void pin(Settings& settings, Hertz frequency) const = 0;
    /// Leaves the clock to a governor, below `ceiling` if there is one.
    virtual void govern(Settings& settings, const std::string& governor, std::optional<Hertz> ceiling) const = 0;
};

/// By the name of the clock's frequency channel.
std::map<std::string, std::unique_ptr<ClockControl>> find_clocks(const Board& board);

/// `duty` is from 0 to 1. Throws a RunError if the board has no fan.
void set_fan(const Board& board, Settings& settings, double duty);

}  // namespace soctwin::bridge
