"""A line plot as a file. PDF and PNG need Qt."""

from xml.sax.saxutils import escape

from ..system.qt_libraries import require_qt
from .lettering import FONT_FAMILIES, printable
from .line_plot import FONT_SIZE, Mark, Plot, PlotText, legend_height, marks_of

_WIDTH, _HEIGHT, _MARGIN = 720, 480, 12
_GRID = "#d8d8d8"


def plot_svg(plot: Plot) -> bytes:
    marks, width, height = _page(plot)
    size, families = f'width="{width}" height="{height}"', ", ".join([*FONT_FAMILIES, "sans-serif"])
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">',
        f"<title>{escape(printable(plot.title))}</title>",
        f'<rect {size} fill="#ffffff"/>',
        f'<g transform="translate({_MARGIN} {_MARGIN})" font-family="{families}" '
        f'font-size="{FONT_SIZE}">',
        *map(_element, marks),
    ]
    return "\n".join([*lines, "</g>", "</svg>", ""]).encode()


def plot_pdf(plot: Plot) -> bytes:
    require_qt(needs_display=False)
    from .plot_painting import marks_as_pdf

    return marks_as_pdf(plot.title, *_page(plot), _MARGIN)


def plot_png(plot: Plot) -> bytes:
    require_qt(needs_display=False)
    from .plot_painting import marks_as_png

    return marks_as_png(plot.title, *_page(plot), _MARGIN)


def _page(plot: Plot) -> tuple[list[Mark], int, int]:
    height = _HEIGHT + legend_height(plot)
    return list(marks_of(plot, _WIDTH, height, _GRID)), _WIDTH + 2 * _MARGIN, height + 2 * _MARGIN


def _element(mark: Mark) -> str:
    if isinstance(mark, PlotText):
        place = f'x="{mark.x:.2f}" y="{mark.y:.2f}" text-anchor="{mark.anchor}"'
        return f"<text {place}>{escape(mark.words)}</text>"
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in mark.points)
    if mark.is_filled:
        return f'<polygon points="{points}" fill="{mark.colour}"/>'
    stroke = f'stroke="{mark.colour}" stroke-width="{mark.width:g}"'
    return f'<polyline points="{points}" fill="none" {stroke}/>'
