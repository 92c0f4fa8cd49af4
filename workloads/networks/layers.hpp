#pragma once

#include "common/error.hpp"
#include "common/layer_demand.hpp"
#include "workloads/networks/onnx_graph.hpp"

namespace soctwin::networks {

struct Layer {
    /// Its leading node's, made fit for a key, and unlike any other layer's.
    std::string name;
    LayerDemand demand;
};

/// Letters, digits and underscores, with no digit first.
std::string as_key(const std::string& name);

/// Infers the shapes, folds the constants and fuses the operators. `inputs` is parallel to the graph's. A precision
/// replaces that of every layer and tensor of reals. `file` is the place of any InputError.
std::vector<Layer> find_layers(const OnnxGraph& graph, const std::vector<Shape>& inputs,
                               std::optional<Precision> precision, const Place& file);

}  // namespace soctwin::networks
