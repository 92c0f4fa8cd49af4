"""Logs as monitoring tools write them. All are synthetic, and the means were worked out apart from soctwin."""
import itertools
import random
import shutil
import subprocess

import pytest


def means(report):
    return {f"{c['kind']} {c['name']}": c["mean"] for c in report["channels"]}


def check(report, form, expected, duration_s=None, whole=True):
    assert report["format"] == form
    assert report["rejected"] == 0
    found = means(report)
    assert (found if whole else {name: found.get(name) for name in expected}) == pytest.approx(expected, rel=1e-4)
    if duration_s is not None:
        assert report["duration_s"] == pytest.approx(duration_s, rel=1e-4)


SAMPLES = {
    "tegrastats.log": ("tegrastats", 9, {
        "power board": 6.6114, "power vdd_cpu_gpu_cv": 2.5117, "power vdd_soc": 1.32, "temperature cpu": 47.921,
        "temperature gpu": 45.511, "frequency cpu": 1256.6, "frequency gpu": 612, "utilization gpu": 0.501,
        "temperature cv0": None, "utilization cpu4": None}),
    "tegrastats-no-stamps.log": ("tegrastats", 5,
                                 {"power board": 2.5, "temperature cpu": 32.25, "temperature pmic": None}),
    "tegrastats-half-second.log": ("tegrastats", 3.5, {"power board": 5}),
    "jtop.csv": ("jtop", 9.002441, {
        "power board": 6.0774, "power vdd_cpu_gpu_cv": 2.3806, "power vdd_soc": 1.3968, "temperature cpu": 50.9679,
        "temperature gpu": 47.9446, "temperature cv0": None}),
    "thermobench.csv": ("thermobench", 9, {
        "temperature cpu0": 44.9, "temperature ambient": 21.7167, "frequency cortex_a53_0": 1110,
        "utilization cpu0": 0.826}),
    "smartpower3.csv": ("smartpower3", 0.9, {"power board": 4.7068, "power channel1": None}),
    "vcgencmd.log": ("vcgencmd", 27, {"temperature soc": 58.99, "frequency cpu": 1230.28}),
    "armbianmonitor.txt": ("armbianmonitor", 45, {
        "temperature soc": 52.89, "frequency big": 1704, "frequency little": 1056, "utilization cpu": 0.607}),
    "s-tui.csv": ("s-tui", 18, {
        "power board": 14.96, "temperature soc": 61.92, "frequency cpu": 3148.57, "utilization cpu": 0.677}),
    "turbostat.txt": ("turbostat", 9.0108, {
        "power board": 23.367, "power cpu": 18.226, "temperature soc": 56.4, "frequency cpu": 3596.9,
        "utilization cpu": 0.66743}),
    "nvidia-smi.csv": ("nvidia-smi", 9.004, {
        "power gpu0": 210.492, "power gpu1": 32.053, "temperature gpu0": 61.3, "temperature gpu1": 36.3}),
    "nvidia-smi-power.csv": ("nvidia-smi", 9.004, {"power gpu0": 210.492, "power gpu1": 32.053}),
    "perf-stat.csv": ("perf-stat", 4.5, {
        "power board": 9.01, "counter cycles": 1.20471e9, "counter instructions": 1.44533e9}),
    "trace-cmd.txt": ("ftrace", 0.950002, {"temperature cpu-thermal": 60.508, "frequency cpu0": 1260}),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encode", [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    lambda text: text.encode("utf-16"),
    lambda text: ("Bench run, fan off\n\n" + text).encode("utf-8-sig"),
], ids=["plain", "windows", "utf-16", "title"])
def test_each_tool_is_read_without_a_format_file(soctwin, fixtures, folder, name, encode):
    form, duration_s, expected = SAMPLES[name]
    (folder / "log").write_bytes(encode((fixtures / "logs" / name).read_text(encoding="utf-8")))
    report = soctwin.json("import", "log")
    check(report, form, expected, duration_s, whole=False)
    if not name.startswith(("tegrastats-", "thermobench")):
        assert {channel["samples"] for channel in report["channels"]} == {10}


def rows(template, values):
    return "".join(template.format(*row) + "\n" for row in values)


