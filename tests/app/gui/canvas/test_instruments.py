"""Switches, lamps and tapes in a document, a figure and the window. Life stands in for gliders."""

import time

import pytest
from PySide6.QtTest import QTest
from window_driver import LEFT

from tessellife.app.document.document import Document, Source
from tessellife.app.document.editing.switching import flip
from tessellife.app.document.playback import Playback
from tessellife.app.figures.depictions.table import depiction_of
from tessellife.app.figures.options import Options
from tessellife.app.gui.panels.speed_control import Notch
from tessellife.core import Pattern
from tessellife.core.instruments import Lamp, StepCounter, Switch, TapePlace
from tessellife.core.progress import no_progress
from tessellife.patterns import build_circuit, build_machine
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

BLOCK = [(x, y, 0) for x in (10, 11) for y in (0, 1)]
GLIDER = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
SWITCH = Switch("a", (10, -5, 0), 1, period=4, on=BLOCK, watched=BLOCK[:1])
LAMP = Lamp("out", (11, -5, 0), 1, watched=BLOCK[1:2], delay=120)
LIFE = Pattern.from_cells(get_tiling("square"), "Life", GLIDER)
CIRCUIT = LIFE.changed(labels=[SWITCH, LAMP])
STATES = [("A", (2, 2, 0)), ("B", (6, 6, 0)), ("C", (10, 10, 0))]
"""The glider's front cell at each of the first three steps of 16 generations."""
MACHINE = LIFE.changed(
    labels=[
        TapePlace("0", (0, 9, 0), period=16, symbols=[("1", (2, 2, 0))], states=STATES[:1]),
        StepCounter("Machine", (0, 12, 0), period=16, states=STATES),
    ]
)


def opened(pattern):
    return Document(Source(Contents(pattern)))


def texts(document):
    return [reading.text for reading in document.playback.readings().values()]


def test_a_flip_waits_for_its_beat_keeps_other_cells_and_is_one_step_to_undo():
    document = opened(CIRCUIT)
    document.step(5)
    flip(document, SWITCH)
    assert (
        document.universe.snapshot().store
        == (LIFE.after(8) | LIFE.from_cells(LIFE.tiling, "Life", BLOCK)).store
    )
    assert texts(document) == ["a = 1", "out = 1"]
    document.undo()
    assert document.universe.generation == 5 and texts(document) == ["a = 0", "out = 0"]


def test_a_flip_just_before_an_earlier_one_still_changes_what_the_switch_showed():
    document = opened(CIRCUIT)
    document.step(5)
    flip(document, SWITCH)
    document.seek(6)
    assert texts(document)[0] == "a = 0"
    flip(document, SWITCH)
    assert texts(document)[0] == "a = 1"


def test_a_circuit_that_is_erased_from_under_its_labels_gives_no_answer():
    document = opened(build_circuit("y = ~a").pattern)
    document.step(68)
    whole = document.universe.snapshot()
    document.paste(whole.moved(1000, 7), lifted=whole)
    assert texts(document) == ["a = 0", "y = 1"]
    document.replace(document.universe.snapshot().emptied())
    assert texts(document) == ["a: ?", "y: ?"]


def test_a_machine_that_another_rule_destroys_is_not_said_to_halt():
    machine = build_machine("0RA", "00")
    document = opened(machine.pattern)
    document.set_rule(machine.pattern.with_rule("B/S").rule)
    document.playback.run_to(machine.generations_a_step)
    assert texts(document) == ["?", "?", "Turing machine: ?"]


def test_a_tape_shows_its_last_whole_step_however_a_generation_is_reached():
    document, expected = opened(MACHINE), ["0: state A", "1: state B", "2: state C", "3: halted"]
    for generation in (0, 5, 37, 16, 15, 50, 17):
        document.jump(generation)
        assert texts(document)[1] == f"Step {expected[generation // 16]}"
        assert document.universe.snapshot() == MACHINE.after(generation)
    document.undo()
    assert texts(document)[1] == "Step 3: halted"


def test_a_tape_whose_last_whole_step_is_lost_shows_nothing_until_the_next():
    document = opened(MACHINE)
    document.step(21)
    document.make_start()
    assert texts(document) == ["…", "…"]
    document.step(11)
    assert texts(document)[1] == "Step 2: state C"


