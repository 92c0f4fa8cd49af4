#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/yaml/node.hpp"

namespace soctwin::profiler {

inline constexpr std::uint64_t default_budget = 5'000'000;
/// A work-item, or a work-group that has barriers, is given up after this many budgets.
inline constexpr std::uint64_t budgets_per_item = 4;

struct Request {
    /// A bundled name or a path.
    std::string workload;
    /// "workload.KEY=VALUE".
    std::vector<std::string> settings = {};
    /// Instructions to interpret for each launch.
    std::uint64_t budget = default_budget;
};

/// Totals over one launch.
struct LaunchFindings {
    double flops = 0;
    /// By OpenCL type, and by address space.
    std::map<std::string, double> operations;
    std::map<std::string, double> loads;
    std::map<std::string, double> stores;
    /// Absent if it cannot be split; `obstacle` then says why.
    std::optional<std::uint64_t> split_dimension;
    std::string obstacle;
    std::uint64_t sampled_items = 0;
    std::uint64_t instructions = 0;
    bool is_exact = false;
    std::vector<std::string> warnings;
};

struct Profile {
    /// The workload with each launch's demand.
    yaml::Node document;
    std::vector<LaunchFindings> launches;
    /// The workload had corrections, which were fitted to another demand than the one found.
    bool dropped_corrections = false;
};

/// The requested workload without any earlier profile.
yaml::Node load_source_workload(const Request& request);

/// Runs soctwin-profiler, which lies beside this program. It is a process of its own, so that nothing else needs
/// LLVM and a kernel that crashes Oclgrind ends in a message. Faults in the kernel are InputErrors.
Profile profile(const Request& request);

/// The workload as text to be saved at `path`, from where it still finds its sources and data.
std::string workload_text(yaml::Node document, const std::filesystem::path& path);

}  // namespace soctwin::profiler
