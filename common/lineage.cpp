#include "common/lineage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "common/hash.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/canonical.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;
using yaml::Node;
using yaml::text_at;

/// A short hash of `text`. It starts with `word`, so that YAML does not take it for a number.
std::string fingerprint(std::string_view word, const std::string& text) {
    return fmt::format("{}-{:010x}", word, stable_hash(text) >> 24U);
}

/// The operating points without their voltages, which change no kernel's time.
std::string frequencies_of(const Node& points) {
    if (points.kind != Node::Kind::list) return yaml::canonical_text(points);
    std::vector<std::string> frequencies;
    for (const Node& point : points.children) {
        const bool is_pair = point.kind == Node::Kind::list && !point.children.empty();
        frequencies.push_back(is_pair ? "(" + yaml::canonical_text(point.children.front()) + ")"
                                      : yaml::canonical_text(point));
    }
    return yaml::canonical_list(frequencies);
}

std::string timing_of(const Node& device) {
    constexpr std::array<std::string_view, 8> others{"description", "power",    "heats",    "area",
                                                     "bridge",      "tunables", "format_1", "layers"};
    std::vector<std::string> values;
    for (const Node& value : device.children) {
        if (std::count(others.begin(), others.end(), value.key) > 0) continue;
        values.push_back(value.key + ":" +
                         (value.key == "operating_points" ? frequencies_of(value) : yaml::canonical_text(value)));
    }
    std::sort(values.begin(), values.end());
    return yaml::canonical_list(values);
}

/// What decides a kernel's time, which is what corrections are fitted against. Empty if the tree has none of it.
std::string hardware_of(const Node& platform) {
    const Node* devices = platform.find("devices");
    if (devices == nullptr) return "";
    std::vector<std::string> timings;
    for (const Node& device : devices->children) {
        const std::string timing = device.kind == Node::Kind::map ? timing_of(device) : yaml::canonical_text(device);
        if (device.kind != Node::Kind::map || !timing.empty()) timings.push_back(device.key + ":" + timing);
    }
    std::sort(timings.begin(), timings.end());
    return yaml::canonical_list(timings);
}

std::vector<std::string> setups_in(const Node& platform) {
    std::vector<std::string> names;
    if (const Node* listed = yaml::find_path(platform, "lineage.setups")) {
        for (const Node& name : listed->children) names.push_back(name.text);
    }
    if (names.empty()) names.push_back(text_at(platform, "runtime.setup", unnamed_setup));
    return names;
}

void put_setups(Node& platform, const std::vector<std::string>& names) {
    Node list = Node::list();
    for (const std::string& name : names) list.children.push_back(Node::scalar(name));
    yaml::set_path(platform, "lineage.setups", std::move(list));
    note_hardware(platform);
}

bool is_bundled(const fs::path& path) {
    std::error_code absent;
    return fs::equivalent(path.parent_path(), bundle_root() / platform_folder.folder, absent);
}

