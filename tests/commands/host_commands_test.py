"""A host program's commands in the twin, against times worked out by hand."""
import pytest

# The GPU does a launch's 1e8 flops in 0.1 s, and the CPU, which is the host, in 0.05 s.
CARD = """extends: {fixtures}/synthetic-soc.yaml
devices:
  dram: {{bandwidth: 1000 GB/s}}
  card: {{kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 20 GB/s, latency: 0}}
  cpu: {{attached_to: dram}}
  gpu: {{attached_to: card, link: {{bandwidth: 1 GB/s, latency: 1 ms}}}}
runtime: {{merge_rate: 2 GB/s}}
"""
LAUNCHES = "launches: [{kernel: k, global: [1000], local: [10], demand: {flops: 1e5}}]\n"


@pytest.fixture
def card(write, fixtures):
    return "--platform", write("card.yaml", CARD.format(fixtures=fixtures))


@pytest.fixture
def simulate(soctwin, write, card):
    def run(commands, split="gpu=1", *flags, more=""):
        write("w.yaml", f"{LAUNCHES}commands: {commands}\n{more}")
        return soctwin.json("simulate", *card, "--workload", "w.yaml", "--split", split, *flags)
    return run


@pytest.mark.parametrize("commands, time_s", [
    ("[{launch: 0}]", 0.1),
    ("[{launch: 0, host_cycles: 3e7, sleep: 5 ms}]", 0.135),
    ("[{launch: 0}, {host_cycles: 3e7}]", 0.1),
    ("[{launch: 0}, {host_cycles: 3e8}]", 0.3),
    ("[{launch: 0}, {wait: 1}, {host_cycles: 3e7}]", 0.13),
    ("[{launch: 0}, {launch: 0}, {wait: 1, except: 1}, {sleep: 150 ms}]", 0.25),
    ("[{write: 5e7}, {launch: 0}, {read: 2e7}]", 0.051 + 0.1 + 0.021),
    ("[{launch: 0}, {write: 5e7, queue: 2}]", 0.1),
    ("[{write: 50 MB, queue: 2}, {launch: 0, host_cycles: 1e6}]", 0.101),
    ("[{launch: 0}, {wait: 1, queue: 2}, {read: 5e7, queue: 2}]", 0.151),
    ("[{launch: 0}, {launch: 0, queue: 2}]", 0.2),
    ("[{launch: 0}, {map: 1e7}, {unmap: 1e7}, {copy: 1e8}, {fill: 1e8}]", 0.1 + 2 * 0.011 + 0.01 + 0.005),
    ("[{launch: 0, global: [3000]}, {launch: 0}]", 0.4),
    ("[{repeat: 3, commands: [{sleep: 10 ms}, {repeat: 2, commands: [{launch: 0}]}, {wait: 1}]}]", 0.63),
    # Each copy but the first hides behind the kernel before it.
    ("[{repeat: 4, commands: [{write: 5e7, queue: 2}, {wait: 2, queue: 1}, {launch: 0}]}]", 0.451)])
def test_on_a_card(simulate, commands, time_s):
    assert simulate(commands)["time_s"] == pytest.approx(time_s, rel=1e-6)


def test_a_cpu_copies_in_memory_and_maps_for_nothing(simulate):
    result = simulate("[{write: 1e8}, {launch: 0}, {map: 1e8}, {unmap: 1e8}, {read: 2e7}]", "cpu=1")
    assert result["time_s"] == pytest.approx(0.05 + 0.05 + 0.01)
    assert result["devices"]["cpu"]["transfer_s"] == pytest.approx(0.06)


def test_each_device_of_a_split_gets_the_input_and_gives_its_share(simulate):
    devices = simulate("[{write: 1e8}, {launch: 0}, {read: 1e8}]", "cpu=0.6,gpu=0.4")["devices"]
    assert devices["gpu"]["transfer_s"] == pytest.approx(0.101 + 0.041)
    assert devices["cpu"]["transfer_s"] == pytest.approx(0.05 + 0.03)


