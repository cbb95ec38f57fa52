"""A survey of a tiling's rules: the most promising as cards, and all of them as a table."""

import heapq
from collections import Counter
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from ....core import Pattern, Rule, TessellifeError
from ....core.bounds import Patch
from ....core.search.rule_space import FAMILIES, count_rules
from ....core.search.survey import MOST_MIXED
from ....tilings import Space
from ...searches.kinds.rules import RuleRow
from ..panels.library.gallery import Card, Gallery, Index, LiveRows
from ..widgets import column, label, sentence
from .page import PageContext, SearchPage, Sheet

_MOST_CARDS = 100
_LIKE_LIFE = "Like Life: all neighbours count alike, a glider arose, and random patterns settle"


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))


class _Column(NamedTuple):
    """One column of the table of rules. `letters` is its width."""

    title: str
    letters: int
    tip: str
    text: Callable[[RuleRow], str]
    order: Callable[[RuleRow], Any]
    """A key that sorts the most interesting first."""


# fmt: off
COLUMNS = (
    _Column("Rule", 17, "Click a row to open its rule", lambda row: row.rule, lambda row: row.rule),
    _Column("Behaviour", 13, "Explosive if most soups never settled; else the liveliest thing left",
            lambda row: row.behaviour, lambda row: row.rank),
    _Column("Objects", 11, "How many different objects its soups left",
            lambda row: f"{row.distinct_objects:,}", lambda row: -row.distinct_objects),
    _Column("Glider", 14, "Whether a soup gave a spaceship",
            lambda row: f"period {_listed(row.glider_periods)}" if row.glider_periods else "–",
            lambda row: (not row.glider_periods, row.glider_periods)),
    _Column("Like Life", 13, _LIKE_LIFE,
            lambda row: "yes" if row.passes_bays_test else "–",
            lambda row: not row.passes_bays_test),
    _Column("Periods", 20, "Of its still lifes and oscillators",
            lambda row: _listed(row.periods), lambda row: -max(row.periods, default=0)),
)
# fmt: on


