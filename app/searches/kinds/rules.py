"""Showing a survey of many rules, each of which is sampled with a few soups."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ....core import Rule
from ....core.analysis.records import Record
from ....core.progress import Progress
from ....core.search.survey import BEHAVIOURS, OUTDATED_COUNTS, RuleReport, Survey
from ....core.wording import counted
from ....patterns.searches.search_records import example_record
from ....patterns.storage.atomic import write_atomically
from ....patterns.storage.spreadsheet import spell_csv
from ..presenter import Presenter, SearchGroup, Summary, check_at_most_one
from ..rows import PatternBytes, Printout

_COLUMNS = (
    *("rule", "behaviour", "bays", "soups", "unsettled", "periods", "glider_periods"),
    *("distinct_objects", "wrapped_settles", "best", "best_name"),
)


class RuleRow(NamedTuple):
    """One surveyed rule, as its page shows it."""

    rule: str
    behaviour: str
    periods: tuple[int, ...]
    glider_periods: tuple[int, ...]
    distinct_objects: int
    is_lively: bool
    passes_bays_test: bool
    rank: tuple[int, ...]
    example_name: str
    example: PatternBytes
    """Its best find, or else its first soup. It is empty if the rule fills space."""


class SurveyPresenter(Presenter[Survey]):
    kind, title = Survey, "Lively rules"
    group, main_settings = SearchGroup.SURVEY, ("family", "seconds")
    question = "Which rules make oscillators or gliders on this tiling?"
    purpose = (
        "Count or list a tiling's rules, or sample each with soups and sort them by behaviour."
    )
    invitation = "Each is tried on random patches of cells, and the liveliest rise to the top."
    suffixes, output_help = (".json", ".csv"), "Save the survey as .json or .csv."
    has_csv = True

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
            result.is_lively,
            result.passes_bays_test,
            result.rank,
            name,
            example,
        )

    def heading(self) -> str:
        search = self.search
        return (
            f"{search.surveyed.title}: {search.done:,} of {search.total:,} rules tried, "
            f"{sum(each.is_lively for each in search.results):,} lively, "
            f"{sum(bool(each.glider_periods) for each in search.results):,} with a glider."
        )

    def summary(self) -> Summary:
        """Its total is the whole family, so that a survey whose time is up can be resumed."""
        search = self.search
        clock = (search.seconds_spent, search.seconds) if search.seconds else None
        notice = OUTDATED_COUNTS if any(each.is_outdated for each in search.results) else ""
        total = max(search.total, search.done)
        return replace(super().summary(), total=total, clock=clock, notice=notice)

    def _ranked(self) -> list[RuleReport]:
        """The reports, with the most promising rule first."""
        return sorted(self.search.results, key=lambda each: each.rank)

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
            "best_name": (self.search.name_of(best) or None) if best else None,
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
                (self.search.name_of(report.best) or report.best.code) if report.best else "",
                " ".join(map(str, report.periods)),
            )
            for report in reports
        ]
        columns = "Rule", "Behaviour", "Bays", "Unsettled", "Gliders", "Best find", "Periods"
        return Printout(f"{counted(len(reports), 'rule')} ({', '.join(tally)})", columns, rows)

    def answer_without_running(self, form: str, has_output: bool) -> Iterable[str] | None:
        search = self.search
        check_at_most_one(
            {"--count": search.only_count, "--list": search.only_list, "--output": has_output}
        )
        if search.only_count:
            return [f"{search.count}\n"]  # as good in JSON and CSV
        return _listing(search.rules(), form) if search.only_list else None


def _listing(rules: Iterable[Rule], form: str) -> Iterator[str]:
    """The text of a list of rules, in pieces of a rule each, since a family can have millions."""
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