def test_a_recorded_program_waits_for_a_split_launch_and_hands_its_data_over(simulate, soctwin, write, card):
    write("k.cl", "kernel void k(global float* a) { a[get_global_id(0)] = 1; }")
    write("w.yaml", "source: k.cl\nrecorded_from: [./app, a b]\nbuffers: {a: {type: float, count: 1e7}}\n"
          "launches: [{kernel: k, global: [1e7], local: [1000], args: [a], demand: {flops: 10}}]\n"
          "commands: [{launch: 0}, {sleep: 1 s}]")

    def time_s(split):
        return soctwin.json("simulate", *card, "--workload", "w.yaml", "--split", split)["time_s"]
    assert time_s("gpu=1") == pytest.approx(1)
    assert time_s("cpu=0.5") == pytest.approx(1 + 0.05 + 2 * 4e7 / 2e9 + 2 * (1e-3 + 4e7 / 1e9), rel=1e-4)
    command = soctwin.json("optimize", *card, "--workload", "w.yaml")["split_command"]
    assert command.startswith("soctwin-bridge split --platform card.yaml --split ")
    assert command.endswith(" -- ./app 'a b'")


def test_iterations_durations_and_tasks_repeat_the_commands(simulate, soctwin, write, card):
    commands = "[{launch: 0}, {wait: 1}, {sleep: 150 ms}]"
    assert simulate(commands, more="iterations: 4")["time_s"] == pytest.approx(1)
    assert simulate(commands, "gpu=1", "--duration", "10s")["sustained"]["last_hz"] == pytest.approx(4)
    assert simulate(commands, "gpu=1", "--set", "kernels_only=true")["time_s"] == pytest.approx(0.1)
    write("two.yaml", "applications: {a: {tasks: {x: {workload: w.yaml, on: gpu}, y: {workload: w.yaml, on: gpu}}}}")
    assert soctwin.json("simulate", *card, "--workload", "two.yaml")["time_s"] == pytest.approx(0.35)


@pytest.mark.parametrize("split", ["balanced", "dynamic", "guided"])
def test_every_way_to_split_runs_all_the_work(simulate, split):
    result = simulate("[{repeat: 5, commands: [{launch: 0}, {launch: 0, queue: 2, global: [2000]}, {wait: 2}]}]", split)
    assert sum(result["devices"][name]["work_groups"] for name in ("cpu", "gpu")) == 5 * 300
    assert 0.499 < result["time_s"] < 0.56


def test_the_balancer_counts_the_copies(simulate):
    assert simulate("[{write: 1e9}, {launch: 0}]", "balanced")["devices"]["gpu"]["work_groups"] == 0


def test_a_file_of_commands_may_pass_the_limits_of_a_workload(simulate, soctwin, write, card):
    lines = ["- {launch: 0}\n"] + [f"- {{wait: 1, sleep: {i % 3 + 1} ms}}\n" for i in range(45000)]
    write("commands.yaml", "".join(lines))
    assert simulate("{file: commands.yaml}")["time_s"] == pytest.approx(90.099)
    write("commands.yaml", "".join(lines) + "- {raed: 4}\n")
    message = soctwin.refusal("simulate", *card, "--workload", "w.yaml")
    assert "commands.yaml:45002" in message and "'read'" in message


@pytest.mark.parametrize("commands, message", [
    ("[{launch: 1}]", "'1' is out of range"), ("[{sleep: 1 ms}]", "no command launches 'k'"),
    ("[launch]", "a command is a map"),
    ("[{launch: 0, global: [1000, 2]}]", "as many numbers"), ("[{launch: 0, global: [1005]}]", "does not divide"),
    ("[{launch: 0}, {read: 1, write: 1}]", "several commands"), ("[{launch: 0, queue: 65}]", "64"),
    ("[{repeat: 1e5, commands: [{repeat: 1e5, commands: [{launch: 0}]}]}]", "the limit is 1e+08")])
def test_mistakes_are_named(soctwin, write, card, commands, message):
    write("w.yaml", f"{LAUNCHES}commands: {commands}\n")
    said = soctwin.refusal("simulate", *card, "--workload", "w.yaml")
    assert "w.yaml:" in said and message in said
