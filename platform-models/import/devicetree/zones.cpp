#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/import/devicetree/parts.hpp"

namespace soctwin::devicetree {
namespace {

using yaml::Node;

constexpr std::uint32_t no_limit = 0xffffffff;
/// A fan at full speed is taken to cool this many times as well as still air.
constexpr double full_fan_gain = 3;

std::string as_name(std::string text, const Node& taken) {
    if (ends_with(text, "-thermal")) text.resize(text.size() - 8);
    for (char& letter : text)
        letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ? letter : '-';
    text = text.empty() ? "unnamed" : text.substr(0, 50);
    // These three would read as a value's origin.
    const bool is_reserved = text == "published" || text == "fitted" || text == "assumed";
    return taken.find(text) == nullptr && !is_reserved ? text : fmt::format("{}-{}", text, taken.children.size());
}

/// Each state's share of full speed; empty if the node is not a fan.
std::vector<double> fan_duties(const TreeNode& node) {
    std::vector<double> duties;
    for (const std::uint32_t pwm : node.cells("cooling-levels")) duties.push_back(std::min(pwm / 255.0, 1.0));
    const std::vector<std::uint32_t> speeds = node.cells("gpio-fan,speed-map");
    const std::size_t states = speeds.size() / 2;
    for (std::size_t i = 0; states > 1 && i < states; ++i)
        duties.push_back(static_cast<double>(i) / static_cast<double>(states - 1));
    return duties;
}

/// Linux takes the first node of that name, wherever it is.
const std::vector<TreeNode>& zones_in(const Tree& tree) {
    for (const TreeNode* node : tree.all()) {
        if (node->base_name() == "thermal-zones") return node->children;
    }
    return tree.root().below("thermal-zones");
}

class ZoneReader {
public:
    ZoneReader(const Tree& tree, const std::vector<Domain>& domains, Import& import)
        : tree_{tree}, domains_{domains}, import_{import} {}

    void read_all() {
        Node zones = Node::map();
        std::vector<std::string> idle;
        for (const TreeNode& zone : zones_in(tree_)) {
            const std::string name = as_name(zone.name, zones);
            if (tree_.find_disabled(zone.cell("thermal-sensors")) != nullptr) {
                import_.left_out.push_back(fmt::format("the zone {}: its sensor is disabled", name));
                continue;
            }
            Node read = read_zone(zone, name);
            if (read.children.empty()) {
                idle.push_back(name);
            } else {
                zones.put(name, std::move(read));
            }
        }
        if (!idle.empty())
            import_.left_out.push_back("zones whose trips act on nothing that the twin has: " + join(idle));
        if (!unmapped_.empty())
            import_.left_out.push_back(
                fmt::format("{} trips without a cooling map, like {}", unmapped_.size(), unmapped_.front()));
        if (fan_ != nullptr) add_fan();
        if (!zones.children.empty()) yaml::set_path(import_.platform, "thermal.zones", std::move(zones));
    }

private:
    static const std::string& clock_of(const Domain& domain) {
        return domain.clock_owner.empty() ? domain.name : domain.clock_owner;
    }

    const Domain* domain_of(const TreeNode* node) const {
        const auto holds = [&](const Domain& domain) {
            return std::count(domain.nodes.begin(), domain.nodes.end(), node) > 0;
        };
        const auto found = std::find_if(domains_.begin(), domains_.end(), holds);
        return found == domains_.end() ? nullptr : &*found;
    }

    /// The cooler's name in the platform and its last state; no name if the twin has no such cooler.
    std::pair<std::string, std::size_t> cooler_of(const TreeNode& node) {
        if (const Domain* domain = domain_of(&node)) {
            const Node& owner = *import_.platform.find("devices")->find(clock_of(*domain));
            return {clock_of(*domain), owner.find("operating_points")->children.size() - 1};
        }
        const std::size_t states = fan_duties(node).size();
        if (states > 1 && (fan_ == nullptr || fan_ == &node)) {
            fan_ = &node;
            return {"fan", states - 1};
        }
        import_.left_out.push_back("the cooling device " + printable(node.path));
        return {};
    }

    void read_map(const TreeNode& map, Node& states, Node& contribution) {
        for (const std::vector<std::uint32_t>& cells : tree_.references(map, "cooling-device", "#cooling-cells", 2)) {
            const TreeNode* node = tree_.find(cells[0]);
            if (node == nullptr || cells.size() < 3) continue;
            const auto [name, last] = cooler_of(*node);
            // A trip holds a device once, as its first entry says.
            if (name.empty() || states.find(name) != nullptr) continue;
            const std::size_t least = cells[1] == no_limit ? 0 : std::min<std::size_t>(cells[1], last);
            const std::size_t most = std::clamp<std::size_t>(cells[2], least, last);
            Node& range =
                states.put(name, Node::list({from_tree(std::to_string(least)), from_tree(std::to_string(most))}));
            range.provenance = range.children.front().provenance;
            const std::uint32_t weight = map.cell("contribution").value_or(0);
            if (weight > 0 && name != "fan") contribution.put(name, from_tree(std::to_string(weight)));
        }
    }

