#include "calibration/fit/log_platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calibration/fit/log_survey.hpp"
#include "common/text/quantity_text.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// With more nodes on the die than this, only those next to each other in name are linked.
constexpr std::size_t most_fully_linked = 5;
/// Power that varies by more than this share of its peak shows a step of load.
constexpr double least_load_step = 0.2;
/// Without any meter the watts are a convention, since only their product with the resistances shows.
constexpr ValueRange unmetered_power_w{0.3, 3};

constexpr const char* placeholder_caches =
    "memory: {assumed: {l1: {size: 32 KiB}, l2: {size: 1 MiB}}, source: a placeholder}";

template <typename Q>
Node guess(Q value) {
    return Node::scalar(to_text(value, 3), {yaml::Origin::assumed, "", "a guess from the logs' ranges"});
}

Node names(const std::vector<std::string>& all) {
    Node list = Node::list();
    for (const std::string& name : all) list.children.push_back(Node::scalar(name));
    return list;
}

Node placeholder_for(DeviceKind kind) {
    if (kind == DeviceKind::memory) {
        return yaml::parse(
            "{kind: memory, bandwidth: {assumed: 10 GB/s, source: a placeholder}, "
            "latency: {assumed: 150 ns, source: a placeholder}}",
            "");
    }
    return yaml::parse(
        fmt::format("{{kind: {}, core: {{assumed: {{{}: 2, scalar_flops_per_cycle: 2}}, source: a placeholder}}, {}}}",
                    name_of(kind), kind == DeviceKind::cpu ? "instructions_per_cycle" : "arithmetic_pipes",
                    placeholder_caches),
        "");
}

/// The least power is taken as idle and the most as fully loaded.
Node describe_device(const SurveyedDevice& device, ValueRange power_w) {
    Node node = placeholder_for(device.kind);
    Node points = Node::list();
    for (const OperatingPoint& point : device.points) {
        const yaml::Provenance origin{yaml::Origin::assumed, "", "as logged; else 1 GHz and 1 V"};
        points.children.push_back(
            Node::list({Node::scalar(to_text(point.frequency), origin), Node::scalar(to_text(point.voltage), origin)}));
        points.children.back().provenance = points.provenance = origin;
    }
    node.put("operating_points", points);
    const Watts idle{std::max(power_w.least, 0.0)};
    const bool has_parts = device.has_load && device.kind != DeviceKind::memory && idle > Watts{};
    yaml::set_path(node, "power.base", guess(has_parts ? idle / 3 : idle));
    if (device.kind == DeviceKind::memory) return node;
    const auto cores = static_cast<double>(device.cores);
    const OperatingPoint& top = device.points.back();
    const auto switched = cores * top.voltage * top.voltage * top.frequency;
    node.put("cores", Node::scalar(std::to_string(device.cores)));
    yaml::set_path(node, "power.capacitance", guess(Watts{power_w.span()} / switched));
    if (!has_parts) return node;
    yaml::set_path(node, "power.idle_capacitance", guess(idle / 3 / switched));
    yaml::set_path(node, "power.leakage.power", guess(idle / 3 / cores));
    return node;
}

/// A device heats the sensors of its name. A lone processor heats the hottest, and any other a node of its own.
std::vector<std::string> nodes_heated_by(const std::string& name, const LogSurvey& survey) {
    const SurveyedDevice& device = survey.devices.at(name);
    std::vector<std::string> cores;
    for (std::size_t core = 0; core < device.cores; ++core) {
        if (survey.sensors_c.count(name + std::to_string(core)) > 0) cores.push_back(name + std::to_string(core));
    }
    if (cores.size() == device.cores && device.cores > 1) return cores;
    if (survey.sensors_c.count(name) > 0) return {name};
    if (device.kind == DeviceKind::memory) return {"package"};
    if (survey.devices.size() > 2) return {name};
    return {std::max_element(survey.sensors_c.begin(), survey.sensors_c.end(), [](const auto& a, const auto& b) {
                return a.second.span() < b.second.span();
            })->first};
}

void add_link(Node& document, const std::string& from, const std::string& to, KelvinPerWatt resistance) {
    const std::string key = fmt::format("thermal.links.{}-{}.", from, to == "ambient" ? "air" : to);
    yaml::set_path(document, key + "between", names({from, to}));
    yaml::set_path(document, key + "resistance", guess(resistance));
}

