// The only code that links ONNX and Protocol Buffers, which would slow the start of every run.

#include <onnx/onnx_pb.h>

#include <cstring>

#include "workloads/networks/onnx_graph.hpp"

namespace soctwin::networks {
namespace {

template <typename Stored, typename Listed>
std::vector<double> numbers_of(const std::string& raw, const Listed& listed) {
    if (raw.empty()) return {listed.begin(), listed.end()};
    std::vector<Stored> stored(raw.size() / sizeof(Stored));
    std::memcpy(stored.data(), raw.data(), stored.size() * sizeof(Stored));
    return {stored.begin(), stored.end()};
}

std::vector<double> values_of(const onnx::TensorProto& tensor) {
    const std::string& raw = tensor.raw_data();
    switch (tensor.data_type()) {
        case onnx::TensorProto::FLOAT: return numbers_of<float>(raw, tensor.float_data());
        case onnx::TensorProto::DOUBLE: return numbers_of<double>(raw, tensor.double_data());
        case onnx::TensorProto::INT64: return numbers_of<std::int64_t>(raw, tensor.int64_data());
        case onnx::TensorProto::INT32: return numbers_of<std::int32_t>(raw, tensor.int32_data());
        case onnx::TensorProto::BOOL: return numbers_of<std::uint8_t>(raw, tensor.int32_data());
        default: return {};
    }
}

Tensor tensor_of(const onnx::TensorProto& stored) {
    Tensor tensor{stored.data_type(), {stored.dims().begin(), stored.dims().end()}};
    if (tensor.count() > most_known_values) return tensor;
    std::vector<double> values = values_of(stored);
    if (static_cast<double>(values.size()) == tensor.count()) tensor.values = std::move(values);
    return tensor;
}

OnnxNode node_of(const onnx::NodeProto& stored) {
    const bool is_standard = stored.domain().empty() || stored.domain() == "ai.onnx";
    OnnxNode node{stored.name(),
                  is_standard ? stored.op_type() : stored.domain() + "." + stored.op_type(),
                  {stored.input().begin(), stored.input().end()},
                  {stored.output().begin(), stored.output().end()},
                  {}};
    for (const onnx::AttributeProto& each : stored.attribute()) {
        Attribute& attribute = node.attributes[each.name()];
        attribute.numbers.assign(each.ints().begin(), each.ints().end());
        attribute.numbers.insert(attribute.numbers.end(), each.floats().begin(), each.floats().end());
        if (each.has_i() || each.type() == onnx::AttributeProto::INT)
            attribute.numbers = {static_cast<double>(each.i())};
        if (each.has_f() || each.type() == onnx::AttributeProto::FLOAT) attribute.numbers = {each.f()};
        attribute.text = each.s();
        if (each.has_t()) attribute.tensor = tensor_of(each.t());
    }
    return node;
}

OnnxInput input_of(const onnx::ValueInfoProto& stored) {
    const onnx::TypeProto::Tensor& type = stored.type().tensor_type();
    OnnxInput input{stored.name(), {type.elem_type(), {}}, {}, type.has_shape()};
    for (const onnx::TensorShapeProto::Dimension& dimension : type.shape().dim()) {
        input.tensor.shape.push_back(dimension.dim_value() > 0 ? dimension.dim_value() : -1);
        input.dimension_names.push_back(dimension.dim_param());
    }
    return input;
}

}  // namespace

extern "C" bool soctwin_read_onnx(int descriptor, OnnxGraph& graph) {
    onnx::ModelProto model;
    if (!model.ParseFromFileDescriptor(descriptor)) return false;
    for (const onnx::OperatorSetIdProto& set : model.opset_import()) {
        if (set.domain().empty() || set.domain() == "ai.onnx") graph.opset = set.version();
    }
    const onnx::GraphProto& stored = model.graph();
    for (const onnx::TensorProto& tensor : stored.initializer()) graph.constants[tensor.name()] = tensor_of(tensor);
    for (const onnx::SparseTensorProto& sparse : stored.sparse_initializer())
        graph.constants[sparse.values().name()] = {sparse.values().data_type(),
                                                   {sparse.dims().begin(), sparse.dims().end()}};
    for (const onnx::ValueInfoProto& input : stored.input()) {
        if (graph.constants.count(input.name()) == 0) graph.inputs.push_back(input_of(input));
    }
    for (const onnx::NodeProto& node : stored.node()) graph.nodes.push_back(node_of(node));
    for (const onnx::ValueInfoProto& output : stored.output()) graph.outputs.push_back(output.name());
    return model.opset_import_size() > 0 && !graph.outputs.empty();
}

}  // namespace soctwin::networks
