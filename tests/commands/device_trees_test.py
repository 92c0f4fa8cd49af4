"""`platform import` on small synthetic trees, each in a form that real ones have."""
import os
import pathlib
import subprocess

import pytest


def cpus(*groups):
    """Each group is a count, a compatible, and the other properties, in which {n} is the CPU's number."""
    nodes = [(core, rest) for count, core, rest in groups for _ in range(count)]
    return "cpus { %s };" % " ".join(f'c{n}: cpu@{n:x} {{ device_type = "cpu"; compatible = "{core}"; '
                                     f'{rest.replace("{n}", str(n))} }};' for n, (core, rest) in enumerate(nodes))


def table(points, label="t", head="opp-shared;"):
    return f"{label}: table-{label} {{ {head} %s }};" % " ".join(
        f"opp-{i} {{ opp-hz = /bits/ 64 <{mhz}000000>; {rest} }};" for i, (mhz, rest) in enumerate(points))


def cpu_map(*sizes):
    numbers = iter(range(sum(sizes)))
    return "}; / { cpus { cpu-map { %s }; };" % " ".join(
        f"cluster{i} {{ %s }};" % " ".join(f"core{core} {{ cpu = <&c{next(numbers)}>; }};" for core in range(size))
        for i, size in enumerate(sizes))


A53, A72 = "arm,cortex-a53", "arm,cortex-a72"
ON_TABLE = cpus((2, A53, "operating-points-v2 = <&t>;"))
THREE_POINTS = table([(500, ""), (1000, ""), (1500, "")])
PROVIDER = "hw: firmware { #clock-cells = <1>; #power-domain-cells = <1>; }; idle: idle { #power-domain-cells = <0>; };"


class Board:
    def __init__(self, soctwin, parts, flags):
        source = '/dts-v1/; / { model = "Synthetic"; %s };' % " ".join(parts)
        subprocess.run(["dtc", "-q", "-o", "board.dtb"], input=source, text=True, check=True)
        self.imported = soctwin.json("platform", "import", "board.dtb", "-o", "board.yaml", *flags)
        self.shown = soctwin.json("platform", "show", "board.yaml")
        self.devices = self.shown["devices"]
        self.clusters = {name: each["cores"] for name, each in self.devices.items() if each["kind"] == "cpu"}
        self.left_out = "\n".join(self.imported["left_out"])
        assert soctwin.json("simulate", "--platform", "board.yaml", "--workload", "polybench/syrk")["status"] == "ok"

    def assumed(self, key):
        return "\n".join(each["text"] for each in self.imported["assumed"] if each["key"] == key)

    def stand_in(self, device):
        return self.assumed(f"devices.{device}").split()[-1]

    def points(self, device="cpu"):
        return dict(zip(self.devices[device]["frequencies_mhz"], self.devices[device]["voltages_v"]))


@pytest.fixture
def board(soctwin):
    return lambda *parts, flags=(): Board(soctwin, parts, flags)


@pytest.mark.parametrize("form", ["qcom,freq-domain = <&hw %d>;", "performance-domains = <&hw %d>;",
                                  "nvidia,freq-domain = <&hw %d>;", "clocks = <&hw %d>, <&hw 9{n}>;",
                                  'power-domains = <&idle>, <&hw %d>; power-domain-names = "psci", "perf";'])
def test_each_frequency_domain_is_a_cluster(board, form):
    made = board(cpus(*[(count, "qcom,kryo780", form % i) for i, count in enumerate([3, 2, 1])]), PROVIDER)
    assert sorted(made.clusters.values()) == [1, 2, 3]
    assert all(made.devices[name]["rail"] == name for name in made.clusters)


def test_a_domain_counts_for_more_than_a_table(board):
    made = board(cpus(*[(2, A53, f"operating-points-v2 = <&t>; performance-domains = <&hw {i}>;") for i in (0, 1)]),
                 THREE_POINTS, PROVIDER)
    assert made.clusters == {"cpu": 2, "cpu-b": 2}


