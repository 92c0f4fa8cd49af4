#include "hw-bridge/describe/machine_platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/scenario_document.hpp"
#include "hw-bridge/describe/device_entries.hpp"
#include "hw-bridge/describe/found_zones.hpp"
#include "hw-bridge/describe/probed_values.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// One stage of a guessed path to the air: the rise across it at full power, and its time constant.
struct Stage {
    Kelvin rise;
    Seconds time;
};
constexpr Stage die_stage{Kelvin{15}, Seconds{1}};
constexpr Stage package_stage{Kelvin{15}, Seconds{10}};
constexpr Stage board_stage{Kelvin{30}, Seconds{150}};
constexpr Stage card_stage{Kelvin{15}, Seconds{20}};
/// A fan at full speed is taken to cool this many times as well as still air.
constexpr double full_fan_gain = 2;

Watts full_power(const FoundDevice& device) {
    const Node part = device.part().device;
    const Node& top = part.find("operating_points")->children.back();
    const auto voltage = parse<Volts>(top.children[1].text);
    const Hertz clock = device.frequencies.empty() ? parse<Hertz>(top.children[0].text) : device.frequencies.back();
    const double cores = device.cores > 0 ? static_cast<double>(device.cores) : std::stod(part.find("cores")->text);
    return cores * parse<Farads>(yaml::text_at(part, "power.capacitance")) * voltage * voltage * clock;
}

void add_stage(const std::string& node, const std::string& next, Stage stage, Watts power, Node& platform) {
    const KelvinPerWatt resistance = stage.rise / power;
    const std::string link = fmt::format("thermal.links.{}-{}.", node, next == "ambient" ? "air" : next);
    yaml::set_path(platform, "thermal.nodes." + node + ".capacitance", guessed(to_text(stage.time / resistance, 2)));
    yaml::set_path(platform, link + "between", names_node({node, next}));
    yaml::set_path(platform, link + "resistance", guessed(to_text(resistance, 2)));
}

/// Only what a sensor can show gets nodes: a card by itself, and the other devices in one package.
void add_network(const std::vector<FoundDevice>& devices, const std::vector<FoundZone>& zones, Node& platform) {
    std::set<std::string> cards;
    std::set<std::string> watched;
    for (const FoundDevice& device : devices) {
        if (device.is_card()) cards.insert(device.name);
    }
    for (const FoundZone& found : zones) {
        watched.insert(cards.count(found.device) > 0 ? found.device : "package");
        yaml::set_path(platform, "thermal.sensors." + found.sensor + ".node",
                       guessed(found.device.empty() ? "package" : found.device));
    }
    Watts in_package;
    for (const FoundDevice& device : devices) {
        if (device.kind == DeviceKind::memory || watched.count(device.is_card() ? device.name : "package") == 0)
            continue;
        const Watts power = full_power(device);
        yaml::set_path(platform, "devices." + device.name + ".heats", Node::scalar(device.name));
        add_stage(device.name, device.is_card() ? device.name + "-sink" : "package", die_stage, power, platform);
        if (device.is_card()) add_stage(device.name + "-sink", "ambient", card_stage, power, platform);
        in_package += device.is_card() ? Watts{} : power;
    }
    if (watched.count("package") == 0) return;
    add_stage("package", "board", package_stage, in_package, platform);
    add_stage("board", "ambient", board_stage, in_package, platform);
}

/// `network` has the board's link to the air, as a still one.
void add_fan(const std::vector<double>& duties, const Node& network, Node& platform) {
    const std::string key = "thermal.links.board-air.resistance";
    const auto still = parse<KelvinPerWatt>(yaml::text_at(network, key));
    std::vector<Node> levels;
    std::vector<Node> listed;
    for (const double duty : duties) {
        levels.push_back(guessed(to_text(still / (1 + (full_fan_gain - 1) * std::sqrt(duty)), 3)));
        listed.push_back(probed(fmt::format("{:.3g}", duty)));
    }
    yaml::set_path(platform, key, list_of(levels));
    yaml::set_path(platform, "thermal.fan_duty", list_of(listed));
}

/// A bundled SoC differs from the board at most in its operating points.
void lay_over_soc(const Board& board, const Node& soc, const std::vector<FoundDevice>& devices, Node& platform) {
    for (const FoundDevice& device : devices) {
        const Node* known = yaml::find_path(soc, "devices." + device.name + ".operating_points");
        if (known == nullptr || device.frequencies.empty()) continue;
        const Node points = operating_points_of(board, device, *yaml::find_path(soc, "devices." + device.name));
        const auto is_same = [](const Node& a, const Node& b) {
            return parse<Hertz>(a.children[0].text) == parse<Hertz>(b.children[0].text);
        };
        if (!std::equal(points.children.begin(), points.children.end(), known->children.begin(), known->children.end(),
                        is_same))
            yaml::set_path(platform, "devices." + device.name + ".operating_points", points);
    }
}

}  // namespace

Node describe_machine(Rig& rig) {
    const Board& board = rig.board;
    const std::vector<FoundDevice> devices = find_devices(rig);
    const std::vector<FoundZone> zones = find_zones(rig, devices);
    const Node soc = board.soc.empty() ? Node::map() : load_platform_document(board.soc);

    Node platform = Node::map();
    const std::string& model = board.model.empty() ? devices.front().description : board.model;
    platform.put("description", Node::scalar(fmt::format("{} under Linux {}", model.empty() ? "A machine" : model,
                                                         board.kernel_release)));
    if (board.soc.empty()) {
        yaml::set_path(platform, "validation.level", Node::scalar("none"));
        for (const FoundDevice& device : devices) add_device(rig, device, platform);
        add_network(devices, zones, platform);
        // No fit could correct a part's typical power, so the energy is better unknown.
        if (zones.empty() && !has_channel(rig.sensors, ChannelKind::power)) {
            for (const FoundDevice& device : devices)
                yaml::set_path(platform, "devices." + device.name + ".power", Node{});
        }
    } else {
        platform.put("extends", Node::scalar(board.soc));
        lay_over_soc(board, soc, devices, platform);
    }

    const Node network = board.soc.empty() ? platform : soc;
    const std::vector<double> duties = find_fan_duties(board);
    if (duties.size() > 1 && yaml::find_path(network, "thermal.links.board-air") != nullptr)
        add_fan(duties, network, platform);
    for (const FoundZone& found : zones) {
        const bool has_sensor = yaml::find_path(network, "thermal.sensors." + found.sensor) != nullptr;
        if (has_sensor && !found.zone.children.empty())
            yaml::set_path(platform, "thermal.zones." + found.sensor, found.zone);
    }
    return platform;
}

}  // namespace soctwin::bridge
