"""Texts and zip archives with several patterns."""

import gzip
import io
import json
import random
import zipfile

import pytest

from tessellife.app.cli import main
from tessellife.patterns import limits, load, pattern_titles
from tessellife.patterns.catalogue.folder import pattern_files
from tessellife.patterns.choices import read_chosen, read_or_list, titles_in
from tessellife.patterns.errors import PatternFileError

ROWS = {
    "rle": lambda n: f"#N Row {n}\nx = {n}, y = 1, rule = B3/S23\n{n}o!",
    "cells": lambda n: f"!Name: Row {n}\n{'O' * n}",
    "1.05": lambda n: f"#Life 1.05\n#P 0 0\n{'*' * n}",
    "1.06": lambda n: "#Life 1.06" + "".join(f"\n{x} 0" for x in range(n)),
    "macrocell": lambda n: f"[M2] (golly 3.3)\n#R B3/S23\n{'*' * n}$",
    "mcell": lambda n: f"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L {n}A",
    "dblife": lambda n: f'! "Row {n}" (cells {n} length 1 width {n} generation 0)\n{n}O',
}
row = ROWS["rle"]
FADING = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def populations(data):
    numbers = range(1, len(titles_in(data)) + 1)
    return [read_chosen(data, choice=number).pattern.population for number in numbers]


@pytest.mark.parametrize("spell", ROWS.values(), ids=ROWS)
def test_each_pattern_of_a_text_can_be_chosen_and_the_first_is_the_default(spell):
    data = "\n\n".join(map(spell, (3, 4, 5))).encode()
    assert populations(data) == [3, 4, 5]
    assert read_chosen(data).pattern.population == 3
    assert read_or_list(data) == titles_in(data)
    assert read_or_list(spell(3).encode()).pattern.population == 3


@pytest.mark.parametrize("seed", range(8))
def test_every_code_block_of_a_message_is_offered_once(seed):
    draw = random.Random(seed)
    sizes = draw.sample(range(2, 9), 4)
    blocks = [f"Try this:\n[code]\n{draw.choice([*ROWS.values()])(n)}\n[/code]\n" for n in sizes]
    assert sorted(populations("".join(blocks).encode())) == sorted(sizes)


def test_a_bad_pattern_does_not_hide_the_others_and_has_its_own_line():
    data = f"x = 1, y = 1, rule = JvN29\nA!\n{row(2)}\nx = 1, y = 1\n?!".encode()
    assert read_or_list(data) == [
        "RLE at line 1 (x = 1, y = 1, rule = JvN29)",
        "Row 2",
        "RLE at line 6 (x = 1, y = 1)",
    ]
    assert read_chosen(data, choice="Row 2").pattern.population == 2
    with pytest.raises(PatternFileError, match=r"line 7: '\?'"):
        read_chosen(data, choice=3)
    with pytest.raises(PatternFileError, match="no pattern 4; choose one of 3"):
        read_chosen(data, choice=4)


def test_an_archive_offers_its_patterns_and_writes_nothing(tmp_path):
    files = {
        "README.txt": "Some rows of cells.",
        "init.lua": row(9),
        "__MACOSX/._a.rle": b"\0\5",
        "../a.rle": row(2),
        "deep/b.rle.gz": gzip.compress(row(3).encode()),
        "two.txt": f"{row(4)}\n{row(5)}",
        "inner.zip": zipped({"c.mcl": ROWS["mcell"](6)}),
    }
    path = tmp_path / "rows.zip"
    path.write_bytes(zipped(files))
    titles = ["../a.rle", "deep/b.rle.gz", "two.txt: Row 4", "two.txt: Row 5", "inner.zip"]
    assert pattern_titles(path) == titles
    assert [load(path, choice=title).population for title in titles] == [2, 3, 4, 5, 6]
    with pytest.raises(PatternFileError, match=r"choose one of 5.*2\. deep/b"):
        load(path)
    assert list(tmp_path.rglob("*")) == [path] == [each.path for each in pattern_files(tmp_path)]


def test_a_rule_file_in_an_archive_or_a_message_serves_its_patterns():
    text = "x = 1, y = 1, rule = Fading\nA!"
    archive = zipped({"patterns/dot.rle": text, "Fading.rule": FADING})
    message = f"[code]{row(2)}[/code][code]{text}[/code][code]{FADING}[/code]".encode()
    assert read_chosen(archive).pattern.name == "dot"
    for contents in read_chosen(archive), read_chosen(message, choice=2):
        assert contents.pattern.after(1).states.tolist() == [2]


def test_of_two_rule_files_of_one_name_only_that_beside_the_pattern_is_trusted():
    text = "x = 1, y = 1, rule = Fading\nA!"
    rules = {"a/Fading.rule": FADING, "b/Fading.rule": FADING.replace(",2\n", ",0\n")}
    assert read_chosen(zipped({"a/dot.rle": text, **rules})).pattern.after(1).population == 1
    with pytest.raises(PatternFileError, match="two different rule files called Fading"):
        read_chosen(zipped({"dot.rle": text, **rules}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.lua": "print(1)"}), "holds no pattern"),
        (zipped({"a.rle": "x = 1, y = 1\n?!"}), "in 'a.rle', line 2"),
        (zipped({"a.rle": row(2)})[:-30], "damaged or cut off"),
        (zipped({"a.rle": row(2)}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({f"{n}.rle": row(2) for n in range(6)}), "limit of 5 files"),
        (
            zipped({"a.rle": row(2) + " " * 600, "b.rle": row(2) + " " * 600}),
            "limit of 1,000 bytes",
        ),
        (
            zipped({f"{n}.gz": gzip.compress(b"o!" + b" " * 600) for n in "ab"}),
            "limit of 1,000 bytes",
        ),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.rle": row(2)})})}), "deeper than the limit"),
    ],
    ids=range(8),
)
def test_a_bad_archive_is_refused_by_its_fault(data, cause, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ARCHIVE_FILES", 5)
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(PatternFileError, match=cause):
        read_chosen(data)


def test_a_damaged_archive_is_refused_or_gives_the_same_cells():
    whole, draw, refused = zipped({"a.rle": row(7)}), random.Random(0), 0
    for at in range(len(whole)):
        try:
            data = whole[:at] + bytes([draw.randrange(256)]) + whole[at + 1 :]
            assert read_chosen(data).pattern.population == 7
        except PatternFileError:
            refused += 1
    assert 0 < refused < len(whole)


def test_the_command_line_lists_and_chooses(tmp_path, capsys):
    path = tmp_path / "rows.txt"
    path.write_text(f"{row(3)}\n{row(4)}")

    def printed(*arguments):
        assert main([arguments[0], str(path), "--json", *arguments[1:]]) == 0
        output = capsys.readouterr()
        return json.loads(output.out), output.err

    assert printed("contents")[0][1] == {"number": 2, "title": "Row 4"}
    result, notice = printed("run", "-g", "0")
    assert result["population"] == 3 and "several patterns" in notice
    for choice in "2", "Row 4":
        result, notice = printed("run", "-g", "0", "--choose", choice)
        assert result["population"] == 4 and not notice
