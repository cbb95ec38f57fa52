"""A sweep's rows as a table and as a plot."""

import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ....core import Rule, TessellifeError
from ....core.analysis.records import Record
from ....core.search.soups.intervals import FEWEST_FOR_INTERVAL, Estimate, estimate_share
from ....core.search.soups.sweep import SWEPT_MEASURES, Sweep, SweepRow
from ....core.wording import counted
from ....patterns.errors import checked_path, in_file
from ....patterns.storage.atomic import write_atomically
from ....patterns.storage.spreadsheet import spell_csv
from ...figures.line_plot import Curve, Plot
from ...figures.plot_files import plot_pdf, plot_png, plot_svg

SUFFIXES = (".csv", ".json", ".svg", ".pdf", ".png")
_TITLES = {
    "lifetime": "Lifetime (generations)",
    "ash density": "Ash density",
    "growth": "Growth (ash ÷ soup radius)",
}


def save_sweep(sweep: Sweep, path: str | PathLike[str]) -> None:
    """Write a table as `.csv` or `.json`, or a plot as `.svg`, `.pdf` or `.png`."""
    if not isinstance(sweep, Sweep):
        raise TessellifeError("save_sweep takes what sweep_densities returns")
    write_rows(sweep.rows, sweep.recipes[0].size, checked_path(path))


def check_suffix(path: Path) -> None:
    with in_file(path):
        if path.suffix.lower() not in SUFFIXES:
            raise TessellifeError(f"the name must end in {' or '.join(SUFFIXES)}")


def write_rows(rows: Sequence[SweepRow], size: int, path: Path, progress: object = None) -> None:
    """`size` is the soups', in tiles."""
    check_suffix(path)
    with in_file(path):
        match path.suffix.lower():
            case ".csv":
                data = sweep_csv(rows).encode()
            case ".json":
                data = (json.dumps(sweep_records(rows), indent=2) + "\n").encode()
            case suffix:
                draw = {".svg": plot_svg, ".pdf": plot_pdf, ".png": plot_png}[suffix]
                data = draw(sweep_plot(rows, size))
    write_atomically(path, data)


def sweep_records(rows: Sequence[SweepRow]) -> list[Record]:
    return [
        {"tiling": row.rule.tiling.name, **row._asdict(), "rule": str(row.rule)} for row in rows
    ]


def sweep_csv(rows: Sequence[SweepRow]) -> str:
    return spell_csv(("tiling", *SweepRow._fields), sweep_records(rows))


def sweep_plot(rows: Sequence[SweepRow], size: int) -> Plot:
    """A panel for each measure, and one for the soups that those leave out."""
    rules = list(dict.fromkeys(row.rule for row in rows))

    def of(rule: Rule, measure: str) -> list[SweepRow]:
        return [row for row in rows if row.measure == measure and row.rule == rule]

    panels: dict[str, Sequence[Curve]] = {
        _TITLES[measure]: [
            [(row.density, Estimate(row.mean, row.low, row.high)) for row in of(rule, measure)]
            for rule in rules
        ]
        for measure in SWEPT_MEASURES
    }
    panels["Share of soups unsettled"] = [
        [(row.density, estimate_share(row.unsettled, row.soups)) for row in of(rule, "lifetime")]
        for rule in rules
    ]
    series = [f"{rule.tiling.title}, {rule}" for rule in rules]
    caption = f"{_sample_in_words(rows, size)} {_bars_in_words(rows)}"
    return Plot("Soups by starting density", "Starting density", series, panels, caption)


def _sample_in_words(rows: Sequence[SweepRow], size: int) -> str:
    counts = sorted(row.soups for row in rows) or [0]
    fewest = f"{counts[0]:,} to " if counts[0] < counts[-1] else ""
    return f"{fewest}{counted(counts[-1], 'soup')} of {counted(size, 'tile')} at each point."


def _bars_in_words(rows: Sequence[SweepRow]) -> str:
    """The share of unsettled soups always has bars."""
    has_bars = [row.low is not None for row in rows if row.mean is not None]
    if all(has_bars):
        return "Bars: 95% intervals."
    needed = f"{FEWEST_FOR_INTERVAL} settled soups"
    if any(has_bars):
        return f"Bars: 95% intervals, for the means of at least {needed}."
    return f"The means have no bars, which need {needed}. The share's are 95% intervals."
