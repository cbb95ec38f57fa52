"""A figure as pages of coloured shapes and words, which every format draws in its own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...core.marks.states import MARKED, MARKED_ALIVE, START, WALL
from ..views.colours.palette import Palette, mixed, opaque, read_theme, theme_palette
from .depictions.table import depiction_of
from .layout import Layout
from .legend import LegendEntry
from .lettering import printable
from .options import Options
from .panel import Emblems, Panel, PanelStyle, Tiles, emblem_tiles

PLATE_OPACITY = 0.85


@dataclass(frozen=True)
class Inks:
    """A figure's colours, other than those of its tiles."""

    paper: int
    text: int
    outline: int
    frame: int


def _swatches(legend: Sequence[LegendEntry], palette: Palette, emblems: Emblems) -> Iterator[Tiles]:
    """The legend's coloured squares, with their emblems."""
    for (state, _, rule), x, y, size in legend:
        corners = (x, y) + size * np.array([[(0, 0), (1, 0), (1, 1), (0, 1)]], float)
        states = np.array([state], np.uint8)
        if rule:
            yield Tiles(corners, int(palette.for_rule(rule).colours(0 * states, states)[0]), "live")
        else:
            yield Tiles(corners, int(palette.mark_colours[state]), "marks")
            yield from emblem_tiles(corners, states, emblems)


class Page(NamedTuple):
    """One page of a PDF, or one frame of an animation. The other formats have a single page."""

    layout: Layout
    panels: list[Panel]
    swatches: list[Tiles]
    """The legend's coloured squares."""


class Figure:
    """Laid-out pages with their colours and title, ready for any format to draw."""

    def __init__(self, layouts: list[Layout], options: Options, title: str, description: str = ""):
        self.options, self.title = options, printable(title)
        self.description = printable(description)
        self.width, self.height = layouts[0].width, layouts[0].height
        """The size of every page."""
        palette = theme_palette(options.theme)
        text = opaque(read_theme(options.theme)["window"]["text"])
        # The screen's outlines would vanish in print.
        outline, frame = mixed(np.full(2, palette.outline), text, np.array([0.15, 0.45])).tolist()
        self.inks = Inks(palette.dead[0], text, outline, frame)
        emblems: Emblems = {}
        own = read_theme(options.theme).get("figure", {})
        paleness = own.get("paleness", 0)
        if own.get("emblems"):
            paper = self.inks.paper
            emblems = {MARKED_ALIVE: (0.35, paper), MARKED: (0.35, text), START: (0.6, paper)}
            emblems[WALL] = 0.5, text
        self.pages = []
        for layout in layouts:
            style = PanelStyle(
                palette, emblems, paleness, outline, frame, options.outlines, len(layout.places)
            )
            panels = [
                depiction_of(place.phases.pattern, options).panel(place, style)
                for place in layout.places
            ]
            texts = [*layout.texts, *(text for panel in panels for text in panel.texts())]
            swatches = list(_swatches(layout.legend, palette, emblems))
            self.pages.append(Page(replace(layout, texts=texts), panels, swatches))
