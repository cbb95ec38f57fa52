"""The tilings and other spaces, by name. Adding a tiling is a new module and a line here."""

from collections.abc import Callable
from functools import cache

from .aperiodic.ammann_beenker import ammann_beenker
from .aperiodic.monotiles import Hats, Spectres
from .aperiodic.penrose import KitesAndDarts, penrose_rhomb
from .errors import TilingError
from .hyperbolic.space import Hyperbolic, hyperbolic
from .hyperbolic.symbol import Schlafli
from .periodic.line import Line
from .periodic.pentagon_15 import type_15_pentagon
from .periodic.pythagorean import pythagorean
from .periodic.regular import hexagonal, square, triangular
from .periodic.tiling import PeriodicTiling
from .periodic.uniform import UNIFORM
from .solid.space import Cubes, PackedSpheres
from .space import Space
from .tiling import Tiling

_OF_THE_PAPERS: dict[str, Callable[[], Tiling]] = {
    "square": square,
    "hexagonal": hexagonal,
    "triangular": triangular,
    "pythagorean": pythagorean,
    "penrose-kite-dart": KitesAndDarts,
    "penrose-rhomb": penrose_rhomb,
    "line": Line,
}
_MAKERS: dict[str, Callable[[], Tiling]] = {
    **_OF_THE_PAPERS,
    **{each.name: each.semiregular for each in UNIFORM},
    **{each.dual_name: each.dual for each in UNIFORM},
    "type-15-pentagon": type_15_pentagon,
    "ammann-beenker": ammann_beenker,
    "hat": Hats,
    "spectre": Spectres,
}
ALIASES = {"house": "prismatic-pentagonal"}
PAPERS_TILINGS = tuple(_OF_THE_PAPERS)
"""The tilings studied by Annadurai, by Ioniță and others, and by Owens and Stepney."""
OTHER_SPACES: dict[str, Callable[[], Space]] = {"cubic": Cubes, "sphere-packing": PackedSpheres}
"""Spaces that are not tilings of the plane. `get_tiling` knows them, and so files and commands."""
SPACE_GROUPS = {
    "Three dimensions": ("cubic", "sphere-packing"),
    "Hyperbolic plane": ("hyperbolic-7-3", "hyperbolic-5-4", "hyperbolic-4-5", "hyperbolic-3-7"),
}
"""The spaces that the gallery, the library and the `tilings` command list, under headings."""


def is_known(space: Space) -> bool:
    """Whether `get_tiling` gives this space for its name."""
    is_named = space.name in (*_MAKERS, *OTHER_SPACES) or isinstance(space, Hyperbolic)
    return is_named and get_tiling(space.name) == space


def tiling_names() -> tuple[str, ...]:
    """The names of the built-in tilings."""
    return tuple(_MAKERS)


def space_names() -> tuple[str, ...]:
    """The names of the built-in tilings, and then of the other spaces that are listed."""
    return (*_MAKERS, *(name for group in SPACE_GROUPS.values() for name in group))


def periodic_tilings() -> list[PeriodicTiling]:
    """The built-in tilings that repeat in two directions."""
    tilings = map(get_tiling, _MAKERS)
    return [each for each in tilings if isinstance(each, PeriodicTiling) and each.dimensions == 2]


def aliases_of(name: str) -> list[str]:
    return [alias for alias, meant in ALIASES.items() if meant == name]


@cache
def get_tiling(name: str) -> Space:
    """The built-in tiling or other space of this name or alias, or of a symbol such as {7,3}."""
    if name in ALIASES:
        return get_tiling(ALIASES[name])
    if symbol := Schlafli.named(name):
        return hyperbolic(symbol)
    makers = {**_MAKERS, **OTHER_SPACES}
    if name not in makers:
        names = ", ".join(makers)
        raise TilingError(f"unknown tiling {name!r}; the tilings are {names} and hyperbolic-P-Q")
    return makers[name]()
