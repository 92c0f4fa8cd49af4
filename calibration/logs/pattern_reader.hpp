#pragma once

#include <string_view>

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

struct PatternMatch {
    /// Null if no bundled format with patterns fits.
    const LogFormat* format = nullptr;
    /// Whether the first line shows it, so that the text cannot be a table with a header.
    bool is_certain = false;
    /// The first line that shows it.
    int line = 0;
};

PatternMatch recognise_patterns(std::string_view text);

/// Fills `table` from a text in `table.format`, which has patterns.
void read_by_patterns(std::string text, LogTable& table);

}  // namespace soctwin::logs
