"""A survey of many rules, each sampled with a few soups."""

import itertools
import json
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ....core import Rule
from ....core.analysis.records import Record
from ....core.progress import Progress
from ....core.search import survey
from ....core.search.rule_space import FAMILIES, count_rules, list_rules
from ....core.search.survey import BEHAVIOURS, RuleReport, sample_rule, survey_recipe
from ....core.wording import counted
from ....patterns.searches.search_records import example_record, read_specimen, specimen_record
from ....patterns.storage.atomic import write_atomically
from ....patterns.storage.spreadsheet import spell_csv
from ....tilings import Tiling
from ..rows import PatternBytes, Printout
from ..search import Batch, Search
from ..settings import check_at_most_one, chosen_rule, restored, seed_setting, setting, stored
from .soups import DENSITY_HELP, SIZE_HELP

MOST_MIXED = 20_000
_FAMILY_TITLES = {"Contiguous": "contiguous", "Up to complement": "complement", "All": "all"}
_COLUMNS = (
    *("rule", "behaviour", "bays", "soups", "unsettled", "periods", "glider_periods"),
    *("distinct_objects", "wrapped_settles", "best", "best_name"),
)
_PLAIN_FIELDS = ("behaviour", "soups", "unsettled", "distinct_objects", "wrapped_settles")


class RuleRow(NamedTuple):
    rule: str
    behaviour: str
    periods: tuple[int, ...]
    glider_periods: tuple[int, ...]
    distinct_objects: int
    passes_bays_test: bool
    rank: tuple[int, ...]
    example_name: str
    example: PatternBytes
    """Its best find, or else its first soup. It is empty if the rule fills space."""


