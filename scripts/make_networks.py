#!/usr/bin/python3
"""make_networks.py DIR: writes the bundled networks, from their published architectures and without weights."""
import pathlib
import sys
from typing import Any, Callable

from onnx import TensorProto, helper  # type: ignore


class Network:
    """Builds a graph layer by layer. A layer's output has the layer's name."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.channels = {"image": 3}

    def weights(self, name: str, *shape: int) -> str:
        self.constants.append(TensorProto(name=name, data_type=TensorProto.FLOAT, dims=shape,
                                          data_location=TensorProto.EXTERNAL))
        return name

    def add(self, op: str, name: str, *inputs: str, channels: int = 0, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(op, inputs, [name], name, **attributes))
        self.channels[name] = channels or self.channels[inputs[0]]
        return name

    def activate(self, source: str, op: str | None) -> str:
        return self.add(op, f"{source}_{op.lower()}", source) if op else source

    def conv(self, name: str, source: str, filters: int, size: int, stride: int = 1, groups: int = 1,
             pad: int | None = None, then: str | None = "Relu") -> str:
        shape = filters, self.channels[source] // groups, size, size
        self.add("Conv", name, source, self.weights(f"{name}_w", *shape), self.weights(f"{name}_b", filters),
                 channels=filters, strides=[stride] * 2, group=groups, pads=[size // 2 if pad is None else pad] * 4)
        return self.activate(name, then)

    def pool(self, name: str, source: str, size: int, stride: int, pads: tuple[int, ...] = (0, 0, 0, 0)) -> str:
        return self.add("MaxPool", name, source, kernel_shape=[size] * 2, strides=[stride] * 2, pads=pads)

    def dense(self, name: str, source: str, inputs: int, outputs: int, then: str | None = "Relu") -> str:
        self.add("Gemm", name, self.add("Flatten", f"{name}_flat", source), self.weights(f"{name}_w", inputs, outputs),
                 self.weights(f"{name}_b", outputs), channels=outputs)
        return self.activate(name, then)

    def classify(self, source: str, classes: int = 1000) -> list[str]:
        pooled = self.add("GlobalAveragePool", "pool", source)
        return [self.add("Softmax", "softmax", self.dense("fc", pooled, self.channels[source], classes, None))]


def alexnet(net: Network) -> list[str]:
    """Krizhevsky et al., 2012, in two groups."""
    x = net.pool("pool1", net.add("LRN", "norm1", net.conv("conv1", "image", 96, 11, 4, pad=0), size=5), 3, 2)
    x = net.pool("pool2", net.add("LRN", "norm2", net.conv("conv2", x, 256, 5, groups=2), size=5), 3, 2)
    x = net.conv("conv5", net.conv("conv4", net.conv("conv3", x, 384, 3), 384, 3, groups=2), 256, 3, groups=2)
    x = net.dense("fc7", net.dense("fc6", net.pool("pool5", x, 3, 2), 256 * 6 * 6, 4096), 4096, 4096)
    return [net.add("Softmax", "softmax", net.dense("fc8", x, 4096, 1000, None))]


def mobilenet_v1(net: Network) -> list[str]:
    """Howard et al., 2017, at width 1."""
    x = net.conv("conv0", "image", 32, 3, 2)
    for block, filters in enumerate([64, 128, 128, 256, 256] + [512] * 6 + [1024] * 2, 1):
        channels = net.channels[x]
        x = net.conv(f"dw{block}", x, channels, 3, 2 if block in (2, 4, 6, 12) else 1, channels)
        x = net.conv(f"pw{block}", x, filters, 1)
    return net.classify(x)


def resnet_50(net: Network) -> list[str]:
    """He et al., 2016. As there, a stage's stride is in its first convolution."""
    x = net.pool("pool1", net.conv("conv1", "image", 64, 7, 2), 3, 2, (1, 1, 1, 1))
    for stage, units in enumerate([3, 4, 6, 3], 2):
        width = 16 << stage
        for unit in "abcdef"[:units]:
            name, stride = f"res{stage}{unit}", 2 if unit == "a" and stage > 2 else 1
            inner = net.conv(f"{name}_2", net.conv(f"{name}_1", x, width, 1, stride), width, 3)
            inner = net.conv(f"{name}_3", inner, 4 * width, 1, then=None)
            if unit == "a":
                x = net.conv(f"{name}_shortcut", x, 4 * width, 1, stride, then=None)
            x = net.activate(net.add("Add", f"{name}_sum", inner, x), "Relu")
    return net.classify(x)


def tiny_yolov3(net: Network) -> list[str]:
    """Redmon and Farhadi, 2018: the layers of Darknet's yolov3-tiny."""
    def conv(number: int, source: str, filters: int, size: int) -> str:
        return net.conv(f"conv{number}", source, filters, size, then="LeakyRelu" if filters != 255 else "Sigmoid")

    x = fine = "image"
    for number in range(1, 6):
        fine = conv(number, x, 8 << number, 3)
        x = net.pool(f"pool{number}", fine, 2, 2)
    x = conv(8, conv(7, net.pool("pool6", conv(6, x, 512, 3), 2, 1, (0, 0, 1, 1)), 1024, 3), 256, 1)
    coarse_boxes = conv(10, conv(9, x, 512, 3), 255, 1)
    net.constants.append(helper.make_tensor("twice", TensorProto.FLOAT, [4], [1, 1, 2, 2]))
    x = net.add("Resize", "upsample", conv(11, x, 128, 1), "", "twice")
    x = net.add("Concat", "join", x, fine, channels=384, axis=1)
    return [coarse_boxes, conv(13, conv(12, x, 256, 3), 255, 1)]


def small_classifier(net: Network) -> list[str]:
    """Made up, for OPTiC's first case study, whose layers the paper does not give."""
    x = "image"
    for number in range(1, 4):
        x = net.pool(f"pool{number}", net.conv(f"conv{number}", x, 16 << number, 5), 2, 2)
    return net.classify(x, 128)


SIDES: dict[Callable[[Network], list[str]], int] = {
    alexnet: 227, mobilenet_v1: 224, resnet_50: 224, tiny_yolov3: 416, small_classifier: 256}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for build, side in SIDES.items():
        network = Network(side)
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in build(network)]
        image = helper.make_tensor_value_info("image", TensorProto.FLOAT, ["batch", 3, side, side])
        graph = helper.make_graph(network.nodes, build.__name__, [image], outputs, network.constants)
        model = helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])
        pathlib.Path(sys.argv[1], build.__name__.replace("_", "-") + ".onnx").write_bytes(model.SerializeToString())
