#include "hw-bridge/campaign/rig_fingerprint.hpp"

#include <fmt/format.h>

#include "common/hash.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/probes/cpu_info.hpp"

namespace soctwin::bridge {
namespace {

std::string board_text(const Rig& rig, const Experiment& experiment) {
    std::string text = fmt::format("{} {} {}\n", rig.board.is_this_machine(), cpu_info(rig.board.root, "model name"),
                                   read_attribute(rig.board.root / "proc/device-tree/serial-number").value_or(""));
    for (const auto& [name, value] : board_state(rig.board)) {
        const bool is_replaced = !rig.options.keeps_clocks && starts_with(name, "governor.") &&
                                 experiment.clocks.count(name.substr(name.find('.') + 1)) > 0;
        if (!is_replaced) text += fmt::format("{}={}\n", name, value);
    }
    return text;
}

std::string sensors_text(const Rig& rig) {
    std::string text = fmt::format("{} {}\n", rig.options.sensors.period.value(), rig.options.sensors.meter);
    for (const Sensors::Channel& channel : rig.sensors.channels())
        text += fmt::format("{}/{}={}\n", name_of(channel.signal.kind), channel.signal.name, channel.name);
    return text;
}

std::string clocks_text(const Rig& rig, const Experiment& experiment) {
    if (rig.options.keeps_clocks) return "kept";
    ClockRequests requests = experiment.clocks;
    add_top_clocks(requests, clocked_devices(experiment, rig.board), rig.platform, rig.clocks,
                   rig.options.skips_locked_clocks);
    TraceHeader header;
    describe(requests, header);
    std::string text;
    for (const auto& [name, value] : header.attributes) text += fmt::format("{}={}\n", name, value);
    return text;
}

std::string devices_text(const Rig& rig, const Experiment& experiment) {
    std::string text = cpu_list_text(rig.options.host_cpus);
    std::vector<std::string> through_opencl = experiment.run ? experiment.devices : std::vector<std::string>{};
    for (const auto& load : experiment.loads) {
        for (const std::string& device : load->devices) {
            const CpuList cores = native_cores(rig, load->benchmark, device);
            text += "\n" + cpu_list_text(cores);
            if (cores.empty() && !load->benchmark.graphics) through_opencl.push_back(device);
        }
    }
    if (through_opencl.empty()) return text;
    for (const Target& target : rig.mapping.targets(through_opencl)) {
        const OpenClDevice& device = *target.lanes[0].device;
        text += fmt::format("\n{} {} {} {}", target.description(), device.version, device.driver,
                            target.watchdog.value_or(Seconds{}).value());
    }
    return text;
}

}  // namespace

std::string rig_fingerprint(const Rig& rig, const Experiment& experiment) {
    const auto hash = [](const std::string& text) { return static_cast<std::uint32_t>(stable_hash(text)); };
    return fmt::format("board={:08x} sensors={:08x} clocks={:08x} devices={:08x} bridge={}",
                       hash(board_text(rig, experiment)), hash(sensors_text(rig)), hash(clocks_text(rig, experiment)),
                       hash(devices_text(rig, experiment)), SOCTWIN_VERSION);
}

std::vector<std::string> changed_parts(const std::string& before, const std::string& after) {
    const std::vector<std::string> earlier = words_of(before);
    std::vector<std::string> names;
    for (const std::string& part : words_of(after)) {
        if (std::count(earlier.begin(), earlier.end(), part) == 0) names.push_back(part.substr(0, part.find('=')));
    }
    return names;
}

}  // namespace soctwin::bridge
