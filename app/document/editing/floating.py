"""Where a pattern that is being pasted or dragged would land."""

from dataclasses import dataclass, replace

import numpy as np

from ....core import Pattern, TessellifeError
from ....core.arranging.clip import Clip, drawing_for, put_at, sample_of, why_not_kept
from ....core.editing.nudging import nudged
from ....core.editing.parts import advanced
from ....core.wording import counted
from ....tilings.arrays import Points
from ....tilings.lengths import spell_offset
from ....tilings.needs import rigid_of
from ....tilings.rigid import AnySymmetry, Place, RigidSpace
from ....tilings.symmetry import Placement


@dataclass(frozen=True)
class FloatingPattern:
    """A pattern that follows the pointer until it is put down, and where it would land.

    Each change gives a new one, and may take a while. `under` must be called first.
    """

    pattern: Pattern
    """The pattern, in its own place. The placement says where it would go."""
    held_at: Place = None
    """The point of it that the pointer took, if that was not its middle."""
    is_from_here: bool = True
    """Whether its own place is in this universe, so that an offset from there means something."""
    placement: Placement | None = None
    problem: TessellifeError | None = None
    """Why it has no placement."""
    generations: int = 0
    """How far it has been advanced."""
    _clip: Clip | None = None
    _symmetry: AnySymmetry = None
    """How it has been turned. None lets an aperiodic tiling take it at any angle."""
    _pivot: Place = None
    """Its middle when it was picked up, which stays put as it turns or advances."""
    _pointer: Place = None
    _grip: tuple[Place, Place] = (None, None)
    """Where the pointer and the pivot once were. They move together from there."""

    def under(self, pointer: Place) -> "FloatingPattern":
        """A copy that has followed the pointer to this place."""
        if self.placement and np.array_equal(pointer, self._pointer):
            return self
        if self._pivot is not None:
            return replace(self, _pointer=pointer).settled()
        pivot = self._space.upright(self._space.middle(sample_of(self.pattern)), self.held_at)
        grip = pivot if self.held_at is None else self.held_at, pivot
        return replace(self, _pivot=pivot, _pointer=pointer, _grip=grip).settled()

    def turned(self, symmetry: AnySymmetry, viewer: Place = None) -> "FloatingPattern":
        """A copy that is turned or reflected further, about its pivot."""
        space, aim = self._space, self._aim
        grip = self._pointer, space.turned_place(aim, symmetry, space.upright(aim, viewer))
        return replace(self, _symmetry=self._shown_symmetry.then(symmetry), _grip=grip).settled()

    def nudged(self, direction: Points, viewer: Place = None) -> "FloatingPattern":
        """A copy moved one step in a direction. It keeps its new distance from the pointer."""
        if self.placement is None or self._clip is None or self._pivot is None:
            return self
        here, symmetry = self._clip.middle_at(self.placement), self.placement.motion.symmetry
        placement = nudged(self._clip, here, symmetry, direction, viewer)
        grip = self._pointer, placement.motion.apply(self._pivot)
        return replace(self, placement=placement, _grip=grip, _symmetry=self._shown_symmetry)

    def advanced(self) -> "FloatingPattern":
        """A copy whose pattern is one generation later. Raises if that dies out."""
        placement, symmetry = self.placement, self._shown_symmetry
        # After a turn that the rule does not keep, it must run as it lies, and be turned back.
        motion = placement.motion if placement and not self.behaves_the_same else None
        later = advanced(put_at(self.pattern, placement) if placement and motion else self.pattern)
        if not later.population:
            raise TessellifeError("it would die out in the next generation")
        if motion:
            back, clip = motion.reversed(), Clip(later)
            later = put_at(later, clip.placed(back.apply(clip.middle), back.symmetry))
        return replace(
            self, pattern=later, generations=self.generations + 1, _clip=None, _symmetry=symmetry
        ).settled()

    @property
    def behaves_the_same(self) -> bool:
        """Whether the rule keeps the way in which it has been turned."""
        placement = self.placement
        return not (placement and why_not_kept(self.pattern.rule, placement.motion.symmetry))

    def describe(self) -> list[str]:
        """How far it is from where it came from, and how it has been changed."""
        if self.placement is None or self._pivot is None:
            return []
        motion, space = self.placement.motion, self._space
        reached, symmetry = motion.apply(self._pivot), motion.symmetry
        is_far = space.distance(reached, self._aim) > 2 * space.tile_radius
        offset = spell_offset(space, space.way_between(self._pivot, reached), whole=True)
        return [
            "Nearest place where it fits" if is_far else "",
            f"Offset {offset}" if self.is_from_here else "",
            "flipped" if symmetry.mirrored else "",
            f"turned {symmetry.degrees:g}°" if symmetry.degrees else "",
            f"advanced {counted(self.generations, 'generation')}" if self.generations else "",
        ]

    def settled(self) -> "FloatingPattern":
        """A copy with its placement worked out, or with the problem that prevents one."""
        assert self._pivot is not None
        clip = self._clip
        try:
            clip = clip or Clip(self.pattern)
            shown = self._shown_symmetry
            motion = drawing_for(self.pattern.rule, shown).motion(shown, self._pivot, self._aim)
            placement = clip.placed(motion.apply(clip.middle), self._symmetry)
        except TessellifeError as error:
            return replace(self, _clip=clip, placement=None, problem=error)
        return replace(self, _clip=clip, placement=placement, problem=None)

    @property
    def _space(self) -> RigidSpace:
        return rigid_of(self.pattern.tiling)

    @property
    def _aim(self) -> Place:
        """Where the pointer would take the pivot."""
        pointer, pivot = self._grip
        return self._space.dragged_place(pivot, pointer, self._pointer)

    @property
    def _shown_symmetry(self) -> AnySymmetry:
        """The turn at which it is drawn: the one asked for, or else that of its placement."""
        placed = self.placement.motion.symmetry if self.placement else self._space.symmetries[0]
        return self._symmetry or placed
