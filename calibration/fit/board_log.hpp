#pragma once

#include <string>

#include "common/trace/trace.hpp"

namespace soctwin {

/// One of the logs that a board is fitted to.
struct BoardLog {
    /// For messages.
    std::string name;
    std::string sha256;
    Trace trace;
    /// From a second board with the same die, so that it bears only on the die's thermal network.
    bool is_other_board = false;
};

}  // namespace soctwin
