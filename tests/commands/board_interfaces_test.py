"""What the bridge makes of today's boards. Paths and formats follow the drivers' sources; the values are invented."""
import os
import pathlib
import subprocess
import time

import pytest

CPU = "sys/devices/system/cpu"
ZONE = "sys/class/thermal/thermal_zone0"


@pytest.fixture
def board(write, pocl):
    def put(folder, **files):
        for name, content in files.items():
            write(f"board/{folder}/{name}", f"{content}\n")
    put("proc/sys/kernel", osrelease="6.12.1")
    pathlib.Path("board/run").mkdir()
    return put


def add_cluster(board, cpus, top_mhz, capacity):
    board(f"{CPU}/cpufreq/policy{cpus[0]}", related_cpus=" ".join(map(str, cpus)), cpuinfo_max_freq=1000 * top_mhz,
          scaling_max_freq=1000 * top_mhz, scaling_min_freq=500000, scaling_cur_freq=1000 * top_mhz,
          scaling_governor="schedutil", scaling_available_frequencies=f"500000 {1000 * top_mhz}")
    for cpu in cpus:
        board(f"{CPU}/cpu{cpu}", cpu_capacity=capacity)


def readings(bridge):
    return {f"{each['kind']}/{each['name']}": each["value"]
            for each in bridge.json("probe", "--sysroot", "board")["channels"]}


def campaign(bridge, write, experiment, *flags, **options):
    write("c.yaml", f"period: 10 ms\nexperiments: [{{name: a, duration: 50 ms, {experiment}}}]\n")
    return bridge("campaign", "c.yaml", "--sysroot", "board", "-o", "out", *flags, **options)


def test_an_odroid_n2s_faster_clock_is_its_little_cluster(bridge, board):
    add_cluster(board, [0, 1], 1992, 592)
    add_cluster(board, [2, 3, 4, 5], 1908, 1024)
    assert readings(bridge) == {"frequency/little": 1992, "frequency/big": 1908}


def test_an_rk3588_is_described_with_the_names_of_the_bundled_board(bridge, soctwin, board):
    add_cluster(board, [0, 1, 2, 3], 1800, 414)
    add_cluster(board, [4, 5], 2304, 1002)
    add_cluster(board, [6, 7], 2352, 1024)
    bridge("probe", "--sysroot", "board", "--write-platform", "p.yaml")
    for platform in ("p.yaml", "rock-5b"):
        clocks = bridge.json("probe", "--sysroot", "board", "--platform", platform)["clocks"]
        assert {each["name"]: each["frequencies_mhz"][-1] for each in clocks} == {
            "little": 1800, "big": 2304, "big-b": 2352}
    soctwin("simulate", "--platform", "p.yaml", "--workload", "polybench/gemm", "--split", "big-b=1",
            "--freq", "big-b=2352MHz")


def test_the_load_of_devfreq_and_kgsl_gpus(bridge, board):
    board("sys/class/kgsl/kgsl-3d0", gpubusy="  250000 1000000")
    assert readings(bridge)["utilization/gpu"] == 0.25
    pathlib.Path("board/sys/class/kgsl/kgsl-3d0/gpubusy").unlink()
    board("sys/class/devfreq/fb000000.gpu", cur_freq=600000000, load="45@600000000Hz")
    assert readings(bridge) == {"utilization/gpu": 0.45, "frequency/gpu": 600}


def test_a_jetsons_clocks_are_read_and_set_and_its_pmic_is_no_sensor(bridge, board, write):
    board("sys/class/devfreq/17000000.ga10b", cur_freq=306000000)
    board("sys/class/devfreq/17000000.ga10b/device", load=730)
    board("sys/kernel/debug/bpmp/debug/clk/emc", rate=2133000000, max_rate=3199000000, mrq_rate_locked=0)
    board(ZONE, type="PMIC-Die", temp=100000)
    assert readings(bridge) == {"frequency/gpu": 306, "utilization/gpu": 0.73, "frequency/dram": 2133}
    campaign(bridge, write, "load: idle, frequency: {dram: 665.6 MHz}")
    assert ",frequency,dram,665.6\n" in pathlib.Path("out/a/samples.csv").read_text()
    assert readings(bridge)["frequency/dram"] == 2133


def test_a_battery_counts_only_while_it_feeds_the_board(bridge, board):
    board("sys/class/hwmon/hwmon3", name="amdgpu", power1_average=31000000)
    board("sys/class/power_supply/battery", type="Battery", status="Discharging", current_now=-500000,
          voltage_now=4000000)
    assert readings(bridge) == {"power/amdgpu": 31, "power/board": 2}
    board("sys/class/power_supply/battery", status="Charging")
    assert readings(bridge)["power/board"] is None


