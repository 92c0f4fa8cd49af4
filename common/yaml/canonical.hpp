#pragma once

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::yaml {

inline std::string canonical_list(const std::vector<std::string>& parts) {
    return parts.empty() ? "" : "(" + join(parts, ",") + ")";
}

/// The values alone, whatever their origins, their spacing and the order of their keys.
inline std::string canonical_text(const Node& node) {
    if (node.children.empty()) return replace_all(node.text, " ", "");
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const Node& child : node.children)
        parts.push_back(node.kind == Node::Kind::map ? child.key + ":" + canonical_text(child) : canonical_text(child));
    if (node.kind == Node::Kind::map) std::sort(parts.begin(), parts.end());
    return canonical_list(parts);
}

}  // namespace soctwin::yaml
