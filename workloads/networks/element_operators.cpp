// Work element by element, normalisations, reductions and pools.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/strings.hpp"
#include "workloads/networks/operators.hpp"

namespace soctwin::networks {
namespace {

/// Exporters compute shapes with these. Those of one operand ignore the second.
const std::map<std::string, double (*)(double, double)>& arithmetic() {
    static const std::map<std::string, double (*)(double, double)> all{
        {"Add", [](double a, double b) { return a + b; }},
        {"Sub", [](double a, double b) { return a - b; }},
        {"Mul", [](double a, double b) { return a * b; }},
        {"Div", [](double a, double b) { return a / b; }},
        {"Mod", [](double a, double b) { return a - b * std::floor(a / b); }},
        {"Pow", [](double a, double b) { return std::pow(a, b); }},
        {"Min", [](double a, double b) { return std::min(a, b); }},
        {"Max", [](double a, double b) { return std::max(a, b); }},
        {"Equal", [](double a, double b) { return a == b ? 1.0 : 0.0; }},
        {"Less", [](double a, double b) { return a < b ? 1.0 : 0.0; }},
        {"Greater", [](double a, double b) { return a > b ? 1.0 : 0.0; }},
        {"Not", [](double a, double) { return a == 0 ? 1.0 : 0.0; }},
        {"Neg", [](double a, double) { return -a; }},
        {"Abs", [](double a, double) { return std::abs(a); }},
        {"Floor", [](double a, double) { return std::floor(a); }},
        {"Ceil", [](double a, double) { return std::ceil(a); }},
        {"Sqrt", [](double a, double) { return std::sqrt(a); }}};
    return all;
}

/// Values are computed in doubles, so they are rounded as their own type would have.
double in_type(double value, int type) { return is_real(type) ? static_cast<float>(value) : std::trunc(value); }

Outcome same_shape(const Call& call) { return {{{call.input(0).type, call.shape(0)}}}; }

Outcome broadcasting(const Call& call) {
    Tensor output{call.input(call.op() == "Where" ? 1 : 0).type, {}};
    bool is_known = true;
    for (std::size_t i = 0; i < call.count(); ++i) {
        // Before version 7 the second operand was fitted to the first.
        if (i == 0 || call.integer("broadcast", 0) == 0) output.shape = broadcast(output.shape, call.shape(i));
        is_known = is_known && call.input(i).values;
    }
    const auto function = arithmetic().find(call.op());
    if (!is_known || (function == arithmetic().end() && call.op() != "Where")) return {{output}};
    fill_values(output, [&](const Shape& index) {
        const auto operand = [&](std::size_t i) { return value_at(call.input(i), index); };
        if (function == arithmetic().end()) return operand(0) != 0 ? operand(1) : operand(2);
        double value = function->second(operand(0), operand(call.count() > 1 ? 1 : 0));
        for (std::size_t i = 2; i < call.count(); ++i) value = function->second(value, operand(i));
        return in_type(value, output.type);
    });
    return {{output}};
}

Outcome comparison(const Call& call) {
    Outcome outcome = broadcasting(call);
    outcome.outputs[0].type = types::boolean;
    return outcome;
}

Outcome cast(const Call& call) {
    Tensor output = call.input(0);
    output.type = call.op() == "CastLike" ? call.input(1).type : static_cast<int>(call.integer("to", 0));
    if (output.values)
        fill_values(output, [&](const Shape& index) { return in_type(value_at(call.input(0), index), output.type); });
    return {{output}};
}

Outcome quantize(const Call& call) {
    const int type = call.has(2) ? call.input(2).type : types::uint8;
    return {{{type, call.shape(0)}, {types::real, {}}, {type, {}}}};
}

Outcome dequantize(const Call& call) { return {{{call.input(1).type, call.shape(0)}}}; }

Outcome reduction(const Call& call) {
    const Tensor& input = call.input(0);
    const bool finds_a_place = starts_with(call.op(), "Arg");
    const Shape axes = finds_a_place ? Shape{call.integer("axis", 0)} : call.integers("axes", 1);
    std::vector<bool> is_reduced(input.shape.size(), axes.empty() && call.integer("noop_with_empty_axes", 0) == 0);
    for (const std::int64_t axis : axes) is_reduced[axis_in(axis, is_reduced.size())] = true;
    Tensor output{finds_a_place ? types::int64 : input.type, {}};
    for (std::size_t axis = 0; axis < is_reduced.size(); ++axis) {
        if (!is_reduced[axis] || call.integer("keepdims", 1) != 0)
            output.shape.push_back(is_reduced[axis] ? 1 : input.shape[axis]);
    }
    if (call.op() == "ReduceProd" && input.values && output.count() == 1)
        output.values = {std::accumulate(input.values->begin(), input.values->end(), 1.0, std::multiplies<>{})};
    return {{output}, {}, input.count()};
}

Outcome top_k(const Call& call) {
    Shape shape = call.shape(0, 1);
    shape[axis_in(call.integer("axis", -1), shape.size())] = call.integers("k", 1).at(0);
    return {{{call.input(0).type, shape}, {types::int64, shape}}, {}, call.input(0).count()};
}

Outcome pool(const Call& call) {
    const Shape window = call.integers("kernel_shape");
    const Tensor output{call.input(0).type, windowed_shape(call, window, call.shape(0, 3)[1])};
    return {{output, {types::int64, output.shape}}, {}, output.count() * product_of(window, 0, window.size())};
}

Outcome global_pool(const Call& call) {
    Shape shape = call.shape(0, 3);
    std::fill(shape.begin() + 2, shape.end(), 1);
    return {{{call.input(0).type, shape}}, {}, call.input(0).count()};
}

/// A square and a sum for each channel in its window, and then a power.
Outcome local_response(const Call& call) {
    constexpr double power_cost = 10;
    Outcome outcome = same_shape(call);
    outcome.steps = call.input(0).count() *
                    (2 * static_cast<double>(std::max<std::int64_t>(call.integer("size", 1), 1)) + power_cost);
    return outcome;
}

}  // namespace

Operators element_operators() {
    Operators all;
    const auto add = [&](const Operator& common, const char* names) {
        for (const std::string& name : split(names, ' ')) all[name] = common;
    };
    add({Role::activation, broadcasting, 1}, "Add Sub Mul Sum Relu");
    add({Role::activation, broadcasting, 4}, "Div");
    add({Role::activation, same_shape, 2}, "BatchNormalization Clip LeakyRelu PRelu");
    add({Role::activation, same_shape, 4}, "HardSigmoid HardSwish");
    add({Role::activation, same_shape, 8}, "Sigmoid Tanh Swish");
    add({Role::activation, cast, 1}, "Cast CastLike");
    add({Role::element_wise, broadcasting, 1}, "Neg Abs Floor Ceil Round Sign Min Max Mean Where ThresholdedRelu");
    add({Role::element_wise, comparison, 1},
        "Equal Less Greater LessOrEqual GreaterOrEqual Not And Or Xor IsNaN IsInf");
    add({Role::element_wise, broadcasting, 4}, "Sqrt Reciprocal Pow Mod Softsign");
    add({Role::element_wise, broadcasting, 8}, "Exp Log Erf Sin Cos Tan Atan Elu Selu Celu");
    add({Role::element_wise, broadcasting, 12}, "Gelu Mish Softplus");
    add({Role::quantize, quantize, 2}, "QuantizeLinear DynamicQuantizeLinear");
    add({Role::view, dequantize}, "DequantizeLinear");
    add({Role::reduction, reduction, 1},
        "ReduceMean ReduceSum ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceSumSquare");
    add({Role::reduction, same_shape, 6},
        "LayerNormalization InstanceNormalization GroupNormalization RMSNormalization LpNormalization");
    add({Role::other, same_shape, 10}, "Softmax LogSoftmax");
    add({Role::other, same_shape, 3}, "CumSum Trilu RotaryEmbedding");
    add({Role::other, reduction, 2}, "ArgMax ArgMin");
    add({Role::other, top_k, 4}, "TopK");
    add({Role::other, local_response, 1}, "LRN");
    add({Role::other, pool, 1}, "MaxPool AveragePool LpPool");
    add({Role::other, global_pool, 1}, "GlobalAveragePool GlobalMaxPool");
    return all;
}

const Operators& known_operators() {
    static const Operators all = [] {
        Operators joined = element_operators();
        joined.merge(product_operators());
        joined.merge(layout_operators());
        return joined;
    }();
    return all;
}

}  // namespace soctwin::networks
