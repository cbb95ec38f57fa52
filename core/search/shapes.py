"""Every small connected shape, up to symmetry, and its fate. numba is imported late."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from ...tilings.needs import rigid_of
from ..analysis.found_objects import Catalogue
from ..analysis.verdicts import Verdict
from ..errors import TessellifeError
from ..pattern import Pattern
from ..rules import Rule
from .rule_needs import FOR_SOUPS
from .search import Report, Search, Tasks, reporter, run_search
from .settings import setting
from .soups.recipe import check_is_rule

APERIODIC_SAMPLE = 1500
"""Tiles from which shapes are grown on an aperiodic tiling."""
_GENERATIONS = _POPULATION = 2000
_SHAPES_A_TASK = 16


class Shape(NamedTuple):
    """A small connected pattern, and what becomes of it."""

    pattern: Pattern
    fate: Verdict


@dataclass(kw_only=True)
class Shapes(Search[Shape]):
    """The search that finds the fate of every small shape."""

    name, noun = "shapes", "shape"
    needs, rule_needs = rigid_of, FOR_SOUPS

    rule: Rule
    cells: int = setting(
        4, "Most cells", "The most cells that a shape has.", flags=("--cells", "-n"), span=(1, 10)
    )

    def prepare(self, report: Report) -> int:
        self._starts = small_shapes(self.rule, self.cells)
        return len(self._starts)

    def tasks(self) -> Tasks:
        return self.in_batches(self._starts, _SHAPES_A_TASK, _fates, self.catalogue)


def small_shapes(rule: Rule, most_cells: int) -> list[Pattern]:
    """Every connected shape of up to so many cells, smallest first.

    Cells are connected if they are neighbours under the rule. On an aperiodic tiling, a shape is
    listed once for each ring of tiles that it can have.
    """
    from .shape_growth import distinct_shapes

    check_is_rule(rule)
    Shapes.check_suits(rule)
    if not isinstance(most_cells, Integral) or not 1 <= most_cells <= 30:
        raise TessellifeError(f"a small shape has from 1 to 30 cells, not {most_cells}")
    setup = Pattern.from_cells(rule.tiling, rule)
    return [
        setup.with_cells(cells)
        for shapes in distinct_shapes(rule, most_cells, APERIODIC_SAMPLE)
        for cells in shapes
    ]


def search_shapes(
    rule: Rule,
    most_cells: int,
    catalogue: Catalogue | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[list[Shape], int], object] | None = None,
) -> list[Shape]:
    """List every connected shape of up to so many cells, with its fate.

    `progress` is often called with the shapes so far and their final number, and may raise.
    """
    search = Shapes(rule=rule, cells=most_cells)
    search.catalogue = catalogue
    report = reporter(progress, lambda: search.results, lambda: search.total)
    run_search(search, report, workers, scheduler)
    return search.results


def _fates(patterns: list[Pattern], catalogue: Catalogue | None) -> list[Shape]:
    """Run each pattern, and pair it with its verdict."""
    from ..analysis.judging import judge
    from ..analysis.watch import Budget
    from .soups.ashes import specimens_of

    budget = Budget(_GENERATIONS, _POPULATION)
    specimens = specimens_of(patterns[0].rule)
    return [Shape(pattern, judge(pattern, budget, specimens, catalogue)) for pattern in patterns]
