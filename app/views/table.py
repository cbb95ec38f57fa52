"""Which view shows which space."""

from functools import lru_cache
from typing import Any

from ...core import TessellifeError
from ...tilings import Tiling
from .plane.view import PlaneView
from .rows.view import RowsView
from .view import View

VIEWS: list[type[View[Any]]] = [RowsView, PlaneView]
"""A space gets the first that suits it."""


@lru_cache(maxsize=64)
def view_of(space: Tiling) -> View[Any]:
    for view in VIEWS:
        if view.suits(space):
            return view(space)
    raise TessellifeError(f"there is no way to show {space.name}")


def plane_view_of(space: Tiling) -> PlaneView:
    """The view of a space, for what works only in the plane, such as figures and selections."""
    if isinstance(view := view_of(space), PlaneView):
        return view
    raise TessellifeError(f"that needs a tiling of the plane, and {space.name} is not one")
