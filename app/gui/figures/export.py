"""The commands that make figures of the open patterns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtGui import QGuiApplication, QImage

from ....core import Pattern
from ....core.analysis.verdicts import Oscillator, Spaceship, Verdict
from ...figures.depictions.table import depiction_of
from ...figures.formats import FORMATS, Drawn
from ...figures.options import LONGEST_PERIOD_SHOWN, Options
from ...figures.request import Request
from ...figures.subjects import CensusObject, Source, Subject
from ...searches.kinds.soups import CensusSummary
from ...views.frame import Frame
from ..dialogs import report_failure, show_progress
from ..documents.pane import Pane
from ..documents.workspace import Workspace
from ..jobs import Job
from ..settings import Settings
from .form import FigureForm, Offer, remembered_look


class FigureExporter:
    """Carries out Copy Image, and the commands that open the Export Figure form."""

    def __init__(
        self, workspace: Workspace, settings: Settings, census: Callable[[], CensusSummary | None]
    ):
        """`census` gives the one that the Search tab shows."""
        self._workspace, self._settings, self._census = workspace, settings, census
        self._typed: WeakKeyDictionary[Pane, dict[str, object]] = WeakKeyDictionary()
        """The generations, labels and caption that were typed for each pane, and suit no other."""

    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "figure": self.ask_for_figure,
            "animation": partial(self.ask_for_figure, "gif", "Export Animation"),
            "model": partial(self.ask_for_figure, "stl", "Export for a 3D Printer"),
            "web page": partial(self.ask_for_figure, "html", "Share as a Web Page"),
            "copy image": self.copy_image,
        }

    def ask_for_figure(self, file_format: str = "", title: str = "") -> None:
        """Open the Export Figure form on the selection, or else the whole pattern."""
        pane = self._workspace.pane
        open_form = partial(self._open_form, pane, file_format, title)
        pane.editor.with_selection(open_form, is_credited=True)

    def copy_image(self) -> None:
        """Put a picture of the selection or the pattern on the clipboard, in the last colours."""
        look, own = remembered_look(self._settings.figure), self._workspace.shared.own_library
        pane = self._workspace.pane
        pane.editor.with_selection(
            lambda shown: self._copy(Request([shown], False, own), _on_screen(pane, shown, look))
        )

    def _open_form(self, pane: Pane, file_format: str, title: str, pattern: Pattern) -> None:
        def named(shown: Pattern) -> Pattern:
            if pane.simulation.path and not shown.name:
                return shown.changed(name=pane.saver.suggested_path("").name)
            return shown

        workspace, offers, pattern = self._workspace, dict[str, Offer](), named(pattern)
        if pane.editor.selector.selection:
            offers["The selection"] = lambda then: then(pattern)
        offers["The whole pattern"] = lambda then: pane.simulation.ask(
            lambda document: document.universe.snapshot(), lambda whole: then(named(whole))
        )
        if len(workspace.panes) > 1:
            offers["All open tabs"] = self._gather_tabs
        if (census := self._census()) and census.rows:
            offers["The Search tab’s census"] = lambda then: then(_objects_of(census))
        form = FigureForm(
            workspace.window(),
            Request([pattern], False, workspace.shared.own_library),
            pane.saver.suggested_path(""),
            _short_period(pane.verdict.verdict),
            offers,
            _on_screen(pane, pattern, Options()),
        )
        form.remember_in(self._settings.figure, self._typed.setdefault(pane, {}))
        if file_format:
            form.choose_format(file_format, title)
        form.export_requested.connect(self._export)
        form.copy_requested.connect(partial(self._copy, then=form.show_copied))
        form.open()

    def _gather_tabs(self, then: Callable[[list[Source]], object]) -> None:
        """Collect every pane's pattern from its own thread, and hand them to `then` in order."""
        panes = self._workspace.panes
        answers: dict[Pane, Subject] = {}

        def note(pane: Pane, pattern: Pattern) -> None:
            path = pane.simulation.path
            answers[pane] = Subject(pattern, pattern.name or (path.stem if path else ""))
            if len(answers) == len(panes):
                then([answers[each] for each in panes])

        for pane in panes:
            pane.simulation.ask(lambda document: document.universe.snapshot(), partial(note, pane))

    def _export(self, request: Request, options: Options, path: Path) -> None:
        """Write a figure in a background process."""
        job = Job(partial(request.write, path, options), in_process=True)
        noun = {".html": "web page", ".stl": "model"}.get(path.suffix.lower(), "figure")

        def tell(summary: str) -> None:
            ending = f": {summary}" if noun == "model" else ""
            self._workspace.banner.hint(f"The {noun} is in {path.name}{ending}.")

        job.succeeded.connect(tell)
        self._start(job, f"Drawing {path.name}…", f"The {noun} was not written.")

    def _copy(
        self, request: Request, options: Options, then: Callable[[], object] | None = None
    ) -> None:
        """Draw a PNG in the background, and put it on the clipboard."""

        def put(drawn: Drawn) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(drawn.data))
            self._workspace.banner.hint("The image is on the clipboard.")

        job = Job(partial(request.draw, FORMATS["png"], options), not request.is_quick)
        job.succeeded.connect(put)
        if then is not None:
            job.succeeded.connect(then)
        self._start(job, "Drawing the image…", "The image was not copied.")

    def _start(self, job: Job, activity: str, failure: str) -> None:
        """Start a job with a progress dialog, and with a headline for its failure."""
        window = self._workspace.window()
        show_progress(window, job, activity)
        job.start(failed=partial(report_failure, window, failure))


def _on_screen(pane: Pane, pattern: Pattern, options: Options) -> Options:
    """Some options, with what a figure of a pattern takes over from a pane's picture."""
    frame = pane.simulation.frame or Frame(pattern, pane.canvas.camera)
    return depiction_of(pattern, options).as_on_screen(replace(frame, camera=pane.canvas.camera))


def _short_period(verdict: Verdict | None) -> int:
    """An oscillator's or spaceship's period if a page can hold its phases, or else 1."""
    period = verdict.period if isinstance(verdict, Oscillator | Spaceship) else None
    return period if period and period <= LONGEST_PERIOD_SHOWN else 1


def _objects_of(census: CensusSummary) -> list[Source]:
    """A census's objects as the sources of a plate, the commonest first."""
    rows = sorted(census.rows, key=lambda row: -row.occurrences)
    return [CensusObject(row, census.recipe.rule) for row in rows]
