#pragma once

#include "hw-bridge/probes/probe.hpp"

// Each of these adds the probes of one family that the board turns out to have.
// None asks for the kernel's version, since bus and device numbers move within one.

namespace soctwin::bridge {

/// INA231 in Hardkernel's and the hwmon form, INA3221 in both of NVIDIA's, other hwmon chips, RAPL, a battery, and
/// regulators' set points. `period` is the time between samples.
void find_power_probes(const Board& board, Seconds period, Findings& findings);
/// The 3.10 Exynos file, thermal zones, and PCs' hwmon sensors.
void find_temperature_probes(const Board& board, Findings& findings);
/// cpufreq, devfreq, the 3.10 Mali files, a Jetson's memory, the GPUs' loads, and the fan.
void find_clock_probes(const Board& board, Findings& findings);
void find_load_probe(const Board& board, Findings& findings);
/// `events` are raw numbers such as "0x17", or "big:0x1b" for one cluster. With none, Arm's cores get a default set.
void find_cpu_counters(const Board& board, const std::vector<std::string>& events, Findings& findings);
void find_mali_counters(const Board& board, Findings& findings);
void find_pi_firmware(const Board& board, Findings& findings);
void find_nvml(const Board& board, Findings& findings);
/// `command` is the user's shell command, which prints the board's power in watts, a number a line.
void add_meter(const std::string& command, Findings& findings);

}  // namespace soctwin::bridge
