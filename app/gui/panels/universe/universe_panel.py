"""Choosing the tiling and the bounds."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from .....core import Pattern
from .....patterns.user_tilings import UserTilings
from .....resources import FOLDER
from .....tilings import Space
from ...commands.actions import is_offered
from ...widgets import button, column, label
from .tiling_gallery import TilingGallery


class UniversePanel(QWidget):
    """The names of the open tiling and edges, and buttons that ask to change them."""

    tiling_chosen = Signal(object)
    design_requested = Signal(object)
    bounds_requested = Signal()

    def __init__(self, setup: Pattern, own: UserTilings):
        super().__init__()
        self._own = own
        self.tilings = _button("Choose a tiling from the gallery, or design your own")
        self.tilings.setText("Gallery: Flat, 3D, Hyperbolic…")
        self.tilings.setObjectName("secondary")
        self.tilings.setIcon(QIcon(str(FOLDER / "icons" / "tessellife.svg")))
        self.title = label(role="heading", wrap=True)
        self.tilings.clicked.connect(self._open_gallery)
        self.bounds = _button("Choose whether the universe is endless, bounded, or wraps round")
        self.bounds.clicked.connect(self.bounds_requested)
        self.setLayout(column(self.title, self.tilings, self.bounds))
        self.show_setup(setup)

    def show_setup(self, setup: Pattern) -> None:
        self._setup = setup
        self.title.setText(f"Tiling: {setup.tiling.title}")
        self.bounds.setText(f"Edges: {setup.bounds or 'none, endless'}…")
        self.bounds.setHidden(not is_offered("bounds", setup.tiling))

    def _open_gallery(self) -> None:
        gallery = TilingGallery(self, self._setup.tiling, self._own)
        gallery.design_requested.connect(self.design_requested)
        gallery.chosen.connect(self._choose_tiling)
        gallery.open()

    def _choose_tiling(self, tiling: Space) -> None:
        if tiling != self._setup.tiling:
            self.tiling_chosen.emit(tiling)


def _button(tip: str) -> QPushButton:
    made = button(tip=tip)
    # A long title must not widen the panel.
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made
