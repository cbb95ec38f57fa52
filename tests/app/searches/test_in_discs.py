"""Soups, small shapes and the survey on hyperbolic tilings, with their commands and files."""

import json
import math
import pickle
import subprocess
import sys
from collections import Counter

import pytest
from discs import GLIDER, HEPTAGONS

from tessellife.app.cli import main
from tessellife.app.searches.rows import PatternBytes
from tessellife.app.searches.wanted import wanted_by
from tessellife.core import Rule, identify, search_soups, sweep_densities
from tessellife.core.search.shapes import small_shapes
from tessellife.core.search.soups.tally import Example, Tally
from tessellife.core.search.survey import survey_rules
from tessellife.patterns import load_census, save_census
from tessellife.patterns.searches.requests import SweepRequest
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.motion import Flag, Pose


@pytest.mark.parametrize(
    ("name", "rule", "symmetry", "soups"),
    [
        ("{7,3}", "B2/S3", "", 50),
        ("{7,3}", "B2/S3", "3-fold", 10),
        ("{4,5}", "B346/S147", "mirror", 15),
        ("{12,12}", "B34/S012", "", 4),
    ],
)
def test_a_census_counts_what_identify_finds_in_each_soup(name, rule, symmetry, soups, tmp_path):
    census = search_soups(get_tiling(name), rule, soups, symmetry=symmetry, workers=1)
    counts = Counter()
    for number in range(soups):
        counts.update({n.identifier: n.count for n in identify(census.soup(number)).objects})
    assert counts and counts == census.counts and not census.unsettled
    save_census(census, tmp_path / "census.json")
    assert load_census(tmp_path / "census.json").counts == counts


def test_ash_is_measured_by_the_planes_own_distances_and_areas():
    census = search_soups(HEPTAGONS, "B/S01234567", 1, size=8, density=1, workers=1)
    symbol = HEPTAGONS.symbol
    radius = math.acosh(1 + 8 * symbol.tile_area / (2 * math.pi))
    assert list(census.distributions["growth"]) == [round(40 * symbol.inradius / radius) / 20]
    assert list(census.distributions["ash density"]) == [1]
    # Two cells side by side swap with the two that touch both, so the soup grows.
    census = search_soups(HEPTAGONS, "B2/S", 1, size=2, density=1, workers=1)
    area = 2 * math.pi * (math.cosh(2 * symbol.inradius) - 1)
    assert list(census.distributions["ash density"]) == [round(2 * symbol.tile_area / area, 3)]


def test_an_explosion_among_120_neighbours_is_given_up():
    assert search_soups(get_tiling("{12,12}"), "B2/S3", 3, workers=1).unsettled == 3


def test_a_still_life_too_large_to_split_is_not_blamed_on_the_recipes_limits_alone(capsys):
    line = "search soups -t {12,12} -r B/S[0-120] -n 1 --size 300 --density 1 --workers 1"
    assert main(line.split()) == 0
    assert "or passed the limits of analysis" in capsys.readouterr().out


def test_a_sweeps_soups_are_as_large_as_those_of_a_census():
    sweep = sweep_densities([GLIDER.rule], [0.5], 1, workers=1)
    assert sweep.size == search_soups(HEPTAGONS, GLIDER.rule, 1, workers=1).recipe.size == 40
    assert SweepRequest(tilings=["{7,3}"]).search().size == 40
    assert SweepRequest(tilings=["square", "{7,3}"]).search().size == 256


def test_the_polyominoes_of_order_five_squares_number_as_in_oeis_a119611():
    shapes = small_shapes(Rule.parse("B3/S23V", get_tiling("{4,5}")), 8)
    assert list(Counter(n.population for n in shapes).values()) == [1, 1, 2, 5, 16, 55, 224, 978]


def least_form(space, cells):
    """The least of a shape's images that have a cell at the root."""
    flags = [
        Flag(Pose().cell, edge, side) for edge in range(space.symbol.p) for side in (False, True)
    ]
    images = (
        space.carried(cells, at.cell, flag)[0] for at in space.centres(cells) for flag in flags
    )
    return min(tuple(sorted(space.addresses(each))) for each in images)


@pytest.mark.parametrize("name", ["{5,4}", "{3,7}"])
def test_small_shapes_of_touching_tiles_are_those_that_plain_growth_gives(name):
    space, layers = get_tiling(name), [{((),)}]
    for _ in range(2):
        grown = (
            space.surround(space.checked(shape)).cells[[*range(len(shape)), n]]
            for shape in layers[-1]
            for n in range(len(shape), len(space.surround(space.checked(shape)).cells))
        )
        layers.append({least_form(space, each) for each in grown})
    shapes = small_shapes(Rule.parse("B3/S23", space), 3)
    assert sorted(least_form(space, n.live.cells()) for n in shapes) == sorted(set().union(*layers))


def test_the_survey_tells_a_glider_rule_from_one_that_explodes():
    lively, wild = survey_rules([GLIDER.rule, Rule.parse("B2/S23", HEPTAGONS)], 20, workers=1)
    assert lively.glider_periods == (4,) and lively.passes_bays_test
    assert wild.behaviour == "explosive"


@pytest.mark.parametrize(
    "line",
    [
        "soups -n 10",
        "shapes -n 3",
        "rules -r B2/S34 -r B3/S23 -n 6",
        "sweep --densities 0.2,0.4 -n 5 --size 30",
        "exact --period 2 --tiles 12 --symmetry mirror --all",
    ],
)
def test_a_command_gives_the_same_from_its_checkpoint(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words, texts = f"search {line} -t {{7,3}} --workers 1 --json --checkpoint a.json".split(), []
    for _ in range(2):
        assert main(words) == 0
        texts.append(capsys.readouterr())
    assert "Resuming" in texts[1].err and texts[0].out == texts[1].out and json.loads(texts[0].out)


@pytest.mark.parametrize("name", ["breed", "puffers"])
def test_a_search_of_the_flat_plane_is_refused(name, capsys):
    assert main(["search", name, "-t", "{7,3}"]) == 1
    assert "needs a tiling of the plane" in capsys.readouterr().err


def test_far_finds_mean_the_same_in_another_process():
    ship = GLIDER.after(400)
    tally = Tally(1, space=HEPTAGONS)
    tally.count("ship", 1, Example(0, 0, ship.live.cells(), ship.states, 4, (2, 0)))
    for sent, cells in (
        (tally, "sent.examples['ship'].cells"),
        (PatternBytes.of(ship), "sent.pattern(rule).live.cells()"),
    ):
        code = (
            "import pickle, sys; rule, sent = pickle.load(sys.stdin.buffer)\n"
            f"print(rule.tiling.addresses({cells}).tolist())"
        )
        data = pickle.dumps((ship.rule, sent))
        told = subprocess.run(
            [sys.executable, "-c", code], input=data, capture_output=True, check=True
        )
        assert told.stdout.decode().strip() == str(ship.cells.tolist())


def test_a_typed_code_names_its_hyperbolic_tiling():
    wanted = wanted_by("h5.4-p3-10-6", GLIDER.rule)
    assert (wanted.tiling, wanted.period, wanted.cells) == ("hyperbolic-5-4", 3, 6)
