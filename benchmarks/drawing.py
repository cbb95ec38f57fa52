"""The cost of one frame. With no display, Qt draws off screen."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from measuring import Row, check_agreement, compared, sized, timed
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView
from window import HEIGHT, WIDTH, application, penrose_soup, spin

from tessellife.app.gui.canvas.layers import PictureLayer
from tessellife.app.gui.documents.simulation import picture_of
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.frame import Frame
from tessellife.app.views.plane.painter import PlanePainter
from tessellife.app.views.plane.viewport import Viewport
from tessellife.core import Universe
from tessellife.tilings.tiling import widened

UpdateMode = QGraphicsView.ViewportUpdateMode
FRAMES, TILES = sized((8, 19_650), (1, 500))


def against_items() -> Iterator[Row]:
    """Time a frame of our canvas against a Qt scene with an item for each cell.

    Both are antialiased, and repainted in a view after each generation. Qt by default works out
    which parts of a view to repaint, which is slow with so many items, so the items are also timed
    with that turned off, as it is on our canvas.
    """
    application()
    universe, palette = Universe.from_pattern(penrose_soup(240)), theme_palette("light")
    tiling = universe.setup.plane
    view = Viewport(
        120, 120, math.sqrt(WIDTH * HEIGHT / TILES / tiling.tile_area), width=WIDTH, height=HEIGHT
    )
    cells = tiling.cells_in(*view.box)
    frames = []
    for _ in range(FRAMES):
        universe.step()
        frames.append(Frame(universe.snapshot(view.box), view))

    ours, layer, renderer = (
        QGraphicsScene(0, 0, WIDTH, HEIGHT),
        PictureLayer(view),
        PlanePainter(tiling),
    )
    ours.addItem(layer)
    theirs, pen = QGraphicsScene(0, 0, WIDTH, HEIGHT), QPen(QColor.fromRgb(palette.outline), 1)
    items = [
        theirs.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]), pen)
        for corners in view.to_pixels(tiling.corners(cells)).tolist()
    ]
    shown = np.zeros(len(cells), np.uint32)

    def update_ours(frame: Frame) -> None:
        layer.picture = picture_of(frame, renderer.render(frame, palette))
        layer.update()

    def update_theirs(frame: Frame) -> None:
        colours = palette.colours(tiling.kind_indices(cells), frame.pattern.store.states_at(cells))
        for n in np.flatnonzero(colours != shown).tolist():
            items[n].setBrush(QColor.fromRgb(int(colours[n])))
        shown[:] = colours

    def frame_time(
        scene: QGraphicsScene, update: Callable[[Frame], None], mode: UpdateMode
    ) -> tuple[float, int]:
        widget = QGraphicsView(scene)
        widget.setRenderHint(QPainter.RenderHint.Antialiasing)
        widget.setFrameShape(QGraphicsView.Shape.NoFrame)
        widget.setViewportUpdateMode(mode)
        widget.setFixedSize(WIDTH, HEIGHT)
        if scene is ours:  # as on the canvas
            widget.viewport().setAutoFillBackground(False)
            widget.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        widget.show()
        spin(0.3)

        def draw(frame: Frame) -> None:
            update(frame)
            for _ in range(3):  # the scene's update, the view's, and the paint
                QApplication.processEvents()

        median = float(np.median([timed(partial(draw, frame)) for frame in frames]))
        image, kites = widget.grab().toImage(), tiling.cells_in(*widened(view.box, -5))
        widget.close()
        middles = view.to_pixels(tiling.centres(kites[tiling.kinds(kites) == "kite"])).astype(int)
        return median, sum(QColor(image.pixel(x, y)).lightness() < 170 for x, y in middles.tolist())

    work = f"A frame of {len(cells):,} tiles at {WIDTH}×{HEIGHT}"
    our_time, lit = frame_time(ours, update_ours, UpdateMode.FullViewportUpdate)
    for peer, mode in (
        ("an item a cell, Qt's defaults", UpdateMode.MinimalViewportUpdate),
        ("an item a cell, whole view repainted", UpdateMode.FullViewportUpdate),
    ):
        their_time, their_lit = frame_time(theirs, update_theirs, mode)
        check_agreement(work, lit, their_lit)
        yield compared(work, our_time, peer, their_time)
