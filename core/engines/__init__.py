"""The engines, behind one interface."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias, get_args

from ...tilings.arrays import Box, Cells, Int64s
from ..bounds import Parallelogram, Patch, Strip, Torus, Tube
from ..errors import TessellifeError
from ..marks.states import reachable
from ..pattern import Pattern
from ..rules.families.ranged import Ranged
from ..stores.cell_store import CellStore, States
from ..stores.packed import PackedCells
from .marked import MarkedEngine, lifted_rule
from .storage import NO_LOG

EngineName: TypeAlias = Literal["auto", "direct", "hashlife"]
"""`direct` computes every generation, with bit planes, running sums or neighbour arrays."""


class Engine(Protocol):
    @property
    def generation(self) -> int: ...

    def write(self, touched: CellStore, states: CellStore) -> None:
        """Give each touched cell its state in `states`. Changes nothing if it raises."""

    def read(self, cells: Cells) -> States: ...

    def live(self, box: Box | None = None) -> CellStore:
        """The live cells; given a box, those that meet it and perhaps some nearby."""

    def population(self) -> int: ...

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        """Step at most `generations`, which is 1 or more, and return within milliseconds.

        Calls are short because a kernel cannot be interrupted. HashLife may need many calls for one
        step, and so some calls change nothing. Unless `log` is empty, it gets the population after
        each generation.
        """


def start_engine(
    pattern: Pattern,
    memory_limit: int,
    threads: int | None,
    name: EngineName = "auto",
    before: Engine | None = None,
) -> Engine:
    """Bit planes or running sums where they fit, and elsewhere neighbour arrays.

    `before` must not be used again, unless this raises.
    """
    # Imported late: numba takes a while to load, and a window should not wait for it.
    from .auto import AutoEngine
    from .bit_planes.engine import BitPlaneEngine, fits_bit_planes
    from .neighbour_arrays.engine import NeighbourArrayEngine

    if name not in get_args(EngineName):
        raise TessellifeError(f"the engine is auto, direct or hashlife, not {name!r}")
    obstacle = hashlife_obstacle(
        pattern, pattern.marks.store.used_states() if pattern.marks else ()
    )
    if name == "hashlife" and obstacle:
        raise TessellifeError(f"HashLife cannot run this, since {obstacle}")
    if pattern.marks is not None:

        def start(inner: Pattern, earlier: Engine | None) -> Engine:
            return start_engine(inner, memory_limit, threads, name, earlier)

        return MarkedEngine(pattern, start, before)
    if name == "hashlife":
        from .hashlife.engine import HashLifeEngine

        return HashLifeEngine(pattern, memory_limit)
    if name == "auto" and not obstacle:
        return AutoEngine(pattern, memory_limit, threads, before)
    engine: Engine
    if fits_bit_planes(pattern):
        engine = BitPlaneEngine(pattern, memory_limit, threads)
    elif fits_running_sums(pattern):
        from .running_sums.engine import RunningSumEngine

        engine = RunningSumEngine(pattern, memory_limit, threads)
    else:
        engine = NeighbourArrayEngine(pattern, memory_limit, threads)
    cells = PackedCells.from_store(pattern.store)
    engine.write(cells, cells)
    return engine


def fits_running_sums(pattern: Pattern) -> bool:
    rule = pattern.rule
    return (
        isinstance(rule.definition, Ranged)
        and pattern.tiling.row_spans(rule.neighbourhood) is not None
        and isinstance(pattern.bounds, Torus | Tube | Parallelogram | Strip | Patch | None)
    )


def hashlife_obstacle(pattern: Pattern, marks: Sequence[int] = ()) -> str:
    """Why HashLife cannot run a pattern with marks of these states, or nothing if it can."""
    from .bit_planes.engine import fits_bit_planes

    if pattern.tiling.lattice is None:
        return f"{pattern.tiling.name} never repeats"
    if pattern.marks is not None and not lifted_rule(
        pattern.rule, reachable(pattern.rule.states, marks)
    ):
        return "these marks are worked out one generation at a time"
    if pattern.bounds is not None:
        return f"it needs an unbounded universe, and this is a {pattern.bounds}"
    return (
        "" if fits_bit_planes(pattern) else "some neighbours lie beyond the adjacent repeat units"
    )
