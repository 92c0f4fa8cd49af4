#pragma once

#include <map>

#include "common/error.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// Copies nodes under new names, with their links and sensors, and has the same zones watch the new sensors.
/// A link between two copied nodes joins the copies. The first `written_nodes` are the file's own, and
/// do not hand on their links to earlier copies. Returns each node's copy.
/// Throws an InputError at `place` if a name is taken or the network would pass its limit.
std::map<NodeId, NodeId> copy_nodes(Thermal& thermal, const std::map<NodeId, std::string>& names,
                                    std::size_t written_nodes, const Place& place);

/// Removes a node that nothing heats, with its sensors and any zone that watched only those. Heat that passed
/// through it still passes: the steady state of the other nodes stays as it was.
void remove_node(Platform& platform, NodeId node);

/// The name of a core's thermal node: "big4", or "big2_4" where the device's name ends in a digit.
std::string core_node_name(const std::string& device, std::size_t core);

}  // namespace soctwin
