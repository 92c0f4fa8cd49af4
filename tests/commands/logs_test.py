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


@pytest.mark.parametrize("currents, watts", [
    ([-400, -500, -600] * 2 + [900] * 3, 2),
    ([1, -1] * 20 + [1000], 4.08 / 21),
])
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


def timed(header, rows):
    return table("time_s," + header, [(second, *row) for second, row in enumerate(rows)])


def means(report, kind="power"):
    return {c["name"]: pytest.approx(c["mean"]) for c in report["channels"] if c["kind"] == kind}


def remedied(soctwin, write, *answers):
    """Imports log.csv with the format file that its refusal prints, filled in."""
    form = soctwin.refusal("import", "log.csv").split("\n\n")[1]
    for answer in answers:
        form = form.replace("'?'", answer, 1)
    return soctwin.json("import", "log.csv", "--format", write("my-log.yaml", form))


@pytest.mark.parametrize("header, rows, watts", [
    ("power_w", [(-999,)] * 60 + [(4,)] * 40, 4),
    ("power_mw", [(4000,), (-110,), (-110,)] * 9, 4),
    ("Current (mA),Voltage (V)", [(-9999, 4.9), (-9999, 5.1)] * 6 + [(600, 5)] * 88, 3),
    ("Current (mA),Voltage (V)", [(-1, 5), (600, 5)] * 9, 3),
])
def test_an_error_code_is_missing_and_flips_no_sign(soctwin, write, header, rows, watts):
    report = soctwin.json("import", write("log.csv", timed(header, rows)))
    assert (means(report), report["rejected"]) == ({"board": watts}, 0)


@pytest.mark.parametrize("header, rows, sign", [
    ("current_now,voltage_now", [(500000, 4000000)] * 85 + [(-1500000, 4000000)] * 15, "positive"),
    ("Battery Current (mA),Voltage (V)", [(-500, 4)] * 3 + [(900, 4)] * 6, "negative"),
    ("Current (mA),Voltage (V)", [(-400, 4), (-500, 4), (-600, 4)] + [(900, 4)] * 6, "negative"),
])
def test_a_sign_that_could_be_either_is_asked_for(soctwin, write, header, rows, sign):
    assert "is ambiguous" in soctwin.refusal("import", write("log.csv", timed(header, rows)))
    report = remedied(soctwin, write, sign)
    assert (means(report), report["rejected"]) == ({"board": 2}, 0)


@pytest.mark.parametrize("header, rows, watts", [
    ("current_now,voltage_now,status", [(0, 4300000, "Full")] * 250 + [(-500000, 4000000, "Discharging")] * 100, 2),
    ("current_now,voltage_now,status", [(-4500, 4000, "Charging")] * 20 + [(500, 4000, "Discharging")] * 9, 2),
    ("Current (mA),Voltage (V),status", [(900, 4, "Charging")] * 20 + [(-500, 4, "Discharging")] * 9, 2),
    ("Current (mA),Voltage (V),status", [(-900, 4, "Charging")] * 20 + [(500, 4, "Discharging")] * 9, 2),
    ("battery_power_w,status", [(9, "Charging")] * 20 + [(2, "Discharging")] * 9, 2),
    ("Power (W),battery_status", [(3, "Charging")] * 30, 3),
])
def test_a_charger_hides_only_a_batterys_power(soctwin, write, header, rows, watts):
    report = soctwin.json("import", write("log.csv", timed(header, rows)))
    assert (means(report), report["rejected"]) == ({"board": watts}, 0)


def test_a_suspended_or_cold_battery_keeps_linuxs_units(soctwin, write):
    report = soctwin.json("import", write("log.csv", timed("current_now,voltage_now,temp", [(-3500, 4000000, 65)] * 9)))
    assert (means(report), means(report, "temperature")) == ({"board": 0.014}, {"battery": 6.5})


