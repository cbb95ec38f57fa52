"""Putting cells and marks down on others."""

from dataclasses import replace

from ..bare_pattern import AnyPattern
from ..stores.cell_store import CellStore


def put_on(under: AnyPattern, over: CellStore) -> AnyPattern:
    """A pattern with a store's cells and marks laid over it.

    The store holds combined states. Only a wall kills a cell, and a trail covers no mark.
    """
    new = under.changed(store=over)
    if under.marks is None or new.marks is None:
        return under.changed(store=under.store.patched(over, over))
    old, drawn = under.marks.store, new.marks.drawn
    marks = replace(under.marks, store=new.marks.trail.patched(old, old).patched(drawn, drawn))
    live = under.live.without(new.marks.walls).patched(new.live, new.live)
    return under.with_layers(live, marks)
