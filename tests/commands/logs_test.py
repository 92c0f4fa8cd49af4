"""Tables as meters, phones and spreadsheets write them. All are synthetic."""
import math
import zlib

import pytest


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def channel(report, kind, name):
    [found] = [c for c in report["channels"] if (c["kind"], c["name"]) == (kind, name)]
    return found


def names(report, kind):
    return [c["name"] for c in report["channels"] if c["kind"] == kind]


def test_a_current_alone_asks_for_the_supply_voltage(soctwin, write):
    write("log.csv", table("Timestamp(ms),Current(uA)", [(10 * i, 310000) for i in range(9)]))
    message = soctwin.refusal("import", "log.csv")
    assert "supply voltage" in message
    write("my-log.yaml", message.split("\n\n")[1].replace("'?'", "4 V"))
    assert channel(soctwin.json("import", "log.csv", "--format", "my-log.yaml"), "power",
                   "board")["mean"] == pytest.approx(1.24)


@pytest.mark.parametrize("first, second",
                         [("2024-03-05", "2024-03-07"), ("28.02.2024", "01.03.2024"), ("3/5/24", "3/7/24")])
def test_a_date_column_counts(soctwin, write, first, second):
    write("log.csv", table("date,time,power_w", [(first if i < 30 else second, f"10:{i:02}:00", 3) for i in range(60)]))
    assert soctwin.json("import", "log.csv")["duration_s"] == 176340


@pytest.mark.parametrize("stamps", [["12:34.0", "12:36.0", "12:38.0"], ["59:58.0", "00:00.0", "00:02.0"]])
def test_a_spreadsheets_minutes_and_seconds(soctwin, write, stamps):
    write("log.csv", table("timestamp,power_w", [(stamp, 2) for stamp in stamps]))
    assert soctwin.json("import", "log.csv")["duration_s"] == 4


@pytest.mark.parametrize("column", ["gpu_power_w", "power_w"])
def test_a_rail_that_is_switched_off_keeps_its_zeros(soctwin, write, folder, column):
    write("log.csv", table("time_s," + column, [(i / 10, 0 if 400 <= i < 590 else 4) for i in range(1000)]))
    assert soctwin.json("import", "log.csv")["channels"][0]["mean"] == pytest.approx(3.24)
    if column == "gpu_power_w":
        soctwin("export", "log.csv", "-o", "log.ptrace")
        assert (folder / "log.ptrace").read_text().splitlines()[499] == "0"


def test_an_exported_trace_keeps_its_names(soctwin):
    soctwin("simulate", "--platform", "rock-5b", "--workload", "polybench/syrk", "--set", "trace.period=100ms", "-o",
            "r.h5")
    soctwin("export", "r.h5", "-o", "r.csv")
    for kind in ("temperature", "power", "frequency"):
        assert names(soctwin.json("import", "r.csv"), kind) == names(soctwin.json("import", "r.h5"), kind)
    assert "left out" not in soctwin("compare", "r.csv", "--platform", "rock-5b").stderr


def test_a_rails_minimum_and_maximum_are_no_rails(soctwin, write):
    rows, celsius = [], 35
    for second in range(300):
        watts = 3 if 30 <= second < 170 else 1
        celsius += (25 + 10 * watts - celsius) * (1 - math.exp(-1 / 25))
        rows.append((second, watts, 0.8 * watts, 1.3 * watts, round(celsius, 2)))
    write("three.csv", table("Time (s),Avg Power (W),Min Power (W),Max Power (W),Temp (C)", rows))
    write("mean.csv", table("Time (s),Avg Power (W),Temp (C)", [(row[0], row[1], row[4]) for row in rows]))
    assert soctwin.json("import", "three.csv")["channels"] == soctwin.json("import", "mean.csv")["channels"]
    soctwin("calibrate", "board", "three.csv", "-o", "twin.yaml")
    assert soctwin.json("compare", "mean.csv", "--platform", "twin.yaml")["sensors"]["soc"]["rmse_c"] < 2


@pytest.mark.parametrize("header, row", [
    ("Time (s),Current (mA),Voltage (mV)", (-600, 3900)),
    ("time_s,Vbatt_uV,Ibatt_uA", (3900000, 600000)),
    ("time_s,Bus Voltage (V),Current (A)", (3.9, 0.6)),
    ("time_s,battery_power_mw", (-2340,)),
])
def test_a_battery_or_a_meter_gives_the_boards_power(soctwin, write, header, row):
    report = soctwin.json("import", write("log.csv", table(header, [(i, *row) for i in range(9)])))
    assert channel(report, "power", "board")["mean"] == pytest.approx(2.34)
    assert report["rejected"] == 0


