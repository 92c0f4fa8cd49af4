#pragma once

#include "workloads/networks/call.hpp"

namespace soctwin::networks {

/// How a runtime treats an operator.
enum class Role {
    /// It reads only the shapes of its inputs.
    constant,
    /// Its output is its input's memory, under another shape or type.
    view,
    product,
    /// Element by element. Any product's kernel can apply it to its results.
    activation,
    /// Element by element, in a kernel of its own.
    element_wise,
    quantize,
    /// It joins the steps of a normalisation that is written out.
    reduction,
    /// It is a layer by itself.
    other,
};

struct Operator {
    Role role;
    Outcome (*rule)(const Call&);
    /// Of a step, in additions.
    double cost = 1;
};

using Operators = std::map<std::string, Operator>;

/// By their names in ONNX.
const Operators& known_operators();

/// The parts of `known_operators`, each defined in its own file.
Operators product_operators();
Operators element_operators();
Operators layout_operators();

/// The output of a convolution or a pool whose window has those extents.
Shape windowed_shape(const Call& call, const Shape& window, std::int64_t channels);

}  // namespace soctwin::networks
