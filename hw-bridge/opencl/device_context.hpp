#pragma once

#include <map>
#include <string>

#include "hw-bridge/opencl/devices.hpp"

namespace soctwin::bridge {

/// One device with a context and a queue of its own, since the devices of a split may belong to different vendors.
class DeviceContext {
public:
    explicit DeviceContext(const OpenClDevice& device);

    const OpenClDevice& device() const { return device_; }
    cl_context context() const { return context_.get(); }
    cl_command_queue queue() const { return queue_.get(); }

    /// Whether a buffer over host memory is that memory, not a copy of it.
    bool works_in_place() const { return works_in_place_; }

    /// Builds each text once. Throws an InputError with the compiler's log.
    cl_program build(const std::string& text, const std::string& options);

private:
    bool try_in_place() const;

    const OpenClDevice& device_;
    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
    bool works_in_place_ = false;
    std::map<std::pair<std::string, std::string>, Owned<cl_program>> programs_;
};

}  // namespace soctwin::bridge
