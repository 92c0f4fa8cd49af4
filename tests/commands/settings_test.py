"""Every setting takes effect, or is refused with the name of what it conflicts with."""
import pytest

PLAIN = "platform: odroid-xu3\nworkload: polybench/syrk\nsplit: {big: 0.5}\n"
BY_KERNEL = PLAIN + "kernel_split: {syrk: {big: 0.9}}\n"
CAMERA = ("--platform", "odroid-xu3", "--workload", "apps/camera")
ZONE = "platform.thermal.zones.cpu."
NO_SENSOR = """
devices:
  cpu: {extends: cortex-a55, heats: die}
  dram: {extends: lpddr4}
thermal:
  nodes: {die: {capacitance: 1 J/K}}
  links: {air: {between: [die, ambient], resistance: 10 K/W}}
"""


@pytest.mark.parametrize("words", [("--split", "gpu=1"), ("--set", "split={gpu: 1}"), ("--split", "dynamic")])
def test_a_typed_split_replaces_a_files_kernel_split(soctwin, write, words):
    times = [soctwin.json("simulate", write("s.yaml", text), *words)["time_s"] for text in (BY_KERNEL, PLAIN)]
    assert times[0] == times[1]


def test_a_scenarios_split_replaces_an_inherited_kernel_split(soctwin, write):
    write("base.yaml", BY_KERNEL)
    run = soctwin.json("simulate", write("s.yaml", "extends: base.yaml\nsplit: {big: 0.25}\n"))
    assert run["devices"]["big"]["share"] == pytest.approx(0.25, abs=1e-3)


def test_a_share_that_no_kernel_would_use_is_refused(soctwin, write):
    write("s.yaml", BY_KERNEL)
    assert "kernel_split (s.yaml:4" in soctwin.refusal("simulate", "s.yaml", "--set", "split.big=0.2")
    assert "kernel_split" in soctwin.refusal("sweep", "s.yaml", "--vary", "split.big=0,1")


def test_a_sweep_of_shares_keeps_the_kernels_that_have_their_own(soctwin, write):
    write("w.yaml", "launches:\n" + "".join(f"- {{kernel: {k}, global: 6400, demand: {{flops: 999}}}}\n" for k in "ab"))
    write("s.yaml", "platform: odroid-xu3\nworkload: w.yaml\nsplit: {big: 0.5}\nkernel_split: {a: {big: 1}}\n")
    rows = soctwin.json("sweep", "s.yaml", "--vary", "split.big=0,0.5")["rows"]
    assert [soctwin.rerun(row["command"])["devices"]["big"]["share"] for row in rows] == [0.5, 0.75]
    assert [row["shares"] for row in rows] == ["big=0.5 gpu=0.5", "big=0.75 gpu=0.25"]


@pytest.mark.parametrize("lower, higher", [("platform.environment.ambient=40C", "ambient=40C"),
                                           ("platform.environment.start=70C", "start=70C")])
def test_a_typed_default_beats_the_files_override(soctwin, lower, higher):
    energies = [soctwin.json("simulate", "exynos5422", "--set", each)["energy_j"] for each in (lower, higher)]
    assert energies[0] == energies[1] != soctwin.json("simulate", "exynos5422")["energy_j"]


def test_a_scenario_that_names_a_platform_does_not_inherit_another(soctwin, write):
    write("base.yaml", "workload: polybench/gemm\nplatform: {devices: {cpu: {extends: cortex-a7}, "
                       "dram: {extends: lpddr4}}}\n")
    run = soctwin.json("simulate", write("s.yaml", "extends: base.yaml\nplatform: {extends: odroid-xu3}\n"))
    assert "cpu" not in run["devices"]


@pytest.mark.parametrize("first, second", [
    ("--freq big=1GHz", "--set frequency.big=2GHz"),
    ("--freq big=1GHz", "--freq big=2GHz"),
    ("--set ambient=30C", "--set ambient=40C"),
    ("--split balanced", "--set split.big=0.5"),
    ("--split big=1", "--set split=dynamic"),
    ("--no-throttle", "--set throttle=true"),
    ("--platform odroid-xu3", "--set platform=odroid-xu4"),
    ("--set ambient=30C", "--set platform.environment.ambient=40C"),
    ("--set workload.sizes.n=64", "--set workload.sizes.n=128"),
])
def test_two_flags_that_contradict_each_other_are_refused(soctwin, first, second):
    message = soctwin.refusal("simulate", "exynos5422", *first.split(), *second.split())
    assert first in message and second in message


