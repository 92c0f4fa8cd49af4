#include "hw-bridge/probes/clusters.hpp"

#include <algorithm>
#include <cctype>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

struct Policy {
    fs::path folder;
    CpuList cpus;
    double top_khz = 0;
};

CpuList cpus_of(const fs::path& folder) {
    for (const char* name : {"related_cpus", "affected_cpus"}) {
        if (const auto text = read_attribute(folder / name); text && !text->empty()) return parse_cpu_list(*text);
    }
    const std::string name = (folder.filename() == "cpufreq" ? folder.parent_path() : folder).filename();
    return parse_cpu_list(name.substr(name.find_first_of("0123456789")));
}

std::vector<Policy> find_policies(const fs::path& root) {
    std::vector<Policy> policies;
    std::set<int> covered;
    for (const fs::path& folder :
         find_paths(root / "sys/devices/system/cpu", {"cpufreq/policy[0-9]*", "cpu[0-9]*/cpufreq"})) {
        const CpuList cpus = cpus_of(folder);
        if (covered.count(cpus[0]) > 0) continue;
        covered.insert(cpus.begin(), cpus.end());
        policies.push_back({folder, cpus, read_number(folder / "cpuinfo_max_freq").value_or(0)});
    }
    return policies;
}

std::vector<Cluster> group_by_speed(std::vector<Policy> policies) {
    std::stable_sort(policies.begin(), policies.end(),
                     [](const auto& a, const auto& b) { return a.top_khz < b.top_khz; });
    std::vector<Cluster> clusters;
    for (std::size_t i = 0; i < policies.size(); ++i) {
        // A PC has a policy for each core.
        const bool joins = i > 0 && policies[i].cpus.size() == 1 && policies[i].top_khz == policies[i - 1].top_khz;
        Cluster& cluster = joins ? clusters.back() : clusters.emplace_back();
        cluster.cpus.insert(cluster.cpus.end(), policies[i].cpus.begin(), policies[i].cpus.end());
        cluster.policies.push_back(policies[i].folder);
    }
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        clusters[i].name = clusters.size() > 3 ? "mid" + std::to_string(i) + "-" : "mid";
    }
    clusters.front().name = "little";
    clusters.back().name = clusters.size() == 1 ? "cpu" : "big";
    return clusters;
}

}  // namespace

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
    const std::vector<Policy> policies = find_policies(root);
    for (Cluster& cluster : declared) {
        for (const Policy& policy : policies) {
            const bool overlaps = std::find_first_of(cluster.cpus.begin(), cluster.cpus.end(), policy.cpus.begin(),
                                                     policy.cpus.end()) != cluster.cpus.end();
            if (overlaps) cluster.policies.push_back(policy.folder);
        }
    }
    if (!declared.empty()) return declared;
    if (!policies.empty()) return group_by_speed(policies);
    Cluster all{"cpu", {}};
    for (const auto& core : read_core_ticks(root)) all.cpus.push_back(core.first);
    return all.cpus.empty() ? std::vector<Cluster>{} : std::vector<Cluster>{all};
}

}  // namespace soctwin::bridge
