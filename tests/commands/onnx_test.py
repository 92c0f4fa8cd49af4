"""ONNX files become layers."""
import os
import pathlib
import random
import subprocess

import numpy
import onnx
import pytest
from onnx_models import account, node, save

ROOT = pathlib.Path(__file__).resolve().parents[2]
IMAGE = {"x": [2, 8, 11, 13]}


@pytest.mark.parametrize("name", ["bvlc_alexnet", "densenet121", "resnet50", "shufflenet", "vgg19"])
def test_the_zoos_multiply_adds_are_those_that_onnx_infers(soctwin, name):
    path = pathlib.Path(os.environ.get("SOCTWIN_DATA", ""), "onnx-light", f"light_{name}.onnx")
    if not path.exists():
        pytest.skip("needs $SOCTWIN_DATA/onnx-light")
    profile = soctwin.json("profile", path)
    assert profile["macs"] == sum(layer["macs"] for layer in profile["layers"]) == account(path)[0]


def test_the_bundled_networks_are_the_scripts_and_have_their_papers_sizes(soctwin, folder):
    subprocess.check_call([ROOT / "scripts/make_networks.py", folder])
    for bundled in (ROOT / "workloads/nets").glob("*.onnx"):
        assert (folder / bundled.name).read_bytes() == bundled.read_bytes()
    assert all((ROOT / "workloads/nets" / made.name).exists() for made in folder.glob("*.onnx"))
    for name, macs in {"mobilenet-v1": 569e6, "resnet-50": 3.8e9, "tiny-yolov3": 5.56e9 / 2}.items():
        assert soctwin.json("profile", f"nets/{name}")["macs"] == pytest.approx(macs, rel=0.02)


@pytest.mark.parametrize("nodes, weights", [
    ([node("Conv", "x w", strides=[2, 3], dilations=[2, 1], pads=[1, 0, 2, 1], group=2)], {"w": (6, 4, 3, 2)}),
    ([node("Conv", "x w", strides=[2, 2], auto_pad="SAME_UPPER", group=8)], {"w": (16, 1, 5, 5)}),
    ([node("ConvTranspose", "x w", strides=[2, 2], pads=[1] * 4, output_padding=[1, 0], group=2)], {"w": (8, 3, 3, 3)}),
    ([node("MaxPool", "x", kernel_shape=[2, 4], strides=[2, 2], ceil_mode=1)], {}),
    ([node("MatMul", "x w")], {"w": (8, 13, 5)}),
    ([node("MatMul", "x w")], {"w": (13,)}),
    ([node("Flatten", "x", "f", axis=-2), node("Gemm", "f w", transB=1)], {"w": (7, 143)}),
    ([node("Slice", "x a b c d")], {"a": [-1, 1], "b": [-2**62, 2**62], "c": [3, 1], "d": [-2, 3]}),
    ([node("Pad", "x p")], {"p": [0, 0, 1, 2, 0, 0, 3, -1]}),
    ([node("Resize", "x  s")], {"s": numpy.array([1, 1, 1.5, 0.5], "f")}),
    ([node("Split", "x s", "a b", axis=1), node("Concat", "b a b", axis=-3)], {"s": [3, 5]}),
    ([node("Gather", "x i", axis=2)], {"i": [[0, 1, 2], [3, 4, -1]]}),
    ([node("ReduceMean", "x", "r", axes=[-1, 1], keepdims=0), node("Unsqueeze", "r a", "u"), node("Tile", "u t")],
     {"a": [0, -1], "t": [2, 1, 3, 4]}),
    ([node("DepthToSpace", "x", "d", blocksize=2), node("Transpose", "d", "t", perm=[0, 2, 3, 1]),
      node("MatMul", "t w")], {"w": (2, 9)}),
    ([node("TopK", "x k", "y i")], {"k": [4]})])
def test_shapes_are_those_that_onnx_infers(soctwin, nodes, weights):
    macs, elements = account(save(nodes, IMAGE, weights))
    profile = soctwin.json("profile", "m.onnx")
    assert elements > 0 and (profile["macs"], profile["layers"][-1]["output_bytes"]) == (macs, 4 * elements)