def test_flags_that_agree_or_add_to_each_other_are_taken(soctwin):
    run = soctwin.json("simulate", "exynos5422", "--freq", "big=1GHz", "--set", "frequency.big=1GHz", "--split",
                       "big=0.5", "--set", "split.little=0.25", "--set", "workload.iterations=1", "--set",
                       "workload=polybench/gemm")
    assert run["devices"]["little"]["share"] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("settings, rival", [
    (["tunables.big.ondemand.up_threshold=50"], "--governor big=ondemand"),
    (["governor.big=schedutil", "tunables.big.ondemand.up_threshold=50"], "'schedutil'"),
    (["platform.devices.gpu.tunables.simple_ondemand.upthreshold=60"], "--governor gpu=simple_ondemand"),
    (["tunables.split.step=3"], "plug-in"),
    (["threads={method: in-the-loop, count: 4, chunk: 8}"], "in-the-loop"),
    (["devices=[big]"], "shares"),
    (["platform.runtime.devices=[big]"], "shares"),
    (["platform.devices.big.bus_weight=3"], "arbitration"),
    (["platform.devices.dram.arbitration=fair", "platform.devices.big.bus_priority=3"], "'fair'"),
    (["platform.devices.big.power.transfer_energy=1pJ/B"], "memory"),
    (["platform.devices.gpu.power.fixed_voltage=1V", "platform.devices.gpu.operating_points.6.1=0.8V"],
     "fixed_voltage"),
    ([ZONE + "sustainable_power=3W"], "'threshold'"),
    ([ZONE + "policy=step_wise", ZONE + "trips.hot.hysteresis=5K"], "step_wise"),
    (["throttle=false", ZONE + "trips.hot.temperature=60C"], "throttle=false"),
    (["workload.corrections.other.cpu.compute=2"], "setup=other"),
    (["workload.corrections.optic-2018.bgi.compute=2"], "little, big"),
    (["workload.sizes.N=64"], "'n'"),
])
def test_a_setting_that_another_rules_out_is_refused(soctwin, settings, rival):
    message = soctwin.refusal("simulate", "exynos5422", *[word for each in settings for word in ("--set", each)])
    assert "--set " + settings[-1] in message and rival in message


def test_a_misspelt_size_in_a_file_is_refused(soctwin, write):
    write("w.yaml", "extends: polybench/gemm\nsizes: {N: 64}\n")
    assert "w.yaml:2" in soctwin.refusal("simulate", "exynos5422", "--workload", "w.yaml")
    assert "'N'" in soctwin.refusal("sweep", "exynos5422", "--vary", "workload.sizes.N=64,128")
    soctwin("simulate", "exynos5422", "--workload", write("w.yaml", "extends: polybench/gemm\nsizes: {n: 64}\n"))


def test_a_split_that_a_scheduler_would_ignore_is_refused(soctwin, write):
    assert "scheduler" in soctwin.refusal("simulate", *CAMERA, "--split", "gpu=1")
    write("s.yaml", "platform: odroid-xu3\nworkload: apps/camera\nsplit: {gpu: 1}\n")
    assert "s.yaml:3" in soctwin.refusal("simulate", "s.yaml")
    without = soctwin.json("simulate", "s.yaml", "--set", "workload.scheduler=~")
    assert without["devices"]["big"]["work_groups"] == 0
    # The file's split was written for another workload.
    soctwin("simulate", write("syrk.yaml", PLAIN), "--workload", "apps/camera")


def test_devices_steer_a_scheduler_beside_a_files_shares(soctwin):
    run = soctwin.json("simulate", "exynos5422", "--workload", "apps/camera", "--devices", "big")
    assert run["devices"]["gpu"]["work_groups"] == 0


def test_host_work_takes_time_where_the_platform_names_no_host(soctwin, write):
    write("p.yaml", "devices: {cpu: {extends: cortex-a55}, dram: {extends: lpddr4}}\n")
    write("w.yaml", "launches: [{kernel: k, global: 64, host_cycles: 1.8e9, demand: {flops: 1}}]\n")
    assert soctwin.json("simulate", "--platform", "p.yaml", "--workload", "w.yaml")["host_s"] == pytest.approx(1)


def test_a_temperature_limit_needs_a_sensor(soctwin, write):
    message = soctwin.refusal("optimize", "--platform", write("p.yaml", NO_SENSOR), "--workload", "polybench/gemm",
                              "--max-temperature", "30C")
    assert "--max-temperature" in message and "sensor" in message


