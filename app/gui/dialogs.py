"""Messages, questions, progress bars and the frame of a form."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHeaderView,
    QMessageBox,
    QProgressDialog,
    QSpinBox,
    QTreeView,
    QWidget,
)

from ...core import TessellifeError
from .commands.keys import with_keys
from .jobs import Job
from .widgets import cause_of, column, label

Button = QMessageBox.StandardButton
FileMode = QFileDialog.FileMode
Field = TypeVar("Field", bound=QWidget)


def message_box(
    parent: QWidget, headline: str, explanation: str, buttons: Button = Button.Ok
) -> QMessageBox:
    """Make a plain-text message box, which opens without blocking once the caller returns."""
    box = QMessageBox(
        QMessageBox.Icon.Warning, "Tessellife", f"{headline}\n\n{explanation}", buttons, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Once the caller has named its buttons: a box that is resized as it opens can be misplaced.
    QTimer.singleShot(0, box, box.open)
    return box


def report_failure(parent: QWidget, headline: str, error: Exception) -> None:
    """Say in a message box what could not be done, and why."""
    message_box(parent, headline, cause_of(error))


def ask(
    parent: QWidget,
    headline: str,
    explanation: str,
    choices: Mapping[str, Callable[[], object]],
    destructive: str = "",
    cancel: str = "Cancel",
    return_cancels: bool = False,
) -> QMessageBox:
    """Ask a question, with a button that calls each choice and one that does nothing.

    Return presses the first, unless `return_cancels`. `destructive` names the choice that loses
    something.
    """
    box = message_box(parent, headline, explanation, Button.NoButton)
    roles = QMessageBox.ButtonRole
    for text, choose in choices.items():
        role = roles.DestructiveRole if text == destructive else roles.AcceptRole
        made = box.addButton(text, role)
        # Once the box has gone, as a choice may delete its parent or open the next question.
        made.clicked.connect(partial(_call_soon, parent, choose))
        if box.defaultButton() is None:
            box.setDefaultButton(made)
    box.setEscapeButton(way_out := box.addButton(cancel, roles.RejectRole))
    if return_cancels:
        box.setDefaultButton(way_out)
    return box


def _call_soon(owner: QWidget, function: Callable[[], object], *_: object) -> None:
    """Call a function from the event loop, unless its owner is deleted first."""
    QTimer.singleShot(0, owner, function)


def choose_file_to_write(
    parent: QWidget, title: str, start: Path, kinds: dict[str, str]
) -> Path | None:
    """Ask for a file's name, and before replacing that file. None if the user cancels.

    `kinds` gives a suffix for each description. A name with no suffix gets the chosen one.
    """
    filters = {f"{name} (*{suffix})": suffix for name, suffix in kinds.items()}
    while True:
        dialog = QFileDialog(parent, title, str(start.parent), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(start.name)
        if not (chosen := _chosen_in(dialog)):
            return None
        # The end of a suggested name, such as glider.v2, is no suffix.
        is_bare = chosen[0].name == start.name and chosen[0].suffix not in kinds.values()
        if chosen[0].suffix and not is_bare:
            return chosen[0]  # the dialog has asked about this very name
        # Not the dialog's default suffix: GNOME's adds that only after it has checked the name.
        first = next(iter(kinds.values()))
        start = Path(f"{chosen[0]}{filters.get(dialog.selectedNameFilter(), first)}")
        if not start.exists() or _may_replace(parent, start):
            return start


def _may_replace(parent: QWidget, path: Path) -> bool:
    """Ask whether to replace an existing file, and wait for the answer."""
    headline = f"“{path.name}” already exists."
    box = ask(parent, headline, "Replace it?", {"Replace": lambda: None}, return_cancels=True)
    cancel = box.escapeButton()
    answers, waiting = list[bool](), QEventLoop()
    box.buttonClicked.connect(lambda button: answers.append(button is not cancel))
    box.finished.connect(waiting.quit)
    waiting.exec()
    return any(answers)


def choose_to_read(
    parent: QWidget,
    title: str,
    folder: Path,
    kinds: str = "",
    mode: FileMode = FileMode.ExistingFile,
) -> list[Path]:
    """Ask for existing files or a folder. The answer is empty if the user cancels.

    `kinds` is a list of filters in Qt's form.
    """
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode == FileMode.Directory)
    return _chosen_in(dialog)


def _chosen_in(dialog: QFileDialog) -> list[Path]:
    """Run a file dialog, and return the chosen paths: none if the user cancels."""
    # Only Qt's own dialog, used where the system has none, has this list. It cuts columns off.
    if files := dialog.findChild(QTreeView):
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    return paths


def show_progress(parent: QWidget, job: Job, text: str) -> None:
    """Show a bar with Cancel if a job lasts long enough. The job must report fractions."""
    dialog = QProgressDialog("", "Cancel", 0, 1000, parent, minimumDuration=400)
    dialog.setWindowTitle("Tessellife")
    dialog.setLabel(label(text))
    dialog.setMinimumWidth(360)
    dialog.setValue(0)
    dialog.canceled.connect(job.cancel)
    job.progressed.connect(lambda fraction: dialog.setValue(min(999, int(1000 * fraction))))
    job.ended.connect(dialog.reset)
    job.ended.connect(dialog.deleteLater)


class Form(QDialog):
    """A dialog of fields over OK and Cancel. It stays open if `submit` raises a user's error."""

    def __init__(self, parent: QWidget, title: str, verb: str, note: str = ""):
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(360)
        self.rows = QFormLayout()
        self.note = label(with_keys(note), "note", wrap=True)
        self.note.setVisible(bool(note))
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        buttons = QDialogButtonBox()
        self.go_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.rows, self.note, self.problem, buttons, margin=16, spacing=10))
        self.go_button.setDefault(True)

    def open(self) -> None:
        """Show the form, with the keys in its first field. Qt would give them to the buttons."""
        items = (self.rows.itemAt(n) for n in range(self.rows.count()))
        for widget in (item.widget() for item in items if item):
            if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        super().open()

    def submit(self) -> None:
        """Act on what was entered, or raise a `TessellifeError` that says what is wrong with it."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit()
        except TessellifeError as error:
            self.show_problem(error)
            return
        super().accept()

    def show_problem(self, error: Exception) -> None:
        """Show an error below the fields."""
        self.problem.setText(cause_of(error))
        self.problem.show()
        # Qt does not make room for wrapped text by itself.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def add(self, name: str, field: Field) -> Field:
        """Put a field in a new row, beside its name."""
        self.rows.addRow(name, field)
        return field

    def add_number(self, name: str, value: int, low: int, high: int, suffix: str = "") -> QSpinBox:
        """Add a row with a field for a whole number from `low` to `high`."""
        return self.add(name, QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix))

    def add_choice(self, name: str, options: list[str]) -> QComboBox:
        """Add a row with a drop-down list."""
        field = self.add(name, QComboBox())
        field.addItems(options)
        return field
