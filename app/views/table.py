"""Which view shows which space."""

from functools import lru_cache

from ...tilings import Tiling
from .plane.view import PlaneView
from .rows.view import RowsView


@lru_cache(maxsize=64)
def plane_view_of(tiling: Tiling) -> PlaneView:
    return RowsView() if tiling.dimensions == 1 else PlaneView(tiling)
