"""The kernel that cuts recorded soups into clusters, and looks each up by a hash of 128 bits.

`clusters.py` says what a cluster is, and when it is loose. To find neighbours quickly, each cell's
address is folded into a *place*: an index into a small table, in which a step to a neighbour adds a
fixed number.

    nodes[node]    a row for each cell that one soup uses. A cluster's figures are in its root's
    owners[node]   a union-find forest of the clusters
    fold[place]    the node at a place, or 0. Far cells may share a place, and so a cluster
    table[slot]    a cluster's two hashes, and its number plus 1, by open addressing
"""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel, mix
from ...analysis.ash.cell_graph import Numbers
from ...analysis.ash.separation import root_of
from ...stores.cell_store import States
from .grid_kernel import GridCells

FOLD = 2**16
NODE_FIELDS = 12
_PLACE, _TILE, _X, _Y, _HISTORY, _CHANGE, _LOOSE, _LEFT, _TOP, _HASH, _CHECK, _NEW = range(12)
"""HISTORY is a hash of the cell's states, and CHANGE is 0 if it ends as it began. LOOSE is not 0
for a loose cluster, or for one that was joined by a shared place."""


class ClusterArrays(NamedTuple):
    """The clusters that have been met, and the room in which a soup's are found."""

    table: Int64s
    spread: Int64s
    """What each of a cell's three numbers adds to its place."""
    rings: tuple[Int64s, Int64s, Int64s]
    """For each tile of the unit, the changes in place, x and y that lead 1, 2 and 3 steps away."""
    stride: int
    fold: Numbers
    owners: Numbers
    nodes: Int64s
    node_of: Numbers
    """The node of each cell of each frame."""


@inlined
def _make_nodes(
    arrays: ClusterArrays, cells: GridCells, states: States, populations: Int64s
) -> int:
    """Make a node for each cell that is alive in one soup's frames, and return their count.

    If a distant cell already has a cell's place in `fold`, the cell gets a new node in each frame,
    and joins that one's cluster.
    """
    _, spread, _, stride, fold, owners, nodes, node_of = arrays
    count = end = 0
    last = (len(populations) - 1) // stride * stride
    for time in range(len(populations)):
        start, end = end, end + populations[time]
        sign = (time == 0) - (time == last)
        for n in range(np.uint64(start), np.uint64(end)):
            x, y, tile = cells[n, 0], cells[n, 1], cells[n, 2]
            place = np.uint64(x * spread[0] + y * spread[1] + tile & FOLD - 1)
            node = first = np.uint32(fold[place])
            if not first or nodes[first, _X] != x or nodes[first, _Y] != y:
                count += 1
                node = np.uint32(count)
                row = nodes[node]
                row[_PLACE], row[_TILE], row[_LOOSE] = place, tile, first
                row[_X] = row[_LEFT] = x
                row[_Y] = row[_TOP] = y
                row[_HISTORY] = row[_CHANGE] = row[_HASH] = row[_CHECK] = 0
                fold[place] = owners[node] = first or node
            node_of[n] = node
            nodes[node, _HISTORY] += mix((time + 1 << 8) + states[n])
            nodes[node, _CHANGE] += sign * states[n]
    return count


@inlined
def _join_ring(arrays: ClusterArrays, count: int, distance: int) -> None:
    """Join the nodes that are so many steps apart, and point each one's owner at its root.

    At three steps, only loose clusters are joined.
    """
    fold, owners, nodes, ring = arrays.fold, arrays.owners, arrays.nodes, arrays.rings[distance - 1]
    for node in range(np.uint64(1), np.uint64(count + 1)):
        root = np.uint32(owners[node])
        if distance == 3 and not nodes[root, _LOOSE]:
            continue
        place, tile = nodes[node, _PLACE], np.uint64(nodes[node, _TILE])
        for n in range(np.uint64(ring.shape[1])):
            other = np.uint32(fold[np.uint64(place + ring[tile, n, 0] & FOLD - 1)])
            if (other == 0) | (owners[other] == root):
                continue
            root = np.uint32(root_of(owners, int(root)))
            joining = np.uint32(root_of(owners, int(other)))
            if joining != root and (distance < 3 or nodes[joining, _LOOSE]):
                x, y = nodes[other, _X] - nodes[node, _X], nodes[other, _Y] - nodes[node, _Y]
                is_apart = (distance > 1) | (x != ring[tile, n, 1]) | (y != ring[tile, n, 2])
                root, joining = min(root, joining), max(root, joining)
                nodes[root, _LOOSE] |= nodes[joining, _LOOSE] | is_apart
                owners[joining] = root
    for node in range(np.uint64(1), np.uint64(count + 1)):  # an owner comes before its nodes
        owners[node] = owners[np.uint32(owners[node])]


