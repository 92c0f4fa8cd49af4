"""What release 0.1.0 fitted still gives the times that it was fitted to."""
import pytest

# OPTiC's Table IV, on the GPU and on the CPU. The CPU's times are at its best clock with throttling, so they are only
# within a tenth or so of a cool run at 1600 MHz.
MEASURED_S = {"2dconv": (7.98, 100.92), "atax": (12.48, 41.57), "corr": (129.01, 53.18), "gesummv": (73.84, 21.53)}


def time_on(soctwin, device, platform, workload, *flags):
    return soctwin.json("simulate", "--platform", platform, "--workload", workload, "--split", device + "=1",
                        "--freq", "big=1600MHz", *flags)["time_s"]


@pytest.mark.parametrize("program", MEASURED_S)
@pytest.mark.parametrize("is_board_stored, is_workload_stored", [(True, True), (True, False), (False, True)])
def test_stored_and_bundled_files_go_together(soctwin, fixtures, program, is_board_stored, is_workload_stored):
    stored = fixtures / "format-1/exynos"
    platform = stored / "board.yaml" if is_board_stored else "exynos5422"
    workload = stored / f"{program}.yaml" if is_workload_stored else "polybench/" + program
    on_gpu, on_cpu = MEASURED_S[program]
    assert time_on(soctwin, "gpu", platform, workload) == pytest.approx(on_gpu, rel=0.05)
    assert time_on(soctwin, "big", platform, workload) == pytest.approx(on_cpu, rel=0.1)


def test_a_users_own_fit_is_migrated_too(soctwin, fixtures, write):
    text = (fixtures / "format-1/exynos/gesummv.yaml").read_text()
    write("own.yaml", text.replace("OPTiC Table IV", "2 run(s) with sha256 0123456789abcdef"))
    assert time_on(soctwin, "gpu", "odroid-xu3", "own.yaml") == pytest.approx(73.84, rel=0.05)


def test_a_value_that_the_user_changed_stays(soctwin, fixtures, write):
    text = (fixtures / "format-1/exynos/board.yaml").read_text()
    write("copy.yaml", text)
    write("edited.yaml", text.replace("l1_miss_cycles: {assumed: 14,", "l1_miss_cycles: {assumed: 100,"))
    edited = time_on(soctwin, "big", "edited.yaml", "polybench/gesummv")
    typed = time_on(soctwin, "big", "copy.yaml", "polybench/gesummv", "--set",
                    "platform.devices.big.memory.l1_miss_cycles=100")
    assert edited == typed > 2 * 21.53


@pytest.mark.parametrize("shipped, edited", [("item_cycles: {fitted: 320,", "item_cycles: {fitted: 3000,"),
                                             ("queueing: {assumed: 1}", "queueing: {assumed: 20}")])
def test_a_changed_value_that_states_its_origin_stays(soctwin, fixtures, write, shipped, edited):
    text = (fixtures / "format-1/exynos/board.yaml").read_text()
    write("edited.yaml", text.replace(shipped, edited))
    program = "2dconv" if "item" in shipped else "atax"
    assert time_on(soctwin, "big", "edited.yaml", "polybench/" + program) > 1.5 * MEASURED_S[program][1]


def test_a_change_to_the_device_bears_on_a_stored_fit_or_is_refused(soctwin, fixtures):
    workload = fixtures / "format-1/exynos/atax.yaml"
    fewer_in_flight = "--set", "platform.devices.big.memory.miss_overlap=0.5"
    assert time_on(soctwin, "big", "exynos5422", workload, *fewer_in_flight) > 2 * 41.57
    assert "0.1.0" in soctwin.refusal("simulate", "--platform", "exynos5422", "--workload", workload, "--set",
                                      "platform.devices.big.memory.tlb.miss_cycles=200")


def test_a_stored_fit_holds_at_every_clock_that_a_run_passes_through(soctwin, fixtures):
    def run(*flags):
        return soctwin.json("simulate", "--platform", "odroid-xu3-fanless", "--workload",
                            fixtures / "format-1/exynos/corr.yaml", "--split", "big=1", *flags)
    floor, throttled, top = run("--freq", "big=900MHz"), run(), run("--no-throttle", "--set", "ambient=-20C")
    assert top["time_s"] <= throttled["time_s"] < floor["time_s"]
    assert floor["dram_bytes"] == pytest.approx(top["dram_bytes"])


def test_a_flattened_platform_times_a_stored_fit_as_its_layers_do(soctwin, fixtures, write):
    write("own.yaml", "extends: exynos5422\ndevices: {big: {memory: {miss_overlap: {assumed: 0.5}}}}\n")
    write("flat.yaml", soctwin("platform", "show", "own.yaml", "--yaml").stdout)
    own, flat = (time_on(soctwin, "big", board, fixtures / "format-1/exynos/atax.yaml")
                 for board in ("own.yaml", "flat.yaml"))
    assert own == flat > 2 * 41.57


def test_a_queue_that_the_user_fitted_stays_even_at_the_shipped_value(soctwin, fixtures, write):
    text = (fixtures / "format-1/exynos/board.yaml").read_text()
    write("own.yaml", text.replace("queueing: {assumed: 1}", "queueing: {fitted: 1, source: captures}"))
    assert "queueing: {fitted: 1, source: captures}" in soctwin("platform", "show", "own.yaml", "--yaml").stdout
