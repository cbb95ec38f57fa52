"""Labels in `.tlife` files, and as LifeViewer's commands in RLE."""

from pathlib import Path

import golly
import pytest
from reading import read_text

from tessellife.core import Label, Pattern, TessellifeError
from tessellife.patterns import load, save
from tessellife.patterns.errors import PatternWarning
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats import clipboard_text, read_contents
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SAMPLE = Path(__file__).parents[1] / "samples" / "version-3.tlife"
AWKWARD = [
    '" ]] [[ PASTE 3o! 9 9 KILLGLIDERS LABEL 0 0 1 "',
    ' two  spaces, {braces} and a quote: "hi" ',
    "a\n\nx = 1, y = 1, rule = B1/S\no!\n@RULE Life\n@TABLE\n",
    "C:\\new #G #1 ## #N \\\n\\u{41}",
    "[/code] <b>&amp;</b> ``` שלום 👩‍🔬",
    '"' * 1000,
]


def awkward():
    return read_text("3o!").changed(
        labels=[Label(text, (n, -n, 0)) for n, text in enumerate(AWKWARD)]
    )


def scripted(script, before="", rule="B3/S23"):
    return read_contents(f"{before}x = 4, y = 2, rule = {rule}\no$3bo!\n[[ {script} ]]".encode())


def test_a_version_3_file_gives_every_moment_its_labels_and_is_written_the_same(tmp_path):
    recording = load_contents(SAMPLE).recording
    labels = Label('A "blinker"\nמהבהב 💡', (1, -4, 0)), Label("far", (2**50 + 1, 0, 0), 0.5)
    assert recording.present.labels == recording.start.labels == labels
    Save(tmp_path / "a.tlife", recording).write()
    assert (tmp_path / "a.tlife").read_text("utf-8") == SAMPLE.read_text("utf-8")


def test_a_start_or_an_edit_may_have_labels_of_its_own_or_none(tmp_path):
    sample = SAMPLE.with_name("version-3-moved-labels.tlife")
    recording, text = load_contents(sample).recording, sample.read_text()
    cells = [[label.cell[0] for label in edit.labels] for edit in recording.edits]
    assert cells == [[], [0], [7]]
    Save(tmp_path / "a.tlife", recording).write()
    assert (tmp_path / "a.tlife").read_text() == text
    # A present with other labels than the edit before it is an edit too.
    text = text.replace("generation: 4\n", "generation: 4\nlabel: none\n")
    edits = read_contents(text.encode()).recording.edits
    assert [(edit.generation, len(edit.labels)) for edit in edits[2:]] == [(4, 0), (5, 1)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("start\n", "start\nlabel: nothing\n", "line 16: a label should be like"),
        ("Tessellife 3", "Tessellife 2", "line 8: unknown field 'label'"),
        ("0.5}", "0.5", "line 9: a label should be like"),
        ("0.5}", '"big"}', "line 9: expected `float`.*size"),
        ("0.5}", "1e999}", "line 9: a label's size is from"),
        ('"size": 0.5', '"tint": 1', "line 9: a label has no field 'tint'"),
        ('"text", "text": "far"', '"dial"', "line 9: unknown kind of label 'dial'"),
        ("[1, -4, 0]", "[1, -4, 3]", "line 8: .* is not a cell"),
        ("[1, -4, 0]", f"[1, {10**30}, 0]", "line 8: a cell's address"),
        pytest.param("far", "a" * 1001, "line 9: a label holds up to 1,000", id="long"),
    ],
)
def test_a_damaged_label_is_refused_with_its_line(old, new, message):
    with pytest.raises(TessellifeError, match=message):
        read_text(SAMPLE.read_text("utf-8").replace(old, new))


@pytest.mark.parametrize("suffix", [".tlife", ".rle"])
def test_any_text_comes_back_as_it_was(suffix, tmp_path):
    pattern = awkward().changed(name="Blinker", comments='[[ THEME 4 "unclosed')
    save(pattern, tmp_path / f"a{suffix}")
    contents = load_contents(tmp_path / f"a{suffix}")
    assert (contents.pattern, contents.cautions, contents.left_out) == (pattern, (), ())


def test_a_label_is_one_string_to_lifeviewer_and_a_comment_to_golly(tmp_path):
    save(awkward(), tmp_path / "a.rle")
    lines = [each for each in (tmp_path / "a.rle").read_text("utf-8").split("\n") if '"' in each]
    assert len(lines) == len(AWKWARD)
    for line in lines:
        before, text, after = line.split('"')
        assert before.startswith("#C [[ LABEL ") and after == " ]]" and text == text.strip(" ")
        assert not any(mark in text for mark in ("]]", "[[", "{", "[/code", "@RULE", "#G"))
    assert golly.population(tmp_path / "a.rle", 2) == 3


