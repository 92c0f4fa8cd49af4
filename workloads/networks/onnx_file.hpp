#pragma once

#include <filesystem>
#include <memory>

#include "workloads/networks/onnx_graph.hpp"

namespace soctwin::networks {

/// Throws an InputError if it is no ONNX model. A sweep asks again for each point, so an unchanged file is read once.
std::shared_ptr<const OnnxGraph> load_onnx(const std::filesystem::path& path);

}  // namespace soctwin::networks
