"""A device that names a part becomes that part, and trips, heat and trust follow it."""
import pytest

SWAP = "extends: odroid-xu3-fanless\ndevices:\n  big: {extends: cortex-a76}\n  dram: {extends: lpddr4}\n"
A76_MHZ = [600, 1200, 1600, 2000, 2400]
SYRK = ("--workload", "polybench/syrk")


def actions(platform):
    return [trip["action"] for trip in platform["trips"]]


def test_a_replaced_part_has_only_its_own_parameters(soctwin, write):
    """The same parts, written out on a platform of their own, are the reference."""
    write("swap.yaml", SWAP + "runtime: {enqueue_cycles: 0}\n")
    write("own.yaml", "devices:\n  big: {extends: cortex-a76}\n  dram: {extends: lpddr4}\n")
    run = (*SYRK, "--split", "big=1", "--no-throttle", "--set", "setup=none")
    swapped = soctwin.json("simulate", "--platform", "swap.yaml", *run)
    assert swapped["time_s"] == pytest.approx(soctwin.json("simulate", "--platform", "own.yaml", *run)["time_s"])
    assert swapped["devices"]["big"]["mean_frequency_mhz"] == pytest.approx(2400)


def test_every_way_of_naming_a_part_gives_the_same_board(soctwin, write):
    write("p.yaml", "extends: odroid-xu3\ndevices: {little: {extends: cortex-a55, cores: 2}}\n")
    write("layer.yaml", "devices: {little: {extends: cortex-a55, cores: 2}}\n")
    write("list.yaml", "extends: [odroid-xu3, layer.yaml]\n")
    write("s.yaml", "platform: {extends: odroid-xu3, devices: {little: {extends: cortex-a55, cores: 2}}}\n")
    write("base.yaml", "platform: {extends: odroid-xu3, devices: {little: {cores: 3, launch_latency: 1 s}}}\n")
    write("child.yaml", "extends: base.yaml\nplatform: {devices: {little: {extends: cortex-a55, cores: 2}}}\n")
    part = ("--set", "platform.devices.little.extends=cortex-a55")
    cores = ("--set", "platform.devices.little.cores=2")
    stock = ("--platform", "odroid-xu3")
    ways = [("--platform", "p.yaml"), ("--platform", "list.yaml"), ("s.yaml",), ("child.yaml",),
            (*stock, *part, *cores), (*stock, *cores, *part),
            (*stock, "--set", "platform.devices.little={extends: cortex-a55, cores: 2}")]
    runs = [soctwin.json("simulate", *way, "--workload", "polybench/gemm", "--split", "little=1") for way in ways]
    assert {(run["time_s"], run["energy_j"]) for run in runs} == {(runs[0]["time_s"], runs[0]["energy_j"])}
    assert runs[0]["devices"]["little"]["mean_frequency_mhz"] == pytest.approx(1800)


def test_an_a55_is_faster_than_the_a7_that_it_replaces(soctwin):
    run = ("simulate", "--platform", "odroid-xu3", "--workload", "polybench/gemm", "--split", "little=1")
    a55 = soctwin.json(*run, "--set", "platform.devices.little.extends=cortex-a55")
    assert a55["time_s"] < 0.9 * soctwin.json(*run)["time_s"]


def test_like_replaces_a_device_too(soctwin):
    platform = soctwin.json("platform", "show", "odroid-xu3", "--set", "platform.devices.little.like=big")
    assert platform["devices"]["little"]["frequencies_mhz"] == platform["devices"]["big"]["frequencies_mhz"]
    # 1200 of 1400 MHz is 86 %, and 1700 MHz is the A15's point under that share.
    assert "big to 800 MHz, little to 1700 MHz" in actions(platform)


def test_inherited_trips_keep_their_share_of_the_top_clock(soctwin, write):
    part = ("--set", "platform.devices.big.extends=cortex-a76")
    fanless = soctwin.json("platform", "show", "odroid-xu3-fanless", *part)
    assert fanless["devices"]["big"]["frequencies_mhz"] == A76_MHZ
    assert actions(fanless) == ["big to 600 MHz"]  # 45 % of 2400 MHz is 1080.
    # States 0 to 4 were 100 to 80 % of the A15's top, and 2 to 8 were 90 to 60 %.
    xu4 = actions(soctwin.json("platform", "show", "odroid-xu4", *part))
    assert xu4[3:5] == ["big from 2400 MHz to 1600 MHz", "big from 2000 MHz to 1200 MHz"]
    write("own.yaml", SWAP + "thermal: {zones: {cpu: {trips: {hot: {cap: {big: 1600 MHz}}}}}}\n")
    assert actions(soctwin.json("platform", "show", "own.yaml")) == ["big to 1600 MHz"]


def test_a_copy_of_the_device_follows_the_new_part(soctwin):
    platform = soctwin.json("platform", "show", "rock-5b", "--set", "platform.devices.big.extends=cortex-a55")
    assert platform["devices"]["big-b"]["frequencies_mhz"] == [600, 1000, 1400, 1800]


