#pragma once

#include "common/error.hpp"

namespace soctwin::yaml {

/// Whether a value was given as an argument. One from a file has a line, and one that a program made has no place.
inline bool is_typed(const Place& place) { return place.line == 0 && !place.name.empty(); }

}  // namespace soctwin::yaml
