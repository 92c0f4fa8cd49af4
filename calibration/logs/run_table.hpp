#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "calibration/logs/log.hpp"

namespace soctwin {

/// One device's means over one steady run.
struct RunMeans {
    /// Empty if the table names none.
    std::string workload;
    Watts power;
    /// Each is present in every run of a table or in none.
    std::optional<Volts> voltage;
    std::optional<Hertz> frequency;
    /// The mean of the device's sensors.
    std::optional<Celsius> temperature;
    /// The sum of its cores' utilizations.
    std::optional<double> busy_cores;
    /// Events per second, summed over its cores, in the order of `RunTable::counters`.
    std::vector<double> rates_per_s;
};

/// A table with one run to a row, seen from one device.
struct RunTable {
    /// The file's path, for messages.
    std::string name;
    std::string device;
    /// Such as "cycles" and "0x1b".
    std::vector<std::string> counters;
    std::vector<RunMeans> runs;
    LogNotes notes;
};

/// Rows with a missing or faulty value of that device are left out and counted. Without a `device`, takes
/// the one with power and counters that draws most, and says so if there are others.
RunTable read_run_table(const std::filesystem::path& path, const LogOptions& options = {},
                        const std::optional<std::string>& device = {});

}  // namespace soctwin