@pytest.mark.parametrize(
    "header",
    [
        "#CXRLE Pos=-7,9\nx = 5, y = 3, rule = B3/S23",
        "#CXRLE Pos=90001,9\nx = 5, y = 3, rule = B3/S23",
        "x = 5, y = 3, rule = B3/S23:T9,8",
        "x = 5, y = 3, rule = B3/S23:P9,8",
        "#CXRLE Pos=3,-2\nx = 5, y = 3, rule = B2/S34H",
        "#CXRLE Pos=3,-2\nx = 5, y = 3, rule = B4/S456L",
        "#CXRLE Pos=90002,2\nx = 5, y = 3, rule = B4/S456L",
        "x = 5, y = 3, rule = B4/S456L:T8,6",
        "x = 5, y = 3, rule = B4/S456L:P10,8",
    ],
)
@pytest.mark.filterwarnings("ignore:.*no such grid")
def test_labels_stay_on_their_cells_through_files_and_the_clipboard(header, tmp_path):
    pattern = read_text(f"{header}\nbo$4bo$obo!")
    sizes = 0.1, 2, 3.25, 5000
    labels = [Label("x", *each) for each in zip(pattern.cells, sizes, strict=True)]
    save(pattern.changed(labels=labels), tmp_path / "a.rle")
    saved = load(tmp_path / "a.rle")
    for read in (saved, read_text(clipboard_text(saved))):
        assert {each.cell for each in read.labels} == set(map(tuple, read.cells.tolist()))
        assert (tuple(each.size for each in read.labels), read.comments) == (sizes, "")


def test_spaces_after_a_labels_command_do_not_become_comments():
    pattern = read_text('#C [[ LABEL 0 0 9 "a" ]] \n#C Words\nx = 1, y = 1\no!')
    assert (len(pattern.labels), pattern.comments) == (1, "Words")


def test_a_label_on_the_line_stays_on_its_cell():
    pattern = Pattern.from_cells(get_tiling("line"), "W30", [(5, 0, 0)])
    pattern = pattern.changed(labels=[Label("seed", (-3, 0, 0))])
    assert read_text(clipboard_text(pattern)) == pattern


@pytest.mark.parametrize(
    ("before", "rule", "script", "from_first"),
    [
        ("", "B3/S23", 'LABEL 3 1 9 "a"', (3, 1)),
        ("", "B2/S34H", 'LABEL 3.2 -1/1 9 FIXED "a"', (3, -1)),
        ("#CXRLE Pos=10,20\n", "B3/S23", 'LABEL 13 21 9 "a"', (3, 1)),
        ("", "B3/S23", 'LABEL 3 1 9 "a" XOFFSET 2', (1, 1)),
        ("", "B3/S23:T20,20", 'LABEL 0 0 9 "a"', (2, 1)),
    ],
)
def test_a_label_lies_where_lifeviewer_draws_it(before, rule, script, from_first):
    pattern = scripted(script, before, rule).pattern
    assert tuple(pattern.labels[0].cell - pattern.cells.min(axis=0)) == (*from_first, 0)


def test_the_size_is_labelsize_over_the_zoom():
    script = 'LABEL 0 0 6 "a" LABELSIZE 40 FIXED LABEL 0 0 -2 "say  "b"\\nto ##1" ZOOM 2'
    pattern = scripted(script).pattern
    assert [(a.text, a.size) for a in pattern.labels] == [("a", 3), ('say "b"\nto #1', 80)]
    assert pattern.comments.split() == ["[[", "ZOOM", "2", "]]"]


@pytest.mark.parametrize(
    "rest",
    [
        'LABELSIZE 9 LABELT 5 9 1 LABEL 1 1 4 "later"',
        'LABELTRACK 1/4 0 LABEL 1 1 4 "moving"',
        'LABEL 1 1 4 "generation #G"',
        'LABEL 1 1 0 "no zoom" LABEL 1 "short" LABEL 1 1 4',
        'COLOR LABEL 255 0 9 "a message"',
    ],
)
def test_what_cannot_be_a_label_stays_in_the_comments_once(rest):
    pattern = scripted(f'LABEL 2 2 4 "plain" {rest}').pattern
    again = read_text(clipboard_text(pattern))
    assert [each.text for each in again.labels] == ["plain"] and again.comments.count(rest) == 1
    assert read_text(clipboard_text(again)) == again


def test_saving_over_styled_labels_is_refused(tmp_path):
    (tmp_path / "a.rle").write_text('#C [[ LABELANGLE 45 LABEL 0 0 4 "a" ]]\nx = 1, y = 1\no!')
    with pytest.raises(TessellifeError, match="would lose the styles of LifeViewer's labels"):
        save(load(tmp_path / "a.rle"), tmp_path / "a.rle")


def test_a_script_in_a_released_files_comments_stays_there():
    script = '[[ LABEL 0 0 4 "a" ]]'
    pattern = read_text(f"#Tessellife 2\ncomment: {script}\ntiling: square\nrule: B3/S23\nend\n")
    assert (pattern.comments, pattern.labels) == (script, ())


@pytest.mark.parametrize("suffix", [".cells", ".mc"])
def test_a_format_without_labels_says_so(suffix, tmp_path):
    with pytest.warns(PatternWarning, match="leaves out the pattern's labels"):
        save(awkward(), tmp_path / f"a{suffix}")
