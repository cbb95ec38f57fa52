"""Loose spellings of rules and grids, as other programs and people write them."""

import numpy as np
import pytest

from tessellife.core import Pattern, Rule, TessellifeError, Torus, Tube
from tessellife.core.marks.layer import Family
from tessellife.patterns import load
from tessellife.patterns.formats import read_contents
from tessellife.tilings import get_tiling


def read(text):
    return read_contents(text.encode()).pattern


def under(rule):
    return read(f"x = 3, y = 1, rule = {rule}\n3o!")


@pytest.mark.parametrize(
    ("text", "rule", "family"),
    [
        *((text, "B/S23", None) for text in ("S23", "s23", "S23/", "/S23", "S23:T")),
        ("S", "B/S", None),
        ("S2-a3", "B/S2-a3", None),
        ("S23V", "B/S23V", None),
        *((f"B3/S23:{end}", "B3/S23", None) for end in ("", "T", "p", "K", "C", "S", "T0", "T,")),
        ("History", "B3/S23", Family.HISTORY),
        ("super", "B3/S23", Family.SUPER),
        ("B36/S23History:T", "B36/S23", Family.HISTORY),
    ],
)
def test_a_short_spelling_means_the_same_in_a_file_and_typed(text, rule, family):
    for pattern in (under(text), Pattern.from_cells(get_tiling("square"), text)):
        assert (str(pattern.rule), pattern.family, pattern.bounds) == (rule, family, None)


def test_a_side_that_is_left_out_is_read_as_in_golly():
    assert under("History:T30,").bounds == Torus(30, 30)
    assert under("B3/S23:T,20").bounds == Tube(height=20)


def test_the_colon_after_a_weight_begins_no_bounds():
    rule = Rule.parse("mega=2:B34/S567+mini=1:S", get_tiling("pythagorean"))
    assert str(rule) == "mega=2:B34/S567+mini=1:B/S"


def test_a_rule_file_called_history_is_still_that_file(tmp_path):
    (tmp_path / "History.rule").write_text(
        "@RULE History\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002"
    )
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = History:\nA!")
    pattern = load(tmp_path / "a.rle")
    assert (pattern.rule.states, pattern.family) == (3, None)


def rows_of(pattern):
    cells = {(x, y) for x, y, _ in pattern.cells.tolist()}
    width, height = (1 + max(axis) for axis in zip(*cells, strict=True))
    return "/".join("".join(".O"[(x, y) in cells] for x in range(width)) for y in range(height))


@pytest.mark.parametrize("gap", ["", " ", "\t", "  "])
@pytest.mark.parametrize("live", "#XxO*")
def test_a_grid_is_read_whatever_its_live_cells_and_gaps(live, gap):
    for rows in (".OO/OO./.O.", "OOO/O../.O.", "O.O/O.O", "OOO/.../O.."):
        grid = "\n".join(map(gap.join, rows.replace("O", live).split("/")))
        for text in (
            grid,
            f"!Name: Mine\n{grid}\n",
            f"# Mine\n{grid}\n",
            f"#######\n# Mine\n#######\n{grid}\n",
            f"Look at this:\n\n{grid}\n\nIt is my best.",
            f"Look at this: [code]{grid}[/code]",
            f"## Mine\n\n```\n{grid}\n```\n\n## Yours",
        ):
            assert rows_of(read(text)) == rows, text


def test_random_grids_give_their_cells_however_they_are_typed():
    random = np.random.default_rng(0)
    for _ in range(300):
        alive = random.random(random.integers(2, 6, 2)) < random.random()
        alive.flat[random.choice(alive.shape[1], 2, replace=False)] = True, False
        alive = np.roll(alive, random.integers(5), axis=0)
        live, gap, indent, end = (
            str(random.choice(each)) for each in ([*"#XO"], ["", " "], ["", "  "], ["\n", "\r\n"])
        )
        text = end.join(indent + gap.join(row) for row in np.where(alive, live, "."))
        assert {(y, x) for x, y, _ in read(text).cells.tolist()} == set(
            zip(*alive.nonzero(), strict=True)
        ), text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("##\n##", "OO/OO"),
        ("XXX", "OOO"),
        (" X \n  X\nXXX", ".O./..O/OOO"),
        ("!Name: A\r\n   O\r\n    O\r\n  OOO\r\n\r\n", ".O./..O/OOO"),
        (" ##\n##\n #", ".OO/OO./.O."),
        ("** \n* *\n * \n", "OO./O.O/.O."),
        ("OOO\n#.", "OOO"),
        ("#Life 1.05\n#D .#.\n#P 0 0\n.*\n*.", ".O/O."),
        ("#.#\n###\nx = 2, y = 1\n2o!", "OO"),
        ("###\n#\n.#", "OOO/O../.O."),
        ("#####\n!Name: A\n.O.\nOOO", ".O./OOO"),
        ("!Author: B\n#####\n!Name: A\n#####\nOO\nOO", "OO/OO"),
        ("#.\n\n.#", "O./../.O"),
        ("#\n#....\n.O\n#\nO.", ".O/O."),
        ("!Name: A\n#.\n##\n!Name: B\n.O.", "O./OO"),
    ],
)
def test_hashes_are_cells_only_where_nothing_else_is_alive(text, rows):
    assert rows_of(read(text)) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#####\n# Notes\n#####", "not a pattern"),
        ("Chapter\n\nX.\n\nIt rained.\n\n* * *\n\nThen it stopped . . .", "not a pattern"),
        ("Love from us both\nxxx\nxxx", "not a pattern"),
        ("Changes\n\n * ...\n * More of them", "not a pattern"),
        ("# Usage\n# ...\necho hello", "not a pattern"),
        ("# Title\n\n###\n", "not a pattern"),
        (".#.\n#?#\n.#.", "line 2: '.' does not stand for a cell"),
        ("#.?\n.#.", "line 1: '.' does not stand for a cell"),
        (".X.\nXO.", "line 2: the grid has two signs"),
        (".X.\n##.", "line 2: the grid has two signs"),
        ("Look:\n\n* * *\n\n. O .\nO O .", "line 5: the grid has two signs"),
        pytest.param(".#." + "\n" * 2**22, "limit of 4,194,304 bytes", id="too long"),
        ("# Mine\n#\n.#.\n..#", "line 2: this line could be a comment or live cells"),
        ("# Mine\n#.\n.#.\n..#\n###", "line 2: this line could be a comment or live cells"),
        ("#...\n.#.\n..#\n###", "line 1: this line could be a comment or live cells"),
        (".#.\n..#\n###\n\n#########", "line 5: this line could be a comment or live cells"),
        ("# Mine\n#.\n# More\nThanks a lot", "not a pattern"),
        (".O.\n#.O\nOOO", "line 2: this line could be a comment or live cells"),
        (". O . O\nO   O .", "a space"),
        (". O .\n O O .\n. O .", "a space"),
        ("#\n  #\n###", "a space"),  # the first row may have lost its indent
        (" ##\n##", "a space"),
        (" # #\n# # #\n # #", "a space"),
        ("# #\n# #", "a space"),
    ],
)
def test_prose_and_doubtful_grids_are_refused(text, cause):
    with pytest.raises(TessellifeError, match=cause):
        read(text)


@pytest.mark.parametrize("start", [b"", b'<?xml version="1.0"?>\n<!-- Gray-Scott -->\n'])
def test_a_file_of_ready_is_refused_by_name(start):
    with pytest.raises(TessellifeError, match="a VTK file, as Ready writes"):
        read_contents(start + b'<VTKFile type="ImageData">\n<AppendedData>_\0\1\2\3')
