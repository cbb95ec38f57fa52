"""Label each object that is there now, in the selection or else everywhere."""

from tessellife.core import Label, identify, object_at
from tessellife.patterns import LibraryCatalogue

SIZE = 1.2  # the height of the letters, in tiles


def cell_above(part):
    if part.tiling.dimensions == 3:
        return part.cells[part.cells[:, 2].argmax()] + (0, 0, 2)
    if part.tiling.name.startswith("hyperbolic"):  # no way is up, so take one of its own cells
        return part.cells[0]
    left, top, right, _ = part.extent()
    return part.tiling.cell_at((left + right) / 2, top - SIZE)


def edit(pattern, selection):
    whole = rest = pattern if selection is None else selection
    labels, catalogue = list(pattern.labels), LibraryCatalogue()
    while rest.population:
        part = object_at(whole, rest.cells[:1])  # what a click on that cell would select
        rest -= part
        verdict = identify(part, catalogue)  # alone, so that what it may hit does not matter
        print(verdict)
        if verdict.behaviour in ("gun", "puffer"):
            text = verdict.behaviour
        elif verdict.generation == part.generation and verdict.objects:
            text = " and ".join(each.name or each.code for each in verdict.objects)
        else:  # it is still changing
            continue
        label = Label(text, cell_above(part), SIZE)
        if label not in labels:
            labels.append(label)
    return pattern.changed(labels=labels)
