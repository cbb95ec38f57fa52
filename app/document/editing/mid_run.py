"""What becomes of labels when cells are moved after the start of a run.

A run has one set of labels, and Reset brings back the start's cells. So the labels keep to those.
"""

from ....core import Pattern, TessellifeError
from ....core.bounds import Bounds
from ....core.editing.enclosing import enclosed, shifted_labels, step_into


def leaving_labels(part: Pattern) -> Pattern:
    """A part that is about to move, without its labels. Labels with no cells do move."""
    if part.is_empty:
        return part
    check_not_wired(part)
    return part.changed(labels=())


def enclosed_later(now: Pattern, start: Pattern, bounds: Bounds | None) -> Pattern:
    """The present in new bounds, with its labels where Reset will put the start's cells."""
    edited = enclosed(now, bounds)
    if not now.labels:
        return edited
    step = step_into(start, bounds) - step_into(start, now.bounds)
    if (step != step_into(now, bounds)).any():
        check_not_wired(now)
    return edited.changed(labels=shifted_labels(now, step) if step.any() else now.labels)


def check_not_wired(part: Pattern) -> None:
    """Refuse to move cells from under switches, lamps or a tape, which would then misread them."""
    if any(label.wiring for label in part.labels):
        raise TessellifeError(
            "switches, lamps and tapes can follow their cells only at the start of a run; "
            "first choose Reset, or Control > Make This the Start"
        )
