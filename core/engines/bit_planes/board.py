"""How the threads of both bit-plane kernels share generations, on the board of `atomics.py`."""

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined
from ..atomics import CLOSED, OPEN, atomic_add, atomic_raise, atomic_read

DONE, FINISHED, STEPPED, CLAIMS = range(8, 40, 8)
"""Words of the board after OPEN, each on a cache line of its own: the generations done, the
blocks finished, the work stepped, and then for each block how often it has been claimed."""
_STEPPED_BEFORE = DONE + 1


@inlined
def route_of(thread: int, threads: int, blocks: int) -> tuple[int, int]:
    """Share the universe's blocks of cells among threads: give one its first block, and a step.

    The step to its next block is 1 or -1. Each thread starts in its own part, which then stays in
    its core's cache. Odd ones work backwards, so that two meet wherever the load is even.
    """
    is_odd = thread % 2
    return blocks * (thread + is_odd) // (threads + threads % 2) - is_odd, 1 - 2 * is_odd


@inlined
def hand_in(board: Int64s, generation: int, blocks: int, finished: int, stepped: int) -> bool:
    """Count a thread's finished blocks and work. Returns whether they complete the generation."""
    if not finished:
        return False
    atomic_add(board, STEPPED, stepped)
    return bool(atomic_add(board, FINISHED, finished) + finished == blocks * (generation + 1))


@inlined
def open_next(
    board: Int64s, generation: int, generations: int, budget: int, may_skip: bool, must_stop: bool
) -> None:
    """Count a generation as done, and open the next, unless the run or its budget is at an end.

    A generation in which nothing was stepped shows that all is asleep at both parities, and so
    for ever. If it `may_skip` them, the remaining generations then count as done.
    """
    stepped = atomic_read(board, STEPPED)
    is_asleep = may_skip and generation > 0 and stepped == board[_STEPPED_BEFORE]
    board[DONE], board[_STEPPED_BEFORE] = generations if is_asleep else generation + 1, stepped
    goes_on = board[DONE] < generations and stepped < budget and not must_stop
    atomic_raise(board, OPEN, generation + 1 if goes_on else CLOSED)
