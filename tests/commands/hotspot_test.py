"""`thermal` on synthetic dies. The steady temperatures in kelvin are those that HotSpot gave for the same files."""
import pathlib

import pytest

PACKAGE = "-model_type block\n-r_convec 0.8\n-ambient 300\n-init_temp 300\n-sampling_intvl 0.01\n"
HALVES = "left 0.004 0.008 0 0\nright 0.004 0.008 0.004 0\n"
POWER = "left right\n12 3\n12 3\n"
MATERIALS = ("# Made up for this test\nsilicon\nsolid\n130.0\n1630300\n\nwater\nfluid\n0.6\n4.2e6\n8.9e-4\n\n"
             "aluminum\nsolid\n237.0\n2.422e6\n")
NAMED = PACKAGE + "-material_chip silicon\n-material_spreader aluminum\n-material_sink aluminum\n"


@pytest.fixture
def die(write):
    def words(floorplan=HALVES, power=POWER, config=PACKAGE):
        return ["thermal", "-f", write("die.flp", floorplan), "-p", write("die.ptrace", power),
                "-c", write("die.config", config)]
    return words


def steady_k(result, *blocks):
    return pytest.approx([result["blocks"][block]["steady_c"] + 273.15 for block in blocks], abs=0.0051)


@pytest.mark.parametrize("line, flags", [("", ["--materials", "die.materials"]),
                                         ("", ["--set", "materials_file=die.materials"]),
                                         ("-materials_file die.materials\n", [])])
def test_materials_are_taken_by_name(soctwin, die, write, line, flags):
    write("die.materials", MATERIALS)
    named = soctwin.json(*die(config=NAMED + line), *flags)
    assert [317.97, 314.66] == steady_k(named, "left", "right")
    assert named == soctwin.json(*die(config=PACKAGE + "-k_sink 237\n-k_spreader 237\n-p_sink 2.422e6\n"
                                      "-p_spreader 2.422e6\n"))


def test_a_material_replaces_the_configs_number_but_not_the_command_lines(soctwin, die, write):
    flags = ["--materials", write("die.materials", MATERIALS)]
    assert [317.97] == steady_k(soctwin.json(*die(config=NAMED + "-k_sink 400\n"), *flags), "left")
    assert "k_sink gives way to the 237 of 'aluminum'" in soctwin(*die(config=NAMED + "-k_sink 400\n"), *flags).stderr
    copper = soctwin.json(*die(config=NAMED), *flags, "--set", "k_sink=400", "--set", "k_spreader=400")
    assert copper["blocks"]["left"]["steady_c"] == pytest.approx(soctwin.json(*die())["blocks"]["left"]["steady_c"])


def test_a_material_that_is_not_defined_is_refused(soctwin, die, write):
    assert "pass --materials FILE" in soctwin.refusal(*die(config=NAMED))
    assert "did you mean 'aluminum'" in soctwin.refusal(*die(config=PACKAGE + "-material_sink aluminium\n"),
                                                        "--materials", write("m", MATERIALS))
    assert "m:3: the conductivity" in soctwin.refusal(*die(config=NAMED), "--materials", write("m", "a\nsolid\nb\n"))


def test_lines_that_wire_two_blocks_change_no_temperature(soctwin, die):
    assert soctwin.json(*die("left right 1\n" + HALVES + "right left 0.5\n")) == soctwin.json(*die())
    assert "die.flp:3: a line of three values" in soctwin.refusal(*die(HALVES + "third 0.004 0.008\n"))


def test_an_overlap_from_rounding_gives_hotspots_result(soctwin, die):
    words = die("alu 0.002 0.00104 0 0\nregs 0.002 0.00097 0 0.00103\ncache 0.002 0.002 0.002 0\n",
                "alu regs cache\n2.5 1 0.5\n")
    assert [312.40, 307.23, 304.76] == steady_k(soctwin.json(*words), "alu", "regs", "cache")
    (warning,) = soctwin(*words).stderr.splitlines()
    assert "'regs' and 'alu' overlap by 2 mm x 10 um" in warning


