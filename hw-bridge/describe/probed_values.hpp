#pragma once

#include "common/text/quantity_text.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::bridge {

/// A value that the machine states.
inline yaml::Node probed(std::string text) {
    return yaml::Node::scalar(std::move(text), {yaml::Origin::published, "", "soctwin-bridge probe"});
}

inline yaml::Node guessed(std::string text) { return yaml::Node::scalar(std::move(text), {yaml::Origin::assumed}); }

/// A list whose items share one origin, which the list then has too.
inline yaml::Node list_of(std::vector<yaml::Node> items) {
    yaml::Node list = yaml::Node::list(std::move(items));
    if (!list.children.empty()) list.provenance = list.children.front().provenance;
    return list;
}

inline yaml::Node names_node(const std::vector<std::string>& names) {
    yaml::Node list = yaml::Node::list();
    for (const std::string& name : names) list.children.push_back(yaml::Node::scalar(name));
    return list;
}

}  // namespace soctwin::bridge
