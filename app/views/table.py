"""Which view shows which space."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from ...core import TessellifeError
from ...tilings import Space, Tiling
from .handling import Handling
from .plane.handling import PlaneHandling
from .plane.view import PlaneView
from .rows.view import RowsView
from .view import View


def _views() -> Iterator[tuple[type[View[Any]], Callable[[Any], Handling] | None]]:
    """Every class of view, with any share in selecting and pasting. The first that suits wins."""
    yield RowsView, PlaneHandling
    yield PlaneView, PlaneHandling
    from .solid.handling import SolidHandling  # late, so that the plane need not wait for them
    from .solid.view import SolidView

    yield SolidView, SolidHandling
    from .disc.handling import DiscHandling
    from .disc.view import DiscView

    yield DiscView, DiscHandling


@lru_cache(maxsize=64)
def view_of(space: Space) -> View[Any]:
    for view, _ in _views():
        if view.suits(space):
            return view(space)
    raise TessellifeError(f"there is no way to show {space.name}")


@lru_cache(maxsize=64)
def handling_of(view: View[Any]) -> Handling:
    for kind, handling in _views():
        if handling and isinstance(view, kind):
            return handling(view)
    raise TessellifeError(f"nothing can be selected or pasted in {view.space.name}")


def has_past_rows(space: Space) -> bool:
    """Whether a space's view, if it has one, shows past generations."""
    return next((bool(view.past_rows) for view, _ in _views() if view.suits(space)), False)


def plane_view_of(tiling: Tiling) -> PlaneView:
    """A tiling's view, with what figures and the plane's tools need of it."""
    view = view_of(tiling)
    assert isinstance(view, PlaneView)
    return view
