"""Drawing a draft: its repeats, its faults, its two vectors and what a click would do."""

import math

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from ....tilings.arrays import Points
from ...designer.draft import Copies, Draft, Shapes
from ...designer.edits import regular_polygon
from ...designer.faults import Faults
from ...figures.formats.paths import path_of
from ...views.colours.palette import mixed
from ...views.plane.viewport import Viewport
from ..theme import ICON_SIZE, Theme
from .tools import ToolPreview, arrow_tips

_OVERLAP = QColor("#f0322b")
_UNIT_STRENGTH, _REPEAT_STRENGTH = 0.7, 0.28
_MOST_SHADED = 4000


def paint_draft(
    painter: QPainter, view: Viewport, theme: Theme, draft: Draft, faults: Faults
) -> None:
    """Paint a draft's unit and repeats, its gaps and overlaps, and its two arrows."""
    frame, ink = QRectF(0, 0, view.width, view.height), QColor.fromRgb(theme.palette.ink)
    painter.fillRect(frame, QColor.fromRgb(theme.palette.void))
    if not draft.tiles:
        return
    copies = draft.copies_in(view.box)
    if copies is not None:  # the hatching shows wherever no tile covers it
        painter.fillRect(frame, QBrush(_faint(ink, 70), Qt.BrushStyle.BDiagPattern))
        _paint_tiles(painter, view, theme, draft, copies, _REPEAT_STRENGTH)
        # Qt draws lines of one pixel many times faster than wider ones.
        painter.strokePath(path_of(view.to_pixels(copies.corners)), QPen(_faint(ink, 110), 0))
    _paint_tiles(painter, view, theme, draft, draft.unit, _UNIT_STRENGTH)
    painter.strokePath(path_of(view.to_pixels(draft.unit.corners)), _pen(ink, 1.6))
    shifts = np.unique((copies or draft.unit).shifts, axis=0)
    painter.fillPath(_repeated(faults.overlaps, shifts, view), _faint(_OVERLAP, 170))
    if len(faults.slivers):
        thick = shapely.buffer(faults.slivers, 1.5 / view.scale, quad_segs=1)
        painter.fillPath(_repeated(thick, shifts, view), _OVERLAP)
    start = view.to_pixels(draft.points[0])
    for tip in view.to_pixels(arrow_tips(draft)):
        _paint_arrow(painter, start, tip, ink, QColor(theme.colour("accent")))


def _paint_tiles(
    painter: QPainter, view: Viewport, theme: Theme, draft: Draft, copies: Copies, strength: float
) -> None:
    """Fill tiles by kind, `strength` of the way from the dead colour to the live one."""
    kinds = np.array([draft.kinds.index(tile.kind) for tile in draft.tiles])[copies.tiles]
    dead, live = (theme.palette.colours(kinds, np.full(len(kinds), n, np.uint8)) for n in (0, 1))
    colours, corners = mixed(dead, live, strength), view.to_pixels(copies.corners)
    with_smoothing = painter.renderHints()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # outlines cover the steps
    for colour in np.unique(colours):
        painter.fillPath(path_of(corners[colours == colour]), QColor.fromRgb(int(colour)))
    painter.setRenderHints(with_smoothing)


def _repeated(shapes: Shapes, shifts: Points, view: Viewport) -> QPainterPath:
    """A path in pixels with the shapes at each shift. Their holes are left empty."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shapes)))
    shifts = shifts[np.argsort(np.linalg.norm(shifts, axis=1))][: _MOST_SHADED // (len(rings) or 1)]
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for ring in rings:
        path.addPath(path_of(view.to_pixels(shapely.get_coordinates(ring) + shifts[:, None])))
    return path


def _paint_arrow(
    painter: QPainter, start: Points, tip: Points, ink: QColor, accent: QColor
) -> None:
    along = (tip - start) / max(math.dist(start, tip), 1e-9)
    across, neck = np.array([-along[1], along[0]]), tip - 20 * along
    painter.setPen(_pen(ink, 2.5))
    painter.drawLine(QPointF(*start), QPointF(*neck))
    head = np.array([[tip - 6 * along, neck + 6 * across, neck - 6 * across]])
    painter.fillPath(path_of(head), ink)
    _paint_dot(painter, tip, 7, ink, accent)


def paint_preview(painter: QPainter, view: Viewport, theme: Theme, preview: ToolPreview) -> None:
    """Light up the outlines and dots that show what a click would do."""
    accent, ink = QColor(theme.colour("accent")), QColor.fromRgb(theme.palette.ink)
    for outline in preview.outlines:
        path = path_of(view.to_pixels(outline)[None])
        painter.fillPath(path, _faint(accent, 60))
        painter.strokePath(path, _pen(QColor.fromRgb(theme.palette.highlight), 4))
    for dot in preview.dots:
        _paint_dot(painter, view.to_pixels(dot), 5, accent, ink)


def _paint_dot(painter: QPainter, pixel: Points, radius: float, rim: QColor, fill: QColor) -> None:
    painter.setPen(QPen(rim, 2))
    painter.setBrush(fill)
    painter.drawEllipse(QPointF(*pixel), radius, radius)


def polygon_icon(sides: int, theme: Theme) -> QIcon:
    ratio = 3
    pixmap = QPixmap(ratio * ICON_SIZE, ratio * ICON_SIZE)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    outline = -regular_polygon(sides, None)
    outline -= (outline.min(axis=0) + outline.max(axis=0)) / 2
    outline = (0.5 + 0.43 * outline / abs(outline).max()) * ICON_SIZE
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path_of(outline[None]), _pen(QColor(theme.colour("text")), 1.5))
    return QIcon(pixmap)


def _pen(colour: QColor, width: float) -> QPen:
    pen = QPen(colour, width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


def _faint(colour: QColor, alpha: int) -> QColor:
    """A colour with this opacity, out of 255."""
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)
