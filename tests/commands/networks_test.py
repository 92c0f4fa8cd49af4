"""Networks on CPUs, GPUs and an NPU, against cases worked out by hand."""
import itertools
import pathlib

import pytest
from onnx_models import node, save

# The NPU does 1e9 cycles of 32 by 32 multiply-adds a second. The CPU runs only products, at 2e9 multiply-adds a second.
PLATFORM = """devices:
  cpu:
    kind: cpu
    cores: 2
    operating_points: [[500 MHz, 0.5 V], [1 GHz, 1 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 4}
    memory: {l1: {size: 32 KiB}, l2: {size: 1 GiB}}
    layers: {efficiency: 0.5, operation_cost: 0, weight_cost: 0, speed: {int8: 1}, latency: 0, hand_over: 1 ms}
    power: {capacitance: 1 nF}
  npu:
    kind: npu
    cores: 1
    operating_points: [[1 GHz, 1 V]]
    core: {rows: 32, columns: 32, vector_lanes: 1024, scratchpad: 64 MiB}
    layers: {latency: 0, hand_over: 2 ms, unsupported: [Softmax]}
    power: {capacitance: 1 nF, stalled_activity: 0}
  dram: {kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 100 GB/s, latency: 0}
"""
INT8 = "--set", "workload.precision=int8"
SLOW_DRAM = "--set", "platform.devices.dram.bandwidth=1GB/s"


@pytest.fixture
def twin(soctwin, write):
    def run(*flags, command="simulate"):
        return soctwin.json(command, "--platform", write("soc.yaml", PLATFORM), "--workload", "m.onnx", *INT8, *flags)
    return run


def chain(*ops):
    """Each product is 1024 by 64 by 64."""
    names = ["x"] + [f"l{i}" for i in range(len(ops))]
    return save([node(op, f"{source} w" if op == "MatMul" else source, name)
                 for op, source, name in zip(ops, names, names[1:])], {"x": [1024, 64]}, {"w": (64, 64)})


ON_NPU_S = 4 * 1024e-9
ON_CPU_S = 1024 * 64 * 64 / 2e9


def test_a_large_convolution_is_bound_by_the_array(twin):
    save([node("Conv", "x w", pads=[1] * 4)], {"x": [1, 64, 56, 56]}, {"w": (80, 64, 3, 3)})
    # 576 weights a filter are 18 tiles, and 80 filters 3, of which the last is half used.
    result = twin("--split", "npu=1")
    assert result["time_s"] == pytest.approx(18 * 3 * 56 * 56 * 1e-9, rel=1e-4)
    assert result["devices"]["npu"]["energy_j"] == pytest.approx(result["time_s"] * 80 / 96, rel=1e-3)


def test_a_dense_layer_is_bound_by_the_bandwidth(twin):
    save([node("Gemm", "x w")], {"x": [1, 4096]}, {"w": (4096, 4096)})
    assert twin("--split", "npu=1", *SLOW_DRAM)["time_s"] == pytest.approx((4096 * 4096 + 4096) / 1e9, rel=1e-4)


def test_a_depthwise_layer_fits_the_array_poorly(twin):
    save([node("Conv", "x w", pads=[1] * 4, group=96)], {"x": [1, 96, 56, 56]}, {"w": (96, 1, 3, 3)})
    # Three filters of 9 weights lie side by side, and use 27 of 1,024 multipliers.
    assert twin("--split", "npu=1")["time_s"] == pytest.approx(96 / 3 * 56 * 56 * 1e-9, rel=1e-4)


@pytest.mark.parametrize("scratchpad_mib, traffic_mib", [(8, 2 + 1), (2, 2 + 1 + 1), (1, 2 + 1 + 1.5 + 2)])
def test_the_scratchpad_sets_the_traffic(twin, scratchpad_mib, traffic_mib):
    """The input and the output have 2 MiB each, and the weights 1, which half of 1 MiB holds in two pieces."""
    save([node("MatMul", "x w")], {"x": [2048, 1024]}, {"w": (1024, 1024)})
    result = twin("--split", "npu=1", "--set", f"platform.devices.npu.core.scratchpad={scratchpad_mib}MiB")
    assert result["dram_bytes"] == pytest.approx(traffic_mib * 2**20, rel=1e-4)


def test_an_unsupported_layer_falls_back_and_pays_both_hand_overs(twin):
    chain("MatMul", "Softmax", "MatMul")
    result = twin("--split", "npu=1")
    assert [layer["shares"] for layer in result["layers"]] == [{"npu": 1}, {"cpu": 1}, {"npu": 1}]
    assert result["layers"][1]["unsupported"] == {"npu": "Softmax"}
    assert result["time_s"] == pytest.approx(2 * ON_NPU_S + 3e-3, rel=1e-3)
    linked = twin("--split", "npu=1", "--set", "platform.devices.npu.link={bandwidth: 65.536 MB/s}")
    assert linked["time_s"] - result["time_s"] == pytest.approx(2e-3, rel=1e-3)


