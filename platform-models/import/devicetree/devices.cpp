#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/import/devicetree/parts.hpp"
#include "platform-models/import/devicetree/stand_ins.hpp"

namespace soctwin::devicetree {
namespace {

using yaml::Node;
using yaml::Value;

/// The default curve of voltage, stretched to the tree's top frequency.
Volts voltage_by_default(const Node& default_points, double share_of_top) {
    std::vector<OperatingPoint> curve;
    for (const Value& point : Value{default_points}.items()) {
        curve.push_back(
            {point.items().at(0).quantity<Hertz>(yaml::positive), point.items().at(1).quantity<Volts>(yaml::positive)});
    }
    const Hertz wanted = curve.back().frequency * share_of_top;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        if (wanted > curve[i].frequency) continue;
        const double along = (wanted - curve[i - 1].frequency) / (curve[i].frequency - curve[i - 1].frequency);
        return curve[i - 1].voltage + std::max(along, 0.0) * (curve[i].voltage - curve[i - 1].voltage);
    }
    return curve.back().voltage;
}

class DeviceFiller {
public:
    DeviceFiller(const Tree& tree, const Domain& domain, StandIn stand_in, Import& import)
        : tree_{tree},
          domain_{domain},
          import_{import},
          model_{std::move(stand_in.name)},
          device_{std::move(stand_in.device)} {
        const std::string compatible = printable(join(domain.compatible())).substr(0, 200);
        if (!compatible.empty()) device_.put("description", Node::scalar(compatible));
        if (stand_in.is_known || domain.kind == DeviceKind::memory) return;
        import.warnings.push_back(
            fmt::format("the core of {} is unknown ({}), so the bundled {} stands in as a guess; check devices.{}",
                        domain.name, compatible.empty() ? "no compatible" : compatible, model_, domain.name));
    }

    Node fill() {
        if (domain_.clock_owner.empty()) fill_points();
        if (domain_.kind == DeviceKind::memory) {
            assume("", "bandwidth, latency and power as the bundled " + model_);
            return device_;
        }
        if (domain_.kind == DeviceKind::cpu) {
            device_.put("cores", from_tree(std::to_string(domain_.nodes.size())));
            fill_caches();
        } else {
            assume(".cores", device_.find("cores")->text + " shader cores");
        }
        if (!domain_.clock_owner.empty()) {
            for (const char* shared : {"kind", "operating_points", "switch_delay"}) device_.erase(shared);
            device_.put("group_of", Node::scalar(domain_.clock_owner));
        } else if (domain_.switch_delay) {
            device_.put("switch_delay", from_tree(exact_text(*domain_.switch_delay)));
        } else {
            assume(".switch_delay", device_.find("switch_delay")->text);
        }
        fill_capacitance();
        assume("", "pipeline, memory timing, idle power, leakage and area as the bundled " + model_);
        return device_;
    }

private:
    void assume(const std::string& key, const std::string& text) {
        import_.assumed.push_back({"devices." + domain_.name + key, text});
    }

    /// For a tree that gives a clock and no table.
    void stretch_points_to(Hertz top) {
        std::vector<Node>& points = device_.find("operating_points")->children;
        const auto frequency_of = [](const Node& point) {
            return Value{point.children.at(0)}.quantity<Hertz>(yaml::positive);
        };
        const double stretch = top / frequency_of(points.back());
        for (Node& point : points)
            point.children[0].text = exact_text(megahertz(std::round(in_megahertz(frequency_of(point) * stretch))));
        points.back().children[0].text = exact_text(top);
        assume(".operating_points",
               fmt::format("those of the bundled {}, stretched to the tree's {}", model_, exact_text(top)));
    }

