import itertools
import re
import tomllib

import numpy as np
import pytest
from discs import far_path
from plain_stepper import PlainStepper

from tessellife.core import Universe, identify
from tessellife.core.presets import conventions
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER, library
from tessellife.patterns.catalogue.listing import LISTING_FILE, best_first, by_object, stated_speed
from tessellife.patterns.catalogue.names import LibraryCatalogue, _specimen_of
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.registry import space_names

HYPERBOLIC = [each for each in library() if each.tiling.startswith("hyperbolic")]
HYPERBOLIC_SHIPS = [each for each in HYPERBOLIC if each.shift]


def entries(*behaviours, among=None):
    chosen = [entry for entry in among or library() if entry.behaviour in behaviours]
    return pytest.mark.parametrize("entry", chosen, ids=lambda e: f"{e.tiling}/{e.path.stem}")


def states_by_phase(pattern, generations):
    pattern.tiling.load_kernels()
    stepper = PlainStepper(pattern)
    cells = map(tuple, pattern.live.cells().tolist())  # it takes cells, which may not be addresses
    stepper.live = dict(zip(cells, pattern.states.tolist(), strict=True))
    seen = [dict(stepper.live)]
    for _ in range(generations):
        stepper.step()
        seen.append(dict(stepper.live))
    return seen


def phases(pattern, generations):
    return list(map(set, states_by_phase(pattern, generations)))


def moved(cells, shift):
    if not any(shift):
        return cells
    x, y, z = (*shift, 0)[:3]
    return {(i + x, j + y, k + z) for i, j, k in cells}


def at_origin(cells, axes):
    return moved(cells, [-each for each in min(cells)[:axes]])


def test_every_tiling_has_at_least_three_entries_and_every_file_is_listed():
    for name in space_names():
        assert sum(entry.tiling == name for entry in library()) >= 3
    assert {entry.path for entry in library()} == set(LIBRARY_FOLDER.glob("*/*"))


def test_the_oscillators_that_the_paper_lacks_are_listed_last_in_a_group_of_their_own():
    rhombs = [entry for entry in library() if entry.tiling == "penrose-rhomb"]
    further = [entry for entry in rhombs if entry.group == "Further oscillators"]
    assert further == rhombs[-176:]
    assert {entry.behaviour for entry in further} == {"oscillator"}


def test_every_tiling_leads_with_the_entries_listed_as_its_best():
    best = tomllib.loads(LISTING_FILE.read_text())["best"]
    for name in space_names():
        listed = best_first(entry for entry in library() if entry.tiling == name)
        assert [entry.path.stem for entry in listed[: len(best[name]) or 1]] == best[name]


def test_entries_that_share_a_card_are_one_object():
    shared = [forms for forms in by_object(library()) if len(forms) > 1]
    assert [form.path.stem for form in shared[0]] == ["bat", "bat-2", "bat-3"]
    for first, *others in shared:
        assert all(_specimen_of(first).is_isomorphic(_specimen_of(each)) for each in others)


def test_names_and_summaries_need_no_knowledge_of_the_papers():
    assumed = re.compile(r"paper\b|student|Annadurai|Owens|Ioniță|\?|Rule [12] ", re.IGNORECASE)
    named = [entry for entry in library() if entry.name != entry.code]
    assert not [entry.name for entry in named if assumed.search(f"{entry.name} {entry.summary}")]
    assert [entry.name for entry in named if entry.matches("Annadurai's Truck")] == [
        "Period-30 glider"
    ]


def test_entries_describe_their_files():
    checked_below = {"still life", "oscillator", "spaceship", "gun", "settles", "grows", "dies"}
    checked_below |= {"puffer", "travels"}
    for entry in library():
        pattern = load(entry.path)
        assert (pattern.name, pattern.tiling.name) == (entry.name, entry.tiling)
        assert str(pattern.rule) == entry.rule
        assert entry.description
        assert entry.behaviour in checked_below


@pytest.mark.sampled(400)
@entries(
    *("still life", "oscillator", "spaceship"),
    among=[each for each in library() if each not in HYPERBOLIC_SHIPS],
)
def test_an_object_has_its_stated_period_shift_and_code(entry):
    pattern = load(entry.path)
    states = states_by_phase(pattern, entry.period)
    *cycle, last = map(set, states)
    assert last == moved(cycle[0], entry.shift or (0, 0))
    prefix, smallest = conventions(pattern.tiling).prefix, min(map(len, cycle))
    if entry.behaviour == "spaceship":
        assert last != cycle[0]
        assert all(
            at_origin(cycle[0], len(entry.shift)) != at_origin(each, len(entry.shift))
            for each in cycle[1:]
        )
        assert entry.code == f"{prefix}-q{entry.period}-{smallest}"
    elif entry.behaviour == "oscillator":
        assert states[-1] == states[0] and entry.period > 1 and states[0] not in states[1:-1]
        assert entry.code == f"{prefix}-p{entry.period}-{len(set().union(*cycle))}-{smallest}"
    else:
        assert last == cycle[0] and entry.period == 1
        assert entry.code == f"{prefix}-p1-{smallest}"


