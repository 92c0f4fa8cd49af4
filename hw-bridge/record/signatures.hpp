#pragma once

#include <map>

#include "hw-bridge/opencl/device_context.hpp"
#include "hw-bridge/record/recorded_calls.hpp"
#include "workloads/description/kernel_facts.hpp"

namespace soctwin::bridge {

/// Asks a device's compiler for the parameters of recorded kernels, so that no macro or typedef hides their types.
class Signatures {
public:
    /// Where no compiler tells, they are what the text shows, and absent if it shows none plainly. Throws an
    /// InputError if the source does not build.
    std::optional<std::vector<KernelParameter>> of(const std::string& text, const RecordedSource& source,
                                                   const std::string& kernel);

private:
    DeviceContext* context_for(const std::string& device);

    std::map<std::string, DeviceContext> contexts_;
};

}  // namespace soctwin::bridge
