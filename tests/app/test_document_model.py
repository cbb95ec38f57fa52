"""Random sequences of commands, against a plain model of what the user should have.

Two windows and another program share one folder, and nothing drawn or saved may be lost without a
question. The model keeps sets of cells and steps them itself. It shares no code with the product.
`test_comparison_model.py` does the same for the sides of a comparison.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from tessellife.app.document.document import Document, Source
from tessellife.app.document.file import ChosenMoment
from tessellife.core import Label, Pattern, Rule
from tessellife.core.editing.area import Area
from tessellife.core.history.recording import Recording
from tessellife.patterns.errors import FileChangedError, WouldLoseError
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats.format import Contents
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
RULES = {"B3/S23": ({3}, {2, 3}), "B36/S23": ({3, 6}, {2, 3}), "B34/S34": ({3, 4}, {3, 4})}


class Moment(NamedTuple):
    generation: int
    rule: str
    cells: frozenset
    labels: dict
    """The cell of each text."""

    def stepped(self):
        born, survives = RULES[self.rule]
        around = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
        counts = Counter((i + x, j + y) for i, j in self.cells for x, y in around)
        alive = (at for at, n in counts.items() if n in (survives if at in self.cells else born))
        return self._replace(generation=self.generation + 1, cells=frozenset(alive))


class Model(NamedTuple):
    edits: tuple
    generation: int

    @property
    def present(self):
        moment = [edit for edit in self.edits if edit.generation <= self.generation][-1]
        while moment.generation < self.generation:
            moment = moment.stepped()
        return moment

    def edited(self, **changes):
        earlier = (edit for edit in self.edits if edit.generation < self.generation)
        return self._replace(edits=(*earlier, self.present._replace(**changes)))

    def relabelled(self, change):
        edits = (edit._replace(labels=change(edit.labels)) for edit in self.edits)
        return self._replace(edits=tuple(edits))

    def reset(self):
        start = self.edits[0]._replace(rule=self.present.rule)
        return Model((start,), start.generation)

    def can_be_had_from(self, kept):
        """By opening the kept copy, and perhaps going to an edit and pressing Reset."""
        restarts = (kept._replace(generation=edit.generation).reset() for edit in kept.edits)
        return self.edits in (kept.edits, kept.edits[:1], *(each.edits for each in restarts))


def moment_of(pattern):
    cells = frozenset((i, j) for i, j, _ in pattern.cells.tolist())
    labels = {label.text: label.cell[:2] for label in pattern.labels}
    assert len(labels) == len(pattern.labels)
    return Moment(pattern.generation, str(pattern.rule), cells, labels)


class File(NamedTuple):
    data: bytes
    model: Model
    has_more: bool = False
    """Whether a second pattern follows, which no window shows."""


class Folder:
    """The model of each file on disk, and what another program does to them."""

    def __init__(self, path, random):
        self.path, self.random, self.files = path, random, {}

    def some_path(self):
        return self.path / self.random.choice(["a.tlife", "a.tlife", "b.tlife", "c.rle"])

    def overwrite(self):
        """It keeps the file's date, and often its size, so only the bytes tell."""
        path, row = self.some_path(), self.random.choices("bo", k=6)
        cells = [(i, 0, 0) for i, letter in enumerate(["o", *row]) if letter == "o"]
        pattern = Pattern.from_cells(SQUARE, "Life", cells)
        before = path.stat() if path.exists() else None
        has_more = path.suffix == ".rle" and self.random.random() < 0.4
        if path.suffix == ".rle":
            text = f"#CXRLE Pos=0,0\nx = 7, y = 1, rule = B3/S23\no{''.join(row)}!\n"
            path.write_text(text + has_more * "x = 2, y = 2\n2o$2o!\n")
        else:
            Save(path, Recording.of(pattern)).write()
        if before:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.files[path] = File(path.read_bytes(), Model((moment_of(pattern),), 0), has_more)

    def delete(self):
        if self.files.pop(path := self.some_path(), None):
            path.unlink()

    def check(self):
        on_disk = {path: path.read_bytes() for path in self.path.iterdir() if path.is_file()}
        assert on_disk == {path: file.data for path, file in self.files.items()}


