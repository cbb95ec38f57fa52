"""Choosing a scene, and setting it going."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QPushButton, QWidget

from ....patterns.formats.format import Contents
from ...document.document import Source
from ...document.scenes import SCENES, Opening, Scene, first_pattern, opening_of
from ..dialogs import show_progress
from ..documents.compare.menu import Comparer
from ..documents.files.opening import Opener
from ..documents.pane import Pane
from ..documents.workspace import Workspace
from ..jobs import Job
from ..panels.speed_control import SpeedControl
from ..thumbnails import THUMBNAIL_SIDE, Thumbnails
from ..widgets import column, label
from .keys import with_keys

_WELCOME = (
    "This is Life on squares of two sizes. Click to pause and draw, or choose another tiling."
)


def play_first_pattern(workspace: Workspace, opener: Opener, speed: SpeedControl) -> None:
    """Open the pattern of a first start, and run it until the user turns to the canvas."""

    def run(pane: Pane) -> None:
        def welcome() -> None:  # not sooner, since a first start has a notice of its own
            if (frame := pane.simulation.frame) and frame.pattern.generation:
                pane.simulation.picture_changed.disconnect(welcome)
                if pane is workspace.pane and workspace.banner.isHidden():
                    workspace.banner.hint(_WELCOME)

        pane.canvas.zoom(0.75)  # which leaves room for the hint below the pattern
        pane.simulation.set_running(True)
        pane.simulation.picture_changed.connect(welcome)
        # Cells drawn during a run would die before they could be seen.
        pause = partial(pane.simulation.set_running, False)
        pane.canvas.used.connect(pause, Qt.ConnectionType.SingleShotConnection)

    speed.set_speed(5)
    opener.open_pattern(first_pattern(), run)


def play_scene(
    scene: Scene, workspace: Workspace, opener: Opener, comparer: Comparer, speed: SpeedControl
) -> None:
    """Open one of the Things to Watch in a tab, set its view and speed, and run it."""

    def show(opening: Opening) -> None:
        recording, track = opening
        start = recording.start
        if scene.beside:
            comparer.open([start, start.with_rule(scene.beside)], same_start=True)
        else:
            opener.open_source(Source(Contents(recording.present, run=recording)))
        tab = workspace.tab
        loading = set(tab.panes)

        def note_loaded(pane: Pane, extent: object) -> None:
            loading.remove(pane)
            if not loading and tab is workspace.tab:
                if track is not None:
                    tab.pane.canvas.show_extent(start.extent())
                    tab.pane.simulation.watch(track=track)
                tab.pane.canvas.zoom(scene.zoom)
                tab.pane.canvas.set_following(scene.follow)
                speed.set_speed(scene.speed)
                tab.set_running(True)
                workspace.banner.announce(scene.what_to_watch)

        for pane in tab.panes:
            pane.simulation.opened.connect(partial(note_loaded, pane))

    job = Job(partial(opening_of, scene), in_process=bool(scene.order))
    if scene.order:
        show_progress(workspace, job, "Laying out the gliders…")
    job.start(workspace, show, workspace.banner.complain)


class ScenesDialog(QDialog):
    """The Things to Watch dialog, with a picture and a button for each scene."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget, thumbnails: Thumbnails):
        super().__init__(parent)
        self._thumbnails = thumbnails
        self.setWindowTitle("Things to Watch")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 16, 16, 16)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(10)
        self._pictures: list[QLabel] = []
        self.buttons: list[QPushButton] = []
        for number, scene in enumerate(SCENES):
            side, row = divmod(number, (len(SCENES) + 1) // 2)  # one column would be too tall
            grid.setColumnMinimumWidth(3 * side + 1, 46 * self.fontMetrics().averageCharWidth())
            self._pictures.append(QLabel())
            self._pictures[-1].setFixedSize(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
            self.buttons.append(QPushButton("Watch"))
            self.buttons[-1].setAccessibleName(f"Watch: {scene.title}")
            self.buttons[-1].clicked.connect(partial(self._play, scene))
            text = column(
                label(scene.title, "headline"),
                label(with_keys(scene.what_to_watch), "note", wrap=True),
                spacing=2,
            )
            grid.addWidget(self._pictures[-1], row, 3 * side)
            grid.addLayout(text, row, 3 * side + 1, Qt.AlignmentFlag.AlignVCenter)
            grid.addWidget(self.buttons[-1], row, 3 * side + 2)
        # Qt would give it only two thirds of the screen, which cuts the captions short.
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.95))
        thumbnails.arrived.connect(self._show_pictures)
        self._show_pictures()

    def _show_pictures(self) -> None:
        """Show those of the scenes' thumbnails that have been drawn so far."""
        for scene, picture in zip(SCENES, self._pictures, strict=True):
            if images := self._thumbnails.get(scene, scene.start, 1, self.devicePixelRatioF()):
                picture.setPixmap(QPixmap.fromImage(images[0]))

    def _play(self, scene: Scene) -> None:
        """Close the dialog, and report the chosen scene."""
        self.accept()
        self.chosen.emit(scene)
