"""Lifetime, ash density and growth against starting density."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from ....core import Rule, TessellifeError
from ....core.analysis.records import Record
from ....core.progress import Progress
from ....core.search.soups.recipe import LARGEST_SOUP, Recipe, rule_differences
from ....core.search.soups.sweep import DENSITIES, SOUPS, SWEPT_MEASURES, Sums, Sweep, SweepRow
from ....core.search.soups.tally import MEASURES_VERSION, OUTDATED, rerun_in_words
from ....core.wording import counted
from ....patterns.errors import check_not_newer, quoted
from ....patterns.tiling_files import find_tiling
from ....tilings import Tiling, get_tiling, tiling_names
from ....tilings.errors import TilingError
from ..rows import Printout
from ..search import Batch, Search, Summary
from ..settings import chosen_rule, restored, seed_setting, setting, stored
from . import sweep_files
from .soups import SIZE_HELP


def _tilings_by_title(rule: Rule | None = None) -> dict[str, Tiling]:
    return {each.title: each for each in map(get_tiling, tiling_names())}


def _tilings_called(text: str) -> list[Tiling]:
    """A name, a file or a title in any case, or several of them with commas between."""
    try:
        return [find_tiling(text)]
    except TilingError:
        for title, tiling in _tilings_by_title().items():
            if _plain(text) in (_plain(title), _plain(tiling.name)):
                return [tiling]
        parts = [each.strip() for each in text.split("," if "," in text else None) if each.strip()]
        if parts in ([], [text]):
            raise
    return [tiling for part in parts for tiling in _tilings_called(part)]


def _plain(name: str) -> list[str]:
    return name.casefold().replace("-", " ").replace("–", " ").split()


@dataclass(kw_only=True)
class DensitySweep(Search[Sums]):
    """It keeps one running result for each rule and density, rather than a list."""

    name, title, noun = "sweep", "Density sweep", "soup"
    purpose = "Plot the lifetime, ash density and growth of soups against their starting density."
    window_advice = "It uses the open tiling and rule, unless you list others under Settings."
    suffixes = sweep_files.SUFFIXES
    output_help = "Save the table as .csv or .json, or the plot as .svg, .pdf or .png."
    has_csv = True

    open_rule: Rule | None = setting(None, in_command=False)
    tilings: list[str] | None = setting(
        None,
        "Tilings",
        "Names or files, such as square and penrose-rhomb. Give several to compare them.",
        flags=("--tiling", "-t"),
        choices=_tilings_by_title,
        example="Such as Squares, Cairo",
    )
    rules: list[str] | None = setting(
        None,
        "Rules",
        "Each runs on every tiling. Give several to compare them, or none for each tiling's own.",
        flags=("--rule", "-r"),
        example="Such as B3/S23 B36/S23",
    )
    densities: str = setting(
        ",".join(map(str, DENSITIES)), "Densities", "Numbers up to 1, with commas between them."
    )
    soups: int = setting(
        SOUPS, "Soups", "For each density.", flags=("--soups", "-n"), least=1, span=(1, 10**9)
    )
    size: int = setting(Recipe.size, "Size", SIZE_HELP, span=(1, LARGEST_SOUP), unit="tiles")
    seed: int = seed_setting()
    generations: int = setting(
        0, help="Give a soup up after so many. 0 suits the tiling.", flags=("--generations", "-g")
    )
    population: int = setting(0, help="Give a soup up above so many cells. 0 suits the tiling.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._measures = MEASURES_VERSION
        self._changes: list[str] = []
        """How the files that it names have changed since its results were saved."""

    @cached_property
    def sweep(self) -> Sweep:
        """Made late, since a tiling may have to be read from a file."""
        return Sweep.of(
            self._chosen_rules(),
            _read_densities(self.densities),
            self.soups,
            size=self.size,
            seed=self.seed,
            generations=self.generations,
            population=self.population,
        )

    def _chosen_rules(self) -> list[Rule]:
        if self.tilings:
            texts: list[str | None] = [*self.rules] if self.rules else [None]
            tilings = [tiling for text in self.tilings for tiling in _tilings_called(text)]
            return [chosen_rule(tiling, text) for tiling in tilings for text in texts]
        if self.rules:
            return [self._on_open_or_own_tiling(text) for text in self.rules]
        return [self.open_rule or chosen_rule(None, None)]

    def _on_open_or_own_tiling(self, text: str) -> Rule:
        if self.open_rule is not None:
            with suppress(TessellifeError):
                return Rule.parse(text, self.open_rule.tiling)
        return Rule.parse(text)

    def check(self) -> None:
        self.sweep  # noqa: B018 - raises if a setting is unusable

    def prepare(self, report: Callable[[], object]) -> int:
        return self.sweep.total

    def tasks(self) -> Iterator[Callable[[], Sums]]:
        return self.sweep.tasks()

    def add(self, batch: Sums | Batch) -> None:
        """A checkpoint gives its results as a `Batch`."""
        for sums in batch.results if isinstance(batch, Batch) else [batch]:
            self.sweep.add(sums)

    @property
    def done(self) -> int:
        return self.sweep.done

    @property
    def results(self) -> list[Sums]:
        return list(self.sweep.sums.values())

    def store_result(self, result: Sums) -> Record:
        rule = stored(Rule, self.sweep.recipes[result.recipe].rule)
        return {"rule": rule, "measures": self._measures, **result._asdict()}

    def read_result(self, record: Any) -> Sums:
        sums = Sums(*(record[name] for name in Sums._fields))
        self._measures = record.get("measures", 1)
        check_not_newer("checkpoint", self._measures, MEASURES_VERSION)
        rule = restored(Rule, record["rule"])
        self._changes += rule_differences(rule, self.sweep.recipes[sums.recipe].rule)
        return sums

    def differences(self, other: "DensitySweep") -> list[str]:
        return super().differences(other) or list(dict.fromkeys(self._changes))

    def carry_on(self) -> str:
        if self._measures == MEASURES_VERSION:
            return ""
        words = rerun_in_words(self.done)
        self.sweep.sums, self._measures = {}, MEASURES_VERSION
        return words

    def summary(self) -> Summary:
        notices = [f"These results were made with {each}." for each in self._changes[:1]]
        notices += [] if self._measures == MEASURES_VERSION else [OUTDATED]
        return replace(super().summary(), notice=" ".join(notices))

    def rows(self) -> list[SweepRow]:
        return self.sweep.rows

    def heading(self) -> str:
        has_intervals = any(row.low is not None for row in self.rows())
        return (
            f"{counted(self.done, 'soup')} of {counted(self.size, 'tile')}: means over those "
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
        sweep_files.save_sweep(self.sweep, path)


def unsettled_in_words(rows: list[SweepRow]) -> str:
    rows = [row for row in rows if row.measure == SWEPT_MEASURES[0]]
    if not (unsettled := sum(row.unsettled for row in rows)):
        return ""
    return (
        f"{unsettled:,} of {counted(sum(row.soups for row in rows), 'soup')} did not settle. "
        "The means leave them out, so lifetime and growth are too low where there are any."
    )


def _read_densities(text: str) -> list[float]:
    densities = []
    for word in text.replace(",", " ").split():
        try:
            densities.append(float(word))
        except ValueError:
            raise TessellifeError(
                f"{quoted(word)} is not a density; write them as 0.1,0.2,0.5"
            ) from None
    return densities


def _spelled(row: SweepRow) -> str:
    if row.mean is None:
        return "none"
    if row.low is None or row.high is None:
        return _rounded(row.mean)
    return f"{_rounded(row.mean)} ({_rounded(row.low)}–{_rounded(row.high)})"


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
