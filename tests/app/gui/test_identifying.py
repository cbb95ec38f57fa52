from dataclasses import replace

import discs
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from search_driver import click_row
from solids import CUBE_GLIDER

from tessellife.app.gui.details import DetailsDialog
from tessellife.app.gui.figures.form import FigureForm
from tessellife.app.gui.panels.objects_panel import object_cards
from tessellife.core import Pattern, identify
from tessellife.core.analysis.description import Description
from tessellife.patterns import LibraryCatalogue
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
GLIDER = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
CARRIER = [(8, 0, 0), (9, 0, 0), (8, 1, 0), (11, 1, 0), (10, 2, 0), (11, 2, 0)]
R_PENTOMINO = [(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)]


def verdict(user):
    user.wait_until(lambda: user.pane.verdict.verdict)
    return user.window.verdict.text()


def test_the_verdict_comes_by_itself_and_an_edit_cancels_it(user):
    user.click_cells(*GLIDER)
    assert verdict(user).splitlines() == [
        "Glider: a period-4 spaceship of 5 cells",
        "It moves south-east at a speed of c/4.",
        "l-q4-5",
    ]
    assert "q4: it moves" in user.window.verdict.code.toolTip()
    user.click_cells(GLIDER[0], GLIDER[1])
    assert user.pane.verdict.verdict is None
    assert verdict(user).startswith("Blinker")


def test_a_late_picture_leaves_the_verdict_standing_but_a_step_back_does_not(user):
    user.click_cells(*GLIDER)
    simulation, live, late = user.simulation, user.pane.verdict, user.simulation.picture
    simulation.send(lambda document: document.playback.run_to(8))
    user.settle()
    live.identify()
    user.wait_until(lambda: live.verdict)
    for frame in late.frame, replace(late.frame, commands_done=simulation.commands_sent):
        simulation.picture = late._replace(frame=frame)
        simulation.picture_changed.emit()
        assert (live.verdict is not None) == (frame is late.frame)


def test_a_selected_object_is_outlined_and_shows_its_gamma_cells(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER + CARRIER))
    user.keys("S")
    user.stroke((7.5, -0.5), (12.5, 3.5))
    assert verdict(user).startswith("Selection: ")
    panel, before = user.window.objects_panel, user.colour_at((8.5, 0.5))
    panel.gallery.chosen.emit(panel.gallery.cards[0].subject)
    user.wait_until(lambda: panel.graph.portrait)
    assert (panel.graph.portrait.live_count, len(panel.graph.portrait.nodes)) == (6, 8)
    assert user.colour_at((8.5, 0.5)) != before


def test_the_objects_of_the_r_pentomino_are_counted_and_can_be_visited(user):
    user.show(Pattern.from_cells(SQUARE, "Life", R_PENTOMINO))
    assert "generation 1,103" in verdict(user)
    panel = user.window.objects_panel
    assert [card.title for card in panel.gallery.cards] == [
        "6 × Glider", "4 × Blinker", "1 × Boat", "1 × Loaf", "1 × Ship", "4 × Beehive", "8 × Block",
    ]  # fmt: skip
    user.window.tabs.setCurrentWidget(panel)
    QTest.mouseClick(panel.jump, Qt.MouseButton.LeftButton)
    assert user.settle().population == 116


def test_the_camera_locks_on_to_a_spaceship_and_a_figure_takes_its_period(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER))
    verdict(user)
    user.keys("T")
    places = []
    for generation in range(1, 7):
        user.keys("Space")
        user.wait_until(lambda: user.frame().pattern.generation == generation)  # noqa: B023
        places.append((user.canvas.camera.x, user.canvas.camera.y))
    assert np.diff(places, axis=0) == pytest.approx(0.25)
    user.keys("Ctrl+E")
    assert user.dialog(FigureForm).generations.text() == "0-3"


def test_the_verdict_changes_as_the_timeline_passes_an_edit(user):
    user.click_cells((0, 0, 0), (1, 0, 0), (2, 0, 0))
    user.keys("Space")
    user.click_cells((8, 0, 0), (9, 0, 0), (8, 1, 0), (9, 1, 0))
    with_block = verdict(user)
    user.keys("Shift+Space")
    assert verdict(user).startswith("Blinker") and verdict(user) != with_block
    user.keys("Space")
    assert verdict(user) == with_block


def test_a_dead_pattern_is_told_so_until_it_is_stepped_back_to_life(user):
    view = user.window.verdict
    user.wait_until(lambda: "Draw some cells" in view.text())
    user.click_cells((0, 0, 0), (1, 0, 0))
    user.keys("Space", "Space", "I")
    user.wait_until(lambda: view.text().startswith("Every cell has died"))
    user.keys("B", "B")
    user.wait_until(lambda: view.text() == "Dies out at generation 1")


def test_an_empty_universe_that_has_run_has_not_died(user):
    user.keys("Space", "I")
    user.wait_until(lambda: "Draw some cells" in user.window.verdict.text())


def test_an_empty_selection_leaves_the_whole_verdict_until_a_ship_flies_in(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER))
    user.keys("S")
    user.stroke((3.1, 3.1), (9.9, 9.9))
    assert verdict(user).startswith("Glider")
    user.simulation.send(lambda document: document.jump(16))
    user.wait_until(lambda: user.window.verdict.text().startswith("Selection: Glider"))


