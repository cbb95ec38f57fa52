"""How a space is shown. The worker, the canvas and the tools know a view by this face alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import msgspec

from ...core import Pattern, Universe
from ...core.stores.cell_store import CellStore
from ...patterns.storage.records import as_record
from ...tilings import Space
from ...tilings.arrays import Cells, Points
from .camera import Camera, Point, Shapes, Spot
from .colours.colouring import Colouring
from .colours.palette import Colours, Palette
from .frame import Frame
from .overlays import Beacon, Outlines, Ruler, Sign, Sketch

OwnCamera = TypeVar("OwnCamera", bound=Camera)
Extent: TypeAlias = Any
"""Where some cells lie, in a form that only their view reads. In the plane it is a box."""


class Painter(Protocol):
    """Turns one document's frames into pictures. It may remember things between them."""

    def render(self, frame: Frame, palette: Palette) -> Colours:
        """The picture of a frame, as a new array of device pixels."""


class Control(NamedTuple):
    """A button in the strip above the canvas, which changes the camera. With no change, a label."""

    command: str
    """The name of its entry in the menus. One that several buttons share goes to the next."""
    text: str | Callable[[Any], str]
    change: Callable[[Any], Any] | None = None
    is_on: Callable[[Any], bool] | None = None


class View(ABC, Generic[OwnCamera]):
    """A way to show one space. It never changes, so any thread may use it.

    A new view writes the abstract methods. The others have a plain answer that it may improve.
    """

    first_camera: OwnCamera
    past_rows = 0
    """How many earlier generations are shown below the present one."""
    glimpse = 1
    """How many generations a small picture needs to show what a pattern is."""
    colourings: tuple[Colouring, ...] = (Colouring.STATE,)
    """The colourings that its painter knows. For any other, it colours by state."""
    no_cell_hint = "There is no cell there to draw on."
    introduction = ""
    """A hint on how to work it, for the first time that it is shown."""
    paste_hint = ""
    """What it adds to the hint on placing a paste."""
    has_pale_cells = False
    """Whether it draws pale cells, for which shaded neighbours could be mistaken."""
    has_beacons = False
    """Whether it points to the cells that are out of sight."""
    controls: Sequence[Control | None] = ()
    """Its own strip of controls, in which None is a separator."""

    def __init__(self, space: Space):
        self.space = space

    @staticmethod
    @abstractmethod
    def suits(space: Space) -> bool:
        """Whether it can show this space."""

    # Pictures

    @abstractmethod
    def painter(self) -> Painter:
        """A new painter. Only this method may load numba."""

    def draft(self, frame: Frame, palette: Palette) -> Sketch | None:
        """A frame as outlines, to show until the painter's kernels are ready, or None to wait."""
        return None

    def cells_seen(self, camera: OwnCamera, universe: Universe) -> Pattern:
        """The universe as it is now. Cells that the camera cannot see may be left out."""
        return universe.snapshot()

    @abstractmethod
    def shapes(self, cells: Cells) -> Shapes:
        """The outlines of some cells, which any of its cameras can turn into pixels."""

    def centres(self, cells: Cells) -> Shapes:
        """For each cell, a shape whose middle is that cell's. Labels are centred there."""
        return self.shapes(cells)

    def rings(self, cells: Cells) -> list[Shapes]:
        """Outlines that mark out the cells of one object together."""
        return list(self.shapes(cells))

    def slid(self, rings: Shapes, way: Points) -> Shapes:
        """Some `rings` after a move in a straight line, such as a ship's velocity gives."""
        return rings + way

    def emblems(self, cells: Cells, outline: Points) -> Shapes:
        """A small figure in each cell, such as a pin. The outline is measured in cells' widths."""
        return self.shapes(cells)

    def overlays(self, camera: OwnCamera, shown: Pattern) -> list[Outlines]:
        """What it draws over every picture, such as the seams of a torus."""
        return []

    def signs(self, camera: OwnCamera, palette: Palette) -> list[Sign]:
        """What it writes over every picture, such as the names of axes."""
        return []

    def beacons(self, frame: Frame) -> list[Beacon]:
        """Its markers for a frame, if it `has_beacons`. They are asked for on a thread."""
        return []

    def ruler(self, camera: OwnCamera) -> Ruler | None:
        """The scale bar, if one is needed."""
        return None

    def not_hiding(self, cells: Cells, cell: Cells) -> Cells:
        """Those of a cell's neighbours that would not stand in front of it in a sketch."""
        return cells

    def thinned(self, store: CellStore) -> CellStore:
        """As much of a store as `sketches` needs, which may be far less than a large one has."""
        return store

    def sketches(
        self, generations: list[CellStore], setup: Pattern, size: OwnCamera, palette: Palette
    ) -> list[Sketch]:
        """Small pictures of successive generations. `size` is a camera of the size wanted."""
        painter, phases = self.painter(), [setup.changed(store=each) for each in generations]
        frames = [Frame(phase, self.fitted(size, self.extent(phase))) for phase in phases]
        return [Sketch(frame.camera, painter.render(frame, palette)) for frame in frames]

    # Pointing

    @abstractmethod
    def pick(self, spot: Spot, since: Spot | None = None) -> Cells:
        """The cell at a spot, if there is one, or all the cells on the way there from `since`."""

    def takes_strokes(self, spot: Spot) -> bool:
        """Whether the tool gets a drag from a spot. If not, the drag moves the camera instead."""
        return True

    def target(self, spot: Spot, pattern: Pattern, adds: bool) -> Cells:
        """The cell that a click means: the one in front, or if it `adds`, the place before that."""
        return self.pick(spot)

    @abstractmethod
    def tile_pixels(self, camera: OwnCamera) -> float:
        """How wide a typical cell looks."""

    def spell_cell(self, cell: Cells) -> str:
        """The address of one cell, for the status bar."""
        return str(tuple(cell[0].tolist()))

    def coordinates(self, spot: Spot) -> str:
        """Where a spot is, for the status bar."""
        return ""

    # Moving the camera

    @abstractmethod
    def extent(self, pattern: Pattern) -> Extent | None:
        """Where a pattern's live cells, marks and labels lie, or None if it has none."""

    def extent_of_bounds(self, setup: Pattern) -> Extent | None:
        """Where a bounded universe lies, or None for an endless one."""
        return None

    def first_extent(self, pattern: Pattern) -> Extent | None:
        """What to show of a pattern that has just opened."""
        return self.extent(pattern)

    @abstractmethod
    def fitted(self, camera: OwnCamera, extent: Extent | None) -> OwnCamera:
        """The camera moved to show a whole extent, or else the origin."""

    def showing(self, camera: OwnCamera, cell: Cells) -> OwnCamera:
        """The camera moved so that strokes reach a cell, as by a change of layer."""
        return camera

    def commanded(self, camera: OwnCamera, command: str) -> OwnCamera:
        """The camera after the command of one of its `controls`."""
        named = [each for each in self.controls if each and each.command == command]
        now = next((n for n, each in enumerate(named) if each.is_on and each.is_on(camera)), -1)
        change = named[(now + 1) % len(named)].change if named else None
        return change(camera) if change else camera

    def sees(self, camera: OwnCamera, extent: Extent) -> bool:
        """Whether any of an extent is in the picture."""
        return True

    def sees_cells(self, camera: OwnCamera, pattern: Pattern) -> bool:
        """Whether any of a small pattern may be in the picture."""
        return (extent := self.extent(pattern)) is not None and self.sees(camera, extent)

    def sees_all(self, camera: OwnCamera, extent: Extent) -> bool:
        """Whether the whole of an extent is in the picture."""
        return True

    def is_lost(self, camera: OwnCamera, extent: Extent) -> bool:
        """Whether the camera is so far out that a whole extent is one dot."""
        return False

    def anchor(self, camera: OwnCamera) -> Point | None:
        """The pixel that stays put when the view is zoomed by a key, if that is not the middle."""
        return None

    def resized(self, camera: OwnCamera, width: int, height: int, pixel_ratio: float) -> OwnCamera:
        """The camera with a picture of another size."""
        return replace(camera, width=width, height=height, pixel_ratio=pixel_ratio)

    def linked(self, camera: OwnCamera, leader: Camera, leaders_view: "View[Any]") -> OwnCamera:
        """The camera moved as another pane's has been, if that one is of the same sort."""
        if not isinstance(leader, type(camera)):
            return camera
        return self.resized(leader, camera.width, camera.height, camera.pixel_ratio)

    # Following

    def cells_followed(self, camera: OwnCamera, universe: Universe) -> Pattern:
        """As much of the universe as `following` needs, and then the picture."""
        return universe.snapshot()

    @abstractmethod
    def following(self, camera: OwnCamera, pattern: Pattern, start: Pattern) -> OwnCamera:
        """The camera moved to keep a pattern in the picture. `start` is how its run began."""

    def backed_away(self, camera: OwnCamera, pattern: Pattern) -> OwnCamera:
        """The camera zoomed out, if this view does so for a followed pattern that outgrows it."""
        return camera

    def middle(self, pattern: Pattern, heading: Points | None = None) -> Points | None:
        """Where a `Track` starts, or None if the camera cannot fly along one.

        With a puffer's `heading`, it is the middle of the head, and not of the whole trail.
        """
        return None

    def aimed(self, camera: OwnCamera, place: Points) -> OwnCamera:
        """The camera moved to a place on a `Track`."""
        return camera

    def has_only_moved(self, camera: OwnCamera, later: OwnCamera) -> bool:
        """Whether taking over a camera that has followed a pattern would undo no zoom or resize."""
        is_as_close = self.tile_pixels(later) == self.tile_pixels(camera)
        return is_as_close and later.device_shape == camera.device_shape

    # Between starts

    def kept(self, camera: OwnCamera) -> dict[str, Any] | None:
        """Where a camera looks from, as JSON values, or None to have the next start fit instead."""
        own = {k: v for k, v in asdict(camera).items() if k not in Camera.__dataclass_fields__}
        return dict(msgspec.to_builtins(own, enc_hook=lambda numpy_value: numpy_value.tolist()))

    def restored(self, camera: OwnCamera, kept: dict[str, Any]) -> OwnCamera:
        """The camera put back where it was kept. Raises `PatternFileError` if that is damaged."""
        size = {name: getattr(camera, name) for name in Camera.__dataclass_fields__}
        return as_record(kept | size, type(camera))