TWO = [(0, 1), (1, 3)]
RAM = "RAM 900/3995MB (lfb 4x4MB) "
TURBOSTAT_CPUS = ("Core\tCPU\tAvg_MHz\tBusy%\tBzy_MHz\tTSC_MHz\tC1%\tCoreTmp\tPkgTmp\tPkgWatt\n"
                  "-\t-\t500\t25.00\t2000\t2600\t1.0\t50\t5{1}\t1{1}.00\n"
                  "0\t0\t900\t40.00\t2250\t2600\t1.0\t50\t5{1}\t1{1}.00\n"
                  "0\t1\t100\t10.00\t1000\t2600\t1.0")
PERF_HEADER = "#           time             counts unit events\n"
ARMBIAN = "load %cpu %sys %usr %nice %io %irq"
LOADS = " 0.10  {1}0%   1%   3%   0%   0%   0% "

VARIANTS = {
    "tegrastats on a TX1": (
        "tegrastats", 1, rows(RAM + "cpu [{1}0%,off]@102 EMC 5%@408 AVP 2%@12 VDE 0 GR3D 0%@76 EDP limit 1734", TWO),
        {"utilization cpu0": 0.2, "frequency cpu": 102, "utilization dram": 0.05, "frequency dram": 408,
         "utilization gpu": 0, "frequency gpu": 76}),
    "tegrastats on an AGX Xavier, whose rails are named like its other cells": (
        "tegrastats", 1,
        rows(RAM + "IRAM 0/252kB(lfb 252kB) CPU [4%@1190] MTS fg 0% bg 0% GPU@3{1}C GPU 0/0 CPU {1}00/310", TWO),
        {"utilization cpu0": 0.04, "frequency cpu": 1190, "temperature gpu": 32, "power gpu": 0, "power cpu": 0.2}),
    "tegrastats with peaks and two GPU clusters, over midnight": (
        "tegrastats", 2,
        rows("{0} " + RAM + "GR3D_FREQ 9%@[305,306] VIC_FREQ 729 NVDLA0 off tj@4{1}C/49C VDD_IN {1}000mW/9mW/9000mW",
             [("12-31-2024 23:59:59", 1), ("01-01-2025 00:00:01", 3)]),
        {"utilization gpu": 0.09, "frequency gpu": 305, "frequency gpu1": 306, "temperature tj": 42, "power board": 2}),
    "tegrastats behind Unix time": (
        "tegrastats", 0.25, rows("1700000000.{0} " + RAM + "VDD_IN {1}000/1000", [(25, 1), (50, 3)]),
        {"power board": 2}),
    "jtop 3": (
        "jtop", 1,
        "time,uptime,jetson_clocks,nvp model,CPU1,GPU,fan,Temp AO,Temp PMIC,power cur,power avg\n"
        + rows('2021-03-17 14:02:0{0}.4,"1 day, 1:07:00",OFF,MAXN,{1}0,0,0.0,4{1}.0,100.0,{1}000,1500', TWO),
        {"utilization cpu0": 0.2, "utilization gpu": 0, "utilization fan": 0, "temperature ao": 42, "power board": 2}),
    "thermobench with true hertz": (
        "thermobench", 1, "time/ms,big_freq/Hz,stdout\n" + rows("{0}000,{1}e+09,", TWO), {"frequency big": 2000}),
    "SmartPower 3 with both outputs, old firmware and a cut first line": (
        "smartpower3", 1,
        ",0,00\n" + rows("000000{0}000,15100,0202,03050,0,05000,0400,0{1}000,1,00,12000,0500,06000,1,00", TWO),
        {"power channel0": 2, "power channel1": 6, "voltage channel0": 5, "voltage channel1": 12}),
    "vcgencmd with a line for each value": (
        "vcgencmd", 1,
        rows("Mon 17 Mar 14:02:0{0} GMT 2025\ntemp=4{1}.0'C\nfrequency(45)={1}000000000\nvolt=1.{1}000V\nthrottled=0x0",
             TWO),
        {"temperature soc": 42, "frequency cpu": 2000, "voltage cpu": 1.2}),
    "vcgencmd behind a German date": (
        "vcgencmd", 2, "Mo 17. Mär 23:59:59 CET 2025 temp=41.0'C\nDi 18. Mär 00:00:01 CET 2025 temp=43.0'C\n",
        {"temperature soc": 42}),
    "vcgencmd as CSV": (
        "vcgencmd", 1, rows("170000000{0},temp=4{1}.0'C,frequency(0)=600000000", TWO),
        {"temperature soc": 42, "frequency cpu": 600}),
    "vcgencmd pmic_read_adc": (
        "vcgencmd", 1,
        rows("14:02:0{0}\n  3V3_SYS_A current(1)=0.10000000A\n VDD_CORE_A current(7)={1}.00000000A\n"
             "  3V3_SYS_V volt(9)=3.30000000V\n VDD_CORE_V volt(15)=0.80000000V", TWO),
        {"power cpu": 1.6, "power sys_3v3": 0.33, "voltage cpu": 0.8, "voltage sys_3v3": 3.3}),
    "armbianmonitor with a PMIC": (
        "armbianmonitor", 1,
        f"Stop monitoring using [ctrl]-[c]\nTime CPU {ARMBIAN} CPU PMIC DC-IN C.St.\n\n"
        + rows("14:02:0{0}:  960MHz" + LOADS + "4{1}.0°C 38.0°C 5.01V 0/6", TWO),
        {"frequency cpu": 960, "utilization cpu": 0.2, "temperature soc": 42, "temperature pmic": 38,
         "voltage board": 5.01}),
    "armbianmonitor, newer, with decimal commas": (
        "armbianmonitor", 1,
        f"Stop monitoring using [ctrl]-[c]\nTime CPU_cl0/CPU_cl1 {ARMBIAN} Tcpu C.St.\n"
        + rows("14:02:0{0}   408/1800 MHz" + LOADS + "4{1},5 °C  0/5", TWO),
        {"frequency little": 408, "frequency big": 1800, "utilization cpu": 0.2, "temperature soc": 42.5}),
    "armbianmonitor on a Raspberry Pi": (
        "armbianmonitor-pi", 1,
        f"Time fake/real {ARMBIAN} CPU VCore\n" + rows("14:02:0{0}: 1400/1200MHz" + LOADS + "4{1}.0°C 1.3250V", TWO),
        {"frequency cpu.requested": 1400, "frequency cpu": 1200, "utilization cpu": 0.2, "temperature soc": 42,
         "voltage core": 1.325}),
    "sbc-bench with a meter": (
        "armbianmonitor-meter", 1,
        f"Time CPU {ARMBIAN} Temp mW\n" + rows("14:02:0{0}: 1800MHz" + LOADS + "4{1}.0°C  {1}100", TWO),
        {"frequency cpu": 1800, "utilization cpu": 0.2, "temperature soc": 42, "power board": 2.1}),
    "sbc-bench on a Raspberry Pi 5": (
        "armbianmonitor-pi", 1,
        f"Time fake/real {ARMBIAN} Temp VCore PMIC DC(V)\n"
        + rows("14:02:0{0}: 2400/1500MHz" + LOADS + "4{1}.0°C 0.8800V {1}.5W 5.10V", TWO),
        {"frequency cpu.requested": 2400, "frequency cpu": 1500, "utilization cpu": 0.2, "temperature soc": 42,
         "voltage core": 0.88, "voltage board": 5.1, "power board": 2.5}),
    "sbc-bench on a Raspberry Pi 5 with a meter": (
        "armbianmonitor-pi-meter", 1,
        f"Time fake/real {ARMBIAN} Temp VCore PMIC DC(V) mW\n"
        + rows("14:02:0{0}: 2400/1500MHz" + LOADS + "4{1}.0°C 0.8800V {1}.5W 5.10V 4000", TWO),
        {"frequency cpu.requested": 2400, "frequency cpu": 1500, "utilization cpu": 0.2, "temperature soc": 42,
         "voltage core": 0.88, "voltage board": 5.1, "power pmic": 2.5, "power board": 4}),
    "Intel Power Gadget, with a limit": (
        "inferred", 1, "Elapsed Time (sec),Processor Power_0(Watt),Package PL1_0(Watt)\n" + rows("{0},{1}0,45", TWO),
        {"power processor0": 20}),
    "HWiNFO, with a distance to the limit": (
        "inferred", 1, "time_s,CPU Package [°C],Core0 Distance to TjMAX [°C]\n" + rows("{0},4{1},55", TWO),
        {"temperature cpu_package": 42}),
    "a wall meter": (
        "inferred", 1, "time_s,Power (W),Power Factor,Apparent Power (VA)\n" + rows("{0},{1},0.5,9", TWO),
        {"power board": 2}),
    "s-tui with cores": (
        "s-tui", 1,
        'Time,Frequency:Avg,Frequency:Core 0,"Temp:Core0,0",Util:Core 0,"Power:core,0","Fan:thinkpad,0"\n'
        + rows("2025-03-17_14:02:0{0},900,800,4{1},{1}0,{1},2000", TWO),
        {"frequency cpu": 900, "frequency cpu0": 800, "temperature core0_0": 42, "utilization cpu0": 0.2,
         "power cpu": 2}),
    "turbostat by default": (
        "turbostat", 5,
        "turbostat version 2022.10.04\nCPUID(0): GenuineIntel 0x16 CPUID levels\n" + rows(TURBOSTAT_CPUS, TWO),
        {"power board": 12, "temperature soc": 52, "temperature cpu": 50, "temperature cpu0": 50, "frequency cpu": 2000,
         "frequency cpu0": 2250, "frequency cpu1": 1000, "utilization cpu": 0.25, "utilization cpu0": 0.4,
         "utilization cpu1": 0.1}),
    "turbostat --show without the CPU's number": (
        "turbostat", 5, rows("Busy%\tPkgWatt\n25.00\t{1}.00\n40.00\t{1}.00\n10.00\n20.00\n30.00", TWO),
        {"power board": 2, "utilization cpu": 0.25, "utilization cpu0": 0.4, "utilization cpu1": 0.1,
         "utilization cpu2": 0.2, "utilization cpu3": 0.3}),
    "turbostat --Summary --header_iterations 4": (
        "turbostat", 35, ("Busy%\tPkgWatt\n" + rows("25.00\t{1}.00", TWO * 2)) * 2,
        {"power board": 2, "utilization cpu": 0.25}),
    "turbostat --Joules": (
        "turbostat", 2, "Time_Of_Day_Seconds\tPkg_J\n1731000000.0\t9.0\n1731000002.0\t10.0\n1731000004.0\t14.0\n",
        {"power board": 6}),
    "turbostat --Joules with the platform's energy": (
        "turbostat", 2, "Time_Of_Day_Seconds\tPkg_J\tSys_J\n" + rows("173100000{0}.0\t10.0\t80.0", [(0,), (2,), (4,)]),
        {"power board": 5, "power psys": 40}),
    "nvidia-smi with one GPU, no units and a missing sensor": (
        "nvidia-smi", 1,
        "timestamp, name, power.draw [W], power.limit [W], temperature.memory, clocks.current.sm [MHz]\n"
        + rows("2025/03/17 14:02:0{0}.210, NVIDIA A2, {1}0.00, 60.00, N/A, 210", TWO),
        {"power gpu": 20, "frequency gpu": 210}),
    "nvidia-smi with two GPUs and no index": (
        "nvidia-smi", 3.004,
        "timestamp, power.draw [W]\n"
        + rows("2025/03/17 14:02:0{0}.210, 200.00 W\n2025/03/17 14:02:0{0}.214, 30.00 W", [(0,), (1,), (2,), (3,)]),
        {"power gpu0": 200, "power gpu1": 30}),
    "nvidia-smi behind a stamp of the user's": (
        "nvidia-smi", 1, "time_s, power.draw [W], cpu_temp_c\n" + rows("{0}, {1}0.00 W, 40", TWO),
        {"power gpu": 20, "temperature cpu": 40}),
    "nvidia-smi dmon": (
        "nvidia-smi-dmon", 1,
        "# gpu   pwr gtemp mtemp    sm  pclk\n# Idx     W     C     C     %   MHz\n"
        + rows("    0    {1}0    48     -     5   936\n    1    70    50     -    90  1200", TWO),
        {"power gpu0": 20, "power gpu1": 70, "temperature gpu0": 48, "temperature gpu1": 50, "utilization gpu0": 0.05,
         "utilization gpu1": 0.9, "frequency gpu0": 936, "frequency gpu1": 1200}),
    "nvidia-smi dmon -o DT": (
        "nvidia-smi-dmon", 2,
        "#Date       Time        gpu   pwr gtemp\n#YYYYMMDD   HH:MM:SS    Idx     W     C\n"
        " 20250317   23:59:59      0    10    48\n 20250318   00:00:01      0    30    48\n",
        {"power gpu0": 20, "temperature gpu0": 48}),
    "perf stat as text": (
        "perf-stat", 1,
        PERF_HEADER + rows("     {0}.000000000   1,002.31 msec task-clock   #  1.002 CPUs utilized\n"
                           "     {0}.000000000    {1},000      cycles   #  0.4 GHz  (66.6%)\n"
                           "     {0}.000000000                #  0.23 stalled cycles per insn\n"
                           "     {0}.000000000    <not counted>      branches   (0.00%)\n"
                           "     {0}.000000000       {1}.50 Joules power/energy-cores/", [(1, 1), (2, 3)]),
        {"counter cycles": 2000, "power cpu": 2.5}),
    "perf stat as German text": (
        "perf-stat", 1,
        PERF_HEADER + rows("  {0}.000000000  {1}.000  cycles\n  {0}.000000000  {1},50 Joules power/energy-pkg/",
                           [(1, 1), (2, 3)]),
        {"counter cycles": 2000, "power board": 2.5}),
    "perf stat as French text": (
        "perf-stat", 1,
        PERF_HEADER + rows("  {0}.000000000  {1} 000 000  cycles\n  {0}.000000000  {1}\u202f000  branches",
                           [(1, 1), (2, 3)]),
        {"counter cycles": 2e6, "counter branches": 2000}),
    "perf stat -x, with decimal commas": (
        "perf-stat", 1, rows("{0}.000000000,{1},50,Joules,power/energy-pkg/,1000,100,00,,\n"
                             "{0}.000000000,7,,cycles,1000,100,00,,",
                             [(1, 1), (2, 3)]), {"power board": 2.5, "counter cycles": 7}),
    "perf stat -A -x;": (
        "perf-stat", 1, rows("{0}.000000000;CPU0;{1}00;;cycles;1000;100.00;;\n"
                             "{0}.000000000;CPU1;50;;cycles;1000;100.00;;",
                             [(1, 1), (2, 3)]), {"counter cpu0.cycles": 200, "counter cpu1.cycles": 50}),
    "perf stat --per-socket": (
        "perf-stat", 1,
        "#  time socket cpus counts unit events\n" + rows("  {0}.000000000 S0   8   {1}00   cycles", [(1, 1), (2, 3)]),
        {"counter s0.cycles": 200}),
    "perf stat --per-socket -x,": (
        "perf-stat", 1, rows("{0}.000000000,S0,16,{1}.00,Joules,power/energy-pkg/,1000,100.00,,\n"
                             "{0}.000000000,S0,16,{1}00,,cycles,1000,100.00,,", [(1, 1), (2, 3)]),
        {"power s0.power_energy-pkg": 2, "counter s0.cycles": 200}),
    "perf stat -j": (
        "perf-stat", 1,
        rows('{{"interval" : {0}.000000000, "counter-value" : "{1}00.000000", "unit" : "", "event" : "cycles", '
             '"event-runtime" : 1000}}', [(1, 1), (2, 3)]), {"counter cycles": 200}),
    "tracefs, with two zones of one type": (
        "ftrace", 1.2,
        "# tracer: nop\n#\n#  TASK-PID  CPU#  |||||  TIMESTAMP  FUNCTION\n"
        + rows(" Web Content-88 [001] d..1. 41{0}.300000: thermal_temperature: "
               "thermal_zone=acpitz id=0 temp_prev=1 temp=4{1}000\n"
               " kworker/1:2-88 [001] ..... 41{0}.400000: thermal_temperature: "
               "thermal_zone=acpitz id=1 temp_prev=1 temp=60000\n"
               " kworker/1:2-88 [001] ..... 41{0}.500000: devfreq_monitor: "
               "dev_name=gpu    freq={1}00000000  polling_ms=50 load=7",
               TWO), {"temperature acpitz": 42, "temperature acpitz_2": 60, "frequency gpu": 200}),
    "perf script": (
        "ftrace", 1, rows(" swapper     0 [000] 41{0}.300000: power:cpu_frequency: state={1}000000 cpu_id=4", TWO),
        {"frequency cpu4": 2000}),
    "PyMonsoon": (
        "monsoon", 0.0002, "Time(ms),Main(mA),Main Voltage(V),\n0.0200,400,4.0,\n0.0202,600,4.0,\n",
        {"power board": 2, "voltage board": 4}),
    "Monsoon's header over true milliseconds": (
        "monsoon", 0.0002, "Time(ms),Main(mA),Main Voltage(V)\n20.0,400,4.0\n20.2,600,4.0\n",
        {"power board": 2, "voltage board": 4}),
    "Monsoon's PowerTool": (
        "inferred", 1,
        "Time (s),Main Avg Current (mA),Main Min Current (mA),Main Max Current (mA),Main Avg Voltage (V)\n"
        + rows("{0},{1}00,50,900,4", TWO), {"power main": 0.8, "voltage main": 4}),
    "a battery's files": (
        "battery", 1,
        "timestamp,status,current_now,voltage_now,temp,capacity\n"
        + rows("170000000{0},Discharging,-{1}00000,4000000,3{1}0,80", TWO),
        {"power board": 0.8, "voltage board": 4, "temperature battery": 32}),
    "a battery's files from a driver that counts in mA": (
        "battery", 1, "time_s,current_now,voltage_now\n" + rows("{0},{1}00,4000000", TWO),
        {"power board": 0.8, "voltage board": 4}),
    "a battery's uevent, which ends on a charger": (
        "battery-dump", 2,
        rows("170000000{0}\nPOWER_SUPPLY_NAME=BAT0\nPOWER_SUPPLY_STATUS={2}\nPOWER_SUPPLY_VOLTAGE_MIN_DESIGN=11000000\n"
             "POWER_SUPPLY_VOLTAGE_NOW=12000000\nPOWER_SUPPLY_POWER_NOW={1}000000",
             [(0, 1, "Discharging"), (1, 3, "Discharging"), (2, 40, "Charging")]),
        {"power board": 2, "voltage board": 12}),
    "dumpsys battery": (
        "battery-dump", 1,
        rows("Mon Mar 17 14:02:0{0} CET 2025\nCurrent Battery Service state:\n"
             "  Max charging voltage: 5000000\n  status: 3\n"
             "  level: 80\n  voltage: 4000\n  temperature: 3{1}0\n  current now: -{1}00", TWO),
        {"power board": 0.8, "voltage board": 4, "temperature battery": 32}),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_versions_flags_and_locales(soctwin, folder, name):
    form, duration_s, text, expected = VARIANTS[name]
    (folder / "log").write_text(text, encoding="utf-8")
    check(soctwin.json("import", "log"), form, expected, duration_s)


@pytest.mark.parametrize("flags", [[], ["-x,"], ["-x;"]])
def test_what_the_real_perf_writes(soctwin, flags):
    command = ["perf", "stat", "-I", "100", "-e", "task-clock,page-faults", "-o", "perf.log", *flags, "sleep", "0.35"]
    if shutil.which("perf") is None or subprocess.run(command, capture_output=True).returncode != 0:
        pytest.skip("needs perf, and the right to count events")
    report = soctwin.json("import", "perf.log")
    assert (report["format"], report["rejected"]) == ("perf-stat", 0)
    [faults] = report["channels"]
    assert faults["name"].startswith("page-faults") and faults["max"] > 0


def test_a_switched_off_sensor_is_named(soctwin, fixtures):
    assert "'Temp cv0'" in soctwin("import", fixtures / "logs/jtop.csv").stderr


def test_a_period_replaces_the_assumed_one(soctwin, fixtures, write):
    log = fixtures / "logs/tegrastats-no-stamps.log"
    assert "assumed to be 1 s apart" in soctwin("import", log).stderr
    write("fast.yaml", "extends: tegrastats\ntime: {period: 100 ms}\n")
    assert soctwin.json("import", log, "--format", "fast.yaml")["duration_s"] == pytest.approx(0.5)
    assert soctwin("import", log, "--format", "fast.yaml").stderr == ""


def test_a_stamp_of_unknown_unit_is_not_guessed(soctwin, write):
    write("log", rows("{0} temp=4{1}.0'C", TWO))
    assert "time: {unit: s}" in soctwin.refusal("import", "log")
    write("ms.yaml", "extends: vcgencmd\ntime: {unit: ms}\n")
    assert soctwin.json("import", "log", "--format", "ms.yaml")["duration_s"] == pytest.approx(0.001)
    assert "no time stamps" in soctwin.refusal("import", write("bare", "temp=41.0'C\ntemp=42.0'C\n"))


def test_a_cell_that_no_pattern_knows_is_named(soctwin, write):
    assert "not imported: 'fan'" in soctwin("import", write("log", rows("14:02:0{0} temp=4{1}.0'C fan=1", TWO))).stderr


def test_a_users_own_patterns(soctwin, write):
    write("mine.yaml",
          "layout: cells\npatterns: ['{rail}:{p}']\ncolumns: {p: {kind: power, name: '{rail}', unit: mW}}\n")
    write("log", rows("170000000{0} big:{1}000 gpu:0.5W", TWO))
    check(soctwin.json("import", "log", "--format", "mine.yaml"), "mine.yaml", {"power big": 2, "power gpu": 0.5}, 1)
    write("bad.yaml", "layout: cells\npatterns: ['{a}{b}']\ncolumns: {}\n")
    assert "bad.yaml:2" in soctwin.refusal("import", "log", "--format", "bad.yaml")


def test_a_last_line_cut_anywhere_gives_no_wrong_value(soctwin, write):
    whole = rows("14:02:0{0} temp=47.2'C frequency(48)=1500345728", [(0,), (1,), (2,), (3,)])
    for cut in range(1, 47):
        for channel in soctwin.json("import", write("log", whole[:-cut]))["channels"]:
            assert channel["min"] == channel["max"], whole[:-cut]


def test_zero_watts_are_true_where_the_format_says_so(soctwin, write):
    text = rows(RAM + "POM_5V_IN 3000/3000 POM_5V_GPU {0}/900", [(0 if i == 6 else 1200,) for i in range(12)])
    check(soctwin.json("import", write("log", text)), "tegrastats", {"power board": 3, "power gpu": 1.1})
    write("log", "t,p\n" + rows("{0},{1}", [(i, 0 if i == 6 else 6) for i in range(12)]))
    form = "time: {column: t, unit: s}\ncolumns: {p: {kind: power, name: gpu, unit: W}}\n"
    assert means(soctwin.json("import", "log", "--format", write("on.yaml", form))) == {"power gpu": 6}
    write("off.yaml", form + "drop_outs: false\n")
    check(soctwin.json("import", "log", "--format", "off.yaml"), "off.yaml", {"power gpu": 5.5})


def gpu_rounds(names, gap_ms):
    return "timestamp, name, power.draw [W]\n" + rows(
        "2025/03/17 10:00:{0:06.3f}, {1}, {2}0.00 W",
        [(i / 10 + gpu * gap_ms / 1000, name, gpu + 1) for i in range(50) for gpu, name in enumerate(names)])


@pytest.mark.parametrize("names, gap_ms, expected", [
    (["A100", "T4"], 21, {"power gpu_a100": 10, "power gpu_t4": 20}),
    (["A100", "T4"], 50, {"power gpu_a100": 10, "power gpu_t4": 20}),
    (["T4", "T4"], 30, {"power gpu0": 10, "power gpu1": 20}),
    (["T4", "T4"], 20, {"power gpu0": 10, "power gpu1": 20}),
    (["T4", "T4"], 45, {"power gpu0": 10, "power gpu1": 20}),
    (["T4"] * 4, 15, {f"power gpu{i}": 10 * (i + 1) for i in range(4)}),
    (["T4"] * 4, 22, {f"power gpu{i}": 10 * (i + 1) for i in range(4)}),
    (["T4"] * 8, 10, {f"power gpu{i}": 10 * (i + 1) for i in range(8)}),
    (["T4", "T4", "A100"], 4, {"power gpu0": 10, "power gpu1": 20, "power gpu2": 30}),
])
def test_gpus_without_an_index_are_told_apart(soctwin, write, names, gap_ms, expected):
    check(soctwin.json("import", write("log", gpu_rounds(names, gap_ms))), "nvidia-smi", expected)


@pytest.mark.parametrize("steps_ms", [range(70, 130), (100, 100, 100, 140), (94, 109)])
def test_one_gpu_with_jitter_stays_one(soctwin, write, steps_ms):
    times_ms = itertools.accumulate(random.Random(1).choices(steps_ms, k=200))
    write("log", "timestamp, power.draw [W]\n"
          + rows("2025/03/17 10:00:{0:06.3f}, 50.00 W", [(ms / 1000,) for ms in times_ms]))
    check(soctwin.json("import", "log"), "nvidia-smi", {"power gpu": 50})


@pytest.mark.parametrize("header, row", [
    ("", "17000000{0:02}\nPOWER_SUPPLY_STATUS={1}\nPOWER_SUPPLY_POWER_NOW={2}"),
    ("time,status,power_now\n", "17000000{0:02},{1},{2}"),
])
@pytest.mark.parametrize("first, later_uw, samples", [("Discharging", 0, 10), ("Unknown", 8000000, 20)])
def test_an_unknown_status_is_the_mains_only_while_the_battery_rests(soctwin, write, header, row, first, later_uw,
                                                                     samples):
    readings = [(i, first, 8000000) if i < 10 else (i, "Unknown", later_uw) for i in range(20)]
    power, = soctwin.json("import", write("log", header + rows(row, readings)))["channels"]
    assert (power["mean"], power["samples"]) == (8, samples)


def test_gpus_that_nothing_tells_apart_are_refused(soctwin, write):
    assert "log the column 'index'" in soctwin.refusal("import", write("log", gpu_rounds(["T4", "T4", "A100"], 33)))


@pytest.mark.parametrize("header, cells, form", [
    ("PkgWatt,TSC_MHz,C1%,CPU%c6", "5,2600,1,1", "turbostat"),
    ("uptime,CPU1,RAM,EMC,Power TOT", "0:10:00,OFF,0.2,4,5000", "jtop"),
    ("gpu,gtemp,mem,pwr", "0,-,3,5", "nvidia-smi-dmon"),
])
def test_a_users_own_columns_beside_a_tools_are_imported_or_named(soctwin, write, header, cells, form):
    write("log", f"time,{header},wall_power_w,mood\n" + rows("2025-03-17 10:00:0{0}," + cells + ",13,7", TWO))
    report, said = soctwin.json("import", "log"), soctwin("import", "log").stderr
    assert report["format"] == form
    if form == "nvidia-smi-dmon":
        assert "not imported: 'wall_power_w', 'mood';" in said
    else:
        assert means(report) == {"power board": 5, "power wall": 13}
        assert "not imported: 'mood';" in said


def test_an_event_long_before_or_after_the_others_is_kept(soctwin, write):
    times = [100, *(160 + i / 20 for i in range(20)), 9000]
    for kept in (times[:-1], times[1:]):
        write("log", rows(" sugov:0-200 [000] .... {0:.6f}: cpu_frequency: state=600000 cpu_id=0", zip(kept)))
        check(soctwin.json("import", "log"), "ftrace", {"frequency cpu0": 600}, kept[-1] - kept[0])


def test_a_stray_byte_spoils_no_other_character(soctwin, folder):
    text = rows("14:02:0{0}: 960MHz" + LOADS + "4{1}.0°C 0/6", TWO)
    (folder / "log").write_bytes(f"Time CPU {ARMBIAN} CPU C.St.\n".encode() + b"\xff\n" + text.encode())
    check(soctwin.json("import", "log"), "armbianmonitor", {"temperature soc": 42}, whole=False)


def test_zero_bytes_in_a_line_lose_no_value_uncounted(soctwin, write):
    lines = [RAM + f"VDD_IN {watts}000mW/9mW\n" for watts in (1, 2, 3, 4, 5)]
    padded = "".join(lines).replace("\n", "\0\n", 1)
    check(soctwin.json("import", write("log", padded)), "tegrastats", {"power board": 3})
    lines[1] = lines[1][:-9] + "\0\0\0"
    report = soctwin.json("import", write("log", "".join(lines * 3)))
    assert (means(report), report["rejected"]) == (pytest.approx({"power board": 10 / 3}), 3)


def test_a_broken_line_does_not_split_an_interval_of_counts(soctwin, write):
    text = rows("{0}.000000000,100,,cycles,1000,100.00,,\n{0}.000000000,7,,branches,1000,100.00,,\n"
                "{0}.000000000,200,,instructions,1000,100.00,,", [(1,), (2,), (3,), (4,)])
    report = soctwin.json("import", write("log", text.replace("2.000000000,7", "2.000000000,7\0")))
    assert means(report) == pytest.approx({"counter cycles": 100, "counter branches": 7, "counter instructions": 200})
    assert (report["samples"], report["rejected"]) == (4, 1)
