"""A census as cards and words."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from ....core import Rule
from ....core.analysis.found_objects import labels_of
from ....core.analysis.verdicts import EMITTERS, precedence
from ....core.wording import behaviour_text, besides_parts, counted, listed
from ....patterns.catalogue.entries import matches_search
from ...searches.kinds.soups import CensusRow, CensusSummary, why_unsettled
from ..panels.library.gallery import Card


class FindGroup(NamedTuple):
    """The objects of a census that share one card."""

    label: str
    example: CensusRow
    """The first to be found, so that a card keeps its picture as the counts change."""
    occurrences: int
    members: list[CensusRow]

    @property
    def is_parts(self) -> bool:
        """Whether each is only parts that run alone, and so of little interest however rare."""
        return all(each.parts for each in self.members)


ORDERS: dict[str, Callable[[FindGroup], tuple[int, ...]]] = {
    "Rarest": lambda group: (group.is_parts, group.occurrences, -group.example.cells.period),
    "Commonest": lambda group: (-group.occurrences,),
    "Ships first": lambda group: (
        group.example.behaviour != "spaceship",
        group.is_parts,
        group.occurrences,
    ),
    "Longest period": lambda group: (
        group.is_parts,
        -group.example.cells.period,
        group.occurrences,
    ),
}
GROUPINGS = {"Ungrouped": "identifier", "By code": "code", "By class": "class_name"}


def matching(finds: list[CensusRow], search: str) -> list[CensusRow]:
    """The finds that match a filter's text, as in the library's search.

    The word `new` matches those that the library lacks, and `parts` those whose parts run alone.
    """

    def matches(find: CensusRow) -> bool:
        sort = "new" if find.is_new else "parts" if find.parts else ""
        facts = (sort, find.name, find.code, find.identifier, find.class_name, find.behaviour)
        return matches_search(search, facts, find.cells.period)

    return list(filter(matches, finds)) if search.strip() else finds


def find_cards(finds: list[CensusRow], rule: Rule, order: str, grouping: str) -> list[Card]:
    """A census's finds as cards, grouped by one of `GROUPINGS` and sorted by one of `ORDERS`.

    Guns and puffers come first in any order.
    """
    members, label_of = defaultdict(list), attrgetter(GROUPINGS[grouping])
    for find in sorted(finds, key=attrgetter("soup", "identifier")):
        members[label_of(find)].append(find)
    groups = [
        FindGroup(label, rows[0], sum(each.occurrences for each in rows), rows)
        for label, rows in members.items()
    ]
    spelling, titles = str(rule), labels_of(finds)
    uses = Counter(titles.values())
    cards = []
    groups.sort(key=lambda group: (precedence(group.example.behaviour), ORDERS[order](group)))
    for group in groups:
        title = titles.get(group.label, group.label)
        cards.append(_card(group, title, group.label in titles and uses[title] > 1, rule, spelling))
    return cards


def _card(group: FindGroup, title: str, shares_title: bool, rule: Rule, spelling: str) -> Card:
    """The card of a group of finds. `spelling` is the rule as text."""
    find, shapes = group.example, len(group.members)
    lacking = sum(each.is_new for each in group.members)
    tally = counted(group.occurrences, "time") + (f", {shapes:,} shapes" if shapes > 1 else "")
    what = behaviour_text(find.behaviour, find.cells.period)
    if group.is_parts:
        what, tally = find.parts, f"{tally}; parts run alone"
    elif shares_title:
        tally = f"{tally}, {find.identifier}"
    elif not title.startswith(find.code):
        tally = f"{find.code}, {tally}"
    facts = [
        f"{find.name}, {find.code}" if find.name else find.code,
        f"Identifier {find.identifier}",
        f"Class {find.class_name}",
        f"First seen in soup {find.soup:,}",
    ]
    if find.cells.generation:
        facts.append(f"It opens at generation {find.cells.generation:,}, where it was found")
    if find.parts:
        facts.append(f"It is parts that run alone: {find.parts}")
    if lacking:
        facts.append(
            "Not in the library" + (f": {lacking:,} of these shapes" if shapes > 1 else "")
        )
    facts.append("Double-click to open it, or right-click for its details")
    return Card(
        (find.identifier, rule.tiling.name, spelling),
        title,
        f"{what}\n{tally}",
        "\n".join(facts),
        partial(find.cells.pattern, rule),
        find,
        find.cells.period,
        "new" if lacking else "",
    )


def census_in_words(summary: CensusSummary, lacking: int) -> str:
    """A census's heading: how many soups left how many objects, of what sorts, how many new."""
    rule, count = summary.recipe.rule, len(summary.rows)
    divisible = sum(bool(find.parts) for find in summary.rows)
    found = f"left {counted(count - divisible, 'different object')}" if count else "left nothing"
    sorts = Counter(find.behaviour for find in summary.rows if not find.parts)
    notable = [counted(sorts[each], each) for each in EMITTERS if sorts[each]]
    if ships := sorts["spaceship"]:
        notable.append(f"{counted(ships, 'kind')} of spaceship")
    if notable:
        found += f", including {listed(notable)}"
    found += besides_parts(divisible)
    if summary.unsettled == summary.done:
        found = "gave nothing to count"
    soups = counted(summary.done, "soup")
    if not count and 0 < summary.unsettled < summary.done:
        soups = f"the {summary.done - summary.unsettled:,} of {soups} that settled"
    text = f"{rule.tiling.title}, {rule}: {soups} {found}."
    return f"{text} The library lacks {lacking:,}, marked “new”." if lacking else text


def unsettled_in_words(summary: CensusSummary) -> str:
    """A warning of how many soups did not settle, or an empty string if all did."""
    text = f"{counted(summary.unsettled, 'soup')} {why_unsettled(summary.recipe)}."
    has_emitters = any(find.behaviour in EMITTERS for find in summary.rows)
    if 2 * summary.unsettled > summary.done and not has_emitters:
        return f"{text} Try smaller soups, or another rule."
    return text if summary.unsettled else ""
