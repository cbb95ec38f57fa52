"""Putting cells and marks down on others."""

from ..marks import Marks
from ..pattern import Pattern
from ..stores.cell_store import CellStore


def put_on(under: Pattern, over: CellStore) -> Pattern:
    """With a store of combined states added. Only a wall kills, and a trail covers no mark."""
    if under.marks is None:
        return under.changed(store=under.store.patched(over, over))
    live, new = under.marks.split(over, under.rule.states)
    old, drawn = under.marks.store, new.drawn
    marks = Marks(store=new.trail.patched(old, old).patched(drawn, drawn))
    live = under.store.without(new.walls).patched(live, live)
    return under.with_combined(marks.combined_with(live, under.rule.states))
