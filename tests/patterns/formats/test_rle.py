import re

import golly
import numpy as np
import pytest
from plain_stepper import cell_states
from reading import read_text

from tessellife.core import KleinBottle, Parallelogram, Patch, Pattern, Torus
from tessellife.patterns import load, save
from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.formats import clipboard_text
from tessellife.tilings import get_tiling

GLIDER = read_text("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")


def soup(name, rule, bounds=None, seed=0, /, **fields):
    tiling, rng = get_tiling(name), np.random.default_rng(seed)
    cells = tiling.cells_in(-40 - seed / 2, -3 - seed, 70, 9)
    cells = cells[rng.random(len(cells)) < 0.4]
    return Pattern.from_cells(tiling, rule, cells, **fields).with_bounds(bounds)


def shape(pattern):
    return set(map(tuple, (pattern.cells - pattern.cells.min(axis=0)).tolist()))


def golly_run(path, generations):
    return read_text(golly.run_file(path, generations))


@pytest.mark.parametrize(
    ("name", "rule", "bounds"),
    [
        ("square", "B3/S23", None),
        ("square", "B03/S23", None),
        ("square", "B1/S12V", Torus(67, 9)),
        ("square", "B3/S23", Patch(0.5, -2, 31, 7.25)),
        ("hexagonal", "B2/S34H", None),
        ("hexagonal", "B2/S34H", Torus(11, 8)),
        ("hexagonal", "B2/S34H", Parallelogram(11, 7)),
        ("triangular", "B4X/S456L", None),
        ("triangular", "B1/S2LE", Torus(35, 6, 3)),
        ("triangular", "B4/S456L", Torus(3, 16, 8)),
        ("triangular", "B4/S456L", Patch(-3, 0, 9.5, 6.9)),
        ("line", "W30", None),
        ("line", "W1", Torus(33)),
        ("line", "W110", Patch(3, 0, 50, 1)),
    ],
)
def test_soups_read_back_the_same(name, rule, bounds):
    notes = {"name": "A soup!", "author": "é", "comments": " x = 1, y = 1\n\n#2 [code] o!"}
    for seed in range(6):
        pattern = soup(name, rule, bounds, seed, generation=seed, **notes)
        for each in (pattern, pattern.changed(store=pattern.store.emptied())):
            text = clipboard_text(each)
            assert text.startswith("#CXRLE")
            assert read_text(text) == each


@pytest.mark.parametrize(
    ("name", "rule", "bounds"),
    [
        ("penrose-rhomb", "B3/S23", None),
        ("hexagonal", "B2/S34H", KleinBottle(8, 8)),
        ("hexagonal", "B2/S34H", Patch(0, 0, 9, 9)),
        ("triangular", "B4/S456L", Torus(8, 8)),
        ("triangular", "B4/S456L", Parallelogram(8, 8)),
    ],
)
def test_what_rle_cannot_hold_is_refused_and_copied_as_tlife(name, rule, bounds, tmp_path):
    pattern = soup(name, rule, bounds)
    with pytest.raises(PatternFileError, match="RLE cannot hold"):
        save(pattern, tmp_path / "a.rle")
    assert read_text(clipboard_text(pattern)) == pattern


@pytest.mark.parametrize("position", ["0,0", "1,0", "-3,2", "-2,-1"])
@pytest.mark.parametrize("suffix", ["", ":T12,8", ":P13,9"])
def test_triangles_point_down_where_x_plus_y_is_even_in_the_file(position, suffix):
    for body, down in (("o", True), ("bo", False), ("$o", False), ("$bo", True)):
        pattern = read_text(f"#CXRLE Pos={position}\nx = 2, y = 2, rule = B4/S4L{suffix}\n{body}!")
        (corners,) = pattern.tiling.polygons(pattern.cells)
        assert (corners[:, 1].mean() < np.median(corners[:, 1])) != down