def test_a_machine_is_seen_to_halt_after_one_of_its_labels_has_gone():
    document = opened(MACHINE)
    assert texts(document)[0] == "A\n1" and document.playback.has_head
    document.swap_labels(MACHINE.labels[:1])
    document.step(48)
    assert not document.playback.has_head


def test_figures_and_pages_show_the_readings_of_each_phase():
    depiction = depiction_of(MACHINE, Options(generations=(0, 7, 21)))
    film = depiction.film(depiction.still(no_progress), no_progress)
    first, second = ["A\n1", "Step 0: state A"], ["?", "Step 1: state B"]
    assert [frame.texts for frame in film.frames] == [first, first, second]


def click_on(user, label):
    user.settle()
    plates = {each: plate for each, plate, _ in user.pane.editor.labeller.layer.plates()}
    QTest.mouseClick(user.pane.canvas.viewport(), LEFT, pos=plates[label].center().toPoint())
    user.settle()
    return plates


@pytest.mark.parametrize("tool", ["draw", "select", "pan"])
def test_a_click_flips_a_switch_from_afar_with_any_ordinary_tool(user, tool):
    user.show(CIRCUIT)
    user.window.workspace.use_tool(tool)
    user.pane.canvas.zoom(0.001)
    assert user.pane.editor.labeller.heading.text == "out = 0"
    plates = click_on(user, SWITCH)
    assert not plates[SWITCH].intersects(plates[LAMP]) and user.pattern().population == 9
    heading = user.pane.editor.labeller.heading
    assert heading.text == "Press Run. The answer takes 120 generations to arrive."
    user.keys(*["Space"] * 15)
    assert user.settle().pattern.generation == 120 and heading.text == "out = 1"


def test_a_machine_goes_by_whole_steps_from_afar_and_pauses_when_it_halts(user):
    user.show(MACHINE)
    user.keys("Space")
    assert user.settle().pattern.generation == 1
    drawn = [label for label, _, _ in user.pane.editor.labeller.layer.plates()]
    assert drawn == [MACHINE.labels[0]]  # the heading shows the counter
    user.pane.canvas.zoom(0.01)
    user.wait_until(lambda: user.frame().stride)
    for key, generation in ("Space", 16), ("Space", 32), ("Shift+Space", 16):
        user.keys(key)
        assert user.settle().pattern.generation == generation
    assert Notch(5).words(user.frame().stride) == "1 step/s"
    user.window.speed.set_speed(300)
    user.keys("Return")
    user.wait_until(lambda: user.frame().pattern.generation > 16 and user.frame().speed is None)
    assert user.pattern().generation == 48
    assert user.pane.editor.labeller.heading.text == "Step 3: halted"
    user.wait_until(lambda: user.pane.verdict.description.headline == "A Turing machine")


def test_a_run_does_not_pause_where_its_machine_was_moved_between_two_steps(user):
    def move_and_wind_back(document):
        document.jump(5)
        whole = document.universe.snapshot()
        document.paste(whole.moved(100, 0), lifted=whole)
        document.seek(0)

    user.show(MACHINE)
    user.simulation.send(move_and_wind_back)
    user.settle()
    user.window.speed.set_speed(60)
    user.keys("Return")
    user.wait_until(lambda: user.frame().pattern.generation >= 5 and user.frame().speed is None)
    assert user.pane.editor.labeller.heading.text == "Step 3: halted"


def test_a_pause_from_afar_ends_on_a_whole_step(user, monkeypatch):
    def take_part_of_a_step_and_pause(playback, goal):
        playback.advance(5)
        time.sleep(0.01)  # to use up the worker's slice
        user.simulation.send(Document.pause)

    monkeypatch.setattr(Playback, "leap_towards", take_part_of_a_step_and_pause)
    user.show(MACHINE)
    user.pane.canvas.zoom(0.01)
    user.wait_until(lambda: user.frame().stride)
    user.keys("Return")
    user.wait_until(lambda: user.frame().pattern.generation == 16 and user.frame().speed is None)
    assert user.pane.editor.labeller.heading.text == "Step 1: state B"
