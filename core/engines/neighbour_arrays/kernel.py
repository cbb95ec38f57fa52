"""The kernel that steps groups of cells, as `layout.py` lays them out.

A group is stepped whole, in a few dozen vector instructions, and only if it is awake: if a cell in
it or in its ring differs from two generations before. So a busy region is swept, and in a quiet one
only the changes are followed.
"""

from typing import Any

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...rules.diagram import OWN
from ..atomics import (
    CLOSED,
    OPEN,
    atomic_add,
    atomic_raise,
    claim,
    wait_for_generation,
)
from ..lanes import count_in, first_in, load, repeat, store
from .byte_lanes import add_bytes, keep, look_up_64, look_up_128, multiply_bytes, nonzero
from .layout import (
    CELL_ROWS,
    END_PAGE,
    FIRST_PAGE,
    GROUP,
    LINKS,
    RIM,
    RING,
    SIGNALS,
    SIZE,
    STATES,
    TABLE_STARTS,
    UNWIRED,
    Bytes,
    Groups,
    Numbers,
    RuleArrays,
    Wiring,
)

FINISHED, WORK, DONE, CLAIMS = 8, 9, 10, 16
"""Words of the board that threads share. Each block of 64 groups has a claim, 8 words apart."""
_EVERY_BYTE = 0x0101010101010101
SCRATCH_BYTES = 9 * GROUP
"""A row for a group itself, and one for each of a rule file's slots."""


@inlined
def _row(groups: Groups, group: int, row: int) -> Any:
    """One of a group's rows of 64 bytes, as a vector."""
    return load(groups.cells, (group * CELL_ROWS + row) * GROUP)


@inlined
def _ring(groups: Groups, wiring: Wiring, page: int, parity: int) -> Any:
    """Gather the signals of a page's ring, the cells that lie around its group."""
    lanes, ring = load(wiring.indices, np.int64(wiring.row_starts[page]) * GROUP), repeat(0)
    sources, masks = wiring.sources[page], wiring.masks[page, RING]
    for link in range(LINKS):
        signals = _row(groups, int(np.int64(sources[link])), SIGNALS + parity)
        ring = ring | keep(look_up_64(lanes, signals), masks[link])
    return ring


@inlined
def _byte_sums(groups: Groups, wiring: Wiring, group: int, parity: int) -> Any:
    """Add up the neighbours' signals for each cell of a group, where the sums fit bytes."""
    own, sums, starts = _row(groups, group, SIGNALS + parity), repeat(0), wiring.row_starts
    span = groups.spans[group]
    for page in range(np.int64(span[FIRST_PAGE]), np.int64(span[END_PAGE])):
        ring = _ring(groups, wiring, page, parity)
        for row in range(np.int64(starts[page]) + 1, np.int64(starts[page + 1])):
            sums = add_bytes(sums, look_up_128(load(wiring.indices, row * GROUP), own, ring))
    return sums


@inlined
def _wide_sums(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    group: int,
    parity: int,
    scratch: Bytes,
    sums: Numbers,
) -> None:
    """Write the neighbour sum of each cell of a group to `sums`, adding neighbours one by one.

    It serves for large sums, and for slots that differ in weight.
    """
    own, starts = _row(groups, group, SIGNALS + parity), wiring.row_starts
    span = groups.spans[group]
    for lane in range(GROUP):
        sums[lane] = 0
    for page in range(np.int64(span[FIRST_PAGE]), np.int64(span[END_PAGE])):
        ring, first = _ring(groups, wiring, page, parity), np.int64(starts[page]) + 1
        for slot in range(np.int64(starts[page + 1]) - first):
            signals = look_up_128(load(wiring.indices, (first + slot) * GROUP), own, ring)
            store(scratch, 0, signals)
            live, slot_weight = nonzero(signals), rule.slot_weights[slot]
            while live:
                lane, live = first_in(live), live & live - 1
                sums[lane] += rule.weights[scratch[lane]] * slot_weight


