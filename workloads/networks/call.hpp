#pragma once

#include <functional>

#include "common/layer_demand.hpp"
#include "workloads/networks/onnx_graph.hpp"

namespace soctwin::networks {

/// ONNX's numbers for the element types that the rules name.
namespace types {
inline constexpr int real = 1;
inline constexpr int uint8 = 2;
inline constexpr int int32 = 6;
inline constexpr int int64 = 7;
inline constexpr int boolean = 9;
}  // namespace types

bool is_real(int type);
Bytes element_size(int type);
std::string shape_text(const Shape& shape);

/// A node with its inputs. Whatever does not fit is an InputError, whose text is to follow the node's name.
class Call {
public:
    /// An input that is left out is null.
    Call(const OnnxNode& node, std::int64_t opset, std::vector<const Tensor*> inputs)
        : node_{node}, opset_{opset}, inputs_{std::move(inputs)} {}

    const OnnxNode& node() const { return node_; }
    const std::string& op() const { return node_.op; }
    std::int64_t opset() const { return opset_; }
    std::size_t count() const { return inputs_.size(); }

    bool has(std::size_t index) const { return index < inputs_.size() && inputs_[index] != nullptr; }
    const Tensor& input(std::size_t index) const;
    /// Of an input that has at least that many dimensions.
    const Shape& shape(std::size_t index, std::size_t least_rank = 0) const;
    /// Of an input that decides a shape.
    const std::vector<double>& values(std::size_t index) const;
    Shape integers(std::size_t index) const;

    /// Null if the node has no such attribute.
    const Attribute* find(const std::string& name) const;
    std::int64_t integer(const std::string& name, std::int64_t otherwise) const;
    Shape integers(const std::string& name, Shape otherwise = {}) const;
    std::string text(const std::string& name) const;
    /// Later versions of an operator take as an input what earlier ones had as an attribute.
    Shape integers(const std::string& name, std::size_t index) const {
        return has(index) ? integers(index) : integers(name);
    }

private:
    const OnnxNode& node_;
    std::int64_t opset_;
    std::vector<const Tensor*> inputs_;
};

struct Outcome {
    std::vector<Tensor> outputs;
    MatrixProducts products = {};
    /// How often the operator's own cost is paid. Without it, once for each element of its outputs.
    std::optional<double> steps = {};
};

/// A negative one counts from the end.
std::size_t axis_in(std::int64_t axis, std::size_t rank);
/// Fails unless it has a size that can be.
void check_shape(const Shape& shape);
Shape broadcast(Shape a, Shape b);
/// Of the extents from `first` up to `end`.
double product_of(const Shape& shape, std::size_t first, std::size_t end);
/// At most 2^53, so that sums of such numbers cannot overflow.
std::int64_t as_integer(double value);

/// Gives the tensor its values, one for each index, if it is small enough to keep them.
void fill_values(Tensor& tensor, const std::function<double(const Shape&)>& value_at);
/// The index may have more dimensions than the tensor, which is then broadcast.
double value_at(const Tensor& tensor, const Shape& index);

inline double real(std::int64_t number) { return static_cast<double>(number); }

}  // namespace soctwin::networks
