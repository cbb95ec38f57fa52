"""Moving, turning, advancing and joining whole patterns. `Pattern` has a method for each."""

import reprlib
from numbers import Integral

import numpy as np

from ...tilings import Space, translations_of
from ...tilings.arrays import Cells
from ...tilings.needs import rigid_of
from ...tilings.rigid import AXES, AnySymmetry
from ...tilings.translations import shifted
from ..bare_pattern import AnyPattern, BarePattern
from ..bounds import held, placed, unwrapped, wrapped
from ..engines import start_engine
from ..engines.interface import run_to
from ..errors import BoundsError, TessellifeError
from ..labels import Label, label_cells, on_cells
from ..stores.cell_store import MOST_EDITED, CellStore
from ..stores.packed import PackedCells
from ..stores.quadtree import Quadtree
from .adding import put_on
from .clip import Clip, carried, mirror, put_at, turn, why_not_kept

_LONGEST_MOVE = 2**40


def moved(pattern: AnyPattern, i: int, j: int, k: int = 0) -> AnyPattern:
    """The pattern moved by (i, j) repeat units, and in three dimensions by k layers."""
    for steps in (i, j, k):
        if not isinstance(steps, Integral) or abs(int(steps)) > _LONGEST_MOVE:
            raise TessellifeError(
                f"a move is a whole number of repeat units, up to 2^40, not {steps!r}"
            )
    tiling = pattern.tiling
    if not (i or j or k):
        return pattern
    translations = translations_of(tiling, "a move by repeat units")
    shift = (int(i), int(j), int(k))[: 3 if k else translations.size]
    translations.check(shift)
    if pattern.labels:
        pattern = pattern.changed(labels=[label.rewired(shift) for label in pattern.labels])
        pattern = _with_labels_on(pattern, shifted(label_cells(tiling, pattern.labels), shift))
    whole = pattern.store
    if whole.is_compressed and whole.population and not pattern.bounds:
        tree = Quadtree.from_store(whole)
        corners = np.array(tree.address_range()) + np.array([i, j], np.int64)
        tiling.checked(np.pad(corners, ((0, 0), (0, 1))))
        return pattern.changed(store=tree.moved(int(i), int(j)))
    return _on_cells(pattern, tiling.checked(shifted(whole.cells(), shift)))


def turned(pattern: AnyPattern, steps: int, axis: str = "z") -> AnyPattern:
    """The pattern turned clockwise by so many of its tiling's smallest turns."""
    if not isinstance(steps, Integral):
        raise TessellifeError(f"a turn is a whole number of steps, not {steps!r}")
    if not steps:
        return pattern
    space = rigid_of(pattern.tiling, "a turn")
    turn(space, clockwise=True)  # raises if there is none at all
    turns = space.turns(_axis_number(axis))
    return _transformed(pattern, turns[steps % len(turns)]) if steps % len(turns) else pattern


def flipped(pattern: AnyPattern, top_to_bottom: bool, axis: str = "z") -> AnyPattern:
    """The pattern reflected left to right, or else top to bottom."""
    return _transformed(pattern, mirror(pattern.rule, top_to_bottom, _axis_number(axis)))


def _axis_number(axis: str) -> int:
    if axis not in AXES:
        raise TessellifeError(f"an axis is 'x', 'y' or 'z', not {axis!r}")
    return AXES.index(axis)


def after(pattern: AnyPattern, generations: int) -> AnyPattern:
    """The pattern so many generations later."""
    if not isinstance(generations, Integral) or generations < 0:
        raise TessellifeError(f"generations is a whole number from 0, not {generations!r}")
    if not generations:
        return pattern
    engine = start_engine(pattern)
    run_to(engine, pattern.generation + int(generations))
    return pattern.changed(store=engine.live(), generation=engine.generation)


