#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/cluster_names.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/import/devicetree/parts.hpp"
#include "platform-models/import/devicetree/stand_ins.hpp"

namespace soctwin::devicetree {
namespace {

using Cells = std::vector<std::uint32_t>;
/// The innermost cluster of the cpu-map that each CPU lies in.
using CpuMap = std::map<const TreeNode*, const TreeNode*>;

/// A server's cpu-map has more clusters than this, and they are not its clocks.
constexpr std::size_t most_mapped_clusters = 8;
/// Some trees give the oscillator's frequency as the CPU's.
constexpr Hertz least_cpu_clock{100e6};

bool is_cpu(const TreeNode& node) { return node.text("device_type") == "cpu" || node.base_name() == "cpu"; }

void map_cpus(const Tree& tree, const TreeNode& node, const TreeNode* cluster, CpuMap& map) {
    if (const TreeNode* cpu = tree.find(node.cell("cpu"))) map[cpu] = cluster;
    for (const TreeNode& child : node.children)
        map_cpus(tree, child, starts_with(child.name, "cluster") ? &child : cluster, map);
}

CpuMap read_cpu_map(const Tree& tree) {
    CpuMap map;
    const TreeNode* cpus = tree.root().child("cpus");
    if (const TreeNode* top = cpus != nullptr ? cpus->child("cpu-map") : nullptr) map_cpus(tree, *top, nullptr, map);
    std::set<const TreeNode*> clusters;
    for (const auto& entry : map) clusters.insert(entry.second);
    if (clusters.size() > most_mapped_clusters) {
        for (auto& entry : map) entry.second = nullptr;
    }
    return map;
}

/// Empty if there is none.
Cells first_clock(const Tree& tree, const TreeNode& cpu) {
    const std::vector<Cells> clocks = tree.references(cpu, "clocks", "#clock-cells", 1);
    return clocks.empty() ? Cells{} : clocks.front();
}

/// Firmware may give each core of a cluster its own name for the one clock that they share.
bool clocks_tell_domains(const Tree& tree, const std::vector<const TreeNode*>& cpus, const CpuMap& map) {
    std::set<Cells> clocks;
    for (const TreeNode* cpu : cpus) clocks.insert(first_clock(tree, *cpu));
    return map.empty() || clocks.size() < cpus.size() || clocks.count({}) > 0;
}

/// Equal for the CPUs that Linux switches together; empty if this CPU's node does not say.
Cells frequency_domain(const Tree& tree, const TreeNode& cpu, bool uses_clocks) {
    for (const char* property : {"performance-domains", "qcom,freq-domain", "nvidia,freq-domain"}) {
        if (cpu.has(property)) return cpu.cells(property);
    }
    const std::vector<std::string> names = cpu.strings("power-domain-names");
    const std::vector<Cells> domains = tree.references(cpu, "power-domains", "#power-domain-cells", 1);
    for (std::size_t i = 0; i < std::min(names.size(), domains.size()); ++i) {
        if (names[i] == "perf") return domains[i];
    }
    Cells clock = uses_clocks ? first_clock(tree, cpu) : Cells{};
    const TreeNode* table = tree.find(cpu.cell("operating-points-v2"));
    if (table != nullptr && (table->has("opp-shared") || clock.empty())) return cpu.cells("operating-points-v2");
    return clock;
}

/// Older trees describe only the first CPU of a cluster, so what a later one leaves out agrees.
bool agrees(const TreeNode& cpu, const Domain& cluster, std::string_view property) {
    return !cpu.has(property) || cpu.cells(property) == cluster.cells(property);
}

bool has_like_cores(const Domain& cluster, const TreeNode& cpu) {
    const bool has_name = cpu.text("compatible") == cluster.nodes.front()->text("compatible");
    return agrees(cpu, cluster, "capacity-dmips-mhz") && (has_name || cpu.has("capacity-dmips-mhz"));
}

std::vector<Domain> group_cpus(const Tree& tree, const std::vector<const TreeNode*>& cpus) {
    CpuMap map = read_cpu_map(tree);
    const bool uses_clocks = clocks_tell_domains(tree, cpus, map);
    std::vector<Domain> clusters;
    for (const TreeNode* cpu : cpus) {
        const Cells domain = frequency_domain(tree, *cpu, uses_clocks);
        const auto takes_it = [&](const Domain& cluster) {
            if (!has_like_cores(cluster, *cpu)) return false;
            if (!domain.empty()) return cluster.frequency_domain == domain;
            const TreeNode* first = cluster.nodes.front();
            return cpu->text("compatible") == first->text("compatible") && map[cpu] == map[first] &&
                   agrees(*cpu, cluster, "operating-points") && agrees(*cpu, cluster, "clock-frequency");
        };
        const auto found = std::find_if(clusters.rbegin(), clusters.rend(), takes_it);
        if (found != clusters.rend()) {
            found->nodes.push_back(cpu);
            continue;
        }
        clusters.emplace_back().nodes = {cpu};
        clusters.back().frequency_domain = domain;
        if (clusters.size() >= most_devices) tree.fail(*cpu, fmt::format("the limit is {} devices", most_devices));
    }
    return clusters;
}

std::optional<Hertz> stated_clock(const Domain& cluster) {
    Hertz clock;
    for (const std::uint32_t cell : cluster.cells("clock-frequency")) clock = clock * 0x1p32 + Hertz{1.0 * cell};
    return clock >= least_cpu_clock ? std::optional{clock} : std::nullopt;
}

/// Linux's capacity is the work per cycle times the top clock. Each counts only if every cluster has it.
std::vector<double> capacities_of(const std::vector<Domain>& clusters) {
    const auto all = [&](auto holds) { return std::all_of(clusters.begin(), clusters.end(), holds); };
    const bool has_dmips = all([](const Domain& each) { return each.cell("capacity-dmips-mhz").has_value(); });
    const bool has_clocks = all([](const Domain& each) { return each.top_clock.has_value(); });
    std::vector<double> capacities;
    for (const Domain& cluster : clusters) {
        double capacity = cluster.cell("capacity-dmips-mhz").value_or(0);
        if (!has_dmips) {
            const yaml::Node device = stand_in_for(cluster).device;
            capacity = yaml::Value{*yaml::find_path(device, "core.instructions_per_cycle")}.number(yaml::positive);
        }
        if (has_clocks) capacity *= cluster.top_clock->value();
        // Qualcomm numbers its domains from the slowest, which breaks a tie where nothing else is stated.
        const Cells domain = cluster.cells("qcom,freq-domain");
        if (!has_dmips && !has_clocks && !domain.empty()) capacity *= std::pow(same_capacity, 2.0 * domain.back());
        capacities.push_back(capacity);
    }
    return capacities;
}

/// Also sorts them, slowest first.
void name_clusters(std::vector<Domain>& clusters) {
    const std::vector<double> capacities = capacities_of(clusters);
    const std::vector<std::string> names = cluster_names(capacities);
    std::multimap<double, Domain> sorted;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        clusters[i].name = names[i];
        sorted.emplace(capacities[i], std::move(clusters[i]));
    }
    clusters.clear();
    for (auto& entry : sorted) clusters.push_back(std::move(entry.second));
}

/// Of unlike cores in one frequency domain, the fastest own the clock.
void share_clocks(std::vector<Domain>& clusters) {
    std::map<Cells, std::string> owners;
    for (auto cluster = clusters.rbegin(); cluster != clusters.rend(); ++cluster) {
        if (cluster->frequency_domain.empty()) continue;
        const auto [owner, is_new] = owners.emplace(cluster->frequency_domain, cluster->name);
        if (!is_new) cluster->clock_owner = owner->second;
    }
}

}  // namespace

std::vector<Domain> find_clusters(const Tree& tree, std::optional<unsigned> speed_bin, Import& import) {
    std::vector<const TreeNode*> cpus;
    for (const TreeNode& node : tree.root().below("cpus")) {
        if (is_cpu(node)) cpus.push_back(&node);
    }
    if (cpus.empty()) tree.fail(tree.root(), "there is no CPU under /cpus; give a board's whole tree, not an overlay");
    for (const TreeNode* node : tree.disabled()) {
        if (is_cpu(*node)) import.left_out.push_back(fmt::format("the CPU {}: it is disabled", printable(node->path)));
    }
    std::vector<Domain> clusters = group_cpus(tree, cpus);
    read_operating_points(tree, clusters, speed_bin, import);
    for (Domain& cluster : clusters)
        cluster.top_clock = cluster.points.empty() ? stated_clock(cluster) : cluster.points.back().frequency;
    name_clusters(clusters);
    share_clocks(clusters);
    return clusters;
}

}  // namespace soctwin::devicetree
