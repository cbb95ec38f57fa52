"""LifeViewer's pastes are applied, and what else would change the run is named in a caution."""

from pathlib import Path

import pytest
from reading import read_text

from tessellife.patterns import load, save
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats import pieces_of, read_contents

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"


def scripted(script, cells="2o!", rule="B3/S23", before=""):
    return read_contents(f"{before}x = 2, y = 1, rule = {rule}\n{cells}\n{script}".encode())


def places(contents):
    return {(x, y) for x, y, _ in contents.pattern.cells.tolist()}


@pytest.mark.parametrize("suffix", [".rle", ".tlife", ".cells", ".mc"])
def test_a_paste_is_applied_once(suffix, tmp_path):
    contents = load_contents(EXCHANGE / "script-paste-a.rle")
    assert (contents.pattern.after(4).population, contents.cautions) == (7, ())
    save(contents.pattern.after(1).changed(generation=0), tmp_path / f"a{suffix}")
    assert "PASTE" not in (tmp_path / f"a{suffix}").read_text()
    assert load(tmp_path / f"a{suffix}").population == 7


@pytest.mark.parametrize("suffix", [".rle", ".tlife"])
def test_a_saved_pattern_with_a_paste_in_its_comments_opens_as_it_was(suffix, tmp_path):
    pattern = read_text("2o$2o!").changed(comments="[[ PASTE 3o! 10 10 ]]")
    save(pattern, tmp_path / f"a{suffix}")
    contents = load_contents(tmp_path / f"a{suffix}")
    assert contents.pattern == pattern and bool(contents.cautions) == (suffix == ".rle")


@pytest.mark.parametrize(
    ("transform", "cells"),
    [
        ("", {(12, 20), (10, 21)}),
        ("FLIP", {(8, 20), (10, 19)}),
        ("FLIPX", {(8, 20), (10, 21)}),
        ("FLIPY", {(12, 20), (10, 19)}),
        ("SWAPXY", {(10, 22), (11, 20)}),
        ("SWAPXYFLIP", {(10, 18), (9, 20)}),
        ("RCW", {(10, 22), (9, 20)}),
        ("RCCW", {(10, 18), (11, 20)}),
    ],
)
def test_a_paste_turns_about_its_first_cell(transform, cells):
    assert places(scripted(f"[[ PASTE 2bo$o! 10 20 {transform} ]]", "!")) == cells


@pytest.mark.parametrize(
    ("mode", "columns"),
    [("OR", {0, 1, 2}), ("XOR", {0, 2}), ("AND", {1}), ("COPY", {1, 2}), ("0100", {0}), ("2", {2})],
)
def test_a_mode_joins_the_cells_within_the_snippets_box(mode, columns):
    contents = scripted(f"#C [[ PASTEMODE {mode} PASTE b2o! ]]", "2o3bo!")
    assert places(contents) == {(x, 0) for x in {*columns, 5}}


def test_a_named_snippet_may_span_lines_and_be_moved_and_run():
    script = "#C [[ ZOOM 4 RLE g bo$\n#C 2bo$3o! 1 0 ]]\n[[ PASTE g[4] 10 0 ]]"
    contents = scripted(script, "!")
    assert places(contents) == {(13, 1), (14, 2), (12, 3), (13, 3), (14, 3)}
    assert contents.pattern.comments == "[[ ZOOM 4 RLE g bo$\n2bo$3o! 1 0 ]]"


def test_a_position_or_an_offset_moves_the_pattern_and_not_the_paste():
    contents = scripted("#C [[ PASTE o! 0 3 ]]", before="#CXRLE Pos=5,0\n")
    assert places(contents) == {(5, 0), (6, 0), (0, 3)}
    assert places(scripted("#C [[ XOFFSET 5 PASTE o! 0 3 ]]")) == {(0, 0), (1, 0), (-5, 3)}


def test_a_paste_keeps_its_states_and_stops_at_the_bounds():
    assert scripted("[[ PASTE BA! 3 0 ]]", "AB!", "/2/3").pattern.states.tolist() == [1, 2, 2, 1]
    assert scripted("[[ PASTE 9o! 0 1 ]]", rule="B3/S23:T8,8").pattern.population == 2 + 5


def test_a_paste_after_a_pattern_is_not_given_to_the_next():
    text = b"x = 1, y = 1\no!\n#C [[ PASTE o! 5 5 ]]\n\n#N Second\nx = 3, y = 1\n3o!"
    pieces, _ = pieces_of(text)
    assert read_contents(text).pattern.population == 2
    assert [each.read(lambda _: None).pattern.population for each in pieces] == [2, 3]


@pytest.mark.parametrize(
    ("script", "word"),
    [
        ("PASTET 5 PASTE o! 9 9", "later"),
        ("PASTET EVERY 30 PASTE o! 9 9", "repeated"),
        ("PASTET 0 30 PASTE o! 9 9", "repeated"),
        ("PASTE o! 9 9 XT 1 1", "repeated"),
        ("PASTE RANDCELLS 9 9", "random"),
        ("RANDOMIZE", "random"),
        ("KILLGLIDERS", "KILLGLIDERS"),
        ("MAXGRIDSIZE 9", "MAXGRIDSIZE"),
        ("PASTE nothing", "PASTE"),
        ("PASTE 1999999999o!", "PASTE"),
        ("RLE g 3o! PASTE g[999999999]", "PASTE"),
        ("PASTEMODE NAND PASTE o!", "PASTE"),
    ],
)
def test_a_command_that_is_not_applied_is_named_and_kept(script, word):
    contents = scripted(f"#C [[ {script} ]]")
    (caution,) = contents.cautions
    assert word in caution and contents.pattern.population == 2
    assert contents.pattern.comments == f"[[ {script} ]]"


@pytest.mark.parametrize(
    "comment",
    ['[[ THEME 4 ZOOM 2 LABEL 1 1 4 "no PASTE o! here" RLE g o! MAXGRIDSIZE 14 ]]', "PASTE o! 9 9"],
)
def test_what_leaves_the_run_alone_has_no_caution(comment):
    contents = scripted(f"#C {comment}")
    assert (contents.cautions, contents.pattern.population) == ((), 2)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ((EXCHANGE / "noise.mcl").read_text(), "MCell's noise"),
        ((EXCHANGE / "noise.mcl").read_text().replace("SYSTEM,act=1", "SYSTEM,act=0"), ""),
        ((EXCHANGE / "noise.mcl").read_text().replace("NOISE,act=1", "NOISE,act=0"), ""),
        ("!Name: a\n![[ KILLGLIDERS ]]\nOOO", "KILLGLIDERS"),
        ("! a\n5k10h@!\n3O", ""),
        ("! a\n3O\n5k10h@!\n3O", "cursor"),
    ],
)
def test_other_formats_have_a_caution_just_if_the_run_changes(text, word):
    cautions = read_contents(text.encode()).cautions
    assert [word in each for each in cautions] == [True] * bool(word)
