#pragma once

#include <filesystem>
#include <map>

#include "calibration/studies/fitting/platform_constant.hpp"
#include "sim/scenario/scenario.hpp"

// D. Wahast da Costa's runs of PolyBench/GPU on each device of an Odroid-XU3.
namespace soctwin::ufpel {

/// configs/studies/ufpel.yaml describes the fields.
struct Study {
    struct Program {
        std::string size;
        std::string table;
        bool is_metered = false;
        std::string kin;
    };

    std::map<std::string, Program> programs;
    std::uint64_t work_group = 0;
    Volts gpu_voltage;
    /// By device.
    std::map<std::string, std::vector<PlatformConstant>> timing_constants;
    std::vector<PlatformConstant> power_constants;

    /// Whether a program's runs have to stay out of a fit that is to predict `held_out`.
    bool is_left_out(const std::string& program, const std::string& held_out) const;
};

Study load_study();

/// One program on one device at one clock: the median of its repeats.
struct Run {
    std::string program;
    std::string device;
    Hertz clock;
    Seconds time;
    /// On the device's rail and on the DRAM's. 0 for a program that is not metered.
    Watts power;
    Watts dram_power;
};

/// The runs of the sweeps over clocks, by program, device and rising clock. `data` is the folder of data sets.
std::vector<Run> read_metered_runs(const Study& study, const std::filesystem::path& data);
/// The times of the tables, where they are long enough for the program's start-up not to count.
std::vector<Run> read_timed_runs(const Study& study, const std::filesystem::path& data);

/// Gives a board the lab's OpenCL runtime and GPU voltage.
void set_up_as_in_lab(const Study& study, Platform& board);
/// That run on the board, with no corrections.
Scenario scenario_of(const Study& study, const Run& run, Platform board);

}  // namespace soctwin::ufpel
