#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/operating_points.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/thermal/block_model.hpp"
#include "platform-models/thermal/network_edits.hpp"

// A fitted network knows one die. For another, the block model says by what factor each resistance
// changes, so the fitted values still hold for the fitted die and nothing jumps beside it.
namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

/// The nodes that stand for one part of the die.
struct Region {
    std::string name;
    std::set<NodeId> nodes;
    double fitted_m2 = 0;
    /// Of the devices that heat it now.
    double present_m2 = 0;
};

bool differ(double area_m2, double other_m2) { return std::abs(area_m2 / other_m2 - 1) > 1e-9; }

class Resizer {
public:
    Resizer(const DeviceEntries& entries, Platform& platform)
        : entries_{entries}, platform_{platform}, written_nodes_{platform.thermal.network.nodes.size()} {}

    void read(const Value& fitted_die) {
        if (!platform_.thermal.floorplan.empty()) {
            fitted_die.fail("a network is either fitted or built from a package; remove one, like 'fitted_die: ~'");
        }
        const Fields fields = fitted_die.fields({"other_area", "regions"});
        other_m2_ = read_area_m2(fields.required("other_area"));
        for (const Value& entry : fields.required("regions").entries()) {
            const Fields own = entry.fields({"nodes", "area"});
            Region region{entry.key_as_name(), {}, read_area_m2(own.required("area"))};
            for (const Value& name : own.required("nodes").one_or_more()) {
                const NodeId node = read_id(name, platform_.thermal.network.nodes, "node");
                if (region_of(node) != nullptr) name.fail(quote(name.text()) + " is in two regions; keep it in one");
                region.nodes.insert(node);
            }
            fitted_die_m2_ += region.fitted_m2;
            regions_.push_back(std::move(region));
        }
        fitted_die_m2_ += other_m2_;
    }

    void apply() {
        for (const DeviceId device : platform_.processors) place_added_device(device);
        double die_m2 = other_m2_;
        for (const Device& device : platform_.devices) {
            Region* region = device.heats.empty() ? nullptr : region_of(device.heats.front());
            if (region == nullptr) continue;
            region->present_m2 += static_cast<double>(device.cores) * device.core_area_m2;
            die_m2 += static_cast<double>(device.cores) * device.core_area_m2;
        }
        for (const Region& region : regions_) rescale(region, die_m2);
        std::set<NodeId> spare;
        for (const DeviceId device : platform_.devices.ids()) give_each_core_a_node(device, spare);
        for (const Device& device : platform_.devices) {
            for (const NodeId node : device.heats) spare.erase(node);
        }
        for (auto node = spare.rbegin(); node != spare.rend(); ++node) remove_node(platform_, *node);
    }

private:
    Region* region_of(NodeId node) {
        const auto holds = [&](const Region& region) { return region.nodes.count(node) > 0; };
        const auto found = std::find_if(regions_.begin(), regions_.end(), holds);
        return found == regions_.end() ? nullptr : &*found;
    }

    /// The device that this one is `like`, or else the one of its kind with the largest cores on a fitted die.
    const Device* model_for(DeviceId id) {
        const Device& device = platform_.devices[id];
        if (const auto like = Fields{entries_[id]}.optional("like")) {
            return &platform_.devices[read_id(*like, platform_.devices, "model")];
        }
        if (!device.heats.empty() || device.core_area_m2 == 0) return nullptr;
        const Device* model = nullptr;
        for (const DeviceId candidate : entries_.ids()) {
            const Device& other = platform_.devices[candidate];
            if (other.kind() != device.kind() || !Fields{entries_[candidate]}.optional("heats")) continue;
            if (region_of(other.heats.front()) == nullptr) continue;
            if (model == nullptr || other.core_area_m2 > model->core_area_m2) model = &other;
        }
        return model;
    }

    void place_added_device(DeviceId id) {
        Device& device = platform_.devices[id];
        if (const auto owner = Fields{entries_[id]}.optional("group_of")) {
            const Device& first = platform_.devices[read_id(*owner, platform_.devices, "owner")];
            if (device.heats.empty() && !first.heats.empty()) device.heats = {first.heats.front()};
            return;
        }
        const Device* model = model_for(id);
        if (model == nullptr) return;
        share_trips(model->clock, device.clock);
        if (!device.heats.empty() || model->heats.empty()) return;
        device.heats = model->heats;
        const Region* original = region_of(model->heats.front());
        if (original == nullptr) return;

        std::map<NodeId, std::string> names;
        for (const NodeId node : original->nodes) {
            names[node] = device.name + "_" + platform_.thermal.network.nodes[node].name;
        }
        for (std::size_t core = 0; core < model->heats.size(); ++core) {
            names[model->heats[core]] = model->heats.size() == 1 ? device.name : core_node_name(device.name, core);
        }
        const auto copies = copy_nodes(platform_.thermal, names, written_nodes_, entries_[id].place());
        Region region{device.name, {}, original->fitted_m2};
        for (const auto& copy : copies) region.nodes.insert(copy.second);
        for (NodeId& node : device.heats) node = copies.at(node);
        platform_.resized.push_back(fmt::format("{} borrows the thermal nodes of {}", device.name, model->name));
        regions_.push_back(std::move(region));
    }

