"""Random rule files, and a plain reading of them that shares no code with the product."""

import itertools

import numpy as np

from tessellife.core import Rule
from tessellife.core.rules.files.finding import offering_rule_texts

_MOORE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
STEPS = {
    "Moore": _MOORE,
    "vonNeumann": _MOORE[::2],
    "hexagonal": [step for step in _MOORE if sum(step)],
    "oneDimensional": [(-1, 0), (1, 0)],
}
SYMMETRIES = {
    "Moore": "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    "vonNeumann": "rotate4 rotate4reflect reflect_horizontal",
    "hexagonal": "rotate2 rotate3 rotate6 rotate6reflect",
    "oneDimensional": "reflect",
}
KINDS = [
    (neighbourhood, symmetry)
    for neighbourhood, names in SYMMETRIES.items()
    for symmetry in ["none", "permute", *names.split()]
]

SPREAD = """@RULE Spread
Each cell takes the state of the one to its west.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var e={a}
a,b,c,d,e,e
@COLORS
1 255 0 0
2 255 255 255
@ICONS
circles"""


def parsed(text, tiling=None, name="Sample"):
    with offering_rule_texts({name: text}):
        return Rule.parse(name, tiling)


class RandomTable:
    def __init__(self, seed, neighbourhood, symmetry, states=4, rows=14, births_alone=False):
        self.neighbourhood, self.symmetry, self.states = neighbourhood, symmetry, states
        random, count = np.random.default_rng(seed), len(STEPS[neighbourhood])
        few = [random.permutation(states)[:2].tolist() for _ in range(3)]
        # Not in alphabetical order, which is the order that counts.
        self.variables = dict(zip("zBm", few, strict=True))
        wide = [f"w{n}" for n in range(count + 1)]
        self.variables |= {name: list(range(states)) for name in wide}
        self.rows = [["0"] * (count + 1) + [str(int(births_alone))]]
        for _ in range(rows):
            row = list(wide)
            for place in random.permutation(count + 1)[: random.integers(2, 5)]:
                row[place] = str(random.choice([*"zzBBm", *map(str, range(min(states, 4)))]))
            used = [entry for entry in row if entry in "zBm"]
            self.rows.append([*row, str(random.choice([*used, random.integers(states)]))])

    @property
    def text(self):
        head = (
            f"n_states:{self.states}\nneighborhood:{self.neighbourhood}\nsymmetries:{self.symmetry}"
        )
        variables = [f"var {k}={{{','.join(map(str, v))}}}" for k, v in self.variables.items()]
        return "\n".join(["@RULE Sample\n@TABLE", head, *variables, *map(",".join, self.rows), ""])

    def next_state(self, own, around):
        views = self._views(around)
        for *entries, outcome in self.rows:
            bound = sorted(
                {e for e in entries if e in self.variables and [*entries, outcome].count(e) > 1}
            )
            for values in itertools.product(*(self.variables[name] for name in bound[::-1])):
                known = self.variables | {n: [v] for n, v in zip(bound[::-1], values, strict=True)}
                first, *others = (known.get(entry) or [int(entry)] for entry in entries)
                if own in first and any(all(map(list.__contains__, others, v)) for v in views):
                    return known[outcome][0] if outcome in known else int(outcome)
        return own

    def _views(self, around):
        if self.symmetry == "permute":
            return set(itertools.permutations(around))
        if self.symmetry == "reflect":
            return [around, around[::-1]]
        turns = int("".join(filter(str.isdigit, self.symmetry)) or 1)
        views = [around[n:] + around[:n] for n in range(0, len(around), len(around) // turns)]
        return views + [view[:1] + view[:0:-1] for view in views if "reflect" in self.symmetry]

    def stepped(self, grid, wraps):
        """A grid of states, indexed by row and column, one generation on."""
        padded = np.pad(grid, 1, "wrap" if wraps else "constant")
        result, known = grid.copy(), {}
        for (y, x), own in np.ndenumerate(grid):
            around = tuple(int(padded[y + 1 + j, x + 1 + i]) for i, j in STEPS[self.neighbourhood])
            if (own, around) not in known:
                known[own, around] = self.next_state(int(own), around)
            result[y, x] = known[own, around]
        return result


def random_tree(seed, states, neighbours):
    """Its first node of each depth keeps empty space empty."""
    random, lines, below = np.random.default_rng(seed), [], list(range(states))
    for depth in range(1, neighbours + 2):
        level = random.choice(below, (1 if depth > neighbours else 5, states))
        level[0, 0] = below[0]
        below = list(range(len(lines), len(lines) + len(level)))
        lines += [" ".join(map(str, [depth, *node])) for node in level]
    head = f"num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={len(lines)}"
    return "\n".join(["@RULE Sample\n@TREE", head, *lines, ""])
