"""Split a recorded run into periodic objects and a remainder."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Integers
from ....tilings.translations import Shift, ShipMove, Translation, shifted
from ...bounds import wrapped
from ...pattern import Pattern
from ...stores.cell_store import CellStore, States
from ...stores.packed import PackedCells
from ..courses import Bodies, Velocity, velocity_of
from ..objects.specimen import Specimen
from ..rays import ShipRay, axes_of
from ..recurrence import STILL
from .cell_graph import Numbers
from .finality import not_final
from .pieces import Pieces
from .recorded_run import RecordedRun
from .splitting import Recurring, find_recurring, move_of


class Specimens:
    """A cache of the objects met under one rule, so that each is analysed only once."""

    _MOST = 50_000
    _MOST_KEPT_WHOLE, _MOST_CELLS_KEPT = 500, 100_000
    """The first so many keep their phases, for a verdict's sake, up to so many cells in all."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Specimen | None] = {}
        self._cells_kept = 0

    def get(self, key: Hashable, make: Callable[[], Specimen]) -> Specimen | None:
        """The cached specimen, or a new one from `make`. None if it does not recur when alone."""
        if key not in self._known:
            if len(self._known) >= self._MOST:
                self._known.clear()
            specimen = make()
            is_real = specimen.recurs() and specimen.code and specimen.identifier
            self._known[key] = specimen if is_real else None
            cells = self._cells_kept + specimen.period * specimen.pattern.population
            if cells > self._MOST_CELLS_KEPT or len(self._known) > self._MOST_KEPT_WHOLE:
                specimen.forget_phases()
            else:
                self._cells_kept = cells
        return self._known[key]


class Piece(NamedTuple):
    """One occurrence of an object in an `Ash`, with its specimen.

    `Pieces` holds many objects as arrays with no specimens, for work that must be quick.
    """

    specimen: Specimen
    nodes: Numbers
    """Every node that a stationary object uses, or those of a spaceship's last period."""
    shift: Shift = STILL
    times: Integers | None = None
    """For a spaceship: the frame in which each of the nodes is alive."""
    move: ShipMove = Translation(STILL)

    @property
    def velocity(self) -> Velocity:
        return velocity_of(self.shift, self.specimen.period)


