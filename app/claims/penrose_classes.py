"""Owens and Stepney on which objects are isomorphic (their section 18.8.2).

We have the paper's text without its figures, so a name stands for a code: any p5-15-8 is a ninja.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

import rustworkx

from ...core import Rule, identify
from ...core.analysis.objects.oscillator_graph import OscillatorGraph
from ...core.analysis.objects.specimen import Specimen
from ...core.graphs import graph_of_edges
from ...core.search.transplanting import transplant
from ...patterns.formats import read_contents
from .claim import Claim, Finding, exists, holds
from .context import ClaimContext
from .evidence import Evidence
from .penrose_geometry import BOTH, blocks, plinkers, tubs
from .penrose_soups import penrose_objects

_LIFE_OBJECTS = {
    "blinker": "3o",
    "tub": "bo$obo$bo",
    "block": "2o$2o",
    "boat": "2o$obo$bo",
    "beehive": "b2o$o2bo$b2o",
    "pond": "b2o$o2bo$o2bo$b2o",
    "snake": "2obo$ob2o",
    "long snake": "2o$obobo$3b2o",
    "very long snake": "2o$obo$3bobo$4b2o",
    "carrier": "2o$o2bo$2b2o",
    "beacon": "2o$o$3bo$2b2o",
    "toad": "b3o$3o",
    "clock": "2bo$obo$bobo$bo",
}


def life_object(name: str) -> Specimen:
    """The specimen of a well-known object of Life on squares, by its name."""
    contents = read_contents(f"x = 0, y = 0, rule = B3/S23\n{_LIFE_OBJECTS[name]}!".encode())
    (objects,) = identify(contents.pattern).objects
    return objects.specimen


def classes_of(specimens: Iterable[Specimen], macroscopic: bool = False) -> list[list[Specimen]]:
    """Sort specimens into groups that are isomorphic to each other."""
    classes: list[list[Specimen]] = []
    for specimen in specimens:
        own = next((each for each in classes if specimen.is_isomorphic(each[0], macroscopic)), None)
        if own is None:
            classes.append([specimen])
        else:
            own.append(specimen)
    return classes


def _with_code(code: str, context: ClaimContext) -> Evidence:
    """The objects that have a code. A code without a tiling's prefix matches on both tilings."""
    return penrose_objects(context).where(
        lambda each: code in (each.code, each.code.partition("-")[2])
    )


def _by_tiling(specimens: list[Specimen]) -> tuple[int, int]:
    """How many of the specimens are on kites and darts, and how many on rhombs."""
    kites, rhombs = (sum(each.pattern.rule == rule for each in specimens) for rule in BOTH)
    return kites, rhombs


def _spell_forms(forms: tuple[int, int]) -> str:
    """Counts on the two tilings, as in "2 kd + 1 r"."""
    return (
        " + ".join(f"{n} {prefix}" for n, prefix in zip(forms, ("kd", "r"), strict=True) if n)
        or "0"
    )


def _spell_classes(classes: list[list[Specimen]]) -> str:
    sizes = "; ".join(_spell_forms(_by_tiling(each)) for each in classes)
    return f"{_count_classes(len(classes))} of {sizes} forms" if classes else "no objects"


def _count_classes(count: int) -> str:
    return "1 class" if count == 1 else f"{count} classes"


def _has_forms(specimens: list[Specimen], wanted: tuple[int, int]) -> bool:
    """Whether there are at least so many specimens on kites and darts, and on rhombs."""
    return all(count >= least for count, least in zip(_by_tiling(specimens), wanted, strict=True))


def built_forms_match(
    build: Callable[[Rule], list[Specimen]], name: str, unlike: str, _: ClaimContext
) -> Finding:
    """Check that all that `build` makes is isomorphic to Life's `name`, and not to `unlike`."""
    forms, namesake = [each for rule in BOTH for each in build(rule)], life_object(name)
    alike = [each for each in forms if each.recurs() and namesake.is_isomorphic(each)]
    measured = f"{len(alike)} of the {_spell_forms(_by_tiling(forms))} forms that can be built"
    is_apart = not (unlike and namesake.is_isomorphic(life_object(unlike)))
    if unlike:
        measured += f"; the {unlike} is {'another' if is_apart else 'the same'} class"
    if not forms:
        return exists(False, measured)
    return holds(len(alike) == len(forms) and is_apart, measured)


