"""The kinds of edges that the window offers, and the bounds that each stands for."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ....core import (
    CrossSurface,
    KleinBottle,
    Parallelogram,
    Patch,
    Sphere,
    Strip,
    TessellifeError,
    Torus,
    Tube,
)
from ....core.bounds import Bounds
from ....tilings import Space


class EdgeChoice(NamedTuple):
    """One kind of edges in the window's list, with the fields that the user fills in for it."""

    title: str
    note: str
    make: Callable[[int, int, int], Bounds | None]
    """Makes its bounds from a width, a height and a shift."""
    fields: tuple[str, ...] = ("Width", "Height")


_IN_UNITS = "Measured in the tiling's repeat units. Your drawing goes in its middle."
ENDLESS = EdgeChoice("None: an endless plane", "Patterns can spread for ever.", lambda *_: None, ())
PATCH = EdgeChoice(
    "A bounded patch",
    "Measured in edges, around the middle of the view. Cells beyond are lost.",
    lambda width, height, _: Patch(0, 0, width, height),
)
TORUS = EdgeChoice("A torus: the edges wrap round", _IN_UNITS, lambda w, h, _: Torus(w, h))
_SHIFTED = EdgeChoice(
    "A shifted torus",
    "What leaves at the bottom comes back at the top, moved left by the shift.",
    Torus,
    ("Width", "Height", "Shift"),
)
_LYING_TUBE = EdgeChoice(
    "A tube, endless across", _IN_UNITS, lambda _, h, __: Tube(height=h), ("Height",)
)
_UPRIGHT_TUBE = EdgeChoice(
    "A tube, endless up and down", _IN_UNITS, lambda w, *_: Tube(width=w), ("Width",)
)
_KLEIN_BOTTLE = EdgeChoice(
    "A Klein bottle",
    "The sides wrap round. What leaves at the bottom comes back at the top, mirrored.",
    lambda w, h, _: KleinBottle(w, h),
)
_SIDEWAYS_BOTTLE = EdgeChoice(
    "A Klein bottle, twisted at the sides",
    "The top and bottom wrap round. What leaves at a side comes back at the other, mirrored.",
    lambda w, h, _: KleinBottle(w, h, twists_sides=True),
)
_CROSS_SURFACE = EdgeChoice(
    "A cross-surface",
    "What leaves at any edge comes back at the opposite one, mirrored.",
    lambda w, h, _: CrossSurface(w, h),
)
_SPHERE = EdgeChoice(
    "A sphere",
    "A square, with its top joined to its left side, and its bottom to its right side.",
    lambda w, *_: Sphere(w),
    ("Width",),
)


def edge_choices(tiling: Space) -> list[EdgeChoice]:
    """The kinds of edges that a tiling's symmetry allows, the usual ones first."""
    allowed = [ENDLESS, PATCH]
    bottles = _KLEIN_BOTTLE, _SIDEWAYS_BOTTLE
    for choice in (TORUS, _SHIFTED, _LYING_TUBE, _UPRIGHT_TUBE, *bottles, _CROSS_SURFACE, _SPHERE):
        with suppress(TessellifeError):
            # Whatever has no room for a tube has none for a shift either.
            bounds = (_LYING_TUBE if choice is _SHIFTED else choice).make(2, 2, 0)
            assert bounds is not None
            bounds.check(tiling)
            allowed.append(choice)
    return allowed


def choice_for(bounds: Bounds | None) -> tuple[EdgeChoice, int, int, int]:
    """The choice nearest to these bounds, with its width, height and shift. 0 stands for any."""
    match bounds:
        case None:
            return ENDLESS, 0, 0, 0
        case Patch(x0, y0, x1, y1):
            return PATCH, round(x1 - x0), round(y1 - y0), 0
        case Parallelogram(width, height) | Strip(width, height):
            return PATCH, width, height, 0
        case Torus(width, height, shift):
            return _SHIFTED if shift else TORUS, width, height, shift
        case Tube(width, height):
            return _UPRIGHT_TUBE if width else _LYING_TUBE, width, height, 0
        case KleinBottle(width, height, twists_sides):
            return _SIDEWAYS_BOTTLE if twists_sides else _KLEIN_BOTTLE, width, height, 0
        case CrossSurface(width, height):
            return _CROSS_SURFACE, width, height, 0
        case Sphere(side):
            return _SPHERE, side, side, 0