@dataclass
class Ash:
    """The periodic objects found in a recorded run, and the remainder."""

    run: RecordedRun
    pieces: list[Piece] = field(default_factory=list)
    rest: list[Numbers] = field(default_factory=list)
    """The nodes of whatever was not seen to recur."""

    @property
    def period(self) -> int:
        """The least common multiple of the pieces' periods."""
        return math.lcm(*{piece.specimen.period for piece in self.pieces})

    def rest_pattern(self) -> Pattern:
        """The remainder, as it is in the last recorded generation."""
        return self.run.pattern_of(np.concatenate([np.zeros(0, np.int32), *self.rest]))

    def own_specimen(self, piece: Piece) -> Specimen:
        """A piece as it lies here. Its `specimen` is the first of its kind to be met anywhere."""
        return _specimen(self.run, piece.nodes, piece.times, piece.specimen.period, piece.shift)

    def phase_of(self, piece: Piece, generation: int) -> tuple[Cells, States]:
        """A piece's live cells and their states, extrapolated to any generation."""
        run = self.run
        laps, back = divmod(run.last_generation - generation, piece.specimen.period)
        frame = len(run.frames) - 1 - back
        nodes = piece.nodes[
            run.frames[frame, piece.nodes] > 0 if piece.times is None else piece.times == frame
        ]
        cells = piece.move.apply(run.graph.cells[nodes], -laps)
        return wrapped(run.first.bounds, run.first.tiling, cells), run.frames[frame, nodes]

    def at(self, generation: int) -> CellStore:
        """The live cells of all the pieces, extrapolated to any generation."""
        cells, states = zip(
            *(self.phase_of(piece, generation) for piece in self.pieces), strict=True
        )
        return PackedCells.of(np.concatenate(cells), np.concatenate(states))

    def merged(self) -> "Ash":
        """The same cells, with pieces of equal period and move joined, so that `at` is quick."""
        groups: dict[tuple[int, ShipMove], list[Piece]] = {}
        for piece in self.pieces:
            groups.setdefault((piece.specimen.period, piece.move), []).append(piece)
        return Ash(self.run, [_joined(group) for group in groups.values()])

    def as_arrays(self) -> Pieces:
        """The pieces as `Pieces`, each keyed by the `id` of its specimen. There must be some."""
        rows = [(p.specimen.period, id(p.specimen), len(p.nodes), *p.shift) for p in self.pieces]
        periods, keys, sizes, *steps = np.array(rows, np.int64).T
        shifts, nodes = np.column_stack(steps), np.concatenate([p.nodes for p in self.pieces])
        times = np.full(len(nodes), len(self.run.frames) - 1)
        if flights := [piece.times for piece in self.pieces if piece.times is not None]:
            times[np.repeat(shifts.any(axis=1), sizes)] = np.concatenate(flights)
        return Pieces.of(self.run, Recurring(periods, shifts, keys, sizes, nodes, times))

    def bodies_of(self, fleet: list[Piece]) -> Bodies:
        """The area that each piece covers, to an observer moving at their common velocity."""
        return Ash(self.run, fleet).as_arrays().bodies(self.run.first.tiling, fleet[0].velocity)

    def rays_of(self, fleet: list[Piece]) -> list[ShipRay]:
        """The ray along which each ship of a fleet flies, on a hyperbolic tiling.

        The list is empty elsewhere, where a velocity says where ships go.
        """
        if self.run.first.tiling.translations is not None or not any(fleet[0].shift):
            return []
        ships: list[Any] = fleet
        cells = self.run.graph.cells
        return [ShipRay(s.move, s.shift[0], s.specimen.period, cells[s.nodes]) for s in ships]

    def by_velocity(self) -> dict[tuple[float, ...], list[Piece]]:
        """The pieces in fleets: groups that have one velocity.

        Where each ship has an axis of its own, a number for that takes the place of the last 0.
        """
        fleets: dict[tuple[float, ...], list[Piece]] = {}
        for piece in self.pieces:  # equal fractions make equal floats, which hash faster
            period = piece.specimen.period
            fleets.setdefault(tuple([step / period for step in piece.shift]), []).append(piece)
        for velocity in [*fleets]:
            if rays := self.rays_of(fleets[velocity]):
                for axis, ship in zip(axes_of(rays).tolist(), fleets.pop(velocity), strict=True):
                    fleets.setdefault((velocity[0], axis), []).append(ship)
        return fleets

    def lap(self, longest: int) -> int:
        """The generations after which every piece is back, having gone round the universe.

        It is 0 if there is a remainder, or if they are not back within `longest`.
        """
        bounds, space, period = self.run.first.bounds, self.run.first.tiling, self.period
        if self.rest or not (bounds and bounds.laps) or period > longest:
            return 0
        counts = np.arange(1, longest // period + 1)
        for velocity in self.by_velocity():
            step = shifted(np.zeros(3, np.int64), [round(period * each) for each in velocity])
            counts = counts[~bounds.wrap(space, counts[:, None] * step).any(axis=1)]
        return period * int(counts[0]) if len(counts) else 0

    def is_final(self, longest: float = math.inf) -> bool:
        """Whether everything recurs, and nothing will ever meet anything else.

        The answer is no if it would take a run of over `longest` generations to tell.
        """
        if self.rest or not self.pieces:
            return False
        return next(not_final(self.run.first, self.as_arrays(), longest), None) is None


def _joined(pieces: list[Piece]) -> Piece:
    """Join pieces of one velocity into one piece, which keeps the first one's specimen."""
    times = [piece.times for piece in pieces if piece.times is not None]
    return pieces[0]._replace(
        nodes=np.concatenate([piece.nodes for piece in pieces]),
        times=np.concatenate(times) if times else None,
    )


def split_into_objects(
    run: RecordedRun, specimens: Specimens, most_moving: float = math.inf
) -> Ash:
    """Find the still lifes, oscillators and spaceships in a run.

    If more than `most_moving` cells are not part of a stationary object, they all go to the
    remainder, and no spaceships are looked for.
    """
    found, rest = find_recurring(run, most_moving)
    ash, end = Ash(run, rest=rest), 0
    for period, steps, key, size in zip(*(each.tolist() for each in found[:4]), strict=True):
        start, end, shift = end, end + size, tuple(steps)
        nodes, times = found.nodes[start:end], found.times[start:end] if any(shift) else None
        specimen = specimens.get(key, partial(_specimen, run, nodes, times, period, shift))
        if specimen and times is not None:
            move = move_of(run, nodes, times, period, shift)
            ash.pieces.append(Piece(specimen, nodes, shift, times, move))
        elif specimen:
            ash.pieces.append(Piece(specimen, nodes, shift))
        else:
            ash.rest.append(in_last_frame(run, nodes, times))
    return ash


def in_last_frame(run: RecordedRun, nodes: Numbers, times: Integers | None) -> Numbers:
    """The nodes of a stationary piece, or those on which a ship lies in the last frame."""
    return nodes if times is None else nodes[times == len(run.frames) - 1]


def _specimen(
    run: RecordedRun, nodes: Numbers, times: Integers | None, period: int, shift: Shift
) -> Specimen:
    return Specimen(run.pattern_of(in_last_frame(run, nodes, times)), period, shift)