def test_the_part_heats_the_same_place_at_its_own_size(soctwin, write):
    write("swap.yaml", SWAP)
    platform = soctwin.json("platform", "show", "swap.yaml")
    assert platform["thermal_nodes"] == soctwin.json("platform", "show", "odroid-xu3-fanless")["thermal_nodes"]
    assert any("big covers 8 mm" in change for change in platform["resized"])
    run = ("simulate", "--platform", "swap.yaml", *SYRK, "--no-throttle", "--split")
    loaded, idle = (soctwin.json(*run, split)["sensors"]["big1"]["peak_c"] for split in ("big=1", "little=1"))
    assert loaded > idle + 10


def test_a_gpu_leaves_with_its_second_core_group(soctwin, write):
    write("gpu.yaml", SWAP + "  gpu: {extends: mali-bifrost}\n")
    run = soctwin.json("simulate", "--platform", "gpu.yaml", *SYRK, "--split", "gpu=1")
    assert set(run["devices"]) == {"little", "big", "gpu", "dram"}
    assert run["devices"]["gpu"]["mean_frequency_mhz"] == pytest.approx(800)


@pytest.mark.parametrize("devices", ["big: {extends: cortex-a76}", "dram: {extends: lpddr4}",
                                     "prime: {extends: cortex-a76}"])
def test_a_new_part_is_not_calibrated(soctwin, write, devices):
    write("p.yaml", "extends: odroid-xu3-fanless\ndevices: {%s}\n" % devices)
    trust = soctwin.json("simulate", "--platform", "p.yaml", *SYRK)["trust"]
    assert trust["time_error"] is None
    assert "platform.devices." + devices.split(":")[0] in [each["key"] for each in trust["outside"]]


def test_corrections_stay_with_the_part_that_they_were_fitted_on(soctwin, write):
    write("p.yaml", "extends: odroid-xu3-fanless\ndevices: {big: {extends: cortex-a76}}\n")
    write("w.yaml", "extends: polybench/syrk\n"
                    "corrections: {optic-2018: {cpu: ~, big: {fitted: {compute: 3}, source: a run}}}\n")

    def time_s(platform, split, *more):
        return soctwin.json("simulate", "--platform", platform, "--workload", "w.yaml", "--no-throttle", "--split",
                            split, *more)["time_s"]

    assert time_s("p.yaml", "big=1") == time_s("p.yaml", "big=1", "--set", "setup=none")
    assert time_s("p.yaml", "gpu=1") == time_s("odroid-xu3-fanless", "gpu=1")
    assert time_s("p.yaml", "big=1", "--set", "setup=optic-2018") != time_s("p.yaml", "big=1")


def test_a_new_part_is_not_measured_under_any_name(soctwin, write):
    def run(device, part):
        write("p.yaml", f"extends: odroid-xu3\ndevices: {{{device}: {{extends: {part}}}}}\n")
        return soctwin.json("simulate", "--platform", "p.yaml", "--workload", "polybench/gemm", "--no-throttle",
                            "--split", device + "=1")

    replaced, added = run("gpu", "mali-valhall"), run("npu", "mali-valhall")
    assert added["time_s"] == pytest.approx(replaced["time_s"])
    assert {each["trust"]["basis"] for each in (replaced, added, run("big", "cortex-a76"))} == {"source"}


def test_a_new_part_can_be_calibrated(soctwin, write):
    write("p.yaml", "extends: odroid-xu3-fanless\ndevices: {big: {extends: cortex-a76}}\n")
    run = ("--platform", "p.yaml", "--split", "big=1", "--no-throttle")
    measured = soctwin.json("simulate", *run, *SYRK, "--set", "platform.devices.big.cores=2", "-o", "slow.h5")
    soctwin("calibrate", "workload", "slow.h5", "--platform", "p.yaml", *SYRK, "-o", "w.yaml")
    assert soctwin.json("simulate", *run, "--workload", "w.yaml")["time_s"] == pytest.approx(measured["time_s"], 0.02)


def test_a_sweep_varies_the_part(soctwin):
    common = ("--platform", "odroid-xu3", *SYRK, "--split", "big=1", "--set", "platform.devices.big.cores=2")
    rows = soctwin.json("sweep", *common, "--vary", "platform.devices.big.extends=cortex-a55,cortex-a76")["rows"]
    for row, part in zip(rows, ("cortex-a55", "cortex-a76")):
        alone = soctwin.json("simulate", *common, "--set", "platform.devices.big.extends=" + part)
        assert row["time_s"] == pytest.approx(alone["time_s"])
    assert rows[0]["time_s"] > 1.5 * rows[1]["time_s"]


def test_a_written_out_platform_keeps_its_parts(soctwin, write):
    write("swap.yaml", SWAP)
    write("flat.yaml", soctwin("platform", "show", "swap.yaml", "--yaml").stdout)
    swap, flat = (soctwin.json("simulate", "--platform", name, *SYRK) for name in ("swap.yaml", "flat.yaml"))
    assert (flat["time_s"], flat["trust"]["time_error"]) == (swap["time_s"], None)


def test_the_phones_note_is_listed_whole(soctwin):
    assert "No such phone exists, and every value is assumed" in " ".join(soctwin("list").stdout.split())
