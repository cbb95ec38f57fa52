"""Erase each cell of the selection, or else of everything, that makes no lasting difference."""

from tessellife.core import Pattern

GENERATIONS = 30  # by then, the pattern must be just as it would have been


def fate(pattern):
    later = pattern.after(GENERATIONS)
    return later.cells.tolist(), later.states.tolist()


def edit(pattern, selection):
    goal, before = fate(pattern), pattern.population
    for cell in (pattern if selection is None else selection).cells:
        trial = pattern - Pattern.from_cells(pattern.tiling, pattern.rule, [cell])
        if fate(trial) == goal:
            print("Erased", [*map(int, cell)])
            pattern = trial
    print(
        f"{pattern.population} of {before} cells stay, and end the same after {GENERATIONS} steps."
    )
    return pattern