@pytest.mark.parametrize("head, clusters", [("opp-shared;", {"cpu": 2}), ("", {"cpu": 1, "cpu-b": 1})])
def test_a_shared_table_counts_for_more_than_the_clocks(board, head, clusters):
    assert board(cpus((2, A53, "operating-points-v2 = <&t>; clocks = <&hw {n}>;")), table([(500, "")], head=head),
                 PROVIDER).clusters == clusters


def test_cores_of_equal_capacity_in_one_domain_are_one_cluster(board):
    form = "qcom,freq-domain = <&hw %d>; capacity-dmips-mhz = <%d>;"
    made = board(cpus((3, "arm,cortex-a510", form % (0, 1024)), (2, "arm,cortex-a715", form % (1, 1792)),
                      (2, "arm,cortex-a710", form % (1, 1792)), (1, "arm,cortex-x3", form % (2, 1894))), PROVIDER)
    assert made.clusters == {"little": 3, "mid": 4, "big": 1}


def zone(maps, more="", sensor="okay"):
    return f'''s: sensor {{ status = "{sensor}"; }}; thermal-zones {{ cpu-thermal {{ thermal-sensors = <&s>; {more}
        trips {{ hot: hot {{ temperature = <75000>; hysteresis = <1000>; type = "passive"; }}; }};
        cooling-maps {{ map {{ trip = <&hot>; cooling-device = {maps}; }}; }}; }}; }};'''


def test_unlike_cores_in_one_domain_share_its_clock_and_its_cap(board):
    made = board(cpus((2, A53, "operating-points-v2 = <&t>;"), (1, A72, "operating-points-v2 = <&t>;")), THREE_POINTS,
                 zone("<&c0 0 1>"))
    assert made.clusters == {"big": 1, "little": 2}
    assert made.devices["little"]["rail"] == "big"
    assert [trip["action"] for trip in made.shown["trips"]] == ["big from 1500 MHz to 1000 MHz"]


def test_capacity_alone_tells_clusters_apart(board):
    made = board(cpus(*[(2, "qcom,kryo280", f"capacity-dmips-mhz = <{dmips}>;") for dmips in (700, 1300)]))
    assert made.clusters == {"little": 2, "big": 2}
    assert [made.stand_in("little"), made.stand_in("big")] == ["cortex-a53", "cortex-a73"]


def test_without_capacities_the_cores_rank_the_clusters(board):
    made = board(cpus((4, "arm,cortex-a73", "operating-points-v2 = <&t>;"), (2, A53, "operating-points-v2 = <&u>;")),
                 table([(1900, "")]), table([(2000, "")], "u"))
    assert made.clusters == {"little": 2, "big": 4}


def test_the_cpu_map_groups_what_nothing_else_does(board):
    assert board(cpus((4, A53, "")), cpu_map(3, 1)).clusters == {"cpu": 3, "cpu-b": 1}
    assert board(cpus((4, A53, "clocks = <&hw {n}>;")), PROVIDER, cpu_map(4)).clusters == {"cpu": 4}


def test_a_cpu_without_a_clock_follows_the_one_before(board):
    groups = [(1, A53, "clocks = <&hw 0>;"), (2, A53, ""), (1, A53, "clocks = <&hw 1>;"), (1, A53, "")]
    assert board(cpus(*groups), PROVIDER).clusters == {"cpu": 3, "cpu-b": 2}


BINS = table([(500, "opp-microvolt = <850000>; opp-supported-hw = <3>;"),
              (900, "opp-microvolt-speed0 = <1000000>; opp-microvolt-speed1 = <870000>; opp-supported-hw = <3>;"),
              (1100, "opp-microvolt-speed1 = <910000>; opp-supported-hw = <2>;"),
              (1300, "opp-microvolt-speed0 = <1120000>; opp-supported-hw = <1>;")])


