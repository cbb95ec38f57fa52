"""Carrying a change of labels to every moment of a run.

Each edit has its own labels, which hold until the next. So those that are moved, pasted or cut
with cells belong to that edit, as the cells do. But what is done with the Label tool is done to
the whole run, cuts off no generations, and outlasts Reset:

- A new label goes to every moment. So does a reworded one that the start lacks, such as one that
  was pasted later, since Reset would otherwise lose what was typed.
- A label is reworded, resized or deleted wherever a moment has it.
- A drag moves it in the moments that have it on the same cell. The others keep their own place.

A label that has moved is known by its text, and among several with one text, by their order.
"""

from dataclasses import replace
from itertools import zip_longest

from ..editing.enclosing import shifted_labels, step_into
from ..labels import Label, Labels, swapped, without
from ..pattern import Pattern


def relabelled(edits: tuple[Pattern, ...], seen: Pattern, labels: Labels) -> tuple[Pattern, ...]:
    """A run's start and edits, once its moment `seen` has been given these labels."""
    changes = [*zip_longest(without(seen.labels, labels), without(labels, seen.labels))]
    model = seen.changed(labels=labels)

    def changed(moment: Pattern) -> Pattern:
        if (moment.labels, moment.bounds) == (seen.labels, seen.bounds):
            return moment.described_as(model)
        own = moment.labels
        for old, new in changes:
            if old and (same := _counterpart(old, seen, moment)):
                own = swapped(own, (same,), (_altered(same, old, new),) if new else ())
            elif not old:
                own += _put_back(new, seen, moment)
            elif new and new.text != old.text and not _counterpart(old, seen, edits[0]):
                own += _put_back(new.plain(), seen, moment)
        return moment.changed(labels=own)

    return tuple(map(changed, edits))


def _counterpart(label: Label, seen: Pattern, moment: Pattern) -> Label | None:
    """A label of `seen` as another moment has it, or None if it lacks it or that is unclear."""
    if label in moment.labels:
        return label
    here, there = (
        [each for each in without(one.labels, other.labels) if each.text == label.text]
        for one, other in ((seen, moment), (moment, seen))
    )
    return there[here.index(label)] if len(here) == len(there) else None


def _altered(label: Label, old: Label, new: Label) -> Label:
    """A label after the change that its counterpart `old` has had. It keeps its wiring."""
    cell = new.cell if label.cell == old.cell else label.cell
    return replace(label, text=new.text, size=new.size, cell=cell)


def _put_back(label: Label, seen: Pattern, moment: Pattern) -> Labels:
    """A new label for a moment, placed so that the edges of `seen` would take it where it is."""
    if moment.generation > seen.generation or moment.store.is_vast:
        return (label,)
    step = step_into(moment, seen.bounds)
    return shifted_labels(moment.changed(labels=[label]), -step) if step.any() else (label,)
