"""The part of a pattern that engines and geometry work on."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Self, SupportsIndex, TypeVar

from ..tilings import Space, Tiling, plane_of
from ..tilings.arrays import Addresses, Box, Cells
from ..tilings.space import Unpickled
from .bounds import Bounds
from .errors import TessellifeError, check_type
from .labels import Labels, checked_labels
from .marks import Family, Marks
from .marks.states import WALL, has_room_for_marks, life_table, mark_table, translation
from .rules import Rule
from .stores.cell_store import CellStore, States
from .stores.packed import PackedCells


@dataclass(frozen=True)
class BarePattern:
    """Cells under a rule at one generation. `Pattern` adds a name, and ways to run and move it.

    There is one store. With a `family` of marks it holds the combined states of `marks/states.py`,
    and `live` and `marks` are views of it. Without one, it holds the rule's own states.
    """

    tiling: Space
    rule: Rule
    store: CellStore
    bounds: Bounds | None = None
    generation: int = 0
    family: Family | None = field(default=None, kw_only=True)
    """With None there are no marks, and a run keeps no trail."""
    labels: Labels = field(default=(), kw_only=True)
    """The text that lies on it, which moves when the cells are moved, but not when they run."""

    def __post_init__(self) -> None:
        check_type("rule", self.rule, Rule, "a Rule (with_rule also takes text)")
        self.rule.check(self.tiling, self.bounds)
        check_type("store", self.store, CellStore, "another pattern's store")
        if not isinstance(self.generation, Integral) or self.generation < 0:
            raise TessellifeError(f"a generation is a whole number from 0, not {self.generation!r}")
        vars(self)["generation"] = int(self.generation)  # one of NumPy's would overflow

    @property
    def plane(self) -> Tiling:
        """Its tiling, for work that needs polygons. Raises on a space that has none."""
        return plane_of(self.tiling)

    @property
    def live(self) -> CellStore:
        """The live cells, in the rule's own states."""
        return self.store if self.family is None else self._live_among_marks

    @cached_property
    def _live_among_marks(self) -> CellStore:
        return self.store.with_states(life_table(self.rule.states))

    @cached_property
    def marks(self) -> Marks | None:
        """The trail, marked cells and walls, or None if it has no layer for them."""
        if self.family is None:
            return None
        return Marks(self.tiling, self.family, self.store.with_states(mark_table(self.rule.states)))

    @property
    def packed(self) -> PackedCells:
        """The live cells as rows of bits, for engines and file formats."""
        return PackedCells.from_store(self.live)

    @property
    def cells(self) -> Addresses:
        """The addresses of the live cells, listed anew on each use. `live` has the cells."""
        return self.tiling.addresses(self.live.cells())

    @property
    def states(self) -> States:
        """The state of each of `cells`."""
        return self.live.states()

    def states_at(self, cells: Cells) -> States:
        """The rule's own state of each of these cells."""
        states = self.store.states_at(cells)
        return states if self.family is None else life_table(self.rule.states)[states]

    def marks_at(self, cells: Cells) -> States:
        """The mark of each of these cells, or 0 for none."""
        return mark_table(self.rule.states)[self.store.states_at(cells)]

    @property
    def setting(self) -> tuple[object, ...]:
        """What running never changes: its rule, its bounds, and whether it has marks."""
        return self.rule, self.bounds, self.family is None

    @property
    def population(self) -> int:
        return self.live.population

    @property
    def is_empty(self) -> bool:
        """Whether it has neither live cells nor marks."""
        return not self.store.population

    @property
    def is_blank(self) -> bool:
        """Whether it is empty, and has no labels either."""
        return self.is_empty and not self.labels

    @property
    def nbytes(self) -> int:
        """About the memory that it takes, with room for the views of a store that has marks."""
        return self.store.nbytes * (1 if self.family is None else 2)

    @property
    def background(self) -> int:
        """The true state of the cells that are not listed. Only a B0 rule makes it 1."""
        return self.rule.transition.backgrounds[self.generation % 2]

    def extent(self) -> Box | None:
        """A box around the live cells, or None when there are none."""
        return self.live.extent(self.plane)

    def extent_with_marks(self) -> Box | None:
        """A box around the live cells and the marks, or None when there are none."""
        return self.store.extent(self.plane)

    def changed(self, **fields: Any) -> Self:
        """A copy with some fields replaced.

        A `store` replaces the live cells and the marks, and `marks` replaces the marks alone.
        Under a new `rule`, cells in a state that it lacks die, and marks stay as far as they can.
        """
        if "marks" in fields:
            marks = fields.pop("marks")
            if marks is not None:
                check_type("marks", marks, Marks, "None or another pattern's marks")
            plain = self.changed(**{"store": self.live, "family": None, **fields})
            return plain.with_layers(plain.store, marks) if marks else plain
        if unknown := fields.keys() - self.__dataclass_fields__.keys():
            raise TessellifeError(f"a pattern has no field called {min(unknown)!r} to change")
        if "labels" in fields:
            fields["labels"] = checked_labels(fields.get("tiling", self.tiling), fields["labels"])
        copy = replace(self, **fields)
        old, new = self.rule.states, copy.rule.states
        if "store" not in fields and (new < old or (self.family and new > old)):
            family = copy.family if has_room_for_marks(new) else None
            return replace(copy, store=self.store.with_states(translation(old, new)), family=family)
        may_outgrow = copy.family is Family.HISTORY and new == 2
        if may_outgrow and "store" in fields and max(copy.store.used_states(), default=0) > WALL:
            return replace(copy, family=Family.SUPER)
        return copy

    def with_cells(self, cells: Cells, states: States | int = 1) -> Self:
        """A copy with these cells in place of its store. They must lie within its bounds."""
        return self.changed(store=PackedCells.of(cells, states))

    def with_layers(self, live: CellStore, marks: Marks | None) -> Self:
        """A copy with these live cells and marks. The former decide whether a cell lives."""
        if marks is None or not has_room_for_marks(self.rule.states):
            return replace(self, store=live, family=None)
        return self.changed(store=marks.combined_with(live, self.rule.states), family=marks.family)

    def with_family(self, family: Family | None) -> Self:
        """A copy with a layer of marks of this family, or of Super's if it has those states.

        Nothing changes if no family is given, or if the rule has no room for marks.
        """
        if family is None or not has_room_for_marks(self.rule.states):
            return self
        return self.changed(store=self.store, family=family)

    def renumbered(self, generation: int) -> Self:
        """The same moment under another number. Its switches and tapes keep in step with it."""
        labels = [label.delayed(generation - self.generation) for label in self.labels]
        return self.changed(generation=generation, labels=labels)

    def emptied(self) -> Self:
        """A copy with no live cells, and nothing in its layer of marks, if it has one."""
        return replace(self, store=self.store.emptied())

    def __copy__(self) -> Self:
        return self  # it never changes, and what follows serves only a pickle

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Pickle cells whose numbers would mean nothing in another process in a form that does."""
        if not self.tiling.numbers_cells or self.is_empty:
            return super().__reduce_ex__(protocol)
        keys, words = self.store.bit_rows()
        store = Unpickled(PackedCells, self.tiling.portable(keys), words)
        return _with_store, (self.emptied(), store)


def _with_store(setup: BarePattern, store: CellStore) -> BarePattern:
    return replace(setup, store=store)


AnyPattern = TypeVar("AnyPattern", bound=BarePattern)
"""For a function that returns the class of pattern that it was given."""
