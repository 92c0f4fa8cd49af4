#pragma once

#include "common/yaml/node.hpp"

namespace soctwin {

/// Release 0.1.0 wrote a calibrated board out whole, with a copy of its SoC's timing. The bundled workloads' factors
/// hold for today's timing, so each copied value becomes today's. A value that was edited or fitted stays.
void migrate_copied_timing(yaml::Node& platform);

}  // namespace soctwin
