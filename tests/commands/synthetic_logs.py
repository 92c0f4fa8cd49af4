"""Synthetic logs and captures, from closed forms."""
import math
import pathlib

# One node of 8 K/W and 5 J/K, in air at 22 C.
BOARD = """devices:
  cpu:
    kind: cpu
    cores: 1
    operating_points: [[500 MHz, 1 V], [1000 MHz, 1 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 1}
    memory: {l1: {size: 4 KiB}, l2: {size: 64 KiB}}
    power: {base: 1 W, capacitance: 4 nF}
    heats: [die]
  dram: {kind: memory, operating_points: [[800 MHz, 1 V]], bandwidth: 5 GB/s, latency: 100 ns}
thermal:
  nodes: {die: {capacitance: 5 J/K}}
  links: {air: {between: [die, ambient], resistance: 8 K/W}}
  sensors: {die: {node: die}}
environment: {ambient: 22 C}
"""


def heat_rows(period_s=130, high_w=5, resistance=8, room_c=22, length_s=300, step_s=0.5):
    """Time, power and temperature of that node under a square wave of power."""
    rise_k = resistance
    for row in range(round(length_s / step_s)):
        power_w = 1 if (row * step_s) % period_s < period_s / 2 else high_w
        rise_k += (resistance * power_w - rise_k) * (1 - math.exp(-step_s / (5 * resistance)))
        yield round(row * step_s, 3), power_w, round(room_c + rise_k, 2)


def heat_log(**options):
    return "time_s,cpu_w,die_c\n" + "".join(f"{t},{w},{c}\n" for t, w, c in heat_rows(**options))


def write_capture(name, rows=(), attributes=None, results=None, scenario=None, spans=(), others=()):
    """`rows` are as from heat_rows, and `others` are further rows of samples.csv."""
    folder = pathlib.Path(name)
    folder.mkdir(parents=True)
    attributes = {"experiment": "run" if scenario else "heat", "role": "fit", "fingerprint": "f", **(attributes or {})}
    (folder / "capture.yaml").write_text(
        "format_version: 1\norigin: measured\n" + (f"scenario: {scenario}\n" if scenario else "") + "attributes:\n" +
        "".join(f"  {key}: {value}\n" for key, value in attributes.items()))
    samples = [row for t, w, c in rows for row in ((t, "power", "cpu", w), (t, "temperature", "die", c))]
    tables = {"samples.csv": [("time_s", "kind", "name", "value"), *sorted([*samples, *others])],
              "spans.csv": [("start_s", "end_s", "device", "kernel", "work_groups"), *spans],
              "results.csv": [("name", "value"), *({"status": "complete"} if results is None else results).items()]}
    for file, table in tables.items():
        (folder / file).write_text("".join(",".join(map(str, row)) + "\n" for row in table))
    return name


# 1e10 operations at one a cycle take 10 s at 1 GHz.
KERNEL = "{name: k, launches: [{kernel: k, global: [1000], local: [10], demand: {flops: 1e7}}]}"


def write_run(name, time_s, attributes=None, is_whole=True, start=""):
    """A capture of KERNEL on BOARD, which must be in board.yaml."""
    board = pathlib.Path("board.yaml").resolve()
    rows = [(t / 4, 5, round(62 - 32 * math.exp(-t / 160), 2)) for t in range(round(4 * time_s) + 1)]
    return write_capture(
        name, rows, attributes, {"start_s": 0, "time_s": time_s, "status": "complete"} if is_whole else {},
        f"{{platform: {board}, workload: {KERNEL}, split: {{cpu: 1}}{start}}}",
        [(0, time_s, "cpu", "k", 100 if is_whole else 60)])