def test_layers_are_pinned_and_split(twin):
    chain(*["MatMul"] * 4)
    assert twin("--mapping", "l0=cpu,2=npu")["time_s"] == pytest.approx(2 * ON_CPU_S + 2e-3 + 2 * ON_NPU_S, rel=1e-4)
    result = twin("--split", "cpu=1", "--mapping", "l3=cpu:0.25+npu:0.75")
    assert result["layers"][3]["shares"] == pytest.approx({"cpu": 0.25, "npu": 0.75}, abs=0.005)
    assert result["time_s"] == pytest.approx(3.25 * ON_CPU_S + 2e-3, rel=0.005)


def test_the_default_is_the_fastest_of_all_mappings(twin):
    chain("MatMul", "Softmax", "MatMul", "Softmax", "MatMul")
    times_s = [twin("--mapping", f"l0={a},l1=cpu,l2={b},l3=cpu,l4={c}")["time_s"]
               for a, b, c in itertools.product(["cpu", "npu"], repeat=3)]
    assert twin()["time_s"] == pytest.approx(min(times_s)) and min(times_s) < min(times_s[0], times_s[-1])


def test_frames_in_flight_make_a_pipeline(twin):
    chain("MatMul", "MatMul")
    frames = "--mapping", "l0=cpu,l1=npu", "--set", "workload.iterations=100"
    assert twin(*frames)["time_s"] == pytest.approx(100 * (ON_CPU_S + 2e-3 + ON_NPU_S), rel=1e-4)
    piped = twin(*frames, "--set", "workload.in_flight=2")
    assert piped["time_s"] == pytest.approx(100 * ON_CPU_S + 2e-3 + ON_NPU_S, rel=1e-4)


@pytest.mark.parametrize("flags, message", [
    (("--workload", "nets/alexnet", "--split", "npu=1"), "lacks fp32; quantise the network, or add --set"),
    (("--workload", "polybench/gemm", "--split", "npu=0.5"), "runs only the layers of a network"),
    (("--workload", "polybench/gemm", "--mapping", "0=gpu"), "the workload has none"),
    (("--workload", "nets/alexnet", "--mapping", "conv=gpu"), "unknown layer 'conv'"),
    (("--workload", "nets/alexnet", "--mapping", "0=gpu", "--split", "big=1"), "the mapping places every layer"),
    (("--workload", "nets/alexnet", "--set", "platform.devices.npu.layers.unsupported=Sofmax"), "'Softmax'?")])
def test_mistakes_are_named(soctwin, flags, message):
    assert message in soctwin.refusal("simulate", "--platform", "phone", *flags)


ROCK = "--platform", "rock-pi-4", "--workload", "nets/mobilenet-v1"


@pytest.mark.parametrize("flags", [
    ("--objective", "latency"), ("--objective", "energy"), ("--objective", "throughput"),
    ("--objective", "throughput", "--duration", "30s", "--max-temperature", "36C")])
def test_optimize_prints_a_command_that_repeats_its_mapping(soctwin, flags):
    found = soctwin.json("optimize", *ROCK, *flags)
    best = found["best"]
    assert best["meets_limits"] and best["mapping"]
    again = soctwin.rerun(best["command"])
    assert (again["time_s"], again["energy_j"]) == pytest.approx((best["time_s"], best["energy_j"]))
    assert "--duration" in flags or all(baseline["gain"] >= -1e-6 for baseline in found["baselines"].values())


def test_a_pipeline_gets_nearly_the_sum_of_the_devices_rates(soctwin):
    rates_hz = [1 / soctwin.json("simulate", *ROCK, "--split", f"{name}=1")["time_s"]
                for name in ("little", "big", "gpu")]
    best = soctwin.json("optimize", *ROCK, "--objective", "throughput")["result"]
    assert 0.7 * sum(rates_hz) < best["applications"]["network"]["throughput_hz"] < 1.3 * sum(rates_hz)