@inlined
def _walk_diagram(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    group: int,
    parity: int,
    scratch: Bytes,
    nodes: Numbers,
) -> None:
    """Write each cell's next state under a rule file to `nodes`. Signals are then states."""
    own, starts = _row(groups, group, STATES + parity), wiring.row_starts
    span = groups.spans[group]
    store(scratch, 0, own)
    for at in range(GROUP, SCRATCH_BYTES, GROUP):
        store(scratch, at, repeat(0))
    for page in range(np.int64(span[FIRST_PAGE]), np.int64(span[END_PAGE])):
        ring, first = _ring(groups, wiring, page, parity), np.int64(starts[page]) + 1
        for slot in range(np.int64(starts[page + 1]) - first):
            seen = look_up_128(load(wiring.indices, (first + slot) * GROUP), own, ring)
            at = (slot - OWN) * GROUP
            store(scratch, at, load(scratch, at) | seen)
    for lane in range(GROUP):
        nodes[lane] = 0
    for slot in rule.order:
        for lane in range(GROUP):
            nodes[lane] = rule.branches[nodes[lane], scratch[(slot - OWN) * GROUP + lane]]


@inlined
def _next_rows(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    group: int,
    parity: int,
    scratch: Bytes,
    sums: Numbers,
) -> tuple[Any, Any]:
    """A group's next states, and their signals. Lanes beyond its size hold anything."""
    if rule.has_byte_sums:
        totals = _byte_sums(groups, wiring, group, parity)
        if len(rule.short_tables):
            width = repeat(rule.tables.shape[3] * _EVERY_BYTE)
            starts = multiply_bytes(_row(groups, group, STATES + parity), width)
            entries = add_bytes(add_bytes(starts, _row(groups, group, TABLE_STARTS)), totals)
            short, at = rule.short_tables, 4 * GROUP * parity
            return (
                look_up_128(entries, load(short, at), load(short, at + GROUP)),
                look_up_128(entries, load(short, at + 2 * GROUP), load(short, at + 3 * GROUP)),
            )
        store(scratch, 0, totals)
        for lane in range(GROUP):
            sums[lane] = scratch[lane]
    elif len(rule.order):
        _walk_diagram(groups, wiring, rule, group, parity, scratch, sums)
    else:
        _wide_sums(groups, wiring, rule, group, parity, scratch, sums)
    table, roles = rule.tables[parity], groups.roles[group]
    states = groups.cells[group, STATES + parity]
    for lane in range(np.int64(groups.spans[group, SIZE])):
        role = roles[lane]
        state = table[role, states[lane], sums[lane]]
        scratch[lane], scratch[GROUP + lane] = state, rule.signals[role, state]
    return load(scratch, 0), load(scratch, GROUP)


@inlined
def _wake(groups: Groups, wiring: Wiring, group: int, parity: int, changed: int) -> None:
    """Wake a group, and the groups beside its changed cells.

    A link that no change reaches wakes the group itself again, which is quicker than a branch.
    """
    awake, span = groups.flags[parity], groups.spans[group]
    awake[group] = 1
    for page in range(np.int64(span[FIRST_PAGE]), np.int64(span[END_PAGE])):
        sources, rims = wiring.sources[page], wiring.masks[page, RIM]
        for link in range(LINKS):
            spare = np.int64(rims[link] & changed != 0) - 1
            awake[np.uint64(np.int64(sources[link]) & ~spare | group & spare)] = 1