def test_a_bounded_plane_of_triangles_holds_exactly_its_rectangle():
    for width, height in ((6, 4), (7, 3), (4, 5)):
        full = read_text(f"x=0,y=0,rule=B4/S4L:P{width},{height}\n" + f"{width}o$" * height + "!")
        inside = full.tiling.cells_in(*full.bounds.box)
        assert set(cell_states(full)) == set(map(tuple, inside.tolist()))


def header_numbers(text):
    position = re.search(r"Pos=(-?\d+),(-?\d+)", text).groups()
    return [int(number) for number in (*position, *re.search(r":[TP](\d+),(\d+)", text).groups())]


@pytest.mark.parametrize("seed", range(6))
def test_bounded_triangles_are_copied_with_even_sides_at_an_even_position(seed):
    rng = np.random.default_rng(seed)
    for _ in range(8):
        x, y, width, height = (*rng.integers(-12, 0, 2) / 2, *rng.integers(3, 12, 2).tolist())
        for bounds in (Patch(x, y, x + width, y + height), Torus(width, 2 * height, height)):
            pattern = soup("triangular", "B4/S456L", bounds, seed)
            text = clipboard_text(pattern)
            left, top, columns, rows = header_numbers(text)
            assert not any(number % 2 for number in (left, top, columns, rows))
            for column, row in golly.live_cells(text):
                assert -columns // 2 <= left + column < columns // 2
                assert -rows // 2 <= top + row < rows // 2
            assert read_text(text) == pattern


@pytest.mark.parametrize("bounds", ["P12,8", "P10,8", "T12,8", "T10,8"])
def test_lifeviewers_own_bounds_of_triangles_are_copied_as_they_came(bounds):
    rest = f":{bounds}\nobo!\n"
    text = clipboard_text(read_text(f"#CXRLE Pos=-2,0\nx = 3, y = 1, rule = B4/S456L{rest}"))
    assert text.startswith("#CXRLE Pos=-2,0") and "x = 3, y = 1," in text and text.endswith(rest)


def test_a_patch_of_triangles_that_was_saved_with_odd_sides_keeps_its_place():
    text = "#CXRLE Pos=0,1 Patch=-10.0,-10.0,10.0,10.0\nx = 2, y = 1, rule = B4/S456L:P41,24\nbo!"
    pattern = read_text(text)
    assert (pattern.cells.tolist(), pattern.bounds) == ([[1, 1, 0]], Patch(-10, -10, 10, 10))


@pytest.mark.parametrize(("name", "rule"), [("square", "B3/S23"), ("triangular", "B4/S456L")])
@pytest.mark.parametrize("offset", [(4100, 4100, 0), (0, -4100, 0), (10**15, 1, 0)])
def test_a_copy_from_beyond_lifeviewers_grid_has_no_position(name, rule, offset, tmp_path):
    near = soup(name, rule, generation=5)
    far = Pattern.from_cells(near.tiling, rule, near.cells + offset, generation=5)
    text = clipboard_text(far)
    assert "Pos" not in text
    assert (shape(read_text(text)), read_text(text).generation) == (shape(far), 5)
    save(far, tmp_path / "a.rle")
    assert load(tmp_path / "a.rle") == far


def test_x_and_y_are_live_cells_as_in_golly(tmp_path):
    path = tmp_path / "synthesis.rle"
    path.write_text("x = 10, y = 3, rule = B3/S23\nbo6b2x$2bo5byx$3o3b\ny!\n")
    assert shape(load(path)) == shape(golly_run(path, 0))
    assert load(path).population == 10


@pytest.mark.parametrize("name", ["a.rle", "a.cells"])
def test_golly_takes_no_long_comment_for_cells(name, tmp_path):
    pattern = GLIDER.changed(name="o" * 30_000, comments="O*o😀" * 8_000)
    save(pattern, tmp_path / name)
    assert shape(golly_run(tmp_path / name, 0)) == shape(GLIDER)
    assert load(tmp_path / name) == pattern


