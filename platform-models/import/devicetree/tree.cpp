#include "platform-models/import/devicetree/tree.hpp"

#include <fmt/core.h>
#include <libfdt.h>

#include <algorithm>
#include <cstring>

#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin::devicetree {
namespace {

constexpr std::uint64_t largest_blob_bytes = 8U << 20U;
constexpr int deepest_nesting = 32;
/// The largest boards have about 2,000.
constexpr int most_nodes = 10'000;

void check_blob(const std::string& blob, const Place& place) {
    if (blob.size() < sizeof(fdt32_t) || fdt_magic(blob.data()) != FDT_MAGIC) {
        const bool is_source = blob.find("/dts-v1/") != std::string::npos;
        throw InputError{
            place, is_source ? "this is device-tree source; compile it first: dtc -O dtb -o board.dtb board.dts"
                             : "this is not a device-tree blob; give a .dtb file, or /sys/firmware/fdt from the board"};
    }
    if (blob.size() < sizeof(fdt_header)) {
        throw InputError{place,
                         fmt::format("the device tree is truncated: its {} bytes end within the header; copy it again",
                                     blob.size())};
    }
    if (blob.size() < fdt_totalsize(blob.data())) {
        throw InputError{place, fmt::format("the device tree is truncated: it has {} of its {} bytes; copy it again",
                                            blob.size(), fdt_totalsize(blob.data()))};
    }
    if (const int error = fdt_check_full(blob.data(), blob.size()); error != 0) {
        throw InputError{place,
                         fmt::format("the device tree is damaged ({}); copy or compile it again", fdt_strerror(error))};
    }
    int nodes = 0;
    for (int at = 0; at >= 0; at = fdt_next_node(blob.data(), at, nullptr)) ++nodes;
    if (nodes > most_nodes) {
        throw InputError{
            place, fmt::format("the tree has {} nodes, and the limit is {}; give one board's tree", nodes, most_nodes)};
    }
}

bool is_enabled(const TreeNode& node) {
    return !node.has("status") || node.text("status") == "okay" || node.text("status") == "ok";
}

TreeNode read_node(const void* blob, int offset, const std::string& parent, int depth, const Place& place) {
    if (depth > deepest_nesting) {
        throw InputError{place, fmt::format("nodes are nested deeper than the limit of {}", deepest_nesting)};
    }
    TreeNode node;
    if (const char* name = fdt_get_name(blob, offset, nullptr)) node.name = name;
    if (depth > 0) node.path = parent + "/" + node.name.substr(0, 64);
    for (int at = fdt_first_property_offset(blob, offset); at >= 0; at = fdt_next_property_offset(blob, at)) {
        const char* name = nullptr;
        int size = 0;
        const void* value = fdt_getprop_by_offset(blob, at, &name, &size);
        if (value == nullptr || name == nullptr || size < 0) continue;
        node.properties[std::string{name, strnlen(name, 256)}].assign(static_cast<const char*>(value),
                                                                      static_cast<std::size_t>(size));
    }
    for (int at = fdt_first_subnode(blob, offset); at >= 0; at = fdt_next_subnode(blob, at)) {
        TreeNode child = read_node(blob, at, node.path, depth + 1, place);
        std::vector<TreeNode>& list = is_enabled(child) ? node.children : node.disabled_children;
        list.push_back(std::move(child));
    }
    return node;
}

}  // namespace

std::vector<std::uint32_t> TreeNode::cells(std::string_view property) const {
    const auto found = properties.find(property);
    if (found == properties.end()) return {};
    std::vector<std::uint32_t> values(found->second.size() / sizeof(fdt32_t));
    for (std::size_t i = 0; i < values.size(); ++i) {
        fdt32_t stored = 0;
        std::memcpy(&stored, found->second.data() + i * sizeof stored, sizeof stored);
        values[i] = fdt32_to_cpu(stored);
    }
    return values;
}

std::optional<std::uint32_t> TreeNode::cell(std::string_view property) const {
    const std::vector<std::uint32_t> values = cells(property);
    return values.empty() ? std::nullopt : std::optional{values.front()};
}

std::vector<std::string> TreeNode::strings(std::string_view property) const {
    const auto found = properties.find(property);
    if (found == properties.end()) return {};
    std::vector<std::string> values = split(found->second, '\0');
    values.erase(std::remove(values.begin(), values.end(), ""), values.end());
    return values;
}

std::string TreeNode::text(std::string_view property) const {
    const std::vector<std::string> values = strings(property);
    return values.empty() ? "" : values.front();
}

const TreeNode* TreeNode::child(std::string_view child_name) const {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const TreeNode& each) { return each.name == child_name; });
    return found == children.end() ? nullptr : &*found;
}

const std::vector<TreeNode>& TreeNode::below(std::string_view child_name) const {
    static const std::vector<TreeNode> none;
    const TreeNode* parent = child(child_name);
    return parent != nullptr ? parent->children : none;
}

Tree::Tree(const std::filesystem::path& path) : file_{printable(path.string())} {
    std::string blob = read_file(path, largest_blob_bytes);
    // libfdt wants its blob aligned, which a short string's own storage need not be.
    blob.reserve(sizeof(fdt_header));
    check_blob(blob, Place{file_});
    root_ = read_node(blob.data(), 0, "", 0, Place{file_});
    index(root_, true);
}

void Tree::index(const TreeNode& node, bool is_in_use) {
    (is_in_use ? all_ : disabled_).push_back(&node);
    for (const char* property : {"phandle", "linux,phandle"}) {
        if (const auto phandle = node.cell(property))
            (is_in_use ? by_phandle_ : disabled_by_phandle_)[*phandle] = &node;
    }
    for (const TreeNode& child : node.children) index(child, is_in_use);
    for (const TreeNode& child : node.disabled_children) index(child, false);
}

const TreeNode* Tree::find(std::optional<std::uint32_t> phandle) const {
    const auto found = phandle ? by_phandle_.find(*phandle) : by_phandle_.end();
    return found == by_phandle_.end() ? nullptr : found->second;
}

const TreeNode* Tree::find_disabled(std::optional<std::uint32_t> phandle) const {
    const auto found = phandle ? disabled_by_phandle_.find(*phandle) : disabled_by_phandle_.end();
    return found == disabled_by_phandle_.end() ? nullptr : found->second;
}

std::vector<std::vector<std::uint32_t>> Tree::references(const TreeNode& node, std::string_view property,
                                                         std::string_view count_property,
                                                         std::uint32_t usual_count) const {
    const std::vector<std::uint32_t> cells = node.cells(property);
    std::vector<std::vector<std::uint32_t>> list;
    for (auto at = cells.begin(); at != cells.end();) {
        const TreeNode* target = find(*at) != nullptr ? find(*at) : find_disabled(*at);
        const std::ptrdiff_t count =
            target != nullptr ? target->cell(count_property).value_or(usual_count) : usual_count;
        const auto end = at + std::min(1 + count, cells.end() - at);
        list.emplace_back(at, end);
        at = end;
    }
    return list;
}

void Tree::fail(const TreeNode& node, const std::string& problem) const {
    throw InputError{Place{file_}, printable(node.path.empty() ? "/" : node.path) + ": " + problem};
}

}  // namespace soctwin::devicetree
