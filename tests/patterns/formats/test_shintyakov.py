"""Shintyakov's text, against moves made one edge at a time."""

import json
from random import Random
from urllib.parse import quote

import numpy as np
import pytest
from discs import HEPTAGONS

from tessellife.app.cli.program import main
from tessellife.core import Rule, TessellifeError
from tessellife.core.presets import default_rule
from tessellife.patterns import limits
from tessellife.patterns.choices import read_chosen, titles_in
from tessellife.patterns.formats import left_out, read_contents
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.names import ROOT

TEXT = "7$3$|1(b|1(a3(b|1)))(A2(B|1))"
CELLS = {(), (6,), (6, 0), (5,)}


def read(text):
    return read_contents(text.encode()).pattern


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f"\ufeff  {TEXT}\r\n",
        "\r\n".join(TEXT),
        TEXT.replace("(", " ( ").replace("|", " | "),
        f"Look at this one: {TEXT}, a small one.",
        f"# 5$4$|1\n```\n{TEXT}\n```\nand so on",
        f"https://example.org/index.html?grid=7,3&cells={quote(TEXT)}&viewbase=e",
        TEXT.replace("a3", "A-3").replace("A2", f"A{7 * 10**16 + 2}").replace("B", "b2"),
    ],
)
def test_the_moves_lead_to_the_documented_cells_however_they_are_typed(text):
    pattern = read(text)
    assert (pattern.tiling, set(pattern.cells)) == (HEPTAGONS, CELLS)
    assert str(pattern.rule) == default_rule(HEPTAGONS)


@pytest.mark.parametrize(("p", "q"), [(7, 3), (5, 4), (3, 9), (12, 12)])
def test_any_word_leads_where_single_crossings_do(p, q):
    space, random = get_tiling(f"{{{p},{q}}}"), Random(p)
    cell, edge, text = np.array([ROOT]), np.array([0]), f"{p}${q}$"
    for _ in range(60):
        letter, power = random.choice("abAB"), random.randrange(1, 15)
        text += f"({letter}{power}"
        if letter in "aA":
            edge = edge + (power if letter == "a" else -power)
        else:
            for _ in range(power if letter == "b" else power * (q - 1)):
                cell, edge = space.atlas.across(cell, edge - 1)
    assert read(text + "|1" + ")" * 60).live.cells().tolist() == cell.tolist()


def test_deep_nesting_needs_no_recursion():
    (path,) = read("7$3$" + "(b(a4" * 20_000 + "|1" + "))" * 20_000).cells
    assert len(path) > 10_000


def test_a_link_gives_its_rule_and_generation():
    pattern = read("index.html?grid=4,5&cells=4$5$|1&generation=12&rule=B_3_S_2_10&viewbase=e")
    assert (str(pattern.rule), pattern.generation) == ("B[3]/S[2,10]", 12)
    assert str(read("rule B 3 S 2 6\n3$8$|1").rule) == "B3/S26"


@pytest.mark.parametrize("cells", ["4$5$", "4%245%24"])
def test_a_link_with_no_cells_is_an_empty_pattern_under_its_rule(cells):
    for query in (f"cells={cells}&rule=B_3_S_2", f"rule=B_3_S_2&cells={cells}\n"):
        pattern = read(f"index.html?grid=4,5&{query}")
        assert pattern.is_empty and pattern.rule == Rule.parse("B3/S2", get_tiling("{4,5}"))


def test_spaces_part_counts_only_on_the_hyperbolic_plane():
    assert str(Rule.parse("B 3 S 12", get_tiling("{4,5}"))) == "B[3]/S[12]"
    assert str(Rule.parse("B 3 S 12")) == str(Rule.parse("B3/S12", get_tiling("{4,5}")))


def test_further_states_are_kept_with_a_caution():
    contents = read_contents(b"7$3$|3(b|1)(B|0)")
    assert sorted(contents.pattern.states) == [1, 3]
    assert "4 states" in contents.cautions[0]
    assert read("7$3$").is_empty


def test_each_of_several_can_be_chosen():
    data = f"First\n{TEXT}\n\n5$4$|1\n".encode()
    assert len(titles_in(data)) == 2
    assert left_out.FURTHER_PATTERNS in read_contents(data).left_out
    assert read_chosen(data, choice=2).pattern.tiling.name == "hyperbolic-5-4"


def test_rle_that_mentions_such_a_text_is_still_rle():
    assert read(f"#C {TEXT}\nx = 3, y = 1\n3o!\n{TEXT}").tiling.name == "square"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4$4$|1", r"line 1: \{4,4\} is flat"),
        ("5$3$|1", "spherical"),
        ("13$3$|1", "from 3 to 12"),
        ("7$3$|1\n(a(b|1)", "line 2: .*cut off"),
        ("7$3$|1(b|1)\n(a(b|", r"line 2: expected moves .* not '\(a\(b\|'"),
        ("7$3$|1\n(b|1))", r"line 2: .* not '\)'"),
        ("7$3$(b|1)\n\n(c|1)", "line 3: expected moves"),
        ("7$3$(b|1)x(B|1)", "expected moves"),
        ("7$3$|256", "states below 256"),
        ("7$3$(b|-1)", "expected moves"),
        (f"7$3$(b{'9' * 5000}|1)", "expected moves"),
        ("12$12$" + "(b6|1)" * 20_000, "limit of 116,666 edges"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_damaged_or_too_large_is_refused(text, message):
    with pytest.raises(TessellifeError, match=message):
        read(text)


def test_a_text_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MOVES_BYTES", 10)
    with pytest.raises(TessellifeError, match="limit of 10 bytes"):
        read(TEXT)


@pytest.mark.parametrize(
    ("given", "tiling", "population"), [("7$3$|1", "hyperbolic-7-3", 7), ("xs4_33", "square", 4)]
)
def test_a_command_takes_the_text_in_place_of_a_file(given, tiling, population, capsys):
    assert main(["run", given, "-r", "B1/S", "-g", "1", "--json"]) == 0
    expected = {"tiling": tiling, "rule": "B1/S", "generation": 1, "population": population}
    assert json.loads(capsys.readouterr().out) == expected
