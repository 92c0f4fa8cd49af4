#include "hw-bridge/opencl/devices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "hw-bridge/system/affinity.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {
namespace {

OpenClDevice describe(cl_platform_id platform, cl_device_id id) {
    const auto query = cl().GetDeviceInfo;
    OpenClDevice device;
    device.platform_id = platform;
    device.id = id;
    device.name = trim(info_text(query, id, cl_device_info{CL_DEVICE_NAME}));
    device.platform = info_text(cl().GetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_NAME});
    device.version = info_text(query, id, cl_device_info{CL_DEVICE_VERSION});
    device.driver = info_text(query, id, cl_device_info{CL_DRIVER_VERSION});
    device.top_clock = megahertz(info_value<cl_uint>(query, id, cl_device_info{CL_DEVICE_MAX_CLOCK_FREQUENCY}));
    const auto type = info_value<cl_device_type>(query, id, cl_device_info{CL_DEVICE_TYPE});
    device.type = (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : (type & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "other";
    device.compute_units = std::max(info_value<cl_uint>(query, id, cl_device_info{CL_DEVICE_MAX_COMPUTE_UNITS}), 1U);
    device.shares_host_memory = info_value<cl_bool>(query, id, cl_device_info{CL_DEVICE_HOST_UNIFIED_MEMORY}) != 0;
    device.largest_buffer_bytes = info_value<cl_ulong>(query, id, cl_device_info{CL_DEVICE_MAX_MEM_ALLOC_SIZE});
    device.local_memory_bytes = info_value<cl_ulong>(query, id, cl_device_info{CL_DEVICE_LOCAL_MEM_SIZE});
    const auto extents =
        info_value<std::array<std::size_t, 8>>(query, id, cl_device_info{CL_DEVICE_MAX_WORK_ITEM_SIZES});
    std::copy_n(extents.begin(), 3, device.largest_group_extent.begin());
    return device;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
    cl_uint count = 0;
    if (cl().GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) return {};
    std::vector<cl_device_id> ids(count);
    check(cl().GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr), "list the OpenCL devices");
    return ids;
}

std::vector<OpenClDevice> enumerate() {
    // The loader may start a runtime in its very first call.
    const std::set<int> own_threads = process_threads();
    cl_uint count = 0;
    if (cl().GetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
    std::vector<cl_platform_id> platforms(count);
    if (count > 0) check(cl().GetPlatformIDs(count, platforms.data(), nullptr), "list the OpenCL platforms");
    std::vector<OpenClDevice> devices;
    for (cl_platform_id platform : platforms) {
        for (cl_device_id id : devices_of(platform)) {
            devices.push_back(describe(platform, id));
            devices.back().index = devices.size() - 1;
        }
    }
    if (devices.empty()) throw RunError{fmt::format("no OpenCL platform has a device. {}", how_to_get_opencl())};
    for (const int thread : process_threads()) {
        // GPU drivers give their threads names.
        if (read_attribute(fmt::format("/proc/self/task/{}/comm", thread)) != read_attribute("/proc/self/comm"))
            continue;
        for (OpenClDevice& device : devices) {
            if (device.type == "cpu" && own_threads.count(thread) == 0) device.runtime_threads.push_back(thread);
        }
    }
    return devices;
}

}  // namespace

std::string OpenClDevice::description() const {
    return fmt::format("{}: {} ({}, {} compute unit{}, {})", index, printable(name), type, compute_units,
                       compute_units == 1 ? "" : "s", printable(platform));
}

const std::vector<OpenClDevice>& opencl_devices() {
    static const std::vector<OpenClDevice> devices = enumerate();
    return devices;
}

std::vector<const OpenClDevice*> opencl_devices_if_any() {
    std::vector<const OpenClDevice*> devices;
    try {
        for (const OpenClDevice& device : opencl_devices()) devices.push_back(&device);
    } catch (const RunError&) {
        // There is no library, or it has no device.
    }
    return devices;
}

std::string device_listing() {
    std::string text = "The OpenCL devices are:";
    for (const OpenClDevice& device : opencl_devices()) text += "\n  " + device.description();
    return text;
}

const OpenClDevice& find_device(const std::string& word) {
    const std::string wanted = lower_case(word);
    const bool is_index = wanted.find_first_not_of("0123456789") == std::string::npos;
    const bool is_type = wanted == "cpu" || wanted == "gpu";
    std::vector<const OpenClDevice*> matches;
    for (const OpenClDevice& device : opencl_devices()) {
        const bool is_named = lower_case(device.name).find(wanted) != std::string::npos;
        if (is_index ? wanted == std::to_string(device.index) : is_type ? wanted == device.type : is_named) {
            matches.push_back(&device);
        }
    }
    if (matches.size() == 1) return *matches[0];
    throw InputError{fmt::format(
        "{} names {}; give an index or a distinct part of a name, or pass --platform to use a platform's names. {}",
        quote(word), matches.empty() ? "no device" : fmt::format("{} devices", matches.size()), device_listing())};
}

}  // namespace soctwin::bridge
