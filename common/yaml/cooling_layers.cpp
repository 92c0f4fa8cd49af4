#include "common/yaml/cooling_layers.hpp"

#include <algorithm>

namespace soctwin::yaml {
namespace {

std::size_t level_count(const Node& link) {
    const Node* resistance = link.find("resistance");
    return resistance != nullptr ? resistance->children.size() : 0;
}

bool has_levels(const Node& link) { return level_count(link) > 1; }

std::size_t most_levels(const Node& links) {
    std::size_t most = 0;
    for (const Node& link : links.children) most = std::max(most, level_count(link));
    return most;
}

bool leads_to_air(const Node& link) {
    return text_at(link, "between.0") == "ambient" || text_at(link, "between.1") == "ambient";
}

bool is_replaced(const Node& links, const Node& new_links) {
    Node joined = links;
    merge(joined, new_links);
    const auto is_new_fan = [&](const Node& link) {
        const Node* before = links.find(link.key);
        if (!has_levels(link) || !leads_to_air(link)) return false;
        // A further link with as many levels is a further path of the same fan.
        return before != nullptr ? !has_levels(*before) : level_count(link) != most_levels(links);
    };
    const auto restates_old_fan = [&](const Node& link) {
        const Node* before = links.find(link.key);
        return has_levels(link) && before != nullptr && has_levels(*before);
    };
    const auto any_of = [](const Node& map, const auto& holds) {
        return std::any_of(map.children.begin(), map.children.end(), holds);
    };
    return any_of(links, has_levels) &&
           (!any_of(joined, has_levels) || (any_of(joined, is_new_fan) && !any_of(new_links, restates_old_fan)));
}

/// A trip or a zone that only switched the fan goes with it. What `over` itself speaks of is left for it to change.
void drop_fan_trips(Node& zones, const Node& over) {
    for (const Node& zone : std::vector{zones.children}) {
        const std::string path = "thermal.zones." + zone.key;
        Node* trips = zones.find(zone.key)->find("trips");
        if (trips == nullptr || trips->children.empty()) continue;
        for (const Node& trip : std::vector{trips->children}) {
            if (find_path(trip, "states.fan") == nullptr || find_path(over, path + ".trips." + trip.key) != nullptr)
                continue;
            Node& own = *trips->find(trip.key);
            own.find("states")->erase("fan");
            if (own.find("states")->children.empty() && own.find("cap") == nullptr && own.find("throttle") == nullptr)
                trips->erase(trip.key);
        }
        if (trips->children.empty() && find_path(over, path) == nullptr) zones.erase(zone.key);
    }
}

}  // namespace

void drop_replaced_fan(Node& base, const Node& over) {
    const Node* new_links = find_path(over, "thermal.links");
    if (new_links == nullptr || find_path(base, "thermal.links") == nullptr) return;
    Node& thermal = *base.find("thermal");
    if (!is_replaced(*thermal.find("links"), *new_links)) return;
    for (Node& link : thermal.find("links")->children) {
        if (has_levels(link)) link.put("resistance", Node{link.find("resistance")->children.front()});
    }
    for (const char* key : {"fan_duty", "fan_level"}) {
        if (over.find("thermal")->find(key) == nullptr) thermal.erase(key);
    }
    if (Node* zones = thermal.find("zones")) drop_fan_trips(*zones, over);
}

}  // namespace soctwin::yaml
