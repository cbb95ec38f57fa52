"""SVG: a polygon or a path for each tile, grouped by panel and colour, to be easy to edit."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

import numpy as np
import shapely

from ....core.progress import Progress
from ....tilings.arrays import Floats, Points
from ..figure import PLATE_OPACITY, Figure
from ..layout import PageBox, Stroke, Text
from ..lettering import FONT_FAMILIES
from ..panel import BALL_SPOT, BALL_STOPS, Panel, Stack, lit

_ANCHORS = {0: ' text-anchor="start"', 0.5: "", 1: ' text-anchor="end"'}
_LEAST_SAG = 0.005
"""An arc that keeps within so many pixels of its chord is straight, to the digits written."""


def draw(figure: Figure, progress: Progress) -> bytes:
    """The figure as the bytes of an SVG."""
    (layout, panels, swatches), inks = figure.pages[0], figure.inks
    size = f'width="{layout.width}" height="{layout.height}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {layout.width} {layout.height}">',
    ]
    for tag, text in (("title", figure.title), ("desc", figure.description)):
        if text:
            lines.append(f"<{tag}>{escape(text)}</{tag}>")
    lines.append(f'<rect {size} fill="{_hex(inks.paper)}"/>')
    for n, panel in enumerate(panels):
        lines += _panel(figure, panel, f"phase-{n}")
        progress((n + 1) / len(panels))
    for corners, colour, *_ in swatches:
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in corners[0].tolist())
        paint = f'fill="{_hex(colour)}" stroke="{_hex(inks.outline)}"'
        lines.append(f'<polygon class="legend" points="{points}" {paint}/>')
    lines += map(_stroke, layout.strokes)
    families = ", ".join([*FONT_FAMILIES, "sans-serif"])
    lines.append(f'<g font-family="{families}" text-anchor="middle" fill="{_hex(inks.text)}">')
    for panel in panels:
        lines += _labels(panel, inks.paper)
    lines += map(_text, layout.texts)
    return "\n".join([*lines, "</g>", "</svg>", ""]).encode()


def _text(text: Text, style: str = "") -> str:
    words, x, y, height, anchor = text
    place = f'x="{x:.2f}" y="{y:.2f}" font-size="{height:.2f}"{_ANCHORS[anchor]}'
    return f"<text {place}{style}>{escape(words)}</text>"


def _labels(panel: Panel, paper: int) -> Iterator[str]:
    """The lines of SVG for the labels on one panel's pattern."""
    for (x, y, width, height), texts in panel.labels():
        yield '<g class="label" xml:space="preserve">'
        yield (
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
            f'rx="{texts[0].size / 4:.2f}" fill="{_hex(paper)}" fill-opacity="{PLATE_OPACITY}"/>'
        )
        # So that a line which begins in Arabic or Hebrew runs from right to left.
        yield from (_text(text, ' style="unicode-bidi: plaintext"') for text in texts)
        yield "</g>"


def _stroke(stroke: Stroke) -> str:
    """The SVG element for a line or a filled polygon."""
    points, colour = " ".join(f"{x:.2f},{y:.2f}" for x, y in stroke.points), _hex(stroke.colour)
    if stroke.is_filled:
        return f'<polygon points="{points}" fill="{colour}"/>'
    paint = f'fill="none" stroke="{colour}" stroke-width="{stroke.width:g}" stroke-linejoin="bevel"'
    return f'<polyline points="{points}" {paint}/>'


