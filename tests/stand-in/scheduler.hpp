#pragma once

#include <functional>
#include <future>

#include "hw-bridge/system/affinity.hpp"
#include "tests/stand-in/hidden_twin.hpp"

// The bridge's threads as fibers, which take turns. Simulated time passes only while all of them wait.

namespace soctwin::stand_in {

/// Runs `job` beside the caller. Waiting for the future takes simulated time.
std::future<void> spawn(const bridge::CpuList& cpus, std::function<void()> job);
/// The cores of the fiber that runs; empty for all.
bridge::CpuList& own_cpus();

void wait_until(const std::function<bool()>& is_over);
void wait_for(Seconds time);
/// Waits for the unit to be free, and then for the job.
void run_on(HiddenTwin::Unit& unit, const Job& job);

/// Calls `tick` once a period, until the result is dropped. It must not wait.
std::shared_ptr<void> every(Seconds period, std::function<void()> tick);

}  // namespace soctwin::stand_in