def transformer_block():
    """Four heads of 16, with the shape arithmetic, the normalisation and the GELU that PyTorch writes out."""
    nodes = [node("Shape", "x", "s"), node("Slice", "s zero two", "lead"), node("Concat", "lead heads", "cut", axis=0)]
    for name, order in ("q", [0, 2, 1, 3]), ("k", [0, 2, 3, 1]), ("v", [0, 2, 1, 3]):
        nodes += [node("MatMul", "x w", name), node("Reshape", f"{name} cut", f"{name}4"),
                  node("Transpose", f"{name}4", f"{name}t", perm=order)]
    nodes += [node("MatMul", "qt kt", "scores"), node("Div", "scores c", "scaled"), node("Softmax", "scaled", "p"),
              node("MatMul", "p vt", "o"), node("Transpose", "o", "ot", perm=[0, 2, 1, 3]),
              node("Reshape", "ot s", "h"),
              node("ReduceMean", "h", "mean", axes=[-1]), node("Sub", "h mean", "d"), node("Pow", "d c", "d2"),
              node("ReduceMean", "d2", "var", axes=[-1]), node("Sqrt", "var", "sd"), node("Div", "d sd", "n"),
              node("MatMul", "n w", "up"), node("Erf", "up", "e"), node("Mul", "up e")]
    return save(nodes, {"x": ["batch", "sequence length", 64]},
                {"w": (64, 64), "c": (), "zero": [0], "two": [2], "heads": [4, -1]})


def test_attention_with_dynamic_dimensions(soctwin):
    assert "--set workload.sizes.batch=1" in soctwin.refusal("profile", transformer_block())
    sizes = "--set", "workload.sizes.batch=3", "--set", "workload.sizes.sequence_length=10"
    profile = soctwin.json("profile", "m.onnx", *sizes)
    assert profile["macs"] == 4 * 30 * 64 * 64 + 2 * 3 * 4 * 10 * 10 * 16
    assert [layer["operators"] for layer in profile["layers"][-3:]] == [
        ["ReduceMean", "Sub", "Pow", "Sqrt", "Div"], ["MatMul"], ["Erf", "Mul"]]
    assert soctwin.json("profile", "m.onnx", "--set", "workload.inputs.x=[3,10,64]") == profile
    assert "'batch'" in soctwin.refusal("profile", "m.onnx", *sizes, "--set", "workload.sizes.btach=2")


@pytest.mark.parametrize("nodes, inputs, weights, macs", [
    ([node("Einsum", "a b", equation="bhid, bhjd -> bhij")], {"a": [2, 3, 5, 7], "b": [2, 3, 11, 7]}, {}, 2310),
    ([node("Attention", "q k k", q_num_heads=4, kv_num_heads=2)], {"q": [1, 5, 32], "k": [1, 7, 16]}, {}, 2240),
    ([node("LSTM", "x w r")], {"x": [10, 2, 6]}, {"w": (1, 32, 6), "r": (1, 32, 8)}, 10 * 2 * 32 * 14),
    ([node("Conv", "x w")], {"x": [1, 2, 5, 5, 5]}, {"w": (3, 2, 3, 3, 3)}, 27 * 3 * 54)])
def test_other_products_by_hand(soctwin, nodes, inputs, weights, macs):
    assert soctwin.json("profile", save(nodes, inputs, weights, opset=23))["macs"] == macs


def test_a_normalisation_folds_and_a_residual_fuses(soctwin):
    save([node("Conv", "x w", "a"), node("BatchNormalization", "a c c c c", "b"), node("Relu", "b", "r"),
          node("Conv", "r w", "d"), node("Add", "d r", "s"), node("Sigmoid", "s", "g"), node("Mul", "s g")],
         IMAGE, {"w": (8, 8, 1, 1), "c": (8,)})
    layers = soctwin.json("profile", "m.onnx")["layers"]
    assert [layer["operators"] for layer in layers] == [["Conv", "Relu"], ["Conv", "Add", "Sigmoid", "Mul"]]
    assert [layer["output_bytes"] for layer in layers] == [4 * 2288] * 2 and layers[1]["weight_bytes"] == 4 * 64


