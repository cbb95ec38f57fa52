"""What is saved means the same to Golly and LifeViewer, or `differences` says that it does not.

bgolly 3.3 has no lists of counts, no ranges on hexagons or triangles, no Super, and no B0 under a
range as Golly 4 has it. For those, only the spelling is checked.
"""

import random
import re
from collections import Counter
from pathlib import Path

import golly
import pytest
from reading import read_text

from tessellife.core import (
    CrossSurface,
    KleinBottle,
    Parallelogram,
    Pattern,
    Rule,
    Sphere,
    Strip,
    TessellifeError,
    Torus,
    Tube,
)
from tessellife.core.marks.states import MARKED
from tessellife.patterns import load
from tessellife.patterns.formats import writer_for
from tessellife.patterns.formats.grids.elsewhere import differences

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"
BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def written(pattern, suffix=".rle"):
    return b"".join(writer_for(suffix)(pattern)).decode()


def under(rule):
    return read_text(f"x = 3, y = 1, rule = {rule}\n3o!")


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("ltl-b0", "R2,C0,S0-23,B0,NM"),
        ("ltl-no-survival", "R2,C0,S,B3,NM"),
        ("ltl-range1-triangles", "R1,C0,S3-4,B2,NL"),
    ],
)
def test_a_range_that_golly_misreads_after_m1_is_written_with_lists(name, spelling):
    pattern = load(EXCHANGE / f"{name}.rle")
    assert f"rule = {spelling}\n" in written(pattern)
    assert read_text(written(pattern)) == pattern and not differences(".rle", pattern)


@pytest.mark.parametrize(
    ("name", "suffix", "words"),
    [
        ("ltl-tube", ".rle", "Golly cuts this endless tube"),
        ("b0-odd", ".rle", "LifeViewer takes this odd generation"),
        ("b0-odd", ".mc", "background flashes"),
        ("ltl-no-survival", ".mc", "with a range"),
        ("ltl-range1-triangles", ".mc", "of triangles"),
        ("two-state-table", ".mc", "needs this Mine.rule"),
        ("own-seeds", ".rle", "LifeViewer takes Seeds for the rule B2/S"),
    ],
)
def test_what_another_program_would_run_differently_is_told(name, suffix, words):
    pattern = load(EXCHANGE / f"{name}.rle")
    (clause,) = differences(suffix, pattern)
    assert words in clause
    assert read_text(written(pattern, suffix)) == pattern and not differences(".tlife", pattern)


@pytest.mark.parametrize(
    ("rule", "spelling", "words"),
    [
        ("B4/S456LHistory", "B4/S456LHistory", "Golly does not run this rule with a layer"),
        ("B4/S456L:T0,8", "B4/S456L:T0,8", "Golly has no such grid"),
        ("B4/S456L:P10,8", "B4/S456L:P10,8", "Golly has no such grid"),
        ("B1/S12LE", "B1/S12LE", "Golly has no name"),
        ("R2,C0,S,B3,NL:T6,12", "R2,C0,S,B3,NL:T6,12", "four times"),
        ("R2,C0,S,B3,NL:P10,8", "R2,C0,S,B3,NL:P10,8", "points up"),
        ("R2,C0,S,B3:K12*,12", "R2,C0,S,B3,NM:K12*,12", "twist"),
    ],
)
def test_what_golly_cannot_run_is_written_for_lifeviewer_and_told(rule, spelling, words):
    pattern = under(rule)
    assert f"rule = {spelling}\n" in written(pattern) and read_text(written(pattern)) == pattern
    assert words in differences(".rle", pattern)[0]


@pytest.mark.parametrize("suffix", [".rle", ".cells"])
def test_commands_that_only_lifeviewer_obeys_are_told(suffix):
    assert differences(suffix, under("Life").changed(comments="[[ PASTET 9 PASTE o! ]]"))
    assert not differences(suffix, under("Life").changed(comments="[[ ZOOM 4 ]]"))


def test_an_even_generation_under_b0_is_the_same_everywhere():
    assert not differences(".rle", load(EXCHANGE / "b0-odd.rle").after(1))


def test_golly_runs_a_macrocell_under_a_rule_file_of_two_states(tmp_path):
    (tmp_path / "a.mc").write_text(written(load(EXCHANGE / "two-state-table.rle"), ".mc"))
    result = golly.run_file(tmp_path / "a.mc", 3, "RuleLoader", rules=EXCHANGE)
    assert len(golly.states(result)) == 21


def counts(rng, least, most):
    return "".join(str(n) for n in range(least, most + 1) if rng.random() < 0.4)


def life_like(rng, most, suffix=""):
    return f"B{rng.choice('23')}{counts(rng, 4, most)}/S{counts(rng, 0, most)}{suffix}"


