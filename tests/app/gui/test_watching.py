import subprocess
from shutil import which
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tessellife.app.gui.forms import GenerationForm
from tessellife.app.views.colours.colouring import Colouring
from tessellife.app.views.colours.palette import theme_palette
from tessellife.core import Pattern, Torus
from tessellife.tilings import get_tiling

SQUARE, LEFT = get_tiling("square"), Qt.MouseButton.LeftButton
GLIDER = Pattern.from_cells(SQUARE, "Life", [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)])


def go_to(user, text):
    user.keys("G")
    user.type_into(user.dialog(GenerationForm).field, text)


@pytest.fixture
def edited_run(user):
    """To generation 100, with a cell drawn at 30 and a new rule at 60."""
    user.show(GLIDER)
    go_to(user, "30")
    user.settle()
    user.click_cells((-5, -5, 0))
    go_to(user, "+30")
    user.settle()
    user.type_into(user.window.rule_panel.field, "B36/S23")
    go_to(user, "10^2")
    user.keys("P")
    return user


def test_edits_and_changes_of_rule_are_marked_and_a_click_goes_there(edited_run):
    user, slider = edited_run, edited_run.window.timeline.slider
    assert list(slider.marks) == [(30, ""), (60, "B36/S23")]
    for x, y, expected in (slider.x_of(83), 13, 83), (slider.x_of(30) + 3, 4, 30):
        QTest.mouseClick(slider, LEFT, pos=QPoint(round(x), y))
        assert user.settle().pattern.generation == expected


def test_the_plot_reads_off_the_pointer_and_a_click_goes_there(edited_run):
    user, plot = edited_run, edited_run.window.population.plot
    at = QPoint(round(plot.axes[0].place(30)), 60)
    QTest.mouseMove(plot, at)
    user.wait_until(lambda: plot.readout() == "Generation 30: population 6; edited")
    QTest.mouseClick(plot, LEFT, pos=at)
    assert user.settle().pattern.generation == 30


def test_the_plot_is_exported_as_a_drawing_with_its_words_as_text(edited_run, tmp_path):
    for name in "plot.svg", "plot.pdf", "plot.png":
        edited_run.will_name_file(tmp_path / name)
        edited_run.window.commands["csv"].trigger()
        edited_run.wait_until((tmp_path / name).exists)
    assert (tmp_path / "plot.png").read_bytes()[1:4] == b"PNG"
    words = {text.strip() for text in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()}
    assert {"20", "100"} <= words
    assert any(text.startswith("Population by generation") for text in words)
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")
    if which("pdftotext"):
        text = subprocess.check_output(["pdftotext", tmp_path / "plot.pdf", "-"], text=True)
        assert "Population by generation" in text


def test_a_jump_plots_the_generations_that_it_passes(edited_run):
    assert list(edited_run.window.population.plot.series[0].xs) == list(range(101))


def test_a_mistyped_generation_is_named(user):
    go_to(user, "soon")
    assert "'soon'" in user.dialog(GenerationForm).problem.text()


def test_a_long_way_outlasts_a_save_and_esc_stops_it(user, tmp_path):
    user.show(GLIDER.with_bounds(Torus(64, 64)))
    go_to(user, "2^50")
    user.wait_until(lambda: user.frame().goal)
    user.pane.saver.save_to(tmp_path / "far.tlife")
    user.wait_until(lambda: user.simulation.path)
    saved = user.frame().pattern.generation
    user.wait_until(lambda: user.frame().pattern.generation > saved)
    assert "Going to" in user.window.status.speed.text()
    user.keys("Esc")
    assert user.frame().goal is None and user.frame().population == 5


def test_the_trail_is_every_cell_that_has_been_alive(user):
    user.show(GLIDER)
    visited = set()
    for generation in range(20):
        visited |= user.live()
        user.keys("Shift+T" if generation == 9 else "Space")  # it recalls what came before
    frame = user.frame()
    assert (
        set(map(tuple, frame.pattern.marks.cells.tolist())) | user.live() == visited | user.live()
    )
    assert user.colour_at((1.5, 0.5)) == user.simulation.palette.trail
    assert user.window.timeline.legend.keys[-1].meaning == "trail"
    user.keys(*["["] * 5)
    assert len(np.unique(user.simulation.picture.pixels)) > 2
    user.keys("Ctrl+R")
    assert not len(user.frame().pattern.marks.cells)
    user.keys("Shift+T")
    assert user.frame().pattern.marks is None and not user.window.isWindowModified()


@pytest.mark.parametrize(
    ("rule", "colouring", "meanings"),
    [
        ("Life", Colouring.KIND, ["kite", "dart"]),
        ("Life", Colouring.STATE, ["alive"]),
        ("/2/4", Colouring.STATE, ["state 1", "2", "3"]),
        ("Life", Colouring.AGE, ["age 0 to 16+"]),
        ("Life", Colouring.NEIGHBOURHOOD, ["alive", "8 to 10 neighbours"]),
    ],
)
def test_every_colouring_has_a_legend_with_its_colours(user, rule, colouring, meanings):
    tiling = get_tiling("penrose-kite-dart")
    cell = tiling.cell_at(0.3, 0.2)
    user.show(Pattern.from_cells(tiling, rule, cell))
    user.window.set_colouring(colouring)
    user.wait_until(lambda: user.frame().colouring is colouring)
    keys = user.window.timeline.legend.keys
    assert [key.meaning for key in keys] == meanings
    assert user.colour_at(tiling.centres(cell[None])[0]) in [key.colours[0] for key in keys]


def test_old_cells_stand_out_in_the_dark_theme():
    def luminance(colour):
        channels = np.array([colour >> 16 & 255, colour >> 8 & 255, colour & 255]) / 255
        return channels**2.2 @ (0.2126, 0.7152, 0.0722) + 0.05

    palette = theme_palette("dark")
    assert min(map(luminance, palette.ramp)) / max(map(luminance, palette.dead)) > 4


def test_follow_does_not_carry_over_to_another_pattern(user):
    user.show(GLIDER)
    user.keys("T")
    user.show(GLIDER)
    assert not user.simulation.view_settings.follow
    assert not user.window.commands["follow"].isChecked()


def test_far_out_a_scale_bar_shows_and_the_status_bar_gives_the_zoom(user):
    assert (user.canvas.scale_bar.ruler, user.window.status.zoom.text()) == (None, "24 px a tile")
    user.canvas.zoom(1 / 2400)
    assert (user.canvas.scale_bar.ruler.edges, user.window.status.zoom.text()) == (
        10_000,
        "100 tiles a px",
    )
    user.settle()
    down = {user.colour_at(user.canvas.camera.to_plane(112, y)) for y in range(10, 50)}
    assert len(down) == 2, "the bar crosses the empty ground"


def test_supertiles_are_offered_and_outlined_only_where_a_tiling_has_them(user):
    menu, hats = user.window.commands.menus["supertiles"], get_tiling("hat")
    assert not menu.menuAction().isVisible()
    user.show(Pattern.from_cells(hats, "Life", hats.cells_in(-20, -20, 20, 20)[::40]))
    assert menu.menuAction().isVisible()
    plain, inked = user.simulation.picture.pixels.copy(), []
    menu.aboutToShow.emit()
    for level in (1, 2, 0):
        menu.actions()[level].trigger()
        user.wait_until(lambda level=level: user.frame().supertile_level == level)
        inked.append(np.count_nonzero(user.simulation.picture.pixels != plain))
    assert inked[0] > inked[1] > inked[2] == 0