def test_one_speed_bin_is_taken_and_named(soctwin, board):
    made = board(ON_TABLE, BINS)
    assert made.points() == {500: 0.85, 900: 1, 1300: 1.12}
    assert "speed bin 0" in made.assumed("devices.cpu.operating_points")
    assert board(ON_TABLE, BINS, flags=["--speed-bin", 1]).points() == {500: 0.85, 900: 0.87, 1100: 0.91}
    assert "choose among 0, 1" in soctwin.refusal("platform", "import", "board.dtb", "-o", "p.yaml", "--speed-bin", 2)


def test_voltages_alone_may_differ_by_bin(board):
    form = "opp-microvolt-speed0 = <%d0000>; opp-microvolt-speed1 = <%d0000>;"
    assert board(ON_TABLE, table([(500, form % (80, 85)), (900, form % (95, 90))])).points() == {500: 0.8, 900: 0.95}


@pytest.mark.parametrize("head, mhz", [("", [1000, 1500]), ('compatible = "operating-points-v2-ti-cpu";',
                                                            [800, 1000, 1300, 1500])])
def test_a_second_mask_is_one_variant_or_every_speed(board, head, mhz):
    points = [(mhz, f"opp-supported-hw = <{masks}>;")
              for mhz, masks in [(800, "15 4"), (1000, "14 3"), (1300, "12 4"), (1500, "4 3")]]
    assert list(board(ON_TABLE, table(points, head=head + "opp-shared;")).points()) == mhz


def test_a_cpus_turbo_point_is_left_out_and_states_count_from_the_rest(board):
    made = board(ON_TABLE, table([(500, ""), (1400, ""), (1500, "turbo-mode;")]), zone("<&c0 1 1>"),
                 'gpu@0 { compatible = "arm,mali-t860"; operating-points-v2 = <&t>; };')
    assert list(made.points()) == [500, 1400]
    assert list(made.points("gpu")) == [500, 1400, 1500]
    assert "turbo point at 1500 MHz" in made.left_out
    assert made.shown["trips"][0]["action"].endswith("500 MHz")
    assert "1400" not in made.shown["trips"][0]["action"]


@pytest.mark.parametrize("clock, top_mhz", [("<1350000000>", 1350), ("/bits/ 64 <4400000000>", 4400),
                                            ("<12000000>", 1800)])
def test_a_clock_frequency_is_the_top_clock(board, clock, top_mhz):
    assert max(board(cpus((2, "arm,cortex-a55", f"clock-frequency = {clock};"))).points()) == top_mhz


@pytest.mark.parametrize("core, stand_in", [
    ("arm,cortex-a720", "a720"), ("arm,cortex-a725", "a720"), ("arm,cortex-a72", "a72"), ("arm,cortex-a78ae", "a76"),
    ("arm,cortex-a520", "a520"), ("arm,cortex-a5", "a7"), ("arm,cortex-a9", "a7"), ("arm,cortex-x925", "x4"),
    ("arm,cortex-x4", "x4"), ("arm,cortex-x3", "a76"), ("arm,cortex-a715", "a76"), ("arm,cortex-a510", "a55"),
    ("arm,neoverse-n1", "a76"), ("qcom,oryon", "a76"), ("nvidia,tegra194-carmel", "a75")])
def test_a_core_has_its_own_stand_in(board, core, stand_in):
    assert board(cpus((2, core, ""))).stand_in("cpu") == f"cortex-{stand_in}"


@pytest.mark.parametrize("form, stand_ins", [("qcom,freq-domain", ["a55", "a76"]), ("clocks", ["a75", "a75"])])
def test_a_plain_kryo_is_told_by_its_clock(board, form, stand_ins):
    made = board(cpus(*[(2, "qcom,kryo", f"{form} = <&hw {i}>; clock-frequency = <{i}000000000>;") for i in (1, 2)]),
                 PROVIDER)
    assert [made.stand_in("little"), made.stand_in("big")] == [f"cortex-{each}" for each in stand_ins]