class Window:
    def __init__(self, folder):
        self.folder, self.random, self.files = folder, folder.random, folder.files
        blank = Pattern.from_cells(SQUARE, "Life")
        self.begin(Source(Contents(blank)), Model((moment_of(blank),), 0))

    def begin(self, source, model):
        self.document, self.model = Document(source), model
        self.past, self.future, self.writing = [], [], []
        self.path, self.seen = source.path, self.files.get(source.path)
        """Its file, and what that held when this window last read or wrote it."""
        # An untitled document that is not marked unsaved came from somewhere that still has it.
        self.kept = [] if source.is_unsaved else [model]
        """What may be closed unasked: the saved copy, and what the user chose to leave out."""
        assert self.document.is_modified == source.is_unsaved

    def change(self, model):
        self.past.append(self.model)
        self.model, self.future = model, []

    def draw(self):
        cells = {(self.random.randrange(5), self.random.randrange(5)) for _ in range(6)}
        state = self.random.random() < 0.8
        self.document.begin_edit()
        self.document.paint(np.array([(i, j, 0) for i, j in cells]), int(state))
        now = self.model.present.cells
        self.change(self.model.edited(cells=now | cells if state else now - cells))
        assert self.document.is_modified

    def some_label(self):
        return Label(f"{self.random.getrandbits(40):x}", (*self.random.sample(range(5), 2), 0))

    def use_label_tool(self):
        """Add a label, or reword, drag or delete one."""
        shown, new = self.document.universe.setup.labels, self.some_label()
        old = self.random.choice([None, *shown, *shown])
        if old:
            choices = [replace(old, text=new.text), replace(old, cell=new.cell), None]
            if (new := self.random.choice(choices)) == old:
                return
        is_typed = new and (not old or new.text != old.text)
        is_new = is_typed and (not old or old.text not in self.model.edits[0].labels)

        def change(labels):
            labels = dict(labels)
            at = old and labels.pop(old.text, None)
            if new and (at or is_new):
                labels[new.text] = at if at and at != old.cell[:2] else new.cell[:2]
            return labels

        span = self.document.playback.span
        self.document.begin_edit()
        self.document.swap_labels((old,) if old else (), (new,) if new else ())
        self.change(self.model.relabelled(change))
        assert self.is_modified and self.document.playback.span == span
        assert not is_typed or new.text in self.model.reset().present.labels

    def move(self):
        """Cut the cells and labels of some columns, or drag them to the right."""
        now, left, by = self.model.present, self.random.randrange(4), self.random.randrange(3)
        area = Area.rectangle((left, -99, left + 3, 99))
        if (part := self.document.copy(area)).is_blank:
            return
        if by:
            self.document.paste(part.moved(by, 0), lifted=part)
        else:
            self.document.cut(area)

        def moved(i, j):
            return (i, j) if not left <= i < left + 3 else by and (i + by, j)

        cells = frozenset(filter(None, (moved(*at) for at in now.cells)))
        labels = {text: moved(*at) for text, at in now.labels.items() if moved(*at)}
        self.change(self.model.edited(cells=cells, labels=labels))

    def paste_label(self):
        now, new = self.model.present, self.some_label()
        self.document.paste(Pattern.from_cells(SQUARE, "Life", [new.cell]).changed(labels=[new]))
        at = new.cell[:2]
        self.change(self.model.edited(cells=now.cells | {at}, labels=now.labels | {new.text: at}))

    def run(self):
        goal, was_modified = self.model.generation + self.random.randint(1, 6), self.is_modified
        self.document.jump(goal)
        self.change(self.model._replace(generation=goal))
        # Running is no work. It only ends being unsaved by coming to the moment that was saved.
        is_at_saved = self.seen and self.seen.model.edits[0].generation in range(1, goal + 1)
        assert self.is_modified == was_modified or (was_modified and is_at_saved)

    def seek(self):
        first, last = self.document.playback.span
        assert first == self.model.edits[0].generation
        assert last >= max(self.model.generation, self.model.edits[-1].generation)
        goal = self.random.randint(first, last)
        self.document.seek(goal)
        self.model = self.model._replace(generation=goal)

    def change_rule(self):
        rule = self.random.choice(sorted(set(RULES) - {self.model.present.rule}))
        self.document.set_rule(Rule.parse(rule))
        self.change(self.model.edited(rule=rule))

    def reset(self):
        self.document.reset()
        if self.model.reset() != self.model:
            self.change(self.model.reset())

    def undo(self):
        self.document.undo()
        if self.past:
            self.future.append(self.model)
            self.model = self.past.pop()

    def redo(self):
        self.document.redo()
        if self.future:
            self.past.append(self.model)
            self.model = self.future.pop()

    def begin_save(self):
        """The disk is slow: it is written only by a later `finish_save`."""
        path = self.random.choice([self.path or self.folder.some_path(), self.folder.some_path()])
        save, model = self.document.prepare_save(path), self.model
        is_one_moment = model.edits == (model.present,)
        wants_moment = path.suffix == ".rle" and not is_one_moment
        assert bool(save.needs_a_moment or save.moment) == wants_moment
        if save.needs_a_moment:
            save = save.of_moment(self.random.choice(list(ChosenMoment)))
        if save.moment:
            moment = model.edits[0] if save.moment is ChosenMoment.START else model.present
            model = Model((moment,), moment.generation)
        # Any file but its own is named in a dialog, which asks before replacing it.
        seen = self.seen if path == self.path else None
        self.writing.append((save, model, self.model, seen))

    def finish_save(self):
        if not self.writing:
            return
        save, model, whole, seen = self.writing.pop(0)
        there, question = self.files.get(save.path), None
        if seen and there and there.data != seen.data:
            question = FileChangedError
        elif seen and there and there.has_more:
            question = WouldLoseError
        if question:
            with pytest.raises(question):
                save.write()
            if self.random.random() < 0.5:  # Cancel, or else Save Anyway
                return
        self.document.note_saved(save, replace(save, force=bool(question)).write())
        self.path, self.kept = save.path, [model, whole]
        self.seen = self.files[save.path] = File(save.path.read_bytes(), model)
        assert save.path.suffix == ".rle" or "#Tessellife 3" in save.path.read_text()
        if save.revision == self.document.revision and model.edits == whole.edits:
            assert not self.is_modified

    def look_at_file(self):
        """As the window does when the user comes back to it. It may then reload the file."""
        if self.writing or not self.path:
            return
        file, there = self.document.file, self.files.get(self.path)
        assert file.is_gone() == (there is None)
        assert file.has_changed() == (there is not None and there.data != self.seen.data)
        if file.is_gone() or file.has_changed():
            self.document.note_file_lost(file)
            self.kept = []
            assert self.is_modified
        if file.has_changed() and self.random.random() < 0.6:
            self.document.reload(load_contents(self.path))
            self.change(there.model)
            self.seen, self.kept = there, [there.model]
            assert not self.is_modified

    def open(self):
        while self.writing:
            self.finish_save()
        if self.files:
            path = self.random.choice(sorted(self.files))
            self.begin(Source(load_contents(path), path), self.files[path].model)

    def crash(self):
        """Saves that were under way never land, and the autosave is recovered."""
        path = self.folder.path / "recovery" / "autosave.tlife"
        path.parent.mkdir(exist_ok=True)
        Save(path, self.document.playback.recording()).write()
        self.begin(Source(load_contents(path), is_unsaved=True), self.model)

    @property
    def is_modified(self):
        return self.document.is_modified

    def check(self):
        assert moment_of(self.document.universe.snapshot()) == self.model.present
        if self.random.random() < 0.3:  # not always, since asking settles the latest strokes
            edits = self.document.playback.recording().edits
            assert tuple(map(moment_of, edits)) == self.model.edits
        assert self.document.path == self.path
        assert self.is_modified or any(map(self.model.can_be_had_from, self.kept))


ACTIONS = {
    "draw": 4, "run": 4, "seek": 2, "change_rule": 1, "reset": 2, "undo": 3, "redo": 1,
    "begin_save": 3, "finish_save": 4, "open": 1, "crash": 0.5, "look_at_file": 3,
    "overwrite": 1.5, "delete": 0.5, "use_label_tool": 4, "move": 3, "paste_label": 1,
}  # fmt: skip


@pytest.mark.sampled(15)
@pytest.mark.parametrize("seed", range(40))
def test_no_sequence_of_commands_loses_a_drawing_or_a_file(seed, tmp_path):
    folder = Folder(tmp_path, random.Random(seed))
    windows = [Window(folder), Window(folder)]
    for action in folder.random.choices(list(ACTIONS), list(ACTIONS.values()), k=200):
        window = folder.random.choice(windows)
        getattr(folder if hasattr(folder, action) else window, action)()
        folder.check()
        window.check()