def test_a_temperature_limit_needs_every_working_device_to_give_off_heat(soctwin, write):
    write("p.yaml", NO_SENSOR.replace(", heats: die", "") + "  sensors: {die: {node: die}}\n")
    message = soctwin.refusal("optimize", "--platform", "p.yaml", "--workload", "polybench/gemm", "--max-temperature",
                              "30C")
    assert "'cpu'" in message and "heats" in message


@pytest.mark.parametrize("words", [("--set", "split={big: 0.2}"), ("--set", "split.big=0.2"),
                                   ("--set", "frequency.big=1GHz", "--set", "split.big=0.2")])
def test_optimize_keeps_a_split_typed_with_set(soctwin, words):
    best = soctwin.json("optimize", "exynos5422", *words)["best"]
    assert best["split"]["big"] == pytest.approx(0.2, abs=1e-3)
    assert soctwin.rerun(best["command"])["time_s"] == pytest.approx(best["time_s"])


def test_optimizes_commands_run_beside_typed_flags(soctwin):
    found = soctwin.json("optimize", "exynos5422", "--freq", "gpu=480MHz", "--set", "devices=[little, gpu]",
                         "--governor", "little=performance", "--objective", "energy")
    for choice in (found["best"], *found["baselines"].values()):
        assert soctwin.rerun(choice["command"])["time_s"] == pytest.approx(choice["time_s"])


@pytest.mark.parametrize("words, named", [
    ("optimize exynos5422 --set kernel_split.syrk.big=1", "kernel_split"),
    ("optimize exynos5422 --stream .", "--model"),
    ("optimize exynos5422 --work-groups --set workload.launches.0.local=[8,8]", "--work-groups"),
    ("optimize exynos5422 --seed 3", "--uncertainty"),
    ("simulate exynos5422 --seed 3", "--uncertainty"),
    ("classify exynos5422 --set split.big=1", "split"),
    ("classify exynos5422 --set kernel_split.syrk.big=1", "split"),
    ("classify --platform odroid-xu3 --workload apps/camera", "scheduler"),
    ("governors exynos5422 --governor big=ondemand", "--on"),
    ("governors exynos5422 --try performance,schedutil --set tunables.big.ondemand.up_threshold=50", "ondemand"),
    ("sweep exynos5422 --freq big=1GHz --vary frequency.big=all", "--vary frequency.big"),
    ("sweep exynos5422 --split dynamic --vary split.big=0,1", "--vary split.big"),
    ("sweep exynos5422 --vary tunables.big.ondemand.up_threshold=50,90", "governor"),
    ("sweep exynos5422 --vary ambient=20C,30C --seed 3", "--samples"),
    ("sweep --platform odroid-xu3 --workload apps/camera --vary split.big=0,1", "scheduler"),
    ("platform show odroid-xu3 --yaml --json", "--json"),
])
def test_a_command_refuses_what_it_would_ignore(soctwin, words, named):
    assert named in soctwin.refusal(*words.split())


@pytest.mark.parametrize("words, named", [
    ("--counters 0x11", "--output"),
    ("--set threads={method:in-the-loop}", "threads"),
    ("--set tunables.big.ondemand.up_threshold=50", "tunables"),
])
def test_the_bridge_refuses_what_it_would_ignore(bridge, words, named):
    assert named in bridge.refusal("run", "exynos5422", *words.split())


def test_compare_takes_a_typed_room_in_either_way(soctwin):
    soctwin("simulate", "exynos5422", "-o", "run.h5")
    compare = ("compare", "run.h5", "--platform", "odroid-xu3-fanless")
    assert soctwin.json(*compare, "--set", "environment.ambient=40C")["ambient_c"] == pytest.approx(40)
    assert "--ambient" in soctwin.refusal(*compare, "--set", "environment.ambient=40C", "--ambient", "30C")
    assert "arbitration" in soctwin.refusal(*compare, "--set", "devices.big.bus_weight=3")


def test_a_setting_that_some_points_use_is_taken_and_every_row_reproduces(soctwin):
    tunable = ("--set", "tunables.big.ondemand.sampling_rate=500ms")
    rows = soctwin.json("sweep", "exynos5422", *tunable, "--split", "big=0.5,little=0.1", "--vary",
                        "governor.big=performance,ondemand", "--vary", "split.big=0.3,0.6")["rows"]
    for row in rows:
        assert soctwin.rerun(row["command"])["time_s"] == pytest.approx(row["time_s"])
    soctwin("governors", "exynos5422", *tunable)