@dataclass(kw_only=True)
class Rules(Search[RuleReport]):
    name, title, noun = "rules", "Rules", "rule"
    purpose = (
        "Count or list a tiling's rules, or sample each with soups and sort them by behaviour."
    )
    suffixes, output_help = (".json", ".csv"), "Save the survey as .json or .csv."
    has_csv = True

    tiling: Tiling | None = None
    family: str = setting(
        "contiguous", "Family", f"One of {', '.join(FAMILIES)}.", choices=_FAMILY_TITLES
    )
    named: list[str] | None = setting(
        None, help="A rule to take in place of a family. Can be repeated.", flags=("--rule", "-r")
    )
    only_count: bool = setting(False, help="Only count the rules.", flags=("--count",))
    only_list: bool = setting(False, help="Only list the rules.", flags=("--list",))
    soups: int = setting(
        survey.SOUPS,
        "Soups a rule",
        "For each rule.",
        flags=("--soups", "-n"),
        least=1,
        span=(1, 10**6),
    )
    size: int = setting(survey.SOUP_SIZE, help=SIZE_HELP)
    density: float = setting(survey.DENSITY, help=DENSITY_HELP)
    seed: int = seed_setting(label="")
    mixed: bool = setting(False, in_command=False, window_default=True)
    """Take only the first MOST_MIXED rules of the family, and shuffle them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._named = [chosen_rule(self.tiling, text) for text in self.named or ()]
        self.surveyed = chosen_rule(self.tiling, None).tiling
        """The tiling whose family is meant."""
        self._count = len(self._named) or count_rules(self.surveyed, self.family)

    def _rules(self) -> Iterable[Rule]:
        if self._named:
            return self._named
        rules = list_rules(self.surveyed, self.family)
        if not self.mixed:
            return rules
        first = list(itertools.islice(rules, MOST_MIXED))
        # In order, hundreds of explosive rules would come first and skew the time left.
        random.Random(0).shuffle(first)
        return _plain_rules_first(first)

    def prepare(self, report: Callable[[], object]) -> int:
        return min(self._count, MOST_MIXED) if self.mixed else self._count

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        for rule in itertools.islice(self._rules(), self.done, None):
            yield partial(_sample, rule, self.soups, self.size, self.density, self.seed)

    def store_result(self, result: RuleReport) -> Record:
        return {name: getattr(result, name) for name in _PLAIN_FIELDS} | {
            "rule": stored(Rule, result.rule),
            "periods": result.periods,
            "glider_periods": result.glider_periods,
            "best": specimen_record(result.best) if result.best else None,
        }

    def read_result(self, record: Any) -> RuleReport:
        rule, first_soup = restored(Rule, record["rule"]), None
        if record["soups"]:
            first_soup = survey_recipe(rule, self.size, self.density, self.seed).soup(0)
        return RuleReport(
            rule,
            periods=tuple(record["periods"]),
            glider_periods=tuple(record["glider_periods"]),
            best=read_specimen(record["best"], rule) if record["best"] else None,
            first_soup=first_soup,
            **{name: record[name] for name in _PLAIN_FIELDS},
        )

    def row(self, number: int, result: RuleReport) -> RuleRow:
        if best := result.best:
            name, example = best.code, PatternBytes.of(best.pattern, best.period)
        elif result.first_soup:
            name, example = result.first_soup.name, PatternBytes.of(result.first_soup)
        else:
            name, example = "", PatternBytes(b"", b"", 0, 1)
        return RuleRow(
            str(result.rule),
            result.behaviour,
            result.periods,
            result.glider_periods,
            result.distinct_objects,
            result.passes_bays_test,
            result.rank,
            name,
            example,
        )

    def heading(self) -> str:
        return (
            f"{self.surveyed.title}: {self.done:,} of {self.total:,} rules tried, "
            f"{sum(bool(each.glider_periods) for each in self.results):,} with a glider."
        )

    def _ranked(self) -> list[RuleReport]:
        return sorted(self.results, key=lambda each: each.rank)

    def record(self) -> list[Record]:
        return [self._record(each) for each in self._ranked()]

    def _record(self, report: RuleReport) -> Record:
        best = report.best
        return {
            "tiling": report.rule.tiling.name,
            "rule": str(report.rule),
            "behaviour": report.behaviour,
            "bays": report.passes_bays_test,
            "soups": report.soups,
            "unsettled": report.unsettled,
            "periods": list(report.periods),
            "glider_periods": list(report.glider_periods),
            "distinct_objects": report.distinct_objects,
            "wrapped_settles": report.wrapped_settles,
            "best": best.identifier if best else None,
            "best_name": (self.catalogue.name_of(best) or None) if best else None,
            "example": example_record(best) if best else None,
        }

    def csv_text(self) -> str:
        return spell_csv(_COLUMNS, self.record())

    def export(self, path: Path, progress: Progress) -> None:
        text = self.csv_text() if path.suffix.lower() == ".csv" else self.json_text()
        write_atomically(path, text.encode())

    def printout(self) -> Printout:
        reports = self._ranked()
        counts = Counter(report.behaviour for report in reports)
        tally = [f"{each}: {counts[each]:,}" for each in BEHAVIOURS if counts[each]]
        tally.append(f"with a glider: {sum(bool(each.glider_periods) for each in reports):,}")
        tally.append(f"passing Bays' test: {sum(each.passes_bays_test for each in reports):,}")
        rows = [
            (
                str(report.rule),
                report.behaviour,
                "passes" if report.passes_bays_test else "",
                f"{report.unsettled:,} of {report.soups:,}" if report.soups else "",
                " ".join(map(str, report.glider_periods)),
                (self.catalogue.name_of(report.best) or report.best.code) if report.best else "",
                " ".join(map(str, report.periods)),
            )
            for report in reports
        ]
        columns = "Rule", "Behaviour", "Bays", "Unsettled", "Gliders", "Best find", "Periods"
        return Printout(f"{counted(len(reports), 'rule')} ({', '.join(tally)})", columns, rows)

    def answer_without_running(self, form: str, has_output: bool) -> Iterable[str] | None:
        check_at_most_one(
            {"--count": self.only_count, "--list": self.only_list, "--output": has_output}
        )
        if self.only_count:
            return [f"{self._count}\n"]  # as good in JSON and CSV
        return _listing(self._rules(), form) if self.only_list else None


def _sample(rule: Rule, soups: int, size: int, density: float, seed: int) -> Batch:
    return Batch(1, [sample_rule(rule, soups, size, density, seed)])


def _plain_rules_first(rules: Iterable[Rule]) -> Iterator[Rule]:
    """Those that bring empty space to life can wait, since few people are after them."""
    put_off = []
    for rule in rules:
        if rule.transition.fills_space or any(rule.transition.backgrounds):
            put_off.append(rule)
        else:
            yield rule
    yield from put_off


def _listing(rules: Iterable[Rule], form: str) -> Iterator[str]:
    """A rule at a time, since a family can have millions."""
    if form == "json":
        for n, rule in enumerate(rules):
            yield f"{',' if n else '['}\n  {json.dumps(str(rule))}"
        yield "\n]\n"
    elif form == "csv":
        yield "rule\n"
        for rule in rules:
            yield spell_csv(["rule"], [{"rule": str(rule)}]).splitlines()[1] + "\n"
    else:
        yield from (f"{rule}\n" for rule in rules)
