import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from search_driver import click_row

from tessellife.app.gui.panels.library.gallery import Card, Gallery, broken_to_fit
from tessellife.core import Pattern
from tessellife.patterns import load
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")


def test_a_live_gallery_keeps_its_place_and_its_selection(user, qtbot):
    def cards(numbers):
        blank = Pattern.from_cells(SQUARE, "Life")
        return [Card(n, str(n), "", "", lambda: blank, n) for n in numbers]

    gallery = Gallery(user.window.thumbnails)
    qtbot.addWidget(gallery)
    gallery.show()
    QAbstractItemModelTester(gallery.model(), gallery)
    gallery.update_cards(cards(range(50)))
    gallery.verticalScrollBar().setValue(500)
    gallery.update_cards(cards(range(60)))
    assert gallery.verticalScrollBar().value() == 500
    click_row(gallery, 10)
    place = gallery.visualRect(gallery.currentIndex())
    for numbers in (range(69, -1, -1), [*range(20, 50), *range(20)]):
        gallery.update_cards(cards(numbers))
        assert gallery.selected == 10 and gallery.visualRect(gallery.currentIndex()) == place


def test_a_long_name_takes_a_second_line_of_its_card(user):
    metrics = user.window.fontMetrics()
    width = metrics.horizontalAdvance("Disconnected still")
    assert broken_to_fit("Chain of 6", metrics, width) == ["Chain of 6"]
    assert broken_to_fit("Disconnected still life of 7", metrics, width) == [
        "Disconnected still",
        "life of 7",
    ]


def test_the_open_tilings_matches_come_first_and_each_names_its_tiling(user):
    user.show(Pattern.from_cells(get_tiling("pythagorean"), "B3/S23"))
    panel = user.window.library_panel
    panel.search.setText("glider")
    is_here = [card.subject.tiling == "pythagorean" for card in panel.gallery.cards]
    assert is_here[0] and not is_here[-1] and is_here == sorted(is_here, reverse=True)
    assert not panel.lack.isVisible()
    panel.search.setText("gosper")
    user.wait_until(lambda: "Squares" in panel.gallery.cards[0].subtitle)
    assert panel.lack.isVisible() and panel.lack.text().startswith("None on this tiling")


def point_at(gallery, row):
    gallery.entered.emit(gallery.model().index(row, 0))


def test_forms_of_one_object_share_a_card_and_each_can_be_opened(user):
    user.show(Pattern.from_cells(get_tiling("penrose-kite-dart"), "B3/S23"))
    gallery = user.window.library_panel.gallery
    titles = [card.title for card in gallery.cards]
    assert titles[:3] == ["Dancer", "Burning ring", "Bat"] and titles.count("Bat") == 1
    assert gallery.cards[2].badge == "3 forms"
    point_at(gallery, 1)
    assert gallery.open.isVisible() and not gallery.turn.isVisible()
    point_at(gallery, 2)
    seen = []
    for _ in range(4):
        seen.append((gallery.turn.text()[:3], gallery.cards[2].subject.path.stem))
        gallery.turn.click()
    assert seen == [("1/3", "bat"), ("2/3", "bat-2"), ("3/3", "bat-3"), ("1/3", "bat")]
    gallery.open.click()
    user.wait_until(lambda: user.simulation.title == "Bat")
    assert user.pattern() == load(gallery.cards[2].subject.path.with_stem("bat-2"))


def test_different_objects_with_one_code_have_cards_that_read_differently(user):
    user.window.library_panel.show_rule(
        Pattern.from_cells(get_tiling("penrose-rhomb"), "Life").rule
    )
    cards = user.window.library_panel.gallery.cards
    assert sum(card.subject.code == "r-p2-12-10" for card in cards) == 3
    assert len({(card.title, card.subtitle) for card in cards}) == len(cards)
    assert "0.4 edges a generation" in cards[0].subtitle
    assert not any("Stepney's catalogue" in card.tip for card in cards)
    assert [card.subject.code for card in cards[-2:]] == ["r-p12-66-12", "r-p12-66-14"]


@pytest.mark.parametrize("way", ["button", "keys"])
def test_a_ship_shows_its_speed_and_is_placed_without_being_opened(user, way):
    gallery = user.window.library_panel.gallery
    user.wait_until(lambda: gallery.cards[1].subtitle.startswith("c/4 spaceship, period 4"))
    if way == "button":
        point_at(gallery, 1)
        gallery.place.click()
    else:
        gallery.setCurrentIndex(gallery.model().index(1, 0))
        QTest.keyClick(gallery, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    user.wait_until(lambda: user.editor.floating.is_active)
    user.hover((3, 3))
    user.keys("Return")
    user.wait_until(lambda: user.titles() == ["Untitled*"])
    assert len(user.live()) == 5
    left, shift, canvas = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, user.canvas
    if way == "button":  # dragged to the canvas
        card = gallery.visualRect(gallery.currentIndex()).topLeft() + QPoint(9, 9)
        QTest.mousePress(gallery.viewport(), left, pos=card)
        corner = gallery.viewport().mapFromGlobal(canvas.mapToGlobal(QPoint(90, 90)))
        QTest.mouseRelease(gallery.viewport(), left, pos=corner)
    else:  # from its menu, and kept floating
        next(each for each in gallery.actions() if each.text() == "Place").trigger()
        user.wait_until(lambda: user.editor.floating.is_active)
        QTest.mouseClick(canvas.viewport(), left, shift, QPoint(90, 90))
    user.wait_until(lambda: len(user.live()) == 10)
    assert user.editor.floating.is_active == (way == "keys")


def test_a_fault_in_drawing_a_thumbnail_is_raised_but_a_bad_pattern_is_not(user, qtbot):
    with qtbot.captureExceptions() as raised:
        user.window.thumbnails.get("bad", lambda: get_tiling("nonsense"), 1, 1)
        user.window.thumbnails.get("faulty", lambda: 1 / 0, 1, 1)
        qtbot.waitUntil(lambda: bool(raised), timeout=30_000)
    assert [each[0] for each in raised] == [ZeroDivisionError]
