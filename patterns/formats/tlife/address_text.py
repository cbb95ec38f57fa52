"""Writing the block that `addresses.py` reads. No path is ever spelled out whole in memory."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....tilings.arrays import Int64s, Mask
from ....tilings.hyperbolic.names import Names
from ....tilings.hyperbolic.stems import ROOT_STEM
from .addresses import check_address_limits

_CELLS_AT_ONCE = 50_000
_FEW_CELLS, _FEW_STEPS = 1000, 8
"""In a pattern of so few cells, a line repeats so few steps, since that is easier to read."""
_RANK_AT = 32
_WORDS = [*(f"{step}, " for step in range(128)), "]"]


class _Way(NamedTuple):
    """How to reach a stem from the one before it in the file."""

    stem: int
    kept: int
    """How many steps the two share."""
    strides: list[int]
    """The digits of each further stride."""


def spell_addresses(store: CellStore, names: Names) -> Iterator[bytes]:
    """The block that lists some cells. Raises at once if it could not be read back."""
    keys, words = store.bit_rows()
    stems, stem_of_row = np.unique(keys[:, 2], return_inverse=True)
    ways = list(_ways_to(stems.tolist(), names))
    strides = sum(len(way.strides) for way in ways)
    check_address_limits(store.population, int(keys[:, 1].max(initial=0)), strides, names)
    fewest_kept = min(_FEW_STEPS, names.stride) if store.population <= _FEW_CELLS else 2

    def blocks() -> Iterator[bytes]:
        # A store sorts by ring and then tail. With its stem's rank in the ring, that is our order.
        ranked = keys * (1, 1, 0)
        ranked[:, 1] += np.argsort([way.stem for way in ways])[stem_of_row] << _RANK_AT
        reached = 0
        for batch in PackedCells(ranked, words).batches(_CELLS_AT_ONCE):
            last = int(batch.keys[-1, 1]) >> _RANK_AT
            yield _spell_lines(batch, ways[reached : last + 1], reached, names, fewest_kept)
            reached = last + 1

    return chain([b"\naddresses"], blocks() if ways else (), [b"\n!"])


def _ways_to(stems: list[int], names: Names) -> Iterator[_Way]:
    """The ways to some stems, in the order of their paths, so that no stride is taken twice."""
    longer = defaultdict(list)
    for shorter, digits in sorted(names.links_to(stems), reverse=True):
        longer[shorter].append(digits)
    wanted, path, kept = set(stems), list[int](), 0
    waiting = [(ROOT_STEM, 0, 0)]
    while waiting:
        stem, depth, digits = waiting.pop()
        if depth:
            path[depth - 1 :], kept = [digits], min(kept, depth - 1)
        if stem in wanted:
            yield _Way(stem, kept * names.stride, path[kept:])
            kept = depth
        waiting += [
            (names.stems.after((stem, each)), depth + 1, each) for each in longer.pop(stem, ())
        ]


def _spell_lines(
    batch: PackedCells, ways: list[_Way], first_rank: int, names: Names, fewest_kept: int
) -> bytes:
    """A line for each cell. `ways` lead to the stems that are new in this batch."""
    tails, ranked, _ = batch.cells().T
    ranks, rings = np.divmod(ranked, 1 << _RANK_AT)
    lengths = np.minimum(rings, names.stride + rings % names.stride)
    columns = np.arange(max(1, lengths.max()))
    steps = names.digits(tails * names.base ** (len(columns) - lengths), len(columns))
    is_step = columns < lengths[:, None]
    shared = _shared_steps(steps, is_step)
    firsts = np.flatnonzero(np.diff(ranks, prepend=first_rank - 1))
    shared[firsts] = shared[rings - lengths + shared < fewest_kept] = 0
    kept = rings - lengths + shared
    kept[firsts] = [way.kept for way in ways]

    heads, head_of = np.unique(kept << 8 | batch.states(), return_inverse=True)
    is_used = np.pad(is_step & (columns >= shared[:, None]), ((0, 0), (1, 1)), constant_values=True)
    ends = np.full(len(steps), len(_WORDS) - 1)
    words = np.column_stack([head_of + len(_WORDS), steps, ends])[is_used]
    spellings = np.array([*_WORDS, *(_spell_head(*divmod(n, 256)) for n in heads.tolist())], "S")
    lines = np.split(spellings[words], np.flatnonzero(words >= len(_WORDS))[firsts] + 1)
    # The ways are spelled apart, in narrower words, since a far ship's has millions of steps.
    strides = np.array([each for way in ways for each in way.strides], np.int64)
    spelled = np.array(_WORDS, "S")[names.digits(strides, names.stride)]
    between = np.split(spelled, np.cumsum([len(way.strides) for way in ways], dtype=int))
    text = b"".join(part.tobytes() for pair in zip(lines, between, strict=True) for part in pair)
    return text.translate(None, b"\0").replace(b", ]", b"]")


def _shared_steps(steps: Int64s, is_step: Mask) -> Int64s:
    """How many of each row's first steps the row above has too."""
    is_same = np.zeros((len(steps), steps.shape[1] + 1), bool)
    is_same[1:, :-1] = (steps[1:] == steps[:-1]) & is_step[1:] & is_step[:-1]
    return np.asarray(is_same.argmin(axis=1), np.int64)


def _spell_head(kept: int, state: int) -> str:
    return f"\n{state} {kept} + [" if kept else f"\n{state} ["
