#include "hw-bridge/probes/clusters.hpp"

#include <algorithm>
#include <cctype>

#include "common/cluster_names.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

/// With nothing known of a cluster, it is taken to be this much faster than the one that Linux numbers before it.
constexpr double capacity_step = 1.5;

struct Policy {
    fs::path folder;
    CpuList cpus;
    /// The files of a cluster that is offline cannot be read.
    bool is_online = true;
    double capacity = 0;
};

CpuList cpus_of(const fs::path& folder, const fs::path& cpu_folder) {
    for (const char* name : {"related_cpus", "affected_cpus"}) {
        if (const auto text = read_attribute(folder / name); text && !text->empty()) return parse_cpu_list(*text);
    }
    const auto number_in = [](const std::string& name) { return name.substr(name.find_first_of("0123456789")); };
    std::string numbers = number_in((folder.filename() == "cpufreq" ? folder.parent_path() : folder).filename());
    for (const fs::path& core : find_paths(cpu_folder, {"cpu[0-9]*"})) {
        if (std::error_code absent; fs::equivalent(core / "cpufreq", folder, absent))
            numbers += "," + number_in(core.filename());
    }
    return parse_cpu_list(numbers);
}

std::vector<Policy> read_policies(const fs::path& root) {
    std::vector<Policy> policies;
    std::set<int> covered;
    for (const fs::path& folder : find_policies(root)) {
        const CpuList cpus = cpus_of(folder, root / "sys/devices/system/cpu");
        if (covered.count(cpus[0]) > 0) continue;
        covered.insert(cpus.begin(), cpus.end());
        const bool is_online =
            read_attribute(folder / "cpuinfo_max_freq") || read_attribute(folder / "scaling_governor");
        policies.push_back({folder, cpus, is_online});
    }
    return policies;
}

/// From the best source that tells the policies apart: the kernel's capacities, the device tree, or the top clocks.
void add_capacities(std::vector<Policy>& policies, const fs::path& root) {
    std::vector<double> kernels;
    std::vector<double> per_cycle;
    std::vector<double> clocks;
    for (const Policy& policy : policies) {
        const fs::path core = core_folder(root, policy.cpus[0]);
        const std::vector<std::uint32_t> dmips = read_cells(core / "of_node/capacity-dmips-mhz");
        kernels.push_back(read_number(core / "cpu_capacity").value_or(0));
        per_cycle.push_back(dmips.empty() ? 0 : dmips[0]);
        clocks.push_back(read_number(policy.folder / "cpuinfo_max_freq").value_or(0));
    }
    const auto is_whole = [](const std::vector<double>& all) { return std::count(all.begin(), all.end(), 0.0) == 0; };
    const auto tells = [&](const std::vector<double>& all) {
        return is_whole(all) && std::set(all.begin(), all.end()).size() > 1;
    };
    std::vector<double> capacities = clocks;
    if (tells(kernels)) {
        capacities = kernels;
    } else if (tells(per_cycle)) {
        for (std::size_t i = 0; i < policies.size(); ++i)
            capacities[i] = per_cycle[i] * (is_whole(clocks) ? clocks[i] : 1);
    }
    for (std::size_t i = 0; i < policies.size(); ++i) {
        const double before = i > 0 ? policies[i - 1].capacity : 1;
        policies[i].capacity = capacities[i] > 0 ? capacities[i] : capacity_step * before;
    }
}

std::vector<Cluster> group_by_capacity(const std::vector<Policy>& policies) {
    std::vector<Cluster> clusters;
    std::vector<double> capacities;
    std::vector<const Policy*> firsts;
    for (const Policy& policy : policies) {
        // A PC has a policy for each core.
        const auto is_alike = [&](const Policy* first) {
            return first->cpus.size() == 1 && policy.cpus.size() == 1 &&
                   std::max(first->capacity, policy.capacity) <=
                       same_capacity * std::min(first->capacity, policy.capacity);
        };
        const auto index =
            static_cast<std::size_t>(std::find_if(firsts.begin(), firsts.end(), is_alike) - firsts.begin());
        if (index == firsts.size()) {
            firsts.push_back(&policy);
            capacities.push_back(policy.capacity);
            clusters.emplace_back();
        }
        clusters[index].cpus.insert(clusters[index].cpus.end(), policy.cpus.begin(), policy.cpus.end());
        if (policy.is_online) clusters[index].policies.push_back(policy.folder);
    }
    const std::vector<std::string> names = cluster_names(capacities);
    std::multimap<double, Cluster> sorted;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        clusters[i].name = names[i];
        sorted.emplace(capacities[i], clusters[i]);
    }
    clusters.clear();
    for (const auto& entry : sorted) clusters.push_back(entry.second);
    return clusters;
}

}  // namespace

CpuList online_cpus(const Board& board, const Cluster& cluster) {
    const auto ticks = read_core_ticks(board.root);
    CpuList cpus;
    for (const int cpu : cluster.cpus) {
        const bool is_online = board.is_this_machine()
                                   ? std::binary_search(usable_cpus().begin(), usable_cpus().end(), cpu)
                                   : ticks.empty() || ticks.count(cpu) > 0;
        if (is_online) cpus.push_back(cpu);
    }
    return cpus;
}

fs::path core_folder(const fs::path& root, int cpu) {
    return root / "sys/devices/system/cpu" / ("cpu" + std::to_string(cpu));
}

std::map<int, std::vector<double>> read_core_ticks(const fs::path& root) {
    std::map<int, std::vector<double>> cores;
    for (const std::string& line : split(read_attribute(root / "proc/stat").value_or(""), '\n')) {
        if (!starts_with(line, "cpu") || std::isdigit(static_cast<unsigned char>(line[3])) == 0) continue;
        char* at = nullptr;
        std::vector<double>& ticks = cores[static_cast<int>(std::strtol(line.c_str() + 3, &at, 10))];
        for (const char* before = nullptr; at != before && *at != '\0';) {
            before = at;
            ticks.push_back(std::strtod(before, &at));
        }
    }
    return cores;
}

std::vector<Cluster> find_clusters(const fs::path& root, std::vector<Cluster> declared) {
    std::vector<Policy> policies = read_policies(root);
    for (Cluster& cluster : declared) {
        for (const Policy& policy : policies) {
            const bool overlaps = std::find_first_of(cluster.cpus.begin(), cluster.cpus.end(), policy.cpus.begin(),
                                                     policy.cpus.end()) != cluster.cpus.end();
            if (overlaps && policy.is_online) cluster.policies.push_back(policy.folder);
        }
    }
    if (!declared.empty()) return declared;
    // A PC's offline core is no cluster of its own.
    const auto is_lone_offline = [](const Policy& policy) { return !policy.is_online && policy.cpus.size() == 1; };
    policies.erase(std::remove_if(policies.begin(), policies.end(), is_lone_offline), policies.end());
    add_capacities(policies, root);
    if (!policies.empty()) return group_by_capacity(policies);
    Cluster all{"cpu", {}};
    for (const auto& core : read_core_ticks(root)) all.cpus.push_back(core.first);
    return all.cpus.empty() ? std::vector<Cluster>{} : std::vector<Cluster>{all};
}

}  // namespace soctwin::bridge
