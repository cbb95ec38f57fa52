from PySide6.QtTest import QAbstractItemModelTester
from search_driver import click_row

from tessellife.app.gui.panels.library.gallery import Card, Gallery, broken_to_fit
from tessellife.core import Pattern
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
