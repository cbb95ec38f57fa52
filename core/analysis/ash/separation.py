"""Kernels that split a recorded run into objects, and hash each object.

    frames[t, node]   the state of each node of a CellGraph, generation by generation
    owners[node]      a union-find forest; 0 for a node that belongs to nothing
    members[:count]   the nodes that are ever alive

A γ-cell, in Owens and Stepney's terms, is a dead cell that holds two parts of an object together:
one part alone would cause a birth there, and the other prevents it.
"""

from ....tilings.arrays import Int64s, Mask
from ....tilings.compiled import inlined, kernel, mix
from ....tilings.hyperbolic.frames_kernel import least_flag
from ...engines.lanes import first_in
from ...rules.diagram import OWN, DiagramArrays
from ...stores.cell_store import States
from .cell_graph import CellGraph, Numbers, Prints

START, END, PERIOD, KEY = range(4)
"""An object's row, as `list_objects` writes it."""
_FOUND, _TESTED = -1, -2
"""Mark a dead cell in `owners` until the end of a round, as a new γ-cell or as none."""


@inlined
def root_of(owners: Numbers, node: int) -> int:
    """The root of a node's tree in a union-find forest. It stands for the node's whole set.

    `owners[node]` is a node's parent, and a root is its own. The path is shortened on the way.
    """
    while owners[node] != node:
        owners[node] = owners[owners[node]]
        node = owners[node]
    return node


@inlined
def join_sets(owners: Numbers, first: int, second: int) -> None:
    """Merge the sets of two nodes in a union-find forest, keeping the second one's root.

    Callers pass a γ-cell first, so that an object's root is always a live cell.
    """
    owners[root_of(owners, first)] = root_of(owners, second)


@inlined
def _state_born(
    graph: CellGraph,
    diagram: DiagramArrays | None,
    frame: States,
    labels: Numbers,
    owners: Numbers,
    cell: int,
    parity: int,
    part: int,
) -> int:
    """The next state that a dead cell would have if only one part were there.

    `labels` gives each live node a member of its part, and `part` is that part's root in `owners`.
    """
    around = graph.neighbours[cell]
    if diagram is not None:
        node = 0
        for slot in diagram.order:
            other = 0 if slot == OWN else around[slot]
            is_seen = frame[other] and root_of(owners, labels[other]) == part
            node = diagram.branches[node, frame[other if is_seen else 0]]
        return node
    total = 0
    for slot, other in enumerate(around):
        if frame[other] and root_of(owners, labels[other]) == part:
            total += graph.weights[graph.kinds[other], frame[other]] * graph.slot_weights[slot]
    return int(graph.tables[parity, graph.roles[cell], 0, total])


@inlined
def _born_alone(
    graph: CellGraph, frame: States, labels: Numbers, owners: Numbers, cell: int, parity: int
) -> bool:
    """Whether some part beside a dead cell would bring it to life if the other parts were gone."""
    for one in graph.neighbours[cell]:
        if not frame[one]:
            continue
        part = root_of(owners, labels[one])
        if _state_born(graph, graph.diagram, frame, labels, owners, cell, parity, part):
            return True
    return False


@inlined
def _lies_between_parts(graph: CellGraph, labels: Numbers, owners: Numbers, cell: int) -> bool:
    """Whether a cell and its neighbours belong to more than one part."""
    part = root_of(owners, labels[cell])
    for other in graph.neighbours[cell]:
        if labels[other] > 0:
            if part and root_of(owners, labels[other]) != part:
                return True
            part = root_of(owners, labels[other])
    return False


@inlined
def _is_gamma(graph: CellGraph, frames: States, parity: int, owners: Numbers, cell: int) -> bool:
    """Whether a dead cell lies between parts, one of which alone would bring it to life."""
    if _lies_between_parts(graph, owners, owners, cell):
        for t in range(len(frames) - 1):
            if _born_alone(graph, frames[t], owners, owners, cell, (parity + t) % 2):
                return True
    return False


