#include "hw-bridge/planner/trial_runs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/yaml/load.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"
#include "hw-bridge/session/measured_run.hpp"
#include "hw-bridge/system/host_array.hpp"

namespace soctwin::bridge {
namespace {

/// The sizes grow until an iteration takes the first on the faster device, or the second on the slower.
constexpr Seconds long_enough{0.05};
constexpr Seconds too_long{0.25};

struct Candidate {
    const char* name;
    /// None is a power of two, whose cache conflicts are a study of their own.
    std::vector<std::uint64_t> sizes;
};

/// One that computes and one that streams. Neither moves data between iterations.
const std::vector<Candidate> candidates{{"syrk", {224, 352, 480, 736, 1120, 1504, 2016}},
                                        {"gesummv", {1504, 2272, 3008, 4512, 6016, 9024, 12000}}};

/// Both have two matrices of floats.
bool fits_in_memory(std::uint64_t size) { return 2 * sizeof(float) * size * size < physical_memory_bytes() / 8; }

Seconds time_iteration(Rig& rig, const yaml::Node& platform, const SizedProgram& program,
                       const DeviceAbilities& device) {
    if (rig.options.only_looks) return long_enough;
    const std::string text =
        fmt::format("{{name: trial, workload: polybench/{}, sizes: {{n: {}}}, iterations: 1, split: {{{}: 1}}}}",
                    program.name, program.size, device.name);
    const yaml::Node node = yaml::parse(text, "a trial run");
    const Experiment trial = read_experiment(yaml::Value{node}, {node, platform, rig.platform, rig.options}, rig.board);
    if (const auto fan = find_fan(rig.board.root); fan && may_write(fan->duty)) set_fan(rig.board, rig.settings, 1);
    MeasuredRun measured{rig, *trial.run, {{}, 1}};
    const RunTotals totals = measured.run(nullptr);
    rig.settings.restore();
    if (totals.was_stopped) throw RunError{"a trial run was stopped: " + rig.monitor.guard().alarm()};
    return totals.interval.length();
}

}  // namespace

std::vector<const DeviceAbilities*> program_devices(const Abilities& abilities) {
    std::vector<const DeviceAbilities*> devices;
    for (const DeviceAbilities& device : abilities.processors) {
        if (device.compute_units == 0 || device.is_group) continue;
        devices.push_back(&device);
        if (device.cores.empty() && devices.size() > 1) break;
    }
    if (devices.size() > 2) devices.erase(devices.begin(), devices.end() - 2);
    return devices;
}

std::vector<SizedProgram> size_programs(Rig& rig, const yaml::Node& platform, const Abilities& abilities) {
    const std::vector<const DeviceAbilities*> devices = program_devices(abilities);
    std::vector<SizedProgram> programs;
    for (const Candidate& candidate : devices.empty() ? std::vector<Candidate>{} : candidates) {
        SizedProgram& program = programs.emplace_back(SizedProgram{candidate.name, candidate.sizes[0], 0, {}});
        for (auto size = candidate.sizes.begin() + 1; size != candidate.sizes.end(); ++size) {
            program.other_size = std::exchange(program.size, *size);
            program.times.clear();
            for (const DeviceAbilities* device : devices)
                program.times.push_back(time_iteration(rig, platform, program, *device));
            const auto [shortest, longest] = std::minmax_element(program.times.begin(), program.times.end());
            if (*shortest >= long_enough || *longest >= too_long ||
                (size + 1 != candidate.sizes.end() && !fits_in_memory(size[1])))
                break;
        }
    }
    return programs;
}

}  // namespace soctwin::bridge
