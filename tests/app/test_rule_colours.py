"""The colours that rule files ask for."""

import colorsys

import numpy as np
import pytest
from rule_tables import SPREAD, parsed

from tessellife.app.views.colours.colouring import Colouring
from tessellife.app.views.colours.legend import legend_of
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.colours.rule_colours import contrast, legible_colours
from tessellife.core import Pattern

THEMES = ["dark", "light", "print"]


def hue(colour):
    return colorsys.rgb_to_hls(*(colour >> shift & 255 for shift in (16, 8, 0)))[0]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ground", [0x303030, 0xFFFFFF])
def test_any_colour_stands_out_from_the_ground(theme, ground):
    colours = [ground, 0, 0xFFFFFF, *np.random.default_rng(0).integers(2**24, size=100).tolist()]
    grounds = theme_palette(theme).dead
    shown = legible_colours(tuple(enumerate(colours)), grounds)
    assert set(shown) == set(range(1, len(colours)))
    assert min(contrast(colour, grounds[0]) for colour in shown.values()) >= 2


@pytest.mark.parametrize("theme", THEMES)
def test_yellow_stays_yellow_and_white_stays_apart_from_grey(theme):
    colours = (1, 0xFFFF00), (2, 0xFFFFFF), (3, 0x909090)
    yellow, white, grey = legible_colours(colours, theme_palette(theme).dead).values()
    assert hue(yellow) == pytest.approx(1 / 6) and contrast(white, grey) > 2


@pytest.mark.parametrize(("theme", "second"), [("dark", 0xFFFFFFFF), ("light", 0xFF000000)])
def test_the_legend_shows_a_rule_files_colours(theme, second):
    rule = parsed(SPREAD)
    setup = Pattern.from_cells(rule.tiling, rule)
    keys = legend_of(setup, Colouring.STATE, theme_palette(theme))
    assert [key.colours for key in keys] == [[0xFFFF0000], [second]]