def test_an_unknown_core_is_a_guess(soctwin, board):
    board(cpus((2, "vendor,unheard-of", "")))
    assert "unknown (vendor,unheard-of)" in soctwin("platform", "import", "board.dtb", "-o", "p.yaml").stderr


@pytest.mark.parametrize("gpu, stand_in", [("arm,mali-midgard", "midgard"), ("arm,mali-t760", "midgard"),
                                           ("arm,mali-bifrost", "bifrost"), ("arm,mali-valhall-csf", "valhall"),
                                           ("arm,mali-g720", "g720"), ("arm,mali-g710", "valhall")])
def test_a_mali_has_its_own_stand_in(board, gpu, stand_in):
    made = board(cpus((1, A53, "")), f'mali {{ compatible = "{gpu}"; }}; isp {{ compatible = "arm,mali-c55"; }};')
    assert made.stand_in("gpu") == f"mali-{stand_in}"
    assert "gpu2" not in made.devices


@pytest.mark.parametrize("node, reason", [
    ('gpu@0 { compatible = "arm,mali-bifrost"; status = "disabled"; };', "(arm,mali-bifrost): it is in the tree, but "
     "disabled"),
    ('gpu@0 { compatible = "vivante,gc"; };', "(vivante,gc): it is no Mali or Adreno"), ("", "the tree has none")])
def test_it_says_why_there_is_no_gpu(board, node, reason):
    (note,) = board(cpus((1, A53, "")), node).imported["left_out"]
    assert reason in note


def test_zones_are_found_anywhere_and_name_no_governor(soctwin, board):
    made = board(ON_TABLE, THREE_POINTS, "soc { %s };" % zone("<&c0 0 2>", "sustainable-power = <4500>;"))
    assert made.shown["trips"] == [{"zone": "cpu", "policy": "step_wise_6_12", "temperature_c": 75,
                                    "action": "cpu from 1500 MHz to 500 MHz"}]
    assert "sustainable_power: {published: 4.5 W" in pathlib.Path("board.yaml").read_text()


def test_a_zone_whose_sensor_is_disabled_does_not_throttle(board):
    made = board(ON_TABLE, THREE_POINTS, zone("<&c0 0 2>", sensor="disabled"))
    assert made.shown["trips"] == []
    assert "its sensor is disabled" in made.left_out


def test_a_cooler_takes_as_many_cells_as_it_says(board):
    made = board(ON_TABLE, THREE_POINTS, "odd: odd { #cooling-cells = <3>; };", zone("<&odd 0 1 2>, <&c0 0 1>"))
    assert made.shown["trips"][0]["action"] == "cpu from 1500 MHz to 1000 MHz"


@pytest.mark.parametrize("sizes", [[64], [16] * 8, [4] * 40])
def test_a_server_gets_a_package_that_cools_it(board, sizes):
    assert sum(board(cpus((sum(sizes), A72, "")), cpu_map(*sizes)).clusters.values()) == sum(sizes)


def test_the_hikey_960_throttles(soctwin):
    blob = pathlib.Path(os.environ.get("SOCTWIN_DATA", "absent")) / "device-trees" / "hi3660-hikey960.dtb"
    if not blob.exists():
        pytest.skip("needs $SOCTWIN_DATA/device-trees")
    soctwin("platform", "import", blob, "-o", "p.yaml")
    assert [trip["temperature_c"] for trip in soctwin.json("platform", "show", "p.yaml")["trips"]] == [65, 75]


def test_the_summed_caches_of_a_cluster_are_not_each_cores(board):
    board(cpus((2, "arm,cortex-a720", "next-level-cache = <&l2>;")), "l2: cache { cache-size = <0x80000>; };")
    with open("board.yaml") as written:
        assert "private" not in written.read()
