#include "common/format_1_platform.hpp"

#include <algorithm>

#include "common/files/bundle.hpp"
#include "common/yaml/canonical.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// The only SoC of that release that had workloads fitted to it.
constexpr const char* copied_soc = "exynos5422";

/// Whether it is one of that release's values for a key that has since gone, or has changed its meaning.
bool was_shipped(const Node& value) {
    static const Node shipped = yaml::parse(
        "{item_cycles: [{fitted: 320}], loop_cycles: [{fitted: 2.09}], page_walk: [{fitted: 1.95 us}],"
        " queueing: [{assumed: 1}, {fitted: 2.04}]}",
        "release 0.1.0");
    const Node* values = shipped.find(value.key);
    const auto is_it = [&](const Node& each) {
        return each.text == value.text && each.provenance.origin == value.provenance.origin;
    };
    return values != nullptr && std::any_of(values->children.begin(), values->children.end(), is_it);
}

/// `earlier` holds the values of 0.1.0. It loses those that the copy has changed.
void migrate_group(Node& copy, const Node& today, Node& earlier) {
    for (const Node& value : std::vector{earlier.children}) {
        const Node* copied = copy.find(value.key);
        if (copied == nullptr) continue;
        if (yaml::canonical_text(*copied) == yaml::canonical_text(value)) {
            copy.erase(value.key);
        } else {
            earlier.erase(value.key);
        }
    }
    for (const Node& value : today.children) {
        if (copy.find(value.key) == nullptr) copy.put(value.key, value);
    }
}

void migrate_device(Node& copy, const Node& today) {
    Node earlier = *today.find("format_1");
    for (const char* group : {"core", "memory"}) {
        if (Node* own = copy.find(group)) migrate_group(*own, *today.find(group), earlier);
    }
    for (const char* key : {"call_cycles", "link"}) {
        if (const Node* value = today.find(key); value != nullptr && copy.find(key) == nullptr) copy.put(key, *value);
    }
    copy.put("format_1", std::move(earlier));
    std::vector<Node>& costs = copy.find("uncorrected")->children;
    costs.erase(std::remove_if(costs.begin(), costs.end(), was_shipped), costs.end());
    if (costs.empty()) copy.erase("uncorrected");
}

void migrate_memory(Node& copy, const Node& today) {
    const Node* queueing = copy.find("queueing");
    if (queueing == nullptr || !was_shipped(*queueing) || copy.find("banks") != nullptr) return;
    for (const char* key : {"banks", "queueing", "write_cost"}) copy.put(key, *today.find(key));
}

}  // namespace

void migrate_copied_timing(Node& platform) {
    Node* devices = platform.find("devices");
    const auto is_a_copy = [](const Node& device) {
        return device.find("uncorrected") != nullptr && device.find("format_1") == nullptr;
    };
    if (devices == nullptr || std::none_of(devices->children.begin(), devices->children.end(), is_a_copy)) return;
    const Node soc = yaml::load(bundle_root() / platform_folder.folder / (std::string{copied_soc} + ".yaml"));
    if (yaml::text_at(platform, "runtime.setup") != yaml::text_at(soc, "runtime.setup")) return;
    for (Node& device : devices->children) {
        const Node* today = soc.find("devices")->find(device.key);
        if (today == nullptr || yaml::text_at(*today, "kind") != yaml::text_at(device, "kind")) continue;
        if (today->find("banks") != nullptr) migrate_memory(device, *today);
        if (is_a_copy(device) && today->find("format_1") != nullptr) migrate_device(device, *today);
    }
}

}  // namespace soctwin
