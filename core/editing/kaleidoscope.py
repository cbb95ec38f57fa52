"""Repeating cells under a group of symmetries about one point."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...tilings import Tiling
from ...tilings.arrays import Cells, Mask, Points, unique_rows
from ...tilings.geometry.congruence import images, symmetry_centre
from ...tilings.symmetry import IDENTITY, Motion, Symmetry
from ..errors import TessellifeError

_MIRRORS = {
    "mirror": [Symmetry(0, True)],
    "mirror-vertical": [Symmetry(180, True)],
    "mirrors": [Symmetry(0, True), Symmetry(180, True)],
}
_TITLES = {
    "mirror": "Mirror, left and right",
    "mirror-vertical": "Mirror, top and bottom",
    "mirrors": "Both mirrors",
}
_GENERATORS = _MIRRORS | {f"{order}-fold": [Symmetry(360 / order)] for order in (2, 3, 4, 5, 6, 8)}


def symmetry_title(name: str) -> str:
    return _TITLES.get(name, f"{name} turn")


@lru_cache(maxsize=64)
def symmetry_names(tiling: Tiling) -> tuple[str, ...]:
    """The symmetries that the tiling has about some point."""
    return tuple(name for name in _GENERATORS if _centre(tiling, name, np.zeros(2)) is not None)


def check_symmetry(tiling: Tiling, name: str) -> None:
    if name not in symmetry_names(tiling):
        names = ", ".join(symmetry_names(tiling)) or "none"
        raise TessellifeError(f"the {tiling.name} tiling has no {name!r} symmetry; it has: {names}")


def _centre(tiling: Tiling, name: str, near: Points) -> Points | None:
    """A point nearby about which the tiling has the named symmetry, or None."""
    generators = _GENERATORS.get(name)
    if generators is None or not set(generators) <= set(tiling.symmetries):
        return None
    return symmetry_centre(tiling, generators, tiling.onto(near))


@dataclass(frozen=True, eq=False)
class Kaleidoscope:
    """A group of symmetries about one point, under which drawn cells are repeated."""

    tiling: Tiling
    group: tuple[Symmetry, ...]
    centre: Points

    @classmethod
    def near(cls, tiling: Tiling, name: str, point: Points) -> "Kaleidoscope":
        """A kaleidoscope of the named symmetry, centred on the nearest point that has it."""
        check_symmetry(tiling, name)
        centre = _centre(tiling, name, point)
        if centre is None:
            raise TessellifeError(f"no patch near here has {name} symmetry")
        group = [IDENTITY]
        for member in group:
            group += sorted({member.then(each) for each in _GENERATORS[name]} - set(group))
        return cls(tiling, tuple(group), centre)

    def orbits(self, cells: Cells) -> tuple[Cells, Mask]:
        """Each cell's images, with shape (symmetries, cells, 3), and whether all are tiles."""
        found = [
            images(self.tiling, cells, Motion(each, self.centre, self.centre))
            for each in self.group
        ]
        return np.stack([targets for targets, _ in found]), np.all(
            [fits for _, fits in found], axis=0
        )

    def repeated(self, cells: Cells) -> Cells:
        """The cells with their images. Beyond a symmetric patch, some have none."""
        return unique_rows(self.orbits(cells)[0].reshape(-1, 3))[0]
