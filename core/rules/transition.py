"""A rule in the form that the engines run, with the background of a B0 rule taken out."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...tilings.arrays import Integers
from ..stores.cell_store import States
from .definition import Lookup
from .diagram import Diagram


@dataclass(frozen=True, eq=False)
class Transition:
    """A rule as engines run it: a `Lookup` with a table for even generations and one for odd.

    Under B0, empty space comes alive. As in Golly, a stored cell is then one that differs from
    the background, so space stays empty. If the background survives it is alive from the start;
    otherwise it is alive at odd generations. Counting against a live background depends on how
    many neighbours a tile has, as does counting dead neighbours. So tables then go by *role*: a
    kind together with its greatest sum. Otherwise a tile's role is just its kind.
    """

    weights: Integers
    slot_weights: Integers
    tables: States
    """Indexed by parity of the generation, role, state and sum."""
    role_table: Integers
    """Indexed by kind, and by the sum that the tile has when all its neighbours are in state 1."""
    backgrounds: tuple[int, int] = (0, 0)
    fills_space: bool = False
    """Empty space comes alive unevenly, so the rule is run as written, and needs bounds."""
    diagram: Diagram | None = None
    full_sums: tuple[int, ...] = ()
    """If the background is ever alive, each role's sum when all its neighbours are."""

    @property
    def stride(self) -> int:
        """The number that every period is a multiple of: 2 if the background alternates, else 1."""
        return len(set(self.backgrounds))

    @cached_property
    def outward_weights(self) -> Integers:
        """`slot_weights` from the other side: what a cell weighs in its n-th neighbour's sum.

        Slots differ in weight only where each has its opposite half way round the cell.
        """
        return np.roll(self.slot_weights, len(self.slot_weights) // 2)

    @cached_property
    def roles_are_kinds(self) -> bool:
        """Whether a cell's kind alone picks its table, whatever neighbours it has."""
        return not self.role_table.any()

    @property
    def kinds_of_roles(self) -> Integers:
        """For each role, the kind of tile that has it."""
        if self.roles_are_kinds:
            return np.arange(self.tables.shape[1])
        kinds = np.zeros(self.tables.shape[1], np.int64)
        kinds[self.role_table[self.role_table > 0]] = np.nonzero(self.role_table)[0]
        return kinds

    def roles(self, kinds: Integers, neighbour_kinds: Integers) -> Integers:
        """Each cell's role, which picks its table.

        `neighbour_kinds` has a row for each cell, padded with -1.
        """
        if self.roles_are_kinds:
            return kinds
        weights = np.where(neighbour_kinds >= 0, self.weights[neighbour_kinds, 1], 0)
        roles: Integers = self.role_table[kinds, weights @ self.slot_weights[: weights.shape[1]]]
        return roles


def transition_of(lookup: Lookup, neighbour_kinds: Integers) -> Transition:
    """Prepare a lookup for the engines, given the result of `Space.neighbour_kinds`."""
    weights, slot_weights, table, diagram, given_full_sum = lookup
    role_table = np.zeros((len(table), table.shape[2]), np.int64)
    as_written = Transition(weights, slot_weights, np.stack([table, table]), role_table)
    has_birth_alone = bool(table[:, 0, 0].any())
    if diagram or not (has_birth_alone or given_full_sum):
        return replace(as_written, fills_space=has_birth_alone, diagram=diagram)

    # Slots differ in weight only where all tiles are alike, so their mean serves.
    full_sums = neighbour_kinds[:, 1:] @ weights[:, 1] * slot_weights.sum() // len(slot_weights)
    roles = sorted(set(zip(neighbour_kinds[:, 0].tolist(), full_sums.tolist(), strict=True)))
    role_table = np.zeros_like(role_table)
    role_table[tuple(np.transpose(roles))] = np.arange(len(roles))
    table = np.stack([given_full_sum(full) if given_full_sum else table[k] for k, full in roles])
    if given_full_sum:
        as_written = replace(as_written, tables=np.stack([table, table]), role_table=role_table)
    fates = {int(table[role, 1, full]) for role, (_, full) in enumerate(roles)}
    if table.shape[1] > 2 or not table[:, 0, 0].all() or len(fates) > 1:
        return replace(as_written, fills_space=bool(table[:, 0, 0].any()))

    backgrounds = (1, 1) if fates == {1} else (0, 1)
    tables = np.zeros((2, *table.shape), np.uint8)
    least = int(slot_weights.clip(max=0).sum() * weights.max())
    least += int(slot_weights.clip(min=0).sum() * weights.min())
    for role, (_, full) in enumerate(roles):
        sums = np.arange(least, full - least + 1)
        for parity, background in enumerate(backgrounds):
            seen = table[role][::-1, full - sums] if background else table[role][:, sums]
            tables[parity, role][:, sums] = seen ^ backgrounds[1 - parity]
    fulls = tuple(full for _, full in roles)
    return Transition(weights, slot_weights, tables, role_table, backgrounds, full_sums=fulls)