def test_rows_that_mix_tabs_and_spaces(soctwin, write):
    header = "time W " + " ".join(f"usage_c{i}" for i in range(8)) + " temp4 temp5 temp6 temp7\n"
    write("log.txt", header + "".join(f"175000000{i}.0\t6.0\t" + "0.5\t" * 8 + "55.0\t" * 4 + "\n" for i in range(9)))
    for flags in ([], ["--format", "blanco-board"]):
        report = soctwin.json("import", "log.txt", *flags)
        assert channel(report, "power", "board")["mean"] == 6
        assert (len(names(report, "utilization")), len(names(report, "temperature"))) == (8, 4)


@pytest.mark.parametrize("text", [
    "time_s power_w\ttemp_c\n0 1.5\t40\n1\t2.5 41\n2 3.5\t42\n",
    "Time (s)\tBoard Power (W)\tSoC Temp (C)\n0 1.5 40\n1\t2.5 41\n2\t3.5\t42\n",
])
def test_a_header_and_rows_that_mix_them_differently(soctwin, write, text):
    report = soctwin.json("import", write("log.txt", text))
    assert [report["samples"], *(c["mean"] for c in report["channels"])] == [3, 2.5, 41]


@pytest.mark.parametrize("currents, watts", [([-500] * 3 + [900] * 6, 2), ([1, -1] * 20 + [1000], 4.08 / 21)])
def test_linuxs_sign_decides_unless_the_negative_values_are_noise(soctwin, write, currents, watts):
    write("log.csv", table("time_s,Current (mA),Voltage (V)", [(i, ma, 4) for i, ma in enumerate(currents)]))
    assert channel(soctwin.json("import", "log.csv"), "power", "board")["mean"] == pytest.approx(watts)


def test_days_between_foreign_dates_are_not_guessed(soctwin, write):
    write("log.csv", "time,power_w\n17 mars 2025 10:00:00,1\n19 mars 2025 10:00:01,1\n")
    assert "log.csv:3" in soctwin.refusal("import", "log.csv")


def test_an_impossible_rate_puts_the_unit_in_doubt(soctwin, write):
    write("log.csv", table("time_ms,power_w", [(i / 5000, 2) for i in range(9)]))
    assert "check that the unit of 'time_ms' is ms" in soctwin("import", "log.csv").stderr


def test_samples_that_share_a_stamp_all_count(soctwin, write):
    write("log.csv", table("Time (s),Current (mA),Voltage (V)",
                           [(i // 8 / 20, 300 if i % 8 < 4 else 900, 4) for i in range(160)]))
    report = soctwin.json("import", "log.csv")
    assert (report["samples"], report["rejected"]) == (160, 0)
    assert channel(report, "power", "board")["mean"] == pytest.approx(2.4)
    assert report["duration_s"] == pytest.approx(159 / 160)


def test_a_dash_in_the_row_of_units_leaves_the_headers_unit(soctwin, write):
    report = soctwin.json("import",
                          write("log.csv", "time_s,power_w,temp_c,freq_mhz\ns,W,-,-\n0,2,45,600\n1,3,47,600\n"))
    assert (channel(report, "temperature", "soc")["mean"], channel(report, "frequency", "cpu")["mean"]) == (46, 600)


@pytest.mark.parametrize("column, devices, expected",
                         [("rail", ["big", "gpu"], ["big", "gpu"]), ("gpu_id", [0, 1], ["gpu0", "gpu1"])])
def test_a_row_for_each_device_gives_a_channel_for_each(soctwin, write, column, devices, expected):
    write("log.csv", table(f"time_s,{column},power_w", [(i // 2, devices[i % 2], 1 + 4 * (i % 2)) for i in range(20)]))
    assert {c["name"]: c["mean"] for c in soctwin.json("import", "log.csv")["channels"]} == dict(zip(expected, [1, 5]))


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16", "utf-16-le", "utf-16-be"])
def test_signs_in_units_survive_each_encoding(soctwin, folder, encoding):
    (folder / "log.csv").write_bytes(table("t (µs),P (µW),T (°C)",
                                           [(i * 10**6, 2 * 10**6, 45) for i in range(9)]).encode(encoding))
    report = soctwin.json("import", "log.csv")
    assert [report["duration_s"], *(c["mean"] for c in report["channels"])] == [8, 2, 45]


@pytest.mark.parametrize("start, word",
                         [(b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM", "MATLAB"), (b"\x93NUMPY\1\0", "binary")])
def test_a_binary_file_is_called_one(soctwin, folder, start, word):
    (folder / "run.mat").write_bytes(start + zlib.compress(str([math.sin(i) for i in range(600)]).encode()))
    message = soctwin.refusal("import", "run.mat")
    assert word in message and "CSV" in message
    assert len(message.splitlines()) == 1 and "--format" not in message
