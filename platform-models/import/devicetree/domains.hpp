#pragma once

#include "platform-models/description/device.hpp"
#include "platform-models/import/devicetree/tree.hpp"

namespace soctwin::devicetree {

struct TreePoint {
    Hertz frequency;
    std::optional<Volts> voltage;
    bool is_turbo = false;
};

/// Like CPUs that share a clock, a GPU, or the memory controller.
struct Domain {
    /// As the platform will name it.
    std::string name;
    DeviceKind kind = DeviceKind::cpu;
    /// Empty for a memory that the tree does not describe.
    std::vector<const TreeNode*> nodes;
    /// Slowest first; empty if the tree has none.
    std::vector<TreePoint> points;
    /// Says whose points they are; empty if they are every chip's.
    std::string speed_bin;
    std::optional<Seconds> switch_delay;
    /// Of a cluster: its top point, or else its `clock-frequency`.
    std::optional<Hertz> top_clock;
    /// Equal for clusters on one clock; empty if the tree does not say.
    std::vector<std::uint32_t> frequency_domain;
    /// The cluster whose clock this one runs on; empty if it has its own.
    std::string clock_owner;

    /// From the first node that has it.
    std::vector<std::uint32_t> cells(std::string_view property) const;
    std::optional<std::uint32_t> cell(std::string_view property) const;
    /// Of all the nodes.
    std::vector<std::string> compatible() const;
};

}  // namespace soctwin::devicetree
