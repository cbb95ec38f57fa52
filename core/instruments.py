"""Labels that show what some cells are doing: lamps, switches, and the tape of a machine.

They hold no state. What each shows is read from the cells, so undo and files cannot disagree.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import add
from typing import ClassVar, NamedTuple, Self

from .errors import TessellifeError
from .labels import Address, Label, Labels, checked_address
from .stores.cell_store import States

Addresses = tuple[Address, ...]
Probes = tuple[tuple[str, Address], ...]
"""Names, each with a cell that is alive at a whole step just if the name applies."""
_LONGEST_TIME = 2**62
_STRIDES_AN_ANSWER = 15
_CIRCUIT_RULES = {"pythagorean": "mega=2:B34/S567+mini=1:B4/S"}
"""For each tiling on which circuits and machines are built, the rule that they need."""


class Reading(NamedTuple):
    """What an instrument shows."""

    text: str
    is_lit: bool = False


UNREAD = Reading("…")
"""What a tape shows if its last whole step is not known."""


@dataclass(frozen=True, kw_only=True)
class Instrument(Label, ABC):
    """A label whose reading comes from some cells. Its own `cell` only says where it is shown."""

    anchor: Addresses = ()
    """If given, one of these is alive while its circuit is there. Otherwise it shows "?"."""
    _cell_fields: ClassVar[tuple[str, ...]] = ("anchor",)
    _probe_fields: ClassVar[tuple[str, ...]] = ()
    """The names of its fields that are `Addresses`, and of those that are `Probes`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self).update(self._rewired(checked_address))
        if not self.probes:
            raise TessellifeError(f"the label {self.text!r} needs some cells to read")

    def _rewired(self, move: Callable[[Address], Address]) -> dict[str, object]:
        """Its fields that hold cells, with each cell passed through a function."""
        cells = {field: tuple(map(move, getattr(self, field))) for field in self._cell_fields}
        return cells | {
            field: tuple((name, move(cell)) for name, cell in getattr(self, field))
            for field in self._probe_fields
        }

    @property
    @abstractmethod
    def probes(self) -> Addresses:
        """The cells that it reads."""

    @abstractmethod
    def reading(self, alive: Container[Address], generation: int) -> Reading:
        """What it shows, given which of its probes are alive at a generation that it can read."""

    def last_readable(self, generation: int) -> int:
        """The latest generation, up to this one, at which its probes mean something."""
        return generation

    @property
    def wiring(self) -> Addresses:
        return (*self.probes, *self.anchor)

    def rewired(self, shift: Sequence[int]) -> Self:
        fields = self._rewired(lambda cell: (*map(add, cell, shift), *cell[len(shift) :]))
        return replace(self, **fields)  # type: ignore[arg-type]


@dataclass(frozen=True, kw_only=True)
class Lamp(Instrument):
    """An output, which is lit while any of the cells that it watches is alive."""

    watched: Addresses
    delay: int = 0
    """The most generations that a change of a switch takes to reach it."""
    _cell_fields = "anchor", "watched"

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_time("delay", self.delay, 0)

    @property
    def probes(self) -> Addresses:
        return self.watched

    def reading(self, alive: Container[Address], generation: int) -> Reading:
        return _bit(self, alive)


@dataclass(frozen=True, kw_only=True)
class Clocked(Instrument):
    """An instrument with a beat, which falls on `start` and every `period` generations from it."""

    period: int
    start: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_time("period", self.period, 1)
        _check_time("start", self.start, -_LONGEST_TIME)

    def next_beat(self, generation: int) -> int:
        """The first beat from this generation on."""
        return generation + (self.start - generation) % self.period

    def delayed(self, generations: int) -> Self:
        return replace(self, start=self.start + generations)


@dataclass(frozen=True, kw_only=True)
class Switch(Clocked):
    """An input. On a beat, the cells `on` and the cells `off` can safely be exchanged."""

    on: Addresses
    off: Addresses = ()
    watched: Addresses
    """At every generation, one of these is alive just if it is on."""
    _cell_fields = "anchor", "on", "off", "watched"

    @property
    def probes(self) -> Addresses:
        return self.watched

    @property
    def wiring(self) -> Addresses:
        return (*self.on, *self.off, *super().wiring)

    def reading(self, alive: Container[Address], generation: int) -> Reading:
        return _bit(self, alive)


@dataclass(frozen=True, kw_only=True)
class Stepped(Clocked):
    """An instrument that can be read only on its beats, which are a machine's whole steps."""

    def last_readable(self, generation: int) -> int:
        return self.next_beat(generation + 1) - self.period


