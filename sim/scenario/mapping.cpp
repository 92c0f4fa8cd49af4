#include "sim/scenario/mapping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/text/strings.hpp"
#include "platform-models/compute/layer_cost.hpp"
#include "workloads/description/task_graph.hpp"
#include "workloads/networks/operators.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Value;

bool runs_any(const Device& device, const Workload& workload, std::size_t first, std::size_t count) {
    const auto begin = workload.launches.begin() + static_cast<std::ptrdiff_t>(first);
    return count == 0 || std::any_of(begin, begin + static_cast<std::ptrdiff_t>(count),
                                     [&](const Launch& launch) { return missing_for(device, launch).empty(); });
}

Shares read_placement(const Value& stated, const Platform& platform) {
    if (stated.is_map()) return read_device_split(stated, platform).shares;
    Node shares = Node::map();
    shares.place = stated.place();
    for (const std::string& part : split(stated.text(), '+')) {
        const std::size_t colon = part.find(':');
        const std::string device{trim(part.substr(0, colon))};
        if (shares.find(device) != nullptr) stated.fail(quote(device) + " is named twice; keep one");
        Node& share = shares.put(device, Node::scalar(colon == std::string::npos ? "1" : part.substr(colon + 1)));
        share.place = share.key_place = stated.place();
    }
    return read_device_split(Value{shares, stated.path()}, platform).shares;
}

std::optional<std::string> useless_share_of(const Shares& shares, const Scenario& scenario, std::size_t first,
                                            std::size_t count) {
    for (const DeviceId id : shares.ids()) {
        const Device& device = scenario.platform.devices[id];
        if (shares[id] == 0 || runs_any(device, scenario.workload, first, count)) continue;
        const std::string missing = missing_for(device, scenario.workload.launches[first]);
        if (missing == "kernels")
            return quote(device.name) + " runs only the layers of a network; choose a CPU or a GPU";
        const std::vector<std::string>& types = precision_names();
        const auto& speeds = device.processor().layers.speed;
        const auto fastest = static_cast<std::size_t>(std::max_element(speeds.begin(), speeds.end()) - speeds.begin());
        return fmt::format("{} can run none of those layers, since it lacks {}; {}", quote(device.name), missing,
                           std::count(types.begin(), types.end(), missing) > 0
                               ? "quantise the network, or add --set workload.precision=" + types[fastest]
                               : "choose another device");
    }
    return std::nullopt;
}

}  // namespace

std::string missing_for(const Device& device, const Launch& launch) {
    if (device.kind() != DeviceKind::npu) return "";
    return launch.layer() != nullptr ? missing_for(device, *launch.layer()) : "kernels";
}

std::vector<DeviceId> useful_devices(std::vector<DeviceId> devices, const Platform& platform,
                                     const Workload& workload) {
    const auto is_useless = [&](DeviceId id) {
        return platform.devices[id].kind() == DeviceKind::npu &&
               (workload.launches.empty() || !runs_any(platform.devices[id], workload, 0, workload.launches.size()));
    };
    devices.erase(std::remove_if(devices.begin(), devices.end(), is_useless), devices.end());
    return devices;
}

std::optional<std::string> useless_share(const Shares& shares, const Scenario& scenario) {
    const auto graph = task_graph_of(scenario.workload);
    for (const Application& application : graph->applications) {
        for (const Task& task : application.tasks) {
            if (!graph->follows_split(task)) continue;
            if (const auto why = useless_share_of(shares, scenario, task.first_launch, task.launch_count))
                return graph->has_several_tasks() ? "for the task " + quote(task.name) + ", " + *why : *why;
        }
    }
    return std::nullopt;
}

void refuse_useless_shares(const Shares& shares, const Value& asked, const Scenario& scenario, std::size_t first,
                           std::size_t count) {
    if (const auto why = useless_share_of(shares, scenario, first, count)) asked.fail(*why);
}

void check_operator_names(const Platform& platform) {
    for (const Device& device : platform.devices) {
        const auto* npu = std::get_if<Npu>(&device.model);
        if (npu == nullptr) continue;
        std::vector<std::string> known;
        for (const auto& entry : networks::known_operators()) known.push_back(entry.first);
        for (const auto* listed : {&npu->has, &npu->lacks}) {
            for (const auto& [name, place] : *listed) {
                if (std::binary_search(known.begin(), known.end(), name)) continue;
                throw InputError{place, fmt::format("unknown operator {}; {}", quote(name), suggest(name, known))};
            }
        }
    }
}

void read_mapping(const Value& mapping, Scenario& scenario) {
    const std::vector<Launch>& launches = scenario.workload.launches;
    if (!scenario.workload.has_layers())
        mapping.fail("it places the layers of a network, and the workload has none; drop it");
    std::vector<std::string> names;
    for (const Launch& launch : launches) {
        if (launch.layer() != nullptr) names.push_back(launch.kernel);
    }
    std::map<std::string, Value> stretches;
    for (const Value& entry : mapping.entries()) {
        const bool is_number = entry.key().find_first_not_of("0123456789") == std::string::npos;
        const Node number = yaml::typed_scalar(entry.key(), "the mapping's layer " + entry.key());
        const std::size_t layer =
            is_number ? Value{number}.whole(0, names.size() - 1) : entry.key_among(names, "layer");
        if (!stretches.emplace(names[layer], entry).second)
            entry.fail(quote(names[layer]) + " is named twice; keep one");
    }
    for (std::size_t first = 0; first < launches.size(); ++first) {
        const auto stretch = stretches.find(launches[first].kernel);
        if (stretch == stretches.end() || launches[first].layer() == nullptr) continue;
        const Shares shares = read_placement(stretch->second, scenario.platform);
        std::size_t end = first;
        do {
            // A layer's own `kernel_split` stands.
            scenario.kernel_shares.try_emplace(launches[end++].kernel, shares);
        } while (end < launches.size() && launches[end].origin == launches[first].origin &&
                 stretches.count(launches[end].kernel) == 0);
        refuse_useless_shares(shares, stretch->second, scenario, first, end - first);
    }
}

std::string placement_text(const Shares& shares, const Platform& platform) {
    std::vector<std::string> parts;
    for (const DeviceId id : shares.ids()) {
        if (shares[id] > 0)
            parts.push_back(platform.devices[id].name + (shares[id] < 1 ? fmt::format(":{:g}", shares[id]) : ""));
    }
    return join(parts, "+");
}

}  // namespace soctwin
