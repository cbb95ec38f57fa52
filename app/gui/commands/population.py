"""The population plot, and its export."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ....patterns.storage.atomic import write_atomically
from ....patterns.storage.spreadsheet import spell_csv
from ...document.document import Document
from ...figures.plots.graphs import Series
from ...figures.plots.plot import PLOT_FORMATS
from ..dialogs import choose_file_to_write
from ..documents.compare.comparison import Comparison
from ..documents.workspace import Workspace
from ..jobs import Job
from ..panels.chart import PopulationChart
from ..settings import Settings
from ..widgets import Dock, button, row


class PlotDock(Dock):
    """The population plot's dock. Each comparison shows it or not; other tabs share one choice."""

    def __init__(self, panel: QWidget, workspace: Workspace, settings: Settings):
        super().__init__("Population", panel)
        self._workspace, self._settings = workspace, settings
        workspace.pane_changed.connect(self.show_if_wanted)
        self.toggleViewAction().triggered.connect(self._choose)  # in Qt's menu on the toolbar

    @property
    def _chooser(self) -> Comparison | Settings:
        return tab if isinstance(tab := self._workspace.tab, Comparison) else self._settings

    def show_if_wanted(self) -> None:
        self.setVisible(bool(self._chooser.shows_plot))

    def restore(self) -> None:
        """Show it as it was left, once the window's layout has been restored."""
        if self._settings.shows_plot is None:
            self._settings.shows_plot = not self.isHidden()
        self.show_if_wanted()

    def switch(self) -> None:
        self._choose(self.isHidden())

    def _choose(self, is_wanted: bool) -> None:
        self._chooser.shows_plot = is_wanted
        self.show_if_wanted()


class PopulationPanel(QWidget):
    """The population plot, with a line for each pane of the current tab, and its Export button."""

    def __init__(self, workspace: Workspace):
        super().__init__()
        self._workspace = workspace
        self.plot = PopulationChart("Population by generation")
        export = button("Export…", "Save the populations as CSV, or the plot as SVG, PDF or PNG")
        export.clicked.connect(self.export)
        self.setLayout(layout := row(self.plot, export, stretch=self.plot))
        layout.setContentsMargins(0, 4, 10, 0)
        self.setFixedHeight(140)
        workspace.picture_changed.connect(self._show_frames)

    def _show_frames(self) -> None:
        """Plot the populations in the newest frame of each pane."""
        workspace = self._workspace
        tab, is_comparing = workspace.tab, len(workspace.tab.panes) > 1
        series = [
            Series(*frame.plot, tab.caption_of(pane) if is_comparing else "", tab.colour_of(pane))
            for pane in tab.panes
            if (frame := pane.simulation.frame)
        ]
        if current := workspace.pane.simulation.frame:
            self.plot.show_series(series, current.marks, current.pattern.generation)
        else:
            self.plot.show_series(series, (), None)

    def export(self) -> None:
        """Ask for a file, and write the plot or the table of populations, as its suffix says."""
        start = self._workspace.pane.saver.suggested_path("-population")
        kinds = {"CSV table": ".csv", **PLOT_FORMATS}
        if path := choose_file_to_write(self, "Export Population", start, kinds):
            is_drawing = path.suffix.lower() in PLOT_FORMATS.values()
            (self.plot.export if is_drawing else self._export_table)(path)

    def _export_table(self, path: Path) -> None:
        """Gather each pane's populations from its worker, and write them as CSV."""
        workspace, tab = self._workspace, self._workspace.tab
        titles = ["population"]
        if len(tab.panes) > 1:
            titles = [f"{n}: {tab.caption_of(pane)}" for n, pane in enumerate(tab.panes, 1)]
            titles = [f"population {title}" for title in titles]
        columns: dict[str, dict[int, int] | None] = dict.fromkeys(titles)

        def collect(title: str, samples: dict[int, int]) -> None:
            columns[title] = samples
            whole = {name: each for name, each in columns.items() if each is not None}
            if len(whole) == len(columns):
                job = Job(lambda progress: _write_samples(whole, path))
                job.start(failed=workspace.banner.complain)

        for title, pane in zip(titles, tab.panes, strict=True):
            pane.simulation.ask(_samples, partial(collect, title))


def _samples(document: Document) -> dict[int, int]:
    """The populations that a document's run has recorded, by generation."""
    timeline = document.playback.timeline
    return dict(zip(timeline.generations, timeline.populations, strict=True))


def _write_samples(columns: dict[str, dict[int, int]], path: Path) -> None:
    """Write CSV with a row for each generation, and these named columns of populations."""
    records = (
        {"generation": generation} | {name: each.get(generation) for name, each in columns.items()}
        for generation in sorted(set().union(*columns.values()))
    )
    write_atomically(path, spell_csv(("generation", *columns), records).encode())
