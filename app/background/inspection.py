"""What the window asks of analysis. These functions run in a background process."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...core import Pattern, Universe, identify
from ...core.analysis.description import Description, describe
from ...core.analysis.found_objects import Objects
from ...core.analysis.recurrence import near_origin
from ...core.analysis.verdicts import EMITTERS, Dies, Settles, Spaceship, Verdict
from ...patterns.catalogue.user_library import UserLibrary
from ...tilings.arrays import Points
from ...tilings.needs import rigid_of
from ..document.editing.paste_policy import Landing
from ..views.plane.lane import Lane
from ..views.table import view_of

_MOST_OUTLINES = 300
_MOST_DETAILED = 100
_SHIP_BUDGET = 500
_ON_PAPER = np.array([(1, 0), (0, 1), (0.45, -0.3)])
"""Where a step along each axis goes in the picture of a graph."""


class Portrait(NamedTuple):
    """What there is to show of one object."""

    outlines: list[Points]
    """The outlines of its occurrences in the universe."""
    nodes: Points
    live_count: int
    edges: list[tuple[int, int]]
    """Its oscillator graph. The nodes after the live ones are γ-cells."""


class PatternDetails(NamedTuple):
    """The words of the Details window."""

    headline: str
    is_one_object: bool
    objects: dict[str, dict[str, str]]
    """The details of each of the commonest objects, by its count and name."""


def details_on(
    pattern: Pattern, own: UserLibrary, progress: Callable[[float], None]
) -> PatternDetails:
    """Identify a pattern, and put its objects' details into words."""
    from ...core.analysis.emitters.counting import lone_emitter  # loads numba

    catalogue = own.catalogue()
    verdict = identify(pattern, catalogue, progress=progress)
    listed, objects = verdict.objects[:_MOST_DETAILED], {}
    if verdict.behaviour in EMITTERS and (emitter := lone_emitter(pattern)):
        listed = Objects.of(emitter, catalogue), *listed
    for each in listed:
        progress(1)
        title = f"{each.name}, {each.identifier}" if each.name else each.identifier
        objects[f"{each.count:,} × {title}"] = each.details_in_words()
    sorts = [(each.count, each.behaviour) for each in verdict.objects]
    return PatternDetails(
        describe(verdict, pattern.generation).headline, sorts == [(1, verdict.behaviour)], objects
    )


def lane_of(pattern: Pattern, progress: Callable[[float], None]) -> Lane | None:
    """The band that a pattern would fly along, or None unless it is a spaceship."""
    if not pattern.rule.transition.fills_space:
        pattern = pattern.with_bounds(None)
    verdict = identify(pattern, generations=_SHIP_BUDGET, progress=progress)
    if not isinstance(verdict, Spaceship) or not verdict.period:
        return None
    universe, corners = Universe.from_pattern(pattern), []
    for _ in range(verdict.period):
        corners.append(pattern.plane.corners(universe.live_cells()).reshape(-1, 2))
        universe.step()
    x, y = ahead = verdict.velocity / np.linalg.norm(verdict.velocity)
    side = np.array([-y, x])
    across, along = np.concatenate(corners) @ side, corners[0] @ ahead
    middle = (across.min() + across.max()) / 2 * side + (along.min() + along.max()) / 2 * ahead
    return Lane(middle, ahead, float(np.ptp(across)), float(np.ptp(along)))


def verdict_on(
    pattern: Pattern, own: UserLibrary, landing: Landing | None, progress: Callable[[float], None]
) -> tuple[Verdict, Description]:
    """Identify a pattern, as it would be after any landing, and put the verdict into words."""
    tried = pattern if landing is None else landing.tried_on(pattern)
    verdict = identify(tried, own.catalogue(), progress=progress)
    words = describe(verdict, tried.generation)
    if landing is None or not (rest := landing.rest_of(pattern)).population:
        return verdict, words
    if isinstance(verdict, Dies):
        return verdict, words._replace(detail="The rest of the pattern is lost too.")
    if isinstance(verdict, Settles) and (age := _age_when_gone(tried, rest, verdict, progress)):
        alone = identify(landing.pattern.with_bounds(None), generations=_SHIP_BUDGET)
        if isinstance(alone, Spaceship):
            when = f"generation {tried.generation + age:,}"
            words = Description(f"It is eaten at {when}, and the rest is unharmed")
    return verdict, words


def _age_when_gone(
    whole: Pattern, rest: Pattern, verdict: Settles, progress: Callable[[float], None]
) -> int | None:
    """After how many generations a pattern is just what the rest of it becomes alone, if ever."""

    def is_gone(age: int) -> bool:
        progress(1)
        return whole.after(age).store == rest.after(age).store

    settled = verdict.generation - whole.generation
    return bisect_left(range(settled), True, key=is_gone) if is_gone(settled) else None


def portrait_of(objects: Objects, progress: Callable[[float], None]) -> Portrait:
    """The outlines and oscillator graph to show for one kind of object."""
    specimen = objects.specimen
    space, graph = rigid_of(specimen.pattern.tiling), specimen.graph
    view, cells = view_of(space), near_origin(space, graph.cells, graph.cells[0])
    outlines = [ring for each in objects.occurrences[:_MOST_OUTLINES] for ring in view.rings(each)]
    offsets = space.offsets(cells, space.middle(cells))
    nodes = offsets @ _ON_PAPER[: offsets.shape[1]]
    return Portrait(outlines, nodes, graph.live_count, graph.edges)
