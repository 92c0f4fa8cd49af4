#pragma once

#include <functional>

#include "common/yaml/node.hpp"
#include "sim/uncertainty/amount.hpp"

namespace soctwin {

/// A number of a platform or a workload that says where it came from.
struct StatedParameter {
    /// Dotted, as an override's.
    std::string key;
    Amount value;
    yaml::Origin origin = yaml::Origin::unstated;
    /// The standard error in the value's unit, if one is stated.
    std::optional<double> error;
    /// The publication, the fit or the reason, as the file gives it.
    std::string source;
    Place place;
};

/// A number's standard error in its own unit; absent if it states none that can be read so.
std::optional<double> standard_error(const yaml::Node& node, const Amount& value);

using ParameterVisitor = std::function<void(const std::string& key, const yaml::Node& node, const Amount& amount)>;

/// Visits each number that the simulator reads below `tree`, with its dotted key, which starts with the tree's.
void for_each_parameter(const yaml::Node& tree, const ParameterVisitor& visit);

}  // namespace soctwin
