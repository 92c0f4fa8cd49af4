#include "sim/uncertainty/parameters.hpp"

#include <cmath>

namespace soctwin {
namespace {

/// The other keys describe, or serve the bridge, so a number below them is no parameter.
bool is_simulated(std::string_view key) {
    return key != "name" && key != "description" && key != "bridge" && key != "calibration" && key != "buffers" &&
           key != "args" && key != "source" && key != "kernel";
}

void walk(const yaml::Node& node, std::string& key, const ParameterVisitor& visit) {
    if (node.kind == yaml::Node::Kind::scalar) {
        if (const auto amount = read_amount(node.text)) visit(key, node, *amount);
        return;
    }
    const std::size_t length = key.size();
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const yaml::Node& child = node.children[i];
        const bool is_item = node.kind == yaml::Node::Kind::list;
        if (!is_item && !is_simulated(child.key)) continue;
        key += '.';
        key += is_item ? std::to_string(i) : child.key;
        walk(child, key, visit);
        key.resize(length);
    }
}

}  // namespace

std::optional<double> standard_error(const yaml::Node& node, const Amount& value) {
    const std::optional<Amount> stated = read_amount(node.provenance.error);
    if (!stated) return std::nullopt;
    const bool is_relative = stated->unit == "%" && value.unit != "%";
    return is_relative ? std::abs(value.number) * stated->number / 100 : number_in(*stated, value.unit);
}

void for_each_parameter(const yaml::Node& tree, const ParameterVisitor& visit) {
    std::string key = tree.key;
    walk(tree, key, visit);
}

}  // namespace soctwin
