"""The hyperbolic plane in Poincaré's disc, where tiles shrink towards the rim."""

import math
from dataclasses import replace

import numpy as np

from ....core import Pattern
from ....core.labels import label_cells
from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....tilings import Space
from ....tilings.arrays import Cells, Points
from ....tilings.hyperbolic.isometry import disc_radius
from ....tilings.needs import hyperbolic_of, is_met
from ..camera import Shapes, Spot
from ..colours.colouring import Colouring
from ..view import Painter, View
from .camera import DiscCamera, disc_camera_of
from .extents import FEW_CELLS, DiscExtent, extent_of, some_of
from .following import following, slid_to
from .shapes import pinned, tile_shapes

_CLEAR_SIGHT = 5
"""At this distance, tiles look a fortieth as wide as in the middle."""


class DiscView(View[DiscCamera]):
    """The view of a hyperbolic tiling. Its shapes are `pinned`, and its extents `DiscExtent`s."""

    colourings = (Colouring.STATE, Colouring.AGE)
    no_cell_hint = "The whole plane lies inside the disc."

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

    def shapes(self, cells: Cells) -> Shapes:
        return tile_shapes(self.tiling.symbol, cells)

    def centres(self, cells: Cells) -> Shapes:
        return pinned(cells, np.zeros(1, complex))

    def emblems(self, cells: Cells, outline: Points) -> Shapes:
        return pinned(cells, 2 * disc_radius(self.tiling.symbol.inradius) * (outline @ (1, 1j)))

    def thinned(self, store: CellStore) -> CellStore:
        if store.population <= FEW_CELLS:
            return store
        around = self.fitted(self.first_camera, extent_of(self.tiling, some_of(store))).tiles
        return PackedCells.of(around.cells, around.states(store))

    def pick(self, spot: Spot, since: Spot | None = None) -> Cells:
        from .painter import cells_at  # late, as for `painter`

        camera = disc_camera_of(spot.camera)
        start, end = (camera.point_at(each.pixel) for each in (since or spot, spot))
        samples = 2 + math.ceil(4 * camera.radius * abs(end - start))
        return cells_at(camera, np.linspace(start, end, samples))

    def tile_pixels(self, camera: DiscCamera) -> float:
        """How wide a tile looks, a little way from the middle."""
        return camera.radius * disc_radius(self.tiling.symbol.inradius)

    def extent(self, pattern: Pattern) -> DiscExtent | None:
        cells = some_of(pattern.store if pattern.live.population == 0 else pattern.live)
        cells = np.vstack([cells, label_cells(self.tiling, pattern.labels)])
        return extent_of(self.tiling, cells) if len(cells) else None

    def fitted(self, camera: DiscCamera, extent: DiscExtent | None) -> DiscCamera:
        if extent is None:
            return self.resized(self.first_camera, camera.width, camera.height, camera.pixel_ratio)
        return slid_to(replace(camera, zoom=1.0), extent.pose)

    def following(self, camera: DiscCamera, pattern: Pattern, start: Pattern) -> DiscCamera:
        return following(camera, some_of(pattern.live)) if pattern.live.population else camera
