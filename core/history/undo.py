"""Undo and redo, within a memory budget."""

from collections import deque
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from .recording import Recording

UNDO_BUDGET = 256 * 2**20
_OVERHEAD = 1000
"""Bytes for the Python objects of one step, so that tiny patterns are limited too."""
Step = TypeVar("Step")


class UndoStep(NamedTuple):
    """The state of a document that undo or redo returns to."""

    recording: Recording
    revision: int
    """Identifies the edits made so far. Running a pattern does not change it."""


class UndoHistory(Generic[Step]):
    """The steps to undo and redo. The oldest are forgotten first, but never the latest."""

    def __init__(self, size_of: Callable[[Step], int], budget: int = UNDO_BUDGET):
        """`size_of` says about how many bytes a step's data take."""
        self._data_size, self._budget = size_of, budget
        self._past: deque[Step] = deque()
        self._future: list[Step] = []
        self._size = 0

    def _size_of(self, step: Step) -> int:
        return self._data_size(step) + _OVERHEAD

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, step: Step) -> None:
        """Remember the state before a change, so that the change can be undone."""
        self._future.clear()
        self._push(step)

    def undo(self, present: Step) -> Step:
        """Return the step to go back to, and keep the present one for redo."""
        self._future.append(present)
        self._size -= self._size_of(self._past[-1])
        return self._past.pop()

    def redo(self, present: Step) -> Step:
        """Return the step last undone, and keep the present one for undo."""
        self._push(present)
        return self._future.pop()

    def _push(self, step: Step) -> None:
        """Add a step to the past, and forget the oldest ones that exceed the budget."""
        self._past.append(step)
        self._size += self._size_of(step)
        while self._size > self._budget and len(self._past) > 1:
            self._size -= self._size_of(self._past.popleft())