def joined(first: AnyPattern, second: BarePattern) -> AnyPattern:
    """One pattern with the cells of both, at the first one's generation. Raises if they clash."""
    _check_same_universe(first, second)
    ours, theirs = first.live, second.live
    store, other_way = ours.patched(theirs, theirs), theirs.patched(ours, ours)
    if store != other_way:
        raise TessellifeError(_clash(first.tiling, other_way, store))
    if first.family or second.family:
        return put_on(first.with_family(first.family or second.family), second.store)
    return first.changed(store=store)


def _clash(tiling: Space, first: CellStore, second: CellStore) -> str:
    """A message that names a cell to which two stores of the same cells give different states."""
    if first.population > MOST_EDITED:
        return "some cell has one state in one pattern and another in the other"
    n = np.argmax(first.states() != second.states())
    address = reprlib.repr([*map(int, tiling.addresses(first.cells()[[n]])[0])])
    return (
        f"the cell {address} has state {first.states()[n]} in one pattern "
        f"and {second.states()[n]} in the other"
    )


def _check_same_universe(first: BarePattern, second: BarePattern) -> None:
    """Raise unless two patterns have the same tiling, rule, bounds and background."""
    if first.tiling != second.tiling:
        raise TessellifeError(
            f"patterns on different tilings cannot be joined: {first.tiling.name} "
            f"and {second.tiling.name}"
        )
    if first.rule != second.rule:
        raise TessellifeError(
            f"the patterns have different rules, {first.rule} and {second.rule}; "
            "use with_rule on one"
        )
    if first.bounds != second.bounds:
        raise BoundsError(
            f"the patterns have different bounds, {first.bounds or 'none'} and "
            f"{second.bounds or 'none'}; use with_bounds on one"
        )
    if first.background != second.background:
        raise TessellifeError(
            f"under {first.rule} the background is alive at one of generations "
            f"{first.generation} and {second.generation} and dead at the other; "
            "use after(1) on one"
        )


def _transformed(pattern: AnyPattern, symmetry: AnySymmetry) -> AnyPattern:
    """The pattern turned or reflected about its middle, onto the nearest tiles that fit."""
    if reason := why_not_kept(pattern.rule, symmetry):
        raise TessellifeError(reason)
    if pattern.is_blank:
        return pattern
    whole, drawn = pattern, pattern.store
    if (bounds := pattern.bounds) and (bounds.laps or bounds.seams(pattern.tiling)):
        cells = unwrapped(bounds, pattern.tiling, drawn.cells())
        whole = pattern.with_cells(cells, drawn.states()).changed(bounds=None)
    clip = Clip(whole)
    placement = clip.placed(clip.middle, symmetry)
    whole = put_at(whole, placement)
    if pattern.labels:
        cells = label_cells(pattern.tiling, carried(pattern, placement.motion))
        whole = whole.changed(labels=map(Label.plain, _with_labels_on(pattern, cells).labels))
    return _on_cells(whole.changed(bounds=pattern.bounds), whole.store.cells())


def _with_labels_on(pattern: AnyPattern, cells: Cells) -> AnyPattern:
    """The pattern with each label moved to one of these cells.

    One that was within the bounds goes round a joined edge, as cells do. One beside them does not.
    """
    tiling, bounds, labels = pattern.tiling, pattern.bounds, pattern.labels
    was_inside = held(bounds, tiling, label_cells(tiling, labels))
    cells = np.where(was_inside[:, None], wrapped(bounds, tiling, cells), cells)
    return pattern.changed(labels=on_cells(tiling, labels, cells))


def _on_cells(pattern: AnyPattern, cells: Cells) -> AnyPattern:
    """The pattern with each live or marked cell moved to one of these. Raises if one is lost."""
    store = PackedCells.of(placed(pattern.bounds, pattern.tiling, cells), pattern.store.states())
    if store.population < len(cells):
        raise BoundsError(f"the pattern would overlap itself on the {pattern.bounds}")
    return pattern.changed(store=store)
