import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tessellife.app.document.scenes import SCENES
from tessellife.app.gui.commands.keys import with_keys
from tessellife.app.gui.commands.scenes import ScenesDialog
from tessellife.app.gui.forms import TableForm

LEFT = Qt.MouseButton.LeftButton


def test_more_states_bring_a_palette_to_draw_them_with(user):
    window = user.window
    assert window.state_picker.isHidden()
    window.rule_panel.states.setValue(4)
    user.settle()
    assert window.rule_panel.field.text() == "23/3/4"
    for state in (1, 2, 3):
        QTest.mouseClick(window.state_picker.swatches.button(state), LEFT)
        user.click_cells((state, 0, 0))
    assert user.pattern().states.tolist() == [1, 2, 3]
    assert len({user.colour_at((x + 0.5, 0.5)) for x in range(4)}) == 4
    user.type_into(window.rule_panel.field, "Life")
    user.settle()
    user.click_cells((5, 0, 0))
    assert user.live() == {(1, 0, 0), (5, 0, 0)}


def test_a_wrong_table_stays_in_its_form_and_a_right_one_becomes_the_rule(user):
    QTest.mouseClick(user.window.rule_panel.table, LEFT)
    form = user.dialog(TableForm)
    form.text.setPlainText("3 states\n1 -> 7")
    form.accept()
    assert form.isVisible() and "there is no 7" in form.problem.text()
    form.text.setPlainText("3 states\n1 -> 2  # ages")
    form.accept()
    assert str(user.pattern().rule) == "3 states; 1 -> 2"


@pytest.mark.parametrize("number", range(len(SCENES)), ids=[scene.title for scene in SCENES])
def test_a_scene_plays_at_one_click(user, number):
    user.keys("Shift+F1")
    QTest.mouseClick(user.dialog(ScenesDialog).buttons[number], LEFT)
    user.wait_until(lambda: user.frame().pattern.generation and user.frame().population)
    assert user.window.banner.message.text() == with_keys(SCENES[number].what_to_watch)
    assert user.simulation.setup.tiling == SCENES[number].start().tiling


def test_the_scenes_fit_a_small_screen(user):
    user.keys("Shift+F1")
    dialog = user.dialog(ScenesDialog)
    size = dialog.sizeHint()
    assert size.width() <= 1300 and size.height() <= 700
    assert dialog.height() == size.height()


def test_the_library_is_grouped_by_behaviour_and_searched_by_period(user):
    panel = user.window.library_panel
    panel.groups.activated.emit(panel.groups.findText("Still lifes", Qt.MatchFlag.MatchStartsWith))
    assert {card.subject.behaviour for card in panel.gallery.cards} == {"still life"}
    QTest.keyClicks(panel.search, "penrose period 15")
    assert {card.subject.period for card in panel.gallery.cards} == {15}
    assert "Dancer" in [card.title for card in panel.gallery.cards]
