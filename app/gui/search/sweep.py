"""A density sweep as a plot that fills in while it runs."""

from functools import partial

from ...figures.plots.plot import PLOT_FORMATS
from ...searches.kinds.sweep import unsettled_in_words
from ...searches.kinds.sweep_files import sweep_plot, write_rows
from ...searches.presenter import Summary
from ..panels.chart import Chart
from ..widgets import button, column, row
from .page import PageContext, SearchPage, Sheet


class SweepPage(SearchPage):
    def __init__(self, context: PageContext):
        super().__init__(context)
        self.chart, self.large_chart = Chart("Density sweep"), Chart("Density sweep")
        self.sheet = Sheet(self, "Density Sweep", (900, 560), self.large_chart)
        self.enlarge = self.sheet.opener("Enlarge", "Show the plot in a window of its own")
        self.export = button(
            "Export…", "Save the plot as PNG, SVG or PDF, or its table as CSV or JSON"
        )
        self.export.clicked.connect(self._choose_file)
        self.setLayout(layout := column(self.note, self.warning, self.resume))
        layout.addWidget(self.chart, 1)
        layout.addLayout(row(self.enlarge, self.export))
        self.clear()

    def warning_text(self, summary: Summary) -> str:
        return f"{summary.notice} {unsettled_in_words(summary.rows)}".strip()

    def show_results(self) -> None:
        plot = sweep_plot(self.summary.rows, self.summary.search.size) if self.summary else None
        self.sheet.heading.setText(self.summary.heading if self.summary else "")
        for chart in self.chart, self.large_chart:
            chart.show_plot(plot)

    def show_controls(self) -> None:
        super().show_controls()
        self.enlarge.setEnabled(self.summary is not None)
        self.export.setEnabled(self.summary is not None)

    def _choose_file(self) -> None:
        """Ask for a file's name, and save the sweep there as a plot or a table."""
        kinds = {"PNG picture": ".png", **PLOT_FORMATS, "CSV table": ".csv", "JSON table": ".json"}
        if summary := self.summary:
            self.export_file("sweep", kinds, partial(write_rows, summary.rows, summary.search.size))
