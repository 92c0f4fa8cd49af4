"""Writes the boards of the stand-in bridge (tests/stand-in). All of it is synthetic."""
import json
import os
import pathlib
import struct
import subprocess

TESTS = pathlib.Path(__file__).resolve().parent.parent
KINDS = ["xu3-3.10", "xu3-4.14", "xu3-6.x", "xu4"]
SENSORS = {"cpu0": "big0", "cpu1": "big3", "cpu2": "big2", "cpu3": "big1", "gpu": "gpu"}

# Degrees, hysteresis, and each cooler's range of states, after the kernels' device trees.
FAN_TRIPS = [(50, 5, {"fan": (0, 1)}), (60, 5, {"fan": (1, 2)}), (70, 5, {"fan": (2, 3)})]
HARDKERNEL_TRIPS = [(85, 3, {"big": (0, 4)}), (90, 3, {"big": (2, 8)}), (95, 3, {"big": (5, 14), "little": (0, 2)})]
MAINLINE_TRIPS = [(70, 10, {"big": (0, 2), "little": (0, 2)}), (85, 10, {"big": (3, 14), "little": (3, 7)})]
CRITICAL = 115
PHANDLES = {"little": 1, "big": 2, "fan": 3}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, list):
        path.write_bytes(struct.pack(f">{len(content)}I", *content))
    else:
        path.write_text(f"{content}\n")


def only(root, *patterns):
    return next(path for pattern in patterns for path in root.glob(pattern))


def add_coolers(root, is_mainline):
    thermal = root / "sys/class/thermal"
    for number, (name, cpu) in enumerate([("little", 0), ("big", 4)]):
        cooler = thermal / f"cooling_device{number}"
        put(cooler / "type", f"cpufreq-cpu{cpu}" if is_mainline else f"thermal-cpufreq-{number}")
        put(cooler / "cur_state", 0)
        put(cooler / "hidden_clock", name)
        put(root / f"sys/devices/system/cpu/cpu{cpu}/of_node/phandle", [PHANDLES[name]])
    put(thermal / "cooling_device2/type", "pwm-fan")
    node = only(root, "sys/devices/platform/pwm-fan/hwmon/*/pwm1", "sys/class/hwmon/*/pwm1").parent / "device/of_node"
    put(node / "phandle", [PHANDLES["fan"]])
    put(node / "cooling-levels", [0, 130, 170, 230])


def add_zone(root, number, name, trips):
    zone = root / f"sys/class/thermal/thermal_zone{number}"
    tree = root / f"proc/device-tree/thermal-zones/{name}-thermal"
    for old in zone.glob("trip_point_*"):
        old.unlink()
    put(tree / "polling-delay", [1000])
    put(tree / "polling-delay-passive", [250])
    bindings = 0
    for index, (degrees, hysteresis, states) in enumerate([*trips, (CRITICAL, 0, {})]):
        put(zone / f"trip_point_{index}_temp", 1000 * degrees)
        put(zone / f"trip_point_{index}_hyst", 1000 * hysteresis)
        put(zone / f"trip_point_{index}_type", "active" if "fan" in states else "passive" if states else "critical")
        handle = 100 + 10 * number + index
        put(tree / f"trips/trip{index}/temperature", [1000 * degrees])
        put(tree / f"trips/trip{index}/phandle", [handle])
        for cooler, (least, most) in states.items():
            put(tree / f"cooling-maps/map{bindings}/trip", [handle])
            put(tree / f"cooling-maps/map{bindings}/cooling-device", [PHANDLES[cooler], least, most])
            (zone / f"cdev{bindings}").symlink_to(f"../cooling_device{PHANDLES[cooler] - 1}")
            put(zone / f"cdev{bindings}_trip_point", index)
            bindings += 1


def hidden_zone(sensor, trips):
    entries = {f"at{degrees}": {"temperature": f"{degrees} C", "hysteresis": f"{hysteresis} K", "states": states}
               for degrees, hysteresis, states in trips}
    entries["critical"] = {"temperature": f"{CRITICAL} C", "critical": True}
    return {"sensors": [sensor], "policy": "step_wise", "polling": "1 s", "passive_polling": "250 ms", "trips": entries}


def make_board(kind, root, seed):
    """Returns the environment in which the stand-in bridge runs on it."""
    subprocess.run([TESTS / "fixtures/fake-board.sh", kind, root], check=True)
    put(only(root, "sys/devices/odroid_fan.*/pwm_duty", "sys/devices/*/*/hwmon/*/pwm1", "sys/class/hwmon/*/pwm1"), 0)
    put(root / "sys/devices/system/cpu/cpu4/cpufreq/ondemand/up_threshold", 25)
    if kind == "xu3-3.10":
        put(root / "sys/devices/11800000.mali/clock", 177)
        put(root / "sys/devices/11800000.mali/power_policy", "[demand] always_on coarse_demand")
        # The fan's driver is the stand-in's own, with a level for each duty.
        hidden = {"extends": "odroid-xu3",
                  "thermal": {"links": {"fan": None}, "zones": {"fan": None}, "fan_duty": None}}
    else:
        trips = MAINLINE_TRIPS if kind == "xu3-6.x" else HARDKERNEL_TRIPS
        add_coolers(root, kind == "xu3-6.x")
        for number, name in enumerate(SENSORS):
            add_zone(root, number, name, [] if name == "gpu" else (FAN_TRIPS if number == 0 else []) + trips)
        zones = {name: hidden_zone(sensor, trips) for name, sensor in SENSORS.items() if name != "gpu"}
        hidden = {"extends": "exynos5422", "thermal": {"zones": zones}}
    if kind == "xu3-6.x":
        for monitor in root.glob("sys/bus/i2c/devices/*/hwmon/*"):
            put(monitor / "update_interval", 35)
        # Points that are no whole kilohertz, as an Amlogic's are, so that the limits' rounding shows.
        table = root / "sys/class/devfreq/11800000.gpu/available_frequencies"
        put(table, table.read_text().strip().replace("543000000", "542999992").replace("420000000", "419999996"))
    put(root / "hidden.yaml", json.dumps(hidden))
    return {**os.environ, "STAND_IN_ROOT": str(root.resolve()), "STAND_IN_SEED": str(seed)}


def settings_of(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