/// Three stages share the resistance, with time constants spread between the log's step and its length.
void add_network(Node& document, const LogSurvey& survey, const std::vector<std::string>& die, ValueRange power_w) {
    double swing_k = 1;
    double coolest_c = INFINITY;
    for (const auto& [name, range] : survey.sensors_c) {
        swing_k = std::max(swing_k, range.span());
        coolest_c = std::min(coolest_c, range.least);
        yaml::set_path(document, "thermal.sensors." + name + ".node", Node::scalar(name));
    }
    // Under a steady load, the swing is the heat-up from cold.
    const double step_w = power_w.span() > least_load_step * power_w.most ? power_w.span() : power_w.most + 1e-3;
    const KelvinPerWatt stage{std::clamp(swing_k / step_w / 2.5, 0.05, 500.0)};
    const Seconds slow = std::max(survey.duration / 6, 4 * survey.step);
    const Seconds fast = std::max(3 * survey.step, slow / 300);
    const Seconds middle{std::sqrt(fast.value() * slow.value())};
    const KelvinPerWatt own = stage * static_cast<double>(die.size());
    const auto add_node = [&](const std::string& name, JoulesPerKelvin capacitance) {
        yaml::set_path(document, "thermal.nodes." + name + ".capacitance", guess(capacitance));
    };
    for (std::size_t i = 0; i < die.size(); ++i) {
        add_node(die[i], fast / own);
        add_link(document, die[i], "package", own);
        for (std::size_t j = i + 1; j < die.size() && (j == i + 1 || die.size() <= most_fully_linked); ++j) {
            add_link(document, die[i], die[j], 4 * own);
        }
    }
    add_node("package", middle / stage);
    add_node("board", slow / stage);
    add_link(document, "package", "board", stage);
    add_link(document, "board", "ambient", stage);
    yaml::set_path(document, "thermal.sensing.period", guess(std::clamp(survey.step, milliseconds(10), Seconds{1})));
    yaml::set_path(document, "thermal.sensing.step", guess(survey.reading_step));
    const double idle_rise_k = 3 * stage.value() * power_w.least;
    yaml::set_path(document, "environment.ambient",
                   guess(Celsius{std::max(coolest_c - idle_rise_k, std::min(coolest_c, 20.0))}));
}

}  // namespace

Node platform_from_logs(const std::vector<BoardLog>& logs) {
    const LogSurvey survey = survey_logs(logs);
    if (survey.sensors_c.empty() || survey.step == Seconds{}) {
        throw InputError{Place{logs.front().name},
                         "there are no temperatures to build a thermal model from; log one, or give --platform"};
    }
    ValueRange rails_w;
    double unmetered = 0;
    for (const auto& [name, device] : survey.devices) {
        rails_w.least += device.power_w.value_or(ValueRange{}).least;
        rails_w.most += device.power_w.value_or(ValueRange{}).most;
        if (!device.power_w && device.kind != DeviceKind::memory) ++unmetered;
    }
    const ValueRange spare_w = survey.board_w ? ValueRange{std::max(survey.board_w->least - rails_w.least, 0.0),
                                                           std::max(survey.board_w->most - rails_w.least, 0.0)}
                                              : unmetered_power_w;
    Node document = Node::map();
    document.put("description", Node::scalar("A thermal and power model built from logs. Its timing is a placeholder"));
    std::set<std::string> die;
    for (const auto& [name, device] : survey.devices) {
        const double share = device.kind == DeviceKind::memory ? 0 : 1 / std::max(unmetered, 1.0);
        Node node =
            describe_device(device, device.power_w.value_or(ValueRange{share * spare_w.least, share * spare_w.most}));
        const std::vector<std::string> heated = nodes_heated_by(name, survey);
        node.put("heats", names(heated));
        die.insert(heated.begin(), heated.end());
        yaml::set_path(document, "devices." + name, node);
    }
    for (const auto& sensor : survey.sensors_c) die.insert(sensor.first);
    die.erase("package");
    die.erase("board");
    add_network(document, survey, {die.begin(), die.end()},
                survey.board_w.value_or(rails_w.most > 0 ? rails_w : spare_w));
    return document;
}

}  // namespace soctwin
