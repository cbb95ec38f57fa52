"""The designer's controls: where to start, a family's slider, and the tools."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QGridLayout,
    QMenu,
    QSlider,
    QToolButton,
    QWidget,
)

from ...designer.design import EMPTY, built_in_drafts
from ...designer.draft import Draft
from ...designer.edits import POLYGONS
from ...designer.families import FAMILIES, TilingFamily
from ..jobs import Job
from ..theme import ICON_SIZE, Theme
from ..widgets import button, column, label, row
from . import tools
from .painting import polygon_icon

_MOST_KINDS_LISTED = 6
_HELP = (
    "The bold tiles are repeated along the two arrows, whose tips you can drag.\n\n"
    "The wheel zooms, and the right button pans."
)


class Sidebar(QWidget):
    """The designer's column of controls."""

    start_chosen = Signal(object)
    file_requested = Signal()
    tool_chosen = Signal(object)
    slid = Signal(object, float, bool)
    """A family, a value, and whether the slider has been let go."""

    def __init__(self, ask_for_kind: Callable[[int], object]):
        super().__init__()
        self.setFixedWidth(17 * self.fontMetrics().height())
        self.start = button("Start From", "Begin again: from nothing, a tiling, a family or a file")
        self.start.setMenu(self._start_menu())
        self._family: TilingFamily | None = None
        self.quantity = label()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("The family's number")
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._slide)

        self._group = QButtonGroup(self)
        self.polygons = {sides: QToolButton() for sides in POLYGONS}
        for sides, each in self.polygons.items():
            each.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
            each.setAccessibleName(f"Add a regular {POLYGONS[sides]}")
            each.setToolTip(f"{POLYGONS[sides].capitalize()}: {sides} sides")
            self._add_tool(each, tools.AddPolygon(sides))
        changes = {
            "Move": tools.Move(),
            "Split": tools.Split(),
            "Merge": tools.Merge(),
            "Delete": tools.Delete(),
            "Name Kind": tools.NameKind(ask_for_kind),
        }
        self.tools = {name: button(name, tool.hint) for name, tool in changes.items()}
        for name, tool in changes.items():
            self._add_tool(self.tools[name], tool)
        self.dual = button("Take Dual", "Put a tile round each point where tiles meet")
        grid = QGridLayout()
        for n, made in enumerate([*self.tools.values(), self.dual]):
            grid.addWidget(made, *divmod(n, 2))
        self.kinds = label(role="note", wrap=True)
        layout = column(
            self.start,
            self.quantity,
            self.slider,
            label("Add a polygon", "heading"),
            row(*self.polygons.values()),
            label("Change the tiles", "heading"),
            grid,
            label("In each repeat", "heading"),
            self.kinds,
        )
        layout.addStretch()
        layout.addWidget(label(_HELP, "note", wrap=True))
        self.setLayout(layout)

    def _start_menu(self) -> QMenu:
        """The Start From menu. Its built-in tilings are added once they have been built."""

        def offer(drafts: dict[str, Draft]) -> None:
            for title, draft in drafts.items():
                built_in.addAction(title, partial(self.start_chosen.emit, draft))
            built_in.setEnabled(True)

        menu = QMenu(self)
        menu.addAction("Nothing", partial(self.start_chosen.emit, EMPTY))
        built_in = menu.addMenu("A Built-in Tiling")
        built_in.setEnabled(False)
        menu.addAction("A File…", self.file_requested.emit)
        menu.addSeparator()
        for title, family in FAMILIES.items():
            menu.addAction(f"{title}, with a slider", partial(self._start_family, family))
        Job(built_in_drafts).start(self, offer)
        return menu

    def _start_family(self, family: TilingFamily) -> None:
        self.start_chosen.emit(family.draft(family.usual))

    def _add_tool(self, made: QAbstractButton, tool: tools.DesignerTool) -> None:
        """Make a button choose a tool."""
        made.setCheckable(True)
        made.clicked.connect(lambda: self.tool_chosen.emit(tool))
        self._group.addButton(made)

    def _slide(self) -> None:
        """Signal the family's value that the slider now shows."""
        if family := self._family:
            value = self.slider.value() * family.step
            self.slid.emit(family, value, not self.slider.isSliderDown())

    def show_draft(self, draft: Draft) -> None:
        """List a draft's kinds, and show its family's slider if it has one."""
        counts = Counter(tile.kind for tile in draft.tiles)
        listed = [f"{count} × {kind}" for kind, count in counts.items()]
        if len(listed) > _MOST_KINDS_LISTED:
            listed[_MOST_KINDS_LISTED - 1 :] = ["and more"]
        self.kinds.setText("\n".join(listed) or "No tiles yet")
        self.quantity.setVisible(draft.family is not None)
        self.slider.setVisible(draft.family is not None)
        if draft.family is not None:
            title, value = draft.family
            family = self._family = FAMILIES[title]
            self.quantity.setText(family.quantity.format(value))
            with QSignalBlocker(self.slider):
                self.slider.setRange(
                    round(family.least / family.step), round(family.most / family.step)
                )
                self.slider.setValue(round(value / family.step))

    def show_theme(self, theme: Theme) -> None:
        for sides, each in self.polygons.items():
            each.setIcon(polygon_icon(sides, theme))
