#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What matters of an ONNX file, as plain structs. Only the library libsoctwin-onnx.so knows its encoding.
namespace soctwin::networks {

using Shape = std::vector<std::int64_t>;

/// Only so small a tensor can be a shape, or an index into one.
inline constexpr double most_known_values = 1024;

struct Tensor {
    /// Its element type, by ONNX's number.
    int type = 0;
    Shape shape;
    /// Known only if it is small, and follows from constants and shapes.
    std::optional<std::vector<double>> values = {};

    double count() const {
        double product = 1;
        for (const std::int64_t extent : shape) product *= static_cast<double>(extent);
        return product;
    }
};

struct Attribute {
    std::vector<double> numbers;
    std::string text;
    std::optional<Tensor> tensor;
};

struct OnnxNode {
    std::string name;
    /// With its domain before it, unless that is ONNX's own.
    std::string op;
    /// An optional one that is left out has an empty name.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, Attribute> attributes;
};

struct OnnxInput {
    std::string name;
    /// A dimension that the user must set is negative.
    Tensor tensor;
    /// Parallel to its shape. Empty for one that has no name.
    std::vector<std::string> dimension_names;
    bool has_shape = false;
};

struct OnnxGraph {
    std::int64_t opset = 0;
    std::vector<OnnxInput> inputs;
    std::map<std::string, Tensor> constants;
    std::vector<OnnxNode> nodes;
    std::vector<std::string> outputs;
};

/// The library's one function. It returns false if the open file holds no model.
using OnnxReader = bool(int descriptor, OnnxGraph& graph);
inline constexpr const char* onnx_reader_name = "soctwin_read_onnx";

}  // namespace soctwin::networks
