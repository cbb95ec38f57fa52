"""The combined states, each of which says both whether a cell lives and how it is marked.

They are numbered as in Golly's Super rules, of which History has the first seven. Odd states live.

    0, 1     dead, alive           7, 8          a second kind of marked cell
    2        trail: it has lived   9 to 12       two live colours, each followed by its trail
    3, 4     marked, alive or not  13 to 25 odd  live colours that leave no trail
    5        start; it dies to 4   14 to 24 even labels, most of which fade
    6        wall

A rule of n > 2 states can have only a trail, which is then the combined state n.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from ..stores.cell_store import States

TRAIL, MARKED_ALIVE, MARKED, START, WALL = range(2, 7)
HISTORY_STATES, SUPER_STATES = 7, 26
_NO_TRAIL = 13
_LIVE = frozenset(range(1, SUPER_STATES, 2))
_TRAILLESS = frozenset(range(_NO_TRAIL, SUPER_STATES, 2))
_STAYS_MARKED = {MARKED: MARKED_ALIVE, 8: 7}
_LEAVES = {1: TRAIL, MARKED_ALIVE: MARKED, START: MARKED, 7: 8, 9: 10, 11: 12}
_PASSED_ON = ((MARKED_ALIVE, _TRAILLESS), (7, frozenset({9, 11})))
_FADES = {
    16: (_LIVE | {14}, 14),
    18: (frozenset({22}), 22),
    20: (frozenset({18}), 18),
    22: (frozenset({20}), 20),
    24: (_LIVE | {14, 18}, 18),
}
"""For a label, the neighbours that change it, and what it then becomes."""
_BRINGS = {
    MARKED_ALIVE: {MARKED},
    MARKED: {MARKED_ALIVE},
    START: {MARKED_ALIVE, MARKED},
    7: {8, _NO_TRAIL},
    8: {7, _NO_TRAIL},
    9: {10},
    11: {12},
    16: {14},
    24: {18},
    **{state: {_NO_TRAIL} for state in _TRAILLESS},
}


@cache
def life_table(rule_states: int) -> States:
    """A table from each combined state to the rule's own state, without the mark."""
    states = np.arange(256)
    return (states % 2 if rule_states == 2 else states * (states < rule_states)).astype(np.uint8)


@cache
def mark_table(rule_states: int) -> States:
    """A table from each combined state to its mark, or to 0 if it has none."""
    states = np.arange(256)
    marks = states * (states > 1) if rule_states == 2 else TRAIL * (states == rule_states)
    return marks.astype(np.uint8)


def with_life(state: int, is_alive: bool) -> int:
    """A cell's combined state after it is drawn or erased. It keeps what it can of its mark."""
    if state % 2 == is_alive:
        return state
    return _STAYS_MARKED.get(state, 1) if is_alive else _LEAVES.get(state, 0) * (state > 1)


WITH_LIFE = np.array([[with_life(n, life) for life in (False, True)] for n in range(256)], np.uint8)
"""`with_life` as a table, by state and then by life."""


def drawn_over(rule_states: int, old: States, lives: States) -> States:
    """The combined states of cells after the rule's own states are drawn over their marks."""
    if rule_states == 2:
        return WITH_LIFE[old, lives]
    return np.where(lives | life_table(rule_states)[old], lives, old)


def translation(rule_states: int, new_states: int) -> States:
    """A table from each combined state to the one under a rule of another number of states.

    Cells in a state that it lacks die, and of the marks only the trail stays.
    """
    lives = life_table(rule_states)
    table: States = lives * (lives < np.int64(new_states))
    if has_room_for_marks(rule_states) and has_room_for_marks(new_states):
        table[rule_states] = new_states
    return table


def has_room_for_marks(rule_states: int) -> bool:
    """Whether a rule of so many states leaves a spare one in a byte for the trail."""
    return rule_states < 256


@lru_cache(maxsize=4096)
def following(rule_states: int, state: int, life: int, around: frozenset[int]) -> int:
    """A cell's next state, given the one that the rule alone gives it, and its neighbours' states.

    A wall kills the live cells beside it, but does not keep them from being born.
    """
    if rule_states > 2:
        return life or (rule_states if state else 0)
    if state == WALL:
        return WALL
    if WALL in around and (state in (7, 8) or state >= _NO_TRAIL):
        return 0
    if state % 2:
        return state if life and WALL not in around else _LEAVES.get(state, 0)
    if life:
        return _STAYS_MARKED.get(state) or _inherited(around & _LIVE)
    if state in _FADES and around & _FADES[state][0]:
        return _FADES[state][1]
    return 0 if state == 14 else state


def _inherited(parents: frozenset[int]) -> int:
    """The state of a newborn cell: the colour that its parents agree on, if they have a say."""
    if len(parents) == 1 and min(parents) >= 9:
        return min(parents)
    for silent, colours in _PASSED_ON:
        if len(others := parents - {silent}) == 1 and others <= colours:
            return min(others)
    return _NO_TRAIL if parents and parents <= _TRAILLESS | {7} else 1


def reachable(rule_states: int, present: Iterable[int]) -> tuple[int, ...]:
    """Every combined state that a run can show if it begins with these."""
    states = {*range(rule_states + 1), *present}
    if rule_states == 2:
        states = states.union(*(_BRINGS.get(state, ()) for state in states))
    return tuple(sorted(states))


def watched(rule_states: int, states: Iterable[int]) -> tuple[int, ...]:
    """Those of the combined states that, in a neighbour, can change what a cell's mark becomes."""
    present = set(states) if rule_states == 2 else set()
    telling = {WALL}.union(*(_FADES[state][0] for state in present & _FADES.keys()))
    if any(state > WALL for state in present & _LIVE):
        telling |= _LIVE
    return tuple(sorted(present & telling))
