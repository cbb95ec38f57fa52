import re

import pytest

from tessellife.core import Pattern, TessellifeError, identify
from tessellife.patterns import load, save
from tessellife.patterns.catalogue.entries import library
from tessellife.patterns.catalogue.user_library import UserLibrary
from tessellife.patterns.formats.tlife.file import write_tlife
from tessellife.patterns.tiling_files import read_tiling
from tessellife.tilings import get_tiling

GLIDER = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
RULE = "B38/S23"  # Life's glider flies here too, but the library has nothing under this rule


def glider(cells=GLIDER):
    return Pattern.from_cells(get_tiling("square"), RULE, cells)


@pytest.fixture
def own(tmp_path):
    return UserLibrary(tmp_path / "home" / "library")


@pytest.fixture
def specimen():
    return identify(glider()).objects[0].specimen


def test_a_kept_spaceship_is_named_on_any_heading_until_it_is_removed(own, specimen):
    mirrored = glider([(9 - x, y, tile) for x, y, tile in GLIDER])
    entry = own.keep(specimen, "../<b>Mine</b>")
    assert own.entries() == [entry] and entry.path.parent == own.folder
    assert (entry.behaviour, entry.period, entry.code) == ("spaceship", 4, "l-q4-5")
    assert load(entry.path).store == specimen.pattern.store
    assert identify(mirrored, own.catalogue()).objects[0].name == "../<b>Mine</b>"
    own.remove(entry)
    assert identify(mirrored, own.catalogue()).objects[0].name == ""


def test_keeping_an_object_again_renames_it(own, specimen):
    assert own.keep(specimen, "  ").name == "l-q4-5"
    own.keep(specimen, "Second")
    assert [entry.name for entry in own.entries()] == ["Second"]


def test_objects_with_one_identifier_on_two_own_tilings_keep_their_own_files_and_names(own):
    def block_on(width):
        unit = f"vector: {width} 0\nvector: 0 1\ntile: a 0 0, {width} 0, {width} 1, 0 1"
        tiling = read_tiling(f"#Tessellife tiling 1\n{unit}")
        cells = [(i, j, 0) for i in (0, 1) for j in (0, 1)]
        return identify(Pattern.from_cells(tiling, "Life", cells)).objects[0].specimen

    wide, wider = block_on(2), block_on(3)
    assert wide.identifier == wider.identifier
    for specimen, name in (wide, "Wide"), (wider, "Second"), (wider, "Wider"):
        own.keep(specimen, name)
    assert [entry.name for entry in own.entries()] == ["Wide", "Wider"]
    assert [own.catalogue().name_of(each) for each in (wide, wider)] == ["Wide", "Wider"]


def test_a_damaged_file_hides_no_other_and_is_left_alone(own, specimen):
    entry = own.keep(specimen, "Mine")
    (own.folder / "bad.tlife").write_bytes(b"\xff nonsense")
    assert own.entries() == [entry]
    assert (own.folder / "bad.tlife").exists()


def rewrite(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8")), "utf-8")


def test_a_field_decides_an_entrys_group_and_its_description_does_not(own, specimen):
    entry = own.keep(specimen, "Mine", "Not in Owens and Stepney's catalogue.")
    assert entry.group == "Spaceships"
    rewrite(entry.path, "behaviour:", "group: Favourites\nbehaviour:")
    assert [each.group for each in own.entries()] == ["Favourites"]


def test_neither_keeping_nor_saving_writes_the_group_which_older_versions_refuse(own, tmp_path):
    pattern = load(next(entry for entry in library() if entry.stated_group).path)
    save(pattern, tmp_path / "saved.tlife")
    kept = own.keep(identify(pattern).objects[0].specimen, "Mine")
    for path in (tmp_path / "saved.tlife", kept.path):
        assert b"\ngroup:" not in path.read_bytes()


def empty(path):
    fields = {"behaviour": "spaceship", "period": "4", "shift": "1 1", "code": "l-q4-5"}
    path.write_bytes(b"".join(write_tlife(glider([]).changed(name="Empty"), fields)))


@pytest.mark.parametrize(
    ("damage", "is_set_aside"),
    [
        (empty, True),
        (lambda path: path.write_bytes(b""), True),
        (lambda path: rewrite(path, "end\n$", ""), True),
        (lambda path: rewrite(path, "period: 4", f"period: {10**12}"), False),
        (lambda path: rewrite(path, "shift: .*", f"shift: {10**18} 0"), False),
        (lambda path: rewrite(path, "#Tessellife 3", "#Tessellife 99"), False),
        (lambda path: rewrite(path, "tiling: square", "tiling: turtle"), False),
        (lambda path: rewrite(path, "rule: .*", "rule: Later"), False),
    ],
)
def test_no_entry_stops_identify_and_a_damaged_one_is_set_aside(
    damage, is_set_aside, own, specimen
):
    good = own.keep(specimen, "Mine")
    bad = own.folder / "bad.tlife"
    bad.write_bytes(good.path.read_bytes())
    damage(bad)
    contents = bad.read_bytes()
    assert identify(glider(), own.catalogue()).objects[0].name == "Mine"
    assert ["bad.tlife" in words for words in own.set_damaged_aside()] == [True] * is_set_aside
    assert (own.folder / "bad.tlife.damaged" if is_set_aside else bad).read_bytes() == contents
    assert own.set_damaged_aside() == [] and good in own.entries()


def test_only_the_users_own_patterns_can_be_removed(own, specimen, tmp_path):
    elsewhere = UserLibrary(tmp_path / "other").keep(specimen, "Theirs")
    with pytest.raises(TessellifeError, match="only a pattern that you kept"):
        own.remove(elsewhere)
    assert elsewhere.path.exists() and not own.holds(library()[0])


def test_a_library_folder_that_cannot_be_made_is_reported(tmp_path, specimen):
    (tmp_path / "library").write_text("in the way")
    with pytest.raises(TessellifeError, match="library"):
        UserLibrary(tmp_path / "library").keep(specimen, "Mine")
