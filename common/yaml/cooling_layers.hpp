#pragma once

#include "common/yaml/node.hpp"

namespace soctwin::yaml {

/// Takes the fan out of a platform, with its duties and trips, if `over` removes the levels of its link or brings a fan
/// on another link to the air.
void drop_replaced_fan(Node& base, const Node& over);

}  // namespace soctwin::yaml
