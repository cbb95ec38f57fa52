"""A rule file's @TABLE: transitions with variables and symmetries. The first that fits applies."""

import itertools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....tilings.adjacency import EDGES, TOUCHING, Neighbourhood
from ..diagram import OWN
from ..families.generations import MOST_STATES
from .diagram_builder import DiagramBuilder
from .sections import Behaviour, NumberedLine, Section, whole_number

MOST_TRANSITIONS = 500_000
"""The limit on a table, counting one for each value of the variables that a line repeats."""

Choice = tuple[int, ...]
"""The states that one place of a transition accepts."""


class _Layout(NamedTuple):
    """What a table's neighbourhood means: its tiling, order of neighbours and symmetries."""

    tiling_name: str
    neighbourhood: Neighbourhood
    slots: tuple[int, ...]
    """The tiling's slot for each neighbour, in the order that a transition lists them."""
    symmetries: str


_LAYOUTS = {
    "Moore": _Layout(
        "square",
        TOUCHING,
        tuple(range(8)),
        "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    "vonNeumann": _Layout(
        "square", EDGES, tuple(range(4)), "rotate4 rotate4reflect reflect_horizontal"
    ),
    "hexagonal": _Layout(
        "hexagonal", TOUCHING, tuple(range(6)), "rotate2 rotate3 rotate6 rotate6reflect"
    ),
    "oneDimensional": _Layout("line", TOUCHING, (1, 0), "reflect"),
}
_SETTINGS = ("n_states", "neighborhood", "symmetries")
_VARIABLE = re.compile(r"var\s+([^\s=,{}]+)\s*=?(.*)", re.IGNORECASE)
_ENTRY = re.compile(r"\{[^{}]*+\}|[^,\s]+")


def read_table_section(section: Section) -> Behaviour:
    settings: dict[str, NumberedLine] = {}
    body: list[NumberedLine] = []
    for line in section.lines():
        key, colon, _ = line.text.partition(":")
        if colon and not body and key.strip().lower() in _SETTINGS:
            settings[key.strip().lower()] = line
        else:
            body.append(line)
    for key in _SETTINGS:
        if key not in settings:
            raise [*body, section.heading][0].fault(f"the table has not yet said its '{key}:'")
    count, neighbourhood, symmetries = (settings[key] for key in _SETTINGS)
    states = whole_number(_value(count), 2, MOST_STATES, count, "the number of states")
    layout = _LAYOUTS[_one_of(neighbourhood, list(_LAYOUTS))]
    symmetry = _one_of(symmetries, ["none", *layout.symmetries.split(), "permute"])

    rows = _Rows(states, len(layout.slots), symmetry)
    for choices, outcome in _transitions(body, states, len(layout.slots) + 1):
        rows.add(choices, outcome)
    diagram = rows.builder.diagram(rows.root(), (OWN, *layout.slots))
    return Behaviour(layout.tiling_name, layout.neighbourhood, diagram)


def _value(line: NumberedLine) -> str:
    """What follows the colon in a setting's line."""
    return line.text.partition(":")[2].strip()


def _one_of(line: NumberedLine, names: list[str]) -> str:
    """Which of the names a setting's line gives, in any case. Raises if it is none of them."""
    for name in names:
        if name.lower() == _value(line).lower():
            return name
    raise line.fault(f"this should be one of {', '.join(names)}")


