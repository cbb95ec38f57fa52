import csv
import errno
import gzip
import os
import pickle
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from reading import read_bytes, read_text
from system_wording import NO_SUCH_FILE

from tessellife.core import KleinBottle, Pattern, TessellifeError, Universe
from tessellife.patterns import limits, load, load_tiling, pattern_titles, save
from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.formats import clipboard_text
from tessellife.patterns.storage import atomic
from tessellife.patterns.storage.atomic import write_atomically
from tessellife.tilings import get_tiling

SAMPLES = Path(__file__).parent / "samples"
GLIDER = read_text("bo$2bo$3o!")
REFUSALS = {
    "bad-unknown-rule.rle": "line 1: unknown rule 'PondWeed'",
    "bad-hex-count-7.rle": "line 1: a hexagon has only 6 neighbours",
    "bad-binary.rle": "binary file, not a pattern",
    "bad-huge-run.rle": "line 2: a run count is too large",
    "bad-empty.rle": "file is empty",
    "bad-missing-node.mc": "line 4: the macrocell names undefined node 7",
}
with (SAMPLES / "expected.tsv").open() as table:
    READABLE = [row for row in csv.DictReader(table, delimiter="\t") if row["file"] not in REFUSALS]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.mark.parametrize("row", READABLE, ids=lambda row: row["file"])
def test_files_as_people_save_them_have_their_rule_and_populations(row):
    pattern = load(SAMPLES / row["file"])
    assert str(pattern.rule) == row["rule"].partition(":")[0]
    assert pattern.population == int(row["population"])
    universe = Universe.from_pattern(pattern)
    universe.step(30)
    assert universe.population == int(row["after_30_generations"])


@pytest.mark.parametrize(("name", "cause"), [*REFUSALS.items(), ("absent.rle", NO_SUCH_FILE)])
def test_a_refusal_names_the_file_and_the_cause_and_survives_pickling(name, cause):
    with pytest.raises(PatternFileError, match=f"{name}.*{cause}") as caught:
        load(SAMPLES / name)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.line) == (str(caught.value), caught.value.line)


@pytest.mark.parametrize("use", [load, pattern_titles, load_tiling, partial(save, GLIDER)])
def test_a_name_with_a_nul_is_refused(use):
    with pytest.raises(PatternFileError, match="cannot hold a NUL"):
        use("a\0.rle")


def test_a_number_in_place_of_progress_is_told_of_choice():
    with pytest.raises(TessellifeError, match="progress must be a function, not 2; choice="):
        load(SAMPLES / READABLE[0]["file"], 2)


@pytest.mark.parametrize("twists_sides", [False, True])
def test_a_klein_bottles_twist_is_read_back_as_true_or_false(twists_sides, tmp_path):
    save(GLIDER.with_bounds(KleinBottle(6, 6, twists_sides)), tmp_path / "a.tlife")
    assert load(tmp_path / "a.tlife").bounds.twists_sides is twists_sides


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_encoding_line_ends_and_gzip_make_no_difference(encoding, line_end):
    named = GLIDER.changed(name="Léger’s")
    for pattern in (named, Pattern.from_cells(get_tiling("pythagorean"), "B3/S2", name="é")):
        data = clipboard_text(pattern).replace("\n", line_end).encode(encoding)
        assert read_bytes(data) == read_bytes(gzip.compress(data)) == pattern


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-5], "gzip file is cut off"),
        (b"\x1f\x8bnot gzip at all", "gzip file is damaged"),
        (b"<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!\n</pre>", "web page"),
        (b"HTTP/1.1 200 OK\n\n<html>\nxq4_153", "web page"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\0" * 100, "binary file"),
        (b"x = 3, y = 3, rule = B3/S23\nbo$2b\0o$3o!", "line 2: the control character"),
        (b"Shopping\n\n***\n\nmilk and eggs", "not a pattern"),
        (b"1,2\n3,4\n", "not a pattern"),
        (b"Dear Bob, hello!", "not a pattern"),
        (b"404: Not Found", "not a pattern"),
    ],
)
def test_what_is_not_a_pattern_is_refused_by_name(data, cause):
    with pytest.raises(PatternFileError, match=cause):
        read_bytes(data)


