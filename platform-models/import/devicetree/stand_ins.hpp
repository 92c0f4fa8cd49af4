#pragma once

#include "common/yaml/node.hpp"
#include "platform-models/import/devicetree/domains.hpp"

namespace soctwin::devicetree {

/// The bundled device that supplies what a tree leaves out.
struct StandIn {
    std::string name;
    yaml::Node device;
    /// False if no rule knows the domain's `compatible`, so that the choice is a guess.
    bool is_known = false;
};

/// By the rules of configs/device-trees/defaults.yaml.
StandIn stand_in_for(const Domain& domain);

}  // namespace soctwin::devicetree
