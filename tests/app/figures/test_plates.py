import re
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pytest
import shapely
from figure_reading import Svg, frames, pixels
from specimens import from_library

from tessellife.app import figure
from tessellife.app.cli import main
from tessellife.app.figures.generation_list import read_generations
from tessellife.app.figures.subjects import published_in
from tessellife.app.views.colours.palette import theme_palette
from tessellife.core import Pattern, Rule, TessellifeError, Universe, search_soups
from tessellife.patterns import save, save_census
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling

MIXED = ["square/glider", "penrose-kite-dart/bat", "line/rule-30-from-one-cell"]
FILES = [str(LIBRARY_FOLDER / f"{name}.tlife") for name in MIXED]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rendered(*arguments):
    assert main(["render", *arguments, "-o", "a.svg"]) == 0
    return Svg("a.svg")


def drawn(patterns, **options):
    figure(patterns, **options).save("a.svg")
    return Svg("a.svg")


def test_lists_and_ranges_of_generations_keep_their_order():
    assert read_generations("51, 0 22,3 - 5,10-30/10") == (51, 0, 22, 3, 4, 5, 10, 20, 30)


def test_the_launchers_generations_0_22_44_and_51_share_one_figure():
    path = str(LIBRARY_FOLDER / "pythagorean" / "launcher.tlife")
    svg = rendered(path, "--generations", "0,22,44,51", "--labels", "generations")
    populations = Universe.from_pattern(from_library("pythagorean/launcher")).step_and_count(51)
    assert svg.texts == [f"Generation {n}" for n in (0, 22, 44, 51)]
    assert [len(svg.tiles(n)) for n in (1, 2, 3)] == [populations[n - 1] for n in (22, 44, 51)]


def test_generations_count_from_the_pattern_and_labels_give_the_true_ones():
    later = from_library("square/glider").after(100)
    svg = drawn(later, generations=[4, 0], labels="generations")
    assert svg.texts == ["Generation 104", "Generation 100"]
    assert ((svg.centres(0) - svg.centres(1)) == svg.tiles()[0][0].length / 4).all()


def test_the_lines_rows_and_an_animations_frames_can_be_any_generations():
    svg = drawn(FILES[2], generations=[0, 1, 2, 3, 4, 70])
    assert svg.texts == ["0", "70"]
    figure(FILES[0], generations=[0, 1, 9]).save("a.gif")
    assert len(frames("a.gif")) == 3


def test_a_plate_on_mixed_tilings_names_each_pattern_and_draws_its_own_tiles():
    svg = rendered(*FILES)
    assert svg.texts[:4] == ["Glider", "l-q4-5", "Bat", "kd-p4-14-6"]
    assert svg.texts[-2:] == ["Line", "Rule 30"]
    assert [len(svg.tiles(n)) for n in (0, 1)] == [5, 6]
    for n, (x, y, width, height) in enumerate(svg.places):
        inside = shapely.box(x, y, x + width, y + height).buffer(0.1)
        assert all(inside.contains(tile) for tile, _ in svg.tiles(n))


def test_a_plate_takes_letters_own_labels_and_whole_periods():
    assert rendered(*FILES[:2], "--labels", "letters").texts[::2] == ["(a) Glider", "(b) Bat"]
    svg = rendered(*FILES[:2], "--label", "<b>One", "--label", "Two", "--whole-period")
    assert svg.texts == ["<b>One", "l-q4-5", "Two", "kd-p4-14-6"]
    boxes = [shapely.box(x, y, x + width, y + height) for x, y, width, height in svg.places]
    assert len(boxes) == 8 and not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_a_folder_is_a_plate_and_a_file_with_no_name_goes_by_its_own(tmp_path):
    (tmp_path / "mine").mkdir()
    save(from_library("square/block").changed(name=""), "mine/brick.rle")
    (tmp_path / "mine" / "notes.docx").write_text("not a pattern")
    assert rendered("mine").texts == ["brick", "l-p1-4"]


def test_a_census_and_its_file_make_the_same_plate():
    census = search_soups(get_tiling("hexagonal"), "B2/S34H", 20, workers=1)
    save_census(census, "census.json")
    codes = [find.code for find in census.objects]
    for svg in (drawn(census), rendered("census.json")):
        assert [text for text in svg.texts if text.startswith("h-")] == codes
        assert len(svg.places) == len(codes)


def test_the_catalogue_is_one_pdf_of_a4_pages_with_every_code(capsys, tmp_path):
    assert main(["render", "--published-in", "owens and stepney", "-o", "a.pdf"]) == 0
    entries = published_in("Owens and Stepney")
    boxes = re.findall(rb"/MediaBox \[(.*?)\]", (tmp_path / "a.pdf").read_bytes())
    assert f"{len(entries)} patterns on {len(boxes)} pages" in capsys.readouterr().out
    assert {tuple(map(float, box.split())) for box in boxes} == {(0, 0, 595, 842)}
    if not shutil.which("pdftotext"):
        pytest.skip("needs Poppler")
    words = subprocess.check_output(["pdftotext", "-raw", "a.pdf", "-"]).decode().split()
    codes = [word for word in words if re.match("(kd|r)-p[0-9]", word)]
    assert codes == [entry.code for entry in entries if entry.code]


def test_the_print_theme_has_no_colour():
    figure(FILES, theme="print").save("a.png")
    picture = pixels("a.png")
    assert (picture == picture[..., :1]).all() and (picture.min(), picture.max()) == (0, 255)


def test_in_print_kinds_and_states_differ_clearly_in_lightness():
    palette = theme_palette("print")
    four_states = palette.for_rule(Rule.parse("B2/S345/C4", get_tiling("square")))
    states = four_states.colours(np.zeros(4, int), np.arange(4, dtype=np.uint8)).tolist()
    for colours in (states, [*palette.live, min(palette.dead)]):
        assert np.diff(sorted(colour & 255 for colour in colours)).min() >= 40


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"generations": "0,x"}, "not a generation"),
        ({"generations": "5-1"}, "upwards"),
        ({"generations": "0-99999999999"}, "more than 10,000"),
        ({"generations": range(10**12)}, "at most 1,000"),
        ({"generations": [-1]}, "from 0"),
        ({"generations": 3}, "a list"),
        ({"generations": []}, "empty"),
        ({"generations": [0, 1], "whole_period": True}, "only one"),
        ({"generations": [0, 1], "labels": ["one"]}, "1 label for 2 phases"),
        ({"labels": "roman"}, "letters, generations or none"),
        ({"width": "wide"}, "width must be"),
    ],
)
def test_a_bad_option_names_its_cause_and_writes_nothing(tmp_path, options, cause):
    with pytest.raises(TessellifeError, match=cause):
        drawn(FILES[0], **options)
    assert not list(tmp_path.iterdir())


def test_a_plate_needs_patterns_and_a_still_format():
    empty = Pattern.from_cells(get_tiling("square"), "Life")
    for patterns, name, cause in (([], "a.svg", "no pattern"), ([empty], "a.gif", "one pattern")):
        with pytest.raises(TessellifeError, match=cause):
            figure(patterns).save(name)
    with pytest.raises(TessellifeError, match="not int"):
        figure([3])
