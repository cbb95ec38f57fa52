"""The one rule type, and the parser in front of every family."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...tilings import Space, Tiling, get_tiling, plane_of
from ...tilings.adjacency import EDGES, MOST_LISTED, TOUCHING, Neighbourhood
from ...tilings.arrays import Floats
from ...tilings.needs import flat_of, is_met, rigid_of
from ...tilings.periodic.graph import graph_drawing
from ...tilings.rigid import AnySymmetry, RigidSpace
from ...tilings.symmetry import GraphSymmetry, Symmetry
from ..bounds import Bounds
from ..errors import BoundsError, RuleError, TessellifeError
from ..presets import conventions, default_rule
from ..stores.cell_store import States
from .counts import with_brackets
from .definition import Definition, StateColours
from .families.counting import SHAPE_SUFFIXES, read_counting, solid_counting
from .families.isotropic import read_isotropic
from .families.maps import MAP_START, read_map, wrong_length
from .families.ranged import RANGED_START, Ranged, read_ranged
from .families.table import TABLE_START, read_table
from .families.tripod import read_tripod
from .families.wireworld import read_wireworld
from .families.wolfram import WOLFRAM_FORM, read_wolfram
from .files.finding import installed_rule_file, nearby_rule_file, where_to_put
from .files.rule_file import RuleFile
from .foreign import check_not_foreign
from .names import spelled_out, without_empty_bounds
from .solid_spelling import read_solid
from .transition import Transition, transition_of

_WIDEST_TWISTED = 24
"""The longest range of any shape on twisted bounds, as of a disc. Wider wiring fills the memory."""

_FAMILIES: tuple[Callable[[str, Space, Neighbourhood], Definition | None], ...] = (
    read_isotropic,
    read_wolfram,
    read_counting,
)
_SUFFIX_TILINGS = {
    **dict.fromkeys(("H", "HT"), "hexagonal"),
    **dict.fromkeys(("L", "LE", *SHAPE_SUFFIXES.values()), "triangular"),
}


@dataclass(frozen=True)
class Rule:
    """An immutable rule on one tiling. `str(rule)` is its one canonical spelling there."""

    tiling: Space
    definition: Definition

    @classmethod
    def parse(cls, text: str, tiling: Space | None = None) -> "Rule":
        """Read any usual spelling, or the name of a rule file.

        With no tiling given, the rule picks one, as in Golly.
        """
        if not isinstance(text, str):
            raise RuleError(f"a rule is text such as 'B3/S23', not {text!r}")
        if tiling is not None:
            check_is_tiling(tiling)
        text = without_empty_bounds(text)
        name = text.strip()
        file = nearby_rule_file(name)
        if file is None:
            try:
                rule = cls._built_in(text, tiling)
            except RuleError:
                if (file := installed_rule_file(name)) is None:
                    check_not_foreign(text)
                    raise
            else:  # a name alone leads out of the plane only if no file has it
                is_meant = tiling or is_met(plane_of, rule.tiling)
                if is_meant or (file := installed_rule_file(name)) is None:
                    return rule
        tiling = tiling or get_tiling(file.tiling_name)
        return cls(tiling, file.on(tiling))

    @classmethod
    def _built_in(cls, text: str, tiling: Space | None) -> "Rule":
        """Parse a rule of any family but the rule files."""
        if wireworld := read_wireworld(text, tiling or get_tiling("square")):
            return cls(tiling or get_tiling("square"), wireworld)
        spelling = spelled_out(text, tiling)
        if MAP_START.match(spelling) and (found := read_map(spelling, tiling)):
            return cls(*found)
        if TABLE_START.match(spelling):
            tiling = tiling or get_tiling("square")
            return cls(tiling, read_table(spelling, tiling))
        if tiling and conventions(tiling).has_spaced_counts:
            spelling = with_brackets(spelling)
        body = "".join(spelling.split())
        if not body:
            raise RuleError("the rule is empty; Life, for example, is B3/S23")
        if counts := read_solid(body, tiling):
            return cls(counts.space, solid_counting(counts))
        if RANGED_START.match(body):
            tiling, ranged = read_ranged(body, tiling)
            if isinstance(ranged, Ranged):
                return cls(tiling, ranged)
            return cls._built_in(ranged.spelling(tiling), tiling)  # on the line it is Wolfram's
        suffix = ""
        if match := re.fullmatch("(.+?)(L[EVIO]?|HT?|V)", body, re.IGNORECASE):
            body, suffix = match[1], match[2].upper()
        implied = "line" if WOLFRAM_FORM.fullmatch(body) else _SUFFIX_TILINGS.get(suffix)
        tiling = tiling or get_tiling(implied or "square")
        neighbourhood = _neighbourhood_of(suffix, tiling)
        for read in (read_tripod,) if suffix == "HT" else _FAMILIES:
            if definition := read(body, tiling, neighbourhood):
                if implied not in (None, tiling.name):
                    raise RuleError(
                        f"the suffix {suffix} is for the {implied} tiling, not for {tiling.name}"
                    )
                return cls(tiling, definition)
        if MAP_START.match(spelling):
            raise wrong_length(spelling)
        shown = text.strip() if len(text) <= 60 else text[:60] + "…"
        raise RuleError(
            f"unknown rule {shown!r}; a rule here looks like {default_rule(tiling)}"
            + where_to_put(text.strip())
        )

    @property
    def plane(self) -> Tiling:
        """Its tiling, for work that needs polygons. Raises on a space that has none."""
        return plane_of(self.tiling)

    @property
    def states(self) -> int:
        """How many states a cell can be in, the dead one included."""
        return self.definition.states

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.definition.neighbourhood

    @property
    def colours(self) -> StateColours:
        """The colours that it asks for some states, as a rule file can."""
        return self.definition.own_colours

    @property
    def file(self) -> RuleFile | None:
        """The rule file that it comes from, which must go with it wherever it is stored."""
        return self.definition if isinstance(self.definition, RuleFile) else None

    @property
    def reach(self) -> float:
        """The greatest distance from a cell's centre to a neighbour's, or a little more."""
        return 2 * rigid_of(self.tiling).tile_radius * self.neighbourhood.steps

    @cached_property
    def lists_neighbours(self) -> bool:
        """Whether a cell has few enough neighbours for them to be listed one by one."""
        return self.tiling.most_neighbours(self.neighbourhood) <= MOST_LISTED

    @property
    def edges_only(self) -> bool:
        """Whether only tiles that share an edge are neighbours."""
        return not self.neighbourhood.corners

    @cached_property
    def symmetries(self) -> tuple[GraphSymmetry, ...]:
        """The turns and reflections under which both the tiling and the rule stay the same."""
        tiling = self.tiling
        return tuple(each for each in tiling.symmetries if self.definition.keeps(each, tiling))

    @cached_property
    def plane_symmetries(self) -> tuple[Symmetry, ...]:
        """Its `symmetries` with their angles, for work in the plane."""
        return self.symmetries_in(self.plane)

    def drawings(self) -> Iterator[RigidSpace]:
        """Its space, and then a drawing of its graph if that has more symmetries.

        Both have the same addresses. The second is worked out only if it is reached.
        """
        yield rigid_of(self.tiling)
        if drawing := graph_drawing(self.tiling, self.neighbourhood.corners):
            yield drawing

    def symmetries_in(self, drawing: RigidSpace) -> tuple[AnySymmetry, ...]:
        """The symmetries of one of its `drawings` that the rule keeps."""
        return tuple(each for each in drawing.symmetries if self.definition.keeps(each, drawing))

    @cached_property
    def transition(self) -> Transition:
        """The rule as the tables that engines run."""
        return transition_of(*self.definition.lookup_and_mixes(self.tiling))

    def random_states(self, draws: Floats, density: float) -> States:
        """States for a soup, from numbers spread evenly from 0 to 1."""
        if self.definition.seed_states == 1:  # as below, but several times as fast
            return (draws < density).astype(np.uint8)
        live = 1 + draws / density * self.definition.seed_states
        return np.where(draws < density, live, 0).astype(np.uint8)

    def check(self, tiling: Space, bounds: Bounds | None) -> None:
        """Raise unless this rule can run on that tiling within those bounds."""
        check_is_tiling(tiling)
        if not isinstance(bounds, Bounds | None):
            raise BoundsError(f"bounds are a Torus, a Patch or the like, not {bounds!r}")
        if tiling != self.tiling:
            raise RuleError(f"{self} was read for {self.tiling.name}, not for {tiling.name}")
        if bounds is not None:
            bounds.check(tiling)
        is_wide = self.neighbourhood.weights and self.neighbourhood.span > _WIDEST_TWISTED
        is_twisted = bounds and bounds.is_twisted
        if is_wide and is_twisted and self.lists_neighbours:  # listing more has its own refusal
            raise RuleError(
                f"on a {bounds} a shaped or weighted neighbourhood has a range of at most "
                f"{_WIDEST_TWISTED}, not {self.neighbourhood.span}"
            )
        if self.transition.fills_space and not (bounds and bounds.is_finite):
            remedy = "needs a bounded universe" if is_met(flat_of, tiling) else "cannot run there"
            raise RuleError(
                f"{self} brings empty space to life, and that background does not stay uniform "
                f"on this tiling, so it {remedy}"
            )

    def __str__(self) -> str:
        return self.definition.spelling(self.tiling)

    def __repr__(self) -> str:
        return f"<Rule {self} on {self.tiling.name}>"


def _neighbourhood_of(suffix: str, tiling: Space) -> Neighbourhood:
    """The neighbourhood that a rule's suffix, such as `V` or `LE`, means on a tiling."""
    for shape, its_suffix in SHAPE_SUFFIXES.items():
        if suffix == its_suffix and tiling.name == _SUFFIX_TILINGS[suffix]:
            return Neighbourhood(corners=True, shape=shape)
    return tiling.canonical(EDGES if suffix in ("V", "LE") else TOUCHING)


def check_is_tiling(tiling: object) -> None:
    if not isinstance(tiling, Space):
        raise TessellifeError(f"{tiling!r} is not a tiling; get one from get_tiling(name)")
