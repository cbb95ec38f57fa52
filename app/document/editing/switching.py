"""Flipping a circuit's switches, and going by a circuit's or a machine's whole steps."""

import numpy as np

from ....core.instruments import Stride, Switch
from ..document import Document


def flip(document: Document, switch: Switch) -> None:
    """Run on to a switch's next beat and exchange its cells, as one step to undo."""
    universe = document.universe
    document.begin_edit()
    # Read first, since an earlier flip may be replayed on the way to the beat.
    wanted = switch.off if universe.get(switch.watched).any() else switch.on
    document.playback.play_to(switch.next_beat(universe.generation))
    states = dict.fromkeys((*switch.on, *switch.off), 0) | dict.fromkeys(wanted, 1)
    document.paint(universe.tiling.checked(list(states)), np.array(list(states.values())))


def step_whole(document: Document, stride: Stride) -> None:
    """Advance to the next whole step of a circuit or a machine."""
    document.step(stride.after(document.step_start) - document.step_start)


def step_whole_back(document: Document, stride: Stride) -> None:
    document.step_back(document.step_start - stride.before(document.step_start))
