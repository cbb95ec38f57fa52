"""Every format, inside whatever people paste it from."""

import gzip
import html

import pytest
from reading import read_bytes, read_text

from tessellife.patterns.errors import PatternFileError

GLIDERS = {
    "rle": "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!",
    "tlife": "#Tessellife 1\ntiling: square\nrule: B36/S23\n\ncells 0 0 0\nbo$2bo$3o!\n\nend",
    "cells": "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\nOOO",
    "bare cells": ".O\n..O\nOOO",
    "1.05": "#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n***",
    "1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    "macrocell": "[M2] (golly 3.3)\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1",
    "apgcode": "xq4_153/b36s23",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 9x9\n#WRAP 1\n#L .A$..A$\n#L 3A",
    "dblife": "! Glider\n.O\n2.O\n3O",
    "rle3": "3D version=1 size=9\nx=3 y=2 z=2 rule=3D4,5/5\nbo$2bo/3o!",
    "shintyakov": "rule B 3 S 2 6\n7$3$|1(b|1(a3(b|1)))(A2(B|1))(a(b|1))",
}


def prefixed(text, margin):
    return "\n".join(margin + line for line in text.split("\n"))


WRAPPERS = {
    "fence": lambda text: f"Look, xp2_7 is dull...\n```life\n{text}\n```\nNice!",
    "tight fence": lambda text: f"**```{text}```**",
    "backticks": lambda text: f"`{text}`",
    "backticks a line": lambda text: prefixed(text, "`").replace("\n", "`\n") + "`",
    "code": lambda text: f'[quote="a"]Try:[CODE]{text}[/CODE][/quote]\nThanks',
    "mail": lambda text: f"On Monday you wrote:\n{prefixed(text, '> > ')}\nIt flies.\n\nBye",
    "forum page": lambda text: f"Code: Select all\n\n{text}\n\nThanks",
    "entities": lambda text: html.escape(prefixed(text, "> ")).replace("$", "&#36;"),
    "pre": lambda text: "<pre>" + text.replace(" ", "&nbsp;") + "</pre>",
    "indent": lambda text: prefixed(text, "\t"),
    "trailing spaces": lambda text: text.replace("\n", " \xa0\n"),
    "typography": lambda text: text.replace(" ", "\xa0").replace("-", "−") + "\u200b",
    "viewer": lambda text: f"[[ THEME 6 ]]\n{text}\n[[ ZOOM 4 GPS 10 ]]",
    "second pattern": lambda text: f"[code]{text}[/code] or [code]OO\nOO[/code]",
    "terminal": lambda text: prefixed(text, "\x1b[1;32m") + "\x1b[0m",
    "padding": lambda text: text + "\r\n\x1a\0\0\0",
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_wrapper_changes_no_format(wrapper):
    for name, text in GLIDERS.items():
        plain, wrapped = read_text(text), read_text(WRAPPERS[wrapper](text))
        assert plain.population == 5
        assert (wrapped.store, wrapped.rule) == (plain.store, plain.rule), name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_format_may_be_gzipped_wide_text_with_lone_carriage_returns(encoding):
    for text in GLIDERS.values():
        data = gzip.compress(text.replace("\n", "\r").encode(encoding))
        assert read_bytes(data) == read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B37/S23\nBO$2BO$3O!",
        "#r 23/37\nBO$2BO$3O!",
        "#R 23/37\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = “Dry Life” [[ GRID ]]\nbo$2bo$3o\n\nIt flies well.",
        "x = 3, y = 3, rule = B37/S23<br>bo$2bo$<br/>\n3o!",
        "x = 3, y = 3, rule = B37/S23\nbo$2bo$3o!\nor\n```\nx = 1, y = 1, rule = B2/S\no!\n```",
        "!Rule: DryLife\n!as RLE: x = 1, y = 1, rule = B3/S23 o!\n.O\n..O\nOOO",
        "#Life 1.05\nx = 3, y = 3, rule = B37/S23\nbo$2bo$3o!",
    ],
)
def test_unusual_spellings_keep_the_cells_and_the_rule(text):
    pattern = read_text(text)
    assert (pattern.store, str(pattern.rule)) == (read_text("bo$2bo$3o!").store, "B37/S23")


def test_markup_in_a_comment_is_text():
    comment = "“a” &amp; b… [code] ``` [[ GRID ]] <br> `"
    for text in (f"#C {comment}\nx = 1, y = 1\no!", f"!{comment}\nO"):
        assert read_text(text).comments == comment


def test_a_line_number_counts_from_the_top_of_the_message():
    with pytest.raises(PatternFileError, match="line 6: 'Z'"):
        read_text("Hello\n```\n!Name: a\n.O\n!note\n.Z\n```")
