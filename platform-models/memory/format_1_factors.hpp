#pragma once

#include "platform-models/memory/dram_model.hpp"

namespace soctwin {

/// The cost of a work-group under factors that release 0.1.0 fitted. They stood for measured times beside that
/// release's timing values, and stand in for the costs that it lacked.
GroupCost cost_in_format_1(const Device& device, Demand demand, const NdRange& range, const Correction& factors,
                           const DramModel& memory, Hertz top_clock);

}  // namespace soctwin
