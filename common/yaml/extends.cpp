#include <fmt/core.h>

#include <algorithm>

#include "common/apply_override.hpp"
#include "common/lineage.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/platform_layers.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::yaml {
namespace {

namespace fs = std::filesystem;

/// Of scenario, platform and workload files. One that states none has version 1.
constexpr std::uint64_t newest_format_version = 1;

void take_format_version(Node& tree) {
    const Node* stated = tree.find("format_version");
    if (stated == nullptr) return;
    const Value version{*stated, "format_version"};
    if (version.whole(1, UINT32_MAX) > newest_format_version) {
        version.fail(fmt::format("the file has version {} and this program reads up to {}; update soctwin",
                                 version.text(), newest_format_version));
    }
    tree.erase("format_version");
}

bool leaves_no_share(const Node& split) {
    double sum = 0;
    for (const Node& share : split.children) sum += share.kind == Node::Kind::scalar ? Value{share}.fraction() : 0;
    return sum > 1 - 1e-9;
}

/// Merges, but a scenario inherits nothing that would defeat what it says itself.
void lay_scenario(Node& base, Node over) {
    const Node* split = over.find("split");
    const bool inherits_shares = base.find("split") != nullptr && base.find("split")->kind == Node::Kind::map;
    const bool chooses_devices = split == nullptr && over.find("devices") != nullptr;
    if (split != nullptr || chooses_devices) base.erase("kernel_split");
    if (split != nullptr || chooses_devices || over.find("mapping") != nullptr) base.erase("mapping");
    if (inherits_shares && (chooses_devices || (split != nullptr && leaves_no_share(*split)))) base.erase("split");
    for (const std::string key : {"platform", "workload"}) {
        if (const Node* own = over.find(key)) remove_outranking_keys(base, key, *own);
        const Node* inherited = base.find(key);
        const bool is_written_out = inherited != nullptr && inherited->find("extends") == nullptr;
        if (is_written_out && find_path(over, key + ".extends") != nullptr) base.erase(key);
    }
    Node* platform = base.find("platform");
    if (const Node* layer = over.find("platform"); platform != nullptr && layer != nullptr) {
        lay_platform(*platform, *layer);
        platform->key = "platform";
        over.erase("platform");
    }
    merge(base, over);
}

Node workload_of_network(const fs::path& path) {
    Node workload = Node::map();
    Node& file = workload.put("network", Node::scalar(path.filename().string()));
    workload.place = file.place = file.key_place = Place::in_file(path.string(), 1, 1);
    return workload;
}

class Layers {
public:
    explicit Layers(const BundleFolder& bundle) : bundle_{bundle} {}

    Node load_file(const fs::path& path, const Place& named_at) {
        std::error_code ignored;
        const auto is_same = [&](const std::string& open) { return fs::equivalent(open, path, ignored); };
        const bool is_cycle = std::any_of(chain_.begin(), chain_.end(), is_same);
        chain_.push_back(path.string());
        if (is_cycle) {
            throw InputError{named_at, fmt::format("'extends' forms a cycle: {}; remove one of these links",
                                                   printable(join(chain_, " -> ")))};
        }
        if (++files_ > most_extended_files) {
            throw InputError{named_at,
                             fmt::format("'extends' joins more than the limit of {} files; merge some of them",
                                         most_extended_files)};
        }
        const bool is_network =
            bundle_.noun == workload_folder.noun && lower_case(path.extension().string()) == ".onnx";
        Node tree = resolve(is_network ? workload_of_network(path) : load(path), path);
        chain_.pop_back();
        return tree;
    }

    Node resolve(Node tree, const fs::path& path = {}) {
        if (tree.kind != Node::Kind::map) {
            throw InputError{tree.place, fmt::format("this is not a {}: expected lines of 'key: value'", bundle_.noun)};
        }
        take_format_version(tree);
        std::vector<Node> layers;
        Node joined = Node::map();
        if (const Node* extends = tree.find("extends")) {
            for (const Value& name : Value{*extends, "extends"}.one_or_more()) {
                lay(joined, layers.emplace_back(load_file(locate(bundle_, name.text(), name.place()), name.place())));
            }
            tree.erase("extends");
            // These describe a file, not what is built on it.
            for (const char* key : {"name", "description", "validation"}) joined.erase(key);
            lay(joined, tree);
        } else {
            joined = tree;
        }
        layers.push_back(std::move(tree));
        trace_lineage(bundle_, joined, layers, path);
        return joined;
    }

private:
    void lay(Node& base, const Node& over) const {
        if (bundle_.noun == platform_folder.noun) return lay_platform(base, over);
        if (bundle_.noun == scenario_folder.noun) return lay_scenario(base, over);
        if (bundle_.noun == device_folder.noun) drop_replaced_timing(base, over);
        merge(base, over);
    }

    const BundleFolder& bundle_;
    std::vector<std::string> chain_;
    std::size_t files_ = 0;
};

}  // namespace

Node load_extended(const fs::path& path, const BundleFolder& bundle) { return Layers{bundle}.load_file(path, {}); }

Node resolve_extends(Node tree, const BundleFolder& bundle) { return Layers{bundle}.resolve(std::move(tree)); }

}  // namespace soctwin::yaml
