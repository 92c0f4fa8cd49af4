#pragma once

#include <optional>
#include <string>

#include "common/console/outputs.hpp"
#include "common/error.hpp"

namespace soctwin::cli {

/// Treats a file that an operation could not write like any other failed output: it is printed, and the exit status
/// is 1.
inline void show_write_error(const std::optional<std::string>& message) {
    if (message) attempt_output([&] { throw RunError{*message}; });
}

}  // namespace soctwin::cli
