"""Which kind of selection a space has."""

from ...tilings import Space
from ...tilings.needs import Need, UnmetNeedError, hyperbolic_of, is_met, plane_of, solid_of
from .area import Area
from .listing import Listing
from .selection import Selection
from .volume import Volume

KINDS: dict[Need, type[Selection]] = {plane_of: Area, solid_of: Volume, hyperbolic_of: Listing}


def selection_for(space: Space) -> type[Selection]:
    for need, kind in KINDS.items():
        if is_met(need, space):
            return kind
    raise UnmetNeedError(f"nothing can be selected in {space.name}")
