import gzip
import json
import re
from base64 import b64decode
from dataclasses import replace
from itertools import product

import pytest
from discs import GLIDER
from figure_reading import Svg, live_colour
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton
from solids import CUBE_GLIDER
from specimens import BLOCK, from_library, life

from tessellife.app import figure
from tessellife.app.gui.figures.form import FigureForm
from tessellife.app.gui.settings import SettingsFile
from tessellife.core import Torus, search_soups
from tessellife.core.editing.area import Area
from tessellife.patterns import save_census
from tessellife.patterns.formats import read_contents
from tessellife.tilings import get_tiling


def open_form(user):
    user.window.commands["figure"].trigger()
    return user.dialog(FigureForm)


@pytest.fixture
def form(user):
    user.show(from_library("square/glider"))
    user.wait_until(lambda: user.pane.verdict.verdict)
    return open_form(user)


def show(form, text):
    form.content.activated.emit(form.content.findText(text))


def exported(user, form, path):
    user.will_name_file(path)
    form.accept()
    user.wait_until(lambda: user.window.banner.message.text() == f"The figure is in {path.name}.")
    return Svg(path)


def colours_of(image):
    points = product(range(0, image.width(), 9), range(0, image.height(), 9))
    return {image.pixelColor(x, y).getRgb()[:3] for x, y in points}


def clipboard_colours(user):
    user.wait_until(lambda: not QApplication.clipboard().image().isNull())
    image = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    return colours_of(image)


def test_the_form_writes_the_strip_that_it_was_asked_for(user, form, tmp_path):
    form.caption.setText("<b>Glider")
    user.will_name_file(tmp_path / "strip")
    form.accept()
    user.wait_until(lambda: user.window.banner.message.text() == "The figure is in strip.svg.")
    svg = Svg(tmp_path / "strip.svg")
    assert svg.texts == ["(a)", "(b)", "(c)", "(d)", "<b>Glider"]
    assert len(svg.tiles(3)) == 5


def test_the_preview_follows_the_fields(user, form):
    def shows(colour):
        image = form.preview.grab().toImage()
        return colour in colours_of(image)

    user.wait_until(lambda: shows(live_colour()))
    form.theme.setCurrentText("Dark")
    user.wait_until(lambda: shows(live_colour(theme="dark")))
    form.file_format.setCurrentText("GIF animation")
    user.wait_until(form.preview.movie)
    assert form.preview.movie().frameCount() == 4


def test_the_form_previews_and_writes_a_far_hyperbolic_ship(user, tmp_path):
    user.show(GLIDER.after(1000))
    form = open_form(user)
    assert not any(each.isVisible() for each in (form.layers, form.turn, form.millimetres))
    user.wait_until(lambda: live_colour() in colours_of(form.preview.grab().toImage()))
    form.generations.setText("0")
    assert len(exported(user, form, tmp_path / "a.svg").root.findall(".//*[@class='live']/*")) == 10


def test_the_form_stays_open_on_a_bad_width_or_when_no_file_is_chosen(form):
    form.across.setValue(3)
    form.accept()
    assert form.isVisible() and "width must be" in form.problem.text()
    form.across.setValue(300)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    form.accept()
    assert form.isVisible()


def test_a_refusal_is_explained_and_writes_nothing(user, form, tmp_path):
    form.file_format.setCurrentText("PDF drawing")
    form.across.setValue(20_000)
    user.will_name_file(tmp_path / "wide.pdf")
    form.accept()
    assert "14,400 a side" in user.answer("OK")
    assert not (tmp_path / "wide.pdf").exists()


def test_cancel_stops_a_long_figure(user, form, tmp_path):
    form.generations.setText("0-999000000/1000000")
    user.will_name_file(tmp_path / "long.svg")
    form.accept()
    progress = user.dialog(QProgressDialog)
    with user.qtbot.waitSignal(progress.destroyed):
        progress.findChild(QPushButton).click()
    assert not list(tmp_path.glob("*long*"))


def test_any_generations_take_the_users_own_labels(user, form, tmp_path):
    form.generations.setText("0, 22, x")
    form.accept()
    assert "is not a generation" in form.problem.text()
    form.generations.setText("0, 22, 51")
    form.labels.setCurrentText("Own text")
    form.own_labels.setText("Start; <i>Later; End")
    assert form.sizeHint().width() < 1300 and form.sizeHint().height() < 680
    assert exported(user, form, tmp_path / "a.svg").texts == ["Start", "<i>Later", "End"]


