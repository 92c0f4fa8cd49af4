"""Measured frames in the twin, against cases worked out by hand. The captures here are synthetic."""
import pytest

PLATFORM = """devices:
  cpu:
    kind: cpu
    cores: 2
    operating_points: [[500 MHz, 1 V], [1 GHz, 1 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 4}
    memory: {l1: {size: 32 KiB}, l2: {size: 1 MiB}}
    power: {capacitance: 1 nF}
  gpu:
    extends: mali-midgard
    cores: 4
    operating_points: [[250 MHz, 1 V], [500 MHz, 1 V]]
    power: {at_area: ~, capacitance: 1 nF, stalled_activity: 1, idle_capacitance: 0, leakage: {power: 0}, base: 1 W}
  dram: {kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 10 GB/s, latency: 100 ns}
runtime: {host: cpu}
"""


def game(cpu="at_clock: 1 GHz", gpu="", keys="frames: 10", gpu_ms=10):
    return f"""applications:
  game:
    {keys}
    tasks:
      cpu: {{cpu_time: 4 ms, {cpu}}}
      gpu: {{gpu_time: {gpu_ms} ms, after: cpu, {gpu}}}
"""


@pytest.fixture
def platform(write):
    return write("soc.yaml", PLATFORM)


@pytest.fixture
def twin(soctwin, write, platform):
    return lambda text, *flags: soctwin.json("simulate", "--platform", platform, "--workload", write("w.yaml", text),
                                             *flags)


@pytest.mark.parametrize("text, flags, time_ms", [
    (game(), (), 140),
    (game(keys="frames: 10\n    in_flight: 2"), (), 104),
    (game(), ("--freq", "cpu=500MHz,gpu=250MHz"), 280),
    (game("stall: 1 ms", "stall: 4 ms"), ("--freq", "cpu=500MHz,gpu=250MHz"), 70 + 160),
    (game("at_clock: 2 GHz", "at_clock: 250 MHz"), (), 80 + 50),
    (game(gpu="at_cores: 2"), (), 40 + 50)])
def test_cycles_follow_the_clock_and_stalls_do_not(twin, text, flags, time_ms):
    assert twin(text, *flags)["time_s"] == pytest.approx(time_ms / 1000, rel=1e-4)


def test_each_frame_has_its_own_cost(twin):
    frames = twin(game("by_frame: [1, 3]", "by_frame: [1, 1, 4]", "frames: 6"))["applications"]["game"]["timeline"]
    assert [1000 * frame["latency_s"] for frame in frames] == pytest.approx([7, 11, 22, 11, 7, 26], rel=1e-4)


def test_all_of_the_gpus_cores_switch(twin):
    assert twin(game(gpu="activity: 0.5"))["rails"]["gpu"]["energy_j"] == pytest.approx(0.14 + 0.1 * 4 * 0.25, rel=1e-4)


@pytest.mark.parametrize("text, message", [
    (game(gpu="on: cpu"), "is not a GPU"), (game("on: gpu"), "is not a CPU"), (game("stall: 5 ms"), "stall"),
    (game("at_cores: 2"), "one thread"), (game("by_frame: [0]"), "by_frame"), (game("host_cycles: 1"), "exactly one"),
    ("applications: {a: {tasks: {t: {host_cycles: 1, stall: 1 ms}}}}", "'cpu_time' or 'gpu_time'")])
def test_mistakes_are_named(soctwin, write, platform, text, message):
    assert message in soctwin.refusal("simulate", "--platform", platform, "--workload", write("w.yaml", text))


def capture(write, name, mhz):
    """At 20 Hz, the GPU takes 3 ms and 4 million cycles, with an activity of 0.7."""
    gpu_s = 0.003 + 4 / mhz
    power_w = 1 + 20 * gpu_s * 4 * 0.7 * mhz / 1000
    write(f"{name}/capture.yaml", "format_version: 1\norigin: measured\nattributes: {experiment: record}\n")
    write(f"{name}/results.csv", "name,value\ngpu_timing,queries\nstatus,complete\n")
    write(f"{name}/samples.csv", "time_s,kind,name,value\n" + "".join(
        f"{i / 10},power,gpu,{power_w + (-1) ** i * 1e-3}\n{i / 10},frequency,gpu,{mhz}\n" for i in range(51)))
    write(f"{name}/frames.csv", "start_s,end_s,cpu_s,other_cpu_s,gpu_s,calls\n" + "".join(
        f"{i / 20},{(i + 1) / 20},0.004,0,{gpu_s},5\n" for i in range(100)))
    write(f"{name}/workload.yaml", game(keys="frames: 100\n    rate: 20 Hz", gpu_ms=1000 * gpu_s))
    return name


def test_two_clocks_tell_cycles_from_stalls(soctwin, write, platform):
    fast, slow = capture(write, "fast", 500), capture(write, "slow", 250)
    one = soctwin.json("calibrate", "frames", slow, "--platform", platform, "-o", "both.yaml")["tasks"]
    assert one["gpu"]["stall_s"] is None and one["gpu"]["time_s"] == pytest.approx(0.019)
    both = soctwin.json("calibrate", "frames", slow, fast, "--platform", platform, "-o", "both.yaml")["tasks"]
    assert both["cpu"]["stall_s"] is None
    assert (both["gpu"]["stall_s"], both["gpu"]["activity"]) == pytest.approx((0.003, 0.7), rel=0.02)
    result = soctwin.json("simulate", "--platform", platform, "--workload", "both.yaml")
    assert result["devices"]["gpu"]["busy_s"] == pytest.approx(100 * 0.011, rel=1e-3)
    assert "calibrate frames" in soctwin.refusal("calibrate", "workload", fast, "-o", "no.yaml")


def test_captures_that_cannot_be_fitted_together_are_named(soctwin, write, platform, folder):
    words = "calibrate", "frames", capture(write, "fast", 500), capture(write, "slow", 250), "--platform", platform
    write("fast/workload.yaml", game(gpu_ms=30))
    assert "one scene" in soctwin(*words, "-o", "fitted.yaml").stderr
    samples = folder / "slow/samples.csv"
    samples.write_text(samples.read_text().replace("frequency,gpu", "frequency,dram"))
    assert "does not show the clock of 'gpu'" in soctwin.refusal(*words, "-o", "fitted.yaml")


def test_a_task_is_fitted_on_the_device_that_runs_it(soctwin, write):
    text = PLATFORM.replace("  dram:", "  other: {like: cpu}\n  dram:")
    platform = write("two.yaml", text.replace("{host: cpu}", "{host: cpu, devices: [other, gpu]}"))
    fit = soctwin.json("calibrate", "frames", capture(write, "fast", 500), "--platform", platform, "-o", "fitted.yaml")
    devices = soctwin.json("simulate", "--platform", platform, "--workload", "fitted.yaml")["devices"]
    assert devices["cpu"]["energy_j"] > devices["other"]["energy_j"]
    assert fit["tasks"]["cpu"]["device"] == "cpu"
