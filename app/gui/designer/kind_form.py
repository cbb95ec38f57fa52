"""Asking for the name of a tile's kind."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ...designer.draft import Draft
from ...designer.edits import name_kind
from ..dialogs import Form


class KindForm(Form):
    """Asks for a new name for the kind of a draft's tile k, and gives `change` the result."""

    def __init__(self, parent: QWidget, draft: Draft, k: int, change: Callable[[Draft], object]):
        super().__init__(parent, "Name a Kind", "Name", "Two kinds with one name become one kind.")
        self._draft, self._k, self._change = draft, k, change
        kind = draft.tiles[k].kind
        self.kind = self.add("Kind", QLineEdit(kind))
        self.kind.selectAll()
        self.whole_kind = QCheckBox("Every tile of this kind")
        self.whole_kind.setChecked(True)
        if sum(tile.kind == kind for tile in draft.tiles) > 1:
            self.rows.addRow("", self.whole_kind)

    def submit(self) -> None:
        kind = "-".join(self.kind.text().lower().split())
        self._change(name_kind(self._draft, self._k, kind, self.whole_kind.isChecked()))
