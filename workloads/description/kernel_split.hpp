#pragma once

#include "common/yaml/reader.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {

/// By kernel, one share per device.
using KernelShares = std::map<std::string, std::vector<double>>;

/// Reads a scenario's `kernel_split`, which gives some kernels shares in place of those of `split`.
inline KernelShares read_kernel_split(const yaml::Fields& scenario, SplitMethod method, const SplitDevices& devices,
                                      const Workload& workload) {
    std::vector<std::string> kernels;
    for (const Launch& launch : workload.launches) kernels.push_back(launch.kernel);
    KernelShares by_kernel;
    for (const yaml::Value& shares : scenario.entries("kernel_split")) {
        // The kernels of a running program are not known beforehand.
        if (!kernels.empty() || !workload.programs.empty()) shares.key_among(kernels, "kernel");
        if (method != SplitMethod::shares || !shares.is_map()) {
            shares.fail("a kernel's own split needs shares, both here and in 'split', like {big: 0.6}");
        }
        by_kernel[shares.key()] = read_split(shares, devices).shares;
    }
    return by_kernel;
}

}  // namespace soctwin
