#pragma once

#include <string>

#include "common/trace/capture_quality.hpp"

namespace soctwin {

/// One of the logs that a board is fitted to.
struct BoardLog {
    /// For messages.
    std::string name;
    Trace trace;
    /// From a second board with the same die, so that it bears only on the die's thermal network.
    bool is_other_board = false;

    /// Whether the times and rates among its attributes count.
    bool has_results() const { return quality_of(trace).has_results(); }
};

}  // namespace soctwin
