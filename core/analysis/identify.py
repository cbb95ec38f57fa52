"""The public functions `identify` and `object_at`."""

from collections.abc import Callable
from numbers import Integral

from numpy.typing import ArrayLike

from ..errors import TessellifeError, check_type
from ..pattern import Pattern
from ..progress import check_progress
from .found_objects import Catalogue, check_catalogue
from .verdicts import Verdict

GENERATIONS = 20_000
POPULATION = 100_000


def identify(
    pattern: Pattern,
    catalogue: Catalogue | None = None,
    *,
    generations: int = GENERATIONS,
    progress: Callable[[float], None] | None = None,
) -> Verdict:
    """Run a pattern until it is shown to die, recur, settle or emit, and say which.

    It gives up after about so many generations, or once the population is over 100,000 and twice
    what it was, or sooner if a wide grid of weights makes generations very slow. Objects take
    their names from the catalogue. `progress` may raise to cancel.

    It looks at live cells only, so the verdict on a pattern that may reach a wall is `unknown`.
    """
    if not isinstance(pattern, Pattern):
        raise TessellifeError("identify takes a Pattern, such as a universe's snapshot()")
    check_catalogue(catalogue)
    check_progress(progress)
    if not isinstance(generations, Integral) or generations < 1:
        raise TessellifeError(f"generations is a whole number from 1, not {generations!r}")
    walls, pattern = pattern.marks and pattern.marks.walls, pattern.changed(marks=None, labels=())
    if pattern.store.is_compressed:  # objects are told apart cell by cell
        pattern.store.check_editable()
        pattern = pattern.changed(store=pattern.packed)
    # Imported late: numba takes a while to load, and a window should not wait for it.
    from .ash.ash import Specimens
    from .judging import judge_with_ash
    from .walls import among_walls
    from .watch import Budget

    budget = Budget(generations, max(POPULATION, 2 * pattern.population))
    report = progress and (lambda age: progress(min(1, age / generations)))
    verdict, ash = judge_with_ash(pattern, budget, Specimens(), catalogue, report)
    if walls and walls.population:
        return among_walls(verdict, ash, pattern, walls, generations, progress)
    return verdict


def object_at(pattern: Pattern, cell: ArrayLike) -> Pattern:
    """The live cells of the object that has a live cell, as a click in the window selects them."""
    check_type("pattern", pattern, Pattern, "a Pattern")
    pattern, cells = pattern.changed(marks=None).undescribed(), pattern.tiling.checked(cell)
    if len(cells) != 1 or not pattern.states_at(cells)[0]:
        raise TessellifeError("object_at takes the address of one live cell")
    from .ash import picking  # late, as above

    cells = picking.object_at(pattern, cells)
    return pattern.with_cells(cells, pattern.states_at(cells))
