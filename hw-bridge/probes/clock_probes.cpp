#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {

void find_clock_probes(const Board& board, Findings& findings) {
    for (const Cluster& cluster : board.clusters) {
        if (cluster.policies.empty()) continue;
        // The hardware's own value is for root alone.
        const fs::path actual = cluster.policies[0] / "cpuinfo_cur_freq";
        findings.add_file(ChannelKind::frequency, cluster.name,
                          read_number(actual) ? actual : cluster.policies[0] / "scaling_cur_freq", 1e-3);
    }
    if (const auto mali = find_vendor_mali(board.root)) {
        findings.add_file(ChannelKind::frequency, "gpu", *mali / "clock", 1);
        findings.add_file(ChannelKind::utilization, "gpu", *mali / "utilization", 0.01);
    }
    for (const Devfreq& devfreq : find_devfreqs(board.root)) {
        findings.add_file(ChannelKind::frequency, devfreq.name, devfreq.folder / "cur_freq",
                          devfreq.hertz_per_unit / 1e6);
    }
    if (const auto fan = find_fan(board.root)) findings.add_file(ChannelKind::utilization, "fan", fan->duty, 1.0 / 255);
}

}  // namespace soctwin::bridge
