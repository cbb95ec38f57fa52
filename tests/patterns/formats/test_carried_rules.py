"""A rule file travels inside the RLE of its pattern."""

import shutil
from pathlib import Path

import pytest
from reading import read_text
from rule_tables import SPREAD

from tessellife.patterns import load, save
from tessellife.patterns.files import load_contents

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"
TABLE = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1"


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".tlife"])
@pytest.mark.parametrize("name", ["own-seeds.rle", "two-state-table.rle"])
def test_a_pattern_saved_into_another_folder_keeps_its_rule(name, suffix, tmp_path):
    pattern = load(EXCHANGE / name)
    save(pattern, tmp_path / f"a{suffix}")
    contents = load_contents(tmp_path / f"a{suffix}")
    assert (contents.pattern, contents.left_out) == (pattern, ())
    assert contents.pattern.after(3).population == 21


@pytest.mark.parametrize("heading", ["", "@RULE Other\n", "@RULE  Seeds  by me\n"])
def test_the_first_rule_line_gives_just_the_name_in_the_header(heading, tmp_path):
    shutil.copy(EXCHANGE / "own-seeds.rle", tmp_path)
    (tmp_path / "Seeds.rule").write_text(heading + TABLE)
    save(load(tmp_path / "own-seeds.rle"), tmp_path / "a.rle")
    text = (tmp_path / "a.rle").read_text()
    assert text.endswith(f"rule = Seeds\no!\n\n@RULE Seeds\n{TABLE}\n")
    assert read_text(text).after(3).population == 21


def test_markup_in_a_carried_rule_is_its_own_text(tmp_path):
    notes = "> &amp; [code]x = 1, y = 1\no![/code] [[ KILLGLIDERS ]] “a”\n@RULE Mention\n"
    (tmp_path / "Spread.rule").write_text(SPREAD.replace("@TABLE", notes + "@TABLE"), "utf-8")
    (tmp_path / "a.rle").write_text("x = 2, y = 1, rule = Spread\nAB!")
    pattern = load(tmp_path / "a.rle")
    (tmp_path / "Spread.rule").unlink()
    save(pattern, tmp_path / "b.rle")
    assert load(tmp_path / "b.rle") == pattern


@pytest.mark.parametrize("name", ["Seeds", "WireWorld"])
def test_a_carried_rule_wins_over_a_known_name(name, tmp_path):
    pattern = read_text(f"x = 1, y = 1, rule = {name}\no!\n@RULE {name}\n{TABLE}")
    assert pattern.after(3).population == 21
    save(pattern, tmp_path / "a.tlife")
    assert load(tmp_path / "a.tlife") == pattern


@pytest.mark.parametrize("name", ["Life", "LifeHistory"])
def test_life_is_life_whatever_rule_file_follows_it(name):
    pattern = read_text(f"x = 3, y = 1, rule = {name}\n3o!\n@RULE {name}\n{TABLE}")
    assert pattern.after(3).population == 3


@pytest.mark.parametrize("last_section", ["", "\n@NOTES\nof no interest"])
def test_saved_files_that_are_joined_keep_every_pattern(last_section, tmp_path):
    mine = read_text(f"x = 1, y = 1, rule = Mine\no!\n@RULE Mine\n{TABLE}{last_section}")
    path, blinker = tmp_path / "a.rle", "#N Blinker\nx = 3, y = 1\n3o!\n"
    save(mine, path)
    path.write_text(path.read_text() + blinker + path.read_text())
    assert [load(path, choice=n) for n in (1, 2, 3)] == [mine, read_text(blinker), mine]
