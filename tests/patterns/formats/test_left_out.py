"""What a file holds besides its cells is kept as comments, or else named."""

import pytest
from reading import read_text

from tessellife.patterns import save
from tessellife.patterns.formats import left_out, read_contents

RLE = "x = 3, y = 1, rule = B3/S23\n3o!"
BLINKERS = {
    "rle": f"#N Blinker\n{RLE}",
    "cells": "!Name: Blinker\nOOO",
    "1.05": "#Life 1.05\n#D Blinker\n#P 0 0\n***",
    "1.06": "#Life 1.06\n0 0\n1 0\n2 0",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n***$",
}


def lost(text):
    return read_contents(text.encode()).left_out


@pytest.mark.parametrize("text", BLINKERS.values(), ids=BLINKERS)
def test_further_patterns_and_text_around_are_named(text):
    assert lost(text) == lost(f"\n```\n{text}\n```\n") == ()
    for both in (f"{text}\n\n{text}", f"[code]{text}[/code]\n[code]{text}[/code]"):
        assert lost(both) == (left_out.FURTHER_PATTERNS,)
        assert read_text(both) == read_text(text)
    for message in (f"Here it is:\n{text}", f"```\n{text}\n```\nNice find!"):
        assert lost(message) == (left_out.TEXT,)
        assert read_text(message) == read_text(text)


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("x = 8, y = 3, rule = LifeHistory\n2C3.3D$2C4.D$6.D!", ()),
        ("x = 3, y = 1, rule = LifeHistory\n3A!", ()),
        ("[M2]\n#R LifeHistory\n1 0 0 1 2", ()),
        ("x = 3, y = 1\noxy!", (left_out.LETTERS,)),
        ("x = 3, y = 2, rule = W18\nbo$obo!", (left_out.EARLIER_ROWS,)),
        ("x = 3, y = 1, rule = W18\nobo!", ()),
        (f"#R -22 -57\n{RLE}", (left_out.POSITION,)),
        ("!Name: Blinker\nOOO\n\nIt flips each step.", (left_out.TEXT,)),
        ("#Life 1.06\n0 0\n\nIt dies at once.", (left_out.TEXT,)),
        ("xp2_7", ()),
        ("The blinker is xp2_7", (left_out.TEXT,)),
    ],
)
def test_what_a_reader_drops_is_named(text, phrases):
    assert lost(text) == phrases


@pytest.mark.parametrize(
    ("after", "comments"),
    [
        ("\nThree in a row; it flips each step.\n", "Three in a row; it flips each step."),
        (" Found!\n\n  By me.\n#C Twice.\n\n", "Found!\n\n  By me.\nTwice."),
        ("\n[[ ZOOM 4 ]]", "[[ ZOOM 4 ]]"),
        ("\n#C The cell at x = 1, y = 0 stays.", "The cell at x = 1, y = 0 stays."),
        ('"\n\n', ""),
    ],
)
def test_notes_after_the_cells_are_comments_that_a_save_keeps(after, comments, tmp_path):
    contents = read_contents((RLE + after).encode())
    assert (contents.pattern.comments, contents.left_out) == (comments, ())
    save(contents.pattern, tmp_path / "a.rle")
    assert read_contents((tmp_path / "a.rle").read_bytes()) == contents


def test_the_notes_of_a_second_pattern_are_not_the_firsts():
    pattern = read_text(f"{RLE}\nMine.\n#N Other\n#C Theirs.\n{RLE}\nTheirs too.")
    assert (pattern.name, pattern.comments) == ("", "Mine.")
