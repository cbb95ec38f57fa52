"""Choosing between bit planes and HashLife while a pattern runs.

Nothing in a pattern tells which will be faster, so HashLife is tried from time to time. It stays
for as long as it does not fall too far behind where the bit planes would have got to.
Their pace changes as the pattern does, so in a long turn of HashLife they are timed on a copy.
"""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from ...tilings.arrays import Box, Cells, Int64s
from ..bare_pattern import BarePattern
from ..errors import AddressLimitError, MemoryLimitError, TooManyCellsError
from ..stores.cell_store import CellStore, States
from ..stores.packed import PackedCells
from .bit_planes.engine import BitPlaneEngine
from .interface import Engine
from .programs.program import compile_rule
from .storage import NO_LOG

if TYPE_CHECKING:
    from .hashlife.engine import HashLifeEngine

FEWEST_GENERATIONS = 64
"""HashLife is not tried for fewer at a time, since it gains by long steps."""
FIRST_WAIT, LONGEST_WAIT = 0.02, 20.0
"""Seconds on bit planes between trials. Each wait is half of all the time before it."""
_LONG_RUN = 1024
"""Under a costly rule file, a run of so many generations begins with a trial."""
_NEARLY_DONE, _SHORT_RUN = 0.15, 0.4
"""With so few seconds left of a run that is this short, a trial cannot pay."""
_LEAST_ALLOWANCE = 0.02
"""In any trial, HashLife may fall behind the bit planes by at least so many seconds."""
_HOPELESS = 0.15
"""A trial below this share of the bit planes' speed shows that the pattern is chaotic."""
_REST = 6
"""After a trial in chaos, the bit planes run for this many times what it cost."""
_STEP_SECONDS_A_ROW, _MOVE_SECONDS_A_ROW = 2e-9, 2e-7
"""Rough costs of a packed row: a generation of bit planes, and a change of engine."""
_STEPS_OF_LIFE = 20
"""About the length of program for which that generation's cost is right."""
_MOST_GROWTH = 4
"""A step of HashLife may double a pattern's age, and so its width and height."""
_LONGEST_CALL = 0.05
"""HashLife's calls are short, so a longer one was loading a kernel or waiting for a core."""
_FIRST_TIMING, _TIMING_SECONDS = 0.5, 0.04
"""After so long on HashLife, and each time that doubles, the bit planes are timed for so long."""
_FASTEST_GENERATION = 5e-8
"""About what the bit planes take with one chunk awake."""
_MOST_COUNTED = 2**200
"""Counts of generations are capped at this, so that times cannot overflow a float."""


