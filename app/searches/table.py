"""Every search. A line here gives it a command and a page in the Search tab."""

from typing import Any

from .kinds.breed import Breed
from .kinds.collisions import Collisions
from .kinds.exact import Exact
from .kinds.placements import Placements
from .kinds.puffers import Puffers
from .kinds.rules import Rules
from .kinds.shapes import Shapes
from .kinds.soups import Soups
from .kinds.sweep import DensitySweep
from .search import Search

SEARCHES: tuple[type[Search[Any]], ...] = (
    Soups,
    Shapes,
    Rules,
    Breed,
    Placements,
    Exact,
    Collisions,
    Puffers,
    DensitySweep,
)
