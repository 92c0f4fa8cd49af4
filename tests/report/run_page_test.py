"""The page of one run. All logs and traces here are simulated or synthetic."""
import re
import unittest

import h5py
import numpy

from browser import Browser

HOT = ("simulate", "exynos5422", "--freq", "big=2GHz")
CLEAR = [0, 0, 0, 0]


class RunPage(Browser):
    def zoom(self, label, start, end):
        """Drags twice, since a short stretch is at first narrower than the pointer can tell."""
        margin = 20 * (end - start)
        self.drag(label, max(start - margin, 0), end + margin)
        self.drag(label, start, end)

    def shown_line(self, label, series, key="data"):
        return self.of_chart(label, f"chart.data.datasets.find(set => set.label === '{series}').{key}")

    def is_shaded(self, time_s):
        return self.colour_at("Clock", time_s, 250) != CLEAR

    def test_threads_have_a_lane_for_each_core(self):
        self.report_of("simulate", "--platform", "odroid-xu3", "--workload", "apps/encoder", "-o", "run.h5")
        lanes = self.of_chart("Kernels", "chart.scales.y.ticks.map(tick => tick.label)")
        self.assertLessEqual({f"{cluster}{core}" for cluster in ("big", "little") for core in range(4)}, set(lanes))

    def test_a_slow_frame_is_marked_with_the_call_that_stalled(self):
        ends = [0.5 + 0.02 * i + (0.1 if i >= 30 else 0) for i in range(50)]
        files = {
            "capture.yaml": "format_version: 1\norigin: measured\n",
            "results.csv": "name,value\nstatus,complete\ngpu_timing,fences\ncalls.glLinkProgram,1\n",
            "samples.csv": "time_s,kind,name,value\n" + "".join(
                f"{i / 100},power,gpu,{2 + (-1) ** i / 1000}\n" for i in range(170)),
            "spans.csv": "start_s,end_s,device,kernel,work_groups\n1.09,1.19,host,glLinkProgram,0\n",
            "frames.csv": "start_s,end_s,cpu_s,other_cpu_s,gpu_s,calls\n" + "".join(
                f"{start:.2f},{end:.2f},0.004,0,0.01,7\n" for start, end in zip([0] + ends, ends))}
        (self.folder / "game").mkdir()
        for name, text in files.items():
            (self.folder / "game" / name).write_text(text)
        self.report_on("game")
        self.assertEqual((self.figure("Frames"), self.figure("Slow frames")), (50, 1))
        self.assertAlmostEqual(self.figure("Energy a frame"), 2 * 1080 / 49, delta=0.1)
        self.assertAlmostEqual(max(y for _, y in self.drawn("Frame", "frame")), 120)
        [slow] = self.table_with("Calls that stalled")
        self.assertEqual((slow["Frame"], slow["Calls that stalled"]), ("31", "glLinkProgram 100 ms"))
        self.assertIn("glLinkProgram", [text["text"] for text in self.written_on("Frame")])

    def test_a_run_draws_its_json_and_its_trace(self):
        result = self.report_of("simulate", "exynos5422", "--freq", "big=2GHz", "-o", "run.h5")
        self.assertAlmostEqual(self.figure("Time"), result["time_s"], delta=0.01)
        self.assertAlmostEqual(self.figure("Energy"), result["energy_j"], delta=0.1)
        self.assertIn(result["limit"]["text"], self.text_of(".limit"))
        with h5py.File(self.folder / "run.h5") as trace:
            power = trace["channels/power/big"]
            numpy.testing.assert_allclose(self.drawn("Power", "big"), numpy.c_[power["time"], power["value"]], 1e-5)
        self.assertEqual(max(y for _, y in self.drawn("Temperature", "big1")), result["sensors"]["big1"]["peak_c"])
        shaded = self.browser.execute_script(
            "return throttledStretches(JSON.parse(document.getElementById('data').textContent)[0].trace)")
        self.assertAlmostEqual(sum(each["to"] - each["from"] for each in shaded),
                               result["devices"]["big"]["throttled_s"], delta=0.02)
        self.assertAlmostEqual(shaded[0]["from"], result["throttle"]["first_s"], places=6)
        shown = self.figures()
        self.assertEqual(shown["First throttled"], [f"at {result['throttle']['first_s']:.3g} s"])

        self.soctwin("report", "run.h5", "-o", "again.html")
        self.open("again.html")
        self.assertAlmostEqual(self.figure("Energy"), result["energy_j"], delta=0.1)
        self.assertIn(result["limit"]["text"], self.text_of(".limit"))
        for label in ("Time", "Mean power", "Peak", "Throttled", "First throttled"):
            self.assertEqual(self.figures()[label][0], shown[label][0], label)

    def test_clock_voltage_power_and_shading_change_together(self):
        result = self.report_of(*HOT, "--split", "balanced", "-o", "run.h5")
        first_s = result["throttle"]["first_s"]
        for is_stored in (False, True):
            if is_stored:
                self.report_on("run.h5")
            self.zoom("Clock", first_s - 0.04, first_s + 0.04)
            states = []
            for time_s in (first_s - 0.005, first_s + 0.005, first_s + 0.015):
                self.pointer_at("Clock", time_s).perform()
                clock, volts, watts = (float(self.readouts(label)["big"].split()[0])
                                       for label in ("Clock", "Voltage", "Power"))
                self.assertEqual(volts > 1.2, clock == 2000)
                self.assertEqual(watts > 5, clock == 2000)
                self.assertEqual(self.is_shaded(time_s), clock < 2000)
                red, _, blue, _ = self.colour_at("Clock", time_s, clock)
                self.assertGreater(blue, red, "the line is not where the readout says")
                states.append(clock)
            self.assertEqual(states[:2], [2000, 900])

    def test_a_boards_clock_holds_from_its_sample_and_its_power_until_it(self):
        self.write_trace("board.h5", "measured", {"frequency/big": ([0, 1, 9, 10], [600, 2000, 900, 900]),
                                                  "power/big": ([0, 1, 9, 10], [1, 1, 7, 2])})
        self.report_on("board.h5")
        self.pointer_at("Clock", 5).perform()
        self.assertEqual([self.readouts(label)["big"] for label in ("Clock", "Power")], ["2000 MHz", "7 W"])
        self.assertNotIn("Throttled", self.figures())

    def test_a_long_run_is_a_mean_within_a_band_and_says_so(self):
        result = self.report_of(*HOT, "--split", "big=1", "--set", "workload.iterations=200")
        big = result["devices"]["big"]
        for label, total in (("Clock", big["mean_frequency_mhz"] * result["time_s"]), ("Power", big["energy_j"])):
            band = self.shown_line(label, "big", "band")
            self.assertAlmostEqual(sum(each["y"] * (each["x"] - each["from"]) for each in band) / total, 1, delta=1e-3)
        self.zoom("Clock", 100, 102)
        self.assertEqual({(each["low"], each["high"]) for each in self.shown_line("Clock", "big", "band")},
                         {(900, 2000)})
        self.assertTrue(all(900 < each["y"] < 1400 for each in self.shown_line("Clock", "big")))
        self.assertEqual(self.shown_line("Clock", "big", "stepped"), "after")
        self.assertIn("Thinned (big): the mean of each", " ".join(each["text"] for each in self.written_on("Clock")))
        self.assertNotEqual(self.colour_at("Clock", 101.1, 1750), self.colour_at("Clock", 101.1, 250))
        self.pointer_at("Clock", 101).perform()
        self.assertRegex(self.readouts("Clock")["big"], r"^1\d+ MHz \(900 to 2000\)$")

    def test_many_whole_samples_are_still_steps(self):
        times = numpy.arange(20_000) / 100
        self.write_trace("t.h5", "simulated", {"frequency/big": (times, 900 + 1100 * (numpy.arange(20_000) % 2))})
        self.report_on("t.h5")
        self.assertTrue(all(abs(each["y"] - 1450) < 10 for each in self.shown_line("Clock", "big")[:-1]))
        self.zoom("Clock", 50, 51)
        self.assertEqual({each["y"] for each in self.shown_line("Clock", "big")}, {900, 2000})
        self.assertEqual(self.shown_line("Clock", "big", "stepped"), "after")
        self.assertNotIn("mean", " ".join(each["text"] for each in self.written_on("Clock")))

    def test_a_thinned_mean_weighs_each_sample_by_its_time(self):
        # The clock is at 2000 MHz for 1 ms in every 10, but for every other sample.
        times = numpy.cumsum(numpy.tile([0.009, 0.001], 100_000))
        self.write_trace("t.h5", "measured", {"frequency/big": (times, numpy.tile([2000, 1000], 100_000))})
        self.report_on("t.h5")
        numpy.testing.assert_allclose([each["y"] for each in self.shown_line("Clock", "big")], 1100, 0.01)

    def test_joined_launches_do_not_seem_busier_than_they_were(self):
        spans = [("gpu", "short", i / 100, i / 100 + 0.002, 1) for i in range(50_000)]
        self.write_trace("t.h5", "simulated", {"power/gpu": ([0, 500], [1, 1])}, spans)
        self.report_on("t.h5")
        self.assertIn("Thinned", " ".join(each["text"] for each in self.written_on("Kernels")))
        self.zoom("Kernels", 100, 101)
        self.pointer_at("Kernels", 100.51).perform()
        count, busy_s = re.search(r"gpu: (\d+) × short, ([\d.]+) s", self.text_of(".legend")).groups()
        self.assertAlmostEqual(float(busy_s), 0.002 * int(count))
        self.assertLess(self.colour_at("Kernels", 100.51, 0.35)[0], self.colour_at("Kernels", 100.51, 0)[0])

    def test_a_million_samples_make_a_small_page_that_keeps_its_peaks(self):
        random = numpy.random.default_rng(1)
        for count in (1, 20):
            watts = random.uniform(1, 2, (count, 1_000_000 // count))
            watts[:, [12_345, 40_001]] = 9.5, 0.25
            times = numpy.arange(watts.shape[1]) / 100
            self.write_trace("long.h5", "simulated", {f"power/rail{i}": (times, watts[i]) for i in range(count)})
            self.report_on("long.h5")
            self.assertLess((self.folder / "page.html").stat().st_size, 5e6)
            band = self.shown_line("Power", "rail0", "band")
            self.assertEqual([each["high"] for each in band if each["from"] < 123.45 <= each["x"]], [9.5])
            self.assertEqual([each["low"] for each in band if each["from"] < 400.01 <= each["x"]], [0.25])
            self.assertGreater(self.of_chart("Power", "chart.scales.y.max"), 9.5)
            print(f"{count} channels: {(self.folder / 'page.html').stat().st_size} bytes, drawn in",
                  self.browser.execute_script("return document.body.dataset.drawnMs"), "ms")

    def test_a_run_that_stops_shows_no_time_or_energy(self):
        for resistance, stop in (("900K/W", r"^at the start$"), ("3K/W", r"^at [1-9][\d.]* s$")):
            result = self.report_of(*HOT, "--split", "big=1", "--no-throttle", "--set",
                                    f"platform.thermal.links.package-board.resistance={resistance}", status=1)
            for is_saved in (False, True):
                if is_saved:
                    self.report_on_json(result)
                self.assertEqual(self.text_of(".warning"), "The run did not finish: " + result["limit"]["text"])
                self.assertLessEqual(set(self.figures()), {"Stopped", "Peak until then"})
                self.assertRegex(self.figures()["Stopped"][0], stop)

    def test_an_unknown_energy_is_not_0(self):
        for command in ("simulate", "optimize"):
            self.report_of(command, *self.write_video("50 ms", power="~"))
            self.assertEqual(self.figures()["Energy"], ["not known"])
            self.assertIn("no power model for cpu", self.text_of(".warning"))
            self.assertNotRegex(self.text_of("main"), r"\b0 [JW]\b")

    def test_a_logs_energy_names_its_rails_and_one_sample_gives_none(self):
        self.write_trace("t.h5", "measured", {"power/big": ([0, 10], [2, 2]), "power/gpu": ([5, 10], [1, 1]),
                                              "temperature/soc": ([0, 100], [40, 50])})
        self.report_on("t.h5")
        self.assertEqual([self.figures()[label] for label in ("Energy", "Mean power")],
                         [["25 J", "big, gpu"], ["3 W", "big, gpu"]])
        self.write_trace("t.h5", "measured", {"power/big": ([3], [2]), "temperature/soc": ([0, 100], [40, 50])})
        self.report_on("t.h5")
        self.assertEqual(set(self.figures()), {"Time", "Peak"})
        self.assertEqual(self.table_with("Rail")[0]["Energy (J)"], "–")

    def test_missed_deadlines_stand_out_and_no_deadline_is_not_none_missed(self):
        result = self.report_of("simulate", "--platform", "odroid-xu3", "--workload", "apps/camera", "--freq",
                                "big=200MHz")
        missed = result["applications"]["camera"]["missed_deadlines"]
        self.assertEqual(self.text_of(".warning"), f"camera missed {missed} of 300 deadlines.")
        self.assertEqual({row["Application"]: row["Missed"] for row in self.table_with("Missed")},
                         {"camera": str(missed), "batch": "–"})

    def test_the_basis_and_the_intervals_are_the_terminals(self):
        result = self.report_of("simulate", "exynos5422", "--uncertainty", "8")
        self.assertIn(f"error in time is {100 * result['trust']['time_error']:g} %", self.text_of(".note"))
        energy = result["uncertainty"]["energy_j"]
        self.assertEqual(self.figures()["Energy"][1], f"90 %: {energy['low']:.4g} J to {energy['high']:.4g} J")
        self.assertEqual(self.table_with("Assumed number")[0]["Assumed number"],
                         result["uncertainty"]["leverage"][0]["key"])

    def test_rounding_in_a_sum_is_shown_as_0(self):
        result = self.json_of("simulate", "exynos5422")
        result["devices"]["big"]["waiting_s"] = 6.06e-15
        result["devices"]["gpu"]["waiting_s"] = 2.5e-6
        self.report_on_json(result)
        waits = {row["Device"]: row["Waiting (s)"] for row in self.table_with("Device")}
        self.assertEqual([waits[name] for name in ("big", "gpu", "dram")], ["0", "2.5e-6", "–"])

    def test_zoom_and_cursor_are_shared(self):
        result = self.report_of("simulate", "exynos5422")
        self.drag("Power", 5, 10)
        for label in ("Kernels", "Clock", "Temperature", "DRAM"):
            numpy.testing.assert_allclose(self.of_chart(label, "[chart.scales.x.min, chart.scales.x.max]"), [5, 10],
                                          atol=0.1)
        self.pointer_at("Clock", 7).perform()
        time_s = float(self.text_of(".clock").split()[0])
        self.assertAlmostEqual(time_s, 7, delta=0.02)
        self.assertIn("big: syrk", self.text_of(".legend"))
        self.press("Reset zoom")
        self.assertAlmostEqual(self.of_chart("Power", "chart.scales.x.max"), result["time_s"], places=5)
        self.assertEqual(float(self.text_of(".clock").split()[0]), time_s)
        cursor_px = self.browser.execute_script("return document.querySelector('.cursor').offsetLeft")
        self.assertAlmostEqual(cursor_px, self.of_chart("Power", f"chart.scales.x.getPixelForValue({time_s})"), delta=1)

    def test_the_cursor_and_the_selection_lie_over_the_shading(self):
        self.report_of(*HOT)
        self.pointer_at("Clock", 20, actions=self.pointer_at("Clock", 15).click_and_hold()).perform()
        self.assertTrue(self.is_shaded(17))
        on_top = self.of_chart("Clock", """['.selection', '.cursor'].map(selector => {
            const node = document.querySelector(selector);
            const {left, width} = node.getBoundingClientRect();
            node.style.pointerEvents = 'auto';
            return document.elementFromPoint(left + width / 2, chart.canvas.getBoundingClientRect().top + 60) === node;
        })""")
        self.pointer_at("Clock", 20).release().perform()
        self.assertEqual(on_top, [True, True])

    def test_a_device_keeps_its_hue_and_each_panel_has_its_times(self):
        self.report_of(*HOT)
        lines = (("Clock", "big"), ("Power", "big"), ("Voltage", "big"), ("Temperature", "big0"), ("Busy", "big0"),
                 ("Clock", "gpu"), ("Temperature", "gpu"), ("Busy", "gpu"), ("Power", "dram"), ("DRAM", "dram"))
        tints = {(name.rstrip("0"), self.shown_line(label, name, "borderColor")) for label, name in lines}
        self.assertEqual([len(tints), len({tint for _, tint in tints})], [3, 3])
        for label in ("Kernels", "Clock", "Power", "Temperature", "DRAM", "Busy", "Voltage"):
            self.assertIn("10 s", [each["text"] for each in self.written_on(label)], label)
        self.assertLess(self.of_chart("Power", "chart.canvas.getBoundingClientRect().bottom"), 800)

    def test_every_panel_has_round_ticks_that_do_not_touch(self):
        self.report_of(*HOT)
        for label in ("Clock", "Power", "Temperature", "DRAM", "Busy", "Voltage"):
            ticks = self.of_chart(label, "chart.scales.y.ticks.map(tick => tick.label)")
            self.assertGreater(len(ticks), 1, label)
            self.assertTrue(all(len(tick.replace(".", "").strip("0")) <= 2 for tick in ticks), ticks)
            pixels = [self.of_chart(label, f"chart.scales.y.getPixelForValue({tick})") for tick in ticks]
            self.assertGreater(min(-numpy.diff(pixels)), 14, label)

    def test_a_picture_has_keys_for_shading_and_kernels_but_none_for_hidden_lines(self):
        self.report_of(*HOT)
        self.press("big3")
        self.press("little2")
        width, texts = self.save_picture("timeline.png")
        self.assertEqual(width, 3 * self.of_chart("Clock", "chart.width"))
        self.assertEqual(texts[:3], ["syrk", "throttled", "throttled on and off"])
        self.assertEqual([texts.count(name) for name in ("big2", "big3", "little1", "little2")], [2, 1, 1, 0])


if __name__ == "__main__":
    unittest.main()
