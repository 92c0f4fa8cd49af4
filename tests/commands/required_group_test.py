"""OpenCL refuses a launch whose groups are not of the size that its kernel requires, so no time is predicted for it."""
import pathlib

import pytest

KERNEL = ("__kernel __attribute__((reqd_work_group_size({}, 1, 1)))\n"
          "void halve(__global float* x) {{ x[get_global_id(0)] *= 0.5f; }}\n")
REFUSAL = "requires work-groups of 16 (reqd_work_group_size), and the launch gives 128"
BOARD = ["--platform", "odroid-xu3", "--workload", "halve.yaml"]


@pytest.fixture
def workload(write):
    def with_groups(local, source=KERNEL.format(16), more=""):
        write("halve.cl", source)
        return write("halve.yaml", "source: halve.cl\nbuffers: {x: {type: float, count: 2048, init: random}}\n"
                     f"launches: [{{kernel: halve, global: [2048], local: [{local}], args: [x], "
                     f"demand: {{flops: 1}}}}]\n{more}")
    return with_groups


@pytest.mark.parametrize("command", [["profile", "halve.yaml"], ["simulate", *BOARD], ["optimize", *BOARD],
                                     ["governors", *BOARD], ["sweep", *BOARD, "--vary", "split.big=0.4,0.6"]])
def test_every_command_refuses_it(soctwin, workload, command):
    workload(128)
    assert REFUSAL in soctwin.refusal(*command)


@pytest.mark.parametrize("source, more", [("#define GROUP 16u\n" + KERNEL.format("GROUP"), ""),
                                          ("#ifndef GROUP\n#define GROUP 128\n#endif\n" + KERNEL.format("GROUP"),
                                           "options: -D GROUP=16\n")])
def test_a_macro_may_give_the_size(soctwin, workload, source, more):
    workload(16, source, more)
    soctwin("simulate", *BOARD)
    assert REFUSAL in soctwin.refusal("simulate", *BOARD, "--set", "workload.launches.0.local=[128]")


def test_a_launch_without_a_size_takes_the_required_one(soctwin, workload, write):
    stated = soctwin.json("simulate", *BOARD[:-1], workload(16))
    write("halve.yaml", pathlib.Path("halve.yaml").read_text().replace("local: [16], ", ""))
    assert soctwin.json("simulate", *BOARD) == stated
    assert "does not divide 100" in soctwin.refusal("simulate", *BOARD, "--set", "workload.launches.0.global=[100]")


def test_the_profiler_asks_the_compiler(soctwin, profiler, workload):
    assert REFUSAL in soctwin.refusal("profile", workload(128, KERNEL.format("4 * 4")))


def test_a_size_that_the_compiler_never_sees_is_not_required(soctwin, profiler, workload):
    source = KERNEL.format(16).replace("__kernel ", "__kernel\n#ifdef TUNED\n").replace(")))\n", ")))\n#endif\n")
    soctwin("profile", workload(128, source))


def test_the_required_size_is_profiled(soctwin, profiler, workload):
    assert soctwin.json("profile", workload(16))["launches"][0]["flops"] == 2048
