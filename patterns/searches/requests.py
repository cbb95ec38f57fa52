"""The settings of two searches as a user types them, with names and files to be looked up."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core import Pattern, Rule, TessellifeError
from ...core.search.collisions import Collisions, check_pair
from ...core.search.search import Search
from ...core.search.settings import (
    Choices,
    chosen_rule,
    seed_setting,
    setting,
    split_at_commas,
    suit_settings,
)
from ...core.search.soups.recipe import LARGEST_SOUP
from ...core.search.soups.search import GENERATIONS_HELP, POPULATION_HELP, SIZE, SIZE_HELP
from ...core.search.soups.sweep import DENSITIES, SOUPS, Sweep
from ...tilings import Space, get_tiling
from ...tilings.errors import TilingError
from ...tilings.registry import space_names
from ..catalogue.entries import LibraryEntry, library
from ..choices import read_chosen
from ..errors import quoted
from ..files import is_typed_pattern, load
from ..tiling_files import find_tiling

_LIBRARY, _ITSELF = "library", "itself"


class SearchRequest(ABC):
    """A dataclass of settings, declared as a search's are, from which a search is made."""

    @abstractmethod
    def search(self) -> Search[Any]:
        """Make the search. This may read files, so the window does it in the background."""


def search_for(asked: Search[Any] | SearchRequest) -> Search[Any]:
    """The search that a command or a form asks for. Most ask for the search's own settings."""
    return asked.search() if isinstance(asked, SearchRequest) else asked


def _library_objects(rule: Rule) -> list[LibraryEntry]:
    """The library's single objects under this rule and its tiling."""
    wanted = rule.tiling.name, str(rule)
    return [each for each in library() if each.code and (each.tiling, each.rule) == wanted]


def _targets(rule: Rule) -> Choices:
    """The targets that the window offers under a rule, by their titles."""
    entries = {each.name: str(each.path) for each in _library_objects(rule)}
    return {"A copy of the spaceship": _ITSELF, "The whole library": _LIBRARY} | entries


@dataclass(kw_only=True)
class CollisionsRequest(SearchRequest):
    """A request for collisions, whose target is a file's name or a word."""

    ship: Pattern = setting(
        help="A file that holds one spaceship. The search uses its tiling and rule."
    )
    target: str = setting(
        label="Target",
        help="What the ship hits: a file or apgcode of a still life, oscillator or spaceship; "
        f"'{_ITSELF}'; or '{_LIBRARY}', for the library's objects under its rule.",
        choices=_targets,
        window_default=_ITSELF,
    )

    def __post_init__(self) -> None:
        Collisions.check_suits(self.ship.rule, f"the {Collisions.name} search")

    def search(self) -> Collisions:
        return Collisions(ship=self.ship, targets=self._read_targets())

    def _read_targets(self) -> list[Pattern]:
        """The patterns that `target` stands for: the ship, a file, or the library's objects."""
        if self.target == _ITSELF:
            return [self.ship]
        if self.target != _LIBRARY:
            is_typed = is_typed_pattern(Path(self.target))
            target = read_chosen(self.target.encode()).pattern if is_typed else load(self.target)
            check_pair(self.ship, target)
            return [target]
        if not (entries := _library_objects(self.ship.rule)):
            raise TessellifeError(f"the library has no object under {self.ship.rule}")
        return [load(each.path) for each in entries]


def _tilings_by_title(rule: Rule | None = None) -> dict[str, Space]:
    return {each.title: each for each in map(get_tiling, space_names())}


def _tilings_called(text: str) -> list[Space]:
    """The tilings that text means: a name, a file or a title in any case, or a list of them."""
    try:
        return [find_tiling(text)]
    except TilingError:
        for title, tiling in _tilings_by_title().items():
            if _plain(text) in (_plain(title), _plain(tiling.name)):
                return [tiling]
        parts = text.split() if (items := split_at_commas(text)) == [text.strip()] else items
        if parts in ([], [text]):
            raise
    return [tiling for part in parts for tiling in _tilings_called(part)]


def _plain(name: str) -> list[str]:
    """The words of a name, without regard to case or dashes."""
    return name.casefold().replace("-", " ").replace("–", " ").split()


@dataclass(kw_only=True)
class SweepRequest(SearchRequest):
    """A request for a density sweep, with its tilings, rules and densities as they were typed."""

    open_rule: Rule | None = setting(None, in_command=False)
    tilings: list[str] | None = setting(
        None,
        "Tilings",
        "A tiling's name or file, such as square or penrose-rhomb. Give several to compare them.",
        flags=("--tiling", "-t"),
        choices=_tilings_by_title,
        example="Such as Squares, Cairo",
    )
    rules: list[str] | None = setting(
        None,
        "Rules",
        "A rule to run on each of the tilings. Give several to compare them, or none "
        "for each tiling's own.",
        flags=("--rule", "-r"),
        metavar="RULE",
        example="Such as B3/S23 B36/S23",
    )
    densities: str = setting(
        ",".join(map(str, DENSITIES)),
        "Densities",
        "The starting densities to try: numbers up to 1, with commas between them.",
        metavar="LIST",
    )
    soups: int = setting(
        SOUPS,
        "Soups",
        "How many soups to run for each density and rule.",
        flags=("--soups", "-n"),
        least=1,
        span=(1, 10**9),
    )
    size: int = setting(SIZE, "Size", SIZE_HELP, span=(1, LARGEST_SOUP), unit="tiles")
    seed: int = seed_setting()
    generations: int = setting(0, help=GENERATIONS_HELP, flags=("--generations", "-g"))
    population: int = setting(0, help=POPULATION_HELP)

    def search(self) -> Sweep:
        rules = self._chosen_rules()
        suit_settings(self, rules[0].tiling)
        return Sweep(
            rules=rules,
            densities=_read_densities(self.densities),
            soups=self.soups,
            size=self.size,
            seed=self.seed,
            generations=self.generations,
            population=self.population,
        )

    def _chosen_rules(self) -> list[Rule]:
        """Each typed rule on each typed tiling. What is left out is the open or the default one."""
        if self.tilings:
            texts: list[str | None] = [*self.rules] if self.rules else [None]
            tilings = [tiling for text in self.tilings for tiling in _tilings_called(text)]
            return [chosen_rule(tiling, text) for tiling in tilings for text in texts]
        if self.rules:
            return [self._on_open_or_own_tiling(text) for text in self.rules]
        return [self.open_rule or chosen_rule(None, None)]

    def _on_open_or_own_tiling(self, text: str) -> Rule:
        """Read a rule on the open tiling if it fits there, and else on the one that it implies."""
        if self.open_rule is not None:
            with suppress(TessellifeError):
                return Rule.parse(text, self.open_rule.tiling)
        return Rule.parse(text)


def _read_densities(text: str) -> list[float]:
    """Read numbers with commas or spaces between them."""
    densities = []
    for word in text.replace(",", " ").split():
        try:
            densities.append(float(word))
        except ValueError:
            raise TessellifeError(
                f"{quoted(word)} is not a density; write them as 0.1,0.2,0.5"
            ) from None
    return densities
