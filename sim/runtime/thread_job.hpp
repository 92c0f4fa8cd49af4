#pragma once

#include "sim/runtime/program.hpp"

namespace soctwin {

/// The part of a launch's range that a job covers, from 0 to 1.
struct Stretch {
    double from = 0;
    double to = 1;
};

/// A CPU's job under the scenario's thread mapping. `cost` includes `thread_cycles_per_item`.
/// Throws an InputError if it needs more threads than the platform allows.
Job thread_job(const Scenario& scenario, const Launch& launch, DeviceId device, std::uint64_t groups, Stretch stretch,
               const GroupCost& cost, const DramModel& dram);

}  // namespace soctwin
