"""A run of cubes or spheres as a web page's film, which its reader can turn."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import ArrayLike

from ....core import Pattern
from ....core.labels import label_cells
from ....core.progress import Progress
from ....core.stores.packed import PackedCells
from ....tilings.adjacency import EDGES
from ....tilings.arrays import Cells, Integers, unique_rows
from ....tilings.needs import solid_of
from ...views.colours.palette import theme_palette
from ...views.frame import Frame
from ...views.solid.orbit_camera import CORNERS, OrbitCamera
from ...views.solid.orbit_look import FACE_LIGHT, SMALL, shown_of, whole_states
from ...views.solid.orbit_sketches import colours_of
from ...views.solid.slice_camera import SQUARE
from ..film import (
    PAGE_THEMES,
    UNITS,
    Film,
    FilmDepth,
    FilmFace,
    FilmLabel,
    film_frame,
    film_themes,
    in_units,
    looped,
    rate_of,
)
from ..options import Options
from ..panel import BALL_SPOT, BALL_STOPS
from ..phases import Phase, Phases


def solid_film(phases: Phases, options: Options, progress: Progress) -> Film:
    """Turn the phases of a run into tiles and paints, measured from where the first looks."""
    pattern, solid = phases.pattern, solid_of(phases.pattern.tiling)
    frames = [_with_marks(phase, pattern) for phase in phases.shown]
    camera: OrbitCamera = phases.shown[0].viewpoint.camera
    steps = solid.steps(EDGES)
    faces = [] if solid.is_round else [_face(step) for step in steps]

    def places(cells: Cells, nudges: ArrayLike = 0) -> Integers:
        return in_units((cells - camera.cell + np.subtract(nudges, camera.offset)) @ solid.vectors)

    skins = []
    for frame in frames:
        skins.append(_skin(frame, steps, len(faces)))
        progress(0.7 * len(skins) / len(frames))
    every_cell, forms, every_colour = map(np.concatenate, zip(*skins, strict=True))
    (cells, tiles), (colours, numbers) = unique_rows(every_cell), unique_rows(every_colour)
    paints = (numbers + 1) << len(faces) + 1 | forms
    ends = np.cumsum([0, *(len(each[0]) for each in skins)])
    before, film_frames = np.zeros(len(cells), np.int64), []
    for phase, (start, end) in zip(phases.shown, pairwise(ends), strict=True):
        now = np.zeros_like(before)
        now[tiles[start:end]] = paints[start:end]
        changed = np.flatnonzero(now != before)
        film_frames.append(film_frame(phases, phase, changed, now[changed] ^ before[changed]))
        before = now
        progress(0.7 + 0.3 * len(film_frames) / len(frames))

    lenses = [phase.viewpoint.camera for phase in phases.shown]
    cameras = places(np.array([e.cell for e in lenses]), [e.offset for e in lenses])
    lap, track = looped(phases, cameras.astype(float))
    wires = []
    if sides := frames[0].pattern.bounds and frames[0].pattern.bounds.plain_sides:
        corners = places(CORNERS * sides, -0.5).tolist()
        wires = [
            [corners[a], corners[b]] for a, b in combinations(range(8), 2) if a ^ b in (1, 2, 4)
        ]
    xs, ys, zs = np.diff(places(cells), axis=0, prepend=0).T.tolist()
    size = [2.2 * UNITS * max(phases.shown[0].box)] * 2
    labels = zip(pattern.labels, places(label_cells(solid, pattern.labels)).tolist(), strict=True)
    angle, distance = (camera.yaw, camera.pitch), UNITS * camera.distance
    return Film(
        xs=xs,
        ys=ys,
        tile=UNITS,
        outlines=options.outlines,
        frames=film_frames,
        lap=lap,
        rate=rate_of(phases, options),
        cameras=track.tolist(),
        glide=UNITS * 4,
        size=size,
        labels=[FilmLabel(each.text, x, y, UNITS * each.size, z) for each, (x, y, z) in labels],
        labels_ride=bool(lap),
        themes=film_themes(phases, colours.T.tolist(), frames[0].colouring, has_edges=False),
        depth=FilmDepth(zs, faces, SMALL, BALL_SPOT, BALL_STOPS, wires, angle, distance),
    )


def _with_marks(phase: Phase, first: Pattern) -> Frame:
    """A phase's frame with its marks, which a camera that follows a ship was fitted without."""
    frame: Frame = phase.viewpoint
    return replace(
        frame, pattern=frame.pattern.with_family(first.family).changed(store=phase.store)
    )


def _face(step: Cells) -> FilmFace:
    axis = int(abs(step).argmax())
    corners = step + 2 * SQUARE @ np.delete(np.eye(3), axis, axis=0)
    return FilmFace(in_units(corners / 2).tolist(), in_units(step / 2).tolist(), FACE_LIGHT[axis])


def _skin(frame: Frame, steps: Cells, faces: int) -> tuple[Cells, Integers, Integers]:
    """The cells that are not shut in, the low bits of their paints, and each theme's colours."""
    assert isinstance(frame.camera, OrbitCamera)
    rows = shown_of(frame.camera, PackedCells.from_store(frame.pattern.store))
    whole = rows.with_states(whole_states(frame.pattern).astype(np.uint8))
    cells = rows.cells()
    sides = np.zeros(len(cells), np.int64)
    for bit, step in enumerate(steps):
        sides[whole.states_at(cells + step) == 0] |= 1 << bit
    cells, sides = cells[sides > 0], sides[sides > 0]
    # A dead cell with a mark is small, so it shows every face.
    forms = np.where(whole.states_at(cells), sides & 2**faces - 1, 2 ** (faces + 1) - 1)
    colours = [colours_of(frame, theme_palette(name), cells) for name in PAGE_THEMES]
    return cells, forms, np.column_stack(colours).astype(np.int64)
