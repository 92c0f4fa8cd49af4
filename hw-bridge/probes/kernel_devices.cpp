#include "hw-bridge/probes/kernel_devices.hpp"

#include <algorithm>

namespace soctwin::bridge {

std::vector<Devfreq> find_devfreqs(const fs::path& root) {
    std::vector<Devfreq> found;
    for (const fs::path& folder : find_paths(root, {"sys/class/devfreq/*", "sys/devices/platform/*/devfreq/*"})) {
        Devfreq devfreq{folder.filename(), folder};
        if (matches("devfreq[0-9]*", devfreq.name))
            devfreq.name = fs::canonical(folder).parent_path().parent_path().filename();
        std::vector<double> values = read_sorted_numbers(folder / "available_frequencies");
        values.push_back(read_number(folder / "cur_freq").value_or(0));
        // No bus or GPU tops out below 10 MHz.
        const double top = *std::max_element(values.begin(), values.end());
        if (top > 0 && top < 1e7) devfreq.hertz_per_unit = 1e3;
        found.push_back(devfreq);
    }
    return found;
}

std::optional<fs::path> find_vendor_mali(const fs::path& root) {
    const std::vector<fs::path> clocks =
        find_paths(root, {"sys/devices/*.mali/clock", "sys/class/misc/mali0/device/clock"});
    return clocks.empty() ? std::nullopt : std::optional{clocks[0].parent_path()};
}

std::vector<fs::path> find_hwmons(const fs::path& root) {
    return find_paths(root, {"sys/bus/i2c/devices/*/hwmon/hwmon*", "sys/bus/i2c/drivers/ina3221/*/hwmon/hwmon*",
                             "sys/devices/platform/pwm-fan*/hwmon/hwmon*", "sys/class/hwmon/hwmon*"});
}

std::optional<Fan> find_fan(const fs::path& root) {
    if (const auto vendor = find_paths(root, {"sys/devices/odroid_fan.*/pwm_duty"}); !vendor.empty()) {
        return Fan{vendor[0], vendor[0].parent_path() / "fan_mode"};
    }
    for (const fs::path& hwmon : find_hwmons(root)) {
        const bool is_fan = read_attribute(hwmon / "name") == "pwmfan" || matches("*/pwm-fan*/hwmon/*", hwmon);
        if (!is_fan || !is_present(hwmon / "pwm1")) continue;
        return Fan{hwmon / "pwm1", is_present(hwmon / "automatic") ? std::optional{hwmon / "automatic"} : std::nullopt};
    }
    return std::nullopt;
}

}  // namespace soctwin::bridge
