#include <fmt/core.h>

#include <deque>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

/// A core group takes from its owner whatever it does not say itself.
yaml::Node fill_in_group(const Value& entry, const Value& owner_name, const std::vector<Value>& entries) {
    std::vector<std::string> names;
    std::vector<Value> owners;
    for (const Value& other : entries) {
        if (other.node().find("group_of") != nullptr) continue;
        names.push_back(other.key());
        owners.push_back(other);
    }
    for (const std::string shared : {"kind", "operating_points", "switch_delay"}) {
        if (const auto own = Fields{entry}.optional(shared)) {
            own->fail(fmt::format("a core group has its owner's {}; set it on {}", shared, quote(owner_name.text())));
        }
    }
    const Value& owner = owners[owner_name.one_of(names, "owner")];
    if (read_kind(owner) == DeviceKind::memory) owner_name.fail("a memory has no core groups; name a CPU or GPU");
    yaml::Node filled = owner.node();
    filled.erase("bridge");
    filled.erase("like");
    if (yaml::Node* power = filled.find("power")) power->erase("base");
    yaml::merge(filled, entry.node());
    filled.key = entry.key();
    filled.key_place = entry.node().key_place;
    return filled;
}

/// A device that is `like` another takes all that it does not say itself, but has its own clock and heat.
yaml::Node fill_in_copy(const Value& entry, const Value& model_name, const std::vector<Value>& entries) {
    std::vector<std::string> names;
    std::vector<Value> models;
    for (const Value& other : entries) {
        if (other.node().find("group_of") != nullptr || other.node().find("like") != nullptr) continue;
        if (read_kind(other) == DeviceKind::memory) continue;
        names.push_back(other.key());
        models.push_back(other);
    }
    if (Fields{entry}.optional("group_of"))
        model_name.fail("a core group is like its owner already; drop one of the two");
    yaml::Node filled = models[model_name.one_of(names, "model")].node();
    for (const char* own : {"bridge", "heats", "description"}) filled.erase(own);
    yaml::merge(filled, entry.node());
    filled.key = entry.key();
    filled.key_place = entry.node().key_place;
    return filled;
}

}  // namespace

yaml::Node arrange_devices(const Value& devices) {
    const std::vector<Value> written = devices.entries();
    std::vector<Value> entries = written;
    if (entries.size() > most_devices) {
        devices.fail(fmt::format("there are {} devices; the limit is {}", entries.size(), most_devices));
    }
    std::deque<yaml::Node> copies;
    for (Value& entry : entries) {
        const auto model = Fields{entry}.optional("like");
        if (model) entry = Value{copies.emplace_back(fill_in_copy(entry, *model, written)), entry.path()};
    }
    yaml::Node arranged = yaml::Node::map();
    std::size_t memories = 0;
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu, DeviceKind::memory}) {
        std::vector<yaml::Node> groups;
        for (const Value& entry : entries) {
            if (const auto owner = Fields{entry}.optional("group_of")) {
                yaml::Node filled = fill_in_group(entry, *owner, entries);
                if (read_kind(Value{filled, entry.path()}) == kind) groups.push_back(std::move(filled));
            } else if (read_kind(entry) == kind) {
                arranged.children.push_back(entry.node());
                memories += kind == DeviceKind::memory ? 1 : 0;
            }
        }
        arranged.children.insert(arranged.children.end(), groups.begin(), groups.end());
    }
    if (memories != 1 || entries.size() < 2) {
        devices.fail(
            fmt::format("found {} of kind memory and {} of kind cpu or gpu; a platform needs one memory and "
                        "at least one processor",
                        memories, entries.size() - memories));
    }
    return arranged;
}

}  // namespace soctwin
