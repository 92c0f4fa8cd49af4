#pragma once

#include "platform-models/description/device.hpp"
#include "platform-models/devicetree/tree.hpp"

namespace soctwin::devicetree {

struct TreePoint {
    Hertz frequency;
    std::optional<Volts> voltage;
};

/// The CPUs that share a clock, a GPU, or the memory controller.
struct Domain {
    /// As the platform will name it.
    std::string name;
    DeviceKind kind = DeviceKind::cpu;
    /// Empty for a memory that the tree does not describe.
    std::vector<const TreeNode*> nodes;
    /// Slowest first; empty if the tree has none.
    std::vector<TreePoint> points;
    std::optional<Seconds> switch_delay;

    /// From the first node that has it.
    std::optional<std::uint32_t> cell(std::string_view property) const;
    std::vector<std::string> compatible() const;
};

/// The clusters from slowest to fastest, then the GPUs, then the memory. Throws an InputError if there is no CPU.
std::vector<Domain> find_domains(const Tree& tree);

}  // namespace soctwin::devicetree
