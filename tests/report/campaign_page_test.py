"""The pages of a campaign's captures, compared or as a suite. All captures here are synthetic."""
import os
import pathlib
import sys
import unittest

from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from browser import Browser

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "commands"))
from synthetic_logs import BOARD, heat_rows, write_capture, write_run  # noqa: E402

COMPARE = ("compare", "runs", "--platform", "board.yaml")
TIMES = "The time of each run"


class CampaignPage(Browser):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        (self.folder / "board.yaml").write_text(BOARD)
        write_run("runs/train-r1", 14)
        self.soctwin("calibrate", "workload", "runs", "--platform", "board.yaml", "-o", "w.yaml")

    def add_checks(self):
        for repeat, time_s in enumerate((16, 40, 15), 1):
            write_run(f"runs/check-r{repeat}", time_s, {"role": "check"})
        write_capture("runs/heat-r1", heat_rows(resistance=9))

    def test_a_campaign_shows_every_run_and_keeps_the_fitted_ones_apart(self):
        self.add_checks()
        write_run("runs/check-r4", 3, {"role": "check"}, is_whole=False)
        self.report_of(*COMPARE, "--workload", "w.yaml")
        self.assertAlmostEqual(self.figure("Mean time error"), 100 * 2 / 16, delta=0.3)
        self.assertRegex(self.text_of(".warning li"), "check-r4.*interrupted")
        self.assertEqual([[row[key] for key in ("Experiment", "Runs", "Measured (s)", "Remarks")]
                          for row in self.table_with("Experiment")],
                         [["check", "3", "16", ""], ["heat", "1", "–", ""], ["train", "1", "14", "fitted"]])
        self.assertEqual([row["Run"] for row in self.table_with("Run")],
                         ["check-r1", "check-r2", "check-r3", "heat-r1", "train-r1"])
        self.assertEqual([[x for x, _ in self.drawn(TIMES, name)] for name in ("predicted", "fitted")],
                         [[16, 40, 15], [14]])

    def test_the_chosen_experiments_traces_replace_the_last(self):
        self.add_checks()
        self.report_of(*COMPARE, "--workload", "w.yaml")
        count = "return Object.keys(Chart.instances).length"
        charts = self.browser.execute_script(count)
        for experiment, length_s in (("heat", 299.5), ("train", 14), ("check", 16)):
            Select(self.browser.find_element(By.TAG_NAME, "select")).select_by_value(experiment)
            self.assertEqual(self.drawn("die", "die measured")[-1][0], length_s)
            self.assertRegex(self.figures()["Worst sample"][1], r"^die at [\d.]+ s$")
        self.assertEqual(self.browser.execute_script(count), charts)

    def test_what_was_fitted_is_not_shown_as_a_prediction(self):
        self.report_of(*COMPARE, "--workload", "w.yaml")
        self.assertIn("nothing here is a prediction", self.text_of(".warning"))
        self.assertNotIn("Mean time error", self.figures())
        self.report_of("compare", "runs/train-r1", "--platform", "board.yaml", "--workload", "w.yaml")
        self.assertIn("this is no prediction", self.text_of(".warning"))

    def test_the_idle_power_before_a_run_is_not_its_worst_sample(self):
        self.report_of("compare", "runs/train-r1", "--platform", "board.yaml", "--workload", "w.yaml")
        self.assertEqual(self.table_with("Rail")[0]["Worst (W)"], "0")
        self.assertNotIn("Worst power sample", self.figures())

    def test_a_suite_shows_its_runs_and_marks_what_fails(self):
        self.add_checks()
        (self.folder / "s.yaml").write_text(
            "{platform: board.yaml, checks: {all: {log: runs, workload: w.yaml, limits: {time_error: 5%}}, "
            "gone: {log: gone.csv, limits: {temperature_rmse: 1 K}}}}")
        self.report_of("validate", "--suite", "s.yaml", status=1)
        self.assertRegex("\n".join(self.texts_of(".warning li")), "over its limit.*\n.*gone.csv is not there")
        self.assertEqual(self.of_chart("Errors (%)", "chart.data.labels"),
                         ["all/check/time_error (fails)"])
        self.assertEqual([x for x, _ in self.drawn(TIMES, "runs")], [16, 40, 15])
        self.assertEqual([row["Run"] for row in self.table_with("Run")], ["check-r1", "check-r2", "check-r3"])

    def test_every_page_of_a_stand_in_board_says_so_first(self):
        write_run("trial/check-r1", 16, {"role": "check", "sysroot": "fake"})
        write_run("trial/train-r1", 14, {"sysroot": "fake"})
        write_capture("trial/heat-r1", heat_rows(resistance=9), {"sysroot": "fake"})
        (self.folder / "s.yaml").write_text(
            "{platform: board.yaml, checks: {all: {log: trial, limits: {time_error: 50%}}}}")
        board = ("--platform", "board.yaml")
        for words in (("compare", "trial", *board), ("compare", "trial/check-r1", *board),
                      ("validate", "--suite", "s.yaml", "--update-baseline"),
                      ("calibrate", "workload", "trial", *board, "-o", "other.yaml"),
                      ("calibrate", "board", "trial/heat-r1", *board, "-o", "fitted.yaml")):
            self.report_of(*words, "--rehearsal")
            self.assertRegex(self.text_of("h1 + *"), r"^\[stand-in\] .* so it is no measurement$", words)


if __name__ == "__main__":
    unittest.main()
