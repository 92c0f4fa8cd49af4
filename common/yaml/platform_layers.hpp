#pragma once

#include "common/yaml/node.hpp"

// A platform's layers merge key by key, except where one names a part for a device, with `extends` or `like`.
namespace soctwin::yaml {

/// Whether a device's entry names a part.
bool names_a_part(const Node& device);

/// Lays `over` on a platform. A device that names a part loses the keys of the one that stood there, but keeps its
/// place on the board. The trips of `base` follow the new clocks, and its calibration does not pass to the new parts.
void lay_platform(Node& base, const Node& over);

/// A timing value that `over` gives a device holds for the fits of release 0.1.0 too, so the device loses that
/// release's.
void drop_replaced_timing(Node& device, const Node& over);

/// Resolves `extends` in each of a platform's devices.
void expand_devices(Node& platform);

}  // namespace soctwin::yaml
