import csv
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox
from specimens import GLIDER, life

from tessellife.app.gui.documents.compare.menu import SoupsForm
from tessellife.core import Pattern, Torus, Universe
from tessellife.patterns import save
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
ROW = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}
R_PENTOMINO = Pattern.from_cells(
    SQUARE, "Life", [(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)], name="R"
)


def open_entry(user, name):
    user.window.library_panel.gallery.chosen.emit(next(e for e in library() if e.name == name))
    user.wait_until(lambda: user.simulation.title == name)


@pytest.mark.parametrize("way", ["new", "file", "library", "find", "tiling", "paste"])
def test_opening_something_never_disturbs_unsaved_work(user, tmp_path, way):
    save(R_PENTOMINO, tmp_path / "r.rle")
    QApplication.clipboard().setText("x = 1, y = 1, rule = B2/S34H\no!")
    user.click_cells(*ROW)
    assert not user.workspace.tabBar().isVisible()
    {
        "new": lambda: user.keys("Ctrl+N"),
        "file": lambda: user.opener.open(tmp_path / "r.rle"),
        "library": lambda: open_entry(user, "Glider"),
        "find": lambda: user.window.search_panel.pattern_chosen.emit(R_PENTOMINO),
        "tiling": lambda: user.choose_tiling("penrose-rhomb"),
        "paste": lambda: user.keys("Ctrl+V"),
    }[way]()
    user.wait_until(user.workspace.tabBar().isVisible)
    assert user.live() != ROW and user.window.isWindowModified() == (way == "paste")
    user.keys("Ctrl+Tab")
    assert user.live() == ROW and user.window.isWindowModified()
    user.keys("Ctrl+Z")
    assert len(user.live()) == 2
    assert not user.window.findChildren(QMessageBox)


def test_browsing_the_library_takes_one_tab(user):
    for name in "Glider", "Acorn", "Blinker":
        open_entry(user, name)
    assert user.titles() == ["Blinker"]


def test_a_stroke_that_is_still_on_its_way_keeps_its_tab(user):
    user.stroke((0.5, 0.5))
    user.opener.open_pattern(R_PENTOMINO)
    user.wait_until(lambda: user.titles() == ["Untitled*", "R"])


def test_files_open_in_order_and_none_twice(user, tmp_path):
    paths = [tmp_path / name for name in ("a.rle", "b&c.tlife", "a.rle")]
    for path in paths:
        save(R_PENTOMINO, path)
    user.opener.open_all(paths)
    user.wait_until(lambda: "open already" in user.window.banner.message.text())
    assert user.titles() == ["a.rle", "b&&c.tlife"] and user.simulation.path == paths[0]


def test_a_hidden_tab_stops_stepping_and_carries_on_when_shown(user):
    user.click_cells(*ROW)
    user.keys(*["+"] * 10, "Return")
    hidden = user.simulation
    user.keys("Ctrl+T")
    generations = []
    for _ in range(2):
        hidden.ask(lambda document: document.universe.generation, generations.append)
        user.qtbot.wait(100)
    user.wait_until(lambda: len(generations) == 2)
    assert generations[0] == generations[1] and user.window.commands["run"].text() == "Run"
    user.keys("Ctrl+Tab")
    user.wait_until(lambda: user.frame().pattern.generation > generations[1])
    assert user.window.commands["run"].text() == "Pause"


def test_a_pattern_too_large_to_open_leaves_the_work_alone(start_window):
    user = start_window(memory_limit=2**20)
    user.click_cells(*ROW)
    user.opener.open_pattern(
        Pattern.from_cells(SQUARE, "Life", [(99 * n, 0, 0) for n in range(9999)])
    )
    assert "memory" in user.answer("OK")
    assert user.titles() == ["Untitled*"] and user.live() == ROW


@pytest.fixture
def comparing(user):
    user.show(R_PENTOMINO)
    user.choose("compare", "With “3-4 Life”")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 2)
    user.settle()
    return user


def frames(user):
    return [pane.simulation.frame for pane in user.workspace.tab.panes]


