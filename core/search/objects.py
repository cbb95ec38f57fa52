"""The searches whose results are distinct still lifes, oscillators and spaceships."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...tilings import Tiling, get_tiling, tiling_names
from ..analysis.identify import identify
from ..errors import TessellifeError
from ..pattern import Pattern
from ..presets import conventions
from ..rules import Rule
from ..walls import live_cells_only
from .rule_needs import FOR_SOUPS
from .search import Report, Search, Tasks, batch_of
from .settings import Choices, chosen_rule, seed_setting, setting

if TYPE_CHECKING:
    from ..analysis.objects.specimen import Specimen

_PLACEMENTS_A_TASK = 500


class ObjectSearch(Search["Specimen"]):
    """A search that keeps one of each object. A subclass adds `prepare`, `tasks` and a `rule`."""

    rule: Rule

    def key_of(self, result: "Specimen") -> str:
        return result.identifier


@dataclass(kw_only=True)
class Breed(ObjectSearch):
    """The search that breeds rare oscillators from common ones."""

    name, noun = "breed", "round"
    rule_needs = FOR_SOUPS
    has_long_tasks = True

    rule: Rule
    rounds: int = setting(
        10,
        "Rounds",
        "How many rounds of 200,000 trials to run.",
        least=1,
        span=(1, 10**6),
        is_goal=True,
    )
    largest: int = setting(
        20, "Largest", "The most live cells that a find may have.", span=(3, 100), unit="cells"
    )
    seed: int = seed_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rounds < 1 or self.seed < 0 or not 3 <= self.largest <= 100:
            raise TessellifeError(
                "breeding needs a round or more, a seed from 0, and a size from 3 to 100"
            )

    def prepare(self, report: Report) -> int:
        return self.rounds

    def tasks(self) -> Tasks:
        from .breeding import breed_round  # loads numba

        for number in range(self.done, self.rounds):
            yield partial(batch_of, 1, breed_round, self.rule, self.seed, number, self.largest)


def _tilings(rule: Rule) -> Choices:
    """The tilings on which the window offers to place the object."""
    return {"Its own": None} | {each.title: each for each in map(get_tiling, tiling_names())}


@dataclass(kw_only=True)
class Placements(ObjectSearch):
    """The search that runs one object on every placement of its oscillator graph."""

    name, noun = "placements", "position"
    rule_needs = FOR_SOUPS

    file: Pattern = setting(help="A file that holds one still life or oscillator.")
    tiling: Tiling | None = setting(
        None,
        "Tiling",
        "The tiling on which to place the object. By default its own.",
        choices=_tilings,
    )
    is_cut_short: bool = setting(False, in_command=False, is_limit=True)
    """Whether `prepare` could not list every placement. As a setting, it is saved with the rest."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rule = self.file.rule
        if self.tiling not in (None, self.file.tiling):
            plain = str(self.rule).removesuffix(conventions(self.file.tiling).suffix)
            self.rule = chosen_rule(self.tiling, plain)

    @cached_property
    def _specimen(self) -> "Specimen":
        """The one still life or oscillator that the pattern is. Raises if it is anything else."""
        verdict = identify(live_cells_only(self.file))
        is_one = [each.count for each in verdict.objects] == [1]
        if verdict.behaviour not in ("still life", "oscillator") or not is_one:
            raise TessellifeError(f"the pattern is not one still life or oscillator. {verdict}")
        specimen = verdict.objects[0].specimen
        # Placements start at generation 0, which matters where the background alternates.
        parity = specimen.pattern.generation % self.file.rule.transition.stride
        return replace(specimen, pattern=specimen.pattern.after(parity))

    def check(self) -> None:
        self._specimen  # noqa: B018 - raises unless there is one

    def prepare(self, report: Report) -> int:
        from .transplanting import list_placements  # loads numba

        self._starts, is_complete = list_placements(self._specimen, self.rule, report=report)
        self.is_cut_short = not is_complete
        # On its own tiling, the last start is its own place, which the list may lack.
        return len(self._starts) + (self.rule == self.file.rule)

    def tasks(self) -> Tasks:
        from .transplanting import run_in_place, run_placements

        arguments = self._specimen, self.rule
        yield from self.in_batches(self._starts, _PLACEMENTS_A_TASK, run_placements, *arguments)
        if max(self.done, len(self._starts)) < self.total:
            yield partial(batch_of, 1, run_in_place, self._specimen)