def one_class(
    code: str, wanted: tuple[int, int], unlike: tuple[str, ...], context: ClaimContext
) -> Finding:
    """Check that one class of connected objects with this code has all the paper's forms.

    It must hold none of Life's objects named in `unlike`. Other classes may share the code, since
    the paper's list is not complete.
    """
    evidence = _with_code(code, context).where(lambda each: not each.graph.gamma_count)
    classes = classes_of(evidence.specimens)
    measured = f"{_spell_classes(classes)} ({evidence})"
    if not _has_forms(evidence.specimens, wanted):
        return exists(False, measured)
    large = [each[0] for each in classes if _has_forms(each, wanted)]
    alike = [name for name in unlike if any(map(life_object(name).is_isomorphic, large))]
    if unlike:
        measured += f"; {'like' if alike else 'unlike'} Life's {' and '.join(alike or unlike)}"
    return holds(bool(large) and not alike, measured)


def _class_claim(name: str, code: str, wanted: tuple[int, int], *unlike: str) -> Claim:
    """The claim that an oscillator's forms, so many on each tiling, are isomorphic."""
    published = f"{_spell_forms(wanted)} forms are shown, in one class"
    if unlike:
        published += f"; unlike Life's {' and '.join(unlike)}"
    return Claim(f"Isomorphic: {name}, {code}", published, partial(one_class, code, wanted, unlike))


def _forms_like(name: str, context: ClaimContext) -> Evidence:
    """The Penrose objects that are isomorphic to Life's object of this name."""
    return penrose_objects(context).where(life_object(name).is_isomorphic)


def has_forms_like(name: str, wanted: tuple[int, int], context: ClaimContext) -> Finding:
    """Check that each tiling has the wanted number of objects isomorphic to one of Life's."""
    evidence = _forms_like(name, context)
    return exists(
        _has_forms(evidence.specimens, wanted),
        f"{_spell_forms(_by_tiling(evidence.specimens))} forms ({evidence})",
    )


def _namesake_claim(name: str, life_name: str, wanted: tuple[int, int]) -> Claim:
    """The claim that some Penrose objects are isomorphic to one of Life's."""
    return Claim(
        f"Isomorphic: {name} and Life's {life_name}",
        "on both tilings" if all(wanted) else "on rhombs; none was found on kites and darts",
        partial(has_forms_like, life_name, wanted),
    )


def five_cells_make_chains(context: ClaimContext) -> Finding:
    """Check that all still lifes of five cells are isomorphic, and none to Life's boat."""
    evidence = _with_code("p1-5", context)
    classes, boats = classes_of(evidence.specimens), _forms_like("boat", context).specimens
    measured = f"{_spell_classes(classes)} ({evidence}); {len(boats)} like the boat"
    return holds(len(classes) == 1 and not boats, measured) if classes else exists(False, measured)


def kinds_share_a_code(code: str, context: ClaimContext) -> Finding:
    """Check that two objects with this code are not isomorphic."""
    evidence = _with_code(code, context)
    count = len(classes_of(evidence.specimens))
    return exists(count >= 2, f"{_count_classes(count)} ({evidence})")


def some_kind_has_two_forms(code: str, context: ClaimContext) -> Finding:
    """Check that some object with this code has two isomorphic forms.

    Soups seldom leave both forms, so each kind is tried wherever its graph fits.
    """
    evidence = _with_code(code, context)
    for specimen in context.each_of(evidence.specimens):
        forms = sum(map(specimen.is_isomorphic, transplant(specimen, specimen.pattern.rule)))
        if forms >= 2:
            return exists(True, f"{forms} in a class, by placing its graph anew ({evidence})")
    return exists(False, f"no graph fits in two ways ({evidence})")


def graphs_relate(
    first: str,
    second: str,
    relation: Callable[[OscillatorGraph, OscillatorGraph], bool],
    context: ClaimContext,
) -> Finding:
    """Check that a relation holds between the graphs of some two objects with these codes."""
    firsts, seconds = _with_code(first, context), _with_code(second, context)
    pairs = [relation(a.graph, b.graph) for a, b in product(firsts.specimens, seconds.specimens)]
    measured = f"{sum(pairs)} of {len(pairs)} pairs ({first}: {firsts}; {second}: {seconds})"
    return holds(any(pairs), measured) if pairs else exists(False, measured)


def _plain(graph: OscillatorGraph) -> "rustworkx.PyGraph[int, None]":
    """An oscillator's graph with only its nodes and edges."""
    return graph_of_edges(len(graph.cells), graph.edges)


def _lies_within(part: OscillatorGraph, whole: OscillatorGraph) -> bool:
    """Whether the first graph is isomorphic to a subgraph of the second."""
    return rustworkx.is_subgraph_isomorphic(
        _plain(whole), _plain(part), id_order=False, induced=False
    )