@pytest.mark.parametrize("header, row, units, watts", [
    ("power_now", (2.5,), ["W"], 2.5),
    ("BAT0/power_now", (2.5,), ["W"], 2.5),
    ("current_now,voltage_now", (-0.5, 3.9), ["A", "V"], 1.95),
    ("current_now,voltage_now", (-1500, 4000000), ["mA"], 6),
])
def test_a_unit_that_the_values_do_not_show_is_asked_for(soctwin, write, header, row, units, watts):
    write("log.csv", timed(header, [row] * 9))
    assert means(remedied(soctwin, write, *units)) == {"board": watts}


@pytest.mark.parametrize("column, rows, expected", [
    ("rail", [(i / 10, *row) for i in range(300) for row in [("big", 2), ("gpu", 8)][:1 if i % 5 else 2]],
     {"big": 2, "gpu": 8}),
    ("rail", [(i / 10, *(("big", 2) if i % 9 else ("gpu", 8))) for i in range(300)], {"big": 2, "gpu": 8}),
    ("rail", [(i, *row) for i in range(9000) for row in [("big", 2), ("gpu", 8)][:1 if i < 7000 else 2]],
     {"big": 2, "gpu": 8}),
    ("cpu", [(i, core, 1 + core) for i in range(10) for core in range(128)],
     {f"cpu{core}": 1 + core for core in range(128)}),
    *((column, [(i // 2, i % 2, 1 + 4 * (i % 2)) for i in range(40)], {name + "0": 1, name + "1": 5})
      for column, name in [("ch", "ch"), ("gpu_idx", "gpu"), ("port", "port"), ("outlet", "outlet")]),
    ("fan_rpm", [(i // 2, 900 + i % 17, 1 + 4 * (i % 2)) for i in range(80)], {"board": 3}),
    ("sample", [(i // 2, i % 2, 1 + 4 * (i % 2)) for i in range(80)], {"board": 3}),
    ("label", [(i, "idle" if i // 10 % 2 else "load", 3) for i in range(80)], {"board": 3}),
])
def test_devices_are_told_apart_and_other_columns_are_no_devices(soctwin, write, column, rows, expected):
    assert means(soctwin.json("import", write("log.csv", table(f"time_s,{column},power_w", rows)))) == expected


def test_clocks_are_named_after_their_cpus(soctwin, write):
    write("log.csv", table("time_s,cpu,freq_mhz", [(i // 2, i % 2, 600) for i in range(20)]))
    assert names(soctwin.json("import", "log.csv"), "frequency") == ["cpu0", "cpu1"]


@pytest.mark.parametrize("tail", ["\x1a", "\n\x1a", "\0" * 300, "\n" + "\0" * 300_000], ids=range(4))
def test_padding_at_the_end_costs_no_sample(soctwin, write, tail):
    report = soctwin.json("import", write("log.csv", timed("power_w", [(i + 2.5,) for i in range(10)])[:-1] + tail))
    assert (means(report), report["rejected"]) == ({"board": 7}, 0)


def test_a_spreadsheet_error_in_any_language_is_counted(soctwin, write):
    report = soctwin.json("import", write("log.csv", "power_w;time_s\n2,5;0\n#NV;1\n2,5;2\n2,5;3\n"))
    assert (report["samples"], report["rejected"]) == (4, 1)


@pytest.mark.parametrize("unit, cause",
                         [("ľW", "is ambiguous"), ("\ufffdW", "is ambiguous"), ("ÂµW", "wrong encoding")])
def test_a_garbled_prefix_never_leaves_a_bare_unit(soctwin, folder, unit, cause):
    (folder / "log.csv").write_bytes(timed(f"Power ({unit})", [(500,)] * 9).encode())
    assert cause in soctwin.refusal("import", "log.csv")


def test_rows_a_minute_apart_over_several_days(soctwin, write):
    stamps = [f"11/{14 + i // 1440}/2023 {(i // 60 - 1) % 12 + 1}:{i % 60:02}:20 {'AP'[i // 720 % 2]}M"
              for i in range(5000)]
    report = soctwin.json("import", write("log.csv", table("time,power_w", [(stamp, 2) for stamp in stamps])))
    assert (report["duration_s"], report["rejected"]) == (4999 * 60, 0)
