"""The pages of comparisons, fits and checks. All logs here are synthetic."""
import itertools
import math
import unittest

import numpy

from browser import Browser


def check(name, unit, error, baseline, status="pass"):
    return {"name": name, "unit": unit, "error": error, "baseline": baseline, "limit": None, "status": status,
            "protocol": "made up", "baseline_protocol": "a guess", "note": "its note"}


class AccuracyPages(Browser):
    def test_a_fit_its_comparison_and_its_suite(self):
        self.write_heat_log("heat.csv")
        fit = self.report_of("calibrate", "board", "heat.csv", "-o", "board.yaml")
        self.assertAlmostEqual(self.figure("RMSE after"), fit["logs"][0]["rmse_c"], delta=0.01)
        self.assertGreater(self.figure("RMSE before"), self.figure("RMSE after"))
        self.assertTrue(all(low < high for low, high in self.drawn("Uncertainty", "Fitted over prior")))
        self.press("Fitted", "th")
        self.assertEqual([row["Key"] for row in self.table_with("Fitted")],
                         [each["name"] for each in sorted(fit["parameters"], key=lambda each: each["value"])])

        sensors = self.report_of("compare", "heat.csv", "--platform", "board.yaml", "-o", "twin.h5")["sensors"]
        (name, sensor), = sensors.items()
        residuals = numpy.array(self.drawn("Residual", f"{name} temperature, twin − measured"))[:, 1]
        self.assertAlmostEqual(math.sqrt(numpy.mean(residuals ** 2)), sensor["rmse_c"], places=4)
        self.assertEqual(self.json_of("report", "heat.csv", "twin.h5", "-o", "page.html")["parts"], ["comparison"])
        self.open()
        self.assertAlmostEqual(self.figure("Temperature RMSE"), sensor["rmse_c"], delta=0.01)

        (self.folder / "check.csv").write_text((self.folder / "heat.csv").read_text().replace(",5,", ",5.05,"))
        (self.folder / "suite.yaml").write_text(
            "{platform: board.yaml, checks: {heat: {log: check.csv, limits: {temperature_rmse: 1 K}}}}")
        check, = self.report_of("validate", "--suite", "suite.yaml", "--update-baseline")["checks"]
        self.assertEqual(self.drawn("Errors (K)", "baseline"), [check["baseline"]])

    def test_fits_of_a_workload_and_of_counters(self):
        self.soctwin("simulate", "exynos5422", "--split", "gpu=1", "--set", "setup=none", "-o", "gpu.h5")
        run, = self.report_of("calibrate", "workload", "gpu.h5", "-o", "fitted.yaml")["runs"]
        self.assertEqual(self.drawn("Before and after", "fitted"), [[run["measured_s"], run["fitted_s"]]])
        rows = [f"w{i // 3},{1.6 + math.sin(i)},{1e9 * (1.1 + math.sin(i))},{i % 7}" for i in range(60)]
        (self.folder / "runs.csv").write_text("workload,power_w,a_per_s,b_per_s\n" + "\n".join(rows) + "\n")
        self.report_of("calibrate", "counters", "runs.csv")
        numpy.testing.assert_allclose(*numpy.transpose(self.drawn("Model against measured", "runs")), 1e-3)

    def test_a_fit_says_why_it_left_something_as_it_was(self):
        self.report_on_json({"logs": [], "parameters": [],
                             "undetermined": [{"name": "leakage", "reason": "too cool", "experiment": ""}]})
        self.assertEqual(self.table_with("Why"), [{"Key": "leakage", "Why": "too cool"}])
        self.report_on_json({"runs": [], "factors": [], "unchanged": ["gpu"]})
        self.assertIn("Left as it was: gpu.", self.text_of(".warning"))

    def write_hot_log(self):
        """An XU3 whose sensors warm to 97 °C, but for big1, which peaks at 61.5 s."""
        times = numpy.arange(400) / 2
        ramp_c = numpy.linspace(50, 97, 400)
        channels = {f"power/{rail}": (times, numpy.full(400, 0.5)) for rail in ("big", "little", "gpu", "dram")}
        channels.update({f"temperature/{name}": (times, ramp_c.copy()) for name in ("big0", "big1", "gpu")})
        channels["temperature/big1"] = (times, numpy.interp(times, [0, 61.5, 120], [50, 105, 50]))
        self.write_trace("hot.h5", "measured", channels)

    def test_each_sensor_has_its_own_zones_trips_with_whole_labels(self):
        self.write_hot_log()
        self.report_of("compare", "hot.h5", "--platform", "odroid-xu3")
        for sensor, expected in (("big0", ["cpu trip, 95 °C"]), ("gpu", ["gpu trip, 80 °C", "gpu trip, 90 °C"])):
            labels = [each for each in self.written_on(sensor) if "trip" in each["text"]]
            self.assertEqual([each["text"] for each in labels][:len(expected)], expected)
            self.assertEqual({each["text"][:3] for each in labels}, {expected[0][:3]})
            area = self.of_chart(sensor, "chart.chartArea")
            for label in labels:
                self.assertTrue(area["top"] <= label["top"] and label["bottom"] <= area["bottom"], label)
                self.assertTrue(area["left"] <= label["left"] and label["right"] <= area["right"], label)
            for first, second in itertools.pairwise(labels):
                self.assertLess(second["right"], first["left"])

    def test_the_page_says_when_the_twin_is_furthest_from_the_log(self):
        self.write_hot_log()
        sensor = self.report_of("compare", "hot.h5", "--platform", "odroid-xu3")["sensors"]["big1"]
        self.assertEqual([sensor["worst_at_s"], sensor["worst_k"]], [61.5, -sensor["max_c"]])
        self.assertEqual(self.figures()["Worst sample"], [f"{sensor['max_c']:.2g} K", "big1 at 61.5 s"])
        self.assertIn(f"furthest: {sensor['worst_k']:.2g} K, big1 at 61.5 s",
                      [each["text"] for each in self.written_on("Residual")])
        self.assertEqual(self.table_with("Sensor")[1]["At (s)"], "61.5")

    def test_equal_samples_of_the_board_and_the_twin_are_drawn_alike(self):
        for origin in ("measured", "simulated"):
            self.write_trace(f"{origin}.h5", origin, {"temperature/soc": ([0, 1, 2, 3], [40, 50, 60, 70])})
        self.report_on("measured.h5", "simulated.h5")
        self.pointer_at("soc", 1.5).perform()
        self.assertEqual(self.readouts("soc"), {"soc twin": "50 °C", "soc measured": "50 °C"})

    def test_a_twin_that_stopped_and_errors_that_are_unknown_are_not_shown_as_good(self):
        rail = {"mape": None, "energy_error": None, "measured_mean_w": 2, "simulated_mean_w": None}
        self.report_on_json({"drive": "load", "status": "shutdown", "ambient_c": 25, "time": {"error": None},
                             "sensors": {}, "clocks": {}, "rails": {"big": rail}})
        self.assertIn("The twin stopped before the log's end (shutdown)", self.text_of(".warning"))
        self.assertEqual(self.figures(), {})
        self.assertEqual(self.table_with("Rail"), [{"Rail": "big", "Measured mean (W)": "2"}])

    def test_checks_that_lose_to_their_baseline_come_first_whatever_their_unit(self):
        self.report_on_json({"checks": [
            check("wins", "fraction", 0.105, 0.2), check("share", "fraction", 0.0046, 0.0037),
            check("absent", "K", None, None, "skipped"), check("alone", "K", 0.82, None),
            check("clock", "MHz", 715, 287, "info"), check("delay", "s", 0.9, 22), check("broken", "K", 9, 12,
                                                                                         "fail")]})
        self.assertEqual(self.figure("Lose to their baseline"), 2)
        self.assertEqual(self.texts_of(".warning li"), ["broken: its note", "share: 0.46 % against 0.37 % (a guess)",
                                                        "clock: 715 MHz against 287 MHz (a guess)"])
        self.assertEqual([row["Status"] for row in self.table_with("Check")][:4],
                         ["fail", "loses to its baseline", "loses to its baseline", "pass"])
        for unit, labels in (("%", ["share (loses)", "wins"]), ("MHz", ["clock (loses)"]), ("s", ["delay"])):
            self.assertEqual(self.of_chart(f"Errors ({unit})", "chart.data.labels"), labels)
        self.assertLessEqual({"0.46", "0.37"}, {each["text"] for each in self.written_on("Errors (%)")})
        self.press("Error", "th")
        self.assertEqual([row["Error"] for row in self.table_with("Check")],
                         ["0.46 %", "0.82 K", "0.9 s", "9 K", "10.5 %", "715 MHz", "–"])

    def test_a_long_name_is_not_clipped_in_a_narrow_window(self):
        def resize(width):
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                         {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        resize(1000)
        self.addCleanup(resize, 1280)
        self.report_on_json({"checks": [check("published/co-execution-time-at-the-best-split", "fraction", 0.3, 0.2),
                                        check("short", "K", 1, 2)]})
        written = self.written_on("Errors (%)")
        self.assertIn("published/", "".join(each["text"] for each in written))
        # Each label is painted leftwards from the axis.
        self.assertLessEqual(-min(each["left"] for each in written),
                             self.of_chart("Errors (%)", "chart.scales.y.width"))


if __name__ == "__main__":
    unittest.main()
