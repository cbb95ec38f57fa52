"""`.tlife` files of the hyperbolic plane, whose addresses are paths of any length."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, PAIRS, far_path

from tessellife.app.document.document import Document, Source
from tessellife.core import Label, Pattern, TessellifeError, Universe
from tessellife.core.errors import MemoryLimitError
from tessellife.core.history.recording import Recording
from tessellife.patterns import limits, load, save
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats import clipboard_text, read_contents
from tessellife.patterns.formats.format import Contents
from tessellife.patterns.formats.tlife import address_text, addresses
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SAMPLE = Path(__file__).parents[1] / "samples" / "version-3-hyperbolic.tlife"
HEAD = "#Tessellife 3\ntiling: {7,3}\nrule: B2/S34\n\naddresses\n"


def read(text):
    return read_contents(text.encode()).pattern


def plainly_read(text):
    """Each address and its state, as the manual says to find them."""
    found, path = {}, []
    for line in text.partition("\naddresses\n")[2].partition("!")[0].splitlines():
        head, _, steps = line.partition("[")
        state, *kept = map(int, head.replace("+", "").split())
        path = path[: sum(kept)] + json.loads("[" + steps)
        found[tuple(path)] = state
    return found


def scattered(space):
    """Cells at every distance along some paths, and their neighbours, in many states."""
    paths = [far_path(space, 90, seed) for seed in (1, 2, None)]
    cells = {path[:ring] for path in paths for ring in range(0, 91, 3)}
    cells |= {paths[0][:ring] for ring in range(45)}
    states = np.random.default_rng(1).integers(1, 200, len(cells))
    return dict(zip(sorted(cells), states.tolist(), strict=True))


@pytest.mark.parametrize("pair", PAIRS[::7] + PAIRS[-1:], ids=str)
@pytest.mark.parametrize("is_long", [False, True], ids=["at once", "in parts, compiled"])
def test_cells_at_every_distance_are_written_as_documented_and_read_back(
    pair, is_long, monkeypatch
):
    if is_long:
        monkeypatch.setattr(addresses, "_FEW_BYTES", 0)
        monkeypatch.setattr(addresses, "_BYTES_AT_ONCE", 200)
        monkeypatch.setattr(address_text, "_CELLS_AT_ONCE", 7)
        monkeypatch.setattr(address_text, "_FEW_CELLS", 0)
    space = get_tiling("{{{},{}}}".format(*pair))
    cells = scattered(space)
    pattern = Pattern.from_cells(space, "/2/200", [*cells], [*cells.values()])
    text = clipboard_text(pattern)
    assert plainly_read(text) == cells
    assert read(text) == pattern


def test_a_small_pattern_near_the_root_is_plain_paths_ring_by_ring():
    paths = sorted(GLIDER.cells, key=lambda path: (len(path), path))
    lines = "".join(f"1 {list(path)}\n" for path in paths)
    assert clipboard_text(GLIDER).endswith(f"\naddresses\n{lines}!\nend\n")
    assert read(clipboard_text(GLIDER.emptied())) == GLIDER.emptied()


def test_a_far_crowd_spells_its_way_out_once_and_is_the_same_in_another_process(tmp_path):
    far = far_path(HEPTAGONS, 5000)
    crowd = Pattern.from_cells(HEPTAGONS, "B1/S12", [far]).after(7)
    text = clipboard_text(crowd)
    assert crowd.population > 1000
    assert len(text) < 3 * len(far) + 30 * crowd.population
    code = (
        "import pickle, sys\n"
        "from tessellife.patterns.formats import clipboard_text\n"
        "sys.stdout.buffer.write(clipboard_text(pickle.load(sys.stdin.buffer)).encode())"
    )
    answer = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(crowd))
    assert answer.decode() == text
    assert read(text) == crowd
    assert hash(read(text)) == hash(crowd)


def test_a_run_keeps_its_marks_labels_edits_and_timeline(tmp_path):
    far = far_path(HEPTAGONS, 300)
    labels = [Label("Root", ()), Label("Far", far)]
    start = GLIDER.with_marks([far]).changed(labels=labels)
    document = Document(Source(Contents(start)))
    for _ in range(3):
        document.step()
    document.begin_edit()
    document.paint(HEPTAGONS.checked([far[:-5]]), 1)
    document.step()
    saved = document.prepare_save(tmp_path / "run.tlife")
    saved.write()
    recording = load_contents(tmp_path / "run.tlife").recording
    assert recording == saved.recording
    assert (recording.start, len(recording.edits), recording.span) == (start, 2, (0, 4))


def test_the_sample_of_version_3_opens_whole():
    recording = load_contents(SAMPLE).recording
    assert recording.start.live == GLIDER.live
    assert recording.present.store == GLIDER.with_marks([(2, 1)]).after(100).store
    assert [(each.text, each.cell) for each in recording.present.labels] == [("Start", ())]


def test_a_universe_at_its_memory_limit_is_saved_with_progress_and_runs_again(tmp_path):
    universe = Universe(HEPTAGONS, "B1/S12", memory_limit=2**24)
    universe.set([()])
    with pytest.raises(MemoryLimitError):
        universe.step(100)
    full, written = universe.snapshot(), []
    Save(tmp_path / "full.tlife", Recording.of(full)).write(written.append)
    assert len(written) > full.population / 50_000 > 1
    assert (
        Universe.from_pattern(load(tmp_path / "full.tlife"), memory_limit=2**24).snapshot() == full
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("1 [7]\n!\nend", "line 7: .*step number 1 is 7, and should be from 0 to 6"),
        ("\n1 1 + [0, 999]\n!\nend", "line 8: .*step number 3 is 999, and should be from 0 to 1"),
        ("1 3 + [0]\n!\nend", "line 7: this keeps 3 steps of the address above, which has 2"),
        ("2 [1]\n!\nend", r"line 7: expected a state from 1 to 1 .* not '2 \[1\]'"),
        ("1 [1, -1]\n!\nend", "line 7: expected a state"),
        ("1 [1] 1 [2]\n!\nend", "line 7: expected a state"),
        ("1 [1,, 0]\n!\nend", "line 7: expected a state"),
        (f"1 [{2**64}]\n!\nend", "line 7: this is not a cell"),
        ("1 2 + []\n!\nend", "line 5: .* a cell twice"),
        ("1 [1, ", "line 5: .* ends in '!'"),
        ("!\n", "line 8: expected 'end'"),
    ],
)
def test_a_damaged_block_is_refused_at_its_line(lines, message):
    with pytest.raises(TessellifeError, match=message):
        read(f"{HEAD}1 [6, 0]\n{lines}")


@pytest.mark.parametrize("limit", ["MOST_ADDRESSES", "LONGEST_PATH", "MOST_STRIDES"])
def test_what_is_over_a_limit_is_neither_written_nor_read(limit, monkeypatch, tmp_path):
    far = GLIDER.after(400)
    text = clipboard_text(far)
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(TessellifeError, match=r"line .* limit of 5 "):
        read(text)
    with pytest.raises(TessellifeError, match="limit of 5 "):
        save(far, tmp_path / "far.tlife")
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".cells", ".rle3"])
def test_other_formats_refuse_it_and_leave_the_old_file(suffix, tmp_path):
    (path := tmp_path / f"old{suffix}").write_text("old")
    with pytest.raises(TessellifeError, match=f"a {suffix} file needs .* hyperbolic-7-3 is not"):
        save(GLIDER, path)
    assert path.read_text() == "old"
