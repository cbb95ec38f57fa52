"""The steps by which a kernel counts neighbours in three dimensions, and applies a rule.

Each works on a band of eight rows, with a bit for every cell. A count includes the cell itself.
`solid_kernel.py` lays out the registers that they read.
"""

from typing import Any, NamedTuple, TypeAlias

from ....tilings.compiled import inlined
from ...stores.cell_store import Words
from ..lanes import load, prefetch, repeat, store
from ..programs.steps import REGISTER, Table
from .kernel import SIDE

Lanes: TypeAlias = Any


class SolidRule(NamedTuple):
    """A rule of counts, as data for the kernel."""

    fates: Table
    """Which counts give life, for each parity. `living` explains a row."""
    neighbours: Table
    """For the layer in each slot, where among the registers each of twelve neighbours is read."""
    counts_all: bool
    """Whether all 26 are neighbours, so that `neighbours` is not used."""
    states: int
    state_bits: int
    planes_a_layer: int
    """With fading states, one more plane follows their bits, and marks the cells in state 1."""


@inlined
def add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """The sum and the carry of three bits, in each place of some words or vectors."""
    differ = a ^ b
    return differ ^ c, a & b | differ & c


@inlined
def _add_rows(registers: Words, at: int) -> tuple[Lanes, Lanes]:
    """Add a register's rows to those above and below them."""
    return add_bits(load(registers, at - 1), load(registers, at), load(registers, at + 1))


@inlined
def _add_three(registers: Words, places: Table, first: int, row: int) -> tuple[Lanes, Lanes]:
    """Add three of the neighbours that begin at these places."""
    return add_bits(
        load(registers, places[first] + row),
        load(registers, places[first + 1] + row),
        load(registers, places[first + 2] + row),
    )


@inlined
def _add_thirteen(a: Lanes, b: Lanes, c: Lanes, d: Lanes, last: Lanes) -> tuple[Lanes, ...]:
    """Add four numbers of two bits and one of one bit. Returns four bits, the lowest first."""
    low, carry = add_bits(a[0], b[0], c[0])
    twos, fours = add_bits(a[1], b[1], c[1])
    ones, last_carry = add_bits(low, d[0], last)
    more_twos, more_fours = add_bits(d[1], carry, last_carry)
    fours, eights = add_bits(fours, more_fours, twos & more_twos)
    return ones, twos ^ more_twos, fours, eights


@inlined
def count_all(registers: Words, below: int, level: int, above: int) -> tuple[Lanes, ...]:
    """The five bits of the count of all 27 cells, from three slots of sums along rows."""
    a, b, c = _add_rows(registers, below), _add_rows(registers, level), _add_rows(registers, above)
    ones, carry = add_bits(a[0], b[0], c[0])
    twos, fours, eights, sixteens = _add_thirteen(
        add_bits(a[1], b[1], c[1]),
        _add_rows(registers, below + REGISTER),
        _add_rows(registers, level + REGISTER),
        _add_rows(registers, above + REGISTER),
        carry,
    )
    return ones, twos, fours, eights, sixteens


@inlined
def count_some(registers: Words, places: Table, row: int, alive: Lanes) -> tuple[Lanes, ...]:
    """The five bits of the count of a cell and twelve neighbours."""
    ones, twos, fours, eights = _add_thirteen(
        _add_three(registers, places, 0, row),
        _add_three(registers, places, 3, row),
        _add_three(registers, places, 6, row),
        _add_three(registers, places, 9, row),
        alive,
    )
    return ones, twos, fours, eights, repeat(0)


@inlined
def _polynomial(fate: Table, first: int, x: Lanes, y: Lanes) -> Lanes:
    """Evaluate any function of the two bits x and y, as a + bx + cy + dxy modulo 2.

    Its a, b, c and d are the four words of a fate from `first` on.
    """
    a, b = repeat(fate[first]), repeat(fate[first + 1])
    return a ^ b & x ^ (repeat(fate[first + 2]) ^ repeat(fate[first + 3]) & x) & y


@inlined
def living(fates: Table, count: tuple[Lanes, ...], alive: Lanes) -> Lanes:
    """The cells whose counts would have them born or survive.

    A *fate* decides four counts in a row, which share their three high bits. Counts that give no
    life need none. Each of its words is all zeros or all ones:

        0 to 3     the polynomial in the count's two low bits that says whether a dead cell is born
        4 to 7     what is added to that polynomial for a live cell
        8 to 10    the opposites of the high bits
    """
    lives = repeat(0)
    for n in range(len(fates)):
        fate = fates[n]
        found = _polynomial(fate, 0, count[0], count[1])
        found = found ^ alive & _polynomial(fate, 4, count[0], count[1])
        found = found & (count[2] ^ repeat(fate[8])) & (count[3] ^ repeat(fate[9]))
        lives = lives | found & (count[4] ^ repeat(fate[10]))
    return lives


@inlined
def overwrite(planes: Words, at: int, cells: Lanes) -> Lanes:
    """Write eight rows, and return the bits that changed."""
    changed = cells ^ load(planes, at)
    store(planes, at, cells)
    return changed


@inlined
def fade(
    planes: Words, source: int, target: int, rule: SolidRule, alive: Lanes, lives: Lanes
) -> Lanes:
    """Write the next states of eight rows under a rule with fading states. Returns the changes.

    A dead or live cell among `lives` gets state 1. Any other that is not dead goes up by one
    state, or dies after the last.
    """
    # The processor does not foresee the next layer's many short runs.
    for bit in range(rule.planes_a_layer):
        prefetch(planes, source + (2 * rule.planes_a_layer + bit) * SIDE)
        prefetch(planes, target + (rule.planes_a_layer + bit) * SIDE)
    occupied = not_last = repeat(0)
    for bit in range(rule.state_bits):
        plane = load(planes, source + bit * SIDE)
        occupied = occupied | plane
        not_last = not_last | plane ^ repeat(-(rule.states - 1 >> bit & 1))
    carry = repeat(-1)
    lives = lives & (occupied ^ alive ^ carry)
    fades = occupied & not_last & (lives ^ carry)
    changed = overwrite(planes, target + rule.state_bits * SIDE, lives)
    for bit in range(rule.state_bits):
        plane = load(planes, source + bit * SIDE)
        changed = changed | overwrite(planes, target + bit * SIDE, (plane ^ carry) & fades | lives)
        carry, lives = carry & plane, repeat(0)
    return changed
