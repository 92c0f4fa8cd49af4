#pragma once

#include <functional>

#include "common/yaml/node.hpp"
#include "sim/uncertainty/amount.hpp"

namespace soctwin {

using ParameterVisitor = std::function<void(const std::string& key, const yaml::Node& node, const Amount& amount)>;

/// Visits each number that the simulator reads below `tree`, with its dotted key, which starts with the tree's.
void for_each_parameter(const yaml::Node& tree, const ParameterVisitor& visit);

}  // namespace soctwin
