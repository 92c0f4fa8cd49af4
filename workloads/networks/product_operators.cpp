// Convolutions, matrix products, attention and recurrent layers.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "workloads/networks/operators.hpp"

namespace soctwin::networks {
namespace {

/// With fewer input channels, Winograd's transforms cost more than they save.
constexpr std::int64_t fewest_winograd_channels = 16;
constexpr double softmax_cost = 10;
/// Of a recurrent layer's gate: its activation and its product.
constexpr double gate_cost = 10;

/// An attribute with one number for each spatial dimension.
Shape steps_of(const Call& call, const char* name, std::size_t dimensions) {
    Shape steps = call.integers(name, Shape(dimensions, 1));
    if (steps.size() == dimensions && std::all_of(steps.begin(), steps.end(), [](auto step) { return step >= 1; }))
        return steps;
    throw InputError{fmt::format("has the {} {}, for {} dimensions", name, shape_text(steps), dimensions)};
}

bool are_all(const Shape& numbers, std::int64_t value) {
    return std::all_of(numbers.begin(), numbers.end(), [&](std::int64_t each) { return each == value; });
}

/// The quantised forms have scales and zero points between their operands.
std::size_t second_operand(const Call& call) { return starts_with(call.op(), "QLinear") ? 3 : 1; }

int result_type(const Call& call) { return ends_with(call.op(), "Integer") ? types::int32 : call.input(0).type; }

[[noreturn]] void refuse_operands(const Shape& a, const Shape& b) {
    throw InputError{
        fmt::format("cannot combine {} with {}; check the sizes of the inputs", shape_text(a), shape_text(b))};
}

Outcome convolution(const Call& call) {
    const Shape& input = call.shape(0, 3);
    const Shape& filters = call.shape(second_operand(call), 3);
    const std::int64_t groups = call.integer("group", 1);
    if (input.size() != filters.size() || groups < 1 || real(filters[1]) * real(groups) != real(input[1]) ||
        filters[0] % groups != 0)
        refuse_operands(input, filters);
    const Shape window{filters.begin() + 2, filters.end()};
    const Shape output = windowed_shape(call, window, filters[0]);
    MatrixProducts products{real(groups), real(output[0]) * product_of(output, 2, output.size()),
                            real(filters[0]) / real(groups), product_of(filters, 1, filters.size()),
                            groups > 1 && filters[1] == 1};
    const bool is_dense = are_all(steps_of(call, "strides", window.size()), 1);
    if (!products.is_depthwise && !(is_dense && are_all(window, 1)))
        products.unfolded = products.count * products.rows * products.depth;
    if (window == Shape{3, 3} && is_dense && are_all(steps_of(call, "dilations", 2), 1) &&
        filters[1] >= fewest_winograd_channels)
        products.winograd_tiles = real(output[0]) * std::ceil(real(output[2]) / 4) * std::ceil(real(output[3]) / 4);
    return {{{result_type(call), output}}, products};
}

/// Each input pixel gives a whole window of results, which are then added into place.
Outcome transposed_convolution(const Call& call) {
    const Shape& input = call.shape(0, 3);
    const Shape& filters = call.shape(1, 3);
    const std::int64_t groups = call.integer("group", 1);
    if (input.size() != filters.size() || groups < 1 || filters[0] != input[1] || filters[0] % groups != 0)
        refuse_operands(input, filters);
    const std::size_t dimensions = input.size() - 2;
    const Shape strides = steps_of(call, "strides", dimensions);
    const Shape dilations = steps_of(call, "dilations", dimensions);
    const Shape pads = call.integers("pads", Shape(2 * dimensions));
    const Shape added = call.integers("output_padding", Shape(dimensions));
    const Shape stated = call.integers("output_shape");
    Shape output{input[0], as_integer(real(filters[1]) * real(groups))};
    for (std::size_t i = 0; i < dimensions; ++i) {
        const double unpadded =
            real(strides[i]) * real(input[i + 2] - 1) + real(dilations[i]) * real(filters[i + 2] - 1) + 1;
        output.push_back(!stated.empty() ? stated.at(stated.size() - dimensions + i)
                         : starts_with(call.text("auto_pad"), "SAME")
                             ? as_integer(real(input[i + 2]) * real(strides[i]))
                             : as_integer(unpadded) + added.at(i) - pads.at(i) - pads.at(dimensions + i));
    }
    MatrixProducts products{real(groups), real(input[0]) * product_of(input, 2, input.size()),
                            product_of(filters, 1, filters.size()), real(filters[0]) / real(groups),
                            groups > 1 && filters[0] == groups};
    if (!products.is_depthwise) products.unfolded = products.count * products.rows * products.columns;
    return {{{call.input(0).type, output}}, products};
}

Outcome gemm(const Call& call) {
    Shape a = call.shape(0, 2);
    Shape b = call.shape(1, 2);
    if (call.integer("transA", 0) != 0) std::swap(a[0], a[1]);
    if (call.integer("transB", 0) != 0) std::swap(b[0], b[1]);
    // Before version 7, further dimensions were flattened.
    const double depth = product_of(a, 1, a.size());
    if (b.size() != 2 || depth != real(b[0])) refuse_operands(a, b);
    return {{{call.input(0).type, {a[0], b[1]}}}, {1, real(a[0]), real(b[1]), depth}};
}

Outcome matrix_product(const Call& call) {
    Shape a = call.shape(0, 1);
    Shape b = call.shape(second_operand(call), 1);
    const bool has_rows = a.size() > 1;
    const bool has_columns = b.size() > 1;
    if (!has_rows) a.insert(a.begin(), 1);
    if (!has_columns) b.push_back(1);
    if (a.back() != b[b.size() - 2]) refuse_operands(a, b);
    Shape output = broadcast({a.begin(), a.end() - 2}, {b.begin(), b.end() - 2});
    const std::int64_t rows = a[a.size() - 2];
    // Batches that share the second matrix are rows of one product.
    const double count = std::max(product_of(b, 0, b.size() - 2), 1.0);
    const MatrixProducts products{count, product_of(output, 0, output.size()) / count * real(rows), real(b.back()),
                                  real(a.back())};
    if (has_rows) output.push_back(rows);
    if (has_columns) output.push_back(b.back());
    return {{{result_type(call), output}}, products};
}

Outcome einsum(const Call& call) {
    const std::string equation = replace_all(call.text("equation"), " ", "");
    const std::size_t arrow = equation.find("->");
    const std::vector<std::string> operands = split(equation.substr(0, arrow), ',');
    if (arrow == std::string::npos || operands.size() != 2 || equation.find('.') != std::string::npos)
        throw InputError{"has the equation " + quote(equation) +
                         "; only one of two operands, with '->' and no '...', is known"};
    std::map<char, std::int64_t> extents;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (call.shape(i).size() != operands[i].size()) refuse_operands(call.shape(0), call.shape(1));
        for (std::size_t axis = 0; axis < operands[i].size(); ++axis)
            extents[operands[i][axis]] = std::max(extents[operands[i][axis]], call.shape(i)[axis]);
    }
    const std::string result = equation.substr(arrow + 2);
    MatrixProducts products{1, 1, 1, 1};
    for (const auto& [letter, extent] : extents) {
        const auto is_in = [letter = letter](const std::string& text) { return text.find(letter) != text.npos; };
        (!is_in(result)        ? products.depth
         : !is_in(operands[1]) ? products.rows
         : !is_in(operands[0]) ? products.columns
                               : products.count) *= real(extent);
    }
    Shape output;
    for (const char letter : result) output.push_back(extents.at(letter));
    return {{{call.input(0).type, output}}, products};
}

/// The scores and their product with the values are two products of one size.
Outcome attention(const Call& call) {
    const auto by_head = [&](std::size_t index, const char* heads_name) {
        const Shape& shape = call.shape(index, 3);
        const std::int64_t heads = std::max<std::int64_t>(call.integer(heads_name, 1), 1);
        return shape.size() > 3 ? shape : Shape{shape[0], heads, shape[1], shape[2] / heads};
    };
    const Shape queries = by_head(0, "q_num_heads");
    Shape keys = by_head(1, "kv_num_heads");
    Shape values = by_head(2, "kv_num_heads");
    if (queries[3] != keys[3]) refuse_operands(queries, keys);
    if (call.has(4)) values[2] = keys[2] += call.shape(4, 4)[2];
    const int type = call.input(0).type;
    const Shape output = call.shape(0).size() > 3
                             ? Shape{queries[0], queries[1], queries[2], values[3]}
                             : Shape{queries[0], queries[2], as_integer(real(queries[1]) * real(values[3]))};
    const MatrixProducts products{2 * product_of(queries, 0, 2), real(queries[2]), real(keys[2]),
                                  real(queries[3] + values[3]) / 2};
    return {{{type, output}, {type, keys}, {type, values}, {type, {queries[0], queries[1], queries[2], keys[2]}}},
            products,
            softmax_cost * product_of(queries, 0, 3) * real(keys[2])};
}

Outcome recurrent(const Call& call) {
    Shape input = call.shape(0, 3);
    const Shape& weights = call.shape(1, 3);
    const bool is_batch_first = call.integer("layout", 0) != 0;
    if (is_batch_first) std::swap(input[0], input[1]);
    if (input[2] != weights[2]) refuse_operands(input, weights);
    const std::int64_t hidden = call.shape(2, 3)[2];
    const int type = call.input(0).type;
    const Tensor all{type, is_batch_first ? Shape{input[1], input[0], weights[0], hidden}
                                          : Shape{input[0], weights[0], input[1], hidden}};
    const Tensor last{type, is_batch_first ? Shape{input[1], weights[0], hidden} : Shape{weights[0], input[1], hidden}};
    MatrixProducts products{real(input[0]) * real(weights[0]), real(input[1]), real(weights[1]),
                            real(input[2] + hidden)};
    products.steps = std::max(real(input[0]), 1.0);
    return {{all, last, last}, products, gate_cost * products.count * products.rows * products.columns};
}

}  // namespace