    void fill_points() {
        if (domain_.points.empty() && domain_.top_clock) {
            stretch_points_to(*domain_.top_clock);
            return;
        }
        if (domain_.points.empty()) {
            assume(".operating_points", "those of the bundled " + model_);
            return;
        }
        if (!domain_.speed_bin.empty()) assume(".operating_points", domain_.speed_bin);
        const bool has_voltages = std::all_of(domain_.points.begin(), domain_.points.end(),
                                              [](const TreePoint& point) { return point.voltage.has_value(); });
        Node points = Node::list();
        for (const TreePoint& point : domain_.points) {
            const double share = point.frequency / domain_.points.back().frequency;
            Node& pair = points.children.emplace_back(Node::list({from_tree(exact_text(point.frequency))}));
            pair.children.push_back(
                point.voltage ? from_tree(exact_text(*point.voltage))
                              : by_default(to_text(voltage_by_default(*device_.find("operating_points"), share), 3)));
            if (point.voltage) pair.provenance = pair.children.front().provenance;
        }
        if (!has_voltages) assume(".operating_points", "voltages along the curve of the bundled " + model_);
        device_.put("operating_points", std::move(points));
    }

    void fill_capacitance() {
        const std::uint32_t coefficient = domain_.cell("dynamic-power-coefficient").value_or(0);
        if (coefficient == 0) {
            assume(".power.capacitance", yaml::find_path(device_, "power.capacitance")->text + " a core");
            return;
        }
        // A uW/MHz/V2 is a picofarad. A CPU's is that of one core, and a GPU's that of all.
        const double cores = domain_.kind == DeviceKind::gpu ? Value{*device_.find("cores")}.number(yaml::positive) : 1;
        yaml::set_path(device_, "power.capacitance", from_tree(to_text(Farads{coefficient * 1e-12 / cores})));
    }

    /// `copies` private caches stand for one that the cluster shares.
    void fill_cache(const std::string& key, const TreeNode* node, const std::string& prefix, std::size_t copies) {
        const double size = node != nullptr ? node->cell(prefix + "cache-size").value_or(0) : 0;
        if (size == 0) {
            assume(".memory." + key, yaml::find_path(device_, "memory." + key + ".size")->text);
            return;
        }
        yaml::set_path(device_, "memory." + key + ".size",
                       from_tree(exact_text(Bytes{size * static_cast<double>(copies)})));
        // That is the size for all the cores, even if the stand-in's is for each.
        device_.find("memory")->find(key)->erase("private");
        const double line = node->cell(prefix + "cache-line-size").value_or(0);
        const double sets = node->cell(prefix + "cache-sets").value_or(0);
        if (line > 0) yaml::set_path(device_, "memory." + key + ".line", from_tree(exact_text(Bytes{line})));
        if (line * sets > 0)
            yaml::set_path(device_, "memory." + key + ".ways", from_tree(fmt::format("{:.0f}", size / line / sets)));
    }

    void fill_caches() {
        fill_cache("l1", domain_.nodes.front(), "d-", 1);
        std::vector<const TreeNode*> second;
        for (const TreeNode* cpu : domain_.nodes) {
            const TreeNode* cache = tree_.find(cpu->cell("next-level-cache"));
            if (cache != nullptr && std::count(second.begin(), second.end(), cache) == 0) second.push_back(cache);
        }
        fill_cache("l2", second.empty() ? nullptr : second.front(), "", second.size());
        if (!second.empty() && second.front()->has("next-level-cache")) {
            import_.left_out.push_back(fmt::format("the L3 cache behind {}: the twin has two levels", domain_.name));
        }
    }

    const Tree& tree_;
    const Domain& domain_;
    Import& import_;
    std::string model_;
    Node device_;
};

}  // namespace

void add_devices(const Tree& tree, const std::vector<Domain>& domains, Import& import) {
    Node devices = Node::map();
    for (const Domain& domain : domains) {
        devices.put(domain.name, DeviceFiller{tree, domain, stand_in_for(domain), import}.fill());
    }
    import.platform.put("devices", std::move(devices));
}

}  // namespace soctwin::devicetree
