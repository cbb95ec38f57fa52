"""Which depiction shows which space."""

from collections.abc import Iterator

from ....core import Pattern
from ..options import FigureError, Options
from .depiction import Depiction
from .plane import PlaneDepiction, RowsDepiction


def _depictions() -> Iterator[type[Depiction]]:
    """A pattern gets the first that suits its space and the options."""
    yield from (RowsDepiction, PlaneDepiction)
    from .layers import LayersDepiction  # late, so that the plane need not wait for them
    from .solid import SolidDepiction

    yield from (LayersDepiction, SolidDepiction)
    from .disc import DiscDepiction

    yield DiscDepiction


def depiction_of(pattern: Pattern, options: Options) -> Depiction:
    for depiction in _depictions():
        if depiction.suits(pattern.tiling, options):
            return depiction(pattern, options)
    raise FigureError(f"there is no way to draw {pattern.tiling.name}")