def generations(user):
    return [frame.pattern.generation for frame in frames(user)]


def test_compared_rules_run_step_and_reset_together_on_one_plot(comparing, tmp_path):
    user = comparing
    user.choose("compare", "With “HighLife”")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 3)
    user.keys("Space", "+", "+", "+")
    user.window.commands["run"].trigger()  # `keys` waits for a rest, which a slow run never takes
    user.wait_until(lambda: generations(user)[0] > 20)
    user.keys("Return")
    (reached,) = set(generations(user))
    plot = user.window.population.plot
    assert plot.isVisible()
    for series, rule in zip(plot.series, ("Life", "B34/S34", "B36/S23"), strict=True):
        expected = Universe.from_pattern(R_PENTOMINO.with_rule(rule)).step_and_count(reached)
        assert list(series.ys) == [5, *expected]

    user.will_name_file(tmp_path / "both")
    user.window.commands["csv"].trigger()
    user.wait_until((tmp_path / "both.csv").exists)
    header, *rows = csv.reader((tmp_path / "both.csv").read_text().splitlines())
    assert header[2] == "population 2: 3-4 Life"
    assert rows[-1] == [str(reached), *(str(frame.population) for frame in frames(user))]

    user.keys("Ctrl+Z")
    user.wait_until(lambda: generations(user) == [1, 1, 1])
    user.keys("Ctrl+R")
    assert generations(user) == [0, 0, 0]


def test_a_side_that_runs_again_under_a_new_rule_is_plotted_up_to_its_edit(comparing):
    user, tab = comparing, comparing.workspace.tab
    tab.control(lambda document: document.jump(20))
    user.settle()
    user.click_cells((-5, -5, 0))
    user.type_into(user.window.rule_panel.field, "B38/S23")
    user.wait_until(lambda: str(user.settle().pattern.rule) == "B38/S23")
    expected = Universe.from_pattern(R_PENTOMINO.with_rule("B38/S23")).step_and_count(19)
    assert list(user.frame().plot[1][:20]) == [5, *expected]


def test_what_is_drawn_at_the_start_of_one_side_appears_on_the_other(comparing):
    user = comparing
    user.click_cells((5, 5, 0))
    user.wait_until(lambda: [frame.population for frame in frames(user)] == [6, 6])
    user.type_into(user.window.rule_panel.field, "Seeds")
    user.settle()
    assert [str(frame.pattern.rule) for frame in frames(user)] == ["B3/S23", "B2/S"]


def test_wire_and_later_edits_outlast_what_is_done_on_a_life_side(comparing):
    user, tab = comparing, comparing.workspace.tab
    life, other = tab.panes

    def wait_for(*populations):
        user.wait_until(lambda: tuple(frame.population for frame in frames(user)) == populations)
        user.settle()

    user.type_into(user.window.rule_panel.field, "Wireworld")
    user.settle()
    user.workspace.draw_in_state(3)
    user.click_cells((4, 0, 0), (4, 1, 0))
    tab.choose(life)
    user.click_cells((-2, 0, 0))
    wait_for(6, 8)
    user.keys("Space")
    user.click_cells((-2, 3, 0))
    edited = user.live()
    tab.choose(other)
    user.type_into(user.window.rule_panel.field, "Seeds")
    user.settle()
    assert "fewer states" in user.workspace.banner.message.text()
    user.type_into(user.window.rule_panel.field, "Wireworld")
    user.settle()
    tab.choose(life)
    assert user.live() == edited
    user.keys("Ctrl+R")
    wait_for(6, 8)


def test_a_change_of_rule_and_its_undo_keep_the_generation_and_the_drawing(comparing):
    user, banner = comparing, comparing.workspace.banner
    user.keys("Space", "Space")
    user.click_cells((-2, 3, 0))
    user.wait_until(lambda: "onto every side" in banner.message.text())
    drawn = user.live()
    user.type_into(user.window.rule_panel.field, "Seeds")
    user.settle()
    assert generations(user) == [2, 2] and user.live() == drawn
    assert "At generation 2" in banner.message.text()
    user.canvas.setFocus()
    user.keys("Ctrl+Z")
    assert generations(user) == [2, 2] and user.live() == drawn
    assert str(user.pattern().rule) != "B2/S"


