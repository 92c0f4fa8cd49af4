#pragma once

#include "calibration/validate/check_group.hpp"

// The bridge's own captures on servers, which the bundle holds.
namespace soctwin::servers {

/// Splits over a CPU and a discrete GPU, and over two halves of one CPU, from single-device runs.
CheckGroup split_checks();

}  // namespace soctwin::servers
