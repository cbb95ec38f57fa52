"""Every small connected shape, up to symmetry, and its fate. numba is imported late."""

from collections.abc import Callable, Iterator
from functools import partial
from numbers import Integral
from typing import NamedTuple

from ..analysis.verdicts import Catalogue, Verdict, check_catalogue
from ..errors import TessellifeError
from ..pattern import Pattern
from ..rules import Rule
from .soups.recipe import check_is_rule
from .workers import reporter, run_tasks

APERIODIC_SAMPLE = 1500
"""Tiles from which shapes are grown on an aperiodic tiling."""
_GENERATIONS = _POPULATION = 2000
_SHAPES_A_TASK = 16


class Shape(NamedTuple):
    pattern: Pattern
    fate: Verdict


def small_shapes(rule: Rule, most_cells: int) -> list[Pattern]:
    """Smallest first. Cells are connected if they are neighbours under the rule.

    On an aperiodic tiling, a shape is listed once for each ring of tiles that it can have.
    """
    from .shape_growth import distinct_shapes

    check_is_rule(rule)
    rule.check(rule.tiling, None)
    if not isinstance(most_cells, Integral) or not 1 <= most_cells <= 30:
        raise TessellifeError(f"a small shape has from 1 to 30 cells, not {most_cells}")
    return [
        Pattern.from_cells(rule.tiling, rule, cells)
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
    """`progress` is often called with the shapes so far and their final number, and may raise."""
    patterns, shapes = small_shapes(rule, most_cells), list[Shape]()
    check_catalogue(catalogue)
    report = reporter(progress, shapes, len(patterns))
    run_tasks(shape_tasks(patterns, catalogue), shapes.extend, report, workers, scheduler)
    return shapes


def shape_tasks(
    patterns: list[Pattern], catalogue: Catalogue | None
) -> Iterator[Callable[[], list[Shape]]]:
    """Each task finds the fates of the next few shapes."""
    for start in range(0, len(patterns), _SHAPES_A_TASK):
        yield partial(_fates, patterns[start : start + _SHAPES_A_TASK], catalogue)


def _fates(patterns: list[Pattern], catalogue: Catalogue | None) -> list[Shape]:
    from ..analysis.judging import judge
    from ..analysis.watch import Budget
    from .soups.patch import specimens_of

    budget = Budget(_GENERATIONS, _POPULATION)
    specimens = specimens_of(patterns[0].rule)
    return [Shape(pattern, judge(pattern, budget, specimens, catalogue)) for pattern in patterns]
