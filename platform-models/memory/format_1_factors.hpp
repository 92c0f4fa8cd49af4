#pragma once

#include "platform-models/memory/dram_model.hpp"

namespace soctwin {

/// Migrates factors that release 0.1.0 fitted. They stood for a measured time under that release's timing model, and
/// the result gives the same time under this one, with the device alone at `clock`.
Correction migrate_format_1(Correction factors, const Device& device, Hertz clock, const DramModel& memory,
                            const Demand& demand, const NdRange& range);

}  // namespace soctwin