@pytest.mark.parametrize(
    "limit", ["MOST_FILE_BYTES", "MOST_UNPACKED_BYTES", "MOST_LIVE_CELLS", "MOST_WORDS"]
)
def test_each_limit_is_enforced(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 8)
    with pytest.raises(PatternFileError, match="limit of 8 "):
        load(SAMPLES / "gun.rle.gz")


def test_mangled_files_give_only_our_error():
    rng = random.Random(1)
    originals = [path.read_bytes() for path in sorted(SAMPLES.iterdir())]
    originals += [(SAMPLES / "version-1.tlife").read_bytes()] * 20
    originals += [b"#CXRLE Pos=-1,0 Gen=3 Patch=0,0,4,4\nx=3,y=1,rule=B4/S4L:P9,5\n3o$o!"] * 10
    scraps = [*b"$ ! # - , : = p A \n \xff 0 e :T :P . \\u{".split(b" "), b"9" * 18, b"9" * 5000]
    refused = 0
    for _ in range(3000):
        data = bytearray(rng.choice(originals))
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(data))
            data[at : at + rng.choice([0, 0, 1, 5])] = rng.choice([*scraps, b"", rng.randbytes(1)])
        try:
            read_bytes(bytes(data))
        except PatternFileError as error:
            refused += 1
            assert "\n" not in str(error)
    assert 1000 < refused < 2900


def test_progress_rises_from_0_to_1_and_can_cancel(tmp_path):
    path = tmp_path / "long.rle"
    path.write_bytes(b"ob" * 300_000 + b"!")
    fractions = []
    assert load(path, fractions.append).population == 300_000
    assert fractions == sorted(fractions) and len(set(fractions)) > 3
    assert (fractions[0], fractions[-1]) == (0, 1)

    def cancel(fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(path, cancel)


def test_reading_the_library_loads_neither_numba_nor_qt():
    script = (
        "import sys; from tessellife.patterns import load\n"
        "from tessellife.patterns.catalogue import entries\n"
        "for entry in entries.library(): load(entry.path)\n"
        "assert not {'numba', 'PySide6'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.rle", "RLE cannot hold"), ("a.png", "must end in"), ("no/a.tlife", "does not exist")],
)
def test_a_refused_save_writes_nothing(tmp_path, name, cause):
    with pytest.raises(PatternFileError, match=cause):
        save(Pattern.from_cells(get_tiling("pythagorean"), "B3/S23"), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.rle", "a.tlife", "a.cells"])
@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch, name, failing):
    def no_space(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / name
    path.write_bytes(b"old")
    monkeypatch.setattr(os, failing, no_space)
    with pytest.raises(PatternFileError, match=f"{name}: no space left"):
        save(GLIDER, path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_disk_that_fills_during_a_write_leaves_the_old_file_whole(tmp_path):
    def blocks():
        yield b"new"
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.rle"
    path.write_bytes(b"old")
    with pytest.raises(PatternFileError, match=r"a\.rle: no space left"):
        write_atomically(path, blocks())
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_file_is_replaced_though_something_reads_it_for_a_moment(tmp_path, monkeypatch):
    """Only Windows refuses to replace an open file."""
    path = tmp_path / "a.rle"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda _: reader.close()))
        write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


@posix_only
def test_a_read_only_folder_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "a.rle"
    path.write_bytes(b"old")
    if os.geteuid() == 0:  # root may write anywhere, so answer as the system does for an owner
        monkeypatch.setattr(
            os, "access", lambda path, mode: bool(Path(path).stat().st_mode & 0o200)
        )
    tmp_path.chmod(0o555)
    try:
        with pytest.raises(PatternFileError, match="the folder is read-only"):
            save(GLIDER, path)
    finally:
        tmp_path.chmod(0o755)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


@posix_only
def test_saving_keeps_permissions_and_links(tmp_path):
    real, link = tmp_path / "real.rle", tmp_path / "link.RLE"
    real.touch(0o640)
    link.symlink_to(real)
    save(GLIDER, link)
    assert link.is_symlink() and load(real) == GLIDER
    assert real.stat().st_mode & 0o777 == 0o640
