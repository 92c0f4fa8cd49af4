#pragma once

#include "common/overrides.hpp"
#include "hw-bridge/session/clock_requests.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::bridge {

/// A scenario or a workload, by name or path, as one tree with the overrides applied. Its `platform` is an empty map if
/// it has none.
yaml::Node load_run_document(const std::string& name_or_path, const Overrides& overrides);

/// What a scenario asks of the board.
struct RunPlan {
    yaml::Node document;
    PlatformMap platform;
    KernelProgram program;
    /// The devices that the split names.
    std::vector<std::string> devices;
    Split split;
    /// For the kernels that have their own, in the order of `devices`.
    std::map<std::string, std::vector<double>> kernel_shares;
    Layout layout = Layout::contiguous;
    ClockRequests clocks;
    /// The temperature to cool down to first.
    std::optional<Celsius> start;
    /// If set, whole iterations run until that long has passed.
    std::optional<Seconds> duration;
    bool wants_no_throttling = false;
};

/// Only a scenario without a platform needs OpenCL for this, since its names are OpenCL's.
RunPlan read_run_plan(yaml::Node document);

/// The devices, shares and clocks that flags ask for, over those of a scenario unless that is empty. It has no program.
RunPlan read_board_plan(const std::string& scenario, const Overrides& overrides);

/// So that a workload can be written to another folder.
void make_paths_absolute(yaml::Node& workload);

/// The scenario as it was run, in YAML that `simulate` takes on any machine.
std::string scenario_as_run(const RunPlan& plan, const std::vector<std::string>& devices, const Split& split,
                            const ClockRequests& clocks);

}  // namespace soctwin::bridge
