"""Moving, turning and flipping copied cells onto tiles that fit them."""

from contextlib import suppress

import numpy as np

from ...tilings.arrays import Cells, find_rows, unique_rows
from ...tilings.needs import rigid_of
from ...tilings.rigid import AnyMotion, AnySymmetry, Place, RigidSpace
from ...tilings.symmetry import Placement
from ..bare_pattern import AnyPattern, BarePattern
from ..engines import start_engine
from ..engines.interface import run_to
from ..errors import TessellifeError
from ..labels import Label, Labels, label_cells, label_points, on_cells, wired_cells
from ..rules import Rule
from ..stores.cell_store import CellStore
from ..stores.quadtree import Quadtree

REACH = 40
"""How many edges away a place on an aperiodic tiling may be, if its tiles have a radius of 1."""
_LONGEST_PERIOD = 240
_MOST_CELLS_WATCHED = 5000
_MOST_CELLS_MATCHED = 100_000
_SAMPLES_ACROSS = 30


def turn(tiling: RigidSpace, clockwise: bool, axis: int = 2) -> AnySymmetry:
    """A space's smallest turn. Raises if it has none."""
    turns = tiling.turns(axis)[1:]
    if not turns:
        raise TessellifeError(f"the {tiling.name} tiling is not the same after any turn")
    return turns[0 if clockwise else -1]


def mirror(rule: Rule, top_to_bottom: bool, axis: int = 2) -> AnySymmetry:
    """The reflection nearest to swapping two sides: the space's, or else its graph's."""
    space = rigid_of(rule.tiling)
    if not space.has_mirror:
        space = next((each for each in rule.drawings() if each.has_mirror), space)
    return space.nearest_mirror(top_to_bottom, axis)


def drawing_for(rule: Rule, symmetry: AnySymmetry) -> RigidSpace:
    """The one of a rule's `drawings` in which turns and flips add up to this symmetry."""
    if (space := rigid_of(rule.tiling)).has_mirror:
        return space
    if symmetry.mirrored:
        mirror(rule, top_to_bottom=False)  # raises if there is none at all
    return next((each for each in rule.drawings() if symmetry in each.symmetries), space)


def why_not_kept(rule: Rule, symmetry: AnySymmetry) -> str:
    """Why a pattern may behave differently after one of its tiling's symmetries, or else ""."""
    drawing = drawing_for(rule, symmetry)
    if symmetry in drawing.symmetries and rule.definition.keeps(symmetry, drawing):
        return ""
    if symmetry.mirrored:
        sides = "top and bottom" if 90 < symmetry.degrees < 270 else "left and right"
        return f"this rule treats {sides} differently"
    degrees = min(symmetry.degrees, 360 - symmetry.degrees)
    return f"this rule is not the same after a turn of {degrees:g}°"


class Clip:
    """Cells that are being moved or pasted, with the patch of tiles that a new place must match."""

    def __init__(self, pattern: BarePattern):
        self.pattern, self.space = pattern, rigid_of(pattern.tiling)
        cells = self.cells = sample_of(pattern)
        """The cells whose images a placement lists: all, or of a vast pattern a sample."""
        self.middle = self.space.middle(cells)
        self._patch = cells if self.space.fits_anywhere else _patch_of(pattern)
        self._live = slice(None) if self._patch is cells else find_rows(self._patch, cells)
        self._patch_middle = self.middle if self._patch is cells else self.space.middle(self._patch)

    def placed(self, point: Place, symmetry: AnySymmetry = None) -> Placement:
        """Where the cells fit with their middle near a point. With no symmetry, at any angle."""
        identity = self.space.symmetries[0]
        tiling = drawing_for(self.pattern.rule, symmetry or identity)
        if symmetry and symmetry.nearest(tiling.symmetries) != identity and tiling.lattice:
            self.pattern.store.check_editable()
        turns = [each for each in self.pattern.rule.symmetries if not each.mirrored]
        allowed = [symmetry.nearest(tiling.symmetries)] if symmetry else turns
        aim = self.space.motion(allowed[0], self.middle, point).apply(self._patch_middle)
        reach = REACH * max(1, round(tiling.tile_radius))
        placement = tiling.place(self._patch, allowed, aim, reach)
        if placement is None:
            angle = "at that angle " if symmetry else ""
            raise TessellifeError(
                f"the tiles under this pattern do not occur {angle}within {reach} edges of here"
            )
        return placement._replace(cells=placement.cells[self._live])

    def middle_at(self, placement: Placement) -> Place:
        """Where one of its placements takes its middle."""
        if placement.motion.drawing:  # such a motion takes points only roughly to their tiles
            return self.space.middle(placement.cells)
        return placement.motion.apply(self.middle)


