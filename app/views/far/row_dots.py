"""Far views of a periodic tiling's packed rows, in which a word's cells are evenly spaced.

Where rows are level and several share a line of pixels, they are first added up, 64 cells at once.
The sums are tallies: bit n of tallies[row, b] is bit b of how many cells lie at place n.
"""

import math

import numpy as np

from ....core.stores.cell_store import Words
from ....core.stores.packed import PackedCells
from ....tilings.arrays import Floats, Int64s, Points
from ....tilings.compiled import inlined, kernel
from ..colours.palette import Colours
from .dots import Dots, add_cells, bits_set, lowest_bit, occupied_at, put_cells, state_at

_FRACTION = 32
"""Bits after the point, in a fixed-point place."""
_POINT = 1 / 16
"""A word that is shorter than this, in pixels, is taken as a point."""
_TALLY_BITS = 4
_SLOTS = 4096


def count_rows(
    dots: Dots, packed: PackedCells, steps: Floats, firsts: Points, table: Colours, side: float
) -> None:
    """Add a periodic tiling's live cells to the dots.

    `steps` are the lattice's vectors in pixels. `firsts` has the place of each tile of unit (0, 0),
    and `table` its colour in each state.
    """
    keys, words, tallies = packed.keys, packed.words, np.empty((0, _TALLY_BITS), np.uint64)
    if steps[0, 1] == 0 and abs(steps[1]).max() <= 0.5 and not side:
        sums = np.empty_like(keys), np.empty_like(words), np.empty((len(keys), _TALLY_BITS), "u8")
        count = _add_up(keys, words, steps[1, 1], firsts, np.full(_SLOTS, -1), *sums)
        keys, words, tallies = sums[0][:count], sums[1][:count], sums[2][:count]
        keys.flags.writeable = words.flags.writeable = False  # or the kernel is compiled twice
    _count(dots, keys, words, tallies, steps, firsts, table, side)


@kernel
def _add_up(
    keys: Int64s,
    words: Words,
    rise: float,
    firsts: Points,
    slots: Int64s,
    sum_keys: Int64s,
    sum_words: Words,
    tallies: Words,
) -> int:
    """Add up the rows that share a line of pixels, and return how many sums there are.

    `slots` is a hash table of the latest sum in each column.
    """
    u, count = np.uint64, 0
    for n in range(len(keys)):
        i, j, tile = keys[n, 0], keys[n, 1], keys[n, 2]
        slot, top = u((i * len(firsts) + tile) % _SLOTS), firsts[u(tile), 1]
        at = u(slots[slot])
        if not (
            slots[slot] >= 0
            and sum_keys[at, 0] == i
            and sum_keys[at, 2] == tile
            and j - sum_keys[at, 1] < 2**_TALLY_BITS - 1
            and np.floor(j * rise + top) == np.floor(sum_keys[at, 1] * rise + top)
        ):
            at, slots[slot] = u(count), count
            count += 1
            sum_keys[at, 0], sum_keys[at, 1], sum_keys[at, 2] = i, j, tile
            for bit in range(_TALLY_BITS):
                tallies[at, bit] = 0
        carry = word = occupied_at(words, n)
        kept = (tallies[at, 0] | tallies[at, 1] | tallies[at, 2] | tallies[at, 3]) & ~word
        sum_words[at, 0] = sum_words[at, 0] & kept | words[n, 0]
        if words.shape[1] > 1:
            for plane in range(1, words.shape[1]):
                sum_words[at, plane] = sum_words[at, plane] & kept | words[n, plane]
        for bit in range(_TALLY_BITS):
            tallies[at, bit], carry = tallies[at, bit] ^ carry, tallies[at, bit] & carry
    return count


@inlined
def _cells_at(tallies: Words, n: int, places: np.uint64) -> int:
    """How many cells row n holds at some of its 64 places."""
    if not len(tallies):
        return bits_set(places)
    count = 0
    for bit in range(_TALLY_BITS):
        count += bits_set(tallies[np.uint64(n), bit] & places) << bit
    return count


@inlined
def _count_by_pixel(
    dots: Dots,
    words: Words,
    tallies: Words,
    n: int,
    colours: Colours,
    start: tuple[float, float],
    step: tuple[float, float],
) -> None:
    """Add one word's cells to the dots a pixel at a time, along the axis that it crosses faster."""
    u, one, (x, y), (dx, dy) = np.uint64, float(1 << _FRACTION), start, step
    place, pace = (x, dx) if abs(dx) >= abs(dy) else (y, dy)
    span = 1 / abs(pace)  # bits in a pixel
    first = (math.floor(place) + 1 - place if pace > 0 else place - math.floor(place)) * span
    middle = first - span / 2
    fixed_x, fixed_y = int((x + middle * dx) * one), int((y + middle * dy) * one)
    step_x, step_y = int(span * dx * one), int(span * dy * one)
    end, stride = int((first + 1) * one) - 1, int(span * one)
    word = occupied_at(words, n)
    while word:
        bits = end >> _FRACTION
        rest = word >> u(bits) << u(bits) if bits < 64 else u(0)
        row, column = fixed_y >> _FRACTION, fixed_x >> _FRACTION
        if u(row) < u(dots.shape[0]) and u(column) < u(dots.shape[1]):
            colour = int(np.int64(colours[u(state_at(words, n, lowest_bit(word)))]))
            add_cells(dots, row, column, _cells_at(tallies, n, word ^ rest), colour)
        word, end, fixed_x, fixed_y = rest, end + stride, fixed_x + step_x, fixed_y + step_y


@kernel
def _count(
    dots: Dots,
    keys: Int64s,
    words: Words,
    tallies: Words,
    steps: Floats,
    firsts: Points,
    table: Colours,
    side: float,
) -> None:
    """Add each word to the dots, a cell or a pixel at a time, whichever it has fewer of."""
    height, width = dots.shape
    dx, dy = steps[0, 0], steps[0, 1]
    length = 64 * max(abs(dx), abs(dy))
    reach = length + side + 1
    for n in range(len(keys)):
        i, j, tile = 64.0 * keys[n, 0], float(keys[n, 1]), np.uint64(keys[n, 2])
        x = i * dx + j * steps[1, 0] + firsts[tile, 0]
        y = i * dy + j * steps[1, 1] + firsts[tile, 1]
        if not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        word = occupied_at(words, n)
        if length >= _POINT and bits_set(word) > length + 1 and not side:
            _count_by_pixel(dots, words, tallies, n, table[tile], (x, y), (dx, dy))
            continue
        while word:
            bit = lowest_bit(word)
            places = word if length < _POINT else np.uint64(1) << np.uint64(bit)
            colour = int(np.int64(table[tile, np.uint64(state_at(words, n, bit))]))
            put_cells(dots, x + bit * dx, y + bit * dy, _cells_at(tallies, n, places), colour, side)
            word ^= places