def _panel(figure: Figure, panel: Panel, name: str) -> Iterator[str]:
    """The lines of SVG for one panel's tiles and frame."""
    x, y, width, height = panel.place
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    stroke = (
        f' stroke="{_hex(figure.inks.outline)}" stroke-width="{panel.outline_width:.3g}"'
        ' stroke-linejoin="bevel"'
    )
    yield f'<g id="{name}"{stroke if panel.outline_width else ""}>'
    digits = 2 if panel.tile_pixels >= 2 else 4
    for shapes in panel.tiles():
        if isinstance(shapes, Stack):
            yield from _stack(shapes, name)
            continue
        corners, colour, role, turns, share = shapes
        # Viewers show a seam between touching polygons unless some line covers it.
        seam = f' stroke="{_hex(colour)}" stroke-width="{min(0.6, panel.tile_pixels / 20):.3g}"'
        paint = f'fill="{_hex(colour)}"{"" if panel.outline_width else seam}'
        if panel.outline_width and share != 1:
            paint += f' stroke-width="{share * panel.outline_width:.3g}"'
        yield f'<g class="{role}" {paint}>'
        if turns is None:
            yield from (_polygon(each.round(digits)) for each in _cropped(corners, panel.place))
        else:
            yield from _paths(corners, turns)
        yield "</g>"
    yield "</g>"
    if panel.has_frame:
        yield (
            f'<rect class="frame" {place} fill="none" stroke="{_hex(figure.inks.frame)}" '
            f'stroke-width="{figure.pages[0].layout.frame_width:.3g}"/>'
        )


def _polygon(corners: Points) -> str:
    points = dict.fromkeys(f"{x:.9g},{y:.9g}" for x, y in corners.tolist())
    return f'<polygon points="{" ".join(points)}"/>'


def _paths(corners: Points, turns: Floats) -> Iterator[str]:
    """The SVG element for each tile whose edges are arcs."""
    ends = np.roll(corners, -1, axis=1)
    halves = np.linalg.norm(ends - corners, axis=2) / 2
    is_arc = abs(halves * np.tan(turns / 4)) >= _LEAST_SAG
    radii = np.divide(halves, np.sin(turns / 2), out=np.zeros_like(halves), where=is_arc)
    for tile in np.dstack([radii, ends]).round(2).tolist():
        edges = (
            f"A{abs(r):.7g} {abs(r):.7g} 0 0 {r > 0:d} {x:.7g} {y:.7g}"
            if r
            else f"L{x:.7g} {y:.7g}"
            for r, x, y in tile
        )
        yield f'<path d="M{tile[-1][1]:.7g} {tile[-1][2]:.7g}{"".join(edges)}Z"/>'


def _stack(stack: Stack, name: str) -> Iterator[str]:
    """The lines of SVG for some shapes in order. Balls of one colour share a gradient."""
    corners, colours, edges, width, form = stack
    if not len(corners):
        return
    for colour in np.unique(colours).tolist() if form == "ball" else []:
        spot = 'fx="{}" fy="{}"'.format(*BALL_SPOT)
        stops = (
            f'<stop offset="{at}" stop-color="{_hex(lit(colour, n))}"/>' for at, n in BALL_STOPS
        )
        yield f'<radialGradient id="{name}-{colour:x}" {spot}>{"".join(stops)}</radialGradient>'
    yield f'<g stroke-width="{width:.3g}" stroke-linejoin="bevel">'
    for shape, colour, edge in zip(corners.tolist(), colours.tolist(), edges.tolist(), strict=True):
        paint = f'fill="url(#{name}-{colour:x})"' if form == "ball" else f'fill="{_hex(colour)}"'
        paint += f' stroke="{_hex(edge)}"' if width else ""
        if form == "polygon":
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape)
            yield f'<polygon points="{points}" {paint}/>'
        else:
            (x, y), radius = shape[0], (shape[2][0] - shape[0][0]) / 2
            yield f'<circle cx="{x + radius:.2f}" cy="{y + radius:.2f}" r="{radius:.2f}" {paint}/>'
    yield "</g>"


def _cropped(corners: Points, place: PageBox) -> Iterator[Points]:
    """Tiles cut off at the panel's edge, since some viewers ignore a clipping path."""
    x0, y0, x1, y1 = place.x, place.y, place.x + place.width, place.y + place.height
    is_whole = np.all((corners >= (x0, y0)) & (corners <= (x1, y1)), axis=(1, 2))
    yield from corners[is_whole]
    cut = shapely.intersection(shapely.polygons(corners[~is_whole]), shapely.box(x0, y0, x1, y1))
    yield from (
        shapely.get_coordinates(part) for part in shapely.get_parts(cut) if part.area > 0.01
    )


def _hex(colour: int) -> str:
    return f"#{colour & 0xFFFFFF:06x}"
