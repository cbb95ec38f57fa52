"""The hyperbolic plane in Poincaré's disc, where tiles shrink towards the rim."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ....core import Pattern, Universe
from ....core.labels import label_cells
from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....patterns.errors import PatternFileError
from ....tilings import Space
from ....tilings.arrays import Cells, Points
from ....tilings.errors import TilingError
from ....tilings.hyperbolic.isometry import disc_radius
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.names import Cell
from ....tilings.hyperbolic.sampling import MOST_SIFTED, lone_cells
from ....tilings.hyperbolic.space import Hyperbolic
from ....tilings.needs import hyperbolic_of, is_met
from ..camera import Camera, Shapes, Spot
from ..colours.colouring import Colouring
from ..colours.palette import Palette
from ..frame import Frame
from ..overlays import Beacon, Sign, Sketch, tint
from ..view import Painter, View
from .beacons import beacons_for
from .camera import DiscCamera, disc_camera_of
from .extents import FEW_CELLS, DiscExtent, extent_of, some_of
from .following import following, slid_to
from .shapes import pinned, tile_shapes
from .tiles import TILES, tiles_around

_CLEAR_SIGHT = 5
"""At this distance, tiles look a fortieth as wide as in the middle."""
_LAST_KEPT_RING = 100_000
"""Spelling a longer address for each autosave would stall the window."""
_SAMPLES_A_PIXEL, _STEPS_SHOWN = 4, 8
_RINGS_NEAR_HOME = 2


class DiscView(View[DiscCamera]):
    """The view of a hyperbolic tiling. Its shapes are `pinned`, and its extents `DiscExtent`s."""

    colourings = (Colouring.STATE, Colouring.AGE)
    no_cell_hint = "The whole plane lies inside the disc."
    introduction = (
        "All the tiles are the same size, but far ones look small. "
        "Drag with the right button to move through the plane."
    )
    paste_hint = "To find room for it, drag with the right button."
    has_beacons = True

    def __init__(self, space: Space):
        super().__init__(space)
        self.tiling = hyperbolic_of(space)
        self.first_camera = DiscCamera(symbol=self.tiling.symbol)

    @staticmethod
    def suits(space: Space) -> bool:
        return is_met(hyperbolic_of, space)

    def painter(self) -> Painter:
        from .painter import DiscPainter

        return DiscPainter()

    def cells_seen(self, camera: DiscCamera, universe: Universe) -> Pattern:
        """The whole of a small pattern. Of a large one, the cells in sight and a sample."""
        some = universe.snapshot() if universe.population <= TILES else universe.sample(FEW_CELLS)
        if max(universe.population, some.store.population) <= TILES:
            return some
        cells = np.vstack([camera.tiles.cells, some_of(some.live)])
        if FEW_CELLS < some.population <= MOST_SIFTED:  # no engine has started, to choose for it
            live = some.live.cells()
            cells = np.vstack([cells, live[lone_cells(live[:, 1], FEW_CELLS)]])
        states = universe.read(cells)
        return some.changed(store=PackedCells.of(cells[states > 0], states[states > 0]))

    def cells_followed(self, camera: DiscCamera, universe: Universe) -> Pattern:
        return self.cells_seen(camera, universe)

    def shapes(self, cells: Cells) -> Shapes:
        return tile_shapes(self.tiling.symbol, cells)

    def centres(self, cells: Cells) -> Shapes:
        return pinned(cells, np.zeros(1, complex))

    def slid(self, rings: Shapes, way: Points) -> Shapes:
        """The same outlines if there is no move, and else none, since nothing slides here."""
        return rings[:0] if way.any() else rings

    def emblems(self, cells: Cells, outline: Points) -> Shapes:
        return pinned(cells, 2 * disc_radius(self.tiling.symbol.inradius) * (outline @ (1, 1j)))

    def signs(self, camera: DiscCamera, palette: Palette) -> list[Sign]:
        """How far out the view is, and the way back, since all places look alike."""
        if (ring := camera.cell[1]) <= _RINGS_NEAR_HOME:
            return []
        return [
            Sign((10, 10), [(f"{ring:,} rings from the first tile", tint(palette.ink))]),
            Sign((10, 30), [("View > Home leads back", tint(palette.ink, 0.6))]),
        ]

    def beacons(self, frame: Frame) -> list[Beacon]:
        return beacons_for(disc_camera_of(frame.camera), frame.pattern, frame.population)

    def thinned(self, store: CellStore) -> CellStore:
        if store.population <= FEW_CELLS:
            return store
        around = tiles_around(self.tiling, extent_of(self.tiling, some_of(store)).pose.cell)
        return PackedCells.of(around.cells, around.states(store))

    def sketches(
        self, generations: list[CellStore], setup: Pattern, size: DiscCamera, palette: Palette
    ) -> list[Sketch]:
        """Small pictures of some generations. The camera follows all but an oscillator."""
        stays = generations[0] == generations[-1]
        seen = CellStore.overlaid(generations) if stays else generations[0]
        camera, sketches = self.fitted(size, self.extent(setup.changed(store=seen))), []
        for phase in (setup.changed(store=each) for each in generations):
            camera = camera if stays else self.following(camera, phase, setup)
            sketches.append(Sketch(camera, self.painter().render(Frame(phase, camera), palette)))
        return sketches

    def pick(self, spot: Spot, since: Spot | None = None) -> Cells:
        from .painter import cells_at  # late, as for `painter`

        camera, since = disc_camera_of(spot.camera), since or spot
        earlier, end = disc_camera_of(since.camera), camera.point_at(spot.pixel)
        start = earlier.point_at(since.pixel)
        if earlier.pose != camera.pose and abs(start) < 1:  # the plane has moved under the pen
            own = pinned(np.array([earlier.cell]), np.array([earlier.pose.frame(start)]))
            start = complex(np.nan_to_num(camera.points_of(own)[0, 0], nan=2))
            start = start if abs(start) < 1 else end
        samples = 2 + math.ceil(_SAMPLES_A_PIXEL * camera.radius * abs(end - start))
        return cells_at(camera, np.linspace(start, end, samples).astype(complex))

    def tile_pixels(self, camera: DiscCamera) -> float:
        """How wide a tile looks, a little way from the middle."""
        return camera.radius * disc_radius(self.tiling.symbol.inradius)

    def spell_cell(self, cell: Cells) -> str:
        """A cell's address, or only the last steps of a long one."""
        names, (tail, ring, _) = self.tiling.names, cell[0]
        steps = names.digits(tail[None], names.tail_length(ring))[0, -_STEPS_SHOWN:].tolist()
        return f"[{', '.join(['…'] * int(len(steps) < ring) + [*map(str, steps)])}]"

    def coordinates(self, spot: Spot) -> str:
        return "".join(f"ring {ring:,}" for ring in self.pick(spot)[:, 1])

    def extent(self, pattern: Pattern) -> DiscExtent | None:
        cells = some_of(pattern.live if pattern.live.population else pattern.store)
        cells = np.vstack([cells, label_cells(self.tiling, pattern.labels)])
        return extent_of(self.tiling, cells) if len(cells) else None

    def fitted(self, camera: DiscCamera, extent: DiscExtent | None) -> DiscCamera:
        if extent is None:
            return self.resized(self.first_camera, camera.width, camera.height, camera.pixel_ratio)
        return slid_to(replace(camera, zoom=1.0), extent.pose)

    def sees(self, camera: DiscCamera, extent: DiscExtent) -> bool:
        return self.tiling.distance(camera.pose, extent.pose) - extent.radius < _CLEAR_SIGHT

    def sees_all(self, camera: DiscCamera, extent: DiscExtent) -> bool:
        farthest = self.tiling.distance(camera.pose, extent.pose) + extent.radius
        return farthest < _CLEAR_SIGHT and camera.zoom * disc_radius(farthest) < 1

    def sees_cells(self, camera: DiscCamera, pattern: Pattern) -> bool:
        centres = camera.points_of(self.centres(pattern.live.cells()))
        return bool(camera.shows_clearly(centres).any())

    def linked(self, camera: DiscCamera, leader: Camera, leaders_view: View[Any]) -> DiscCamera:
        is_alike = leaders_view.space is self.space  # another tiling's cells mean nothing here
        return super().linked(camera, leader, leaders_view) if is_alike else camera

    def following(self, camera: DiscCamera, pattern: Pattern, start: Pattern) -> DiscCamera:
        live = pattern.live
        if live.population > FEW_CELLS:  # a sample might miss the ship that is being followed
            near = camera.tiles.cells[camera.tiles.states(live) > 0]
            if len(near) > FEW_CELLS and self.sees_cells(camera, pattern):
                return camera
            if len(near):
                return following(camera, near[:FEW_CELLS])
        return following(camera, some_of(live)) if live.population else camera

    def kept(self, camera: DiscCamera) -> dict[str, Any] | None:
        """A camera as JSON values, with its cell as an address such as `6.0.2`."""
        if camera.cell[1] > _LAST_KEPT_RING:
            return None
        own = {name: getattr(camera, name) for name in ("offset", "bearing", "turn", "zoom")}
        return own | {"address": _address_of(self.tiling, camera.cell)}

    def restored(self, camera: DiscCamera, kept: dict[str, Any]) -> DiscCamera:
        try:
            steps = [int(each) for each in kept["address"].split(".") if each]
            cell = Pose.of(self.tiling.checked([steps])[0]).cell
        except (KeyError, AttributeError, ValueError, TilingError):
            raise PatternFileError(f"it has no address on {self.tiling.symbol}") from None
        return super().restored(camera, kept | {"symbol": camera.symbol, "cell": cell})


@lru_cache(maxsize=16)
def _address_of(space: Hyperbolic, cell: Cell) -> str:
    return ".".join(map(str, space.addresses(np.array([cell]))[0]))
