"""A solver's answers, checked by the engine."""

import hashlib
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....tilings.arrays import Cells, find_rows
from ....tilings.translations import Shift
from ...analysis.recurrence import STILL, moved
from ...errors import TessellifeError
from ...pattern import Pattern
from .catalysts import reaction_of
from .meeting import with_rings
from .question import Question
from .regions import region_of

if TYPE_CHECKING:
    from ...analysis.objects.specimen import Specimen


class Solution(NamedTuple):
    """One find of an exact search, which the engine has confirmed."""

    cells: Pattern
    """Its cells in the region. `whole_pattern` adds the rest of a drawing."""
    key: str
    """What tells it from other finds. An object's is its identifier."""
    size: int
    """Its smallest population, or the number of changes that made a drawing stable."""
    specimen: "Specimen | None" = None
    back_by: int = 0
    """For a catalyst, the generation by which it is itself again."""
    ship_shift: Shift = STILL
    """For a catalyst, the shift of the ship that it leaves."""


def confirmed(question: Question, cells: Pattern) -> Solution:
    """Run the solver's cells, and return them as a find. Raises unless they do what was asked."""
    if question.catalyst_for is not None:
        find = catalyst(question, cells)
    else:
        find = _object(question, cells) if question.drawing is None else _change(question, cells)
    if find is None:
        raise TessellifeError(f"the engine does not confirm this {question.noun}")
    return find


def _object(question: Question, cells: Pattern) -> Solution | None:
    """The cells as a find, or None unless they have just the period and shift asked for."""
    from ...analysis.objects.specimen import Specimen  # loads numba

    period, shift, stride = question.period, question.shift, question.rule.transition.stride
    specimen = Specimen(cells, period, shift)
    recurs_sooner = any(
        moved(cells, tuple(step * n // period for step in shift)) == specimen.phases[n].store
        for n in range(stride, period, stride)
    )
    if not cells.population or not specimen.recurs() or recurs_sooner:
        return None
    find = Solution(cells, specimen.identifier, specimen.smallest_population, specimen)
    specimen.forget_phases()
    return find


def catalyst(question: Question, cells: Pattern) -> Solution | None:
    """The cells as a find, or None unless they recur alone and react with the pattern as asked."""
    from ...analysis.objects.specimen import Specimen  # loads numba

    stride = question.rule.transition.stride
    periods = (n for n in range(stride, question.period + 1, stride) if not question.period % n)
    period = next((n for n in periods if cells.after(n).store == cells.store), 0)
    reaction = reaction_of(question, region_of(question), cells)
    if not (cells.population and period and reaction):
        return None
    specimen = Specimen(cells, period)
    key = f"{specimen.identifier} {reaction[1]}"
    find = Solution(cells, key, specimen.smallest_population, specimen, *reaction)
    specimen.forget_phases()
    return find


def _change(question: Question, cells: Pattern) -> Solution | None:
    """The cells as a find, or None unless they precede the drawing or hold it still, as asked."""
    drawing, region = question.drawing, region_of(question)
    assert drawing is not None
    around, judged = with_rings(question.rule, region, 2), with_rings(question.rule, region, 1)
    start = _filled(cells, drawing, around[len(region) :])
    wanted = start if question.parent_of is None else drawing
    if (start.after(1).store.states_at(judged) != wanted.store.states_at(judged)).any():
        return None
    states = cells.store.states_at(region)
    changes = int((states != drawing.store.states_at(region)).sum())
    size = cells.population if question.make_stable is None else changes
    return Solution(cells, hashlib.sha256(states.tobytes()).hexdigest()[:16], size)


def _filled(cells: Pattern, drawing: Pattern, outside: Cells) -> Pattern:
    """The cells, joined by what the drawing has on the tiles `outside`."""
    states = np.concatenate([cells.states, drawing.store.states_at(outside)])
    return cells.with_cells(
        np.vstack([cells.live.cells(), outside])[states > 0], states[states > 0]
    )


def whole_pattern(question: Question, find: Solution) -> Pattern:
    """A find's cells, with a catalyst's pattern, or the part of a drawing outside the region."""
    if question.catalyst_for is not None:
        return find.cells | question.catalyst_for
    if (drawing := question.drawing) is None:
        return find.cells
    drawn = drawing.live.cells()
    whole = _filled(find.cells, drawing, drawn[find_rows(region_of(question), drawn) < 0])
    return whole.changed(bounds=drawing.bounds)
