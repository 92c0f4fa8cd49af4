#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <tuple>

#include "common/yaml/reader.hpp"
#include "workloads/description/workload.hpp"

// A kernel may demand one size of work-group, with the attribute reqd_work_group_size.
namespace soctwin {

using GroupSize = std::array<std::uint64_t, 3>;

/// Throws an InputError if the launch has other groups, since OpenCL would refuse it.
void check_group_size(const Launch& launch, const GroupSize& required);

/// Finds what the kernels of one workload demand, reading each source once.
class RequiredGroups {
public:
    explicit RequiredGroups(const yaml::Fields& workload) : workload_{workload} {}

    /// Absent if the source shows none. A workload can be simulated without its source, so that may be missing.
    std::optional<GroupSize> of(const yaml::Fields& launch);

private:
    const yaml::Fields& workload_;
    std::map<std::filesystem::path, std::string> sources_;
    /// By source, kernel and the compiler's options.
    std::map<std::tuple<std::filesystem::path, std::string, std::string>, std::optional<GroupSize>> sizes_;
};

}  // namespace soctwin
