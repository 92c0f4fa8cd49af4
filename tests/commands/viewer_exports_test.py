"""Where the exports for Perfetto and GTKWave put each slice and sample in time."""
import json
import pathlib
import re
import shutil

import pytest


def events_of(soctwin, trace, phase):
    soctwin("export", trace, "-o", "run.json")
    return [each for each in json.loads(pathlib.Path("run.json").read_text())["traceEvents"] if each["ph"] == phase]


def overlaps_in(slices):
    ends, count = {}, 0
    for each in sorted(slices, key=lambda each: each["ts"]):
        count += round(1000 * each["ts"]) < ends.get(each["tid"], 0)
        ends[each["tid"]] = round(1000 * each["ts"]) + round(1000 * each["dur"])
    return count


@pytest.mark.parametrize("split", ["dynamic", "guided"])
def test_slices_that_follow_each_other_do_not_overlap(soctwin, split):
    soctwin("simulate", "exynos5422", "--split", split, "-o", "run.h5")
    slices = events_of(soctwin, "run.h5", "X")
    assert len(slices) > 400
    assert len({each["tid"] for each in slices}) == 2
    assert overlaps_in(slices) == 0


def test_spans_that_run_at_once_have_a_track_each(soctwin, fixtures, folder):
    shutil.copytree(fixtures / "format-1" / "capture", "capture")
    spans = folder / "capture" / "spans.csv"
    heading = spans.read_text().splitlines()[0]
    rows = [dict(device="gpu", kernel="k", start_s=start, end_s=end, work_groups=1)
            for start, end in [(0.1, 0.3), (0.2, 0.4), (0.3, 0.5)]]
    spans.write_text(heading + "\n" + "".join(",".join(str(row[key]) for key in heading.split(",")) + "\n"
                                              for row in rows))
    assert [each["tid"] for each in events_of(soctwin, "capture", "X")] == [1, 2, 1]


def test_a_simulated_clock_falls_when_its_power_does(soctwin):
    soctwin("simulate", "exynos5422", "--freq", "big=2GHz", "--split", "balanced", "-o", "run.h5")
    counters = events_of(soctwin, "run.h5", "C")
    fell_us = next(each["ts"] for each in counters if each["name"] == "frequency big" and each["args"]["MHz"] == 900)
    watts = {each["ts"]: each["args"]["W"] for each in counters if each["name"] == "power big"}
    assert watts[fell_us] < watts[fell_us - 10_000] / 3

    soctwin("export", "run.h5", "-o", "run.vcd")
    text = pathlib.Path("run.vcd").read_text()
    code = re.search(r"(\S+) frequency_big_MHz", text)[1]
    assert re.findall(r"^#(\d+)", text[:text.index(f"r900 {code}\n")], re.M)[-1] == f"{1000 * fell_us:.0f}"


def test_a_measured_clock_holds_from_when_it_was_read(soctwin, write):
    log = write("log.csv", "time (s),frequency big (MHz),power big (W)\n0,2000,5\n1,2000,5\n2,900,2\n3,900,2\n")
    counters = events_of(soctwin, log, "C")
    assert next(each["ts"] for each in counters if each["args"] == {"MHz": 900}) == 2e6
    assert next(each["ts"] for each in counters if each["args"] == {"W": 2}) == 1e6