@entries("spaceship", among=HYPERBOLIC_SHIPS)
def test_a_hyperbolic_ship_has_its_shape_again_after_its_period_and_flies_off(entry):
    pattern = load(entry.path)
    space, seen = pattern.tiling, phases(pattern, 12 * entry.period)
    cells, later = pattern.live.cells(), seen[entry.period]
    flags = itertools.product(space.centres(np.array([*later])), range(space.symbol.p), (0, 1))
    images = (
        space.carried(cells, Pose.of(cells[0]).cell, Flag(pose.cell, edge, bool(mirrored)))[0]
        for pose, edge, mirrored in flags
    )
    assert any(set(map(tuple, each.tolist())) == later for each in images)
    assert min(ring for _, ring, _ in seen[-1]) > max(ring for _, ring, _ in seen[0])
    assert entry.code.endswith(f"-q{entry.period}-{min(map(len, seen))}")


@entries("still life", "oscillator", "spaceship", among=HYPERBOLIC)
def test_a_hyperbolic_entry_lies_at_the_root_and_is_named_wherever_it_is(entry):
    pattern = load(entry.path)
    space, cells = pattern.tiling, pattern.live.cells()
    assert space.distance(space.origin, space.mean(cells)) <= space.tile_radius + 1e-6
    far = Flag(Pose.of(space.checked([far_path(space, 40)])[0]).cell, 1, True)
    copy = pattern.with_cells(space.carried(cells, space.origin.cell, far)[0], pattern.states)
    verdict = identify(copy.after(1), catalogue=LibraryCatalogue())
    assert [each.name for each in verdict.objects] == [entry.name]


def without_most_rare_oscillators_on_monotiles():
    """Each of them is still stepped above, and its period and code checked."""
    rare = [e for e in library() if e.tiling in ("hat", "spectre") and e.stated_group]
    return [entry for entry in library() if entry not in rare] + rare[::12]


@pytest.mark.sampled(300)
@entries(
    *("still life", "oscillator", "spaceship", "gun", "puffer", "travels", "grows", "dies"),
    among=without_most_rare_oscillators_on_monotiles(),
)
def test_identification_agrees_with_the_entry(entry):
    verdict = identify(load(entry.path), generations=3000 if entry.period else 600)
    assert (verdict.behaviour, verdict.period) == (entry.behaviour, entry.period)
    assert getattr(verdict, "shift", None) == entry.shift
    if entry.behaviour == "travels":
        assert verdict.distance / verdict.generation == pytest.approx(stated_speed(entry), rel=0.05)
    if entry.code and entry.tiling.startswith(("penrose", "hat", "spectre")):
        assert [(each.code, each.count) for each in verdict.objects] == [(entry.code, 1)]


@entries("gun")
def test_a_gun_comes_back_with_as_many_more_cells_every_two_periods(entry):
    """In one period its ships may be in other phases, and the first may be only half made."""
    seen = phases(load(entry.path), 5 * entry.period)
    first, *later = seen[:: entry.period]
    assert all(first < each for each in later)
    assert len(later[4]) - len(later[2]) == len(later[2]) - len(later[0])
    assert not any(first <= phase for phase in seen[1 : entry.period])


@entries("dies")
def test_a_dying_pattern_leaves_nothing(entry):
    first, *_, last = phases(load(entry.path), 40)
    assert first and not last


@entries("grows")
def test_a_growing_pattern_keeps_growing(entry):
    universe = Universe.from_pattern(load(entry.path))
    populations = []
    for generations in (63, 192, 768):
        universe.step(generations)
        populations.append(universe.population)
    assert populations[0] < populations[1] < populations[2]


@entries("settles")
def test_a_pattern_settles_when_its_description_says(entry):
    said = re.search(r"([\d,]+) generations and leave (\d+)", entry.description)
    verdict = identify(load(entry.path))
    assert verdict.behaviour == "settles"
    assert (f"{verdict.generation:,}", str(verdict.population)) == said.groups()


def test_the_launcher_reappears_twice_along_its_track_and_once_half_turned():
    pattern = load(LIBRARY_FOLDER / "pythagorean" / "launcher.tlife")
    seen = phases(pattern, 51)
    assert moved(seen[0], (0, 11)) <= seen[22]
    assert moved(seen[0], (0, 22)) <= seen[44]
    # (1, 1) is the centre of a mega tile, about which the tiling has a half turn.
    centres = pattern.tiling.centres(pattern.cells)
    turned = {tuple(pattern.tiling.cell_at(2 - x, 2 - y).tolist()) for x, y in centres}
    i, j, _ = min(turned)
    assert any(moved(turned, (a - i, b - j)) <= seen[51] for a, b, _ in seen[51])
