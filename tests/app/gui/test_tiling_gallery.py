from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from tessellife.app.gui.panels.universe.tiling_gallery import TilingGallery
from tessellife.tilings.registry import space_names


def test_the_gallery_shows_every_tiling_with_its_neighbours_on_a_small_screen(user):
    gallery = user.tiling_gallery()
    cards = gallery.cards
    user.wait_until(lambda: not any(card.picture.image.isNull() for card in cards.values()))
    assert tuple(cards) == space_names() and len(cards) == 33
    assert cards["cubic"].accessibleName() == "Cubes, 26 neighbours"
    assert cards["cairo"].accessibleName() == "Cairo, 7 neighbours"
    assert cards["penrose-rhomb"].picture.neighbours == "7 to 11 neighbours"
    assert cards["truncated-trihexagonal"].picture.neighbours == "4, 6 or 12 neighbours"
    assert [name for name, card in cards.items() if card.isChecked()] == ["square"]
    assert sum(card.y() == cards["square"].y() for card in cards.values()) == 7
    size = gallery.findChild(QScrollArea).widget().sizeHint()
    assert size.width() <= 1300 and size.height() <= 700


def test_a_tiling_can_be_chosen_with_the_keys(user):
    gallery = user.tiling_gallery()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(gallery.focusWidget(), key)
    user.wait_until(lambda: user.simulation.setup.tiling.name == "snub-square")
    assert user.window.universe_panel.title.text() == "Tiling: Snub square"


def test_a_hyperbolic_card_has_its_title_before_its_picture(user, monkeypatch):
    monkeypatch.setattr(TilingGallery, "_start_drawing", lambda gallery: None)
    assert user.tiling_gallery().cards["hyperbolic-7-3"].picture.title == "Hyperbolic {7,3}"


def test_choosing_a_tiling_clears_the_search_of_the_library(user):
    library = user.window.library_panel
    library.search.setText("eater")
    user.choose_tiling("hexagonal")
    user.wait_until(lambda: user.simulation.setup.tiling.name == "hexagonal")
    assert not library.search.text()
    assert all(card.subject.is_on("hexagonal") for card in library.gallery.cards)