class AutoEngine:
    """An `Engine` that moves between bit planes and HashLife, to whichever is faster."""

    def __init__(
        self, pattern: BarePattern, memory_limit: int, threads: int | None, before: object = None
    ):
        """Start on a pattern. `before` is the engine replaced, whose results may be of use."""
        self._blank = pattern.changed(store=pattern.store.emptied())
        self._memory_limit, self._threads = memory_limit, threads
        self._program = compile_rule(pattern.rule)
        self._hashlife: HashLifeEngine | None = None
        """The HashLife engine, kept between trials while it is small, for what it knows."""
        if isinstance(before, AutoEngine) and before._blank.rule == pattern.rule:
            known = before._hashlife
            if known and (pattern.store.is_compressed or known.memory.nbytes <= memory_limit / 8):
                self._hashlife = known
        self._start_clock(0)
        self._rows = 1
        """The pattern's size when `_generation_seconds` was last right."""
        self._generation_seconds = 0.0
        """What the bit planes take for a generation."""
        self._growth = 1.0
        """How many times larger the pattern should be after HashLife's step that is under way."""
        self._lag = self._allowance = 0.0
        """The seconds by which HashLife has lately fallen behind, and by which it may."""
        self._turn_seconds, self._turn_generations = 0.0, 0
        self._next_timing = _FIRST_TIMING
        self._is_timed = False
        self.current: BitPlaneEngine | HashLifeEngine
        if pattern.store.is_compressed:
            self._use_hashlife(pattern.store, pattern.generation)
            self._rows = max(pattern.store.row_count, 1)
            self._guess_pace()
            self._allowance = 10 * _LEAST_ALLOWANCE
        else:
            self._use_bit_planes(pattern.store, pattern.generation)

    def _start_clock(self, generations: int) -> None:
        """Start the schedule of trials afresh, for a run of so many generations."""
        self._clock = self._lost = 0.0
        """The seconds that the run has taken, and those that failed trials have cost it."""
        self._next_trial, self._eagerness = FIRST_WAIT, 0.3
        """When on that clock the next trial is due, and what share of the run trials may cost."""
        self._most_asked = generations

    def _guess_pace(self) -> None:
        """Estimate what the bit planes take for a generation, without running them."""
        dearness = self._program.cost / _STEPS_OF_LIFE if self._program.is_costly else 1
        self._generation_seconds = self._rows * _STEP_SECONDS_A_ROW * dearness

    @property
    def generation(self) -> int:
        return self.current.generation

    def write(self, touched: CellStore, states: CellStore) -> None:
        if touched.is_compressed and self.current is not self._hashlife:
            self._use_hashlife(self.current.live(), self.generation)
        self.current.write(touched, states)

    def read(self, cells: Cells) -> States:
        return self.current.read(cells)

    def live(self, box: Box | None = None) -> CellStore:
        return self.current.live(box)

    def population(self) -> int:
        return self.current.population()

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        if generations > 8 * self._most_asked:  # what was learnt on a short run says little
            self._start_clock(generations)
            is_long = generations >= _LONG_RUN and not len(log)
            if is_long and self._program.is_costly and self.current is not self._hashlife:
                self._try_hashlife(0)
                self._guess_pace()
        if self.current is self._hashlife:
            self._advance_hashlife(self.current, generations, log)
        else:
            self._advance_bit_planes(generations, log)

    def _advance_bit_planes(self, generations: int, log: Int64s) -> None:
        """Step on bit planes, measure their pace, and try HashLife when that is due."""
        may_try = generations >= FEWEST_GENERATIONS and not len(log)
        seconds, done = _timed_call(self.current, generations, log)
        if not self._is_timed:  # the first call loads the kernel
            self._is_timed = True
            return
        self._clock += seconds
        self._turn_seconds += seconds
        self._turn_generations += done
        if self._turn_seconds >= FIRST_WAIT / 2:
            self._generation_seconds = self._turn_seconds / self._turn_generations
            self._turn_seconds, self._turn_generations = 0.0, 0
            seconds_left = min(generations - done, _MOST_COUNTED) * self._generation_seconds
            may_pay = seconds_left >= _NEARLY_DONE or self._clock >= _SHORT_RUN
            if may_try and may_pay and self._clock >= self._next_trial:
                self._try_hashlife(seconds_left)

    def _try_hashlife(self, seconds_left: float) -> None:
        """Move to HashLife, if that is worth its cost with so many seconds of the run left."""
        # The longer the bit planes would take, the more it is worth risking.
        at_stake = self._eagerness * (self._clock + seconds_left) - self._lost
        self._allowance = max(_LEAST_ALLOWANCE, self._wait / 12, min(2 * self._clock, at_stake))
        self._next_trial = self._clock + self._wait
        cells = PackedCells.from_store(self.current.live())
        self._rows = max(len(cells.keys), 1)
        is_in_range = (abs(cells.keys[:, :2]) < (2**54, 2**60)).all()
        if is_in_range and self._rows * _MOVE_SECONDS_A_ROW < self._allowance:
            try:
                self._use_hashlife(cells, self.generation)
            except MemoryLimitError:
                self._hashlife = None

    @property
    def _wait(self) -> float:
        """The seconds on bit planes until the next trial."""
        return min(max(self._clock / 2, FIRST_WAIT), LONGEST_WAIT)

    def _advance_hashlife(self, engine: "HashLifeEngine", generations: int, log: Int64s) -> None:
        """Step on HashLife, and go back to bit planes if it falls too far behind them."""
        try:
            seconds, done = _timed_call(self.current, generations, log)
        except (MemoryLimitError, AddressLimitError) as error:
            # Bit planes may fit where nodes do not, and can go a little beyond the last address.
            is_far = isinstance(error, AddressLimitError) and generations > 2**30
            if is_far or not self._give_up(engine):
                raise
            return
        # The first call loads the kernels.
        seconds, self._is_timed = min(seconds, _LONGEST_CALL) * self._is_timed, True
        self._growth = 1.0 if done else self._growth
        self._clock += seconds
        self._turn_seconds += seconds
        self._turn_generations += done
        if self._turn_seconds >= self._next_timing:
            self._next_timing *= 2
            if self._turn_seconds > self._turn_generations * _FASTEST_GENERATION:
                self._time_bit_planes(engine, generations)
        self._lag = max(0.0, self._lag + seconds - done * self._generation_seconds)
        promised = min(engine.step_under_way, _MOST_COUNTED) * self._generation_seconds
        promised *= (1 + self._growth) / 2
        # A lead earns patience with a bad moment, such as the growth of a table.
        lead = self._turn_generations * self._generation_seconds - self._turn_seconds
        patience = self._allowance + min(max(lead, 0), self._wait / 2)
        if self._lag - promised < patience + self._rows * _MOVE_SECONDS_A_ROW:
            return
        rows = max(engine.tree.row_count, 1)
        if rows > 2 * self._rows:  # it has grown, and the bit planes would be slower too
            self._note_pace(self._generation_seconds * rows / self._rows, rows)
            self._lag = 0.0
        elif not self._give_up(engine):
            self._lag, self._allowance = 0.0, 4 * self._allowance

    def _time_bit_planes(self, engine: "HashLifeEngine", generations: int) -> None:
        """Measure the bit planes' pace on a copy of the pattern, if a copy is quick to make.

        A guess from the size is far out for a turmite, and so is a pace from before the rule's
        program was compiled. These runs count towards compiling it.
        """
        rows = max(engine.tree.row_count, 1)
        if rows * _MOVE_SECONDS_A_ROW > _TIMING_SECONDS / 4:
            return
        room = min(self._memory_limit - engine.memory.nbytes, self._memory_limit // 8)
        with suppress(MemoryLimitError, AddressLimitError):
            copy = self._bit_planes(engine.tree.packed(), self.generation, room)
            spent, paces = 0.0, []
            while spent < _TIMING_SECONDS:
                seconds, done = _timed_call(copy, generations, NO_LOG)
                spent += min(seconds, _TIMING_SECONDS / 4)  # one call may load or compile
                paces.append(seconds / max(done, 1))
            self._note_pace(min(paces), rows)

    def _note_pace(self, seconds: float, rows: int) -> None:
        """Note the bit planes' pace at the present size, and expect any growth to go on."""
        self._growth = min(max(rows / self._rows, self._growth), _MOST_GROWTH)
        self._generation_seconds, self._rows = seconds, rows

    def _give_up(self, engine: "HashLifeEngine") -> bool:
        """Go back to bit planes if the pattern fits them, and return whether it does."""
        gained = self._turn_generations * self._generation_seconds
        is_hopeless = gained < _HOPELESS * self._turn_seconds
        cost = self._lag + 2 * self._rows * _MOVE_SECONDS_A_ROW
        try:
            self._use_bit_planes(engine.tree.packed(), self.generation)
        except (MemoryLimitError, TooManyCellsError):
            return False
        if is_hopeless or engine.memory.nbytes > self._memory_limit / 8:
            self._hashlife = None
        self._eagerness = 0.05 if is_hopeless else 0.3
        self._lost += self._lag
        self._next_trial = self._clock + max(self._wait, is_hopeless * _REST * cost)
        return True

    def _bit_planes(self, store: CellStore, generation: int, memory_limit: int) -> BitPlaneEngine:
        blank = self._blank.changed(generation=generation)
        engine = BitPlaneEngine(blank, memory_limit, self._threads)
        engine.write(store, store)
        return engine

    def _use_bit_planes(self, store: CellStore, generation: int) -> None:
        engine = self._bit_planes(store, generation, self._memory_limit)
        self.current, self._is_timed = engine, False
        self._turn_seconds, self._turn_generations = 0.0, 0

    def _use_hashlife(self, store: CellStore, generation: int) -> None:
        from .hashlife.engine import HashLifeEngine  # late, since most runs never need its kernels

        if self._hashlife is None:
            pattern = self._blank.changed(store=store, generation=generation)
            self._hashlife = HashLifeEngine(pattern, self._memory_limit)
        else:
            self._hashlife.restart(store, generation)
        self.current, self._is_timed = self._hashlife, False
        self._lag, self._growth, self._next_timing = 0.0, 1.0, _FIRST_TIMING
        self._turn_seconds, self._turn_generations = 0.0, 0


def _timed_call(engine: Engine, generations: int, log: Int64s) -> tuple[float, int]:
    """Advance an engine, and return the seconds taken and the generations done."""
    before, started = engine.generation, time.perf_counter()
    engine.advance(generations, log)
    return time.perf_counter() - started, min(engine.generation - before, _MOST_COUNTED)
