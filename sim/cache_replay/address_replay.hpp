#pragma once

#include "common/demand.hpp"
#include "platform-models/description/device.hpp"

namespace soctwin {

/// Over a whole launch on one device.
struct CacheBehaviour {
    /// Loads that miss. On a Mali each one that misses L1 is issued again.
    double l1_misses = 0;
    double l2_misses = 0;
    Bytes dram_traffic;
};

/// Rebuilds a launch's addresses from its references, and feeds them to set-associative caches in the device's
/// order: item after item on a CPU core, and all resident threads in turn on a GPU core. After `most_accesses`
/// the rest of the launch is taken to go on alike.
CacheBehaviour replay_addresses(const Device& device, const Demand& demand, const NdRange& range,
                                std::uint64_t most_accesses = 4'000'000);

/// The same from `estimate_misses`, which is what a simulation uses.
CacheBehaviour estimate_behaviour(const Device& device, const Demand& demand, const NdRange& range);

}  // namespace soctwin
