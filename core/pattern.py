"""A universe at one moment, as a value."""

from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..tilings import Space, Tiling, plane_of
from ..tilings.arrays import Box, Cells
from .bounds import Bounds, held, placed
from .errors import RuleError, TessellifeError, check_type
from .marks import Family, Marks
from .marks.layer import check_markable
from .marks.spelling import read_marked_rule
from .marks.states import MARKED, SUPER_STATES, life_table
from .rules import Rule
from .stores.cell_store import CellStore, States
from .stores.packed import PackedCells


@dataclass(frozen=True)
class Pattern:
    """Immutable, so that undo, the timeline, autosave and analysis can share one."""

    tiling: Space
    rule: Rule
    store: CellStore
    bounds: Bounds | None = None
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: str = ""
    """Free text, with a line break between lines."""
    marks: Marks | None = None
    """The trail, marked cells and walls. With None, a run keeps no trail."""

    def __post_init__(self) -> None:
        check_type("rule", self.rule, Rule, "a Rule (with_rule also takes text)")
        self.rule.check(self.tiling, self.bounds)
        check_type("store", self.store, CellStore, "another pattern's store")
        if self.marks is not None:
            check_type("marks", self.marks, Marks, "None or another pattern's marks")
        for label in ("name", "author", "comments"):
            check_type(label, getattr(self, label), str, "text")
        if not isinstance(self.generation, Integral) or self.generation < 0:
            raise TessellifeError(f"a generation is a whole number from 0, not {self.generation!r}")

    @classmethod
    def from_cells(
        cls,
        tiling: Space,
        rule: Rule | str,
        cells: ArrayLike = (),
        states: ArrayLike = 1,
        *,
        bounds: Bounds | None = None,
        generation: int = 0,
        name: str = "",
        author: str = "",
        comments: str = "",
    ) -> "Pattern":
        """A pattern of these cells, with one state for all or one for each."""
        rule, family = _read_rule(rule, tiling)
        rule.check(tiling, bounds)
        cells = placed(bounds, tiling, tiling.checked(cells))
        store = PackedCells.of(cells, checked_states(rule, states, len(cells)))
        marks = Marks(family) if family else None
        return cls(tiling, rule, store, bounds, generation, name, author, comments, marks)

    @property
    def packed(self) -> PackedCells:
        """The cells as rows of bits, for engines and file formats. Other code uses `store`."""
        return PackedCells.from_store(self.store)

    @property
    def plane(self) -> Tiling:
        """Its tiling, for work that needs polygons. Raises on a space that has none."""
        return plane_of(self.tiling)

    @property
    def cells(self) -> Cells:
        """The cells whose state is not 0, listed anew on each use."""
        return self.store.cells()

    @property
    def states(self) -> States:
        """In the order of `cells`."""
        return self.store.states()

    @property
    def population(self) -> int:
        return self.store.population

    @property
    def combined(self) -> CellStore:
        """The live cells and the marks in one store, for editing and for file formats."""
        if self.marks is None:
            return self.store
        return self.marks.combined_with(self.store, self.rule.states)

    @property
    def is_empty(self) -> bool:
        """Whether it has neither live cells nor marks."""
        return not self.population and not (self.marks and self.marks.store.population)

    @property
    def nbytes(self) -> int:
        return self.store.nbytes + (self.marks.store.nbytes if self.marks else 0)

    @property
    def background(self) -> int:
        """The true state of the cells that are not listed. Only a B0 rule makes it 1."""
        return self.rule.transition.backgrounds[self.generation % 2]

    def extent(self) -> Box | None:
        """A box around the live cells, or None when there are none."""
        return self.store.extent(self.plane)

    def extent_with_marks(self) -> Box | None:
        return self.combined.extent(self.plane)

    def changed(self, **fields: Any) -> "Pattern":
        """A copy with some fields replaced."""
        if unknown := fields.keys() - self.__dataclass_fields__.keys():
            raise TessellifeError(f"a pattern has no field called {min(unknown)!r} to change")
        return replace(self, **fields)

    def with_cells(self, cells: Cells, states: States | int = 1) -> "Pattern":
        """A copy with these cells in place of its own. They must lie within its bounds."""
        return replace(self, store=PackedCells.of(cells, states))

    def with_combined(self, store: CellStore) -> "Pattern":
        """A copy with these in place of its `combined` cells."""
        if self.marks is None:
            return replace(self, store=store)
        live, marks = self.marks.split(store, self.rule.states)
        return replace(self, store=live, marks=marks)

    def emptied(self) -> "Pattern":
        """With no live cells, and nothing in its layer of marks, if it has one."""
        return replace(self, store=self.store.emptied(), marks=self.marks and self.marks.emptied())

    def with_marks(self, cells: ArrayLike = (), states: ArrayLike = MARKED) -> "Pattern":
        """With a layer of marks, in which these cells have these of Golly's Super states."""
        marked = replace(self, marks=self.marks or Marks().for_states(self.rule.states))
        cells = placed(self.bounds, self.tiling, self.tiling.checked(cells))
        if not len(cells) and marked.marks:
            return marked
        check_markable(self.rule.states)
        given = PackedCells.of(cells, _checked_states("marks", SUPER_STATES, states, len(cells)))
        return marked.with_combined(marked.combined.patched(PackedCells.of(cells), given))

    def with_family(self, family: Family | None) -> "Pattern":
        """With a layer of marks, which is of this family unless it needs Super's states."""
        if family is None:
            return self
        return replace(self, marks=Marks(family)).with_combined(self.combined)

    def with_rule(self, rule: Rule | str) -> "Pattern":
        """The same cells under another rule. Cells in a state that it lacks die.

        Marks stay, but a rule of more than two states keeps only the trail.
        """
        # The name of its own rule is not looked up, since that rule's file may lie in no folder.
        is_own = isinstance(rule, str) and rule.strip() == str(self.rule)
        rule, family = _read_rule(self.rule if is_own else rule, self.tiling)
        store = (
            self.store.below_state(rule.states) if rule.states < self.rule.states else self.store
        )
        marks = self.marks and self.marks.for_states(rule.states)
        return replace(self, rule=rule, store=store, marks=marks).with_family(family)

    def with_bounds(self, bounds: Bounds | None) -> "Pattern":
        """The same pattern in other bounds. Cells beyond a joined edge wrap; others are dropped."""
        self.rule.check(self.tiling, bounds)
        if bounds is None:
            return replace(self, bounds=None)
        whole = self.combined
        cells = bounds.wrap(self.tiling, whole.cells())
        inside = held(bounds, self.tiling, cells)
        cells, states = cells[inside], whole.states()[inside]
        if self.marks:  # where cells wrap onto one another, live ones come last, and so stay
            order = np.argsort(life_table(self.rule.states)[states] > 0, kind="stable")
            cells, states = cells[order], states[order]
        return replace(self, bounds=bounds).with_combined(PackedCells.of(cells, states))

    # `arranging` builds on this module, so each of these imports it late.

    def moved(self, i: int, j: int = 0) -> "Pattern":
        """Moved by whole repeat units, along the tiling's two vectors."""
        from .editing import arranging

        return arranging.moved(self, i, j)

    def turned(self, steps: int = 1) -> "Pattern":
        """Turned clockwise about its middle, by so many of the tiling's smallest turns."""
        from .editing import arranging

        return arranging.turned(self, steps)

    def flipped(self, top_to_bottom: bool = False) -> "Pattern":
        """Reflected about its middle, left to right, or as near to that as the tiling allows."""
        from .editing import arranging

        return arranging.flipped(self, top_to_bottom)

    def after(self, generations: int) -> "Pattern":
        """What it becomes so many generations later."""
        from .editing import arranging

        return arranging.after(self, generations)

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both, at this one's generation."""
        from .editing import arranging

        return arranging.joined(self, other) if isinstance(other, Pattern) else NotImplemented


def _read_rule(rule: Rule | str, tiling: Space) -> tuple[Rule, Family | None]:
    if isinstance(rule, Rule):
        return rule, None
    return read_marked_rule(rule, partial(Rule.parse, tiling=tiling))


def checked_states(rule: Rule, states: ArrayLike, count: int) -> States:
    """One state for each of so many cells. Raises if the rule lacks one of them."""
    return _checked_states(rule, rule.states, states, count)


def _checked_states(owner: object, limit: int, states: ArrayLike, count: int) -> States:
    try:
        given = np.asarray(states)
    except ValueError:
        raise TessellifeError("give one state for all cells, or one for each") from None
    if given.shape not in ((), (count,)):
        raise TessellifeError(f"{given.size} states were given for {count} cells")
    if given.size and (given.dtype.kind not in "biu" or given.min() < 0 or given.max() >= limit):
        raise RuleError(f"the states of {owner} are the whole numbers 0 to {limit - 1}")
    return np.broadcast_to(given.astype(np.uint8), count)
