#include <algorithm>
#include <array>

#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

void add_vendor_mali(const fs::path& folder, Findings& findings) {
    findings.add_file(ChannelKind::frequency, "gpu", folder / "clock", 1);
    if (!findings.can_read(folder / "utilization")) return;
    findings.add({ChannelKind::utilization, "gpu", folder / "utilization"}, [folder](Seconds) {
        // The governor's timer refreshes the file, so it freezes while the clock is pinned.
        const Reading percent =
            read_attribute(folder / "dvfs") == "0" ? std::nullopt : read_number(folder / "utilization");
        return percent ? Reading{*percent / 100} : std::nullopt;
    });
}

/// Mainline's devfreq shows no load, and each vendor has added a file of its own.
void add_devfreq_load(const Devfreq& devfreq, Findings& findings) {
    constexpr std::array<std::pair<const char*, double>, 4> files{{
        {"load", 0.01},                // Rockchip and Amlogic: "45@600000000Hz"
        {"device/load", 0.001},        // NVIDIA
        {"device/utilisation", 0.01},  // Mali
        {"device/utilization", 0.01},
    }};
    for (const auto& [name, scale] : files) {
        if (is_present(devfreq.folder / name))
            return findings.add_file(ChannelKind::utilization, devfreq.name, devfreq.folder / name, scale);
    }
}

void add_adreno_load(const fs::path& folder, Findings& findings) {
    if (is_present(folder / "gpu_busy_percentage"))
        return findings.add_file(ChannelKind::utilization, "gpu", folder / "gpu_busy_percentage", 0.01);
    if (!findings.can_read(folder / "gpubusy")) return;
    findings.add({ChannelKind::utilization, "gpu", folder / "gpubusy"}, [file = folder / "gpubusy"](Seconds) {
        // The busy and the whole time of the driver's last window. Both are 0 while the GPU sleeps.
        const std::vector<std::string> words = words_of(read_attribute(file).value_or(""));
        const Reading busy = words.size() == 2 ? leading_number(words[0]) : std::nullopt;
        return busy ? Reading{*busy / std::max({leading_number(words[1]).value_or(0), *busy, 1.0})} : std::nullopt;
    });
}

}  // namespace

void find_clock_probes(const Board& board, Findings& findings) {
    for (const Cluster& cluster : board.clusters) {
        if (cluster.policies.empty()) continue;
        // The hardware's own value is for root alone.
        const fs::path actual = cluster.policies[0] / "cpuinfo_cur_freq";
        findings.add_file(ChannelKind::frequency, cluster.name,
                          read_number(actual) ? actual : cluster.policies[0] / "scaling_cur_freq", 1e-3);
    }
    if (const auto mali = find_vendor_mali(board.root)) add_vendor_mali(*mali, findings);
    add_adreno_load(board.root / "sys/class/kgsl/kgsl-3d0", findings);
    for (const Devfreq& devfreq : find_devfreqs(board.root)) {
        findings.add_file(ChannelKind::frequency, devfreq.name, devfreq.folder / "cur_freq",
                          devfreq.hertz_per_unit / 1e6);
        add_devfreq_load(devfreq, findings);
    }
    const auto memory = find_jetson_memory(board.root);
    const fs::path rate = memory ? *memory / "rate" : board.root / "sys/kernel/debug/clk/emc/clk_rate";
    if (is_present(rate)) findings.add_file(ChannelKind::frequency, "emc", rate, 1e-6);
    if (const auto fan = find_fan(board.root)) findings.add_file(ChannelKind::utilization, "fan", fan->duty, 1.0 / 255);
}

}  // namespace soctwin::bridge