def test_a_plate_of_the_tabs_names_each_in_order(user, tmp_path):
    user.show(from_library("square/glider"))
    user.opener.new_tab()
    user.show(from_library("penrose-kite-dart/bat"))
    form = open_form(user)
    show(form, "All open tabs")
    user.wait_until(lambda: form.content.currentText() == "All open tabs")
    texts = exported(user, form, tmp_path / "a.svg").texts
    assert texts == ["Glider", "l-q4-5", "Bat", "kd-p4-14-6"]


@pytest.mark.parametrize("choice", ["The Search tab’s census", "Files or a census…"])
def test_a_plate_of_a_census_shows_every_object_commonest_first(user, tmp_path, choice):
    census, path = search_soups(get_tiling("square"), "Life", 5, workers=1), tmp_path / "c.json"
    save_census(census, path)
    if choice.startswith("Files"):
        form = open_form(user)
        user.will_name_file(path)
    else:
        user.window.search_panel.soups.read(path)
        user.wait_until(lambda: user.window.search_panel.soups.summary)
        form = open_form(user)
    show(form, choice)
    codes = [text for text in exported(user, form, tmp_path / "a.svg").texts if text[:2] == "l-"]
    assert codes == [find.code for find in census.objects]


def test_both_ways_of_copying_an_image_use_the_chosen_colours(user, form):
    QApplication.clipboard().clear()
    form.theme.setCurrentText("Dark")
    form.copy.click()
    assert live_colour(theme="dark") in clipboard_colours(user)
    form.reject()
    user.keys("Ctrl+Shift+C")
    assert live_colour(theme="dark") in clipboard_colours(user)


def test_the_look_outlasts_the_window_and_the_words_stay_with_their_pattern(user, form, tmp_path):
    form.theme.setCurrentText("Print (black and white)")
    form.generations.setText("0, 9")
    form.reject()
    form = open_form(user)
    assert (form.theme.currentText(), form.generations.text()) == (
        "Print (black and white)",
        "0, 9",
    )
    form.reject()
    path = tmp_path / "home" / "settings.json"
    user.wait_until(lambda: SettingsFile(path).settings.figure == {"theme": "print"})
    assert json.loads(path.read_text())["version"] == 2
    user.show(from_library("square/block"))
    form = open_form(user)
    assert (form.theme.currentText(), form.generations.text()) == ("Print (black and white)", "")


def test_damaged_remembered_fields_take_their_defaults(start_window, tmp_path):
    figure = {"theme": ["x"], "format": "bmp", "width": 10**30, "outlines": "no", "columns": 3}
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps({"version": 1, "figure": figure}))
    user = start_window()
    form = open_form(user)
    assert (form.theme.currentText(), form.file_format.currentText()) == ("Light", "SVG drawing")
    assert (form.across.value(), form.columns.value()) == (0, 3) and form.outlines.isChecked()


def rows_shown(form):
    labels = (
        form.rows.itemAt(n, form.rows.ItemRole.LabelRole) for n in range(form.rows.rowCount())
    )
    return [item.widget() for item in labels if item and item.widget().isVisible()]


def test_no_format_clips_the_forms_labels(user, form):
    for index in range(form.file_format.count()):
        form.file_format.setCurrentIndex(index)
        QApplication.processEvents()
        for label in rows_shown(form):
            assert label.width() >= label.sizeHint().width(), label.text()
            assert form.preview.geometry().right() < label.x()
            assert label.geometry().right() < label.buddy().x()


