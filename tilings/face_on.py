"""What flat and hyperbolic tilings share: symmetries that are plain turns and reflections."""

from abc import abstractmethod
from collections.abc import Sequence

from .errors import TilingError
from .rigid import AXES, RigidSpace
from .symmetry import LEFT_RIGHT, TOP_BOTTOM, Symmetry, SymmetryGroup


class FaceOnSpace(RigidSpace):
    """A space that is seen from above, so that each of its symmetries is an angle and a flip."""

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Symmetry, ...]: ...

    def spell_turns(self, turns: Sequence[Symmetry]) -> str:
        return f"turned by {min(min(each.degrees, 360 - each.degrees) for each in turns):g}°"

    def group_of(self, symmetries: Sequence[Symmetry]) -> SymmetryGroup:
        """The group of some symmetries, named by its order as on Catagolue, such as C2 or D8."""
        mirrors = sum(each.mirrored for each in symmetries)
        name, turns = f"{'D' if mirrors else 'C'}{len(symmetries)}", len(symmetries) - mirrors
        return SymmetryGroup(name, mirrors, [turns] * (turns > 1))

    def named_symmetries(self) -> dict[str, list[list[Symmetry]]]:
        mirrors = [each for each in self.symmetries if each.mirrored]
        named = {
            "mirror": [[LEFT_RIGHT]],
            "mirror-vertical": [[TOP_BOTTOM]],
            "mirror-diagonal": [[each] for each in mirrors if each not in (LEFT_RIGHT, TOP_BOTTOM)],
            "mirrors": [[LEFT_RIGHT, TOP_BOTTOM]],
        } | {f"{order}-fold": [[Symmetry(360 / order)]] for order in (2, 3, 4, 5, 6, 8)}
        own = set(self.symmetries)
        return {name: [each for each in sets if set(each) <= own] for name, sets in named.items()}

    def turns(self, axis: int = 2) -> list[Symmetry]:
        self._check_axis(axis)
        return sorted(each for each in self.symmetries if not each.mirrored)

    def _check_axis(self, axis: int) -> None:
        if axis != 2:
            raise TilingError(f"{self.name} has no depth, so its axis is z, not {AXES[axis]}")

    def nearest_mirror(self, top_to_bottom: bool, axis: int = 2) -> Symmetry:
        self._check_axis(axis)
        if not self.has_mirror:
            raise TilingError(f"the {self.name} tiling has no mirror")
        return Symmetry(180 * top_to_bottom, mirrored=True).nearest(self.symmetries)