void trace_platform(Node& joined, const std::vector<Node>& layers, const fs::path& path) {
    const Node& own = layers.back();
    const auto has_lineage = [](const Node& layer) { return layer.find("lineage") != nullptr; };
    // A trace holds its platform as it ran, with what --set changed; it is still that board.
    if (has_lineage(own) && path.empty()) return;
    const std::string stated = text_at(joined, "runtime.setup", unnamed_setup);
    const auto parent = has_lineage(own) ? layers.end() - 1 : std::find_if(layers.begin(), layers.end(), has_lineage);
    const bool has_parent = parent != layers.end();
    const std::string hardware = hardware_of(joined);
    if (hardware.empty()) return;

    const bool is_written_out = has_lineage(own);
    std::vector<std::string> inherited = has_parent ? setups_in(*parent) : std::vector{stated};
    const bool states_its_own =
        is_written_out ? inherited.size() == 1 && stated != unnamed_setup : !text_at(own, "runtime.setup").empty();
    if (states_its_own || inherited.back() != stated) inherited = {stated};
    // A written-out platform always has a name, so there only a new one says anything.
    const bool has_new_name = !is_written_out || text_at(own, "name") != text_at(own, "lineage.name");
    const std::string name = has_new_name ? text_at(own, "name") : "";
    const bool is_parent =
        has_parent && name.empty() && text_at(*parent, "lineage.hardware") == fingerprint("hardware", hardware);
    if (is_bundled(path)) {
        // Its name outlasts changes to its values. With other hardware, what it is built on is only a template.
        if (!is_parent) inherited = {stated};
        inherited.insert(inherited.begin(), path.stem().string());
        put_setups(joined, inherited);
        return;
    }
    const bool has_other_setup = has_parent && setups_in(*parent).back() != stated;
    put_setups(joined, inherited);
    if (is_parent || states_its_own || has_other_setup) return;
    // The parent counts by its set-up, since a bundled one's values change from release to release.
    std::string identity = inherited.front() + " " + name;
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        if (layer != parent || &*layer == &own) identity += hardware_of(*layer);
    }
    add_own_setup(joined, identity);
}

void trace_workload(Node& joined, const std::vector<Node>& layers, const fs::path& path) {
    if (joined.find("corrections") == nullptr) {
        if (layers.back().find("corrections") != nullptr) joined.erase("fitted_demand");
        return;
    }
    const std::string demand = demand_fingerprint(joined);
    Node kept = Node::map();
    std::string other_demand;
    for (const Node& layer : layers) {
        const Node* corrections = layer.find("corrections");
        if (corrections == nullptr) continue;
        const bool has_demand = layer.find("launches") != nullptr || layer.find("network") != nullptr;
        std::string fitted = has_demand ? demand_fingerprint(layer) : demand;
        // As with a platform, content in place may hold what --set changed.
        if (!path.empty()) fitted = text_at(layer, "fitted_demand", fitted);
        if (fitted == demand) {
            yaml::merge(kept, *corrections);
        } else {
            other_demand = fitted;
        }
    }
    if (other_demand.empty()) return;
    if (kept.children.empty()) {
        joined.erase("corrections");
        joined.put("fitted_demand", Node::scalar(other_demand));
    } else {
        joined.put("corrections", std::move(kept));
        joined.erase("fitted_demand");
    }
}

}  // namespace

void trace_lineage(const BundleFolder& bundle, Node& joined, const std::vector<Node>& layers, const fs::path& path) {
    if (bundle.noun == platform_folder.noun) trace_platform(joined, layers, path);
    if (bundle.noun == workload_folder.noun) trace_workload(joined, layers, path);
}

void note_hardware(Node& platform) {
    if (platform.find("lineage") == nullptr) return;
    yaml::set_path(platform, "lineage.hardware", Node::scalar(fingerprint("hardware", hardware_of(platform))));
    if (const Node* name = platform.find("name")) yaml::set_path(platform, "lineage.name", Node::scalar(name->text));
}

void add_own_setup(Node& platform, const std::string& identity) {
    std::vector<std::string> names = setups_in(platform);
    names.insert(names.begin(), fingerprint("board", identity));
    put_setups(platform, names);
}

std::string demand_fingerprint(const Node& workload) {
    std::set<std::string> kernels;
    const auto add = [&](const Node& launch) {
        const Node* demand = launch.find("demand");
        kernels.insert(text_at(launch, "kernel") + " " + (demand != nullptr ? yaml::canonical_text(*demand) : ""));
    };
    if (const Node* launches = workload.find("launches"); launches != nullptr && launches->kind == Node::Kind::list) {
        std::for_each(launches->children.begin(), launches->children.end(), add);
    } else if (launches != nullptr) {
        add(*launches);
    }
    if (workload.find("network") != nullptr)
        kernels.insert(fs::path{text_at(workload, "network")}.filename().string() + text_at(workload, "precision"));
    return fingerprint("demand", fmt::format("{}", fmt::join(kernels, "\n")));
}

}  // namespace soctwin
