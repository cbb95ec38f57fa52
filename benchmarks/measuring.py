"""Timing, and the row that a benchmark prints."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Size = TypeVar("Size")

IS_TOY = "--toy" in sys.argv
"""Tiny sizes, which show that every benchmark still runs and agrees with its peer."""


def sized(full: Size, toy: Size) -> Size:
    """The full value, or the toy one under --toy."""
    return toy if IS_TOY else full


REPEATS = sized(3, 1)


class Row(NamedTuple):
    """A row of the printed table: the work, our result, the peer's, and their ratio."""

    work: str
    ours: str
    against: str = ""
    ratio: str = ""


def timed(work: Callable[[], object]) -> float:
    """The seconds that one call takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def seconds(value: float) -> str:
    """A time as text, in seconds or milliseconds."""
    return f"{value:.2f} s" if value >= 0.995 else f"{1000 * value:.{int(value < 0.01)}f} ms"


def compared(work: str, ours: float, peer: str, theirs: float) -> Row:
    """The row that sets our seconds against a peer's."""
    return Row(work, seconds(ours), f"{peer}: {seconds(theirs)}", f"{theirs / ours:.1f}×")


def check_agreement(work: str, ours: object, theirs: object) -> None:
    """Exit with a message if our result is not the peer's."""
    if ours != theirs:
        raise SystemExit(f"{work}: our result is {ours}, but the peer's is {theirs}")
