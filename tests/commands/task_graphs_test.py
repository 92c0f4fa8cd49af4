"""What works for a list of launches works for a task graph."""
import pytest

BOARD = ["--platform", "odroid-xu3-fanless"]
FITTED = """
launches: [{kernel: k, global: [65536], local: [64], demand: {flops: 20000}}]
corrections: {odroid-xu3-fanless: {gpu: {compute: {fitted: 2, error: 0.4}}}}
"""
TWO_STAGES = """
applications:
  app:
    frames: 5
    tasks:
      prepare: {host_cycles: 2e7, on: cpu}
      multiply: {workload: polybench/gemm, sizes: {n: 256}, repeat: 1, after: prepare}
      blur: {workload: polybench/2dconv, sizes: {n: 1024}, repeat: 1, after: multiply}
"""


def one_task(write, workload):
    return write("graph.yaml", f"applications: {{a: {{tasks: {{t: {{workload: {workload}}}}}}}}}")


@pytest.mark.parametrize("objective", ["time", "energy"])
def test_one_task_has_the_plain_workloads_optimum(soctwin, write, objective):
    plain, graph = (soctwin.json("optimize", *BOARD, "--workload", workload, "--objective", objective)
                    for workload in ["polybench/atax", one_task(write, "polybench/atax")])
    for key in ["split", "frequency_mhz", "time_s", "energy_j"]:
        assert graph["best"][key] == plain["best"][key]
    assert graph["baselines"].keys() == plain["baselines"].keys()


@pytest.mark.parametrize("flags", [["--objective", "energy"], ["--per-kernel"], ["--devices", "little,gpu"]])
def test_a_graphs_best_setting_beats_each_device_alone_and_its_command_repeats_it(soctwin, write, flags):
    graph = [*BOARD, "--workload", write("graph.yaml", TWO_STAGES)]
    best = soctwin.json("optimize", *graph, *flags)["best"]
    again = soctwin.rerun(best["command"])
    assert (again["time_s"], again["energy_j"]) == (best["time_s"], best["energy_j"])
    figure = "energy_j" if "energy" in flags else "time_s"
    devices = flags if "--devices" in flags else []
    for device in best["split"]:
        assert best[figure] <= soctwin.json("simulate", *graph, *devices, "--split", f"{device}=1")[figure]


def test_a_scheduler_leaves_no_shares_to_choose(soctwin):
    assert "would change nothing" in soctwin.refusal("optimize", *BOARD, "--workload", "apps/camera", "--per-kernel")


def test_uncertainty_draws_the_fitted_numbers_of_a_tasks_workload(soctwin, write):
    plain, graph = (soctwin.json("simulate", *BOARD, "--workload", workload, "--split", "gpu=1", "--uncertainty", 20)
                    for workload in [write("fitted.yaml", FITTED), one_task(write, "fitted.yaml")])
    interval = graph["uncertainty"]["time_s"]
    assert interval == plain["uncertainty"]["time_s"]
    assert interval["high"] > 1.3 * interval["low"]


def test_a_plug_in_splits_a_task_as_it_splits_the_plain_workload(soctwin, write):
    splitter = soctwin.path.with_name("pace_splitter.so")
    plain, graph, dynamic = (soctwin.json("simulate", *BOARD, "--workload", workload, "--split", split)["time_s"]
                             for workload, split in [("polybench/gemm", splitter),
                                                     (one_task(write, "polybench/gemm"), splitter),
                                                     ("graph.yaml", "dynamic")])
    assert graph == plain != dynamic


def test_optimize_refuses_a_misspelt_device_as_bad_input(soctwin, write):
    graph = write("graph.yaml", TWO_STAGES.replace("on: cpu", "on: cpuu"))
    assert "unknown device 'cpuu'" in soctwin.refusal("optimize", *BOARD, "--workload", graph)


THREE_KERNELS = """
applications:
  a:
    frames: 3
    tasks:
      x: {workload: polybench/gemm, sizes: {n: 256}, repeat: 1}
      y: {workload: polybench/2dconv, sizes: {n: 1024}, repeat: 1, after: x}
      z: {workload: polybench/syrk, sizes: {n: 256}, repeat: 1, after: x}
"""


def test_naming_the_default_devices_does_not_change_the_optimum(soctwin, write):
    command = ["optimize", *BOARD, "--workload", write("graph.yaml", THREE_KERNELS), "--objective", "energy"]
    assert soctwin.json(*command, "--devices", "big,gpu")["best"]["split"] == soctwin.json(*command)["best"]["split"]


def test_shares_by_kernel_leave_a_tasks_own_split_alone(soctwin, write):
    graph = write("graph.yaml", THREE_KERNELS.replace("polybench/syrk,", "polybench/gemm, split: {big: 1},"))
    result = soctwin.json("simulate", *BOARD, "--workload", graph, "--split", "gpu=1",
                          "--set", "kernel_split.gemm={gpu: 1}")
    assert result["devices"]["big"]["work_groups"] == 3 * 256


def test_the_table_says_when_the_answer_is_the_balanced_split(soctwin, write):
    command = ["optimize", *BOARD, "--workload", write("graph.yaml", THREE_KERNELS)]
    assert "--split gpu" not in soctwin.json(*command)["best"]["command"]
    assert "The best split is 'balanced'" in soctwin(*command).stdout
