#include "workloads/networks/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::networks {
namespace {

constexpr double most_elements = 1e15;
constexpr std::size_t highest_rank = 32;

/// By ONNX's number. 0 for what is no number, or is unknown.
constexpr std::array<int, 24> bits_of_types{0,  32, 8,  8,   16, 16, 32, 64, 0, 8, 16, 64,
                                            32, 64, 64, 128, 16, 8,  8,  8,  8, 4, 4,  4};

Shape as_integers(const std::vector<double>& values) {
    Shape integers(values.size());
    std::transform(values.begin(), values.end(), integers.begin(), as_integer);
    return integers;
}

}  // namespace

bool is_real(int type) { return type == types::real || type == 10 || type == 11 || type == 16; }

Bytes element_size(int type) {
    const auto index = static_cast<std::size_t>(type);
    if (index >= bits_of_types.size() || bits_of_types.at(index) == 0)
        throw InputError{fmt::format("has a tensor of element type {}, which is no known kind of number", type)};
    return Bytes{bits_of_types.at(index) / 8.0};
}

std::string shape_text(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

const Tensor& Call::input(std::size_t index) const {
    if (!has(index)) throw InputError{fmt::format("lacks its input {}", index + 1)};
    return *inputs_[index];
}

const Shape& Call::shape(std::size_t index, std::size_t least_rank) const {
    const Shape& found = input(index).shape;
    if (found.size() >= least_rank) return found;
    throw InputError{fmt::format("needs {} dimensions or more, and gets {}", least_rank, shape_text(found))};
}

const std::vector<double>& Call::values(std::size_t index) const {
    if (const auto& known = input(index).values) return *known;
    throw InputError{"has a shape that depends on the values of " + quote(node_.inputs[index]) +
                     ", which are not known before a run; export the network with that fixed"};
}

Shape Call::integers(std::size_t index) const { return as_integers(values(index)); }

const Attribute* Call::find(const std::string& name) const {
    const auto found = node_.attributes.find(name);
    return found != node_.attributes.end() ? &found->second : nullptr;
}

std::int64_t Call::integer(const std::string& name, std::int64_t otherwise) const {
    return integers(name, Shape{otherwise}).at(0);
}

Shape Call::integers(const std::string& name, Shape otherwise) const {
    const Attribute* attribute = find(name);
    return attribute != nullptr ? as_integers(attribute->numbers) : std::move(otherwise);
}

std::string Call::text(const std::string& name) const { return find(name) != nullptr ? find(name)->text : ""; }

std::size_t axis_in(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    if (axis < -count || axis >= count) throw InputError{fmt::format("names axis {} of a tensor with {}", axis, rank)};
    return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

void check_shape(const Shape& shape) {
    double count = 1;
    for (const std::int64_t extent : shape) count *= extent < 0 ? HUGE_VAL : std::max(static_cast<double>(extent), 1.0);
    if (shape.size() > highest_rank || count > most_elements)
        throw InputError{
            fmt::format("has the impossible shape {:.200}; check the sizes of the inputs", shape_text(shape))};
}

Shape broadcast(Shape a, Shape b) {
    if (a.size() < b.size()) std::swap(a, b);
    Shape joined = a;
    for (std::size_t i = 0; i < b.size(); ++i) {
        std::int64_t& extent = joined[a.size() - b.size() + i];
        if (extent != b[i] && extent != 1 && b[i] != 1)
            throw InputError{fmt::format("cannot broadcast {} with {}; check the sizes of the inputs", shape_text(a),
                                         shape_text(b))};
        if (extent == 1) extent = b[i];
    }
    return joined;
}

double product_of(const Shape& shape, std::size_t first, std::size_t end) {
    double product = 1;
    for (std::size_t i = first; i < end; ++i) product *= static_cast<double>(shape.at(i));
    return product;
}

std::int64_t as_integer(double value) {
    constexpr double largest = 0x1p53;
    return std::isnan(value) ? 0 : static_cast<std::int64_t>(std::clamp(value, -largest, largest));
}

void fill_values(Tensor& tensor, const std::function<double(const Shape&)>& value_at) {
    check_shape(tensor.shape);
    if (tensor.count() > most_known_values) return;
    std::vector<double> values(static_cast<std::size_t>(tensor.count()));
    Shape index(tensor.shape.size());
    for (double& value : values) {
        value = value_at(index);
        for (std::size_t axis = index.size(); axis-- > 0 && ++index[axis] == tensor.shape[axis];) index[axis] = 0;
    }
    tensor.values = std::move(values);
}

double value_at(const Tensor& tensor, const Shape& index) {
    std::int64_t position = 0;
    for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
        const std::int64_t extent = tensor.shape[axis];
        position = position * extent + (extent == 1 ? 0 : index.at(index.size() - tensor.shape.size() + axis));
    }
    return tensor.values.value().at(static_cast<std::size_t>(position));
}

}  // namespace soctwin::networks