def _tree_to_edit(pattern: BarePattern) -> Quadtree | None:
    """A pattern's store as a quadtree if it is too vast to edit cell by cell, or else None."""
    store = pattern.store
    return Quadtree.from_store(store) if pattern.tiling.lattice and store.is_vast else None


def sample_of(pattern: BarePattern) -> Cells:
    """The live and marked cells. Of a vast pattern, only some that show its outline.

    If there are none, they are the cells under its labels.
    """
    if pattern.is_empty:
        return unique_rows(label_cells(pattern.tiling, pattern.labels))[0]
    if (tree := _tree_to_edit(pattern)) is None:
        pattern.store.check_editable()
        return pattern.store.cells()
    tiling = pattern.plane
    farthest = tree.farthest_cells(tiling)
    x0, y0, x1, y1 = tiling.extent(farthest)
    groups = tree.clusters(tiling, max(x1 - x0, y1 - y0) / _SAMPLES_ACROSS)
    return np.concatenate([farthest, *(group.cells for group in groups)])


def carried(pattern: BarePattern, motion: AnyMotion) -> Labels:
    """The pattern's labels, each on the tile nearest to where a motion takes it.

    Wiring follows a translation. After any other motion only the text is left.
    """
    tiling, labels = rigid_of(pattern.tiling), pattern.labels
    if not labels:
        return ()
    if motion.drawing:
        cells = pattern.plane.images(label_cells(tiling, labels), motion)[0]
    else:
        cells = tiling.cells_under(motion.apply(label_points(tiling, labels)))
    pairs = zip(labels, on_cells(tiling, labels, cells), strict=True)
    return tuple(_rewired(tiling, old, new, motion) for old, new in pairs)


def _rewired(tiling: RigidSpace, old: Label, new: Label, motion: AnyMotion) -> Label:
    """A moved label with its wiring shifted as far, if that is where the motion takes the tiles."""
    if old.wiring and motion.symmetry == tiling.symmetries[0] and not tiling.numbers_cells:
        wired = new.rewired(np.subtract(new.cell, old.cell).tolist())
        with suppress(TessellifeError):  # on an aperiodic tiling these may be no cells at all
            before, after = (tiling.centres(wired_cells(tiling, each)) for each in (old, wired))
            if np.abs(motion.apply(before) - after).max() < 0.01:
                return wired
    return new.plain()


def put_at(pattern: AnyPattern, placement: Placement) -> AnyPattern:
    """The pattern moved to where a placement of its `Clip` takes it, whatever its bounds."""
    tree = _tree_to_edit(pattern)
    pattern = pattern.changed(labels=carried(pattern, placement.motion))
    if pattern.is_empty:
        return pattern
    if tree is None:
        return pattern.with_cells(placement.cells, pattern.store.states())
    tiling = pattern.plane
    symmetry, drawing = placement.motion.symmetry, placement.motion.drawing or tiling
    shift = placement.cells[0] - drawing.turned(tree.farthest_cells(tiling)[:1], symmetry)[0]
    if symmetry == tiling.symmetries[0]:
        return pattern.changed(store=tree.moved(*shift[:2].tolist()))
    rows = tree.packed()
    cells = drawing.turned(rows.cells(), symmetry) + shift
    return pattern.with_cells(cells, rows.states())


def _patch_of(pattern: BarePattern) -> Cells:
    """The tiles to match when a pattern moves: its cells, those it oscillates over, and a ring."""
    whole = pattern.store
    if whole.population > _MOST_CELLS_MATCHED:
        raise TessellifeError(
            f"on this tiling, a pattern of over {_MOST_CELLS_MATCHED:,} cells cannot be moved"
        )
    visited = [sample_of(pattern)]
    if pattern.population <= _MOST_CELLS_WATCHED:
        engine = start_engine(pattern)
        phases: list[CellStore] = []
        while len(phases) < _LONGEST_PERIOD and engine.population() <= 4 * pattern.population + 100:
            run_to(engine, engine.generation + 1)
            phases.append(pattern.changed(store=engine.live()).live)
            if phases[-1] == pattern.live:
                visited += [phase.cells() for phase in phases]
                break
    return pattern.tiling.surround(unique_rows(np.concatenate(visited))[0]).cells
