"""The Search tab and the exact search's commands on a hyperbolic tiling."""

from discs import HEPTAGONS, far_path
from search_driver import click_row, opening, press, run_to_end, search_tab

from tessellife.core import Pattern, identify
from tessellife.core.editing.listing import Listing
from tessellife.tilings.hyperbolic.motion import Flag, Pose


def test_only_the_searches_that_suit_a_disc_are_offered_and_their_finds_open(user):
    panel = search_tab(user, "Random soups", "{7,3}", "B2/S34")
    offered = {panel.kind.itemData(n) for n in range(panel.kind.count())} - {None}
    assert offered == {"soups", "shapes", "exact", "rules", "sweep"}
    assert panel.page.settings.value("size") == 40
    panel.page.settings.fill(soups=10)
    run_to_end(user, panel.go)
    assert "Glider" in [card.title for card in panel.page.gallery.cards]

    panel = search_tab(user, "Small shapes")
    panel.page.settings.fill(cells=2)
    run_to_end(user, panel.go)
    press(panel.page.show_table)
    pair = opening(user, lambda: click_row(panel.page.table, 1, double=True))
    assert identify(pair).period == 2


def test_a_sweep_takes_titles_that_hold_commas(user):
    panel = search_tab(user, "Density sweep")
    panel.page.settings.fields["tilings"].line.setText("Hyperbolic {7,3}, {6,4}")
    panel.page.settings.fill(soups=1, size=12)
    run_to_end(user, panel.go)
    names = [rule.tiling.name for rule in panel.page.summary.search.rules]
    assert names == ["hyperbolic-7-3", "hyperbolic-6-4"]


def test_a_far_selection_is_made_stable(user):
    pair = Pattern.from_cells(HEPTAGONS, "B3/S23", [(), (0,)])
    far = Flag(Pose.of(HEPTAGONS.checked([far_path(HEPTAGONS, 300)])[0]).cell)
    cells = HEPTAGONS.carried(pair.live.cells(), Pose().cell, far)[0]
    user.show(pair.with_cells(cells))
    user.pane.editor.selector.select(Listing.around(HEPTAGONS, cells))
    user.window.commands["stabilise"].trigger()
    user.wait_until(lambda: "1 cell added" in user.window.banner.message.text())
    assert identify(user.pattern()).behaviour == "still life"


def test_the_exact_search_speaks_of_shifts_and_cubes_only_where_they_apply(user):
    for tiling, rule, words in [
        ("cubic", "Life 4555", {"shift", "cubes"}),
        ("{4,5}", "B346/S147", set()),
        ("square", "Life", {"shift"}),
    ]:
        note = search_tab(user, "Exact search", tiling, rule).page.note.text()
        assert {word for word in ("shift", "cubes") if word in note} == words
