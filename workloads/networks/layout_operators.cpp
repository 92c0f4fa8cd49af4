// Constants, views, and operators that only move data. On small constants they move the values too.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "workloads/networks/operators.hpp"

namespace soctwin::networks {
namespace {

Shape first_numbers(std::size_t count) {
    Shape numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// The first input in another shape. `source` gives the input's index for an index of the output.
Outcome moved(const Call& call, Shape shape, const std::function<Shape(Shape)>& source = {}) {
    const Tensor& input = call.input(0);
    Tensor output{input.type, std::move(shape)};
    if (input.values && source) fill_values(output, [&](const Shape& index) { return value_at(input, source(index)); });
    return {{output}};
}

Outcome viewed(const Call& call, Shape shape) {
    const Tensor& input = call.input(0);
    const Tensor output{input.type, std::move(shape), input.values};
    if (output.count() == input.count()) return {{output}};
    throw InputError{fmt::format("cannot give {} the shape {}; check the sizes of the inputs", shape_text(input.shape),
                                 shape_text(output.shape))};
}

Outcome constant(const Call& call) {
    if (call.node().attributes.size() != 1) throw InputError{"has no one value"};
    const auto& [name, value] = *call.node().attributes.begin();
    if (value.tensor) return {{*value.tensor}};
    const Shape shape = ends_with(name, "s") ? Shape{static_cast<std::int64_t>(value.numbers.size())} : Shape{};
    if (shape.empty() && value.numbers.size() != 1) throw InputError{"has a value that is no number"};
    return {{{starts_with(name, "value_int") ? types::int64 : types::real, shape, value.numbers}}};
}

Outcome constant_of_shape(const Call& call) {
    const Attribute* stated = call.find("value");
    const Tensor value = stated != nullptr && stated->tensor ? *stated->tensor : Tensor{types::real, {}, {{0}}};
    Tensor output{value.type, call.integers(0)};
    if (value.values && !is_real(value.type)) fill_values(output, [&](const Shape&) { return value.values->at(0); });
    return {{output}};
}

Outcome shape_of(const Call& call) {
    const Shape& shape = call.shape(0);
    if (call.op() == "Size") return {{{types::int64, {}, {{call.input(0).count()}}}}};
    const auto rank = static_cast<std::int64_t>(shape.size());
    const auto place = [&](std::int64_t axis) {
        return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    const std::int64_t first = place(call.integer("start", 0));
    const std::int64_t end = std::max(place(call.integer("end", rank)), first);
    return {{{types::int64, {end - first}, std::vector<double>(shape.begin() + first, shape.begin() + end)}}};
}

Outcome range(const Call& call) {
    const double start = call.values(0).at(0);
    const double step = call.values(2).at(0);
    Tensor output{call.input(0).type,
                  {std::max<std::int64_t>(as_integer(std::ceil((call.values(1).at(0) - start) / step)), 0)}};
    fill_values(output, [&](const Shape& index) { return start + step * real(index[0]); });
    return {{output}};
}

Outcome identity(const Call& call) { return {{call.input(0), {types::boolean, call.shape(0)}}}; }

Outcome reshape(const Call& call) {
    Shape shape = call.integers("shape", 1);
    for (std::size_t i = 0; i < shape.size() && call.integer("allowzero", 0) == 0; ++i) {
        if (shape[i] == 0) shape[i] = call.shape(0).at(i);
    }
    if (const auto open = std::find(shape.begin(), shape.end(), -1); open != shape.end())
        *open = as_integer(-call.input(0).count() / product_of(shape, 0, shape.size()));
    return viewed(call, shape);
}

Outcome flatten(const Call& call) {
    const Shape& shape = call.shape(0);
    const std::int64_t stated = call.integer("axis", 1);
    const std::size_t axis = axis_in(stated, shape.size() + (stated < 0 ? 0 : 1));
    return viewed(call, {as_integer(product_of(shape, 0, axis)), as_integer(product_of(shape, axis, shape.size()))});
}

Outcome squeeze(const Call& call) {
    Shape shape = call.shape(0);
    const Shape axes = call.integers("axes", 1);
    for (const std::int64_t axis : axes) shape[axis_in(axis, shape.size())] = -1;
    shape.erase(std::remove(shape.begin(), shape.end(), axes.empty() ? 1 : -1), shape.end());
    return viewed(call, shape);
}

Outcome unsqueeze(const Call& call) {
    const Shape axes = call.integers("axes", 1);
    Shape shape(call.shape(0).size() + axes.size(), -1);
    for (const std::int64_t axis : axes) shape[axis_in(axis, shape.size())] = 1;
    std::size_t next = 0;
    for (std::int64_t& extent : shape) extent = extent < 0 ? call.shape(0).at(next++) : extent;
    return viewed(call, shape);
}

Outcome transpose(const Call& call) {
    const Shape& input = call.shape(0);
    const Shape in_order = first_numbers(input.size());
    const Shape order = call.integers("perm", Shape{in_order.rbegin(), in_order.rend()});
    if (!std::is_permutation(order.begin(), order.end(), in_order.begin(), in_order.end()))
        throw InputError{fmt::format("cannot put {} in the order {}", shape_text(input), shape_text(order))};
    Shape shape;
    for (const std::int64_t axis : order) shape.push_back(input[axis_in(axis, input.size())]);
    return moved(call, shape, [&](const Shape& index) {
        Shape source(index.size());
        for (std::size_t i = 0; i < index.size(); ++i) source[axis_in(order[i], index.size())] = index[i];
        return source;
    });
}

Outcome concatenate(const Call& call) {
    Tensor output{call.input(0).type, call.shape(0, 1)};
    const std::size_t axis = axis_in(call.integer("axis", 1), output.shape.size());
    bool is_known = call.input(0).values.has_value();
    for (std::size_t i = 1; i < call.count(); ++i) {
        Shape other = call.shape(i, output.shape.size());
        output.shape[axis] = other[axis] = as_integer(real(output.shape[axis] + other[axis]));
        if (other != output.shape)
            throw InputError{fmt::format("cannot join {} to {}; check the sizes of the inputs",
                                         shape_text(call.shape(i)), shape_text(call.shape(0)))};
        is_known = is_known && call.input(i).values;
    }
    const auto value_in_parts = [&](Shape index) {
        std::size_t part = 0;
        while (index[axis] >= call.shape(part)[axis]) index[axis] -= call.shape(part++)[axis];
        return value_at(call.input(part), index);
    };
    if (is_known) fill_values(output, value_in_parts);
    return {{output}};
}

Outcome split_up(const Call& call) {
    Shape shape = call.shape(0, 1);
    const std::size_t axis = axis_in(call.integer("axis", 0), shape.size());
    const std::int64_t whole = shape[axis];
    const std::size_t parts = call.node().outputs.size();
    const Shape stated = call.integers("split", 1);
    const std::int64_t even = as_integer(std::ceil(real(whole) / static_cast<double>(parts)));
    Outcome outcome;
    for (std::int64_t first = 0; outcome.outputs.size() < parts; first += shape[axis]) {
        shape[axis] = std::min(stated.empty() ? even : stated.at(outcome.outputs.size()), whole - first);
        check_shape(shape);
        const auto shifted = [&](Shape index) {
            index[axis] += first;
            return index;
        };
        outcome.outputs.push_back(moved(call, shape, shifted).outputs[0]);
    }
    return outcome;
}

Outcome slice(const Call& call) {
    Shape shape = call.shape(0);
    const Shape starts = call.integers("starts", 1);
    const Shape ends = call.integers("ends", 2);
    Shape axes = call.integers("axes", 3);
    if (axes.empty()) axes = first_numbers(starts.size());
    Shape firsts(shape.size());
    Shape steps(shape.size(), 1);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const std::size_t axis = axis_in(axes.at(i), shape.size());
        const std::int64_t extent = shape[axis];
        const std::int64_t step = steps[axis] = call.has(4) ? call.integers(4).at(i) : 1;
        if (step == 0) throw InputError{"has a step of 0"};
        const std::int64_t before = step < 0 ? -1 : 0;
        const auto place = [&](std::int64_t at) {
            return std::clamp(at < 0 ? at + extent : at, before, extent + before);
        };
        firsts[axis] = place(starts[i]);
        shape[axis] =
            std::max<std::int64_t>(as_integer(std::ceil(real(place(ends.at(i)) - firsts[axis]) / real(step))), 0);
    }
    return moved(call, shape, [&](Shape index) {
        for (std::size_t axis = 0; axis < index.size(); ++axis) index[axis] = firsts[axis] + index[axis] * steps[axis];
        return index;
    });
}

Outcome gather(const Call& call) {
    const Shape& input = call.shape(0, 1);
    const Tensor& places = call.input(1);
    const std::size_t axis = axis_in(call.integer("axis", 0), input.size());
    const auto at = static_cast<std::ptrdiff_t>(axis);
    const auto rank = static_cast<std::ptrdiff_t>(places.shape.size());
    Shape shape = input;
    shape.insert(shape.erase(shape.begin() + at), places.shape.begin(), places.shape.end());
    if (!places.values) return moved(call, shape);
    return moved(call, shape, [&](Shape index) {
        const std::int64_t place = as_integer(value_at(places, {index.begin() + at, index.begin() + at + rank}));
        index.insert(index.erase(index.begin() + at, index.begin() + at + rank),
                     place < 0 ? place + input[axis] : place);
        return index;
    });
}

Outcome gather_elements(const Call& call) { return moved(call, call.shape(1)); }

Outcome gather_slices(const Call& call) {
    Shape shape = call.shape(1, 1);
    const auto indexed = static_cast<std::size_t>(shape.back() + call.integer("batch_dims", 0));
    shape.pop_back();
    for (std::size_t axis = indexed; axis < call.shape(0).size(); ++axis) shape.push_back(call.shape(0)[axis]);
    return moved(call, shape);
}

Outcome scatter(const Call& call) { return moved(call, call.shape(0)); }

Outcome expand(const Call& call) {
    return moved(call, broadcast(call.shape(0), call.integers(1)), [](Shape index) { return index; });
}

Outcome tile(const Call& call) {
    Shape shape = call.shape(0);
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = as_integer(real(shape[axis]) * call.values(1).at(axis));
    return moved(call, shape);
}

Outcome pad(const Call& call) {
    Shape shape = call.shape(0);
    const Shape pads = call.integers("pads", 1);
    const Shape axes = call.has(3) ? call.integers(3) : first_numbers(shape.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        std::int64_t& extent = shape[axis_in(axes[i], shape.size())];
        extent = as_integer(real(extent + pads.at(i) + pads.at(axes.size() + i)));
    }
    return moved(call, shape);
}

Outcome resize(const Call& call) {
    constexpr double interpolation_cost = 8;
    Shape shape = call.shape(0);
    const Shape axes = call.integers("axes", first_numbers(shape.size()));
    const bool has_sizes = call.has(3) && call.input(3).count() > 0;
    const std::size_t source = has_sizes ? 3 : call.op() == "Resize" && call.opset() > 10 ? 2 : 1;
    const std::vector<double>& numbers =
        call.find("scales") != nullptr ? call.find("scales")->numbers : call.values(source);
    const std::string policy = has_sizes ? call.text("keep_aspect_ratio_policy") : "";
    std::set<double> scales;
    for (std::size_t i = 0; i < axes.size(); ++i)
        scales.insert(numbers.at(i) / std::max(real(shape[axis_in(axes[i], shape.size())]), 1.0));
    for (std::size_t i = 0; i < axes.size(); ++i) {
        std::int64_t& extent = shape[axis_in(axes[i], shape.size())];
        if (starts_with(policy, "not_")) {
            extent =
                as_integer(std::round(real(extent) * (policy == "not_larger" ? *scales.begin() : *scales.rbegin())));
        } else {
            // In single precision, as ONNX has it: 0.7 of 10 is then 7.
            extent = as_integer(has_sizes ? numbers[i] : static_cast<float>(numbers[i]) * static_cast<float>(extent));
        }
    }
    Outcome outcome = moved(call, shape);
    if (!call.text("mode").empty() && call.text("mode") != "nearest")
        outcome.steps = interpolation_cost * outcome.outputs[0].count();
    return outcome;
}

Outcome move_blocks(const Call& call) {
    const Shape& input = call.shape(0, 4);
    const double block = std::max(real(call.integer("blocksize", 1)), 1.0);
    const auto times = [&](std::size_t axis, int power) {
        const double factor = std::pow(block, std::abs(power));
        return as_integer((power > 0) == (call.op() == "DepthToSpace") ? real(input[axis]) * factor
                                                                       : real(input[axis]) / factor);
    };
    Outcome outcome = viewed(call, {input[0], times(1, -2), times(2, 1), times(3, 1)});
    outcome.outputs[0].values.reset();
    return outcome;
}

}  // namespace

Operators layout_operators() {
    return {{"Constant", {Role::constant, constant}},
            {"ConstantOfShape", {Role::constant, constant_of_shape}},
            {"Shape", {Role::constant, shape_of}},
            {"Size", {Role::constant, shape_of}},
            {"Range", {Role::constant, range}},
            {"Identity", {Role::view, identity}},
            {"Dropout", {Role::view, identity}},
            {"Reshape", {Role::view, reshape}},
            {"Flatten", {Role::view, flatten}},
            {"Squeeze", {Role::view, squeeze}},
            {"Unsqueeze", {Role::view, unsqueeze}},
            {"Transpose", {Role::other, transpose, 2}},
            {"Concat", {Role::other, concatenate}},
            {"Split", {Role::other, split_up}},
            {"Slice", {Role::other, slice}},
            {"Gather", {Role::other, gather}},
            {"GatherElements", {Role::other, gather_elements, 2}},
            {"GatherND", {Role::other, gather_slices, 2}},
            {"ScatterND", {Role::other, scatter}},
            {"ScatterElements", {Role::other, scatter}},
            {"Expand", {Role::other, expand}},
            {"Tile", {Role::other, tile}},
            {"Pad", {Role::other, pad}},
            {"Resize", {Role::other, resize}},
            {"Upsample", {Role::other, resize}},
            {"DepthToSpace", {Role::other, move_blocks, 2}},
            {"SpaceToDepth", {Role::other, move_blocks, 2}}};
}

}  // namespace soctwin::networks