def test_a_network_works_wherever_a_workload_does(soctwin, write):
    pathlib.Path("elsewhere").mkdir()
    on_rock = "--platform", "rock-pi-4", "--workload", chain("MatMul", "Softmax")
    write("runs.csv", "time_s,split.gpu,frequency_mhz.gpu\n0.01,1,800\n0.03,1,200\n")
    soctwin("calibrate", "workload", "runs.csv", *on_rock, "-o", "elsewhere/fitted.yaml")
    assert soctwin.json("compare", "runs.csv", *on_rock[:3], "elsewhere/fitted.yaml")["time"]["mape"] < 0.05
    soctwin("sweep", *on_rock, "--vary", "workload.precision=fp32,int8", "--vary", "devices=all")
    soctwin("classify", *on_rock)
    soctwin("governors", *on_rock, "--split", "big=1")
    soctwin("simulate", *on_rock, "--split", "dynamic", "-o", "t.h5", "--report", "r.html")
    write("app.yaml", "applications: {see: {frames: 3, tasks: {net: {workload: m.onnx, on: gpu}}}}")
    alone_s = soctwin.json("simulate", *on_rock, "--split", "gpu=1")["time_s"]
    assert soctwin.json("simulate", *on_rock[:3], "app.yaml")["time_s"] == pytest.approx(3 * alone_s)


def test_only_a_network_like_the_measured_ones_gets_an_interval(soctwin):
    assert soctwin.json("simulate", *ROCK, "--split", "gpu=1")["time_interval_s"]
    for flags in ((*ROCK, "--split", "gpu=1", *INT8), (*ROCK, "--split", "big=0.5"),
                  ("--platform", "odroid-xu3", "--workload", "nets/mobilenet-v1", "--split", "gpu=1")):
        assert soctwin.json("simulate", *flags)["time_interval_s"] is None


def two_networks(write, first):
    return write("two.yaml", f"""applications:
  both:
    frames: 2
    tasks:
      one: {first}
      two: {{workload: nets/tiny-yolov3, after: one}}
""")


def test_networks_do_not_share_their_layers_names(soctwin, write):
    result = soctwin.json("simulate", "--platform", "rock-pi-4", "--split", "gpu=1", "--mapping", "norm2=little",
                          "--workload", two_networks(write, "{workload: nets/alexnet}"))
    second = [layer for layer in result["layers"] if layer["name"].startswith("two_")]
    assert len(second) > 13 and all(layer["shares"] == {"gpu": 1} for layer in second)


@pytest.mark.parametrize("objective, figure", [("latency", "time_s"), ("energy", "energy_j")])
def test_the_best_mapping_beside_another_network_repeats_and_beats_its_baselines(soctwin, write, objective, figure):
    found = soctwin.json("optimize", "--platform", "rock-5b", "--objective", objective,
                         "--workload", two_networks(write, "{workload: nets/alexnet, on: gpu}"))
    assert soctwin.rerun(found["best"]["command"])[figure] == pytest.approx(found["best"][figure])
    assert all(1 - 1e-3 <= each[figure] / found["best"][figure] < 5 for each in found["baselines"].values())


def test_no_path_gives_an_npu_what_it_cannot_run(soctwin, write):
    phone = "--platform", "phone", "--workload"
    table = write("runs.csv", "split.npu,time_s\n1,0.01\n")
    assert "lacks fp32" in soctwin.refusal("compare", table, *phone, "nets/mobilenet-v1")
    assert "only the layers" in soctwin.refusal("simulate", *phone, "polybench/2mm", "--split", "gpu=1",
                                                "--set", "kernel_split={mm2_first: {npu: 1}}")
    mixed = write("mixed.yaml", "applications: {a: {tasks: {k: {workload: polybench/gemm}, "
                                "n: {workload: {extends: nets/alexnet, precision: int8}}}}}")
    assert "for the task 'k'" in soctwin.refusal("simulate", *phone, mixed, "--split", "npu=1")


def test_a_recurrent_layer_reads_weights_that_do_not_fit_at_each_step(twin):
    save([node("RNN", "x w r", hidden_size=8192)], {"x": [10, 1, 8192]}, {"w": (1, 8192, 8192), "r": (1, 8192, 8192)})
    assert twin("--split", "npu=1", *SLOW_DRAM)["time_s"] == pytest.approx((128 + 9 * 96) * 2**20 / 1e9, rel=0.01)


def test_the_default_mapping_does_not_wait_for_a_cpu_to_wake(soctwin):
    flags = ("simulate", "--platform", "phone", "--workload", "nets/resnet-50", *INT8,
             "--set", "platform.devices.npu.layers.unsupported=[Softmax]")
    assert soctwin.json(*flags)["time_s"] <= soctwin.json(*flags, "--devices", "gpu,npu")["time_s"] * (1 + 1e-9)


def test_a_larger_array_draws_more(soctwin):
    def npu_j(rows):
        return soctwin.json("simulate", "--platform", "phone", "--workload", "nets/mobilenet-v1", *INT8, "--split",
                            "npu=1", "--set", f"platform.devices.npu.core.rows={rows}")["devices"]["npu"]["energy_j"]
    assert npu_j(1024) > 2 * npu_j(64)
