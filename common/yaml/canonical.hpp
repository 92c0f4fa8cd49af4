#pragma once

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::yaml {

/// The values alone, whatever their origins, their spacing and the order of their keys.
inline std::string canonical_text(const Node& node) {
    std::vector<std::string> parts;
    for (const Node& child : node.children) {
        parts.push_back((node.kind == Node::Kind::map ? child.key + ":" : "") + canonical_text(child));
    }
    if (node.kind == Node::Kind::map) std::sort(parts.begin(), parts.end());
    return parts.empty() ? replace_all(node.text, " ", "") : "(" + join(parts, ",") + ")";
}

}  // namespace soctwin::yaml
