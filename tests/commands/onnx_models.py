"""Small ONNX models for the tests, and an account of a model that is independent of soctwin's."""
import math

import numpy
import onnx
from onnx import helper, numpy_helper

FLOAT = onnx.TensorProto.FLOAT


def node(op, inputs, outputs="y", **attributes):
    return helper.make_node(op, inputs.split(" "), outputs.split(), outputs.split()[0], **attributes)


def save(nodes, inputs, weights=(), opset=17, element=FLOAT, path="m.onnx"):
    """A weight is given by its shape, as a tuple, or else by its values."""
    constants = [onnx.TensorProto(name=name, data_type=element, dims=value, data_location=onnx.TensorProto.EXTERNAL)
                 if isinstance(value, tuple) else numpy_helper.from_array(numpy.array(value), name)
                 for name, value in dict(weights).items()]
    graph = helper.make_graph(nodes, "test", [helper.make_tensor_value_info(name, element, shape)
                                              for name, shape in inputs.items()],
                              [onnx.ValueInfoProto(name=nodes[-1].output[0])], constants)
    with open(path, "wb") as file:
        file.write(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)]).SerializeToString())
    return path


def account(path):
    """The multiply-adds, and the elements of the first output, by ONNX's own shape inference."""
    model = onnx.shape_inference.infer_shapes(onnx.load(str(path), load_external_data=False), data_prop=True)
    graph = model.graph
    shapes = {value.name: [each.dim_value for each in value.type.tensor_type.shape.dim]
              for value in [*graph.value_info, *graph.input, *graph.output]}
    shapes.update({tensor.name: list(tensor.dims) for tensor in graph.initializer})
    macs = 0
    for each in graph.node:
        if each.op_type in ("Conv", "ConvTranspose"):
            counted = each.output[0] if each.op_type == "Conv" else each.input[0]
            macs += math.prod(shapes[counted]) * math.prod(shapes[each.input[1]][1:])
        if each.op_type in ("Gemm", "MatMul"):
            macs += math.prod(shapes[each.output[0]]) * shapes[each.input[0]][-1]
    return macs, math.prod(shapes[graph.output[0].name])
