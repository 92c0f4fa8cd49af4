#pragma once

#include <utility>

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Turns running totals of use into shares of the time since they were last read.
class LoadWindow {
public:
    struct Shares {
        double busiest_core = 0;
        double all_cores = 0;
        double executing = 0;
    };

    Shares advance(const Usage& usage, Seconds elapsed) {
        const Usage before = std::exchange(last_, usage);
        if (elapsed <= Seconds{}) return {};
        return {std::clamp((usage.busiest_core - before.busiest_core) / elapsed, 0.0, 1.0),
                (usage.all_cores - before.all_cores) / elapsed,
                std::clamp((usage.executing - before.executing) / elapsed, 0.0, 1.0)};
    }

private:
    Usage last_;
};

}  // namespace soctwin
