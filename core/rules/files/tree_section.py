"""A rule file's @TREE: a decision diagram, with a node on each line and the root last."""

from ....tilings.adjacency import EDGES, TOUCHING
from ..diagram import OWN
from ..families.generations import MOST_STATES
from .diagram_builder import MOST_WORK, DiagramBuilder
from .sections import Behaviour, NumberedLine, Section, whole_number

_LAYOUTS = {
    "4": (EDGES, (0, 3, 1, 2, OWN)),  # N W E S
    "8": (TOUCHING, (7, 1, 5, 3, 0, 6, 2, 4, OWN)),  # NW NE SW SE N W E S
}
_SETTINGS = ("num_states", "num_neighbors", "num_nodes")


def read_tree_section(section: Section) -> Behaviour:
    settings: dict[str, tuple[str, NumberedLine]] = {}
    body = []
    for line in section.lines():
        key, equals, value = map(str.strip, line.text.partition("="))
        if equals and key in _SETTINGS:
            settings[key] = value, line
        else:
            body.append(line)
    for key in _SETTINGS:
        if key not in settings:
            raise section.heading.fault(f"the tree does not say its '{key}='")
    value, line = settings["num_states"]
    builder = DiagramBuilder(whole_number(value, 2, MOST_STATES, line, "the number of states"))
    value, line = settings["num_neighbors"]
    if value not in _LAYOUTS:
        raise line.fault("a tree has 4 or 8 neighbours")
    neighbourhood, order = _LAYOUTS[value]
    value, line = settings["num_nodes"]
    if whole_number(value, 1, MOST_WORK, line, "the number of nodes") != len(body):
        raise line.fault(f"the tree has {len(body):,} nodes")

    outcomes = {state: builder.outcome(state) for state in range(builder.states)}
    # For each depth: the builder's number for each of the file's.
    nodes: list[dict[int, int]] = [outcomes, *({} for _ in order)]
    for number, line in enumerate(body):
        depth, *branches = _numbers(line, builder.states + 1)
        if not 1 <= depth <= len(order):
            raise line.fault(f"a node's depth is from 1 to {len(order)}")
        try:
            nodes[depth][number] = builder.node(map(nodes[depth - 1].__getitem__, branches))
        except KeyError as error:
            wanted = "a state" if depth == 1 else f"an earlier node of depth {depth - 1}"
            raise line.fault(f"{error} is not {wanted}") from None
    if len(body) - 1 not in nodes[-1]:
        raise body[-1].fault(f"the last node is the root, whose depth is {len(order)}")
    return Behaviour("square", neighbourhood, builder.diagram(nodes[-1][len(body) - 1], order))


def _numbers(line: NumberedLine, count: int) -> list[int]:
    """The whole numbers on a node's line. Raises unless there are so many."""
    try:
        numbers = list(map(int, line.text.split()))
    except ValueError:
        numbers = []
    if len(numbers) != count:
        raise line.fault(f"a node is {count} whole numbers: its depth, and one for each state")
    return numbers
