"""The loop that turns lines of addresses into cells. It is compiled only if they are many.

numbers       for each line: its state, any count of steps kept, −1, its own steps, −1
children      for each sort of cell, the sort of each child, padded with −1
path[ring]    of the latest address: the SORT of its cell on that ring, the DIGITS of the stride
              that leads there, and the number of the STEM that ends there, or 0 for none yet
found[line]   its cell's tail, ring and stem's number, and its state
links         for each new stem, the number of the one before it and the digits between them
"""

from ....tilings.arrays import Int64s

BASE, STRIDE, STATES, RING, STEMS = range(5)
"""The entries of `facts`. The last two are the latest address's length and the count of stems."""
SORT, DIGITS, STEM = range(3)
NO_FAULT, NO_SUCH_STATE, KEEPS_TOO_MANY, NO_SUCH_CHILD = range(4)


def follow_lines(
    numbers: Int64s, children: Int64s, facts: Int64s, path: Int64s, found: Int64s, links: Int64s
) -> tuple[int, int, int]:
    """Fill `found` and `links`. Returns any fault, with its line and the number that is wrong."""
    base, stride, at, new_stems = facts[BASE], facts[STRIDE], 0, 0
    for line in range(len(found)):
        state, ring = numbers[at], max(0, numbers[at + 1])
        at += 2 if numbers[at + 1] < 0 else 3
        if state >= facts[STATES]:
            return NO_SUCH_STATE, line, state
        if ring > facts[RING]:
            return KEEPS_TOO_MANY, line, ring
        while numbers[at] >= 0:
            step, sort = numbers[at], path[ring, SORT]
            if step >= children.shape[1] or children[sort, step] < 0:
                facts[RING] = ring
                return NO_SUCH_CHILD, line, step
            digits = path[ring, DIGITS] * base + step if ring % stride else step
            ring, at = ring + 1, at + 1
            path[ring, SORT], path[ring, DIGITS], path[ring, STEM] = children[sort, step], digits, 0
        facts[RING], at = ring, at + 1
        known = end = max(0, ring // stride - 1) * stride
        while known and not path[known, STEM]:
            known -= stride
        for last in range(known + stride, end + 1, stride):
            links[new_stems, 0], links[new_stems, 1] = path[last - stride, STEM], path[last, DIGITS]
            new_stems, facts[STEMS] = new_stems + 1, facts[STEMS] + 1
            path[last, STEM] = facts[STEMS]
        tail = path[ring, DIGITS]
        if ring > end + stride:
            tail += path[end + stride, DIGITS] * base ** (ring - end - stride)
        row = found[line]
        row[0], row[1], row[2], row[3] = tail, ring, path[end, STEM], state
    return NO_FAULT, 0, 0