def test_the_tabs_stay_put_and_a_long_verdict_can_be_read_to_its_end(user):
    view, tabs = user.window.verdict, user.window.tabs
    user.wait_until(lambda: "Draw some cells" in view.text())
    place = tabs.geometry()
    view.show_description(Description("A long name " * 20, "and more " * 20, "l-p1-4"))
    user.wait_until(lambda: view.verticalScrollBar().maximum())
    for each in (view.headline, view.detail):
        user.wait_until(lambda: each.height() >= each.heightForWidth(each.width()))  # noqa: B023
    assert tabs.geometry() == place


def test_the_window_says_that_it_is_working_until_the_verdict_comes(user):
    said = []
    user.workspace.verdict_changed.connect(lambda: said.append(user.window.verdict.text()))
    user.click_cells(*GLIDER)
    verdict(user)
    assert said[0].startswith("Working out what it is") and user.window.verdict.progress.isHidden()


def test_the_shapes_of_one_name_in_penrose_ash_share_a_card():
    tiling = get_tiling("penrose-kite-dart")
    cells = tiling.cells_in(-40, -40, 40, 40)
    soup = cells[np.random.default_rng(1).random(len(cells)) < 0.3]
    objects = identify(Pattern.from_cells(tiling, "Life", soup), LibraryCatalogue()).objects
    cards = object_cards(objects)
    assert len(cards) == len({each.name or each.identifier for each in objects}) < len(objects)
    assert sum(len(card.subject.places) for card in cards) == sum(each.count for each in objects)
    order = [(-card.period, card.subject.count) for card in cards]
    assert order == sorted(order)


def test_different_objects_with_one_code_get_a_card_each():
    ship = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (2, 1, 0), (1, 2, 0), (2, 2, 0)]
    cards = object_cards(identify(Pattern.from_cells(SQUARE, "Life", CARRIER + ship)).objects)
    assert [card.title for card in cards] == ["1 × l-p1-6"] * 2
    assert len({card.subtitle for card in cards}) == 2


def details(user, ask):
    ask()
    dialog = user.dialog(DetailsDialog)
    user.wait_until(lambda: dialog.words)
    return dialog


def test_the_verdict_the_objects_and_the_library_lead_to_the_same_details(user):
    window = user.window
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER))
    verdict(user)
    assert not window.findChildren(DetailsDialog)
    (glider,) = identify(user.pattern(), LibraryCatalogue()).objects
    window.library_panel.search.setText("l-q4-5")
    shelf = window.library_panel.gallery
    row = [card.title for card in shelf.cards].index("Glider")
    shelf.setCurrentIndex(shelf.model().index(row, 0))
    window.tabs.setCurrentWidget(window.objects_panel)
    click_row(window.objects_panel.gallery, 0)
    for ask in (
        window.verdict.code.click,
        window.objects_panel.details.click,
        shelf.actions()[-1].trigger,
    ):
        dialog = details(user, ask)
        assert dialog.words == glider.details_in_words() and dialog.objects.isHidden()
        next(each for each in dialog.findChildren(QPushButton) if each.text() == "Copy").click()
        assert QApplication.clipboard().text() == "xq4_153"
        dialog.copy_all.click()
        assert "Maximum rule: B3678/S0235678\n" in QApplication.clipboard().text()
        dialog.close()


def test_the_details_of_a_pattern_that_settles_are_those_of_each_object(user):
    pattern, own = (
        Pattern.from_cells(SQUARE, "Life", R_PENTOMINO),
        user.workspace.shared.own_library,
    )
    dialog = details(user, DetailsDialog(user.window, lambda: pattern, own).show)
    assert dialog.headline.text().startswith("Settles") and dialog.words["Name"] == "Block"
    dialog.objects.setCurrentText("4 × Blinker, xp2_7")
    assert dialog.words["Volatility"].startswith("0.80")


def test_a_glider_of_cubes_is_named_and_has_a_portrait(user):
    user.show(CUBE_GLIDER)
    assert "It moves along (1, 0, 1) at a speed of c/4." in verdict(user)
    panel = user.window.objects_panel
    panel.gallery.chosen.emit(panel.gallery.cards[0].subject)
    user.wait_until(lambda: panel.graph.portrait)
    assert panel.graph.portrait.nodes.shape[1] == 2
    assert np.ptp(panel.graph.portrait.outlines, axis=(0, 1))[1] == 4


def test_a_hyperbolic_glider_far_out_has_a_verdict_a_portrait_and_details(user):
    user.show(discs.GLIDER.after(600))
    assert "It moves at a speed of c/2, which is 2 tiles each period." in verdict(user)
    panel = user.window.objects_panel
    user.window.tabs.setCurrentWidget(panel)
    click_row(panel.gallery, 0)
    user.wait_until(lambda: panel.graph.portrait)
    assert 2 < np.ptp(panel.graph.portrait.nodes, axis=0).max() < 10
    assert len(panel.graph.portrait.outlines) == 10
    assert details(user, panel.details.click).words["Identifier"] == "h7.3-q4-8_3zmpw17z"


def test_a_verdict_on_a_selection_is_dated_once_the_pattern_has_moved_on(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER + CARRIER))
    user.keys("S")
    user.stroke((1.5, 0.5))
    view = user.window.verdict
    user.wait_until(lambda: view.text().startswith("Selection: Glider"))
    user.keys("Space")
    user.wait_until(lambda: view.text().startswith("Selection at generation 0: Glider"))
    user.keys("B")
    user.wait_until(lambda: view.text().startswith("Selection: Glider"))


def test_a_selection_made_in_a_run_is_judged_only_after_a_pause(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER + CARRIER))
    user.keys("S", "Return")
    user.stroke((7.5, -0.5), (12.5, 3.5))
    assert "2 objects" in verdict(user)
    user.keys("Return")
    user.wait_until(lambda: user.window.verdict.text().startswith("Selection: "))
