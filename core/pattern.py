"""A universe at one moment, as a value."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..tilings import Space
from .arranging import whole
from .bare_pattern import BarePattern
from .bounds import Bounds, held, placed
from .errors import RuleError, TessellifeError, check_type
from .labels import without
from .marks import Family
from .marks.layer import check_markable
from .marks.spelling import read_marked_rule
from .marks.states import MARKED, SUPER_STATES, life_table
from .rules import Rule
from .stores.cell_store import States
from .stores.packed import PackedCells


@dataclass(frozen=True)
class Pattern(BarePattern):
    """A universe at one moment, with its name, author and comments.

    It is immutable, so that undo, the timeline, autosave and analysis can share one.
    """

    name: str = ""
    author: str = ""
    comments: str = ""
    """Free text, with a line break between lines."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("name", "author", "comments"):
            check_type(name, getattr(self, name), str, "text")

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
        return cls(tiling, rule, store, bounds, generation, name, author, comments, family=family)

    def undescribed(self) -> "Pattern":
        """A copy with no name, author, comments or labels."""
        return replace(self, name="", author="", comments="", labels=())

    def named_as(self, other: "Pattern") -> "Pattern":
        """This pattern, with the name, author and comments of another."""
        words = {name: getattr(other, name) for name in ("name", "author", "comments")}
        is_same = all(getattr(self, name) == value for name, value in words.items())
        return self if is_same else replace(self, **words)

    def described_as(self, other: "Pattern") -> "Pattern":
        """This pattern, with the name, author, comments and labels of another on its tiling."""
        named = self.named_as(other)
        return named if self.labels == other.labels else replace(named, labels=other.labels)

    def with_marks(self, cells: ArrayLike = (), states: ArrayLike = MARKED) -> "Pattern":
        """A copy with a layer of marks, in which these cells have these of Golly's Super states."""
        marked = self if self.family else self.with_family(Family.HISTORY)
        cells = placed(self.bounds, self.tiling, self.tiling.checked(cells))
        if not len(cells) and marked.family:
            return marked
        check_markable(self.rule.states)
        given = PackedCells.of(cells, _checked_states("marks", SUPER_STATES, states, len(cells)))
        return marked.changed(store=marked.store.patched(PackedCells.of(cells), given))

    def with_rule(self, rule: Rule | str) -> "Pattern":
        """The same cells under another rule. Cells in a state that it lacks die.

        Marks stay, but a rule of more than two states keeps only the trail.
        """
        # The name of its own rule is not looked up, since that rule's file may lie in no folder.
        is_own = isinstance(rule, str) and rule.strip() == str(self.rule)
        rule, family = _read_rule(self.rule if is_own else rule, self.tiling)
        return self.changed(rule=rule).with_family(family)

    def with_bounds(self, bounds: Bounds | None) -> "Pattern":
        """The same pattern in other bounds. Cells beyond a joined edge wrap; others are dropped."""
        self.rule.check(self.tiling, bounds)
        if bounds is None or self._lies_in(bounds):
            return replace(self, bounds=bounds)
        cells = bounds.wrap(self.tiling, self.store.cells())
        inside = held(bounds, self.tiling, cells)
        cells, states = cells[inside], self.store.states()[inside]
        if self.family:  # where cells wrap onto one another, live ones come last, and so stay
            order = np.argsort(life_table(self.rule.states)[states] > 0, kind="stable")
            cells, states = cells[order], states[order]
        return replace(self, bounds=bounds).with_cells(cells, states)

    def _lies_in(self, bounds: Bounds) -> bool:
        """Whether the ends of its rows show that some bounds hold every cell."""
        if self.store.is_compressed or not bounds.plain_sides:
            return False
        ends = PackedCells.from_store(self.store).outermost_cells()
        return bool(bounds.holds(self.tiling, ends).all())

    def moved(self, i: int, j: int = 0, k: int = 0) -> "Pattern":
        """A copy moved by whole repeat units, along the space's two or three vectors."""
        return whole.moved(self, i, j, k)

    def turned(self, steps: int = 1, axis: str = "z") -> "Pattern":
        """A copy turned clockwise about its middle, by so many of the tiling's smallest turns."""
        return whole.turned(self, steps, axis)

    def flipped(self, top_to_bottom: bool = False, axis: str = "z") -> "Pattern":
        """A copy reflected about its middle, left to right, or as near as the tiling allows."""
        return whole.flipped(self, top_to_bottom, axis)

    def after(self, generations: int) -> "Pattern":
        """What it becomes so many generations later."""
        return whole.after(self, generations)

    def __or__(self, other: "Pattern") -> "Pattern":
        """A nameless pattern with the cells and labels of both, at this one's generation."""
        if not isinstance(other, Pattern):
            return NotImplemented
        labels = (*self.labels, *other.renumbered(self.generation).labels)
        return whole.joined(self, other).undescribed().changed(labels=labels)

    def __sub__(self, other: "Pattern") -> "Pattern":
        """A copy without another pattern's labels, and cleared wherever that has a cell or mark."""
        if not isinstance(other, Pattern):
            return NotImplemented
        if other.tiling != self.tiling:
            raise TessellifeError(
                f"cells of {other.tiling.name} cannot be taken from a pattern on {self.tiling.name}"
            )
        labels = without(self.labels, other.labels)
        return self.changed(store=self.store.without(other.store), labels=labels)


def _read_rule(rule: Rule | str, tiling: Space) -> tuple[Rule, Family | None]:
    """A rule given as a `Rule` or as text, and the family of marks that its name ends in."""
    if isinstance(rule, Rule):
        return rule, None
    return read_marked_rule(rule, partial(Rule.parse, tiling=tiling))


def checked_states(rule: Rule, states: ArrayLike, count: int) -> States:
    """One state for each of so many cells. Raises if the rule lacks one of them."""
    return _checked_states(rule, rule.states, states, count)


def _checked_states(owner: object, limit: int, states: ArrayLike, count: int) -> States:
    """One state for each of so many cells. Raises, naming the owner, unless all are in range."""
    try:
        given = np.asarray(states)
    except ValueError:
        raise TessellifeError("give one state for all cells, or one for each") from None
    if given.shape not in ((), (count,)):
        raise TessellifeError(f"{given.size} states were given for {count} cells")
    if given.size and (given.dtype.kind not in "biu" or given.min() < 0 or given.max() >= limit):
        raise RuleError(f"the states of {owner} are the whole numbers 0 to {limit - 1}")
    return np.broadcast_to(given.astype(np.uint8), count)