    /// A clock that no trip names is capped with its model's, at the same share of its top.
    void share_trips(ClockId model, ClockId clock) {
        std::vector<Trip*> trips;
        for (ThermalZone& zone : platform_.thermal.zones) {
            for (Trip& trip : zone.trips) {
                const auto names_it = [&](const CoolingAction& action) { return action.clock == clock; };
                if (std::any_of(trip.actions.begin(), trip.actions.end(), names_it)) return;
                trips.push_back(&trip);
            }
        }
        const Clock& from = platform_.clocks[model];
        std::vector<Hertz> to;
        for (const OperatingPoint& point : platform_.clocks[clock].points) to.push_back(point.frequency);
        const auto matching = [&](std::size_t state) {
            const double share = from.points[from.top() - state].frequency / from.points.back().frequency;
            return to.size() - 1 - point_at_share_of_top(to, share);
        };
        for (Trip* trip : trips) {
            for (const CoolingAction& action : std::vector<CoolingAction>{trip->actions}) {
                if (action.clock != model) continue;
                trip->actions.push_back({clock, matching(action.least_state), matching(action.most_state)});
            }
        }
    }

    /// Scales the capacitance of `nodes`, and those of their links that `is_scaled` picks by the far end.
    template <typename Pick>
    void scale(const std::set<NodeId>& nodes, double fitted_m2, double present_m2, double die_m2, Pick is_scaled) {
        if (nodes.empty() || !differ(present_m2, fitted_m2)) return;
        ThermalNetwork& network = platform_.thermal.network;
        for (const NodeId node : nodes) network.nodes[node].capacitance *= present_m2 / fitted_m2;
        const double factor = block_resistance(present_m2, die_m2) / block_resistance(fitted_m2, fitted_die_m2_);
        for (ThermalLink& link : network.links) {
            const bool starts_here = nodes.count(link.from) > 0;
            if (!starts_here && !(link.to && nodes.count(*link.to) > 0)) continue;
            const std::optional<NodeId> far = starts_here ? link.to : link.from;
            if (far && nodes.count(*far) == 0 && !is_scaled(*far)) continue;
            for (KelvinPerWatt& resistance : link.resistance) resistance *= factor;
        }
    }

    /// A core's own node follows that core's area. The others follow the region's, on their way out of the die.
    void rescale(const Region& region, double die_m2) {
        if (region.present_m2 == 0) return;
        std::set<NodeId> shared = region.nodes;
        for (const Device& device : platform_.devices) {
            if (device.heats.size() < 2 || region.nodes.count(device.heats.front()) == 0) continue;
            for (const NodeId node : device.heats) shared.erase(node);
            if (device.core_area_m2 == 0) continue;
            scale({device.heats.begin(), device.heats.end()},
                  region.fitted_m2 / static_cast<double>(device.heats.size()), device.core_area_m2, die_m2,
                  [](NodeId /*far*/) { return true; });
        }
        scale(shared, region.fitted_m2, region.present_m2, die_m2,
              [&](NodeId far) { return region_of(far) == nullptr; });
        if (!differ(region.present_m2, region.fitted_m2)) return;
        platform_.resized.push_back(fmt::format("{} covers {} of the die, and its thermal values describe {}",
                                                region.name, format_quantity(region.present_m2, Dimension::area, 3),
                                                format_quantity(region.fitted_m2, Dimension::area, 3)));
    }

    /// Cores beyond those listed get copies of the listed nodes. Nodes of a fitted die beyond the cores are `spare`.
    void give_each_core_a_node(DeviceId id, std::set<NodeId>& spare) {
        Device& device = platform_.devices[id];
        const std::vector<NodeId> listed = device.heats;
        if (listed.empty()) return;
        for (std::size_t core = device.cores; core < listed.size(); ++core) {
            if (region_of(listed[core]) != nullptr) spare.insert(listed[core]);
        }
        while (listed.size() > 1 && device.heats.size() < device.cores) {
            const std::size_t first = device.heats.size();
            const std::size_t count = std::min(listed.size(), device.cores - first);
            std::map<NodeId, std::string> names;
            for (std::size_t i = 0; i < count; ++i) names[listed[i]] = core_node_name(device.name, first + i);
            const auto copies =
                copy_nodes(platform_.thermal, names, written_nodes_, Fields{entries_[id]}.required("cores").place());
            for (std::size_t i = 0; i < count; ++i) device.heats.push_back(copies.at(listed[i]));
        }
        device.heats.resize(device.cores, listed.front());
    }

    const DeviceEntries& entries_;
    Platform& platform_;
    std::size_t written_nodes_;
    std::vector<Region> regions_;
    double other_m2_ = 0;
    double fitted_die_m2_ = 0;
};

}  // namespace

void fit_network_to_devices(const std::optional<Value>& fitted_die, const DeviceEntries& devices, Platform& platform) {
    Resizer resizer{devices, platform};
    if (fitted_die) resizer.read(*fitted_die);
    resizer.apply();
}

}  // namespace soctwin
