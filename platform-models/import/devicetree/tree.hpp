#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace soctwin::devicetree {

struct TreeNode {
    /// With its unit address, like "cpu@100".
    std::string name;
    std::string path;
    std::map<std::string, std::string, std::less<>> properties;
    /// Only those that are enabled.
    std::vector<TreeNode> children;
    std::vector<TreeNode> disabled_children;

    /// Without its unit address.
    std::string_view base_name() const { return std::string_view{name}.substr(0, name.find('@')); }
    bool has(std::string_view property) const { return properties.count(property) > 0; }
    /// Empty if the property is absent.
    std::vector<std::uint32_t> cells(std::string_view property) const;
    std::optional<std::uint32_t> cell(std::string_view property) const;
    std::vector<std::string> strings(std::string_view property) const;
    /// The first string.
    std::string text(std::string_view property) const;
    /// Null if there is none.
    const TreeNode* child(std::string_view child_name) const;
    /// The children of a child; none if that is absent.
    const std::vector<TreeNode>& below(std::string_view child_name) const;
};

/// A flattened device tree, read whole. Its disabled nodes are kept apart.
class Tree {
public:
    /// Throws an InputError if the file is not a sound blob.
    explicit Tree(const std::filesystem::path& path);
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    const TreeNode& root() const { return root_; }
    /// The enabled nodes, parents before their children.
    const std::vector<const TreeNode*>& all() const { return all_; }
    /// Those that are disabled, or lie under one that is.
    const std::vector<const TreeNode*>& disabled() const { return disabled_; }
    /// The node with that phandle; null if there is none or it is disabled.
    const TreeNode* find(std::optional<std::uint32_t> phandle) const;
    /// Null unless the phandle is that of a disabled node.
    const TreeNode* find_disabled(std::optional<std::uint32_t> phandle) const;
    /// Splits a list like `clocks` into its references: a phandle each, and as many arguments as that node's
    /// `count_property` says, or else `usual_count`.
    std::vector<std::vector<std::uint32_t>> references(const TreeNode& node, std::string_view property,
                                                       std::string_view count_property,
                                                       std::uint32_t usual_count) const;
    [[noreturn]] void fail(const TreeNode& node, const std::string& problem) const;

private:
    void index(const TreeNode& node, bool is_in_use);

    std::string file_;
    TreeNode root_;
    std::vector<const TreeNode*> all_;
    std::vector<const TreeNode*> disabled_;
    std::map<std::uint32_t, const TreeNode*> by_phandle_;
    std::map<std::uint32_t, const TreeNode*> disabled_by_phandle_;
};

}  // namespace soctwin::devicetree
