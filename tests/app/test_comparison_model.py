"""Random sequences of commands in a comparison, none of which may lose a drawing unasked.

It looks at every side before and after each command, as plain dictionaries of cells.
"""

import random
from collections import Counter
from typing import NamedTuple

import pytest
from compared_sides import BLANK, Compared

from tessellife.app.document.document import Document
from tessellife.app.document.editing.marking import draw_marks
from tessellife.core import Torus
from tessellife.core.marks.states import WALL
from tessellife.patterns import save
from tessellife.patterns.files import load_contents

HOLDS = {"B3/S23": {1, WALL}, "B36/S23": {1, WALL}, "/2/3": {1, 2}, "WireWorld": {1, 2, 3}}
"""What can be drawn under each rule."""
PLACES = [(i, j) for i in range(3) for j in range(3)]


class Seen(NamedTuple):
    """What one side holds."""

    rule: str
    start: dict
    later: list
    """The cells of each later edit."""
    bounds: object


def seen(recording):
    """Without the trail, which nobody drew."""
    edits = []
    for edit in recording.edits:
        cells = dict(zip(map(tuple, edit.cells[:, :2].tolist()), edit.states.tolist(), strict=True))
        walls = edit.marks.walls.cells()[:, :2].tolist() if edit.marks else []
        edits.append(cells | dict.fromkeys(map(tuple, walls), WALL))
    return Seen(str(recording.start.rule), edits[0], edits[1:], recording.start.bounds)


def under(rule, cells):
    return {place: state for place, state in cells.items() if state in HOLDS[rule]}


def differing(first, second):
    return {place for place, _ in first.items() ^ second.items()}


