"""Marks in figures, and the legend that names them."""

import pytest
from figure_reading import Svg, frames, pixels
from reading import read_text

from tessellife.app.figures.options import THEMES
from tessellife.app.figures.subjects import Subject
from tessellife.app.views.colours.palette import theme_palette

MARKED = read_text("x = 7, y = 1, rule = LifeHistory\nABCDE.F!")
LEGEND = ["trail", "marked", "marked, alive", "start", "wall"]


@pytest.mark.parametrize("theme", THEMES)
def test_each_mark_has_a_colour_of_its_own_and_a_place_in_the_legend(draw, theme):
    svg = Svg(draw(MARKED, "svg", theme=theme))
    assert (len(svg.tiles()), len(svg.tiles(state="marks")), svg.texts) == (3, 3, LEGEND)
    assert len(svg.tiles(state="emblems")) == (4 if theme == "print" else 0)
    colours = {colour for role in ("dead", "marks", "live") for _, colour in svg.tiles(state=role)}
    assert len(colours) == 7
    assert colours <= set(
        map(tuple, pixels(draw(MARKED, "png", theme=theme)).reshape(-1, 3).tolist())
    )


def test_a_legend_has_only_the_marks_that_some_panel_shows(draw):
    blinker = read_text("x = 3, y = 1, rule = LifeHistory\n3A!")
    assert Svg(draw(blinker, "svg")).texts == []
    assert Svg(draw(blinker, "svg", phases=2, labels="none")).texts == ["trail"]
    plate = [Subject(MARKED, "a"), Subject(blinker, "b")]
    assert Svg(draw(plate, "svg", labels="none")).texts == LEGEND


def test_an_animation_loops_only_once_its_marks_come_round_too(draw):
    blinker = read_text("x = 3, y = 1, rule = LifeHistory\n3A!")
    loop = frames(draw(blinker.after(2), "gif"))
    assert len(loop) == 2
    trail = tuple(theme_palette("light").trail.to_bytes(4, "big")[1:])
    assert all((frame == trail).all(axis=-1).any() for frame in loop)
    assert len(frames(draw(blinker, "gif", width=64))) > 2
