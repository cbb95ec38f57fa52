"""One object, run on every placement of its oscillator graph."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ....core import Pattern, Rule, TessellifeError, identify
from ....core.presets import conventions
from ....core.walls import live_cells_only
from ....tilings import Tiling, get_tiling, tiling_names
from ..search import Batch, batch_of
from ..settings import Choices, chosen_rule, setting
from .objects import ObjectSearch

if TYPE_CHECKING:
    from ....core.analysis.objects.specimen import Specimen

_PLACEMENTS_A_TASK = 500


def _tilings(rule: Rule) -> Choices:
    return {"Its own": None} | {each.title: each for each in map(get_tiling, tiling_names())}


@dataclass(kw_only=True)
class Placements(ObjectSearch):
    name, title, noun = "placements", "Placements", "placement"
    purpose = "Run an object on every placement of its oscillator graph, on any tiling."
    window_advice = "First open one still life or oscillator, or select one."

    file: Pattern = setting(help="A still life or an oscillator.")
    tiling: Tiling | None = setting(
        None, "Tiling", "A name or a file. By default its own.", choices=_tilings
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rule = self.file.rule
        if self.tiling not in (None, self.file.tiling):
            plain = str(self.rule).removesuffix(conventions(self.file.tiling).suffix)
            self.rule = chosen_rule(self.tiling, plain)

    @cached_property
    def _specimen(self) -> "Specimen":
        verdict = identify(live_cells_only(self.file))
        is_one = [each.count for each in verdict.objects] == [1]
        if verdict.behaviour not in ("still life", "oscillator") or not is_one:
            raise TessellifeError(f"the pattern is not one still life or oscillator. {verdict}")
        return verdict.objects[0].specimen

    def check(self) -> None:
        self._specimen  # noqa: B018 - raises unless there is one

    def prepare(self, report: Callable[[], object]) -> int:
        from ....core.search.transplanting import list_placements  # loads numba

        self._starts = list_placements(self._specimen, self.rule, report=report)
        return len(self._starts)

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        from ....core.search.transplanting import run_placements

        for first in range(self.done, len(self._starts), _PLACEMENTS_A_TASK):
            starts = self._starts[first : first + _PLACEMENTS_A_TASK]
            yield partial(batch_of, len(starts), run_placements, self._specimen, self.rule, starts)