class Machine:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        start = self.some_pattern()
        self.compared = Compared(start.rule, self.some_rule(), start=start)
        self.sides = self.look()
        self.elsewhere = list(self.sides)
        """The starts that the comparison opened with, and the files of sides that have left."""
        self.files = {}
        """What each side's file holds, as far as that side knows."""
        self.saves = 0

    def some_rule(self):
        return self.random.choice(list(HOLDS))

    def some_pattern(self):
        pattern = BLANK.with_rule(self.some_rule())
        cells = [(*place, 0) for place in self.random.sample(PLACES, 4)]
        states = self.random.choices(range(1, pattern.rule.states), k=4)
        return pattern.from_cells(pattern.tiling, pattern.rule, cells, states)

    def look(self):
        return [seen(document.playback.recording()) for document in self.compared.documents]

    def check_shared(self, number):
        """Another side changes just where this one visibly did, and the two were alike."""
        before, after = self.sides, self.look()
        old = under(after[number].rule, before[number].start)
        new = under(before[number].rule, after[number].start)
        for other in set(range(len(before))) - {number}:
            rule, start, later, bounds = before[other]
            was, now = under(rule, old), under(rule, new)
            if bounds != before[number].bounds:
                assert after[other] == before[other]
            elif bounds != after[number].bounds:  # the cells move, so they are only counted
                lost = Counter(start.values()) - Counter(after[other].start.values())
                is_only_moved = Counter(was.values()) == Counter(now.values())
                assert not lost if is_only_moved else lost <= Counter(was.values())
                assert after[other].later == later
            else:
                changed = differing(was, now)
                taken = changed - differing(was, start)
                taken |= (changed - start.keys()) & after[other].start.keys()  # a gain is no loss
                expected = {place: start[place] for place in start.keys() - taken}
                expected |= {place: now[place] for place in taken & now.keys()}
                assert after[other] == (rule, expected, later, bounds)

    def check_untouched(self, *changed):
        for number, (before, after) in enumerate(zip(self.sides, self.look(), strict=False)):
            assert number in changed or before == after

    def draw(self, number):
        state = self.random.choice([0, *HOLDS[self.sides[number].rule]])
        command = draw_marks if state == WALL else Document.paint
        self.compared.draw(number, state, *self.random.sample(PLACES, 2), command=command)
        self.check_shared(number)

    def clear(self, number):
        self.compared.do(number, Document.clear)
        self.check_shared(number)

    def undo(self, number):
        self.compared.do(number, Document.undo)
        self.check_shared(number)

    def redo(self, number):
        self.compared.do(number, Document.redo)
        self.check_shared(number)

    def make_start(self, number):
        self.compared.do(number, Document.make_start)
        self.check_shared(number)

    def change_edges(self, number):
        self.for_all(Document.seek, 0)
        self.compared.do(number, Document.set_bounds, self.random.choice([None, Torus(40, 40)]))
        self.check_shared(number)

    def for_all(self, command, *arguments):
        for number in range(len(self.sides)):
            self.compared.do(number, command, *arguments)

    def run(self, number):
        self.for_all(Document.jump, self.random.randint(1, 3))
        self.check_untouched()

    def go_to_start(self, number):
        self.for_all(Document.seek, 0)
        self.check_untouched()

    def reset(self, number):
        self.for_all(Document.reset)
        assert self.look() == [side._replace(later=[]) for side in self.sides]

    def change_rule(self, number, rule=None):
        before, rule = self.sides[number], rule or self.some_rule()
        self.for_all(Document.seek, 0)
        self.compared.try_rule(number, rule)
        self.check_untouched(number)
        after = self.look()[number]
        for old, new in zip(
            [before.start, *before.later], [after.start, *after.later], strict=True
        ):
            assert under(rule, old).items() <= new.items()

    def change_rule_and_back(self, number):
        before = self.sides[number]
        self.change_rule(number)
        self.sides = self.look()
        self.change_rule(number, before.rule)
        after = self.look()[number]
        assert before.start.items() <= after.start.items() and before.later == after.later

    def add(self, number):
        if len(self.sides) < 4:
            self.compared.add(number, rule := self.some_rule())
            self.check_untouched()
            assert under(rule, self.sides[number].start).items() <= self.look()[-1].start.items()

    def remove(self, number):
        """If it is unsaved, the user is asked and gives up that side, but not the others."""
        if len(self.sides) > 1:
            if file := self.files.pop(self.compared.documents[number], None):
                self.elsewhere.append(file)
            self.compared.remove(number)
            del self.sides[number]
            self.check_untouched()

    def save(self, number):
        document, self.saves = self.compared.documents[number], self.saves + 1
        self.compared.save(number, document.path or self.folder / f"{self.saves}.tlife")
        self.files[document] = seen(load_contents(document.path).recording)
        assert self.files[document] == self.sides[number] and not document.is_modified
        self.check_untouched()

    def reload(self, number):
        """Another program replaces the side's file, and the user is asked and takes that."""
        document = self.compared.documents[number]
        if document.path:
            save(self.some_pattern(), document.path, force=True)
            contents = load_contents(document.path)
            self.compared.do(number, Document.reload, contents)
            self.files[document] = seen(contents.recording)
            self.check_shared(number)

    def check_closing(self):
        """A side that would close unasked shows only what is saved, or will be asked about."""
        self.sides = self.look()
        unsaved = self.compared.unsaved
        kept = [*self.elsewhere, *self.files.values()]
        kept += [side for side, is_asked in zip(self.sides, unsaved, strict=True) if is_asked]
        for side in self.sides:
            assert any(
                side.start == under(side.rule, copy.start) and side.later in ([], copy.later)
                for copy in kept
            )


ACTIONS = {
    "draw": 8, "clear": 0.5, "undo": 4, "redo": 2, "run": 1, "go_to_start": 2, "reset": 0.5,
    "change_rule": 3, "change_rule_and_back": 1, "add": 1, "remove": 1, "save": 1, "reload": 0.5,
    "make_start": 0.5, "change_edges": 0.5,
}  # fmt: skip


@pytest.mark.sampled(10)
@pytest.mark.parametrize("seed", range(40))
def test_no_sequence_of_commands_loses_what_a_side_holds(seed, tmp_path):
    machine = Machine(seed, tmp_path)
    for action in machine.random.choices(list(ACTIONS), list(ACTIONS.values()), k=50):
        getattr(machine, action)(machine.random.randrange(len(machine.sides)))
        machine.check_closing()