def _transitions(
    lines: list[NumberedLine], states: int, inputs: int
) -> Iterator[tuple[list[Choice], int]]:
    """Each transition of a table: the states that it accepts, the cell's first, and its outcome."""
    variables: dict[str, Choice] = {}

    def choice(entry: str, line: NumberedLine) -> Choice:
        if entry in variables:
            return variables[entry]
        if entry.startswith("{"):
            parts = dict.fromkeys(re.findall(r"[^\s,{}]+", entry))
            if not parts:
                raise line.fault("a set needs at least one state")
            return tuple(dict.fromkeys(state for part in parts for state in choice(part, line)))
        if not entry.isdigit():
            raise line.fault(f"{entry[:20]!r} is neither a state nor a variable defined above")
        return (whole_number(entry, 0, states - 1, line, "a state"),)

    count = 0
    for line in lines:
        if variable := _VARIABLE.fullmatch(line.text):
            variables[variable[1]] = choice("{" + variable[2], line)
            continue
        entries = _ENTRY.findall(line.text)
        if states <= 10 and entries and len(entries[0]) > inputs and entries[0].isdigit():
            entries = list(entries[0])
        if len(entries) <= inputs:
            raise line.fault(f"a transition has {inputs + 1} entries, and this has {len(entries)}")
        entries = entries[: inputs + 1]  # Golly passes over the rest, so files have notes there
        choices = [choice(entry, line) for entry in entries]
        # A repeated variable has one value throughout. Where two cases overlap, Golly's order
        # decides: the first name in the alphabet changes fastest.
        bound = {entry for entry in entries if entry in variables and entries.count(entry) > 1}
        names = sorted(bound, reverse=True)
        if len(choices[-1]) > 1 and entries[-1] not in bound:
            raise line.fault("the outcome must be one state, or a variable that the line has used")
        count += math.prod(len(variables[name]) for name in names)
        if count > MOST_TRANSITIONS:
            raise line.fault(
                f"the table expands past the limit of {MOST_TRANSITIONS:,} transitions"
            )
        for values in itertools.product(*(variables[name] for name in names)):
            given = {name: (value,) for name, value in zip(names, values, strict=True)}
            *accepted, (outcome,) = map(given.get, entries, choices)
            yield accepted, outcome


def _arrangements(symmetry: str, neighbours: int) -> list[list[int]]:
    """The orders in which a transition's neighbours are also read. They run clockwise."""
    if symmetry == "reflect":
        return [[0, 1], [1, 0]]
    turns = int(re.sub("[^0-9]", "", symmetry) or 1)
    return [
        [(way * n + turn) % neighbours for n in range(neighbours)]
        for way in ((1, -1) if "reflect" in symmetry else (1,))
        for turn in range(0, neighbours, neighbours // turns)
    ]


class _Rows:
    """Makes a small diagram of each transition, and merges them in order."""

    def __init__(self, states: int, neighbours: int, symmetry: str):
        self.builder = DiagramBuilder(states)
        self._neighbours = neighbours
        self._in_any_order = symmetry == "permute"
        self._arrangements = _arrangements(symmetry, neighbours)
        self._numbers: dict[Choice, int] = {}
        self._choices: list[Choice] = []
        self._known: dict[tuple[tuple[int, ...], int], int] = {}
        self._by_own_state: list[list[int]] = [[] for _ in range(states)]

    def add(self, choices: list[Choice], outcome: int) -> None:
        """Add a transition, given the states that it accepts for the cell and each neighbour."""
        own, *around = choices
        self.builder.spend(len(own) + 10 * len(self._arrangements))
        numbers = [self._number(choice) for choice in around]
        if self._in_any_order:
            numbers.sort()
        ways = dict.fromkeys(tuple(numbers[n] for n in way) for way in self._arrangements)
        node = self.builder.first_of([self._node(way, outcome) for way in ways])
        for state in own:
            self._by_own_state[state].append(node)

    def root(self) -> int:
        """Merge all transitions into a root node. A cell that none fits stays as it is."""
        anything = (self._number(tuple(range(self.builder.states))),) * self._neighbours
        return self.builder.node(
            self.builder.first_of([*nodes, self._node(anything, state)])
            for state, nodes in enumerate(self._by_own_state)
        )

    def _number(self, choice: Choice) -> int:
        """The number that stands for a set of accepted states, given anew if need be."""
        if choice not in self._numbers:
            self._numbers[choice] = len(self._choices)
            self._choices.append(choice)
        return self._numbers[choice]

    def _node(self, left: tuple[int, ...], outcome: int) -> int:
        """The node that gives an outcome if the remaining neighbours fit the numbered choices.

        Under `permute` the next neighbour may fit any of them. That takes 256 nodes at most, where
        listing the orders would take 40,320 transitions.
        """
        if not left:
            return self.builder.outcome(outcome)
        if (node := self._known.get((left, outcome))) is None:
            node = 0
            for n in {left.index(each) for each in left} if self._in_any_order else (0,):
                rest = self._node(left[:n] + left[n + 1 :], outcome)
                way = self.builder.leading_to(rest, self._choices[left[n]])
                node = self.builder.merged(node, way)
            self._known[left, outcome] = node
        return node
