"""One still life, oscillator or spaceship, with its code and identifier."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Int64s, Integers, Mask, Points, find_rows
from ....tilings.needs import hyperbolic_of
from ....tilings.symmetry import IDENTITY, GraphSymmetry
from ....tilings.translations import Phase, Shift, ShipMove
from ...bounds import unwrapped, wrapped
from ...errors import TessellifeError
from ...pattern import Pattern
from ...presets import conventions
from ...stores.cell_store import States
from ...stores.packed import PackedCells
from ...universe import Universe
from ...wording import counted
from ..ash.cell_graph import Numbers, fingerprints
from ..ash.parts import MOST_NEIGHBOURS_APART, Islands
from ..ash.recorded_run import RecordedRun, record
from ..ash.separation import cycle_key, phase_key, separate
from ..local_universe import LocalUniverse, RecordedStretch
from ..recurrence import STILL, carried, move_between, plain_move
from ..trends import LONGEST_RECORDING
from .apgcode import apgcode
from .oscillator_graph import OscillatorGraph
from .speed import speed_of, spell_speed

_DIGEST_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_TRIALS, _TRIALS_IF_TOUCHING = 20_000, 500
"""How many ways to group an object's cells are tried, before it is left whole."""
_RECORDED = ("phases", "_recording", "_cells", "_phase_keys")


def spell_digest(key: int) -> str:
    """The last 40 bits of a hash, as the eight letters that end an identifier."""
    return "".join(_DIGEST_LETTERS[key >> 5 * n & 31] for n in range(8))


class SubPeriod(NamedTuple):
    """After so many generations the object looks the same, but turned or reflected."""

    generations: int
    symmetries: tuple[GraphSymmetry, ...]


