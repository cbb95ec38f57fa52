import csv
import multiprocessing
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from search_driver import click_row, opening, press, run_to_end, search_tab

from tessellife.app.gui.details import DetailsDialog
from tessellife.app.gui.dialogs import Form
from tessellife.app.gui.search.finds import census_in_words
from tessellife.app.searches.kinds.histograms import bars_of
from tessellife.core import identify
from tessellife.core.search.soups.search import search_soups
from tessellife.patterns.searches.census_files import load_census, save_census
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
ENDLESS = 10**8


def soups_searched(user, soups, tiling="square", rule="Life", size=25):
    panel = search_tab(user, "Random soups", tiling, rule)
    panel.soups.settings.fields["soups"].setValue(soups)
    panel.soups.settings.fields["size"].setValue(size)
    run_to_end(user, panel.go)
    return panel.soups


def start_endless_search(user):
    panel = search_tab(user)
    panel.soups.settings.fields["soups"].setValue(ENDLESS)
    panel.soups.settings.fields["size"].setValue(25)
    user.keys("Ctrl+F")
    user.wait_until(lambda: panel.soups.summary)
    return panel


def counts(page):
    return {find.identifier: find.occurrences for find in page.summary.rows}


def test_the_gallery_shows_the_census_and_opens_a_find_and_its_soup(user):
    page = soups_searched(user, 100)
    run_to_end(user, page.search_more)
    census = search_soups(SQUARE, "Life", 200, size=25, workers=1)
    assert counts(page) == census.counts
    shown = [card.subject.occurrences for card in page.gallery.cards]
    assert shown == sorted(census.counts.values())
    page.grouping.actions()[1].trigger()
    assert sorted(card.title for card in page.gallery.cards) == sorted(
        {find.code for find in census.objects}
    )
    page.grouping.actions()[0].trigger()
    page.order.setCurrentText("Longest period")
    row = [card.title for card in page.gallery.cards].index("Glider")
    assert page.gallery.cards[0].period == max(find.period for find in census.objects)

    found = opening(user, lambda: click_row(page.gallery, row, double=True))
    assert identify(found).objects[0].identifier == "xq4_153"
    soup = opening(user, page.open_soup.trigger)
    assert "xq4_153" in [each.identifier for each in identify(soup).objects]
    page.show_plots.trigger()
    for plot in page.plots.plots.values():
        assert plot.isVisible() and sum(count for _, count in plot.bars) == 200
    assert not page.plots.grab().isNull()


def test_a_census_shows_codes_and_is_filtered_by_name_code_or_period(user):
    page = soups_searched(user, 30)
    everything = [card.title for card in page.gallery.cards]
    assert all(card.subject.code in card.title + card.subtitle for card in page.gallery.cards)
    for text, wanted in {"GLIDER": ["Glider"], "l-p2-5-3": ["Blinker"], "zzz": []}.items():
        user.type_into(page.filter, text)
        assert [card.title for card in page.gallery.cards] == wanted
        assert page.shown.text() == f"{len(wanted)} of {len(everything)}"
    user.type_into(page.filter, "period 2")
    assert {card.period for card in page.gallery.cards} == {2}
    page.filter.clear()
    assert [card.title for card in page.gallery.cards] == everything


def test_spaceships_are_counted_in_the_summary_and_can_be_listed_first(user):
    page = soups_searched(user, 30)
    assert "including 1 kind of spaceship" in page.note.text()
    assert page.gallery.cards[0].title != "Glider"
    page.order.setCurrentText("Ships first")
    assert page.gallery.cards[0].title == "Glider"
    click_row(page.gallery, 0)
    assert not page.keep.isEnabled() and "already, as “Glider”" in page.keep.toolTip()
    ship = page.gallery.selected
    rows = [ship, *(ship._replace(behaviour=each) for each in ("puffer", "gun", "puffer"))]
    words = census_in_words(replace(page.summary, rows=rows), 0)
    assert "including 1 gun, 2 puffers and 1 kind of spaceship." in words