def test_the_last_row_of_a_line_is_its_present():
    pattern = read_text("x = 5, y = 3, rule = W18\n2bo$bobo$o3bo!")
    assert pattern.cells.tolist() == [[0, 0, 0], [4, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "Look at this:\n```rle\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n```\nNice!",
        "```\nbo$2bo$3o\n```",
        "`bo$2bo$3o!`",
        "[CODE]bo$2bo$3o![/CODE]",
        "Code: Select all\nbo$2bo$3o!",
        "> > x = 3, y = 3, rule = B3/S23\n> > bo$2b\n> > o$3o!",
        "try x = 3, y = 3, rule = Conway's Life bo$2b o$3o! it flies",
        "#C a note x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x\xa0=\xa03,\xa0y\xa0=\xa03,\xa0rule\xa0=\xa0B3/S23\xa0bo$2b\u200bo$3o!",
        "X = 3, Y = 3, Rule = B3 / S23\nbo$\n#C wow!\n2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "#r 23/3\nx = 3, y = 3\n.A$2.A$3A!",
    ],
)
def test_a_glider_is_found_inside_what_forums_and_chat_wrap_round_it(text):
    pattern = read_text(text)
    assert (pattern.store, pattern.rule) == (GLIDER.store, GLIDER.rule)


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("B3/S23\nbo$\n2bz$3o!", "line 3: 'z' does not stand for a cell"),
        ("B3/S23\nbo$2bxA$3o!", "line 2: a cell has state 217"),
        ("B3/S23\nbo$2b", "line 2: the text is cut off"),
        ("B3/S23\nbo$2bo$3", "line 2: the cells end on a count"),
        ("B3/S23\n" + "2000000000000000000b" * 10 + "o!", "beyond every address"),
        ("B3/S23:P2,2\nbo$2bo$3o!", "outside the 2 × 2 grid"),
        ("B3/S23:K40*,20*\no!", "a Klein bottle has one twist"),
        ("B3/S23:K40*,20+1\no!", "only the twisted edges can be shifted"),
        ("B3/S23:S30,20\no!", "a sphere has one size"),
        ("B3/S23:C40,0\no!", "only a torus or a plane can be endless"),
        ("B3/S23:T30+7,20+1\no!", "only one pair of edges"),
        ("B2/S34H:K40*,20\no!", "hexagons do not fit together that way"),
        ("B4/S4L:T8+2,8\no!", "with no shift or twist"),
        ("B4/S4L:T7,8\no!", "even width and height"),
    ],
)
def test_a_fault_is_named(rest, message):
    with pytest.raises(PatternFileError, match=message):
        read_text(f"x = 3, y = 3, rule = {rest}")


@pytest.mark.parametrize(
    ("name", "rule", "bounds", "generation"),
    [
        ("square", "B3/S23", None, 0),
        ("square", "B3/S23", Torus(101, 14), 0),
        ("square", "B3/S23", Patch(-50, -9, 21, 12), 0),
        ("square", "B03/S23", None, 3),
        ("hexagonal", "B24/S34H", None, 0),
        ("hexagonal", "B24/S34H", Parallelogram(20, 13), 0),
    ],
)
def test_golly_runs_our_file_as_we_do_and_we_read_its(name, rule, bounds, generation, tmp_path):
    pattern = soup(name, rule, bounds, generation=generation, name="Soup", comments="a\nb")
    save(pattern, tmp_path / "ours.rle")
    assert shape(golly_run(tmp_path / "ours.rle", generation + 20)) == shape(pattern.after(20))


@pytest.mark.parametrize("suffix", [":P9,8", ":P10,11", ":T9,8"])
@pytest.mark.parametrize("start", ["x = 3, y = 3", "x = 0, y = 0", "#CXRLE Pos=0,-3\nx = 3, y = 3"])
def test_a_pattern_is_placed_in_its_bounds_as_in_golly(start, suffix, tmp_path):
    path = tmp_path / "r.rle"
    path.write_text(f"{start}, rule = B37/S2345{suffix}\nb2o$2o$bo!\n")
    assert shape(golly_run(path, 15)) == shape(load(path).after(15))
