import re
from importlib.metadata import version

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from tessellife.app.gui.help.manual import Manual
from tessellife.app.gui.help.pages import DOCS, PAGES, page_html, search, sections


@pytest.fixture
def manual(user):
    user.window.commands["manual"].trigger()
    return user.dialog(Manual)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_shows_the_anchor_of_every_heading_and_no_note_to_developers(page):
    anchors = {section.anchor for section in sections() if section.page == page}
    assert set(re.findall('<a name="(.*?)"', page_html(page))) == anchors
    assert "&lt;!--" not in page_html(page) and 'href="../developers' not in page_html(page)


def test_the_contents_have_the_guide_and_the_reference_with_their_pictures_and_tables(manual):
    parts = [manual.contents.topLevelItem(n) for n in range(manual.contents.topLevelItemCount())]
    assert [part.text(0) for part in parts] == ["Guide", "Reference"]
    assert {DOCS / page for page in PAGES} == {
        *DOCS.glob("guide/*.md"),
        *DOCS.glob("reference/*.md"),
    }
    items = [part.child(n) for part in parts for n in range(part.childCount())]
    for item, page in zip(items, PAGES, strict=True):
        manual.contents.setCurrentItem(item)
        text, document = (DOCS / page).read_text("utf-8"), manual.page.document()
        assert document.toPlainText().startswith(item.text(0))
        assert document.toHtml().count("<table") >= text.count("\n|---")
        for name in re.findall(r"!\[.*?\]\((.*?)\)", text):
            picture = document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name))
            assert 0 < picture.width() <= manual.page.width()


def test_a_link_goes_to_its_heading_on_another_page_and_back_returns(manual):
    manual.page.setSource(QUrl("../reference/identify.md#codes"))
    assert manual.contents.currentItem().text(0) == "Codes"
    top = manual.page.cursorForPosition(manual.page.rect().topLeft())
    assert abs(top.position() - manual.page.toPlainText().index("\nCodes\n")) < 80
    QTest.mouseClick(manual.back, Qt.MouseButton.LeftButton)
    assert manual.page.toPlainText().startswith("Draw and watch")


def test_a_search_puts_the_definition_first_and_marks_the_word(user, manual):
    user.type_into(manual.search, "STATOR")
    assert manual.page.source().fileName() == "glossary.md"
    assert {mark.cursor.selectedText() for mark in manual.page.extraSelections()} == {"stator"}
    assert manual.results.count() > 1 and manual.nothing.isHidden()
    user.type_into(manual.search, "stator zzyzx (")
    assert manual.results.count() == 0 and not manual.nothing.isHidden()


def test_a_search_finds_only_the_beginnings_of_words(manual):
    assert search("descript") and search("--json") and search("B3/S23")
    assert not search("escript")
    manual.page.show_page("guide/drawing.md")
    manual.page.mark(["ilings"])
    assert not manual.page.extraSelections()
    manual.page.mark(["TILIN"])
    assert manual.page.extraSelections()


def test_excerpts_show_no_marks_of_italics_or_of_empty_cells():
    excerpts = " ".join(match.excerpt for match in search("eater"))
    assert "an eater ends" in excerpts and "Find an Eater: Find" in excerpts


def test_a_search_takes_american_spellings():
    assert search("Neighbors color") == search("neighbours colour") != []


def test_a_heading_outranks_a_mention():
    assert search("macrocell")[0].section.title == "Macrocell"


def test_an_open_page_follows_the_theme(user, manual):
    user.window.commands["glossary"].trigger()
    user.window.preferences.switch_theme()
    user.wait_until(lambda: user.window.theme.colour("border") in manual.page.toHtml())
    assert manual.page.toPlainText().startswith("Glossary")


def test_about_gives_the_version_and_the_users_folder(user, tmp_path):
    user.window.commands["about"].trigger()
    said = user.answer("Close")
    assert f"Tessellife {version('tessellife')}" in said and str(tmp_path / "home") in said
