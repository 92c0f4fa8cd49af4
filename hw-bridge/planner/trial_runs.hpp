#pragma once

#include "hw-bridge/planner/abilities.hpp"

namespace soctwin::bridge {

/// A bundled program at a size that suits the machine.
struct SizedProgram {
    /// As in "polybench/syrk".
    std::string name;
    std::uint64_t size = 0;
    /// Another, for a machine that can check a fit in no other way.
    std::uint64_t other_size = 0;
    /// One iteration on each of the devices alone, at its top clock.
    std::vector<Seconds> times;
};

/// The one or two devices that run programs: the fastest CPU that has OpenCL, and a GPU or else the next CPU.
std::vector<const DeviceAbilities*> program_devices(const Abilities& abilities);

/// Times the programs on those devices at growing sizes, until an iteration is long enough to measure.
/// A rig that only looks runs nothing, and gives typical figures.
std::vector<SizedProgram> size_programs(Rig& rig, const yaml::Node& platform, const Abilities& abilities);

}  // namespace soctwin::bridge