def test_the_guard_stops_below_the_boards_critical_trip(bridge, board, write):
    add_cluster(board, [0], 1400, 1024)
    board(ZONE, type="cpu-thermal", temp=91000, trip_point_0_temp=95000, trip_point_0_type="critical")
    done = campaign(bridge, write, "load: heat, devices: cpu, cool_limit: 10 ms", status=1)
    assert "the limit is 90 C, since the board shuts down at 95 C" in done.stderr


@pytest.mark.parametrize("zone, cause", [({}, "no temperature can be read"), ({"temp": 126000}, "125 C or more")])
def test_a_board_that_cannot_be_guarded_gets_no_load(bridge, board, write, zone, cause):
    add_cluster(board, [0], 1400, 1024)
    board(ZONE, **zone)
    assert cause in campaign(bridge, write, "load: heat, devices: cpu", "--stop-at", "60C", status=1).stderr
    assert not pathlib.Path("out/a").exists()


@pytest.mark.parametrize("change, part", [
    (lambda board: board("proc/sys/kernel", osrelease="6.13.0"), "board"),
    (lambda board: board(ZONE, type="cpu-thermal", temp=40000), "sensors"),
    (lambda board: board(f"{CPU}/cpufreq/policy0", scaling_governor="powersave"), "board")])
def test_a_capture_is_not_reused_on_a_changed_board(bridge, board, write, change, part):
    add_cluster(board, [0], 1400, 1024)
    campaign(bridge, write, "load: idle")
    assert "kept" in campaign(bridge, write, "load: idle").stdout
    change(board)
    assert f"the {part} " in campaign(bridge, write, "load: idle", status=2).stderr


def test_a_campaign_owns_its_folder(bridge, board, write):
    add_cluster(board, [0], 1400, 1024)
    write("c.yaml", "experiments: [{name: a, load: idle, duration: 10 min}]\n")
    words = ["campaign", "c.yaml", "--sysroot", "board", "-o", "out"]
    with subprocess.Popen([bridge.path, *words], stderr=subprocess.DEVNULL) as first:
        while not pathlib.Path("out/a/samples.csv").exists() and first.poll() is None:
            time.sleep(0.02)
        try:
            assert "another campaign is using this folder" in bridge.refusal(*words)
        finally:
            first.kill()
    assert [path.name for path in pathlib.Path("out").iterdir()] == ["a"]


def test_a_clock_that_the_board_lacks_fails_the_dry_run(bridge, fixtures, write):
    subprocess.run([fixtures / "fake-board.sh", "xu3-4.14", "board"], check=True)
    bridge("campaign", "odroid-xu3", "--dry-run", "--sysroot", "board")
    write("c.yaml", "extends: odroid-xu3\ndefaults: {frequency: {dram: 825 MHz}}\n")
    assert "no clock 'dram'" in bridge.refusal("campaign", "c.yaml", "--dry-run", "--sysroot", "board")


def test_one_sensor_off_its_scale_keeps_the_load_off_until_it_is_left_out(bridge, board, write):
    add_cluster(board, [0], 1400, 1024)
    board(ZONE, type="cpu-thermal", temp=130000)
    # A dummy zone with a trip at room temperature, as some firmware has.
    board("sys/class/thermal/thermal_zone1", type="acpitz", temp=16800, trip_point_0_temp=20800,
          trip_point_0_type="critical")
    hint = "--channel=temperature/cpu-thermal=none"
    assert hint.replace("=", " ", 1) in campaign(bridge, write, "load: heat, devices: cpu", status=1).stderr
    campaign(bridge, write, "load: heat, devices: cpu", hint)


def test_an_offline_cluster_keeps_its_name(bridge, board):
    add_cluster(board, [0, 1], 1400, 400)
    # Its files cannot be read, which a folder in each one's place stands for.
    for name in ("related_cpus", "cpuinfo_max_freq", "scaling_governor"):
        pathlib.Path(f"board/{CPU}/cpufreq/policy4/{name}").mkdir(parents=True)
    for cpu in (4, 5):
        board(f"{CPU}/cpu{cpu}", online=0)
        pathlib.Path(f"board/{CPU}/cpu{cpu}/cpufreq").symlink_to("../cpufreq/policy4")
    assert readings(bridge) == {"frequency/little": 1400}


