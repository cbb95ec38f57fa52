"""Repeating cells under a group of symmetries about one point."""

from dataclasses import dataclass

import numpy as np

from ...tilings.arrays import Cells, Floats, Mask, unique_rows
from ...tilings.needs import rigid_of
from ...tilings.rigid import AnySymmetry, Place, RigidSpace
from ...tilings.symmetry import Motion
from ..errors import TessellifeError
from ..rules import Rule

_TITLES = {
    "mirror": "Mirror, left and right",
    "mirror-vertical": "Mirror, top and bottom",
    "mirror-diagonal": "Mirror, diagonal",
    "mirrors": "Both mirrors",
    "three-mirrors": "Three mirrors",
    "inversion": "Through a point",
    "tetrahedral": "All 24 of a tetrahedron",
    "cubic": "All 48 of a cube",
}
_LEFT_OUT = "mirror-diagonal"
"""The symmetry that is not offered: it has several orientations, and a kaleidoscope has one."""


def symmetry_title(name: str) -> str:
    return _TITLES.get(name, f"{name} turn")


def symmetry_names(rule: Rule) -> tuple[str, ...]:
    """The symmetries that a rule's tiling, or its graph, has about some point."""
    names = rigid_of(rule.tiling).named_symmetries()
    return tuple(name for name in names if _drawing_with(rule, name))


def kept_names(rule: Rule) -> tuple[str, ...]:
    """Those of the `symmetry_names` that a pattern still has in later generations."""
    return tuple(name for name in symmetry_names(rule) if keeps_symmetry(rule, name))


def keeps_symmetry(rule: Rule, name: str) -> bool:
    """Whether a pattern keeps the named symmetry as it runs. Raises if the tiling lacks it."""
    return _is_kept(rule, drawing_with(rule, name), name)


def _is_kept(rule: Rule, drawing: RigidSpace, name: str) -> bool:
    return all(rule.definition.keeps(each, drawing) for each in _generators(drawing, name))


def drawing_with(rule: Rule, name: str) -> RigidSpace:
    """The first of a rule's `drawings` that has the named symmetry. Raises if none has."""
    if drawing := _drawing_with(rule, name):
        return drawing
    names = ", ".join(symmetry_names(rule)) or "none"
    raise TessellifeError(
        f"the {rule.tiling.name} tiling has no {name!r} symmetry; it has: {names}"
    )


def _drawing_with(rule: Rule, name: str) -> RigidSpace | None:
    """The first of a rule's `drawings` that has the named symmetry, or None.

    The tiles' own symmetries serve under any rule, and the graph's only if the rule keeps them.
    """
    for drawing in rule.drawings():
        if _centre(drawing, name, drawing.origin) is not None and (
            drawing is rule.tiling or _is_kept(rule, drawing, name)
        ):
            return drawing
    return None


def _generators(space: RigidSpace, name: str) -> list[AnySymmetry]:
    """What generates the named symmetry, in its first orientation. Empty if the space lacks it."""
    orientations = space.named_symmetries().get(name) if name != _LEFT_OUT else None
    return orientations[0] if orientations else []


def _centre(space: RigidSpace, name: str, near: Place) -> Place | None:
    """A point nearby about which the space has the named symmetry, or None."""
    generators = _generators(space, name)
    return space.symmetry_centre(generators, near) if generators else None


def _is_identity(matrix: Floats) -> bool:
    """Whether a symmetry's matrix moves nothing, allowing for angles that were rounded."""
    return bool(np.trace(matrix) > len(matrix) - 1e-4)


@dataclass(frozen=True, eq=False)
class Kaleidoscope:
    """A group of symmetries about one point, under which drawn cells are repeated."""

    tiling: RigidSpace
    """The tiling, or the drawing of its graph, in whose plane the group and the centre are."""
    group: tuple[AnySymmetry, ...]
    centre: Place
    is_in_drawing: bool = False

    @classmethod
    def near(cls, rule: Rule, name: str, point: Place) -> "Kaleidoscope":
        """A kaleidoscope of the named symmetry, centred on the nearest point that has it."""
        tiling = drawing_with(rule, name)
        is_in_drawing = tiling is not rule.tiling
        centre = _centre(tiling, name, point @ tiling.skew if is_in_drawing else point)
        if centre is None:
            raise TessellifeError(f"no patch near here has {name} symmetry")
        generators = _generators(tiling, name)
        group: list[AnySymmetry] = [tiling.symmetries[0]]
        for member in group:
            new = sorted({member.then(each) for each in generators} - set(group))
            group += [each for each in new if not _is_identity(tiling.matrix_of(each))]
        return cls(tiling, tuple(group), centre, is_in_drawing)

    def in_plane(self, points: Place) -> Place:
        """Where some of its points lie among the real tiles."""
        return points @ np.linalg.inv(self.tiling.skew) if self.is_in_drawing else points

    def orbits(self, cells: Cells) -> tuple[Cells, Mask]:
        """Each cell's images, with shape (symmetries, cells, 3), and whether all are tiles."""
        found = [
            self.tiling.images(cells, Motion(each, self.centre, self.centre)) for each in self.group
        ]
        return np.stack([targets for targets, _ in found]), np.all(
            [fits for _, fits in found], axis=0
        )

    def repeated(self, cells: Cells) -> Cells:
        """The cells with their images. Beyond a symmetric patch, some have none."""
        return unique_rows(self.orbits(cells)[0].reshape(-1, 3))[0]