def test_the_precision_is_the_files_or_the_users(soctwin):
    def only_layer(*flags):
        (layer,) = soctwin.json("profile", "m.onnx", *flags)["layers"][-1:]
        return layer["precision"], layer["output_bytes"] / 2288

    save([node("Conv", "x w")], IMAGE, {"w": (8, 8, 1, 1)}, element=onnx.TensorProto.FLOAT16)
    assert only_layer() == ("fp16", 2) and only_layer("--set", "workload.precision=int8") == ("int8", 1)
    weights = {"w8": numpy.zeros((8, 8, 1, 1), "int8"), "s": ()}
    save([node("QuantizeLinear", "x s", "q"), node("DequantizeLinear", "q s", "d"),
          node("DequantizeLinear", "w8 s", "w"), node("Conv", "d w", "c"), node("QuantizeLinear", "c s", "o"),
          node("DequantizeLinear", "o s")], IMAGE, weights)
    assert only_layer() == ("int8", 1)
    save([node("DequantizeLinear", "w8 s", "w"), node("Conv", "x w")], IMAGE, weights)
    assert only_layer() == ("fp32", 4)


@pytest.mark.parametrize("nodes, weights, message", [
    ([node("NonZero", "x", "n"), node("Frob", "n", domain="acme")], {}, "'NonZero' (node 'n'), 'acme.Frob' (node 'y')"),
    ([node("Conv", "x w")], {"w": (4, 3, 1, 1)}, "the Conv 'y' cannot combine [2, 8, 11, 13] with [4, 3, 1, 1]"),
    ([node("Conv", "x w", strides=[0, 1])], {"w": (4, 8, 1, 1)}, "strides [0, 1]"),
    ([node("Reshape", "x x")], {}, "depends on the values of 'x'"),
    ([node("Relu", "lost")], {}, "needs 'lost'"),
    ([node("Identity", "x")], {}, "nothing to run")])
def test_what_cannot_be_followed_is_named(soctwin, nodes, weights, message):
    assert message in soctwin.refusal("simulate", "--platform", "phone", "--workload", save(nodes, IMAGE, weights))


def test_a_damaged_file_never_crashes(soctwin, folder):
    whole = pathlib.Path(transformer_block()).read_bytes()
    for content in b"", whole[:len(whole) // 2], b"version https://git-lfs":
        (folder / "m.onnx").write_bytes(content)
        assert "m.onnx: it is no ONNX model" in soctwin.refusal("profile", "m.onnx")
    draws = random.Random(1)
    for _ in range(100):
        damaged = bytearray(whole)
        damaged[draws.randrange(len(whole))] = draws.choice([0, 1, 3, 127, draws.randrange(256)])
        (folder / "m.onnx").write_bytes(damaged)
        words = soctwin.path, "profile", "m.onnx", "--set", "workload.inputs.x=[1,9,64]"
        assert subprocess.run(words, capture_output=True).returncode in (0, 2)


@pytest.mark.parametrize("inputs, values, policy, elements", [
    ("x  s", numpy.array([1, 1, 0.7, 0.7], "f"), {}, 7 * 14),
    ("x   s", [5, 5], {"axes": [2, 3], "keep_aspect_ratio_policy": "not_larger"}, 3 * 5),
    ("x   s", [5, 5], {"axes": [2, 3], "keep_aspect_ratio_policy": "not_smaller"}, 5 * 10)])
def test_a_resize_rounds_as_the_standard_says(soctwin, inputs, values, policy, elements):
    save([node("Resize", inputs, **policy)], {"x": [1, 1, 10, 20]}, {"s": values}, opset=18)
    assert soctwin.json("profile", "m.onnx")["layers"][0]["output_bytes"] == 4 * elements


@pytest.mark.parametrize("flags, precision, size", [((), "int8", 1), (("--set", "workload.precision=fp32"), "fp32", 4)])
def test_quantised_weights_keep_their_size_when_rearranged(soctwin, flags, precision, size):
    save([node("DequantizeLinear", "x s", "a"), node("DequantizeLinear", "w s", "b"), node("Transpose", "b", "t"),
          node("MatMul", "a t", "m"), node("QuantizeLinear", "m s")],
         {"x": [3, 16]}, {"w": (8, 16), "s": numpy.float32(1)}, element=onnx.TensorProto.UINT8)
    [layer] = soctwin.json("profile", "m.onnx", *flags)["layers"]
    assert [layer[key] for key in ("precision", "weight_bytes", "input_bytes")] == [precision, 128 * size, 48 * size]


def test_a_cast_of_an_image_to_reals_is_work_on_reals(soctwin):
    save([node("Cast", "x", to=onnx.TensorProto.FLOAT)], IMAGE, element=onnx.TensorProto.UINT8)
    assert soctwin.json("profile", "m.onnx")["layers"][0]["precision"] == "fp32"