@dataclass(frozen=True, kw_only=True)
class StepCounter(Stepped):
    """A Turing machine's step number and state. Its `start` is step 0."""

    states: Probes
    """The probes of the states at every place. With none alive, the head is gone."""
    traps: Addresses = ()
    """One of these is alive if the head has left the tape, and none if it has halted."""
    _cell_fields = "anchor", "traps"
    _probe_fields = ("states",)

    @property
    def probes(self) -> Addresses:
        return (*(cell for _, cell in self.states), *self.traps)

    def reading(self, alive: Container[Address], generation: int) -> Reading:
        state, step = _named(self.states, alive), (generation - self.start) // self.period
        end = "the head has left the tape" if _any_alive(self.traps, alive) else "halted"
        return Reading(f"Step {step:,}: {f'state {state}' if state else end}", bool(state))


@dataclass(frozen=True, kw_only=True)
class TapePlace(Stepped):
    """One place of a Turing machine's tape: its symbol, and the head's state if that is here."""

    symbols: Probes
    states: Probes
    _probe_fields = "symbols", "states"

    @property
    def probes(self) -> Addresses:
        return tuple(cell for _, cell in (*self.symbols, *self.states))

    def reading(self, alive: Container[Address], generation: int) -> Reading:
        symbol, state = _named(self.symbols, alive) or "?", _named(self.states, alive)
        return Reading(f"{state}\n{symbol}" if state else symbol, bool(state))


def instruments_in(labels: Labels) -> list[Instrument]:
    return [label for label in labels if isinstance(label, Instrument)]


def breaks_circuits(tiling: str, rule: str) -> bool:
    """Whether a rule is the wrong one for the glider circuits that are built on this tiling.

    Their lamps then show "?". On a tiling that has no such circuits, no rule is wrong.
    """
    return _CIRCUIT_RULES.get(tiling, rule) != rule


def read_instruments(
    instruments: Sequence[Instrument],
    generation: int,
    states_at: Callable[[Addresses], States],
    is_broken: bool,
) -> dict[Instrument, Reading]:
    """The readings of those instruments that can be read at a generation, given its cells.

    `is_broken` is what `breaks_circuits` says. An anchor can outlive a change of rule.
    """
    readable = [each for each in instruments if each.last_readable(generation) == generation]
    probes = tuple(cell for each in readable for cell in (*each.probes, *each.anchor))
    alive = set(compress(probes, states_at(probes))) if probes else set()
    return {
        each: Reading(f"{each.text}: ?")
        if each.anchor and (is_broken or not _any_alive(each.anchor, alive))
        else each.reading(alive, generation)
        for each in readable
    }


class Stride(NamedTuple):
    """The whole step by which a circuit or a machine is watched from afar."""

    generations: int
    start: int = 0
    rate: float = 1
    """How many to take, in the time that one generation of another pattern would get."""

    def after(self, generation: int) -> int:
        """The first whole step after a generation."""
        return generation + self.generations - (generation - self.start) % self.generations

    def before(self, generation: int) -> int:
        return self.after(generation - 1) - self.generations


def stride_of(instruments: Sequence[Instrument]) -> Stride | None:
    """A machine's step, or as many of a switch's beats as bring an answer in about 15 strides."""
    clocked = [each for each in instruments if isinstance(each, Clocked)]
    if machine := next((each for each in clocked if isinstance(each, Stepped)), None):
        return Stride(machine.period, machine.start, rate=0.2)
    delay = max((each.delay for each in instruments if isinstance(each, Lamp)), default=0)
    if not (clocked and delay):
        return None
    period = clocked[0].period
    return Stride(period * math.ceil(delay / period / _STRIDES_AN_ANSWER), clocked[0].start)


def _bit(instrument: Instrument, alive: Container[Address]) -> Reading:
    is_lit = _any_alive(instrument.probes, alive)
    return Reading(f"{instrument.text} = {is_lit:d}", is_lit)


def _any_alive(cells: Addresses, alive: Container[Address]) -> bool:
    return any(cell in alive for cell in cells)


def _named(probes: Probes, alive: Container[Address]) -> str:
    """The name whose probe is alive: nothing if none is, and "?" if several are."""
    names = [name for name, cell in probes if cell in alive]
    return "?" if len(names) > 1 else "".join(names)


def _check_time(name: str, generations: int, least: int) -> None:
    if not isinstance(generations, int) or not least <= generations <= _LONGEST_TIME:
        raise TessellifeError(f"a label's {name} cannot be {generations!r} generations")
