"""The slider for the speed: from one generation a second to flat out, and on to long steps."""

import math
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from ....core.instruments import Stride
from ....core.wording import superscript
from ..widgets import label, row


class Notch(NamedTuple):
    """One position of the speed slider: generations a second, and generations in a step."""

    speed: float
    step: int = 1

    def words(self, stride: Stride | None) -> str:
        """What it means for a pattern that goes by this stride, or else by generations."""
        if self.step > 1:
            return f"Steps of 2{superscript(self.step.bit_length() - 1)}"
        if self.speed == math.inf:
            return "Flat out"
        if stride is None:
            return f"{self.speed:,} gen/s"
        steps = self.speed * stride.rate
        return "1 step/s" if steps == 1 else f"{steps:g} steps/s"


SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 3000, 10_000, math.inf)
_EXPONENTS = (20, 24, 28, 32, 40, 48, 64)
"""The powers of two that long steps take. Shorter steps would be slower than flat out."""
NOTCHES = (*map(Notch, SPEEDS), *(Notch(math.inf, 2**n) for n in _EXPONENTS))
_FLAT_OUT = len(SPEEDS) - 1


class SpeedControl(QWidget):
    speed_chosen = Signal(object)
    """With a `Notch`."""
    refused = Signal(str)

    def __init__(self, speed: float):
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(NOTCHES) - 1)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Speed")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Speed: generations a second, then flat out, then long steps (+ and -)")
        self._readout = label(role="note")
        self._readout.setFixedWidth(self.fontMetrics().horizontalAdvance("10,000 gen/s") + 4)
        self.setLayout(layout := row(self.slider, self._readout))
        layout.setContentsMargins(8, 0, 0, 0)
        self.give_up(0)
        self._obstacle = ""
        self._stride: Stride | None = None
        self._dragged_from = 0
        self.slider.sliderPressed.connect(
            lambda: setattr(self, "_dragged_from", self.slider.value())
        )
        self.slider.valueChanged.connect(self._choose)
        self.set_speed(speed)

    def give_up(self, pixels: int) -> None:
        """Shorten the slider by this much, so that a wider neighbour leaves the toolbar whole."""
        self.slider.setFixedWidth(max(40, 120 - pixels))
        self.setFixedWidth(self.sizeHint().width())

    def set_speed(self, speed: float) -> None:
        """Move the slider to one of `SPEEDS`."""
        self.slider.setValue(SPEEDS.index(speed))

    def nudge(self, notches: int) -> None:
        """Move the slider by some notches, which are negative for slower."""
        self.slider.setValue(self.slider.value() + notches)

    def show_obstacle(self, obstacle: str) -> None:
        """Note why HashLife cannot run the pattern, or "" if it can. A reason bars long steps."""
        self._obstacle = obstacle
        if obstacle and self.slider.value() > _FLAT_OUT:
            self._choose(self.slider.value())

    def show_stride(self, stride: Stride | None) -> None:
        """Give the speed in a circuit's or a machine's whole steps, or with none in generations."""
        self._stride = stride
        self._readout.setText(NOTCHES[self.slider.value()].words(stride))

    def _choose(self, place: int) -> None:
        """Report the speed at a notch, or go back to flat out if long steps are barred."""
        if self.slider.isSliderDown() and self._dragged_from < _FLAT_OUT < place:
            self.slider.setValue(_FLAT_OUT)  # long steps take a second drag, so none is by mistake
            return
        if self._obstacle and place > _FLAT_OUT:
            self.slider.setValue(_FLAT_OUT)
            self.refused.emit(
                "Flat out is the top speed here. Longer steps need HashLife, which cannot run "
                f"this, since {self._obstacle}."
            )
            return
        self.show_stride(self._stride)
        self.speed_chosen.emit(NOTCHES[place])