def _disconnected(code: str, context: ClaimContext) -> Evidence:
    """The objects with this code whose parts are joined only by cells that never live."""
    return _with_code(code, context).where(lambda each: each.graph.gamma_count > 0)


def six_cells_differ_only_microscopically(context: ClaimContext) -> Finding:
    """Check that disconnected six-cell still lifes have several graphs, but one macroscopic."""
    evidence = _disconnected("p1-6", context)
    specimens = [life_object("carrier"), *evidence.specimens]
    small, large = (len(classes_of(specimens, macroscopic)) for macroscopic in (False, True))
    measured = f"{small} microscopic, {large} macroscopic ({evidence})"
    return exists(small >= 3, measured) if large == 1 else holds(False, measured)


def seven_cells_have_two_macroscopic_graphs(context: ClaimContext) -> Finding:
    """Check that disconnected still lifes of seven cells have just two macroscopic graphs.

    Seven cells make at most two parts, so the number of links between them fixes the graph.
    """
    evidence, links = _disconnected("p1-7", context), set()
    for graph in (each.graph for each in evidence.specimens):
        gammas = _plain(graph).subgraph(range(graph.live_count, len(graph.cells)))
        links.add(rustworkx.number_connected_components(gammas))
    classes = len(classes_of(evidence.specimens, macroscopic=True))
    measured = f"{len(links)}; with the parts compared too, {classes} classes ({evidence})"
    return exists(False, measured) if len(links) < 2 else holds(len(links) == 2, measured)


CLAIMS = [
    *(
        Claim(
            f"Isomorphic: {name} and Life's {life_name}",
            f"all; the {unlike} is another class" if unlike else "all",
            partial(built_forms_match, build, life_name, unlike),
        )
        for name, build, life_name, unlike in [
            ("plinkers", plinkers, "blinker", ""),
            ("tubs", tubs, "tub", ""),
            ("any four tiles at a vertex", blocks, "block", "tub"),
        ]
    ),
    _class_claim("marchers", "p2-8-6", (1, 1), "beacon"),
    _class_claim("crowned marchers", "p2-9-7", (1, 1)),
    _class_claim("hollow clocks", "p2-10-6", (2, 2), "clock", "toad"),
    _class_claim("fast shufflers", "kd-p2-12-9", (2, 0)),
    _class_claim("breathers", "p3-14-8", (4, 1)),
    _class_claim("bats", "kd-p4-14-6", (3, 0)),
    _class_claim("ninjas", "p5-15-8", (1, 1)),
    _class_claim("dancers", "kd-p15-40-8", (3, 0)),
    Claim(
        "Not isomorphic: two kinds of r-p2-12-10",
        "at least 2 classes",
        partial(kinds_share_a_code, "r-p2-12-10"),
    ),
    Claim(
        "Isomorphic: two forms of one kind of r-p2-12-10",
        "2 in a class",
        partial(some_kind_has_two_forms, "r-p2-12-10"),
        cost=5,
    ),
    Claim(
        "Isomorphic graphs: the shuffler and the fast shuffler",
        "they share a graph",
        partial(graphs_relate, "kd-p4-12-10", "kd-p2-12-9", OscillatorGraph.is_isomorphic),
    ),
    Claim(
        "Isomorphic to a subgraph: the bat, in the malformed bat",
        "a subgraph",
        partial(graphs_relate, "kd-p4-14-6", "kd-p11-31-9", _lies_within),
    ),
    Claim(
        "Isomorphic to a subgraph: the hattipper, in its relation",
        "a subgraph",
        partial(graphs_relate, "r-p7-19-7", "r-p7-23-8", _lies_within),
    ),
    _namesake_claim("6-snakes", "snake", (1, 1)),
    _namesake_claim("7-snakes", "long snake", (1, 1)),
    _namesake_claim("8-snakes", "very long snake", (0, 1)),
    Claim(
        "Isomorphic: the still lifes of five cells, which are chains",
        "those shown are in one class; none can be like the boat",
        five_cells_make_chains,
    ),
    _namesake_claim("6-chains", "beehive", (1, 1)),
    _namesake_claim("8-chains", "pond", (1, 1)),
    Claim(
        "Isomorphic macroscopically: disconnected p1-6 still lifes and Life's carrier",
        "several microscopic graphs (3 are shown), 1 macroscopic",
        six_cells_differ_only_microscopically,
    ),
    Claim(
        "Not isomorphic: the macroscopic graphs of disconnected p1-7 still lifes",
        "2",
        seven_cells_have_two_macroscopic_graphs,
    ),
]