def test_a_search_that_is_slow_to_start_says_why(user, monkeypatch):
    monkeypatch.setattr("tessellife.app.gui.search.panel._SLOW_START_MS", 0)
    monkeypatch.setattr("tessellife.app.gui.search.run.Run.start", lambda run: None)
    panel = search_tab(user)
    press(panel.go)
    user.wait_until(lambda: "only the first time" in panel.status.text())
    panel.run.ended.emit()


def test_a_find_is_new_until_it_is_kept_and_again_once_it_is_removed(user):
    page, shelf = soups_searched(user, 30, rule="B38/S23"), user.window.library_panel
    click_row(page.gallery, 0)
    assert page.gallery.cards[0].badge == "new"
    opening(user, lambda: page.gallery.opened.emit(page.gallery.selected))
    press(page.keep)
    QTest.keyClicks(user.dialog(Form).focusWidget(), "<b>Mine</b>\r")
    user.wait_until(lambda: page.gallery.cards[0].title == "<b>Mine</b>")
    user.wait_until(lambda: user.titles() == ["<b>Mine</b>"])
    run_to_end(user, user.window.search_panel.go)
    assert page.gallery.cards[0].subject.name == "<b>Mine</b>"
    assert not page.gallery.cards[0].badge

    user.window.tabs.setCurrentWidget(shelf)
    kept = opening(user, lambda: click_row(shelf.gallery, 0))
    assert identify(kept).objects[0].identifier == page.gallery.cards[0].subject.identifier
    path = shelf.gallery.selected.path
    press(shelf.remove)
    assert "<b>Mine</b>" in user.answer("Remove")
    assert not path.exists() and page.gallery.cards[0].badge == "new"
    click_row(shelf.gallery, 0)
    assert not shelf.remove.isVisible()


def test_stop_keeps_every_soup_and_resuming_counts_none_twice(user, tmp_path):
    panel = start_endless_search(user)
    page = panel.soups
    assert panel.go.text() == "Stop" and f"of {ENDLESS:,} soups" in panel.status.text()
    run_to_end(user, panel.go)
    (checkpoint,) = (tmp_path / "home" / "searches" / "soups").glob("*.json")
    stopped_at = page.summary.done
    assert load_census(checkpoint).soups == stopped_at
    press(page.resume)
    user.wait_until(lambda: page.summary.done != stopped_at)
    run_to_end(user, panel.go)
    assert page.summary.done > stopped_at
    assert counts(page) == search_soups(SQUARE, "Life", page.summary.done, size=25).counts


def test_a_census_with_outdated_measures_says_so_and_is_run_again(user, tmp_path):
    folder = tmp_path / "home" / "searches"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(
        Path(__file__).parents[3] / "data" / "version-1-census.json",
        folder / "square-d53812f64554-8.json",
    )
    page = search_tab(user).soups
    user.wait_until(lambda: page.summary)
    assert page.summary.done == 6 and "earlier release" in page.warning.text()
    run_to_end(user, page.resume)
    assert page.warning.isVisible() and "runs its 6 soups again" in page.warning.text()
    fresh = search_soups(SQUARE, "Life", 8, size=64, seed=3, workers=1)
    assert load_census(page.summary.file).distributions == fresh.distributions


def test_a_search_ends_with_its_window_and_comes_back_with_the_next(start_window, monkeypatch):
    monkeypatch.undo()  # so that this window stops the spare process too
    first = start_window()
    seen = start_endless_search(first).soups.summary.done
    first.window.close()
    first.window.shut_down()
    assert not [each for each in multiprocessing.active_children() if "Spawn" in each.name]
    second = start_window()
    page = search_tab(second).soups
    second.wait_until(lambda: page.summary)
    assert page.summary.done >= seen and page.summary.total == ENDLESS
    assert page.resume.isVisible() and page.resume.text().startswith("Resume")