@inlined
def _join_clusters(arrays: ClusterArrays, count: int) -> None:
    """Point each node's owner at the root of its cluster, and find the clusters' corners."""
    owners, nodes = arrays.owners, arrays.nodes
    for node in range(1, count + 1):
        nodes[np.uint32(owners[node]), _LOOSE] |= nodes[node, _LOOSE] | nodes[node, _CHANGE]
    _join_ring(arrays, count, 1)
    _join_ring(arrays, count, 2)
    _join_ring(arrays, count, 3)
    for node in range(1, count + 1):
        root = np.uint32(owners[node])
        nodes[root, _LEFT] = min(nodes[root, _LEFT], nodes[node, _X])
        nodes[root, _TOP] = min(nodes[root, _TOP], nodes[node, _Y])


@inlined
def _hash(arrays: ClusterArrays, count: int) -> None:
    """Give each cluster two hashes of its cells and their histories, wherever it lies.

    It also empties `fold` for the next soup.
    """
    for node in range(1, count + 1):
        row, root = arrays.nodes[node], arrays.nodes[arrays.owners[node]]
        where = ((row[_X] - root[_LEFT] << 20) + row[_Y] - root[_TOP] << 20) + row[_TILE]
        value = mix(mix(where) + row[_HISTORY])
        root[_HASH] += value
        root[_CHECK] += mix(value)
        arrays.fold[row[_PLACE]] = 0


@inlined
def _slot(table: Int64s, first: int, second: int) -> int:
    """The slot of the hash table that has these two hashes, or the empty one for them."""
    slot = first & len(table) - 1
    while table[slot, 2] and (table[slot, 0] != first or table[slot, 1] != second):
        slot = slot + 1 & len(table) - 1
    return slot


@kernel
def find_clusters(
    arrays: ClusterArrays,
    known: int,
    soups: Int64s,
    all_cells: GridCells,
    all_states: States,
    log: Int64s,
    clusters: Int64s,
    new_cells: Numbers,
) -> tuple[int, int]:
    """List the soups' clusters, and the cells of each new one. Returns the lengths of both lists.

    soups[n]       its frames, their parity, and where its cells and its log end
    clusters[n]    its soup, its number, and its corner. New ones are numbered on from `known`
    new_cells[n]   its address from the corner, frame, state, cluster, and that cluster's soup
    """
    table, owners, nodes = arrays.table, arrays.owners, arrays.nodes
    found = listed = end = 0
    for soup in range(len(soups)):
        length, start, end, log_end = soups[soup, 0], end, soups[soup, 2], soups[soup, 3]
        cells, states = all_cells[start:end], all_states[start:end]
        populations, sort = log[log_end - length : log_end], mix(2 * length + soups[soup, 1] << 8)
        count, known_before = _make_nodes(arrays, cells, states, populations), known
        _join_clusters(arrays, count)
        _hash(arrays, count)
        for node in range(1, count + 1):
            if owners[node] == node:
                first, second = nodes[node, _HASH] + sort, nodes[node, _CHECK]
                slot, nodes[node, _NEW] = _slot(table, first, second), -1
                number = table[slot, 2] - 1
                if number < 0:
                    number = nodes[node, _NEW] = known
                    known += 1
                    if 2 * known <= len(table):
                        table[slot, 0], table[slot, 1], table[slot, 2] = first, second, known
                row, found = clusters[found], found + 1
                row[0], row[1] = soup, number
                row[2], row[3], row[4] = nodes[node, _LEFT], nodes[node, _TOP], 0
        last = 0
        for time in range(length if known > known_before else 0):
            last += populations[time]
            for n in range(last - populations[time], last):
                root = nodes[owners[arrays.node_of[n]]]
                if root[_NEW] >= 0:
                    row, listed = new_cells[listed], listed + 1
                    row[0], row[1] = cells[n, 0] - root[_LEFT], cells[n, 1] - root[_TOP]
                    row[2], row[3], row[4] = cells[n, 2], time, states[n]
                    row[5], row[6] = root[_NEW], soup
    return found, listed
