import numpy as np
import pytest
from plain_stepper import PlainStepper

from tessellife.core import Pattern, Rule, TessellifeError, identify, search_puffers
from tessellife.core.presets import default_rule
from tessellife.core.search.puffers.fronts import FrontMotion, draw_fronts
from tessellife.core.search.puffers.mirrors import mirrors_along
from tessellife.core.search.puffers.rounds import ROUNDS, Limits
from tessellife.core.search.puffers.trials import Trials
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling


def own_rule(name):
    return Rule.parse(default_rule(get_tiling(name)), get_tiling(name))


PYTHAGOREAN = own_rule("pythagorean")


@pytest.mark.parametrize(
    ("name", "shift", "count"),
    [
        ("square", (1, 0), 2),  # through the cells, and between them
        ("square", (1, 1), 1),
        ("square", (2, 1), 0),
        ("hexagonal", (1, 0), 1),
        ("pythagorean", (1, 0), 2),
    ],
)
def test_a_mirror_image_runs_as_the_original_does(name, shift, count):
    rule = own_rule(name)
    cells = rule.tiling.cells_in(-8, -8, 8, 8)
    soup = Pattern.from_cells(
        rule.tiling, rule, cells[np.random.default_rng(0).random(len(cells)) < 0.4]
    )
    mirrors, later = mirrors_along(rule, shift), soup.after(3)
    assert len(mirrors) == count and later.population
    for mirror in mirrors:
        image = soup.with_cells(mirror.reflect(soup.cells))
        assert image.after(3).store == later.with_cells(mirror.reflect(later.cells)).store


def test_fronts_differ_and_come_back_shifted_except_at_their_back():
    track = FrontMotion(PYTHAGOREAN, 2, (1, 0), mirrors_along(PYTHAGOREAN, (1, 0))[0])
    fronts = list(draw_fronts(track, 8, 10, np.random.default_rng(0)))
    assert len({front.cells.tobytes() for front in fronts}) == len(fronts) > 5
    for front in fronts:
        stepper = PlainStepper(front)
        stepper.step()
        stepper.step()
        nose = {(i + 1, j, k) for i, j, k in front.cells.tolist() if i > -5}
        assert nose and nose == {cell for cell in stepper.live if cell[0] > -4}


@pytest.mark.parametrize(
    ("file", "kind"), [("pythagorean/period-24-puffer", "puffer"), ("square/space-rake", "rake")]
)
def test_a_puffer_with_a_trail_is_recognised_and_cut_free_of_it(file, kind):
    known = load(LIBRARY_FOLDER / f"{file}.tlife")
    trailing, verdict = known.after(120).changed(generation=0), identify(known)
    track = FrontMotion(known.rule, verdict.period, verdict.shift)
    start = trailing.moved(-int(trailing.cells[:, 0].max()))
    found = next(Trials(track).movers_behind(start))
    assert (found.kind, found.period, found.shift) == (kind, verdict.period, verdict.shift)
    assert found.pattern.population < trailing.population
    assert str(identify(found.pattern)) == str(verdict)


def test_the_search_finds_lifes_lightweight_spaceship_and_resumes():
    life = own_rule("square")
    first = search_puffers(life, 4, (2, 0), rounds=2, workers=1)
    finds = search_puffers(life, 4, (2, 0), rounds=3, workers=1, resume=first)
    assert (first.rounds, finds.rounds) == (2, 3)
    assert "xq4_6frc" in [mover.objects[0][0].identifier for mover in finds.found]
    with pytest.raises(TessellifeError, match="same settings"):
        search_puffers(life, 2, (1, 0), resume=first)


def test_a_time_lifts_the_default_limit_on_rounds_and_ends_the_search():
    assert list(Limits(0, 0).numbers_from(0)) == list(range(ROUNDS))
    assert next(Limits(0, 60).numbers_from(ROUNDS)) == ROUNDS
    assert search_puffers(PYTHAGOREAN, 1, (3, 0), seconds=1e-9, workers=1).rounds == 1


@pytest.mark.parametrize(
    ("rule", "period", "shift", "cause"),
    [
        (own_rule("penrose-rhomb"), 2, (1, 0), "never repeats"),
        (PYTHAGOREAN, 0, (1, 0), "period is from 1"),
        (PYTHAGOREAN, 2, (0, 0), "cannot be 0 0"),
        (PYTHAGOREAN, 2, 1, "two whole numbers"),
        (own_rule("line"), 2, (1, 1), "only move along the line"),
        (Rule.parse("B03/S23"), 3, (1, 0), "even"),
    ],
)
def test_a_front_that_makes_no_sense_is_refused(rule, period, shift, cause):
    with pytest.raises(TessellifeError, match=cause):
        search_puffers(rule, period, shift)
