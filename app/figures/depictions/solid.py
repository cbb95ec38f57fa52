"""Figures of cubes or spheres in perspective, as the orbit view shows them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Self

import numpy as np

from ....core import Pattern
from ....core.labels import label_cells
from ....core.progress import Progress
from ....core.stores.cell_store import CellStore
from ....tilings import Space
from ....tilings.arrays import Cells, Floats, Points
from ....tilings.needs import solid_of
from ...views.colours.colouring import OLDEST_AGE, Colouring
from ...views.colours.palette import Colours, mixed
from ...views.frame import Frame
from ...views.plane.label_boxes import plate_size
from ...views.solid.camera import SolidCamera
from ...views.solid.orbit_camera import CORNERS, OrbitCamera
from ...views.solid.orbit_look import box_of, edges_of_bounds
from ...views.solid.orbit_sketches import faces_of
from ...views.solid.view import SolidView
from ..film import Film
from ..layout import Place
from ..options import COLOURINGS, Options
from ..panel import SMALLEST_RULED_TILE, Panel, PanelStyle, Stack, StackForm
from ..phases import Phase, Phases, moments_at
from .depiction import Depiction
from .solid_film import solid_film

_MOST_PROJECTED = 500_000
"""With more cells in all its phases, a figure is fitted to their boxes."""
_MOST_UNCULLED = 3000
"""A drawing of more cells leaves out those that the painter finds to be hidden."""
_SMALLEST_SHARE = 1 / 3
"""The box of a bounded universe is shown if the cells reach across so much of it."""


@dataclass(frozen=True)
class _FigureCamera(OrbitCamera):
    """An orbit camera whose picture can be cropped without changing its perspective."""

    scale: float = 1.0

    @property
    def focal_length(self) -> float:
        return self.scale * self.distance

    def moved(self, shift: Floats) -> Self:
        """The camera, and its cut, moved by a change of address."""
        layer = self.cut_layer + round(shift[self.cut_axis or 0])
        return replace(self.looking_at(self.cell, self.offset + shift), cut_layer=layer)


def corners_around(moments: Sequence[Pattern], shifts: Floats | None = None) -> tuple[Cells, Cells]:
    """The least and greatest address of any cell or label, with each moment moved back a shift."""
    first = moments[0]
    back = np.zeros((len(moments), 3)) if shifts is None else shifts
    corners = [label_cells(first.tiling, first.labels)]
    for now, shift in zip(moments, np.rint(back).astype(np.int64), strict=True):
        corners += [np.array(box) - shift] if (box := box_of(now.store)) else []
    every = np.concatenate(corners)
    every = every if len(every) else np.zeros((1, 3), np.int64)
    return every.min(axis=0), every.max(axis=0)


class SolidDepiction(Depiction):
    """Shows cubes or spheres in perspective.

    A phase's box is measured in cells at the camera's distance, and its viewpoint is a `Frame`.
    """

    def __init__(self, pattern: Pattern, options: Options):
        super().__init__(pattern, options)
        self._colouring = Colouring[(options.colouring or "state").upper()]
        self._past = dict(enumerate(options.recent[::-1], pattern.generation - len(options.recent)))
        """The cells of earlier generations, from which ages are worked out."""

    @staticmethod
    def suits(space: Space, options: Options) -> bool:
        return SolidView.suits(space)

    def as_on_screen(self, frame: Frame) -> Options:
        assert isinstance(frame.camera, SolidCamera)
        camera = frame.camera.orbit
        colouring = frame.colouring.name.lower()
        return replace(
            self.options,
            angle=(camera.yaw, camera.pitch),
            cut=None if camera.cut_axis is None else (camera.cut_axis, camera.cut_layer),
            colouring=colouring if colouring in COLOURINGS else None,
            recent=frame.recent[:OLDEST_AGE] if frame.colouring is Colouring.AGE else (),
        )

    def run(self, ages: Sequence[int], progress: Progress) -> Iterator[Pattern]:
        lead, wanted = OLDEST_AGE * (self._colouring is Colouring.AGE), set(ages)
        passed = sorted({age - back for age in ages for back in range(min(age, lead) + 1)})
        for age, now in zip(passed, moments_at(self.pattern, passed, progress), strict=True):
            if lead:
                self._past[now.generation] = now.live
            if age in wanted:
                yield now

    def reach(self, moment: Pattern) -> Floats | None:
        if moment.bounds or not (box := box_of(moment.live)):
            return None
        # From the first cell, since far addresses do not fit in floats.
        origin = corners_around([self.pattern])[0]
        return solid_of(moment.tiling).centres(np.array(box) - origin + [[0], [1]])

    def drift(self, moments: list[Pattern]) -> Floats | None:
        """Keep to the middle of what flies off, since there is no ground to see it pass."""
        first, last = self.reach(moments[0]), self.reach(moments[-1])
        if first is None or last is None:
            return None
        way = (last - first).mean(axis=0)
        is_far = abs(way).max() > np.ptp(first, axis=0).max() / 2
        return np.linspace(0, way, len(moments)) if is_far else None

    def framed(self, moments: list[Pattern], path: Floats | None = None) -> Phases:
        first, solid = moments[0], solid_of(self.pattern.tiling)
        path = np.zeros((len(moments), 3)) if path is None else path
        shifts = path @ np.linalg.inv(solid.vectors)
        low, high = corners_around(moments, shifts)
        sides = first.bounds and first.bounds.plain_sides
        shows_bounds = bool(sides and (high - low + 1).max() >= _SMALLEST_SHARE * max(sides))
        if sides and shows_bounds:
            low, high = np.zeros(3, np.int64), np.array(sides) - 1
        camera = self._camera().fitted(low, high)
        is_few = sum(now.store.population for now in moments) <= _MOST_PROJECTED
        sets = [(np.where(CORNERS, high, low), (0.5 - CORNERS) * solid.is_round)]
        if is_few and not shows_bounds and any(now.store.population for now in moments):
            sets = [(now.store.cells(), shift) for now, shift in zip(moments, shifts, strict=True)]
        camera = camera.slid(*-_seen(camera, first, sets).mean(axis=0))
        reach = abs(_seen(camera, first, sets)).max(axis=0)
        x, y = (reach + max(0.3, 0.04 * reach.max())).tolist()
        shown = []
        for now, shift in zip(moments, shifts, strict=True):
            drawn = now if shows_bounds else now.changed(bounds=None)
            frame = Frame(drawn, camera.moved(shift), self._before(now), colouring=self._colouring)
            shown.append(Phase(now.store, (-x, -y, x, y), now.generation, frame))
        return Phases(first, 1, shown, zoom=2)

    def _camera(self) -> _FigureCamera:
        camera = _FigureCamera(solid_of(self.pattern.tiling).is_round, width=0, height=0)
        turn, tilt = self.options.angle or (camera.yaw, camera.pitch)
        axis, layer = self.options.cut or (None, 0)
        return replace(camera, yaw=turn % 360, pitch=tilt, cut_axis=axis, cut_layer=layer)

    def _before(self, now: Pattern) -> tuple[CellStore, ...]:
        earlier = range(now.generation - 1, now.generation - 1 - OLDEST_AGE, -1)
        return tuple(self._past[each] for each in takewhile(self._past.__contains__, earlier))

    def panel(self, place: Place, style: PanelStyle) -> Panel:
        return _SolidPanel(place, style)

    def film(self, phases: Phases, progress: Progress) -> Film:
        return solid_film(phases, self.options, progress)


def _seen(camera: OrbitCamera, pattern: Pattern, sets: list[tuple[Cells, Floats]]) -> Points:
    """The corners of the pixels that hold the labels, and cells moved back by shifts."""
    corners = []
    for cells, shift in sets:
        middles, depths = camera.to_pixels(cells, -shift), camera.seen(cells, -shift)[:, 2:]
        radii = (0.6 if camera.is_round else math.sqrt(3) / 2) * camera.distance / depths
        corners += [middles - radii, middles + radii]
    middles = camera.to_pixels(label_cells(pattern.tiling, pattern.labels))
    halves = np.reshape([np.multiply(plate_size(e), e.size / 2) for e in pattern.labels], (-1, 2))
    every = np.concatenate([*corners, middles - halves, middles + halves])
    return np.array([every.min(axis=0), every.max(axis=0)])


class _SolidPanel(Panel):
    def __init__(self, place: Place, style: PanelStyle):
        super().__init__(place, style)
        width, height = map(math.ceil, self.place[2:])
        frame, first = self.phase.viewpoint, place.phases.shown[0].viewpoint.camera
        size = {"width": width, "height": height, "scale": place.scale}
        self._camera, self._first_camera = replace(frame.camera, **size), replace(first, **size)
        self._frame = replace(frame, camera=self._camera)
        self._is_ruled = style.outlines and self.tile_pixels >= SMALLEST_RULED_TILE
        self._style = style
        grid = style.palette.grid._replace(are_shown=style.outlines)
        self._palette = replace(style.palette, grid=grid)
        for name in ("live", "later_states", "ramp"):
            colours = np.array(getattr(style.palette, name), np.uint32)
            paler: Any = {name: tuple(mixed(colours, 0xFFFFFF, style.paleness).tolist())}
            self._palette = replace(self._palette, **paler)

    def pixels(self, progress: Progress) -> list[Colours]:
        from ...views.solid.orbit_painter import OrbitPainter  # it loads numba

        progress(0)
        return [OrbitPainter().render(self._frame, self._palette, self._palette.dead[0])]

    def tiles(self) -> Iterator[Stack]:
        frame, camera, among = self._frame, self._camera, None
        if self.phase.store.population > _MOST_UNCULLED:
            from ...views.solid.orbit_painter import OrbitPainter

            sharp = replace(camera, pixel_ratio=1500 / max(camera.width, camera.height))
            among = OrbitPainter().visible(replace(frame, camera=sharp), self._palette)
        faces = faces_of(frame, self._palette, among)
        behind, in_front = (
            faces.camera.to_pixels(lines) + self.place[:2]
            for lines in edges_of_bounds(camera, frame.pattern)
        )
        is_ruled = self._is_ruled and not camera.is_round
        edges = mixed(faces.colours, 0, 0.3) if is_ruled else faces.colours
        width = 0 if camera.is_round else min(1, self.tile_pixels / 12)
        form: StackForm = "ball" if camera.is_round else "polygon"
        yield Stack.plain(behind, self._style.outline, self._style.outline, 1)
        yield Stack(faces.pixels + self.place[:2], faces.colours, edges, width, form)
        yield Stack.plain(in_front, self._style.outline, self._style.outline, 0.5)

    def tile_colours(self) -> list[int]:
        return []

    def _label_middles(self) -> Points:
        """Labels keep up with a moving camera."""
        cells = label_cells(self._pattern.tiling, self._pattern.labels)
        middles: Points = self._first_camera.to_pixels(cells) + self.place[:2]
        return middles
