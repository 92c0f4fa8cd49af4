#pragma once

#include "common/units.hpp"
#include "hw-bridge/system/sysfs.hpp"

// Where the kernel keeps the devices that are both read and set.

namespace soctwin::bridge {

struct Devfreq {
    /// The device that it clocks, such as "11800000.gpu".
    std::string name;
    fs::path folder;
    /// Hardkernel's 3.10 bus driver counts in kHz, and all others in Hz.
    double hertz_per_unit = 1;
};

struct Fan {
    /// From 0 to 255.
    fs::path duty;
    /// Where 0 stops the driver from choosing the duty. Mainline has no such file.
    std::optional<fs::path> automatic;
};

struct Trip {
    /// As in the names of its files.
    int number = 0;
    Celsius temperature;
    Kelvin hysteresis;
    /// "active", "passive", "hot" or "critical".
    std::string type;
};

/// A thermal zone's, coolest first.
std::vector<Trip> read_trips(const fs::path& zone);

std::vector<Devfreq> find_devfreqs(const fs::path& root);
/// The folder in which the 3.10 kernel has the Mali's own files.
std::optional<fs::path> find_vendor_mali(const fs::path& root);
std::optional<Fan> find_fan(const fs::path& root);
std::vector<fs::path> find_hwmons(const fs::path& root);

/// The cpufreq folders, by their first core.
std::vector<fs::path> find_policies(const fs::path& root);
/// The cpufreq or devfreq folder of the clock that a cooling device caps, if it caps one.
std::optional<fs::path> clock_cooled_by(const fs::path& root, const fs::path& cooler);
/// The folder in which a Jetson's power controller has the memory's clock.
std::optional<fs::path> find_jetson_memory(const fs::path& root);

}  // namespace soctwin::bridge