@kernel
def cluster(graph: CellGraph, count: int, owners: Numbers) -> None:
    """Group nodes 1 to `count` into clusters, which are too far apart to affect each other.

    Two nodes are in one cluster if they touch or share a neighbour.
    """
    for node in range(1, count + 1):
        owners[node] = node
    for node in range(1, len(owners)):
        first = node if node <= count else 0
        for other in graph.neighbours[node]:
            if 0 < other <= count:
                first = first or other
                join_sets(owners, first, other)
    for node in range(1, count + 1):
        owners[node] = root_of(owners, node)


@kernel
def mark_returns(
    frames: States, stride: int, clusters: Numbers, changed: Numbers, has_returned: Mask
) -> None:
    """Find the clusters that come back, in some later frame, to how they are in the first.

    `clusters` holds each node's root, and `has_returned` is set at the root of each such cluster.
    `changed` is scratch space, and starts as zeros.
    """
    for t in range(stride, len(frames), stride):
        for node in range(len(clusters)):
            if frames[t, node] != frames[0, node]:
                changed[clusters[node]] = t
        for root in range(len(clusters)):
            has_returned[root] |= changed[root] != t


@kernel
def separate(
    graph: CellGraph, frames: States, parity: int, members: Numbers, count: int, owners: Numbers
) -> int:
    """Join the live members into objects, by setting their `owners`, which must start as zeros.

    These are Owens and Stepney's stages A and B, for any rule. Members that touch are one part. A
    cell that is always dead, and lies between parts, is a γ-cell if one of them alone would bring
    it to life; it then joins them all. The γ-cells are put after the members, and the new count is
    returned.

    The paper stops after one round. Further rounds find the rare γ-cell that only two parts
    together would bring to life, without which an object could not run alone.
    """
    joined, total = 0, count
    while joined < total:
        for node in members[joined:total]:
            owners[node] = node
            for other in graph.neighbours[node]:
                if owners[other] > 0:
                    join_sets(owners, node, other)
        joined = total
        for node in members[:count]:
            for cell in graph.neighbours[node]:
                if cell and not owners[cell]:
                    is_gamma = _is_gamma(graph, frames, parity, owners, cell)
                    members[total], owners[cell] = cell, _FOUND if is_gamma else _TESTED
                    total += is_gamma
        if joined < total:
            for node in range(len(owners)):
                owners[node] = max(owners[node], 0)
    for node in members[:total]:
        owners[node] = root_of(owners, node)
    return total


@kernel
def phase_key(frame: States, nodes: Numbers, prints: Prints, symmetry: int) -> int:
    """A hash of the shape that some nodes have in one frame, turned by one of the symmetries.

    Each cell is hashed by its offset from the centre of mass, and the hashes are added up. So the
    result depends neither on where the shape lies nor on the order of the nodes.
    """
    return _phase_key(frame, nodes, prints, prints.turns, symmetry)


@inlined
def _phase_key(
    frame: States, nodes: Numbers, prints: Prints, turns: Int64s | None, symmetry: int
) -> int:
    """The body of `phase_key`. `turns` is an argument so that numba can drop the unused branch."""
    if turns is not None:
        return least_flag(frame, nodes, prints.poses, prints.places, symmetry, turns)[0]
    population = places = key = 0
    for node in nodes:
        if frame[node]:
            population += 1
            places += prints.places[node, symmetry]
    for node in nodes:
        if frame[node]:
            from_middle = population * prints.places[node, symmetry] - places
            key += mix(mix(from_middle + frame[node]) + prints.poses[node, symmetry])
    return key


@inlined
def _turned_key(
    frames: States, nodes: Numbers, prints: Prints, symmetry: int, parity: int, stride: int
) -> int:
    """A hash of all of an object's phases under one symmetry, wherever the cycle starts."""
    key = 0
    for t in range(len(frames)):
        key += mix(phase_key(frames[t], nodes, prints, symmetry) + (parity + t) % stride)
    return key


@kernel
def cycle_key(
    frames: States, period: int, nodes: Numbers, prints: Prints, parity: int, stride: int
) -> int:
    """A hash of an object that is the same for every position, orientation and phase.

    `stride` is 2 where the background alternates, and so tells odd generations from even ones.
    """
    least = 0
    for symmetry in range(prints.poses.shape[1]):
        key = _turned_key(frames[:period], nodes, prints, symmetry, parity, stride)
        least = min(least, key) if symmetry else key
    return least


