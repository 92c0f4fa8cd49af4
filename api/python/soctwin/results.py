from __future__ import annotations

import html
import json
import pathlib
import tempfile
from typing import TYPE_CHECKING, Any

from . import program

if TYPE_CHECKING:
    import pandas


def governor_row(run: dict[str, Any]) -> dict[str, Any]:
    row = {key: run[key] for key in ("governor", "status", "time_s", "energy_j")}
    row["peak_c"] = max((sensor["peak_c"] for sensor in run["sensors"].values()), default=None)
    if "applications" in run:
        row["missed_deadlines"] = sum(each["missed_deadlines"] or 0 for each in run["applications"].values())
    return row


class Result(dict[str, Any]):
    """What a command prints with --json. In a notebook it draws itself."""

    #: Of `simulate` with trace=True: a row for each sample, by time in seconds.
    trace: pandas.DataFrame | None = None
    _page: str | None = None

    def page(self) -> str | None:
        """The page of `soctwin report`, which works offline. None for a result that has none."""
        if self._page is not None:
            return self._page
        with tempfile.TemporaryDirectory() as folder:
            saved, page = pathlib.Path(folder, "result.json"), pathlib.Path(folder, "page.html")
            saved.write_text(json.dumps(self))
            outcome = program.run(["report", saved.name, "--output", page.name], folder)
            return page.read_text(encoding="utf-8") if outcome.status == 0 else None

    def _repr_html_(self) -> str | None:
        if "governors" in self and "best" in self:
            import pandas
            return str(pandas.DataFrame(map(governor_row, self["governors"])).to_html(index=False))
        page = self.page()
        if page is None:
            return None
        # The frame keeps the page's styles and scripts apart from the notebook's.
        return (f'<div><iframe sandbox="allow-scripts allow-downloads" srcdoc="{html.escape(page)}" '
                'style="width: 100%; height: 40em; border: 0"></iframe></div>')
