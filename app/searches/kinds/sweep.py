"""Showing a sweep: soups' lifetime, ash density and growth against their starting density."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path

from ....core.analysis.records import Record
from ....core.progress import Progress
from ....core.search.soups.sweep import SWEPT_MEASURES, Sweep, SweepRow
from ....core.search.soups.tally import MEASURES_VERSION, OUTDATED
from ....core.wording import counted
from ....patterns.searches.requests import SweepRequest
from ..presenter import Presenter, SearchGroup, Summary
from ..rows import Printout
from . import sweep_files


class SweepPresenter(Presenter[Sweep]):
    kind, title = Sweep, "Density sweep"
    group, main_settings = SearchGroup.SURVEY, ("densities", "soups")
    question = "Do fuller random patches live longer, or leave more behind?"
    request = SweepRequest
    purpose = "Plot the lifetime, ash density and growth of soups against their starting density."
    invitation = (
        "A density is the share of a patch, or soup, that starts alive. It uses the open tiling "
        "and rule, unless you list others under Settings."
    )
    suffixes = sweep_files.SUFFIXES
    output_help = "Save the table as .csv or .json, or the plot as .svg, .pdf or .png."
    has_csv = True

    def summary(self) -> Summary:
        notice = "" if self.search.measures == MEASURES_VERSION else OUTDATED
        return replace(super().summary(), notice=notice)

    def rows(self) -> list[SweepRow]:
        return self.search.rows

    def heading(self) -> str:
        search = self.search
        has_intervals = any(row.low is not None for row in self.rows())
        size = counted(search.size, search.rules[0].tiling.cell_noun)
        return (
            f"{counted(search.done, 'soup')} of {size}: means over those "
            f"that settled{', with 95% intervals' if has_intervals else ''}."
        )

    def record(self) -> list[Record]:
        return sweep_files.sweep_records(self.rows())

    def csv_text(self) -> str:
        return sweep_files.sweep_csv(self.rows())

    def printout(self) -> Printout:
        lines = []
        for (rule, density), group in groupby(self.rows(), lambda row: (row.rule, row.density)):
            rows = list(group)
            unsettled = f"{rows[0].unsettled:,} of {rows[0].soups:,}"
            lines.append(
                (rule.tiling.name, str(rule), f"{density:g}", unsettled, *map(_spelled, rows))
            )
        measures = (measure.capitalize() for measure in SWEPT_MEASURES)
        return Printout(
            self.heading(), ("Tiling", "Rule", "Density", "Unsettled", *measures), lines
        )

    def caveat(self) -> str:
        return unsettled_in_words(self.rows())

    def export(self, path: Path, progress: Progress) -> None:
        sweep_files.save_sweep(self.search, path)


def unsettled_in_words(rows: list[SweepRow]) -> str:
    """A warning of how many soups did not settle, or an empty string if all did."""
    rows = [row for row in rows if row.measure == SWEPT_MEASURES[0]]
    if not (unsettled := sum(row.unsettled for row in rows)):
        return ""
    return (
        f"{unsettled:,} of {counted(sum(row.soups for row in rows), 'soup')} did not settle. "
        "The means leave them out, so lifetime and growth are too low where there are any."
    )


def _spelled(row: SweepRow) -> str:
    """A row's mean, with its interval in brackets if it has one."""
    if row.mean is None:
        return "none"
    if row.low is None or row.high is None:
        return _rounded(row.mean)
    return f"{_rounded(row.mean)} ({_rounded(row.low)}–{_rounded(row.high)})"


def _rounded(value: float) -> str:
    """A number to three significant figures, or from 100 up as a whole number."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
