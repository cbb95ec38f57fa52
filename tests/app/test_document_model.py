"""Random sequences of commands, against a plain model of what the user should have.

The model keeps sets of cells and steps them itself. It shares no code with the product.
"""

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from tessellife.app.document.document import Document, Source
from tessellife.app.document.file import ChosenMoment
from tessellife.core import Pattern, Rule
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats import Contents
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
RULES = {"B3/S23": ({3}, {2, 3}), "B36/S23": ({3, 6}, {2, 3}), "B34/S34": ({3, 4}, {3, 4})}


class Moment(NamedTuple):
    generation: int
    rule: str
    cells: frozenset

    def stepped(self):
        born, survives = RULES[self.rule]
        around = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
        counts = Counter((i + x, j + y) for i, j in self.cells for x, y in around)
        alive = (at for at, n in counts.items() if n in (survives if at in self.cells else born))
        return Moment(self.generation + 1, self.rule, frozenset(alive))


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

    def reset(self):
        start = self.edits[0]._replace(rule=self.present.rule)
        return Model((start,), start.generation)

    def can_be_had_from(self, kept):
        """By opening the kept copy, and perhaps going to an edit and pressing Reset."""
        restarts = (kept._replace(generation=edit.generation).reset() for edit in kept.edits)
        return self.edits in (kept.edits, kept.edits[:1], *(each.edits for each in restarts))


def moment_of(pattern):
    cells = frozenset((i, j) for i, j, _ in pattern.cells.tolist())
    return Moment(pattern.generation, str(pattern.rule), cells)


class Machine:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        self.files = {}
        """The model of each file on disk."""
        blank = Pattern.from_cells(SQUARE, "Life")
        self.begin(Source(Contents(blank)), Model((moment_of(blank),), 0))

    waived = ()

    def begin(self, source, model):
        self.document, self.model = Document(source), model
        self.past, self.future, self.writing = [], [], []
        # An untitled document that is not marked unsaved came from somewhere that still has it.
        self.origin = None if source.is_unsaved or source.path else model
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

    def run(self):
        goal, was_modified = self.model.generation + self.random.randint(1, 6), self.is_modified
        self.document.jump(goal)
        self.change(self.model._replace(generation=goal))
        assert self.is_modified == was_modified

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
        path = self.folder / self.random.choice(["a.tlife", "a.tlife", "b.tlife", "c.rle"])
        save, model = self.document.prepare_save(path), self.model
        is_one_moment = model.edits == (model.present,)
        wants_moment = path.suffix == ".rle" and not is_one_moment
        assert bool(save.needs_a_moment or save.moment) == wants_moment
        if save.needs_a_moment:
            save = save.of_moment(self.random.choice(list(ChosenMoment)))
        if save.moment:
            moment = model.edits[0] if save.moment is ChosenMoment.START else model.present
            model = Model((moment,), moment.generation)
            self.waived += (self.model,)  # the user chose to keep only that
        self.writing.append((save, model, self.model.edits))

    def finish_save(self):
        if self.writing:
            save, model, edits = self.writing.pop(0)
            self.document.note_saved(save, replace(save, force=True).write())
            self.files[save.path] = model
            version = 1 if model.edits == (model.present,) else 2
            assert save.path.suffix == ".rle" or f"#Tessellife {version}" in save.path.read_text()
            if save.revision == self.document.revision and model.edits == edits:
                assert not self.is_modified

    def open(self):
        while self.writing:
            self.finish_save()
        if self.files:
            path = self.random.choice(sorted(self.files))
            self.begin(Source(load_contents(path), path), self.files[path])

    def crash(self):
        """Saves that were under way never land, and the autosave is recovered."""
        path = self.folder / "autosave.tlife"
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
        copies = filter(None, (self.origin, *self.files.values()))
        is_waived = any(map(self.model.can_be_had_from, self.waived))
        assert self.is_modified or is_waived or any(map(self.model.can_be_had_from, copies))


ACTIONS = {
    "draw": 4, "run": 4, "seek": 2, "change_rule": 1, "reset": 2, "undo": 3, "redo": 1,
    "begin_save": 3, "finish_save": 3, "open": 1, "crash": 0.5,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(20))
def test_no_sequence_of_commands_loses_a_drawing(seed, tmp_path):
    machine = Machine(seed, tmp_path)
    for action in machine.random.choices(list(ACTIONS), list(ACTIONS.values()), k=120):
        getattr(machine, action)()
        machine.check()
