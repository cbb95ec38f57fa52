"""The tilings that every suite runs on: the built-in ones, and one from a user's file."""

from functools import cache
from pathlib import Path

from tessellife.patterns.tiling_files import find_tiling
from tessellife.tilings import tiling_names

OWN_FILE = Path(__file__).parents[1] / "data" / "forks-and-pegs.tiling"
EVERY_TILING = (*tiling_names(), OWN_FILE.name)


@cache
def tiling_named(name):
    return find_tiling(str(OWN_FILE) if name == OWN_FILE.name else name)
