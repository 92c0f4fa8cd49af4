"""What a split makes the host copy and merge."""
import subprocess

import pytest

CARD = """extends: {fixtures}/synthetic-soc.yaml
devices:
  dram: {{bandwidth: 100 GB/s}}
  card: {{kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 100 GB/s, latency: 0}}
  cpu: {{attached_to: dram}}
  gpu: {{attached_to: card, link: {{bandwidth: 1 GB/s, latency: 1 ms}}}}
runtime: {{merge_rate: 2 GB/s}}
"""
N = 2 ** 20


@pytest.fixture
def exchange(soctwin, write, fixtures):
    write("card.yaml", CARD.format(fixtures=fixtures))
    return lambda *flags: soctwin.json("simulate", "--platform", "card.yaml", "--workload", "micro/exchange", "--set",
                                       f"workload.sizes.n={N}", "--set", "workload.iterations=10", *flags)


def test_two_halves_cross_the_link_in_each_iteration(exchange):
    result = exchange("--split", "cpu=0.5")
    assert result["devices"]["gpu"]["transfer_s"] == pytest.approx(10 * 2 * (1e-3 + 2 * N / 1e9))
    assert result["devices"]["cpu"]["transfer_s"] == 0


def test_one_device_moves_nothing(exchange):
    assert exchange("--split", "gpu=1")["devices"]["gpu"]["transfer_s"] == 0


def test_a_slower_link_costs_its_time_and_the_balancer_avoids_it(exchange):
    slow = "--set", "platform.devices.gpu.link.bandwidth=1MB/s"
    fast, slowed = exchange("--split", "cpu=0.5"), exchange("--split", "cpu=0.5", *slow)
    assert slowed["time_s"] - fast["time_s"] == pytest.approx(10 * 4 * N * (1e-6 - 1e-9))
    assert slowed["energy_j"] > fast["energy_j"] and "copies" in slowed["limit"]["text"]
    assert exchange("--split", "balanced", *slow)["devices"]["gpu"]["transfer_s"] == 0


@pytest.mark.parametrize("capture, workload, size, flags", [
    ("3mm-split-0.031-r1", "polybench/3mm", 1248, ("--split", "cpu=0.031")),
    ("atax-split-0.12-r1", "polybench/atax", 8000, ("--split", "cpu=0.12")),
    ("exchange-4194304-interleaved", "micro/exchange", 4194304, ("--split", "cpu=0.5", "--set", "layout=interleaved"))])
def test_the_twin_moves_the_bytes_that_the_bridge_moved(soctwin, fixtures, folder, capture, workload, size, flags):
    subprocess.run(["tar", "-xf", fixtures.parent.parent / "results/xeon-h100.tar.xz"], check=True)
    rows = dict(line.split(",") for line in (folder / "captures" / capture / "results.csv").read_text().split())
    header = (folder / "captures" / capture / "capture.yaml").read_text()
    iterations = int(header.split("iterations: ")[1].split("}")[0])
    result = soctwin.json("simulate", "--platform", "platform.yaml", "--workload", workload, *flags,
                          "--set", f"workload.sizes.n={size}", "--set", f"workload.iterations={iterations}",
                          "--set", "platform.devices.gpu.link={bandwidth: 1GB/s, latency: 0}",
                          "--set", "platform.runtime.merge_rate=1GB/s")
    moved = float(rows["transfer_bytes.gpu"]) + float(rows["merge_bytes"])
    # The twin takes every iteration for a later one, and the first moves less.
    assert result["devices"]["gpu"]["transfer_s"] * 1e9 == pytest.approx(moved, rel=1.5 / iterations)
