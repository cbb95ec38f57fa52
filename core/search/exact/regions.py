"""The tiles that an exact search may use."""

import math

import numpy as np

from ....tilings import translations_of
from ....tilings.adjacency import EDGES
from ....tilings.arrays import Cells, find_rows, no_cells, unique_rows
from ....tilings.rigid import Place
from ....tilings.translations import shifted
from ...bounds import held
from ...errors import TessellifeError
from ...pattern import Pattern
from ...rules import Rule
from ...wording import counted
from .cases import cases_of
from .formula import MOST_CLAUSES
from .meeting import across_lane, describe_meeting, generations_of, ships_wanted, with_rings
from .question import Question
from .symmetries import best_motions, order_of

MARGIN = 2
"""Rings of tiles around a drawing that comes with no region."""
MOST_VARIABLES = 50_000
"""The limit on tiles × phases × live states. Under Life, so many take nearly `MOST_CLAUSES`."""
_MOST_AROUND = 1_000_000
"""The limit on the tiles within two steps of a region, where rings grow exponentially."""


def region_of(question: Question, place: int = 0) -> Cells:
    """The tiles that an answer may use, in order of address. Raises if they are unusable.

    `place` matters only to a search that roams.
    """
    tiling, anchor = question.space, _anchor(question)
    if question.region is not None:
        if question.region.near:  # a vast area is refused without listing its tiles
            x0, y0, x1, y1 = question.region.near
            _check_size(question, int(question.rule.plane.tiles_in_area(x1 - x0, y1 - y0) / 100))
        cells = question.region.tiles(tiling)
    elif question.box is not None:
        cells = _box(question, question.box, anchor)
    elif question.tiles:
        _check_size(question, question.tiles)
        centre = tiling.middle(anchor) if len(anchor) else _centre(question, place)
        cells = tiling.nearest_cells(centre, question.tiles)
    else:
        cells = with_room(question.rule, anchor)
    cells = unique_rows(cells)[0]
    if not len(cells):
        raise TessellifeError("the selection holds no tiles")
    _check_size(question, len(cells))
    _check_clauses(question, len(cells))
    _check_drawing_fits(question, cells)
    if question.catalyst_for is not None:
        cells = _placed_for_catalyst(question, question.catalyst_for, cells)
    if question.alive is not None and (find_rows(cells, question.alive.live.cells()) < 0).any():
        raise TessellifeError("some cells that are pinned alive lie outside the region")
    return cells


def with_room(rule: Rule, cells: Cells) -> Cells:
    """A drawing's cells, and those around it that an answer may use.

    Where even one ring would be too many, they are those that share an edge with it.
    """
    rings = _margin(rule, len(cells))
    return with_rings(rule, cells, rings) if rings else rule.tiling.surround(cells, EDGES).cells


def _margin(rule: Rule, population: int) -> int:
    """How many rings of tiles round a drawing a search can afford."""
    growth = rule.tiling.ring_growth(rule.neighbourhood)
    return sum(population * growth ** (n + 3) <= _MOST_AROUND / 4 for n in range(MARGIN))


def _placed_for_catalyst(question: Question, given: Pattern, cells: Cells) -> Cells:
    """The region where it is put or pinned alive, or else ahead of a ship. Raises unless met."""
    _check_size(question, given.population)
    if question.at is not None:
        cells = cells - cells.min(axis=0) + (*question.at, 0)
    elif question.region is None and not (question.alive and question.alive.population):
        ahead = across_lane(given, cells)
        if ahead is None and not question.has_pins:
            raise TessellifeError(
                "the pattern is no ship, so say where the catalyst goes: by the corner that its "
                "box is at, by a selection of empty tiles, or by pins"
            )
        cells = cells if ahead is None else ahead
    generations_of(question, cells)
    if question.leaves_ship:
        ships_wanted(question)
    return cells


def describe_region(question: Question) -> str:
    """The region in words, as in "a disc of 60 tiles", with any bounds on a catalyst's reaction."""
    if question.catalyst_for is None:
        return _describe_tiles(question)
    region = region_of(question)
    corner = f" at {tuple(region[0, :2].tolist())}" if question.box else ""
    return f"{_describe_tiles(question)}{corner} ({describe_meeting(question, region)})"


