#include "platform-models/devicetree/domains.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::devicetree {
namespace {

/// A table may list a frequency once per speed bin. We keep the highest voltage, which suits every chip.
void add_point(std::vector<TreePoint>& points, double hertz, std::optional<std::uint32_t> microvolts) {
    TreePoint point{Hertz{hertz}, {}};
    if (hertz == 0) return;
    if (microvolts.value_or(0) > 0) point.voltage = Volts{*microvolts / 1e6};
    const auto at = std::partition_point(points.begin(), points.end(),
                                         [&](const TreePoint& each) { return each.frequency < point.frequency; });
    if (at != points.end() && at->frequency == point.frequency) {
        at->voltage = std::max(at->voltage, point.voltage);
    } else {
        points.insert(at, point);
    }
}

std::optional<std::uint32_t> microvolts_of(const TreeNode& point) {
    if (point.has("opp-microvolt")) return point.cell("opp-microvolt");
    std::optional<std::uint32_t> highest;
    for (const auto& property : point.properties) {
        if (starts_with(property.first, "opp-microvolt-")) highest = std::max(highest, point.cell(property.first));
    }
    return highest;
}

void read_points(const Tree& tree, Domain& domain) {
    std::optional<std::uint32_t> latency_ns = domain.cell("clock-latency");
    if (const TreeNode* table = tree.find(domain.cell("operating-points-v2"))) {
        for (const TreeNode& point : table->children) {
            const std::vector<std::uint32_t> hertz = point.cells("opp-hz");
            if (hertz.size() < 2) continue;
            add_point(domain.points, hertz[0] * 0x1p32 + hertz[1], microvolts_of(point));
            latency_ns = std::max(latency_ns, point.cell("clock-latency-ns"));
        }
    } else {
        const std::vector<std::uint32_t> pairs = domain.nodes.front()->cells("operating-points");
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) add_point(domain.points, pairs[i] * 1e3, pairs[i + 1]);
    }
    if (latency_ns) domain.switch_delay = Seconds{*latency_ns / 1e9};
}

/// A cpu-map cluster may span two clocks, so the shared table decides. Older trees give points to a cluster's
/// first CPU only, and some give none.
bool joins(const TreeNode& cpu, const Domain& cluster) {
    const TreeNode& first = *cluster.nodes.front();
    if (cpu.text("compatible") != first.text("compatible")) return false;
    if (cpu.has("operating-points-v2")) return cpu.cell("operating-points-v2") == first.cell("operating-points-v2");
    return !cpu.has("operating-points") || cpu.cells("operating-points") == first.cells("operating-points");
}

double capacity_of(const Domain& cluster) {
    return cluster.cell("capacity-dmips-mhz").value_or(1024) *
           (cluster.points.empty() ? 1 : cluster.points.back().frequency.value());
}

/// One cluster is "cpu". Otherwise the slowest is "little", the fastest "big", and any between "mid".
void name_clusters(std::vector<Domain>& clusters) {
    std::map<std::string, int> counts;
    const double least = capacity_of(clusters.front());
    const double most = capacity_of(clusters.back());
    for (Domain& cluster : clusters) {
        const double capacity = capacity_of(cluster);
        const std::string tier = least == most       ? "cpu"
                                 : capacity == least ? "little"
                                 : capacity == most  ? "big"
                                                     : "mid";
        const int earlier = counts[tier]++;
        // A letter, since "big2" is the third core of "big".
        cluster.name =
            earlier == 0 ? tier
                         : fmt::format("{}-{}{}", tier, static_cast<char>('a' + earlier % 26), earlier < 26 ? "" : "x");
    }
}

std::vector<Domain> find_clusters(const Tree& tree) {
    std::vector<Domain> clusters;
    for (const TreeNode& cpu : tree.root().below("cpus")) {
        if (cpu.text("device_type") != "cpu" && !starts_with(cpu.name, "cpu@")) continue;
        const auto cluster =
            std::find_if(clusters.rbegin(), clusters.rend(), [&](const Domain& each) { return joins(cpu, each); });
        (cluster == clusters.rend() ? clusters.emplace_back() : *cluster).nodes.push_back(&cpu);
        if (clusters.size() >= most_devices) tree.fail(cpu, fmt::format("the limit is {} devices", most_devices));
    }
    if (clusters.empty())
        tree.fail(tree.root(), "there is no CPU under /cpus; give a board's whole tree, not an overlay");
    for (Domain& cluster : clusters) read_points(tree, cluster);
    std::stable_sort(clusters.begin(), clusters.end(),
                     [](const Domain& a, const Domain& b) { return capacity_of(a) < capacity_of(b); });
    name_clusters(clusters);
    return clusters;
}

bool is_gpu(const TreeNode& node) {
    const std::vector<std::string> names = node.strings("compatible");
    const bool is_known = std::any_of(names.begin(), names.end(), [](const std::string& name) {
        return (starts_with(name, "arm,mali-") && !starts_with(name, "arm,mali-d")) || name == "qcom,adreno";
    });
    return is_known || (starts_with(node.name, "gpu@") && !names.empty() && node.has("operating-points-v2"));
}

bool is_memory_controller(const TreeNode& node) {
    return (starts_with(node.name, "memory-controller") || starts_with(node.name, "dmc")) &&
           node.has("operating-points-v2");
}

}  // namespace

std::optional<std::uint32_t> Domain::cell(std::string_view property) const {
    for (const TreeNode* node : nodes) {
        if (node->has(property)) return node->cell(property);
    }
    return std::nullopt;
}

std::vector<std::string> Domain::compatible() const {
    return nodes.empty() ? std::vector<std::string>{} : nodes.front()->strings("compatible");
}

std::vector<Domain> find_domains(const Tree& tree) {
    std::vector<Domain> domains = find_clusters(tree);
    Domain memory{"dram", DeviceKind::memory, {}, {}, {}};
    int gpus = 0;
    for (const TreeNode* node : tree.all()) {
        if (is_gpu(*node)) {
            if (domains.size() >= most_devices) tree.fail(*node, fmt::format("the limit is {} devices", most_devices));
            const std::string name = ++gpus == 1 ? "gpu" : fmt::format("gpu{}", gpus);
            read_points(tree, domains.emplace_back(Domain{name, DeviceKind::gpu, {node}, {}, {}}));
        } else if (memory.nodes.empty() && is_memory_controller(*node)) {
            memory.nodes = {node};
            read_points(tree, memory);
        }
    }
    domains.push_back(std::move(memory));
    return domains;
}

}  // namespace soctwin::devicetree
