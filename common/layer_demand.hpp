#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/units.hpp"

namespace soctwin {

enum class Precision { fp32, fp16, int8 };

inline const std::vector<std::string>& precision_names() {
    static const std::vector<std::string> names{"fp32", "fp16", "int8"};
    return names;
}

inline Bytes size_of(Precision precision) {
    return Bytes{std::array{4.0, 2.0, 1.0}.at(static_cast<std::size_t>(precision))};
}

/// `count` products of a matrix of `rows` by `depth` with one of `depth` by `columns`. In a convolution the rows are
/// pixels, the columns are filters, and each group is a product.
struct MatrixProducts {
    double count = 0;
    double rows = 0;
    double columns = 0;
    double depth = 0;
    /// Each group has one input channel.
    bool is_depthwise = false;
    /// The values that are copied to make a convolution's patches a matrix.
    double unfolded = 0;
    /// The tiles of 4 by 4 pixels that cover the output. 0 unless Winograd's method suits it.
    double winograd_tiles = 0;
    /// In a recurrent layer: how many of the products need the same weights, one after another.
    double steps = 1;

    double macs() const { return count * rows * columns * depth; }
};

/// What one layer of a network needs, with the operators that are fused into it. Nothing here depends on a platform.
struct LayerDemand {
    /// An earlier layer, counted from the network's first, and how much of its output this one reads.
    struct Source {
        std::size_t layer = 0;
        Bytes bytes;
    };

    /// By their names in ONNX, the leading one first. Those that fold into its weights are left out.
    std::vector<std::string> operators;
    Precision precision = Precision::fp32;
    MatrixProducts products;
    /// All other arithmetic, in operations as dear as an addition.
    double operations = 0;
    /// What no layer has just written: its weights, and the network's inputs.
    Bytes weights;
    /// Of those, the network's inputs.
    Bytes network_inputs;
    std::vector<Source> sources;
    Bytes outputs;

    Bytes inputs() const {
        Bytes sum;
        for (const Source& source : sources) sum += source.bytes;
        return sum;
    }
};

}  // namespace soctwin
