#pragma once

#include <string>

#include "include/soctwin/result.hpp"

namespace soctwin::cli {

/// A table of the programs of threads, with an empty line after it. Empty if there are none.
std::string programs_summary(const Result& result);

}  // namespace soctwin::cli