def test_a_drawing_is_still_unsaved_after_the_side_that_drew_it_is_removed(comparing):
    user, tab = comparing, comparing.workspace.tab
    user.click_cells((5, 5, 0), (6, 6, 0), (7, 7, 0))
    user.wait_until(lambda: [frame.population for frame in frames(user)] == [8, 8])
    user.settle()
    assert [frame.is_modified for frame in frames(user)] == [False, True]
    tab.removal_requested.emit(tab.pane)
    user.answer("Don't Save")
    user.wait_until(lambda: len(tab.panes) == 1 and tab.is_modified)


def test_one_side_s_present_becomes_the_start_of_all(comparing):
    user = comparing
    user.keys("Space", "Space")
    present = user.live()
    user.window.commands["make start"].trigger()
    user.wait_until(lambda: generations(user) == [0, 0])
    user.workspace.tab.choose(user.workspace.tab.panes[0])
    user.wait_until(lambda: user.live() == present)


def test_sides_open_on_one_view_though_one_shows_fewer_cells(user):
    user.open(Path(__file__).parents[2] / "data" / "exchange" / "brain-ship.rle")
    user.choose("compare", "With “Life”")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 2)
    user.settle()
    user.wait_until(lambda: {pane.canvas.camera.y for pane in user.workspace.tab.panes} == {1})
    assert user.titles()[-1] == "brain-ship, compared"
    assert "fewer states" in user.workspace.banner.message.text()


def test_a_side_too_large_to_open_leaves_the_others_and_their_drawing(comparing):
    user, tab = comparing, comparing.workspace.tab
    user.click_cells((5, 5, 0))
    user.workspace.shared = user.workspace.shared._replace(memory_limit=1)
    user.choose("compare", "With “HighLife”")
    assert "memory" in user.answer("OK")
    assert user.workspace.tab is tab and len(tab.panes) == 2 and tab.is_modified
    user.wait_until(lambda: [frame.population for frame in frames(user)] == [6, 6])


def test_esc_stops_a_long_jump_on_every_side_though_one_has_arrived(user):
    glider = life(GLIDER)  # HashLife cannot run a torus
    tab = user.window.comparer.open([glider, glider.with_bounds(Torus(64, 64))], same_start=False)
    user.settle()
    tab.control(lambda document: document.jump(2**50))
    user.wait_until(lambda: generations(user)[0] == 2**50 and frames(user)[1].goal)
    user.keys("Esc")
    assert generations(user)[0] == generations(user)[1] < 2**50


def test_a_click_on_an_object_pauses_a_whole_comparison(comparing):
    user = comparing
    user.keys("S")
    user.workspace.tab.set_running(True)
    user.stroke((1.5, 1.5))
    user.wait_until(lambda: not user.workspace.tab.is_running)


def test_one_camera_can_be_switched_off(comparing):
    user, tab = comparing, comparing.workspace.tab
    left, right = (pane.canvas for pane in tab.panes)
    right.move_camera(right.camera.centred(30, 40))
    assert (left.camera.x, left.camera.y) == (30, 40)
    tab.one_camera.setChecked(False)
    right.zoom(2)
    assert right.camera.scale == 2 * left.camera.scale
    QTest.mouseClick(left.viewport(), Qt.MouseButton.MiddleButton)
    assert user.window.rule_panel.field.text() == "B3/S23"


def test_soups_on_other_tilings_start_with_one_population(user, monkeypatch):
    threads = set()
    monkeypatch.setattr(
        "tessellife.app.gui.documents.compare.menu.get_tiling",
        lambda name: threads.add(threading.current_thread()) or get_tiling(name),
    )
    user.choose("compare", "Soups")
    form = user.dialog(SoupsForm)
    user.wait_until(form.go_button.isEnabled)
    assert threads and threading.main_thread() not in threads
    for choice, title in zip(form.choices[2:], ("Penrose rhombs", "Line"), strict=True):
        choice.setCurrentText(title)
    user.type_into(form.tiles, "400")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 4)
    user.settle()
    assert [frame.population for frame in frames(user)] == [140] * 4
    assert len({frame.pattern.tiling for frame in frames(user)}) == 4


