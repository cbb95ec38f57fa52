import math

import pytest

from tessellife.app.document.document import Document, Source
from tessellife.core import Pattern, Torus
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
DIEHARD = [(6, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0), (5, 2, 0), (6, 2, 0), (7, 2, 0)]
PAIR = Pattern.from_cells(SQUARE, "Life", [(0, 0, 0), (1, 0, 0)])


def said(user):
    banner = user.window.banner
    return banner.message.text() if banner.isVisible() else ""


def run_until_it_pauses(user):
    user.workspace.tab.set_running(True)
    user.wait_until(lambda: not user.workspace.tab.is_running)
    return user.settle()


@pytest.mark.parametrize(("speed", "step"), [(1000, 1), (math.inf, 1), (math.inf, 2**64)])
def test_diehard_pauses_at_generation_130_at_any_speed_and_says_so_until_reset(user, speed, step):
    user.show(Pattern.from_cells(SQUARE, "Life", DIEHARD))
    user.workspace.watch(speed=speed, step=step)
    frame = run_until_it_pauses(user)
    assert (frame.pattern.generation, frame.span) == (130, (0, 130))
    assert said(user).startswith("Died out at generation 130")
    user.keys("Ctrl+R")
    assert not said(user)


def test_an_empty_universe_does_not_run_and_says_why_until_it_is_drawn_on(user):
    assert run_until_it_pauses(user).span == (0, 0)
    assert "no live cells" in said(user)
    user.click_cells((0, 0, 0))
    assert not said(user)


def test_an_empty_moment_is_not_dead_if_an_edit_or_the_rule_will_bring_cells():
    document = Document(Source(Contents(PAIR)))
    document.jump(3)
    assert document.playback.is_dead
    document.paint(PAIR.cells, 1)
    document.seek(2)
    assert not document.universe.population and not document.playback.is_dead
    uneven = Pattern.from_cells(
        get_tiling("pythagorean"), "mega=1:B0/S+mini=1:B4/S", bounds=Torus(4, 4)
    )
    assert not Document(Source(Contents(uneven))).playback.is_dead


def test_a_comparison_runs_until_its_last_side_dies(user):
    user.window.comparer.open([PAIR, PAIR.with_rule("/3/4")], same_start=True)
    user.settle()
    assert run_until_it_pauses(user).pattern.generation == 3
    assert said(user).startswith("Every side has died out")


def test_follow_passes_from_a_dead_side_to_one_that_lives(user):
    glider = Pattern.from_cells(
        SQUARE, "Life", [(1, 0, 0), (2, 1, 0), *[(x, 2, 0) for x in range(3)]]
    )
    tab = user.window.comparer.open([glider.with_rule("B8/S"), glider], same_start=True)
    user.settle()
    dead, start, follow = tab.pane, user.canvas.camera.x, user.window.commands["follow"]
    user.keys("T")
    tab.control(lambda document: document.go_to(400))
    user.wait_until(lambda: dead.canvas.camera.x > start + 90)
    assert tab.pane is dead and follow.isChecked()
    user.keys("T")
    assert not follow.isChecked()
    assert not any(each.simulation.view_settings.follow for each in tab.panes)


def test_the_plot_of_a_comparison_stays_out_of_other_tabs(user):
    workspace, plot = user.window.workspace, user.window.plot_dock
    first = workspace.tab
    first.stays = True
    comparison = user.window.comparer.open([PAIR, PAIR], same_start=True)
    for tab in (comparison, first, comparison):
        workspace.setCurrentWidget(tab)
        assert plot.isVisible() == (tab is comparison)


def test_the_hint_that_a_run_is_as_it_was_left_goes_at_reset(user, tmp_path):
    user.show(Pattern.from_cells(SQUARE, "Life", DIEHARD))
    user.keys("Space")
    user.save_to(tmp_path / "a.tlife")
    user.keys("Ctrl+W")
    user.open(tmp_path / "a.tlife")
    assert "as it was left" in said(user)
    user.keys("Ctrl+R")
    assert not said(user)
