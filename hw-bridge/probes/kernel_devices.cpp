#include "hw-bridge/probes/kernel_devices.hpp"

#include <algorithm>

namespace soctwin::bridge {

std::vector<Trip> read_trips(const fs::path& zone) {
    constexpr std::size_t number_at = std::string_view{"trip_point_"}.size();
    std::vector<Trip> trips;
    for (const fs::path& file : find_paths(zone, {"trip_point_[0-9]*_temp"})) {
        const int number = std::atoi(file.filename().c_str() + number_at);
        const std::string stem = zone / ("trip_point_" + std::to_string(number));
        // A trip that is not in use reads 0 or less.
        const double millidegrees = read_number(file).value_or(0);
        if (millidegrees <= 0) continue;
        trips.push_back({number, Celsius{millidegrees / 1000}, Kelvin{read_number(stem + "_hyst").value_or(0) / 1000},
                         read_attribute(stem + "_type").value_or("")});
    }
    // Their numbering differs between kernels.
    std::stable_sort(trips.begin(), trips.end(),
                     [](const Trip& a, const Trip& b) { return a.temperature < b.temperature; });
    return trips;
}

std::vector<Devfreq> find_devfreqs(const fs::path& root) {
    std::vector<Devfreq> found;
    for (const fs::path& folder : find_paths(
             root, {"sys/class/devfreq/*", "sys/devices/platform/*/devfreq/*", "sys/class/kgsl/kgsl-3d0/devfreq"})) {
        Devfreq devfreq{folder.filename(), folder};
        if (matches("devfreq[0-9]*", devfreq.name))
            devfreq.name = fs::canonical(folder).parent_path().parent_path().filename();
        if (devfreq.name == "devfreq") devfreq.name = folder.parent_path().filename();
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

std::vector<fs::path> find_policies(const fs::path& root) {
    return find_paths(root / "sys/devices/system/cpu", {"cpufreq/policy[0-9]*", "cpu[0-9]*/cpufreq"});
}

std::optional<fs::path> clock_cooled_by(const fs::path& root, const fs::path& cooler) {
    const std::string type = read_attribute(cooler / "type").value_or("");
    if (matches("cpufreq-cpu[0-9]*", type)) return root / "sys/devices/system/cpu" / type.substr(8) / "cpufreq";
    // Before Linux 5.13 they are numbered in the order in which they were registered.
    if (matches("thermal-cpufreq-[0-9]", type)) {
        const std::vector<fs::path> policies = find_policies(root);
        if (const auto index = static_cast<std::size_t>(type.back() - '0'); index < policies.size())
            return policies[index];
    }
    for (const Devfreq& devfreq : find_devfreqs(root)) {
        if (type == "devfreq-" + devfreq.name) return devfreq.folder;
        if (matches("thermal-devfreq-*", type) && (matches("*gpu*", devfreq.name) || matches("*mali*", devfreq.name)))
            return devfreq.folder;
    }
    return std::nullopt;
}

std::optional<fs::path> find_jetson_memory(const fs::path& root) {
    const fs::path folder = root / "sys/kernel/debug/bpmp/debug/clk/emc";
    return is_present(folder / "rate") ? std::optional{folder} : std::nullopt;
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
