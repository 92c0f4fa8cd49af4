"""The page of an optimum."""
import unittest

from browser import Browser

ENERGY = ("optimize", "exynos5422", "--objective", "energy")


class OptimumPage(Browser):
    def test_an_optimum_shows_its_gains_and_its_run(self):
        result = self.report_of("optimize", "exynos5422", "--objective", "time")
        self.assertEqual(self.drawn("Time", "Time")[0], result["best"]["time_s"])
        self.assertAlmostEqual(self.figure("Gain over GPU alone"), 100 * result["baselines"]["gpu_alone"]["gain"], 0)
        self.assertAlmostEqual(self.drawn("Power", "big")[-1][0], result["best"]["time_s"], places=5)
        self.assertEqual(self.text_of(".command"), result["bridge_command"])
        self.assertEqual(self.texts_of(".warning"), [])

    def test_a_setting_that_breaks_the_limits_is_not_called_best_or_offered_to_a_board(self):
        for limit, broken in ((("--deadline", "5s"), "deadline"), (("--max-power", "0.1W"), "mean power"),
                              (("--max-temperature", "30C"), "peak")):
            self.report_of(*ENERGY, *limit, status=1)
            self.assertIn(f"No setting meets the limits. The nearest breaks the {broken}:", self.text_of(".warning"))
            self.assertNotRegex(self.text_of("main"), "(?i)best|soctwin-bridge|gain over")

    def test_a_negative_gain_comes_with_the_limit_that_its_baseline_breaks(self):
        result = self.report_of(*ENERGY, "--deadline", "25s", "--uncertainty", "6")
        self.assertEqual(self.text_of(".limit"), "Limits: a deadline of 25 s")
        self.assertLess(self.figure("Gain over CPU alone"), 0)
        self.assertEqual(self.figures()["Gain over CPU alone"][1], "which breaks the deadline")
        settings = [result["best"], *result["baselines"].values()]
        self.assertEqual([row["Limits"] for row in self.table_with("Setting")],
                         ["" if each["meets_limits"] else "breaks the deadline" for each in settings])
        time, gain = (result["uncertainty"][key] for key in ("time_s", "gain_over_top_clock"))
        self.assertEqual(self.figures()["Time"][1], f"90 %: {time['low']:.4g} s to {time['high']:.4g} s")
        self.assertEqual(self.figures()["Gain over top clocks"][-1],
                         f"90 %: {100 * gain['low']:.3g} % to {100 * gain['high']:.3g} %")

    def test_each_rows_command_gives_its_figures(self):
        result = self.report_of("optimize", "exynos5422", "--workload", "polybench/gemm", "--model", "two-point")
        self.assertIn("The choice of two-point:", self.text_of(".limit"))
        rows = self.table_with("Setting")
        self.assertAlmostEqual(float(rows[0]["Loss (%)"]), 100 * result["models"]["two-point"]["loss"], places=1)
        for line, row in zip(self.lines_with("Setting"), rows):
            self.click(line)
            again = self.rerun(self.texts_of(".command")[-1])
            self.assertEqual([row["Time (s)"], row["Energy (J)"]],
                             [f"{again[key]:.4g}" for key in ("time_s", "energy_j")])

    def test_a_setting_that_misses_deadlines_is_marked(self):
        self.report_of("optimize", *self.write_video("25 ms"), "--objective", "energy")
        self.assertEqual([self.table_with("Setting")[0][key] for key in ("Latency, 99 % (s)", "Missed deadlines")],
                         ["0.02", "0"])
        # The bridge runs no task graph.
        self.assertEqual(self.texts_of(".command"), ["Choose a row for the command that simulates it."])
        self.report_of("optimize", *self.write_video("1 ms"), "--objective", "energy")
        self.assertIn("No setting was found that meets every deadline", self.text_of(".warning"))
        self.assertEqual(self.table_with("Setting")[0]["Limits"], "misses 10 deadlines")

    def test_shares_by_kernel_are_named(self):
        result = self.report_of("optimize", "exynos5422", "--workload", "polybench/mvt", "--per-kernel")
        self.assertEqual(len(result["best"]["kernel_split"]), 2)
        for kernel in result["best"]["kernel_split"]:
            self.assertIn(f"{kernel}: ", self.text_of(".limit"))

    def test_a_baseline_that_runs_away_has_no_figures(self):
        result = self.report_of("optimize", "exynos5422", "--no-throttle", "--devices", "big", "--set",
                                "platform.thermal.links.package-board.resistance=3K/W")
        self.assertEqual(result["baselines"]["top_clock"]["status"], "runaway")
        row = self.table_with("Setting")[-1]
        self.assertEqual([row[key] for key in ("Time (s)", "Gain (%)", "Limits")],
                         ["–", "–", "did not finish (runaway)"])
        self.assertNotIn("Gain over top clocks", self.figures())


if __name__ == "__main__":
    unittest.main()
