"""The objects that a pattern is made of, or settles into."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ....core.analysis.description import code_meaning
from ....core.analysis.found_objects import Objects
from ....core.analysis.verdicts import Settles, Verdict
from ....core.wording import behaviour_text
from ...background.inspection import Portrait
from ..thumbnails import Thumbnails
from ..widgets import button, column, label
from .library.gallery import Card, Gallery
from .portrait import GraphView, PhaseStrip

_MOST_SHAPES_NAMED = 8


class ObjectsPanel(QWidget):
    """The Objects tab: a card for each kind of object in a verdict, and a portrait of one."""

    chosen = Signal(object)
    jump_requested = Signal()

    def __init__(self, thumbnails: Thumbnails):
        super().__init__()
        self._nothing = label(
            "Still lifes, oscillators and spaceships are listed here once they are found.",
            "note",
            wrap=True,
        )
        self.jump = button()
        self.jump.clicked.connect(self.jump_requested)
        self.gallery = Gallery(thumbnails)
        self.gallery.setAccessibleName("Objects")
        self.gallery.chosen.connect(self._choose)
        self._legend = label(
            "Squares are cells that stay dead, but hold its parts together.", "note", wrap=True
        )
        self.details = button("Details…", "The chosen object's identifier, measures and rules")
        self._phases, self.graph = PhaseStrip(thumbnails), GraphView()
        self._portrait = QWidget()
        self._portrait.setLayout(
            column(label("Phases", "heading"), self._phases, self.graph, self._legend, self.details)
        )
        self.setLayout(column(self._nothing, self.jump, self.gallery, self._portrait, margin=8))
        self.show_verdict(None)

    def show_verdict(self, verdict: Verdict | None) -> None:
        """List a verdict's objects, and offer to go to where the pattern settles."""
        objects = verdict.objects if verdict else ()
        self.gallery.show_cards(object_cards(objects))
        self._nothing.setVisible(not objects)
        self._portrait.hide()
        self.jump.setVisible(isinstance(verdict, Settles))
        if verdict is not None:
            self.jump.setText(f"Go to generation {verdict.generation:,}")

    def _choose(self, objects: Objects) -> None:
        """Show the phases of the clicked object, and ask for its portrait."""
        self._phases.show_card(_card([objects]))
        self.graph.show_portrait(None)
        self._legend.hide()
        self._portrait.show()
        self.chosen.emit(objects)

    def show_portrait(self, portrait: Portrait) -> None:
        """Show the chosen object's oscillator graph."""
        self.graph.show_portrait(portrait)
        self._legend.setVisible(len(portrait.nodes) > portrait.live_count)


def object_cards(objects: Iterable[Objects]) -> list[Card]:
    """A card for each name, or else each identifier. Longest periods first, then rarest."""
    groups: dict[tuple[str, str, int], list[Objects]] = defaultdict(list)
    for each in objects:
        groups[each.name or each.identifier, each.behaviour, each.period].append(each)
    cards = map(_card, groups.values())
    return sorted(cards, key=lambda card: (-card.period, card.subject.count, card.title))


def _card(shapes: list[Objects]) -> Card:
    """One card for several shapes of an object. The commonest stands for all, in all places."""
    first = shapes[0]
    count = sum(each.count for each in shapes)
    occurrences = tuple(chain(*(each.occurrences for each in shapes)))
    whole = replace(first, count=count, occurrences=occurrences)
    codes = " ".join(dict.fromkeys(each.code for each in shapes))
    if len(shapes) > 1:
        remark = f"{codes}, {len(shapes):,} shapes"
    else:
        remark = codes if first.name else first.identifier
    what = behaviour_text(first.behaviour, first.period)
    if first.parts:
        what = f"Run alone: {first.parts_text}"
    tip = [first.with_parts(first.title), code_meaning(first.specimen), ""]
    tip += [
        f"{each.count:,} × {each.identifier}, class {each.class_name}"
        for each in shapes[:_MOST_SHAPES_NAMED]
    ]
    if len(shapes) > _MOST_SHAPES_NAMED:
        tip.append(f"and {len(shapes) - _MOST_SHAPES_NAMED:,} more")
    pattern = first.specimen.pattern
    return Card(
        (first.identifier, pattern.rule),
        f"{count:,} × {first.name or first.code}",
        f"{what}\n{remark}",
        "\n".join(tip),
        lambda: pattern,
        whole,
        first.period,
    )