def _describe_tiles(question: Question) -> str:
    space = question.space
    if question.box is not None:
        return f"a box of {' × '.join(map(str, question.box))} {space.unit_noun}s"
    if question.roams:
        return f"{space.ball_noun}s of {counted(question.tiles, space.cell_noun)}"
    region = region_of(question)
    tiles = counted(len(region), space.cell_noun)
    if question.tiles:
        if space.fits_anywhere:
            return f"a {space.ball_noun} of {tiles}"
        point = ", ".join(f"{each:.1f}" for each in space.middle(region))
        return f"a {space.ball_noun} of {tiles} round ({point})"
    if question.region is not None:
        return f"the selection of {tiles}"
    if rings := _margin(question.rule, len(_anchor(question))):
        return f"the {tiles} within {counted(rings, 'step')} of the pattern"
    return f"the {tiles} in or beside the pattern"


def _anchor(question: Question) -> Cells:
    """The cells on which a box or a disc is centred."""
    if question.region is None:
        for pattern in (question.drawing, question.alive, question.dead):
            if pattern is not None and pattern.population:
                _check_size(question, pattern.population)
                return pattern.live.cells()
    return no_cells()


def _box(question: Question, size: tuple[int, ...], anchor: Cells) -> Cells:
    """The cells of a box of repeat units, centred on the anchor if that has any cells."""
    translations, unit = translations_of(question.space), question.space.sample()
    sides = np.where(translations.allowed_steps, size, 1).tolist()
    _check_size(question, math.prod(sides) * len(unit))
    corners = np.indices([*sides, 1][:3], np.int64).reshape(3, -1).T
    cells = (corners[:, None] + unit).reshape(-1, 3)
    if not len(anchor):
        return cells
    twice_middle = translations.units_of(anchor.min(axis=0) + anchor.max(axis=0))
    return shifted(cells, (twice_middle + 2 - sides) // 2)


def _centre(question: Question, place: int) -> Place:
    """The middle of the disc to search. On an aperiodic tiling, each place has a random one."""
    rule, space = question.rule, question.space
    if space.fits_anywhere:
        return space.middle(space.sample()[:1])
    centre = 500 * (np.random.PCG64([question.seed, place]).random_raw(2) / 2**63 - 1)
    if not question.symmetry:
        return centre
    cells = space.nearest_cells(centre, question.tiles)
    return best_motions(rule, question.symmetry, cells, question.travel, 0)[0].source


def _check_size(question: Question, tiles: int) -> None:
    """Raise if so many tiles need too many variables."""
    most = MOST_VARIABLES // (question.period * (question.rule.states - 1))
    most = min(most, _MOST_AROUND // question.space.ring_growth(question.rule.neighbourhood) ** 2)
    if tiles > most:
        raise TessellifeError(
            f"the region is too large: at this period, an exact search takes up to {most:,} tiles"
        )


def _check_clauses(question: Question, tiles: int) -> None:
    """Refuse, from an estimate, a region whose formula would be given up only once half built."""
    rule = question.rule
    counts, cases = cases_of(rule)
    neighbours = min(tiles, rule.tiling.most_neighbours(rule.neighbourhood))
    sums = sum(
        min(sum(slots or [neighbours]), tiles * heaviest) * min(cap, tiles * heaviest)
        for _, _, slots, cap in counts
        if slots is None or sum(slots) > 1
        for heaviest in [max(slots or [1])]
    )
    a_tile = question.period * (1.5 * sums + min(map(len, cases.values())))
    needed = round(tiles * a_tile / order_of(question.symmetry))
    if needed > MOST_CLAUSES:
        raise TessellifeError(
            f"the region is too large for this rule and period: its {tiles:,} tiles need some "
            f"{needed:,} clauses, and only {MOST_CLAUSES:,} fit in 2 GB of memory"
        )


def _check_drawing_fits(question: Question, cells: Cells) -> None:
    """Raise if the region's cells miss part of the drawing, or lie near the universe's edge."""
    if (drawing := question.drawing) is None:
        return
    if question.region is None and (find_rows(cells, drawing.live.cells()) < 0).any():
        raise TessellifeError("the region is too small to hold the pattern")
    if (
        drawing.bounds
        and not held(drawing.bounds, drawing.tiling, with_rings(question.rule, cells, 2)).all()
    ):
        raise TessellifeError("the region must be two tiles or more from the universe's edge")