def test_sharing_a_web_page_asks_only_what_applies_and_finds_the_whole_loop(user, tmp_path):
    user.show(from_library("square/glider").with_bounds(Torus(8, 8)).changed(name=""))
    user.save_to(tmp_path / "crash.tlife")
    user.wait_until(lambda: user.pane.simulation.path)
    user.wait_until(lambda: user.pane.verdict.verdict)
    form = open_form(user)
    form.across.setValue(3)  # too narrow, but nothing to a page
    form.reject()
    user.window.commands["web page"].trigger()
    form = user.dialog(FigureForm)
    assert form.windowTitle() == "Share as a Web Page"
    names = [label.text() for label in rows_shown(form)]
    assert names == ["Show", "Format", "Generations", "Frames a second", "Caption"]
    user.will_name_file(tmp_path / "glider")
    form.accept()
    user.wait_until(lambda: user.window.banner.message.text() == "The web page is in glider.html.")
    text = (tmp_path / "glider.html").read_text("utf-8")
    film = json.loads(gzip.decompress(b64decode(re.search('id="film".*?>(.*?)<', text)[1])))
    assert film["lap"] == len(film["frames"]) == 32 and "<title>crash<" in text
    assert open_form(user).file_format.currentText() == "SVG drawing"


def test_copy_for_a_forum_credits_and_identifies_the_pattern_or_the_selection(user):
    def post():
        QApplication.clipboard().clear()
        user.window.commands["forum"].trigger()
        user.wait_until(QApplication.clipboard().text)
        return QApplication.clipboard().text()

    glider = from_library("square/glider")
    pair = (glider | from_library("square/block").moved(-20, 0)).changed(name="Two", author="Me")
    user.show(pair)
    assert post().startswith("[b]Two[/b], by Me\nSettles at generation 0 into 2 objects")
    user.pane.editor.selector.select(Area.rectangle(glider.extent()))
    assert (text := post()).startswith("[b]Part of Two[/b], by Me\nGlider: period 4")
    assert read_contents(text.encode()).pattern.live == glider.live


def test_a_flat_pattern_is_offered_nothing_of_three_dimensions(user, form):
    assert form.file_format.findData("stl") < 0
    assert not user.window.commands["model"].isVisible()
    assert not any(each.isVisible() for each in (form.layers, form.turn, form.millimetres))


def test_a_figure_of_cubes_starts_as_on_screen_and_a_model_asks_only_its_size(user, tmp_path):
    user.show(CUBE_GLIDER)
    canvas = user.pane.canvas
    orbit = replace(canvas.camera.orbit, yaw=100, pitch=-20, cut_axis=2, cut_layer=0)
    canvas.set_camera(replace(canvas.camera, orbit=orbit))
    user.window.commands["copy image"].trigger()
    assert sum(blue > red + 50 for red, _, blue in clipboard_colours(user)) > 10
    form = open_form(user)
    form.generations.setText("0")
    assert (form.turn.value(), form.tilt.value()) == (100, -20)
    form.turn.setValue(0)
    form.tilt.setValue(90)
    cut = exported(user, form, tmp_path / "cut.svg")
    figure(CUBE_GLIDER, angle=(0, 90)).save(tmp_path / "whole.svg")
    left, whole = (
        {face.get("points") for face in svg.root.findall(".//{*}polygon")}
        for svg in (cut, Svg(tmp_path / "whole.svg"))
    )
    assert left & whole and len(left) < len(whole)

    form = open_form(user)
    form.layers.setChecked(True)
    assert not form.turn.isVisible()
    form.file_format.setCurrentIndex(form.file_format.findData("gif"))
    assert not form.layers.isChecked() and "100 frames" in form.generations.placeholderText()
    form.reject()
    user.window.commands["model"].trigger()
    form = user.dialog(FigureForm)
    assert form.millimetres.isVisible()
    assert not any(each.isVisible() for each in (form.layers, form.caption, form.theme, form.copy))
    form.millimetres.setValue(84)
    user.will_name_file(tmp_path / "glider")
    form.accept()
    user.wait_until(
        lambda: "glider.stl: 44.0 × 84.0 × 64.0 mm" in user.window.banner.message.text()
    )


def test_show_says_that_it_has_the_selection_and_offers_the_whole_pattern(user, tmp_path):
    user.show(life(BLOCK) | life(BLOCK, 9, 0))
    user.keys("S")
    user.stroke((0.5, 0.5))
    form = open_form(user)
    assert form.content.currentText() == "The selection"
    show(form, "The whole pattern")
    user.wait_until(lambda: form.content.currentText() == "The whole pattern")
    assert len(exported(user, form, tmp_path / "both.svg").tiles(0)) == 8


def test_a_caption_heads_the_page_of_a_pattern_with_no_name(tmp_path):
    figure(life(BLOCK), caption="My block").save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert ">My block</h1>" in page and ">My block</p>" not in page