def tiles(side, watts):
    names = [(f"t{x}_{y}", x, y) for x in range(side) for y in range(side)]
    return ("".join(f"{name} 0.0005 0.0005 {x * 0.0005:.4f} {y * 0.0005:.4f}\n" for name, x, y in names),
            " ".join(name for name, _, _ in names) + "\n" + " ".join([watts] * len(names)) + "\n")


def test_a_die_of_hundreds_of_blocks(soctwin, die):
    result = soctwin.json(*die(*tiles(18, "0.05")))
    assert [315.29, 315.82] == steady_k(result, "t0_0", "t8_8")
    assert result["blocks"]["t17_17"]["last_c"] == pytest.approx(result["blocks"]["t0_0"]["last_c"], abs=1e-9)
    assert "the limit is 4096 blocks" in soctwin.refusal(*die(*tiles(65, "0")))


@pytest.fixture
def exported(soctwin, write):
    seconds = soctwin.json("simulate", "exynos5422", "-o", "run.h5")["time_s"]
    soctwin("export", "run.h5", "-o", "run.ptrace")
    write("soc.flp", "little 0.002 0.004 0 0\nbig 0.004 0.004 0.002 0\ngpu 0.004 0.004 0 0.004\n"
          "dram 0.002 0.004 0.004 0.004\n")
    return seconds, ["thermal", "-f", "soc.flp", "-p", "run.ptrace"]


def test_an_exported_trace_keeps_its_interval_and_hotspots_form(soctwin, exported, write):
    seconds, words = exported
    for flags in [], ["-c", write("a.config", "-r_convec 4\n")], ["-c", write("b.config", PACKAGE)]:
        assert soctwin.json(*words, *flags)["duration_s"] == pytest.approx(seconds, abs=0.005)
    assert soctwin(*words).stderr == ""
    names, *rows = [line.split() for line in pathlib.Path("run.ptrace").read_text().splitlines()]
    assert sorted(names) == ["big", "dram", "gpu", "little"]
    assert all(len([float(cell) for cell in row]) == 4 for row in rows)


def test_a_config_with_another_interval_than_the_trace_is_refused(soctwin, exported, write):
    words = exported[1] + ["-c", write("c.config", "-sampling_intvl 3.333e-06\n")]
    assert "--set sampling_intvl=0.01" in soctwin.refusal(*words)
    assert soctwin.json(*words, "--set", "sampling_intvl=0.5")["interval_s"] == 0.5


def test_an_interval_that_nothing_states_is_hotspots(soctwin, die):
    words = die(config="-r_convec 1\n")
    assert soctwin.json(*words)["interval_s"] == 3.333e-6
    assert "pass --set sampling_intvl" in soctwin(*words).stderr


@pytest.mark.parametrize("flags, words", [
    (("--set", "r_convec=1", "--set", "r_convec=5"), "conflicts with '--set r_convec=1'"),
    (("--set", "grid_rows=128"), "does not use it"),
    (("--set", "r_convec_sec=99"), "does not use it"),
    (("--set", "steady_file=a.steady"), "pass --steady"),
    (("--set", "init_temp=400", "--init", "s.steady"), "conflicts with '--init s.steady'"),
    (("--set", "init_file=other.steady", "--init", "s.steady"), "conflicts with '--set init_file=other.steady'"),
    (("--materials", "die.materials"), "no layer names a material")])
def test_a_typed_setting_that_would_change_nothing_is_refused(soctwin, die, write, flags, words):
    write("die.materials", MATERIALS)
    soctwin(*die(), "--steady", "s.steady")
    assert words in soctwin.refusal(*die(), *flags)


def test_a_config_may_hold_keys_of_hotspots_other_models(soctwin, die):
    assert soctwin.json(*die(config=PACKAGE + "-grid_rows 64\n")) == soctwin.json(*die())
