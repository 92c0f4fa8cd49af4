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

/// A flattened device tree, read whole and without its disabled nodes.
class Tree {
public:
    /// Throws an InputError if the file is not a sound blob.
    explicit Tree(const std::filesystem::path& path);
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    const TreeNode& root() const { return root_; }
    /// Parents before their children.
    const std::vector<const TreeNode*>& all() const { return all_; }
    /// The node with that phandle; null if there is none or it is disabled.
    const TreeNode* find(std::optional<std::uint32_t> phandle) const;
    [[noreturn]] void fail(const TreeNode& node, const std::string& problem) const;

private:
    void index(const TreeNode& node);

    std::string file_;
    TreeNode root_;
    std::vector<const TreeNode*> all_;
    std::map<std::uint32_t, const TreeNode*> by_phandle_;
};

}  // namespace soctwin::devicetree