    /// Empty if it does nothing.
    Node read_trip(const TreeNode& trip, const TreeNode& zone, Node& contribution) {
        const auto millidegrees = trip.cell("temperature");
        if (!millidegrees) tree_.fail(trip, "this trip has no temperature; add one");
        Node states = Node::map();
        for (const TreeNode& map : zone.below("cooling-maps")) {
            if (tree_.find(map.cell("trip")) == &trip) read_map(map, states, contribution);
        }
        Node read = Node::map();
        read.put("temperature", from_tree(exact_text(Celsius{static_cast<std::int32_t>(*millidegrees) / 1e3})));
        read.put("hysteresis", from_tree(exact_text(Kelvin{trip.cell("hysteresis").value_or(0) / 1e3})));
        const std::string type = trip.text("type");
        if (type == "critical") read.put("critical", Node::scalar("true"));
        if (!states.children.empty()) {
            read.put("states", std::move(states));
        } else if (type == "passive" && zone.has("sustainable-power")) {
            read.put("passive", Node::scalar("true"));
        } else if (type != "critical") {
            unmapped_.push_back(printable(zone.name + "/" + trip.name));
            return Node::map();
        }
        return read;
    }

    /// A tree does not say where a sensor sits, so its zone's name and what the zone cools must tell.
    std::vector<std::string> watched_by(const std::string& zone, const Node& trips) const {
        const auto mentions = [&](const char* word) { return zone.find(word) != std::string::npos; };
        std::vector<const Domain*> cooled;
        std::vector<const Domain*> clusters;
        for (const Domain& domain : domains_) {
            if (domain.kind == DeviceKind::gpu && mentions("gpu")) return {domain.name};
            if (domain.kind != DeviceKind::cpu) continue;
            clusters.push_back(&domain);
            const auto cools = [&](const Node& trip) {
                return yaml::find_path(trip, "states." + clock_of(domain)) != nullptr;
            };
            if (std::any_of(trips.children.begin(), trips.children.end(), cools)) cooled.push_back(&domain);
        }
        if (cooled.empty() && !mentions("cpu") && !mentions("clus") && !mentions("soc") && !mentions("package"))
            return {"other"};
        std::vector<std::string> names;
        for (const Domain* cluster : cooled.empty() ? clusters : cooled) names.push_back(cluster->name);
        return names;
    }

    /// Empty if no trip does anything.
    Node read_zone(const TreeNode& zone, const std::string& name) {
        Node trips = Node::map();
        Node contribution = Node::map();
        for (const TreeNode& trip : zone.below("trips")) {
            Node read = read_trip(trip, zone, contribution);
            if (!read.children.empty()) trips.put(as_name(trip.name, trips), std::move(read));
        }
        Node read = Node::map();
        if (trips.children.empty()) return read;
        Node& watched = read.put("sensors", Node::list());
        for (const std::string& block : watched_by(name, trips)) {
            watched.children.push_back(Node::scalar(block));
            if (block == "other") yaml::set_path(import_.platform, "thermal.sensors.other.node", Node::scalar(block));
        }
        const auto power_mw = zone.cell("sustainable-power");
        // A tree names no governor. Linux keeps the sustainable power in case power_allocator is chosen later.
        read.put("policy", Node::scalar("step_wise_6_12"));
        if (power_mw.value_or(0) > 0) read.put("sustainable_power", from_tree(exact_text(Watts{*power_mw / 1e3})));
        if (!contribution.children.empty()) read.put("contribution", std::move(contribution));
        read.put("polling", from_tree(exact_text(milliseconds(zone.cell("polling-delay").value_or(0)))));
        read.put("passive_polling",
                 from_tree(exact_text(milliseconds(zone.cell("polling-delay-passive").value_or(0)))));
        read.put("trips", std::move(trips));
        return read;
    }

    void add_fan() {
        const auto still =
            yaml::Value{*yaml::find_path(import_.platform, "thermal.package.convection")}.quantity<KelvinPerWatt>(
                yaml::positive);
        Node levels = Node::list();
        Node duties = Node::list();
        for (const double duty : fan_duties(*fan_)) {
            levels.children.push_back(by_default(to_text(still / (1 + (full_fan_gain - 1) * std::sqrt(duty)), 3)));
            duties.children.push_back(from_tree(fmt::format("{:.3g}", duty)));
        }
        levels.provenance = levels.children.front().provenance;
        duties.provenance = duties.children.front().provenance;
        yaml::set_path(import_.platform, "thermal.package.convection", std::move(levels));
        yaml::set_path(import_.platform, "thermal.fan_duty", std::move(duties));
        import_.assumed.push_back(
            {"thermal.package.convection",
             fmt::format("the fan at full speed cools {:g} times as well as still air", full_fan_gain)});
    }

    const Tree& tree_;
    const std::vector<Domain>& domains_;
    Import& import_;
    const TreeNode* fan_ = nullptr;
    std::vector<std::string> unmapped_;
};

}  // namespace

void add_zones(const Tree& tree, const std::vector<Domain>& domains, Import& import) {
    ZoneReader{tree, domains, import}.read_all();
    if (yaml::find_path(import.platform, "thermal.zones") == nullptr) {
        import.assumed.push_back(
            {"thermal.sensors", "one on each core and GPU; no trip of the tree acts, so nothing throttles"});
    } else {
        import.assumed.push_back(
            {"thermal.sensors", "a zone reads the hottest of the blocks that it cools or is named for, every 100 ms"});
        import.assumed.push_back({"thermal.zones", "the governor is Linux's default, step_wise as of 6.12.122"});
    }
}

}  // namespace soctwin::devicetree