def map_rule(rng, digits):
    """Its first digit has no birth on an empty neighbourhood."""
    return "MAP" + rng.choice(BASE_64[:32]) + "".join(rng.choices(BASE_64, k=digits - 2)) + "w"


def ranged(rng):
    low, birth = rng.randint(1, 4), rng.randint(2, 4)
    sums = f"S{low}..{low + rng.randint(0, 7)},B{birth}..{birth + rng.randint(0, 3)}"
    return (
        f"R{rng.randint(2, 3)},C{rng.choice('04')},M{rng.randint(0, 1)},{sums},N{rng.choice('MNC')}"
    )


FAMILIES = {
    "counts": lambda rng: life_like(rng, *rng.choice([(8,), (6, "H"), (4, "V")])),
    "B0": lambda rng: life_like(rng, *rng.choice([(8,), (6, "H"), (4, "V")])).replace("B", "B0"),
    "generations": lambda rng: life_like(rng, *rng.choice([(8, "/4"), (6, "/3H"), (4, "/5V")])),
    "letters": lambda rng: rng.choice(["B2-a/S12", "12/2-a/4", "B2o/S2m34H", "2m34/2o/3H"]),
    "map": lambda rng: map_rule(rng, rng.choice([86, 22, 6])) + rng.choice(["", "/3"]),
    "range": ranged,
    "line": lambda rng: f"W{rng.randrange(256)}",
    "history": lambda rng: "LifeHistory",
    "rule file": lambda rng: rng.choice(["Mine", "WireWorld"]),
}


def random_bounds(rng):
    width, height, shift = rng.randint(8, 11), rng.randint(8, 11), rng.choice([-3, -1, 2])
    return rng.choice(
        [
            *(Torus(width, height), Torus(width, height, shift), Torus(width, height, 0, shift)),
            *(Parallelogram(width, height), CrossSurface(width, height), Sphere(width)),
            KleinBottle(width, height, rng.random() < 0.5, rng.choice([0, -1])),
            rng.choice([Tube, Strip])(*rng.choice([(0, height), (width, 0)])),
        ]
    )


def random_pattern(rng, family, is_bounded):
    spelling = FAMILIES[family](rng)
    if spelling == "Mine":
        blank = load(EXCHANGE / "two-state-table.rle").emptied()
    else:
        blank = under(spelling).emptied()
    cells = [(x, y, 0) for x in range(8) for y in range(1 if family == "line" else 8)]
    cells = [cell for cell in cells if rng.random() < 0.5] or cells
    states = [rng.randrange(1, blank.rule.states) for _ in cells]
    pattern = Pattern.from_cells(blank.tiling, blank.rule, cells, states)
    if family == "history":
        pattern = pattern.with_marks(cells[::3], MARKED)
    if is_bounded:
        pattern = pattern.with_bounds(Torus(11) if family == "line" else random_bounds(rng))
    return pattern.changed(generation=rng.choice([0, 0, 1, 6]))


def algorithm_for(rule: Rule, family, suffix):
    if family in ("history", "rule file"):
        return "RuleLoader"
    if family == "range":
        return "Larger than Life"
    if rule.states > 2:
        return "Generations"
    return "HashLife" if suffix == ".mc" else "QuickLife"


def shape(rle, first_row=0):
    """On the line, Golly keeps the earlier generations as rows above the present one."""
    states = golly.states(rle)
    return golly.states_at_origin({at: n for at, n in states.items() if at[1] >= first_row})


@pytest.mark.parametrize("family", FAMILIES)
def test_bgolly_runs_a_saved_file_as_we_do_unless_the_difference_is_told(family, tmp_path):
    rng, outcomes = random.Random(family), Counter()
    for suffix, is_bounded in [(".mc", False), (".rle", False), *[(".rle", True)] * 3] * 8:
        try:
            pattern = random_pattern(rng, family, is_bounded)
            text = written(pattern, suffix)
        except TessellifeError:  # such as a twist of hexagons
            continue
        assert read_text(text).rule == pattern.rule
        # Golly 3.3 reads no rule file inside a pattern, so it is given the folder that has it.
        if any(re.search("Golly(?! does not read)", each) for each in differences(suffix, pattern)):
            outcomes["told"] += 1
            continue
        path = tmp_path / f"a{suffix}"
        path.write_text(text)
        theirs = golly.run_file(
            path,
            pattern.generation + 5,
            algorithm_for(pattern.rule, family, suffix),
            rules=EXCHANGE if str(pattern.rule) == "Mine" else golly.RULES,
            # Golly 3.3 turns a macrocell's MAP rule upside down until it is set again.
            rule=str(pattern.rule) if (family, suffix) == ("map", ".mc") else None,
        )
        ours = written(pattern.after(5))
        assert shape(theirs, 5 * (family == "line")) == shape(ours), text
        outcomes["same"] += 1
    assert outcomes["same"] >= 5
