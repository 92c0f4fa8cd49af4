#include "platform-models/import/devicetree/domains.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/import/devicetree/parts.hpp"

namespace soctwin::devicetree {
namespace {

bool names_a_known_gpu(const std::string& compatible) {
    // Arm's display, camera and video processors are also called Mali.
    const bool is_other = starts_with(compatible, "arm,mali-d") || starts_with(compatible, "arm,mali-c") ||
                          (starts_with(compatible, "arm,mali-v") && !starts_with(compatible, "arm,mali-valhall"));
    return (starts_with(compatible, "arm,mali") && !is_other) || compatible == "qcom,adreno";
}

bool is_known_gpu(const TreeNode& node) {
    const std::vector<std::string> names = node.strings("compatible");
    return std::any_of(names.begin(), names.end(), names_a_known_gpu);
}

/// Memory that is reserved for a GPU is named for it too.
bool is_gpu(const TreeNode& node) {
    return is_known_gpu(node) ||
           (node.base_name() == "gpu" && node.has("compatible") && !starts_with(node.path, "/reserved-memory/"));
}

bool is_memory_controller(const TreeNode& node) {
    return (starts_with(node.name, "memory-controller") || starts_with(node.name, "dmc")) &&
           node.has("operating-points-v2");
}

std::string gpu_text(const TreeNode& node) {
    return fmt::format("the GPU {} ({})", printable(node.path),
                       printable(join(node.strings("compatible"))).substr(0, 200));
}

/// A GPU and a memory have fuses of their own, so each has its own speed bin.
Domain domain_of(const Tree& tree, const TreeNode* node, std::string name, DeviceKind kind, Import& import) {
    std::vector<Domain> alone(1);
    alone.front().name = std::move(name);
    alone.front().kind = kind;
    if (node != nullptr) alone.front().nodes = {node};
    read_operating_points(tree, alone, std::nullopt, import);
    return alone.front();
}

void add_gpus(const Tree& tree, std::vector<Domain>& domains, Import& import) {
    const std::size_t notes = import.left_out.size();
    int gpus = 0;
    for (const TreeNode* node : tree.all()) {
        if (!is_gpu(*node)) continue;
        if (!is_known_gpu(*node) && !node->has("operating-points-v2")) {
            import.left_out.push_back(gpu_text(*node) + ": it is no Mali or Adreno, and has no operating points");
            continue;
        }
        if (domains.size() >= most_devices) tree.fail(*node, fmt::format("the limit is {} devices", most_devices));
        domains.push_back(
            domain_of(tree, node, ++gpus == 1 ? "gpu" : fmt::format("gpu{}", gpus), DeviceKind::gpu, import));
    }
    for (const TreeNode* node : tree.disabled()) {
        if (is_gpu(*node)) import.left_out.push_back(gpu_text(*node) + ": it is in the tree, but disabled");
    }
    if (gpus == 0 && import.left_out.size() == notes) import.left_out.emplace_back("a GPU: the tree has none");
}

}  // namespace

std::vector<std::uint32_t> Domain::cells(std::string_view property) const {
    for (const TreeNode* node : nodes) {
        if (node->has(property)) return node->cells(property);
    }
    return {};
}

std::optional<std::uint32_t> Domain::cell(std::string_view property) const {
    const std::vector<std::uint32_t> values = cells(property);
    return values.empty() ? std::nullopt : std::optional{values.front()};
}

std::vector<std::string> Domain::compatible() const {
    std::vector<std::string> names;
    for (const TreeNode* node : nodes) {
        for (const std::string& each : node->strings("compatible")) {
            if (std::find(names.begin(), names.end(), each) == names.end()) names.push_back(each);
        }
    }
    return names;
}

std::vector<Domain> find_domains(const Tree& tree, std::optional<unsigned> speed_bin, Import& import) {
    std::vector<Domain> domains = find_clusters(tree, speed_bin, import);
    add_gpus(tree, domains, import);
    const auto memory = std::find_if(tree.all().begin(), tree.all().end(),
                                     [](const TreeNode* node) { return is_memory_controller(*node); });
    domains.push_back(
        domain_of(tree, memory != tree.all().end() ? *memory : nullptr, "dram", DeviceKind::memory, import));
    return domains;
}

}  // namespace soctwin::devicetree