def test_a_users_ceiling_under_a_lasting_cap_is_kept(bridge, board, write):
    add_cluster(board, [0], 2000, 1024)
    pathlib.Path(f"board/{CPU}/cpu0/cpufreq").symlink_to("../cpufreq/policy0")
    board(f"{CPU}/cpufreq/policy0", scaling_max_freq=1200000)
    board("sys/class/thermal/cooling_device0", type="cpufreq-cpu0", cur_state=1)
    campaign(bridge, write, "load: idle, frequency: {cpu: 500 MHz}")
    assert pathlib.Path(f"board/{CPU}/cpufreq/policy0/scaling_max_freq").read_text() == "1200000\n"


def test_a_plan_leaves_alone_the_clocks_that_only_root_may_set(bridge, board, monkeypatch):
    monkeypatch.setenv("OCL_ICD_VENDORS", "none")
    add_cluster(board, [0], 1400, 1024)
    board("sys/class/power_supply/battery", type="Battery", status="Full", current_now=0, voltage_now=4000000)
    for path in pathlib.Path(f"board/{CPU}/cpufreq/policy0").iterdir():
        path.chmod(0o444)
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*as_user, bridge.path, "campaign", "auto", "--sysroot", "board", "-o", "out"],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "other clocks of cpu: only root may set it" in done.stdout
    assert "power: no rail can be read" in done.stdout


def test_neither_a_fitted_twin_nor_an_edited_description_is_replaced(bridge, board, write):
    add_cluster(board, [0], 1400, 1024)
    write("out/probed.yaml", "extends: odroid-xu3\ndevices: {}\ncalibration: {power_delay: 1 s}\n")
    assert "would be lost" in bridge.refusal("probe", "--sysroot", "board", "--write-platform", "out/probed.yaml")
    assert "would be replaced" in bridge.refusal("campaign", "auto", "--sysroot", "board", "-o", "out")


@pytest.mark.parametrize("command", [("split", "--split", "0=1"), ("classify", "--devices", "0,1")])
def test_a_split_program_is_guarded_at_the_typed_limit(bridge, board, two_devices, command):
    add_cluster(board, [0], 1400, 1024)
    board(ZONE, type="cpu-thermal", temp=70000)
    done = bridge(*command, "--sysroot", "board", "--stop-at", "60C", "--", "sleep", "20", status=1)
    assert "the limit is 60 C" in done.stderr


@pytest.mark.parametrize("boot, ceiling_khz", [("first", 1400000), ("second", 500000)])
def test_a_journal_is_restored_only_in_the_boot_that_wrote_it(bridge, board, write, boot, ceiling_khz):
    add_cluster(board, [0], 1400, 1024)
    board("proc/sys/kernel/random", boot_id="first")
    write("c.yaml", "experiments: [{name: a, load: idle, duration: 60 s, frequency: {cpu: 500 MHz}}]\n")
    with subprocess.Popen([bridge.path, "campaign", "c.yaml", "--sysroot", "board", "-o", "out"]) as killed:
        while killed.poll() is None and not os.path.exists("out/a"):
            time.sleep(0.01)
        killed.kill()
    board("proc/sys/kernel/random", boot_id=boot)
    bridge("restore", "--sysroot", "board")
    assert int(pathlib.Path(f"board/{CPU}/cpufreq/policy0/scaling_max_freq").read_text()) == ceiling_khz
    assert not os.listdir("board/run")


def test_a_board_without_a_fan_takes_no_levels_from_the_working_folder(bridge, board):
    add_cluster(board, [0], 1400, 1024)
    board(ZONE, type="cpu-thermal", temp=50000)
    pathlib.Path("cooling-levels").write_bytes(bytes([0, 0, 0, 0, 0, 0, 0, 255]))
    bridge("probe", "--sysroot", "board", "--write-platform", "p.yaml")
    assert "fan_duty" not in pathlib.Path("p.yaml").read_text()


def test_the_probed_caches_of_a_cluster_are_not_each_cores(bridge, board):
    add_cluster(board, [0, 1], 1400, 1024)
    for cpu in 0, 1:
        board(f"{CPU}/cpu{cpu}/of_node", compatible="arm,cortex-a720")
        board(f"{CPU}/cpu{cpu}/cache/index2", level=2, type="Unified", size="512K", shared_cpu_list=cpu)
    board("proc/device-tree", compatible="vendor,board")
    bridge("probe", "--sysroot", "board", "--write-platform", "p.yaml")
    written = pathlib.Path("p.yaml").read_text()
    assert "extends: cortex-a720" in written and "private: false" in written
