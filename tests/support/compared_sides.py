"""A comparison without its window."""

import numpy as np

from tessellife.app.document.document import Document, Source
from tessellife.app.document.shared_start import Group, Side
from tessellife.core import Pattern, Rule
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

BLANK = Pattern.from_cells(get_tiling("square"), "Life")


class Compared:
    """Sides are numbered. After each command they exchange edits, as they do in the window."""

    def __init__(self, *rules, start=BLANK):
        self.group = Group()
        self.documents = [Document(Source(Contents(start.with_rule(rule)))) for rule in rules]
        self.sides = [Side(self.group) for _ in rules]
        self.exchange(*range(len(rules)))

    def exchange(self, *changed):
        for number in changed:
            self.sides[number].exchange(self.documents[number])
        for _ in range(30):
            behind = [number for number, side in enumerate(self.sides) if side.is_behind]
            if not behind:
                return
            self.sides[behind[0]].exchange(self.documents[behind[0]])
        raise AssertionError("the sides never come to rest")

    def do(self, number, command, *arguments):
        command(self.documents[number], *arguments)
        self.exchange(number)

    def draw(self, number, state, *places, command=Document.paint):
        self.documents[number].begin_edit()
        self.do(number, command, np.array([(i, j, 0) for i, j in places]), state)

    def try_rule(self, number, rule):
        self.do(number, self.sides[number].try_rule, Rule.parse(rule))

    def save(self, number, path):
        save = self.documents[number].prepare_save(path)
        self.do(number, Document.note_saved, save, save.write())

    def add(self, beside, rule):
        start = self.sides[beside].start_under(self.documents[beside], Rule.parse(rule))
        self.documents.append(Document(Source(Contents(start))))
        self.sides.append(Side(self.group, is_added=True))
        self.exchange(-1)

    def remove(self, number):
        del self.documents[number]
        self.sides.pop(number).leave()
        self.exchange()

    def edits(self, number):
        return [drawing(edit) for edit in self.documents[number].playback.recording().edits]

    @property
    def starts(self):
        return [self.edits(number)[0] for number in range(len(self.sides))]

    @property
    def unsaved(self):
        return [document.is_modified for document in self.documents]


def drawing(pattern):
    """The combined state at each place."""
    cells, states = pattern.store.cells().tolist(), pattern.store.states().tolist()
    return {(i, j): state for (i, j, _), state in zip(cells, states, strict=True)}
