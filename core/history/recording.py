"""What it takes to replay a drawing: its start, the edits since, and the present."""

from dataclasses import dataclass

from ..editing.enclosing import enclosed
from ..errors import RuleError
from ..pattern import Pattern


@dataclass(frozen=True)
class Recording:
    """An immutable run. All its patterns have one tiling, name, author and comments."""

    edits: tuple[Pattern, ...]
    """The start, and then the whole universe after each later edit, in order of generation."""
    present: Pattern
    """The generation now shown. After winding back, it can be earlier than some of the edits.
    It has the labels of the edit that it follows from."""
    span: tuple[int, int]
    """The first and last generation of the timeline. It begins after the start only if early
    edits were dropped to save memory."""

    @classmethod
    def of(cls, pattern: Pattern) -> "Recording":
        """The recording of a pattern that has not run yet."""
        return cls((pattern,), pattern, (pattern.generation, pattern.generation))

    @property
    def start(self) -> Pattern:
        return self.edits[0]

    @property
    def is_one_moment(self) -> bool:
        """Whether it holds only its start, with no later edit or generation."""
        return len(self.edits) == 1 and self.present.generation == self.start.generation

    def restarted(self) -> Pattern:
        """The start under the present rule and bounds, so that rules can be compared."""
        start, now = self.start, self.present
        if not start.family:
            start = start.with_family(now.family)
        # Not every rule runs in all bounds, so the bounds change first only if the old rule allows.
        try:
            start.rule.check(start.tiling, now.bounds)
        except RuleError:
            return enclosed(start.with_rule(now.rule), now.bounds)
        return enclosed(start, now.bounds).with_rule(now.rule)