@dataclass(frozen=True)
class Specimen:
    """An object, given by one of its phases. Its properties are computed on first use."""

    pattern: Pattern
    period: int
    shift: Shift = STILL
    """How far it moves in a period: in the space's vectors, or in steps along its own axis."""
    emits: ClassVar[bool] = False
    """Whether it is a gun or a puffer."""

    @property
    def behaviour(self) -> str:
        """What it is: "still life", "oscillator" or "spaceship"."""
        if any(self.shift):
            return "spaceship"
        return "oscillator" if self.period > 1 else "still life"

    @cached_property
    def phases(self) -> list[Pattern]:
        """The pattern at each generation of one period, and the first phase again."""
        return record(Universe.from_pattern(self.pattern), self.period)

    def recurs(self) -> bool:
        """Whether its cells do come back, with nothing else around."""
        run = self._recording.run
        if run is not None and not any(self.shift):
            return np.array_equal(run.frames[0], run.frames[-1])
        if len(self._recording.populations) < self.period:  # it exploded
            return False
        move = self.move
        if move is None or move.shift_in(self.pattern.rule.neighbourhood) != self.shift:
            return False
        return carried(self.pattern, move) == self._last_phase.store

    @cached_property
    def move(self) -> ShipMove | None:
        """The symmetry by which it moves in a period. It may be None if it does not recur."""
        plain = plain_move(self.pattern.tiling, self.shift)
        return plain or move_between(self.pattern, self._last_phase)

    @property
    def _last_phase(self) -> Pattern:
        run = self._recording.run
        return self.phases[-1] if run is None else run.pattern_of(self._nodes)

    @cached_property
    def _recording(self) -> RecordedStretch:
        return LocalUniverse(self.pattern).record(self.period)

    @property
    def _run(self) -> RecordedRun:
        run = self._recording.run
        if run is None:
            raise TessellifeError("the object is too large to be analysed")
        return run

    @property
    def _nodes(self) -> Numbers:
        """The nodes of its recording that are ever alive."""
        return np.arange(1, self._run.visited + 1, dtype=np.int32)

    @cached_property
    def _cells(self) -> Cells:
        """The address of each live node, unwrapped if the object lies across a seam."""
        cells, bounds = self._run.graph.cells[: self._run.visited + 1], self.pattern.bounds
        return unwrapped(bounds, self.pattern.tiling, cells)

    @property
    def cells(self) -> Cells:
        """The cells that are ever alive in one period, side by side even across a seam."""
        return self._cells[1:]

    def phase_cells(self) -> list[Cells]:
        """The live cells of each phase, side by side even across a seam."""
        return [self._cells[np.flatnonzero(each)] for each in self._run.frames[:-1] if each.any()]

    @cached_property
    def smallest_population(self) -> int:
        return int(self._recording.populations.min(initial=self.pattern.population))

    @cached_property
    def population_text(self) -> str:
        """How many cells are alive at one time, as in "6 to 8 cells"."""
        fewest, most = self.smallest_population, int(self._recording.populations.max())
        return (f"{fewest:,} to " if fewest < most else "") + counted(most, "cell")

    @cached_property
    def code(self) -> str:
        """Owens and Stepney's code: tiling, period, cells ever alive and smallest population."""
        prefix = conventions(self.pattern.tiling).prefix
        if any(self.shift):
            return f"{prefix}-q{self.period}-{self.smallest_population}"
        fewest = f"-{self.smallest_population}" if self.period > 1 else ""
        return f"{prefix}-p{self.period}-{self._run.visited}{fewest}"

    @cached_property
    def apgcode(self) -> str | None:
        """Its code on Catagolue, or None unless it has two states and lies on squares."""
        run = self._run
        if not conventions(self.pattern.tiling).has_apgcodes or self.pattern.rule.states > 2:
            return None
        frames = run.frames[run.parity % run.stride : self.period : run.stride]
        phases = [self._cells[np.flatnonzero(frame)] for frame in frames if frame.any()]
        symmetries = self.pattern.rule.plane_symmetries
        return apgcode(phases, self.period, any(self.shift), symmetries) if phases else None

    @cached_property
    def identifier(self) -> str:
        """A name that is the same for every position, orientation and phase of the object.

        Users store identifiers, so they must never change.
        """
        if self.apgcode is not None:
            return self.apgcode
        run, prints = self._run, fingerprints(self.pattern.rule, self._cells)
        key = cycle_key(run.frames, self.period, self._nodes, prints, run.parity, run.stride)
        return f"{self.code}_{spell_digest(key)}"

    @cached_property
    def stator(self) -> int:
        """How many cells are alive and never change."""
        frames = self._run.frames
        return int(((frames == frames[0]) & (frames > 0)).all(axis=0).sum())

    @cached_property
    def rotor(self) -> int:
        """How many cells change."""
        return self._run.visited - self.stator

    @cached_property
    def heat(self) -> float:
        """How many cells change in an average generation."""
        frames = self._run.frames
        return int((frames[1:] != frames[:-1]).sum()) / self.period

    @property
    def speed(self) -> Fraction:
        """Its speed as a fraction of c."""
        return (
            speed_of(self.pattern.rule, self.shift, self.period) if any(self.shift) else Fraction(0)
        )

    @property
    def speed_text(self) -> str | None:
        """Its speed as text, such as "c/4" or "(2,1)c/6", or None if it stays put."""
        if not any(self.shift):
            return None
        return spell_speed(self.pattern.rule, self.shift, self.period)

    @property
    def velocity(self) -> Points:
        """How far it moves in a generation, in lengths of the shortest edge.

        On a hyperbolic tiling that is ahead and aside.
        """
        if not any(self.shift):
            return np.zeros(len(self.shift))
        if translations := self.pattern.tiling.translations:
            return np.asarray(np.array(self.shift) @ translations.vectors / self.period)
        move: Any = self.move
        return np.array([move.length / move.space.symbol.edge_length / self.period, 0])

    @cached_property
    def _phase_keys(self) -> Int64s:
        """A hash of each phase's shape, with a row for each column of the fingerprints."""
        prints, nodes = fingerprints(self.pattern.rule, self._cells), self._nodes
        return np.array(
            [
                [phase_key(frame, nodes, prints, n) for frame in self._run.frames[: self.period]]
                for n in range(prints.poses.shape[1])
            ]
        )

    @cached_property
    def symmetries(self) -> tuple[GraphSymmetry, ...]:
        """The rule's turns and reflections that leave every phase as it is."""
        return self._symmetries_after(0)

    @cached_property
    def graph_symmetries(self) -> tuple[GraphSymmetry, ...]:
        """Its `symmetries`, with any more that the tiling's graph has although its tiles do not."""
        rule = self.pattern.rule
        drawing: Any = [*rule.drawings()][-1]
        if drawing is rule.tiling:
            return self.symmetries
        # Such a symmetry holds for the whole graph, so what one phase has, all have.
        cells = unwrapped(self.pattern.bounds, rule.tiling, self.pattern.live.cells())
        slides = [*drawing.unit_images(IDENTITY)]  # the moves by less than a repeat unit

        def shape(cells: Cells) -> PackedCells:
            return PackedCells.of(cells - cells.min(axis=0) * (1, 1, 0), self.pattern.states)

        def fits(turned: Cells) -> bool:
            images = (turned * (1, 1, 0) + slide[turned[:, 2]] for slide in slides)
            return shape(cells) in map(shape, images)

        return tuple(n for n in rule.symmetries_in(drawing) if fits(drawing.turned(cells, n)))

    def _symmetries_after(self, generations: int) -> tuple[GraphSymmetry, ...]:
        """The turns and reflections that make every phase into the one so much later."""
        keys, space = self._phase_keys, self.pattern.tiling
        matches = np.flatnonzero((keys == np.roll(keys[0], -generations)).all(axis=1))
        if len(matches) and space.turn_prints is not None:  # its keys do not tell turns apart
            return hyperbolic_of(space).symmetries_between(self._phase(0), self._phase(generations))
        return tuple(self.pattern.rule.symmetries[n] for n in matches)

    def _phase(self, time: int) -> Phase:
        frame = self._run.frames[time]
        return self._run.graph.cells[frame > 0], frame[frame > 0]

    @cached_property
    def sub_period(self) -> SubPeriod | None:
        """When it first looks the same but turned or reflected, if it does within a period."""
        for generations in range(self._run.stride, self.period, self._run.stride):
            if self.period % generations == 0 and (found := self._symmetries_after(generations)):
                return SubPeriod(generations, found)
        return None

    @property
    def sub_period_symmetry(self) -> str:
        """How it looks after its sub-period: "turned by 72°" or "reflected". Empty with none."""
        if self.sub_period is None:
            return ""
        turns = [each for each in self.sub_period.symmetries if not each.mirrored]
        return self.pattern.tiling.spell_turns(turns) if turns else "reflected"

    def cases_met(self) -> Mask:
        """Which entries of the rule's `transition.tables` decide some cell's next state."""
        run, graph = self._run, self._run.graph
        met = np.zeros(graph.tables.shape, bool)
        for t, frame in enumerate(run.frames[:-1], run.parity):
            sums = graph.weights[graph.kinds, frame][graph.neighbours] @ graph.slot_weights
            met[t % 2, graph.roles, frame, sums] = True
        return met

    @cached_property
    def parts(self) -> tuple["Specimen", ...]:
        """The objects that it is made of, if each runs alone just as it does here. Else none.

        Owens and Stepney's separation leaves things joined that use neighbouring cells at different
        times, so this looks further. If there are several ways to split the object, one is given.
        """
        run, pattern = self._recording.run, self.pattern
        if run is None or pattern.rule.transition.fills_space or not pattern.rule.lists_neighbours:
            return ()
        returns: Integers = np.flatnonzero(run.frames[0])
        if any(self.shift) and self.move:
            cells = self.move.apply(run.graph.cells[returns])
            cells = wrapped(pattern.bounds, pattern.tiling, cells)
            returns = find_rows(run.graph.cells[1:], cells) + 1
        # First whatever touches stays together, which is quick. Then only cells that never die do,
        # as in a strict still life.
        attempts: list[tuple[Mask, int]] = [(np.ones(len(run.graph.cells), bool), _TRIALS)]
        if (
            self.behaviour != "still life"
            and run.graph.neighbours.shape[1] <= MOST_NEIGHBOURS_APART
        ):
            stays = (run.frames.min(axis=0) > 0) & (not any(self.shift))
            attempts.append((stays, _TRIALS_IF_TOUCHING))
        for bonds, most_trials in attempts:
            islands = Islands(run, returns, bonds)
            if 1 < (laps := islands.laps()) <= LONGEST_RECORDING // self.period:
                shift = tuple(laps * step for step in self.shift)
                return Specimen(pattern, laps * self.period, shift).parts
            if shares := islands.split(most_trials):
                parts = [one for part in map(self._part, shares) for one in part.parts or [part]]
                return tuple(sorted(parts, key=lambda one: (-one.period, one.code, one.identifier)))
        return ()

    def _part(self, frames: States) -> "Specimen":
        """The part that has this share of the recorded frames, with its own shortest period."""
        run, period, live = self._run, self.period, np.flatnonzero(frames[0])
        store = PackedCells.of(run.graph.cells[live], frames[0, live])
        pattern = self.pattern.undescribed().changed(store=store)
        sizes = np.count_nonzero(frames, axis=1)
        for sooner in range(run.stride, period, run.stride):
            laps, rest = divmod(period, sooner)
            if rest or any(step % laps for step in self.shift):
                continue
            part = Specimen(pattern, sooner, tuple(step // laps for step in self.shift))
            if (sizes[sooner:] == sizes[:-sooner]).all() and part.recurs():
                return part
        return Specimen(pattern, period, self.shift)

    @cached_property
    def graph(self) -> OscillatorGraph:
        """The graph of its live cells and γ-cells. A spaceship's covers one period of flight."""
        run = self._run
        members, owners = np.zeros((2, len(run.graph.cells)), np.int32)
        members[: run.visited] = self._nodes
        nodes = members[: separate(run.graph, run.frames, run.parity, members, run.visited, owners)]
        places = np.full(len(owners), -1)
        places[nodes] = np.arange(len(nodes))
        table = places[run.graph.neighbours[nodes]]
        rows, slots = np.nonzero(table > np.arange(len(nodes))[:, None])
        edges = sorted(set(zip(rows.tolist(), table[rows, slots].tolist(), strict=True)))
        return OscillatorGraph(run.graph.cells[nodes], run.visited, edges)

    def is_isomorphic(self, other: "Specimen", macroscopic: bool = False) -> bool:
        """Whether two objects, on any tilings, are of one class: the same code and graph.

        Macroscopically, it does not matter how many γ-cells make up a link between two parts.
        """
        if self.code.partition("-")[2] != other.code.partition("-")[2]:
            return False
        if any(self.shift):  # the paper has no spaceships, whose graphs depend on the phase
            return self.identifier == other.identifier
        if self.pattern.rule.neighbourhood.steps > 1:  # such graphs are too dense to compare
            return self.identifier == other.identifier
        return self.graph.is_isomorphic(other.graph, macroscopic)

    def __getstate__(self) -> dict[str, object]:
        """Leave the recorded phases out of a pickle. They are large, and quick to make again."""
        state = {name: value for name, value in vars(self).items() if name not in _RECORDED}
        if graph := state.get("graph"):
            state["graph"] = replace(graph, cells=self.pattern.tiling.portable(graph.cells))
        return state

    def forget_phases(self) -> None:
        """Free the recorded phases and keep the results, since a census holds many specimens."""
        for name in _RECORDED:
            vars(self).pop(name, None)
        for part in vars(self).get("parts", ()):
            part.forget_phases()