@inlined
def _step_block(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    block: int,
    parity: int,
    scratch: Bytes,
    sums: Numbers,
) -> tuple[int, int]:
    """Step the groups of a block that are awake. Returns how many, and the population gained."""
    flags_at, then = parity * groups.flags.shape[1] + block * GROUP, 1 - parity
    awake = nonzero(load(groups.flags, flags_at))
    if not awake:
        return 0, 0
    store(groups.flags, flags_at, repeat(0))
    stepped, gained = count_in(awake), 0
    while awake:
        group, awake = (block * GROUP + first_in(awake)) & 0xFFFFFFFF, awake & awake - 1
        states, signals = _next_rows(groups, wiring, rule, group, parity, scratch, sums)
        lanes = ~(-2 << np.int64(groups.spans[group, SIZE]) - 1)
        states, before = keep(states, lanes), _row(groups, group, STATES + then)
        changed = nonzero(states ^ before)
        if changed:
            store(groups.cells, (group * CELL_ROWS + STATES + then) * GROUP, states)
            store(groups.cells, (group * CELL_ROWS + SIGNALS + then) * GROUP, signals)
            gained += count_in(nonzero(states)) - count_in(nonzero(before))
            _wake(groups, wiring, group, then, changed)
    return stepped, gained


@inlined
def _survey(groups: Groups, blocks: int, parity: int) -> tuple[bool, bool]:
    """Whether any group is awake at either parity, and whether an unwired one is at this one."""
    flags, length = groups.flags, groups.flags.shape[1]
    awake = unwired = repeat(0)
    for at in range(0, blocks * GROUP, GROUP):
        now = load(flags, parity * length + at)
        awake = awake | now | load(flags, (1 - parity) * length + at)
        unwired = unwired | now & load(flags, UNWIRED * length + at)
    return nonzero(awake) != 0, nonzero(unwired) != 0


@kernel
def run_groups(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    blocks: int,
    parity: int,
    generations: int,
    budget: int,
    log: Int64s,
    board: Int64s,
    threads: int,
    scratch: Bytes,
    sums: Numbers,
    thread: int,
) -> None:
    """Step generations until the budget of groups is spent or an unwired group is woken.

    `board` starts as zeros, and board[DONE] ends as the number of generations done.
    """
    start, end = blocks * thread // threads, blocks * (thread + 1) // threads
    generation = -1
    while True:
        generation = wait_for_generation(board, generation)
        if generation == CLOSED:
            return
        now = (parity + generation) & 1
        # Each thread goes to and fro over its own part, so it starts on what is still in its cache.
        first, way = (end - 1, -1) if (now + thread) & 1 else (start, 1)
        finished = work = gained = 0
        for turn in range(blocks):
            block = first + way * turn
            block += blocks * ((block < 0) - (block >= blocks))
            if threads == 1 or claim(board, CLAIMS + 8 * block, generation):
                stepped, gain = _step_block(groups, wiring, rule, block, now, scratch, sums)
                finished, work, gained = finished + 1, work + stepped, gained + gain
        if not finished:
            continue
        atomic_add(groups.populations, 1 - now, gained)
        atomic_add(board, WORK, work + 1 + finished // 4)
        if atomic_add(board, FINISHED, finished) + finished < blocks * (generation + 1):
            continue

        is_awake, must_wire = _survey(groups, blocks, 1 - now)
        if len(log):
            log[generation] = groups.populations[1 - now]
        board[DONE] = generation + 1 if is_awake or len(log) else generations
        goes_on = board[DONE] < generations and board[WORK] < budget and not must_wire
        atomic_raise(board, OPEN, generation + 1 if goes_on else CLOSED)


@kernel
def write_places(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    parity: int,
    places: Numbers,
    states: Bytes,
    touched: Int64s,
) -> None:
    """Give states to cells of wired groups. `touched` starts as a zero for each group."""
    for n in range(len(places)):
        group, lane, state = places[n] // GROUP, places[n] % GROUP, states[n]
        before = groups.cells[group, STATES + parity, lane]
        groups.populations[parity] += int(state != 0) - int(before != 0)
        groups.cells[group, STATES + parity, lane] = state
        groups.cells[group, SIGNALS + parity, lane] = rule.signals[groups.roles[group, lane], state]
        touched[group] |= 1 << lane
    for group in range(len(touched)):
        if touched[group]:
            _wake(groups, wiring, group, parity, touched[group])
            # It no longer follows from the generation before, which the other parity holds.
            groups.flags[1 - parity, group] = 1
