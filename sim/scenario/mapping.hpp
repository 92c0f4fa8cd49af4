#pragma once

#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// What keeps the device from running the launch: "kernels", a type or an operator. Empty if it can.
std::string missing_for(const Device& device, const Launch& launch);

/// Those of the devices that can run some of the workload.
std::vector<DeviceId> useful_devices(std::vector<DeviceId> devices, const Platform& platform, const Workload& workload);

/// A message, if a device with a share can run none of a task that follows the scenario's split.
std::optional<std::string> useless_share(const Shares& shares, const Scenario& scenario);

/// Throws an InputError at `asked` if a device with a share can run none of those launches.
void refuse_useless_shares(const Shares& shares, const yaml::Value& asked, const Scenario& scenario, std::size_t first,
                           std::size_t count);

/// Throws an InputError if an NPU names an operator that there is not.
void check_operator_names(const Platform& platform);

/// Gives each layer that the scenario's `mapping` covers its own shares.
void read_mapping(const yaml::Value& mapping, Scenario& scenario);

/// "gpu", or "big:0.3+gpu:0.7", as a mapping writes them.
std::string placement_text(const Shares& shares, const Platform& platform);

}  // namespace soctwin
