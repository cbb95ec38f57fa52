"""What a search of soups has found so far."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ...analysis.found_objects import Catalogue, Objects
from ...analysis.objects.classes import Classes
from ...analysis.objects.specimen import Specimen
from ...analysis.records import object_record
from ...analysis.verdicts import precedence
from ...pattern import Pattern
from .ashes import specimen_of
from .recipe import Recipe
from .tally import Histograms, Tally, no_histograms

_UNSETTLED_KEPT = 20


@dataclass(frozen=True, eq=False)
class Find(Objects):
    """An object in a census, with its count and the soup where it was first seen."""

    soup: int = 0
    """The number of the first soup that made it."""


@dataclass
class Census:
    """The objects and measures that the soups of one recipe have given.

    It always covers the soups 0 to `soups` - 1, so a resumed search counts nothing twice.
    """

    recipe: Recipe
    soups: int = 0
    unsettled: int = 0
    unsettled_soups: list[int] = field(default_factory=list)
    """The numbers of the first few soups that did not settle."""
    emitting: int = 0
    """How many soups made a gun or a puffer. They count as neither settled nor unsettled."""
    distributions: Histograms = field(default_factory=no_histograms)
    """For each measure, how many settled soups had each value."""
    counts: Counter[str] = field(default_factory=Counter)
    """How often each object was seen, by identifier."""
    rerun: "Census | None" = None
    """If the distributions follow an earlier release's definitions, the census of the soups that
    have been run again so far. It takes this one's place when it has caught up."""
    _firsts: dict[str, Find] = field(default_factory=dict, repr=False)
    _classes: Classes = field(default_factory=Classes, repr=False)

    @property
    def objects(self) -> list[Find]:
        """The objects found: guns, then puffers, then the rest, each commonest first."""
        finds = [replace(self._firsts[key], count=count) for key, count in self.counts.items()]
        return sorted(finds, key=lambda f: (precedence(f.behaviour), -f.count, f.identifier))

    @property
    def settled(self) -> int:
        """How many soups settled, and so were measured."""
        return self.soups - self.unsettled - self.emitting

    @property
    def distinct(self) -> int:
        """How many different objects were found, besides those that are parts that run alone."""
        return sum(not find.parts for find in self._firsts.values())

    @property
    def current(self) -> "Census":
        """The part to which new soups are added: the rerun if there is one, or else the whole."""
        return self.rerun or self

    def soup(self, number: int) -> Pattern:
        """The starting pattern of the soup with this number."""
        return self.recipe.soup(number)

    def add(self, tally: Tally, catalogue: Catalogue | None) -> None:
        """Count the soups that come next. If this is interrupted, none of them is counted."""
        grown = self.current.copy()
        grown._count(tally, catalogue)
        if grown.soups < self.soups:
            self.rerun = grown
        else:
            vars(self).update(vars(grown))  # one call in C, so Ctrl+C cannot fall inside it

    def _count(self, tally: Tally, catalogue: Catalogue | None) -> None:
        for identifier, example in sorted(
            tally.examples.items(), key=lambda item: (item[1].soup, item[0])
        ):
            if identifier not in self._firsts:
                self.meet(specimen_of(self.recipe.rule, example), example.soup, catalogue)
        self.counts.update(tally.counts)
        for measure, histogram in tally.histograms.items():
            self.distributions[measure].update(histogram)
        self.unsettled += len(tally.unsettled)
        self.unsettled_soups = [*self.unsettled_soups, *tally.unsettled][:_UNSETTLED_KEPT]
        self.emitting += tally.emitting
        self.soups += tally.soups

    def meet(self, specimen: Specimen, soup: int, catalogue: Catalogue | None) -> None:
        """Name and class a new object. Classes are numbered in the order of their first soups."""
        find = Find.of(
            specimen, catalogue, 0, class_name=self._classes.name_of(specimen), soup=soup
        )
        self._firsts[specimen.identifier] = find
        object_record(find)  # the specimen keeps these figures, so saving needs no phases
        specimen.forget_phases()

    def copy(self) -> "Census":
        histograms = {
            measure: histogram.copy() for measure, histogram in self.distributions.items()
        }
        return replace(
            self,
            distributions=histograms,
            counts=self.counts.copy(),
            _firsts=dict(self._firsts),
            _classes=self._classes.copy(),
        )
