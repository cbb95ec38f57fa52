"""The dialog that offers every tiling by its picture, the user's own among them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QWidget,
)

from .....core import TessellifeError
from .....patterns.tiling_files import load_tiling
from .....patterns.user_tilings import UserTilings
from .....tilings import Space, get_tiling, tiling_names
from .....tilings.registry import PAPERS_TILINGS, SPACE_GROUPS, aliases_of, space_names
from ....background.warm_up import prepare
from ...dialogs import ask, report_failure
from ...double_clicks import note_change_under_pointer
from ...jobs import Job
from ...theme import Theme
from ...widgets import column, expected, label, plain_tip, row, scrolling
from .tiling_cards import OwnCard, PairCard, TilingCard
from .tiling_pictures import TilingPicture, picture_of

_ACROSS = 7


class TilingGallery(QDialog):
    chosen = Signal(object)
    design_requested = Signal(object)
    """With the file to edit, or None."""

    def __init__(self, parent: QWidget, current: Space, own: UserTilings):
        super().__init__(parent)
        self._own = own
        self.setWindowTitle("Choose a Tiling")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cards = {name: self._card(name, name == current.name) for name in space_names()}
        self.own_cards = [self._own_card(path) for path in own.paths()]
        self.own = TilingCard("Your own…", "design or open one", "Fit polygons\ntogether")
        self.own.clicked.connect(lambda: self._design(None))
        self.pair = PairCard(None if current.name in self.cards else current)
        self.pair.clicked.connect(self._choose_pair)
        more = [self.cards[name] for name in tiling_names() if name not in PAPERS_TILINGS]
        layout = column(
            label("Start with these", "heading"),
            _grid([self.cards[name] for name in PAPERS_TILINGS]),
            self._other_spaces(),
            row(label("More tilings", "heading"), self.pair.note, stretch=self.pair.note),
            _grid([*more, self.own]),
            margin=10,
            spacing=4,
        )
        if self.own_cards:
            layout.insertWidget(0, label("Yours", "heading"))
            layout.insertLayout(1, _grid(self.own_cards))
        scroller = scrolling(layout)
        self.setLayout(column(scroller))
        size = layout.sizeHint() + QSize(scroller.verticalScrollBar().sizeHint().width(), 0)
        self.resize(size.boundedTo(self.screen().availableSize() * 0.95))
        self.cards.get(current.name, self.pair if self.pair.isChecked() else self.own).setFocus()
        self._start_drawing()
        note_change_under_pointer()

    def _other_spaces(self) -> QGridLayout:
        """One row of all the groups, each under its heading. The last ends with any {p,q}."""
        grid, pair, place = _grid([]), self.pair, 0
        for heading, group in SPACE_GROUPS.items():
            grid.addWidget(label(heading, "heading"), 0, place)
            for name in group:
                grid.addWidget(self.cards[name], 1, place)
                place += 1
        fields = row(label("Sides of a tile"), pair.p, label("Tiles at a corner"), pair.q)
        grid.addLayout(fields, 0, place - 2, 1, 3, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(pair, 1, place)
        return grid

    def _card(self, name: str, is_current: bool) -> TilingCard:
        """Make the card of a built-in tiling."""
        # A flat tiling is slow to make. Another space is not, but its picture may wait for kernels.
        card = TilingCard(name if name in tiling_names() else get_tiling(name).title)
        card.setToolTip(" or ".join([name, *aliases_of(name)]))
        card.setCheckable(is_current)
        card.setChecked(is_current)
        card.clicked.connect(lambda: self._choose(get_tiling(name)))
        return card

    def _own_card(self, path: Path) -> OwnCard:
        """Make the card of one of the user's tiling files."""
        card = OwnCard(path)
        card.clicked.connect(lambda: self._choose_own(path))
        card.edit.clicked.connect(lambda: self._design(path))
        card.remove.clicked.connect(lambda: self._ask_to_remove(card))
        return card

    def _start_drawing(self) -> None:
        """Draw each card's picture in the background."""
        palette, ratio = Theme.current().palette, self.devicePixelRatioF()
        tilings: list[Callable[[], Space]] = [partial(load_tiling, c.path) for c in self.own_cards]
        tilings += [partial(get_tiling, name) for name in self.cards]

        def draw(progress: Callable[[object], None]) -> None:
            for number, tiling in enumerate(tilings):
                try:
                    prepare(space := tiling(), lambda share: progress(None))
                    progress((number, picture_of(space, palette, ratio)))
                except TessellifeError as error:
                    progress((number, error))

        job = Job(draw)
        job.progressed.connect(self._show_picture)
        job.start(self)

    def _show_picture(self, numbered: tuple[int, TilingPicture | TessellifeError] | None) -> None:
        """Give the card of this number its picture, or the error that prevented one."""
        if numbered is None:  # kernels are compiling
            return
        number, picture = numbered
        card = [*self.own_cards, *self.cards.values()][number]
        if isinstance(picture, TessellifeError):
            card.setToolTip(plain_tip(str(picture)))
            picture = card.picture._replace(neighbours="needs mending")
        card.show_picture(picture)

    def _choose_pair(self) -> None:
        if self.pair.tiling is not None:
            self._choose(self.pair.tiling)

    def _choose_own(self, path: Path) -> None:
        """Choose the tiling in a user's file. A broken one goes to the designer instead."""

        def mend(error: Exception) -> None:
            expected(error)
            self._design(path)

        job = Job(lambda progress: load_tiling(path))
        self.finished.connect(lambda: job.cancel())
        job.start(then=self._choose, failed=mend)

    def _design(self, path: Path | None) -> None:
        """Close, and ask for the designer, on a file or with None on a new tiling."""
        self.accept()
        self.design_requested.emit(path)

    def _ask_to_remove(self, card: OwnCard) -> None:
        def remove() -> None:
            try:
                self._own.remove(card.path)
                card.hide()
            except TessellifeError as error:
                report_failure(self, "The tiling could not be removed.", error)

        comfort = "Its file is deleted. Patterns that were saved on it keep their own copy."
        ask(self, f"Remove “{card.picture.title}”?", comfort, {"Remove": remove}, "Remove")

    def _choose(self, tiling: Space) -> None:
        """Close, and report the chosen tiling."""
        self.accept()
        self.chosen.emit(tiling)


def _grid(cards: Sequence[TilingCard]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(2)
    grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
    for n, card in enumerate(cards):
        grid.addWidget(card, *divmod(n, _ACROSS))
    return grid
