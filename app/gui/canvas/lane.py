"""The band that a floating spaceship would fly along."""

import numpy as np

from ....core.analysis.objects.speed import spell_heading
from ...background.inspection import Lane
from ..documents.simulation import Simulation
from .canvas import Canvas
from .layers import Outlines, tint

_ARROW_PIXELS = 14


class LaneLayer:
    def __init__(self, canvas: Canvas, simulation: Simulation):
        self._canvas, self._simulation = canvas, simulation
        self._layer = canvas.add_layer()
        self.text = ""

    def show(self, lane: Lane | None) -> None:
        if lane is None:
            self.text = ""
            self._layer.set_shapes([])
            return
        self.text = f"Heading {spell_heading(lane.ahead)}, in lane {lane.offset:z,.2f}"
        view, (ahead, side) = self._canvas.view, (lane.ahead, lane.side)
        length = (view.width + view.height) / view.scale
        half = side * lane.width / 2
        band = lane.middle + np.array([half, half + length * ahead, length * ahead - half, -half])
        size = _ARROW_PIXELS / view.scale
        tips = lane.middle + np.outer(lane.length / 2 + size * np.array([3, 9, 15]), ahead)
        heads = tips[:, None] + size * np.array([0 * side, side / 2 - ahead, -side / 2 - ahead])
        colour = self._simulation.palette.highlight
        self._layer.set_shapes(
            [
                Outlines(band[None], tint(colour, 0.1), tint(colour, 0.35)),
                Outlines(heads, tint(colour, 0.8)),
            ]
        )