def test_untitled_tabs_keep_their_numbers_and_a_new_tab_takes_the_keyboard(user):
    user.keys("Ctrl+T")
    user.workspace.setCurrentIndex(0)
    user.type_into(user.window.rule_panel.field, "??")
    user.keys("Ctrl+T")
    assert user.titles() == ["Untitled", "Untitled 3", "Untitled 2"]
    user.wait_until(lambda: user.window.focusWidget() is user.canvas)
    assert str(user.pattern().rule) == "B3/S23"


def test_a_tab_that_replaces_an_untitled_one_takes_its_number(user):
    user.keys("Ctrl+T")
    user.show(user.pane.blank())
    assert user.titles() == ["Untitled", "Untitled 2"]
    user.workspace.close_tab(user.workspace.tabs[0])
    user.wait_until(lambda: user.titles() == ["Untitled 2"])
    assert user.window.windowTitle().startswith("Untitled 2")
    user.workspace.close_tab(user.workspace.tab)
    user.wait_until(lambda: user.titles() == ["Untitled"])


def test_tabs_that_do_not_fit_whole_go_into_a_menu_and_untitled_ones_keep_their_numbers(user):
    workspace, bar, more = user.workspace, user.workspace.tabBar(), user.workspace.more_tabs

    def shown():
        QApplication.processEvents()
        visible = [n for n in range(bar.count()) if bar.isTabVisible(n)]
        assert all(bar.rect().contains(bar.tabRect(n)) for n in visible)
        return [bar.tabText(n) for n in visible]

    for _ in range(9):
        user.opener.new_tab()
    assert shown()[-1] == "Untitled 10" and "Untitled" not in shown()
    assert more.isVisible() and more.text().startswith(f"{10 - len(shown())} more")
    more.menu().aboutToShow.emit()
    more.menu().actions()[0].trigger()
    assert shown()[0] == workspace.tab.title == "Untitled"
    workspace.setFixedWidth(200)
    assert shown() == ["Untitled"]
    workspace.close_tab(workspace.tab)
    user.wait_until(lambda: bar.count() == 9)
    assert shown() == [workspace.tab.numbered_title] == ["Untitled 2"]
    workspace.setFixedWidth(600)
    for tab in workspace.tabs[:7]:
        workspace.close_tab(tab)
    user.wait_until(lambda: bar.count() == 2)
    assert shown() == ["Untitled 9", "Untitled 10"] and not more.isVisible()
    user.keys("Ctrl+W")
    user.wait_until(lambda: user.window.windowTitle().startswith("Untitled 10"))


def test_a_new_tab_is_drawn_when_hidden_tabs_follow_it(user):
    workspace, bar = user.workspace, user.workspace.tabBar()
    for _ in range(12):
        user.opener.new_tab()
    workspace.setCurrentIndex(0)
    for _ in range(8):
        user.opener.new_tab()
        QApplication.processEvents()
        assert bar.rect().contains(bar.tabRect(workspace.currentIndex()))
        assert min(bar.tabRect(n).left() for n in range(bar.count()) if bar.isTabVisible(n)) == 0


def test_a_new_empty_universe_takes_up_the_pencil_but_an_opened_pattern_does_not(user):
    user.keys("S")
    user.show(R_PENTOMINO)
    assert user.editor.tool == "select"
    user.window.universe_panel.tiling_chosen.emit(get_tiling("hexagonal"))
    assert user.editor.tool == "draw" and user.window.commands["draw"].isChecked()


def test_the_compare_button_is_not_left_shaded_by_its_menu(user):
    button = user.window.commands.button("compare")
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    user.window.commands.menus["compare"].aboutToHide.emit()
    assert not button.underMouse()
