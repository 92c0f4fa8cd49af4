"""A governor that knows the camera's deadline: it starts each frame slowly, and speeds up as time runs out."""
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from soctwin import ClockSample


class DeadlineGovernor:
    period_s = 0.002

    def __init__(self, frequencies_mhz: list[float], start_mhz: float = 1000, hurry_from: float = 0.5) -> None:
        self.frequencies_mhz = frequencies_mhz
        self.start_mhz = start_mhz
        self.hurry_from = hurry_from

    def choose(self, sample: ClockSample) -> int:
        # The share of its deadline that the most urgent frame has used up.
        used = 0.0
        for application in sample.board.state()["applications"].values():
            if application["deadline_s"] and application["oldest_age_s"]:
                used = max(used, application["oldest_age_s"] / application["deadline_s"])

        # The clock reaches the top halfway between `hurry_from` and the deadline.
        hurry = min(max(2 * (used - self.hurry_from) / (1 - self.hurry_from), 0), 1)
        wanted_mhz = self.start_mhz + hurry * (self.frequencies_mhz[-1] - self.start_mhz)
        return next(point for point, mhz in enumerate(self.frequencies_mhz) if mhz >= wanted_mhz)
