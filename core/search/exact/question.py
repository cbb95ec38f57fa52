"""What an exact search is asked for."""

from dataclasses import dataclass
from numbers import Integral

from ....tilings.needs import plane_of, rigid_of, translations_of
from ....tilings.rigid import RigidSpace
from ....tilings.translations import Shift
from ...analysis.recurrence import STILL, no_shift
from ...editing.selection import Selection
from ...errors import TessellifeError, check_type
from ...pattern import Pattern
from ...rules import Rule
from ...walls import live_cells_only
from ...wording import counted
from ..rule_needs import FOR_SOLVER
from ..soups.recipe import check_is_rule
from .symmetries import check_symmetry

LONGEST_PERIOD = 100
LONGEST_MEETING = 200
"""The most generations that a catalyst may take to come back."""
WIDEST_MARGIN = 30
_COUNTS = ("tiles", "symmetry_after", "cells", "most_cells", "ever_alive", "seed")
_CATALYST_COUNTS = ("generations", "margin", "ship_period")
_PATTERNS = ("parent_of", "make_stable", "catalyst_for", "alive", "dead")


@dataclass(frozen=True, kw_only=True)
class Question:
    """What an exact search seeks: an object of some period, a catalyst, or a change to a drawing.

    It is the checked, frozen form of the settings of `Exact`, which explain its fields, and is what
    the workers are sent. A count of 0 sets no condition.
    """

    rule: Rule
    period: int = 1
    shift: Shift = STILL
    box: tuple[int, ...] | None = None
    tiles: int = 0
    region: Selection | None = None
    parent_of: Pattern | None = None
    make_stable: Pattern | None = None
    catalyst_for: Pattern | None = None
    at: tuple[int, int] | None = None
    generations: int = 0
    margin: int = 0
    leaves_ship: bool = False
    ship_period: int = 0
    """These five are only for a catalyst. Its `shift` is that of the ship that it leaves."""
    alive: Pattern | None = None
    dead: Pattern | None = None
    """The live cells of these two are pinned, in the first generation."""
    symmetry: str = ""
    symmetry_after: int = 0
    cells: int = 0
    most_cells: int = 0
    """These two count the live cells of the phase that has fewest."""
    ever_alive: int = 0
    one_piece: bool = False
    smallest: bool = False
    every: bool = False
    seed: int = 0
    one_place: bool = False

    def __post_init__(self) -> None:
        self._check_types()
        for name in _PATTERNS:
            if isinstance(pattern := getattr(self, name), Pattern):
                object.__setattr__(self, name, live_cells_only(pattern))
        for need in FOR_SOLVER:
            need(self.rule)
        self._check_motion()
        self._check_region()
        self._check_drawing()
        self._check_catalyst()
        if self.symmetry:
            check_symmetry(self.rule, self.symmetry, self.symmetry_after, self.period, self.travel)
        elif self.symmetry_after:
            raise TessellifeError("say which symmetry is to act after part of the period")
        if any(self.travel):  # both ways of turning are tried, so the shorter wait is enough
            after = self.symmetry_after
            object.__setattr__(self, "symmetry_after", min(after, self.period - after))
        if self.smallest and self.every:
            raise TessellifeError("ask for the smallest or for all, not both")
        if self.ever_alive and any(self.travel):
            raise TessellifeError("a spaceship has no number of cells ever alive")

    def _check_types(self) -> None:
        """Raise if a field has the wrong type, and turn numpy's numbers into Python's."""
        check_is_rule(self.rule)
        still = no_shift(rigid_of(self.rule.tiling, "the exact search"))
        if self.catalyst_for is not None:
            plane_of(self.rule.tiling, "the search for a catalyst")
        if isinstance(self.shift, tuple) and self.shift == STILL:
            object.__setattr__(self, "shift", still)
        for name in (*_COUNTS, *_CATALYST_COUNTS, "period"):
            if (
                not isinstance(value := getattr(self, name), Integral)
                or not 0 <= int(value) < 2**63
            ):
                raise TessellifeError(f"{name} must be a whole number from 0, not {value!r}")
            object.__setattr__(self, name, int(value))
        check_type("symmetry", self.symmetry, str, "a name, or empty")
        check_type("region", self.region, Selection | None, "a selection")
        for name in ("shift", "box", "at"):
            if (numbers := getattr(self, name)) is None and name != "shift":
                continue
            size = 2 if name == "at" else len(still)
            has_size = isinstance(numbers, tuple | list) and len(numbers) == size
            if not has_size or not all(
                isinstance(n, Integral) and abs(int(n)) < 2**31 for n in numbers
            ):
                count = "two" if size == 2 else "three"
                raise TessellifeError(f"{name} must be {count} whole numbers, not {numbers!r}")
            object.__setattr__(self, name, tuple(map(int, numbers)))
        for name in _PATTERNS:
            if not isinstance(pattern := getattr(self, name), Pattern | None):
                raise TessellifeError(f"{name} must be a Pattern, not {pattern!r}")
            if pattern is not None and pattern.tiling != self.rule.tiling:
                raise TessellifeError(
                    f"the search is on {self.rule.tiling.name}, but the cells given as "
                    f"{name.replace('_', '-')} are on {pattern.tiling.name}"
                )

    def _check_motion(self) -> None:
        """Raise unless the rule and the tiling allow the period, the shift and any box."""
        tiling = self.rule.tiling
        if not 1 <= self.period <= LONGEST_PERIOD:
            raise TessellifeError(f"a period runs from 1 to {LONGEST_PERIOD}, not {self.period}")
        if self.parent_of is None and self.period % self.rule.transition.stride:
            raise TessellifeError(
                f"under {self.rule} the background alternates, so every period is even"
            )
        if any(self.shift) or self.box:
            translations_of(tiling, "unlike a number of tiles, a box or a shift").check(self.shift)

    def _check_region(self) -> None:
        """Raise unless there is just one region to search, and it is not empty."""
        given = sum([self.box is not None, self.tiles > 0, self.region is not None])
        if given > 1 or (not given and self.drawing is None):
            raise TessellifeError("give one region to search: a box or a number of tiles")
        if self.box is not None and min(self.box) < 1:
            raise TessellifeError(f"a box is at least 1 {self.space.unit_noun} each way")
        if self.region is not None and self.region.is_empty:
            raise TessellifeError("the selection is empty")

    def _check_drawing(self) -> None:
        """Raise if a drawing is empty, or does not fit the rule or the other conditions."""
        if self.drawing is None:
            return
        if self.parent_of is not None and self.make_stable is not None:
            raise TessellifeError("ask for a predecessor or for a stable pattern, not both")
        if self.drawing.rule != self.rule:
            raise TessellifeError(f"the pattern's rule is {self.drawing.rule}, not {self.rule}")
        if self.period > 1 or any(self.shift) or self.ever_alive or self.one_piece:
            raise TessellifeError(
                "a period, a shift, cells ever alive and one piece are only for a new object"
            )
        if not self.drawing.population:
            raise TessellifeError("the pattern has no live cells")

    def _check_catalyst(self) -> None:
        """Raise unless a catalyst's conditions fit together. Its pattern starts at generation 0."""
        if (given := self.catalyst_for) is None:
            for name in ("at", "leaves_ship", *_CATALYST_COUNTS):
                if getattr(self, name):
                    raise TessellifeError(f"{name.replace('_', '-')} is only for a catalyst")
            return
        longest = {"generations": LONGEST_MEETING, "margin": WIDEST_MARGIN}
        for name, most in (longest | {"ship_period": LONGEST_PERIOD}).items():
            if getattr(self, name) > most:
                raise TessellifeError(f"{name.replace('_', '-')} may be at most {most}")
        faults = {
            "ask for a catalyst or for a change to a drawing, not both": self.drawing is not None,
            f"the pattern's rule is {given.rule}, not {self.rule}": given.rule != self.rule,
            "the pattern has no live cells": not given.population,
            "the background alternates, so give the pattern at an even generation": (
                given.generation % self.rule.transition.stride
            ),
            "at is the corner of a box, so give a box too": self.at and not self.box,
            "a catalyst stays put: a shift and a ship-period need leaves-ship": (
                (any(self.shift) or self.ship_period) and not self.leaves_ship
            ),
            "give the ship's shift with its period": self.ship_period and not any(self.shift),
            "the background alternates, so a ship's period is even": (
                self.ship_period % self.rule.transition.stride
            ),
        }
        for fault, is_made in faults.items():
            if is_made:
                raise TessellifeError(fault)
        given = given.undescribed().changed(generation=0, bounds=None)
        object.__setattr__(self, "catalyst_for", given)

    @property
    def space(self) -> RigidSpace:
        return rigid_of(self.rule.tiling)

    @property
    def travel(self) -> Shift:
        """How far the thing that is sought moves in a period."""
        return self.shift if self.catalyst_for is None else (0, 0)

    @property
    def room(self) -> int:
        """How many steps a catalyst's reaction may spread beyond its region and the pattern."""
        return self.margin or (7 if self.leaves_ship else 2)

    @property
    def drawing(self) -> Pattern | None:
        """The pattern to find a predecessor or a stable form of, or None for a new object."""
        return self.make_stable if self.parent_of is None else self.parent_of

    @property
    def has_pins(self) -> bool:
        return any(pins is not None and pins.population for pins in (self.alive, self.dead))

    @property
    def is_anchored(self) -> bool:
        """Whether an answer's place and phase matter, since it must fit some given cells."""
        return self.has_pins or self.drawing is not None or self.catalyst_for is not None

    @property
    def roams(self) -> bool:
        """Whether the search goes from place to place, since no two need be alike."""
        stays = self.one_place or self.is_anchored
        return self.tiles > 0 and not self.space.fits_anywhere and not stays

    @property
    def minimises(self) -> bool:
        """Whether the search goes on to the fewest cells.

        Make It Stable does so unasked, to stay close to the drawing.
        """
        return self.smallest or (self.make_stable is not None and not self.every)

    @property
    def noun(self) -> str:
        """The word for what is sought, such as "oscillator"."""
        if self.catalyst_for is not None:
            return "catalyst"
        if self.drawing is not None:
            return "predecessor" if self.make_stable is None else "stable pattern"
        return "spaceship" if any(self.shift) else "oscillator" if self.period > 1 else "still life"

    def __str__(self) -> str:
        """What is sought, without the region, as in "spaceship of period 4 and shift (2, 0)"."""
        text = self.noun
        if self.catalyst_for is not None:
            periods = (str(n) for n in range(1, self.period + 1) if not self.period % n)
            text += f" of period {' or '.join(periods)}"
        elif self.period > 1 or any(self.shift):
            text += f" of period {self.period}"
        if any(self.travel):
            text += f" and shift {self.shift}"
        after = (
            f" after {counted(self.symmetry_after, 'generation')}" if self.symmetry_after else ""
        )
        conditions = [
            (self.symmetry, f"{self.symmetry} symmetry{after}"),
            (self.cells, f"exactly {counted(self.cells, 'cell')}"),
            (self.most_cells, f"at most {counted(self.most_cells, 'cell')}"),
            (self.ever_alive, f"{self.ever_alive:,} ever alive"),
            (self.one_piece, "one piece"),
        ]
        asked = ", ".join(words for is_asked, words in conditions if is_asked)
        text += f" ({asked})" if asked else ""
        return f"{text} that fits the pins" if self.has_pins else text