def test_a_damaged_checkpoint_is_set_aside_and_its_search_runs_again(start_window, tmp_path):
    first = start_window()
    page = soups_searched(first, 20)
    before = counts(page)
    (checkpoint,) = (tmp_path / "home" / "searches" / "soups").iterdir()
    checkpoint.write_text("{")
    run_to_end(first, first.window.search_panel.go)
    assert counts(page) == before == load_census(checkpoint).counts
    assert page.warning.isVisible() and f"{checkpoint.name}.damaged" in page.warning.text()

    checkpoint.write_text("")
    (tmp_path / "home" / "library").mkdir()
    (tmp_path / "home" / "library" / "mine.tlife").write_text("")
    second = start_window()
    second.wait_until(second.window.library_panel.notice.isVisible)
    assert "mine.tlife.damaged" in second.window.library_panel.notice.text()
    panel = search_tab(second)
    second.wait_until(panel.problem.isVisible)
    assert f"{checkpoint.name}.damaged-2" in panel.problem.text()
    assert sorted(each.read_text() for each in checkpoint.parent.iterdir()) == ["", "{"]


def test_exploding_soups_are_put_into_words_and_can_be_opened(user):
    page = soups_searched(user, 6, rule="B2/S", size=64)
    warning = "6 soups did not settle within 20,000 generations and 4,128 cells."
    assert page.warning.text().startswith(f"{warning} Try smaller soups")
    with_gun = replace(page.summary, rows=[SimpleNamespace(behaviour="gun")])
    assert page.warning_text(with_gun) == warning
    assert "the 1 of 6 soups that settled left nothing" in census_in_words(
        replace(page.summary, unsettled=5), 0
    )
    assert opening(user, page.open_unsettled.trigger).name == "Soup 0 of seed 0"


def test_a_census_file_opens_and_exports_and_a_bad_one_costs_nothing(user, tmp_path):
    census, path = search_soups(SQUARE, "Life", 20, size=25), tmp_path / "theirs.json"
    save_census(census, path)
    original, panel = path.read_bytes(), search_tab(user)
    page = panel.soups
    user.will_name_file(path)
    page.open_file.trigger()
    user.wait_until(lambda: page.summary)
    (tmp_path / "bad.json").write_text("{")
    page.read(tmp_path / "bad.json")
    user.wait_until(panel.problem.isVisible)
    assert "bad.json" in panel.problem.text() and counts(page) == census.counts

    page.settings.fields["soups"].setValue(10)
    run_to_end(user, page.search_more)
    assert page.summary.done == 30 and path.read_bytes() == original
    for name in ("out.csv", "out.json"):
        user.will_name_file(tmp_path / name)
        page.export.trigger()
        user.wait_until((tmp_path / name).exists)
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert {row["identifier"]: int(row["count"]) for row in rows} == counts(page)
    assert load_census(tmp_path / "out.json").counts == counts(page)


@pytest.mark.parametrize(
    "values", [[], [2, 2, 30], [*range(100), 10**6], [0.01 * n for n in range(40)]]
)
def test_bars_are_few_and_leave_no_soup_out(values):
    bars = bars_of(Counter(values))
    assert len(bars) <= 31 and sum(count for _, count in bars) == len(values)


def test_parts_that_run_alone_are_named_and_listed_last_but_are_not_new(user):
    page = soups_searched(user, 2200, "hexagonal", "B2o3o4m/S2m34oH", size=256)
    cards = page.gallery.cards
    whole = [card for card in cards if not card.subject.parts]
    assert cards[: len(whole)] == whole and len({card.title for card in cards}) == len(cards)
    assert [card.badge for card in cards] == ["new"] * len(whole) + [""] * len(cards[len(whole) :])
    assert f"left {len(whole)} different objects, besides" in page.note.text()
    assert f"The library lacks {len(whole)}, marked" in page.note.text()
    user.type_into(page.filter, "parts h-p14-48-12")
    assert len(page.gallery.cards) == 2
    assert all(card.subtitle.startswith("2 × h-p14-24-6\n") for card in page.gallery.cards)
    click_row(page.gallery, 0)
    QApplication.clipboard().clear()
    user.window.commands["copy"].trigger()
    user.wait_until(lambda: "rule = " in QApplication.clipboard().text())
    page.details.click()
    dialog = user.dialog(DetailsDialog)
    user.wait_until(lambda: dialog.words)
    assert dialog.words["Identifier"] == page.gallery.cards[0].title
    assert dialog.words["Parts that run alone"] == "2 × h-p14-24-6_p65tezma"
