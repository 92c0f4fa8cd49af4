"""compare_governors.py [PLOT]: the deadline governor beside Linux's, on the camera application."""
import sys

import matplotlib.figure

import soctwin
from deadline_governor import DeadlineGovernor

LINUX = ["performance", "ondemand", "conservative", "schedutil", "interactive"]
runs = soctwin.governors(platform="odroid-xu3", workload="apps/camera", on="big",
                         try_=[*LINUX, DeadlineGovernor])["governors"]

figure = matplotlib.figure.Figure(figsize=(9, 5), layout="tight")
axes = figure.subplots()
axes.set(xlabel="Energy (J)", ylabel="Late frames of 300")
axes.margins(0.15, 0.1)
for run in runs:
    late = run["applications"]["camera"]["missed_deadlines"]
    print(f"{run['governor']:24} {run['energy_j']:5.1f} J {late:4} late")
    axes.scatter(run["energy_j"], late)
    axes.annotate(run["governor"].removeprefix("python:"), (run["energy_j"], late), (6, 0), textcoords="offset points",
                  verticalalignment="center", fontsize=9)
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "governors.png")
