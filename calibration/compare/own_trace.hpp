#pragma once

#include "calibration/compare/timeline.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// A trace's scenario. A simulated one gets the room and the start that it ran with as keys of its own, so that they
/// outlast a change of platform. A board's room is not the one in its platform's file. `name` is for messages.
yaml::Node stated_scenario(const Trace& trace, const std::string& name);

/// A simulated trace states its scenario, and so all that drove it. This adds to `line` what no channel holds: the
/// room and the start, the fan's levels, and how much the cores switched. Any other log is left as it is.
void add_stated_inputs(const Platform& platform, const Trace& trace, const std::string& log_name, Timeline& line,
                       std::vector<std::string>& warnings);

}  // namespace soctwin
