// NVIDIA's management library. Only calls that read are looked up.

#include <array>

#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/system/shared_library.hpp"

namespace soctwin::bridge {
namespace {

constexpr int success = 0;
constexpr int graphics_clock = 0;
constexpr int memory_clock = 2;
constexpr int die_sensor = 0;

constexpr int shutdown_threshold = 0;
constexpr unsigned instant_power = 186;

using Device = void*;

/// nvmlFieldValue_t, for a field whose value is unsigned.
struct Field {
    unsigned id = 0;
    unsigned scope = 0;
    long long timestamp = 0;
    long long latency = 0;
    int type = 0;
    int status = 0;
    alignas(8) unsigned value = 0;
};

struct Gpu {
    const SharedLibrary& library;
    Device device;
    std::string name;
    Findings& findings;

    /// `function` takes the device and `selector`, and writes numbers, of which the first is wanted.
    template <typename... Selector>
    void add(ChannelKind kind, const std::string& suffix, const char* function, double scale,
             Selector... selector) const {
        auto* get = library.function<int(Device, Selector..., unsigned*)>(function);
        if (get == nullptr) return;
        const auto read = [get, gpu = device, scale, selector...](Seconds) {
            std::array<unsigned, 2> values{};
            return get(gpu, selector..., values.data()) == success ? Reading{values[0] * scale} : std::nullopt;
        };
        const bool is_heat = kind == ChannelKind::temperature;
        if (read({})) findings.add({kind, name + suffix, function, is_heat ? shutdown() : std::nullopt}, read);
    }

    std::optional<Celsius> shutdown() const {
        auto* get = library.function<int(Device, int, unsigned*)>("nvmlDeviceGetTemperatureThreshold");
        unsigned degrees = 0;
        if (get == nullptr || get(device, shutdown_threshold, &degrees) != success) return std::nullopt;
        return Celsius{static_cast<double>(degrees)};
    }

    /// From Ampere on, the plain call gives the mean of the last second. Earlier GPUs have only that call.
    void add_power() const {
        auto* get = library.function<int(Device, int, Field*)>("nvmlDeviceGetFieldValues");
        const auto read = [get, gpu = device](Seconds) {
            Field field{instant_power};
            const bool is_read = get != nullptr && get(gpu, 1, &field) == success && field.status == success;
            return is_read ? Reading{field.value * 1e-3} : std::nullopt;
        };
        if (!read({})) return add(ChannelKind::power, "", "nvmlDeviceGetPowerUsage", 1e-3);
        findings.add({ChannelKind::power, name, "NVML_FI_DEV_POWER_INSTANT"}, read);
    }
};

}  // namespace

void find_nvml(const Board& board, Findings& findings) {
    const SharedLibrary library{board.is_this_machine() ? fs::path{"libnvidia-ml.so.1"}
                                                        : board.root / "usr/lib/libnvidia-ml.so.1"};
    auto* start = library.function<int()>("nvmlInit_v2");
    auto* device_at = library.function<int(unsigned, Device*)>("nvmlDeviceGetHandleByIndex_v2");
    if (start == nullptr || device_at == nullptr || start() != success) return;
    Device device = nullptr;
    for (unsigned index = 0; device_at(index, &device) == success; ++index) {
        const Gpu gpu{library, device, "nvidia" + std::to_string(index), findings};
        gpu.add_power();
        gpu.add(ChannelKind::temperature, "", "nvmlDeviceGetTemperature", 1, die_sensor);
        gpu.add(ChannelKind::frequency, "", "nvmlDeviceGetClockInfo", 1, graphics_clock);
        gpu.add(ChannelKind::frequency, "-memory", "nvmlDeviceGetClockInfo", 1, memory_clock);
        gpu.add(ChannelKind::utilization, "", "nvmlDeviceGetUtilizationRates", 0.01);
    }
}

}  // namespace soctwin::bridge
