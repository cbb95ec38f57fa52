"""Choosing and starting the engine that suits a pattern."""

from functools import lru_cache
from typing import Literal, TypeAlias, get_args

import numpy as np

from ...tilings import Tiling
from ...tilings.adjacency import Neighbourhood
from ...tilings.needs import hyperbolic_of, is_met, plane_of, solid_of
from ..bare_pattern import BarePattern
from ..bounds import Patch
from ..errors import TessellifeError
from ..rules.families.generations import fading_table
from .interface import Engine
from .marked import MarkedEngine, lifted_rule, reachable_states

MEMORY_LIMIT = 2 * 2**30
EngineName: TypeAlias = Literal["auto", "direct", "hashlife"]
"""`direct` computes every generation, with whichever engine suits the space and the rule."""


def start_engine(
    pattern: BarePattern,
    memory_limit: int = MEMORY_LIMIT,
    threads: int | None = None,
    name: EngineName = "auto",
    before: object = None,
) -> Engine:
    """Start the engine that suits a pattern, or the one that is named, with its cells in it.

    `before` is an engine to take over from. It must not be used again, unless this raises.
    """
    # Imported late: numba takes a while to load, and a window should not wait for it.
    from .auto import AutoEngine
    from .bit_planes.engine import BitPlaneEngine
    from .neighbour_arrays.engine import NeighbourArrayEngine

    if pattern.family:

        def start(inner: BarePattern, earlier: Engine | None) -> Engine:
            return start_engine(inner, memory_limit, threads, name, earlier)

        return MarkedEngine(pattern, start, before)
    if name == "hashlife":
        from .hashlife.engine import HashLifeEngine

        return HashLifeEngine(pattern, memory_limit)
    if name == "auto" and not hashlife_obstacle(pattern):
        return AutoEngine(pattern, memory_limit, threads, before)
    engine: Engine
    if fits_bit_planes(pattern):
        engine = BitPlaneEngine(pattern, memory_limit, threads)
    elif fits_running_sums(pattern):
        from .running_sums.engine import RunningSumEngine

        engine = RunningSumEngine(pattern, memory_limit, threads)
    elif fits_solid_planes(pattern):
        from .bit_planes.solid_centred import CentredSolidEngine
        from .bit_planes.solid_engine import SolidEngine

        kind = SolidEngine if pattern.bounds else CentredSolidEngine
        engine = kind(pattern, memory_limit, threads)
    elif is_met(hyperbolic_of, pattern.tiling) and not pattern.rule.transition.diagram:
        from .rings.engine import RingEngine

        engine = RingEngine(pattern, memory_limit)
    else:
        engine = NeighbourArrayEngine(pattern, memory_limit, threads)
    cells = pattern.packed
    engine.write(cells, cells)
    return engine


def check_engine(name: EngineName, pattern: BarePattern) -> None:
    """Raise unless this is the name of an engine that can run the pattern."""
    if name not in get_args(EngineName):
        raise TessellifeError(f"the engine is auto, direct or hashlife, not {name!r}")
    if name == "hashlife" and (obstacle := hashlife_obstacle(pattern, reachable_states(pattern))):
        raise TessellifeError(f"HashLife cannot run this, since {obstacle}")


def fits_bit_planes(pattern: BarePattern) -> bool:
    """Whether the bit-plane engine can run a pattern's tiling, rule and bounds.

    Every neighbour must lie in an adjacent repeat unit, and empty chunks must stay empty. But a
    rule file is far faster here, so if it fills space, every chunk is made at the start.
    """
    tiling, bounds, transition = pattern.tiling, pattern.bounds, pattern.rule.transition
    return (
        tiling.lattice is not None
        and (transition.diagram is not None or not transition.fills_space)
        and (isinstance(bounds, Patch | None) or bounds.plain_sides is not None)
        and pattern.rule.lists_neighbours
        and pattern.rule.definition.suits_circuits
        and _reaches_one_unit(tiling, pattern.rule.neighbourhood)
    )


@lru_cache(maxsize=64)
def _reaches_one_unit(tiling: Tiling, neighbourhood: Neighbourhood) -> bool:
    """Whether every neighbour of a tile lies in its own repeat unit or in an adjacent one."""
    lists = tiling.neighbour_lists(tiling.sample(), neighbourhood)
    return all(abs(cells[:, :2]).max() <= 1 for cells in lists)


def fits_running_sums(pattern: BarePattern) -> bool:
    """Whether the running-sum engine can run a pattern's rule, tiling and bounds."""
    rule = pattern.rule
    return (
        (rule.neighbourhood.steps > 1 or bool(rule.neighbourhood.weights))
        and pattern.tiling.weights_around(rule.neighbourhood) is not None
        and not (pattern.bounds and pattern.bounds.is_twisted)
    )


def fits_solid_planes(pattern: BarePattern) -> bool:
    """Whether a pattern is in three dimensions, under a rule of plain counts and fading states."""
    if not is_met(solid_of, pattern.tiling):
        return False
    transition = pattern.rule.transition
    tables = transition.tables[:, 0]
    fading = fading_table(1, *tables.shape[1:])
    is_living = (tables == 1) & (np.arange(pattern.rule.states) < 2)[:, None]
    return (
        np.array_equal(transition.weights[0], np.arange(pattern.rule.states) == 1)
        and bool((transition.slot_weights == 1).all())
        and bool((is_living | (tables == fading)).all())
    )


def hashlife_obstacle(pattern: BarePattern, states: tuple[int, ...] = ()) -> str:
    """Why HashLife cannot run a pattern, or nothing if it can. `states` are `reachable_states`."""
    if not is_met(plane_of, pattern.tiling):
        return f"{pattern.tiling.name} is not a tiling of the plane"
    if pattern.tiling.lattice is None:
        return f"{pattern.tiling.name} never repeats"
    if pattern.family and not lifted_rule(pattern.rule, states):
        return "these marks are worked out one generation at a time"
    if pattern.bounds is not None:
        return f"it needs an unbounded universe, and this is a {pattern.bounds}"
    if not pattern.rule.definition.suits_circuits:
        return "it takes neither negative weights nor weights for states"
    return (
        "" if fits_bit_planes(pattern) else "some neighbours lie beyond the adjacent repeat units"
    )