@inlined
def _period(frames: States, nodes: Numbers, stride: int) -> int:
    """The first frame in which some nodes are again as in frame 0, or 0 if there is none."""
    for period in range(stride, len(frames), stride):
        for node in nodes:
            if frames[period, node] != frames[0, node]:
                break
        else:
            return period
    return 0


@kernel
def list_objects(
    frames: States,
    members: Numbers,
    owners: Numbers,
    prints: Prints,
    parity: int,
    stride: int,
    chains: Numbers,
    grouped: Numbers,
    recent: Int64s,
    objects: Int64s,
) -> int:
    """Write a row for each object that `separate` found, and return how many there are.

    objects[n]           START, END, PERIOD and KEY, which is the object's `cycle_key`
    grouped[START:END]   the object's nodes
    chains               scratch space: zeros, which it leaves so
    recent               starts as rows of two zeros, and caches the keys of common objects
    """
    for node in members:
        if owners[node] != node:
            chains[node], chains[owners[node]] = chains[owners[node]], node
    count = end = 0
    for root in members:
        if owners[root] != root:
            continue
        start, node = end, root
        while node:
            grouped[end], end = node, end + 1
            chains[node], node = 0, chains[node]
        nodes = grouped[start:end]
        period = _period(frames, nodes, stride)
        row = objects[count]
        row[START], row[END], row[PERIOD] = start, end, period
        unturned = _turned_key(frames[:period], nodes, prints, 0, parity, stride)
        known = recent[unturned % len(recent)]
        if known[0] != unturned:
            known[0], known[1] = unturned, cycle_key(frames, period, nodes, prints, parity, stride)
        row[KEY] = known[1]
        count += 1
    return count


@inlined
def _label_of_next(
    graph: CellGraph,
    frames: States,
    t: int,
    parity: int,
    now: Numbers,
    owners: Numbers,
    cell: int,
) -> int:
    """The lineage that a cell belongs to if it is alive in the next frame, or 0 if none is near.

    If several lineages are near and they affect each other at this cell, they are merged.
    """
    label = now[cell]
    for other in graph.neighbours[cell]:
        label = label or now[other]
    if label and _lies_between_parts(graph, now, owners, cell):
        is_used = frames[t, cell] or frames[t + 1, cell]
        if is_used or _born_alone(graph, frames[t], now, owners, cell, (parity + t) % 2):
            for other in graph.neighbours[cell]:
                if now[other]:
                    join_sets(owners, label, now[other])
    return int(label)


@kernel
def trace_lineages(
    graph: CellGraph,
    frames: States,
    parity: int,
    nodes: Numbers,
    starts: Int64s,
    labels: Numbers,
    scratch: Numbers,
    reached: Int64s,
) -> None:
    """Group the live cells of all frames into lineages, each of which would run the same alone.

    A cell is in the lineage of the cells that caused it, and lineages that interact are merged.
    Unlike `separate`, this tells apart things that use the same cells at different times, such as
    the gliders of a stream.

    nodes[starts[t]:starts[t + 1]]   the live cells of frame t, which get their lineages in `labels`
    scratch[3, node], reached        zeros. `reached` has a bit for each node, 64 to a number
    """
    now, following, owners = scratch[0], scratch[1], scratch[2]
    for node in nodes[: starts[1]]:
        following[node] = owners[node] = node
    for t in range(len(frames)):
        for n in range(starts[t], starts[t + 1]):
            node = nodes[n]
            labels[n] = now[node] = following[node]
            following[node] = 0
            reached[node >> 6] |= 1 << (node & 63)
            for other in graph.neighbours[node]:
                reached[other >> 6] |= (other > 0) << (other & 63)
        for word in range(len(reached) if t + 1 < len(frames) else 0):
            while reached[word]:
                cell = 64 * word + first_in(reached[word])
                reached[word] &= reached[word] - 1
                label = _label_of_next(graph, frames, t, parity, now, owners, cell)
                following[cell] = label if frames[t + 1, cell] else 0
        for node in nodes[starts[t] : starts[t + 1]]:
            now[node] = 0
    for n in range(len(labels)):
        labels[n] = root_of(owners, labels[n])