class _Rules(LiveRows):
    """The model behind the table of rules, which keeps its order as rows arrive."""

    _order = 1, Qt.SortOrder.AscendingOrder

    def columnCount(self, parent: Index | None = None) -> int:
        return len(COLUMNS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return COLUMNS[index.column()].text(self.rows[index.row()])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return COLUMNS[section].tip
        return COLUMNS[section].title if role == Qt.ItemDataRole.DisplayRole else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order
        self.show_rows(list(self.rows))

    def show_rows(self, rows: list[RuleRow]) -> None:
        number, order = self._order
        is_reversed = order == Qt.SortOrder.DescendingOrder
        self.rearrange(sorted(rows, key=COLUMNS[number].order, reverse=is_reversed))


class _RuleTable(QTableView):
    """The sortable table of rules, in which Enter acts as a click."""

    def __init__(self, rules: _Rules):
        super().__init__()
        self.setAccessibleName("Rules")
        self.setModel(rules)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for number, each in enumerate(COLUMNS):
            self.setColumnWidth(number, each.letters * self.fontMetrics().horizontalAdvance("0"))
        header.setSortIndicator(1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class RulesPage(SearchPage):
    def __init__(self, context: PageContext):
        super().__init__(context)
        self._open_tiling = self._surveyed = context.rule.tiling
        family = self.settings.fields["family"]
        for number, meaning in enumerate(FAMILIES.values()):
            family.setItemData(number, sentence(meaning), Qt.ItemDataRole.ToolTipRole)
        family.currentIndexChanged.connect(self._count_family)
        self.settings.fields["seconds"].setSpecialValueText("No limit")
        self.family_size = label(role="note", wrap=True)
        self.gallery = Gallery(context.thumbnails)
        self.gallery.chosen.connect(self._open)
        self.rules = _Rules(self, attrgetter("rule"))
        self.table = _RuleTable(self.rules)
        self.table.clicked.connect(self._open_row)
        self.sheet = Sheet(self, "Survey of Rules", (900, 290), self.table)
        tip = "Sort the rules in a larger window"
        self.show_table = self.sheet.opener("Table of Every Rule", tip)
        words = self.family_size, self.note, self.warning
        self.setLayout(column(*words, self.resume, self.gallery, self.show_table))
        self.clear()
        self._count_family()

    def show_rule(self, rule: Rule) -> None:
        super().show_rule(rule)
        self._open_tiling = rule.tiling
        self._count_family()

    def _count_family(self) -> None:
        """Say how many rules the chosen family has on the open tiling."""
        tiling, family = self._open_tiling, self.settings.value("family")
        try:
            count = count_rules(tiling, family)
        except TessellifeError as error:
            self.family_size.setText(sentence(error))
            return
        number = f"{count:,}" if count < 10**18 else f"over 10^{len(str(count)) - 1}"
        text = f"This tiling has {number} such rules."
        if count > MOST_MIXED:
            text += f" Only the first {MOST_MIXED:,} are tried here."
        self.family_size.setText(text)

    def show_results(self) -> None:
        rows, text = [], ""
        if summary := self.summary:
            rows, text, self._surveyed = summary.rows, summary.heading, summary.search.surveyed
        self.rules.show_rows(rows)
        lively = (row for row in rows if row.is_lively)
        best = heapq.nsmallest(_MOST_CARDS, lively, key=attrgetter("rank"))
        self.gallery.update_cards([self._card(row) for row in best])
        self.show_table.setEnabled(bool(rows))
        behaviours = Counter(row.behaviour for row in rows).most_common()
        tally = ", ".join(f"{behaviour} {count:,}" for behaviour, count in behaviours)
        self.sheet.heading.setText(
            f"{text} {sentence(tally)} Click a row to open its rule." if rows else ""
        )

    def show_controls(self) -> None:
        """Update the buttons, and say what to do next."""
        super().show_controls()
        self.family_size.setHidden(self.is_busy)
        if not (summary := self.summary):
            return
        if self.gallery.cards:
            advice = "Click one to try it."
        elif self.is_busy:
            advice = ""
        elif summary.done < summary.total:
            advice = "None so far makes an oscillator or a glider. Resume to try more."
        else:
            advice = "None makes an oscillator or a glider. Choose other rules above to go on."
        self.note.setText(f"{summary.heading} {advice}".strip())

    def _card(self, row: RuleRow) -> Card:
        glider = f"Glider, period {_listed(row.glider_periods)}" if row.glider_periods else ""
        periods = f"Periods {_listed(row.periods)}" if row.periods else "Only gliders"
        facts = [row.behaviour.capitalize(), glider, periods, row.example_name]
        if row.passes_bays_test:
            facts.append(_LIKE_LIFE)
        return Card(
            (row.rule, self._surveyed.name, row.example),
            row.rule,
            f"{glider or 'Oscillators'}\n{periods}",
            "\n".join(filter(None, facts)),
            partial(_pattern_of, row, self._surveyed),
            row,
            row.example.period,
            "like Life" if row.passes_bays_test else "",
        )

    def _open_row(self, index: QModelIndex) -> None:
        self._open(self.rules.rows[index.row()])

    def _open(self, row: RuleRow) -> None:
        """Open a rule with its example, or say why that cannot be done."""
        try:
            self.pattern_chosen.emit(_pattern_of(row, self._surveyed))
        except TessellifeError as error:
            self.sheet.heading.setText(sentence(error))


def _pattern_of(row: RuleRow, tiling: Space) -> Pattern:
    """The pattern that a rule opens with: its example, or else an empty bounded universe."""
    rule = Rule.parse(row.rule, tiling)
    if row.example.cells:
        return row.example.pattern(rule, row.example_name)
    # A rule that fills space has no soups, and runs only within bounds.
    return Pattern.from_cells(tiling, rule, bounds=Patch(-20, -20, 20, 20))