@pytest.mark.parametrize("own, flags", [
    ("platform: {extends: odroid-xu3-fanless, environment: {ambient: 45 C}}", ["--set", "ambient=45C"]),
    ("devices: [little, gpu]", ["--split", "balanced", "--devices", "little,gpu"]),
    ("split: {gpu: 1}", ["--split", "gpu=1"])])
def test_a_scenario_beats_the_one_that_it_extends(soctwin, write, own, flags):
    write("s.yaml", f"extends: exynos5422\n{own}\n")
    assert soctwin.json("simulate", "s.yaml")["time_s"] == soctwin.json("simulate", "exynos5422", *flags)["time_s"]


@pytest.mark.parametrize("flags, cause", [
    (["--freq", "big=1GHz", "--governor", "big=powersave"], "powersave"),
    (["--set", "platform.linux.hz=1000"], "no governor follows the load"),
    (["--set", "platform.runtime.threads.wake=1ms"], "no 'threads'"),
    (["--set", "workload.calibration.x=1"], "only records"),
    (["--set", "platform.devices.gpu.power.fixed_voltage=1V",
      "--set", "platform.devices.gpu.operating_points.6=[600MHz,0.8V]"], "fixed_voltage")])
def test_a_setting_that_nothing_reads_is_refused(soctwin, flags, cause):
    assert cause in soctwin.refusal("simulate", "exynos5422", *flags)


def test_optimize_chooses_the_ceiling_of_a_typed_governor(soctwin):
    governed = ("exynos5422", "--governor", "big=ondemand")
    best = soctwin.json("optimize", *governed, "--objective", "energy")["best"]
    frugal = soctwin.json("simulate", *governed, "--freq", "big=800MHz,gpu=177MHz", "--split", "big=1")
    assert best["energy_j"] <= frugal["energy_j"]


@pytest.mark.parametrize("flags", [["--no-throttle"], ["--governor", "big=powersave"]])
def test_each_baseline_of_optimize_reproduces(soctwin, flags):
    for baseline in soctwin.json("optimize", "exynos5422", *flags)["baselines"].values():
        again = soctwin.rerun(baseline["command"], status=0 if baseline["status"] == "ok" else 1)
        assert (again["status"], again["time_s"]) == (baseline["status"], baseline["time_s"])


def test_sizes_may_use_each_other_in_any_order_but_not_in_a_circle(soctwin, write):
    def on(sizes):
        return "simulate", "--platform", "odroid-xu3", "--workload", write(
            "w.yaml", f"extends: polybench/gemm\nsizes: {sizes}\n")

    time_s = soctwin.json(*on("{n: 128}"))["time_s"]
    for sizes in "{m: 64, n: 2*m}", "{n: p + q, p: q, q: 64}":
        assert soctwin.json(*on(sizes))["time_s"] == time_s
    assert "itself (m -> n -> m)" in soctwin.refusal(*on("{m: n/2, n: 2*m}"))
    assert "itself (n -> n)" in soctwin.refusal(*on("{n: 2*n}"))


def test_rounded_thirds_leave_the_gpu_nothing(soctwin):
    def gpu_share(split):
        run = soctwin.json("simulate", "--platform", "phone", "--workload", "polybench/gemm", "--split", split)
        return run["devices"]["gpu"]["share"]

    assert gpu_share("little=0.333,mid=0.333,big=0.333") == 0
    assert gpu_share("big=0.999") == pytest.approx(0.001, abs=3e-4)


@pytest.mark.parametrize("model, label", [("twin", "best"), ("optic", "optic's choice")])
def test_only_the_twins_choice_is_called_best(soctwin, model, label):
    assert f"\n{label}  " in soctwin("optimize", "exynos5422", "--model", model, "--devices", "gpu,big").stdout


def test_a_value_typed_twice_in_different_units_is_no_conflict(soctwin):
    words = "simulate", "exynos5422", "--freq", "big=1500MHz"
    assert soctwin.json(*words, "--freq", "big=1.5GHz")["time_s"] == soctwin.json(*words)["time_s"]
    assert "conflicts with" in soctwin.refusal(*words, "--freq", "big=1.4GHz")
    soctwin(*words, "--set", "ambient=25C", "--set", "ambient=25 C")
    assert "conflicts with" in soctwin.refusal(*words, "--set", "ambient=25C", "--set", "ambient=25K")
