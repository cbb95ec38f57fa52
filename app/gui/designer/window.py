"""The tiling designer's window, which shows a `Design` and passes it the edits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QToolBar, QWidget

from ....core import TessellifeError
from ....patterns.errors import FileChangedError
from ....patterns.tiling_files import LONGEST_TITLE, SUFFIX, clean_title
from ....patterns.user_tilings import UserTilings
from ....tilings.periodic.own import OwnTiling
from ...designer.design import Design, open_design
from ...designer.draft import Draft
from ...designer.edits import dual
from ...designer.families import TilingFamily
from ...designer.faults import Faults
from ...designer.review import Review
from ..dialogs import ask, choose_to_read, report_failure
from ..jobs import Job
from ..theme import ICON_SIZE, Theme
from ..widgets import button, cause_of, column, label, row
from .canvas import DraftCanvas
from .kind_form import KindForm
from .reviewer import Reviewer
from .sidebar import Sidebar
from .tools import DesignerTool


class DesignerWindow(QDialog):
    """The tiling designer's window."""

    open_requested = Signal(object)
    survey_requested = Signal(object)
    """Both signals carry the tiling, which has been saved."""

    def __init__(self, parent: QWidget, own: UserTilings):
        # Not a dialog's flags, with which it would always stay over the main window.
        super().__init__(parent, Qt.WindowType.Window)
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(parent.window().close)
        self.setWindowTitle("Tiling Designer[*]")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._own = own
        self.design = Design()
        self.review: Review | None = None
        """The full review of the present draft, once that has arrived."""
        self._faults = Faults()
        self._after_review: Callable[[], object] | None = None
        self._reviewer = Reviewer(self)
        self.canvas, self.sidebar = DraftCanvas(), Sidebar(self._ask_for_kind)
        self.hint = label()
        self.notice = label(role="error", wrap=True)
        self.verdict = label(role="headline", wrap=True)
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.offer = button()
        self.name = QLineEdit(maxLength=LONGEST_TITLE)
        self.name.setAccessibleName("Name")
        self.save_button = button("Save", "Keep it in the gallery of tilings (Ctrl+S)")
        self.open_button = button("Save and Open", "Draw on it in a new tab")
        self.survey_button = button(
            "Find a Lively Rule", "Save it, open it, and briefly try many rules on it"
        )
        self._toolbar = QToolBar(iconSize=QSize(ICON_SIZE, ICON_SIZE))
        self._actions: dict[str, QAction] = {}
        self._lay_out()
        self._connect()
        self.show_theme()
        self.show()
        self.begin(self.design)

    def _lay_out(self) -> None:
        for name, text, keys, run in (
            ("undo", "Undo", ["Ctrl+Z"], partial(self._go, Design.undo)),
            ("redo", "Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], partial(self._go, Design.redo)),
            ("zoom-out", "Zoom Out", ["["], lambda: self.canvas.zoom(1 / 1.5)),
            ("zoom-in", "Zoom In", ["]"], lambda: self.canvas.zoom(1.5)),
            ("fit", "Fit", ["F"], self.canvas.fit),
        ):
            action = self._actions[name] = self._toolbar.addAction(text, run)
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setToolTip(f"{text} ({keys[0]})")
        self._toolbar.setStyleSheet("QToolBar { border: none; padding: 0; }")
        self.save_button.setShortcut(QKeySequence("Ctrl+S"))
        for each in self.offer, self.survey_button:
            each.setObjectName("primary")
        top = row(self.hint, self._toolbar, stretch=self.hint)
        said = row(self.verdict, self.offer, stretch=self.verdict)
        ending = row(
            label("Name"), self.name, self.save_button, self.open_button, self.survey_button
        )
        middle = column(top, self.canvas, self.notice, said, ending, stretch=self.canvas)
        self.setLayout(row(self.sidebar, middle, spacing=12, stretch=middle))
        self.resize(QSize(1100, 700).boundedTo(self.screen().availableSize() * 0.92))

    def _connect(self) -> None:
        self.canvas.dragged.connect(self._try_out)
        self.canvas.edited.connect(self.change)
        self.canvas.refused.connect(self._complain)
        self.sidebar.start_chosen.connect(self._start_from)
        self.sidebar.file_requested.connect(self._choose_file)
        self.sidebar.tool_chosen.connect(self._use_tool)
        self.sidebar.slid.connect(self._slide)
        self.sidebar.dual.clicked.connect(self._take_dual)
        self.offer.clicked.connect(self._accept_offer)
        self.name.textEdited.connect(lambda title: self._try_out(self._titled(title), in_full=True))
        self.name.editingFinished.connect(self._settle_name)
        self.save_button.clicked.connect(lambda: self.save())
        self.open_button.clicked.connect(lambda: self._leave_with(self.open_requested))
        self.survey_button.clicked.connect(lambda: self._leave_with(self.survey_requested))
        self._reviewer.glanced.connect(self._show_review)
        self._reviewer.reviewed.connect(self._take_review)
        self.finished.connect(self._reviewer.stop)

    # Beginning

    def begin(self, design: Design) -> None:
        """Start on another design, without asking about the present one."""
        self.canvas.cancel()
        self.design, self._faults = design, Faults()
        self._show_draft()
        self.canvas.fit()
        self.canvas.setFocus()
        (self.sidebar.tools["Move"] if design.draft.tiles else self.sidebar.polygons[6]).click()

    def _start_from(self, draft: Draft) -> None:
        self.after_asking(lambda: self.begin(Design(draft)))

    def _choose_file(self) -> None:
        kinds = f"Tilings (*{SUFFIX} *.txt);;All files (*)"
        for path in choose_to_read(self, "Open a Tiling", Path.cwd(), kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        def read() -> None:
            complain = partial(report_failure, self, "The tiling could not be opened.")
            Job(partial(open_design, path, self._own)).start(self, self.begin, complain)

        self.after_asking(read)

    # Editing

    def change(self, draft: Draft) -> None:
        """Take a new draft as one step to undo, and show it."""
        count = len(self.design.draft.tiles)
        self.design.change(draft)
        self._show_draft()
        if len(draft.tiles) > count:
            self.canvas.keep_in_view()

    def _try_out(self, draft: Draft, in_full: bool = False) -> None:
        """Show a draft in the middle of a gesture, without making a step to undo."""
        self.design.try_out(draft)
        self._show_draft(in_full)

    def _titled(self, title: str) -> Draft:
        """The present draft with another title."""
        return replace(self.design.draft, title=title)

    def _settle_name(self) -> None:
        """Make the name that was typed one step to undo."""
        self.design.change(self.design.draft)
        self._show_controls()

    def _go(self, step: Callable[[Design], None]) -> None:
        """Undo or redo."""
        self.canvas.cancel()
        step(self.design)
        self._show_draft()

    def _use_tool(self, tool: DesignerTool) -> None:
        self.canvas.use_tool(tool)
        self.hint.setText(tool.hint)

    def _slide(self, family: TilingFamily, value: float, is_let_go: bool) -> None:
        """Show a family's member at the slider's value. Letting go makes it a step to undo."""
        (self.change if is_let_go else self._try_out)(family.draft(value, self.design.draft.title))

    def _ask_for_kind(self, k: int) -> None:
        KindForm(self, self.design.draft, k, self.change).open()

    def _take_dual(self) -> None:
        try:
            self.change(dual(self.design.draft))
        except TessellifeError as error:
            self._complain(error)

    def _accept_offer(self) -> None:
        """Take the mended draft that the review offers."""
        if self.review and self.review.offer:
            self.change(self.review.offer.mended)

    # Showing

    def _show_draft(self, in_full: bool = True) -> None:
        """Show the present draft in every widget, and have it reviewed."""
        draft, self.review, self._after_review = self.design.draft, None, None
        if in_full and self.design.is_settled:  # during a drag the last shading is near enough
            self._faults = Faults()
        self.canvas.show_draft(draft, self._faults)
        self.sidebar.show_draft(draft)
        if self.name.text() != draft.title:
            self.name.setText(draft.title)
        self.notice.setText(self.design.notice)
        self.notice.setVisible(bool(self.design.notice))
        self._reviewer.look_at(draft, in_full)
        self._show_controls()

    def _show_review(self, found: Review) -> None:
        self._faults = found.faults
        self.verdict.setText(found.words)
        self.canvas.show_draft(self.design.draft, self._faults)
        self._show_controls()

    def _take_review(self, found: Review) -> None:
        """Show a full review unless it is out of date, and do the save that waited for it."""
        if found.draft is self.design.draft:
            self.review, then, self._after_review = found, self._after_review, None
            self._show_review(found)
            if then is not None:
                then()

    def _show_controls(self) -> None:
        offer = self.review and self.review.offer
        self.offer.setVisible(bool(offer))
        self.offer.setText(offer.title if offer else "")
        for each in self.save_button, self.open_button, self.survey_button, self.sidebar.dual:
            each.setEnabled(self._may_fit)
        self._actions["undo"].setEnabled(self.design.history.can_undo)
        self._actions["redo"].setEnabled(self.design.history.can_redo)
        self.setWindowModified(self.design.is_modified)

    @property
    def _may_fit(self) -> bool:
        """Whether there are tiles, and no fault has been found in them so far."""
        return bool(self.design.draft.tiles) and not self._faults.words

    def _complain(self, error: Exception) -> None:
        self.verdict.setText(cause_of(error))

    def show_theme(self) -> None:
        theme = Theme.current()
        self.sidebar.show_theme(theme)
        self.canvas.show_draft(self.design.draft, self._faults)
        for name, action in self._actions.items():
            action.setIcon(theme.icon(name))

    # Saving and leaving

    def save(
        self, then: Callable[[OwnTiling], object] = lambda _: None, force: bool = False
    ) -> None:
        """Save the tiling in the gallery once it has passed its review, and hand it to `then`."""
        if self.review is None:
            self._after_review = partial(self.save, then, force)
        elif tiling := self.review.tiling:
            try:
                self.design.save(tiling, self._own, force)
            except FileChangedError:
                self._ask_to_overwrite(then)
                return
            except TessellifeError as error:
                report_failure(self, "The tiling could not be saved.", error)
                return
            self.verdict.setText(f"Saved. “{tiling.title}” is in the gallery of tilings.")
            self._show_controls()
            then(tiling)

    def _ask_to_overwrite(self, then: Callable[[OwnTiling], object]) -> None:
        def save_as_new() -> None:
            self.design.file = None
            self.save(then)

        ask(
            self,
            "This tiling's file was changed by another window or program.",
            "Saving over it would lose those changes.",
            {"Save as New": save_as_new, "Save Anyway": partial(self.save, then, force=True)},
            destructive="Save Anyway",
        )

    def _leave_with(self, request: SignalInstance) -> None:
        """Save the tiling, close the designer, and emit a signal with the tiling."""

        def leave(tiling: OwnTiling) -> None:
            self.accept()
            request.emit(tiling)

        self.save(leave)

    def after_asking(self, then: Callable[[], object]) -> None:
        """Go on, once unsaved work has been saved or given up."""
        if not self.design.is_modified:
            then()
            return
        choices: dict[str, Callable[[], object]] = {"Discard": then}
        reason = "It cannot be saved until its tiles fit."
        if self._may_fit:
            choices = {"Save": lambda: self.save(lambda _: then()), **choices}
            reason = "Saving puts it in the gallery of tilings."
        headline = f"“{clean_title(self.design.draft.title)}” has unsaved changes."
        cannot_save = not self._may_fit
        ask(
            self, headline, reason, choices, "Discard", "Keep Designing", return_cancels=cannot_save
        )

    def reject(self) -> None:
        self.after_asking(self.accept)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.canvas.cancel()
        else:
            super().keyPressEvent(event)