Shape windowed_shape(const Call& call, const Shape& window, std::int64_t channels) {
    const Shape& input = call.shape(0, 3);
    const std::size_t dimensions = input.size() - 2;
    if (window.size() != dimensions) refuse_operands(input, window);
    const Shape strides = steps_of(call, "strides", dimensions);
    const Shape dilations = steps_of(call, "dilations", dimensions);
    const Shape pads =
        call.text("auto_pad") == "VALID" ? Shape(2 * dimensions) : call.integers("pads", Shape(2 * dimensions));
    Shape output{input[0], channels};
    for (std::size_t i = 0; i < dimensions; ++i) {
        const double stride = real(strides[i]);
        const double reach = real(input[i + 2] + pads.at(i));
        const double room = reach + real(pads.at(dimensions + i)) - real(dilations[i]) * real(window[i] - 1) - 1;
        double extent = std::floor(room / stride) + 1;
        // A last window that would start in the padding is dropped.
        if (call.integer("ceil_mode", 0) != 0)
            extent = std::min(std::ceil(room / stride) + 1, std::ceil(reach / stride));
        if (starts_with(call.text("auto_pad"), "SAME")) extent = std::ceil(real(input[i + 2]) / stride);
        if (extent < 1) {
            throw InputError{
                fmt::format("has a window of {}, which is larger than its input {}; check the sizes of the inputs",
                            shape_text(window), shape_text(input))};
        }
        output.push_back(as_integer(extent));
    }
    return output;
}

Operators product_operators() {
    Operators all{{"ConvTranspose", {Role::product, transposed_convolution}},
                  {"Gemm", {Role::product, gemm}},
                  {"Einsum", {Role::product, einsum}},
                  {"Attention", {Role::product, attention}}};
    for (const char* name : {"Conv", "ConvInteger", "QLinearConv"}) all[name] = {Role::product, convolution};
    for (const char* name : {"MatMul", "MatMulInteger", "QLinearMatMul"}) all[name] = {Role::product, matrix_product};
    for (const char* name : {"RNN", "GRU", "LSTM"}) all[name] = {Role::product, recurrent};
    return all;
}

}  // namespace soctwin::networks
