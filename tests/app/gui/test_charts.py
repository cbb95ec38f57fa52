import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from tessellife.app.figures.plots.graphs import Series
from tessellife.app.gui.panels.chart import BarChart, PopulationChart


@pytest.mark.parametrize("font_pixels", [12, 20])
def test_pointing_at_a_bar_tells_its_count_in_any_size_of_font(qtbot, font_pixels):
    chart = BarChart("Period", "soups")
    qtbot.addWidget(chart)
    chart.setStyleSheet(f"font-size: {font_pixels}px")
    chart.show_bars([("1", 0), ("2", 1200), ("3", 0)])
    chart.show()
    across, up = chart.axes
    at = QPoint(round(across.place(1)), round(up.place(600)))
    QTest.mouseMove(chart, at)
    qtbot.waitUntil(lambda: QToolTip.text() == "2: 1,200 soups")
    image = chart.grab().toImage()
    assert image.pixel(at) != image.pixel(round(across.place(0)), at.y())


def test_a_population_beyond_any_float_is_plotted_and_exported(qtbot, tmp_path):
    chart = PopulationChart("Population")
    qtbot.addWidget(chart)
    chart.show_series([Series([0, 10**200], [5, 10**400], "Life")], (), 0)
    assert not chart.grab().isNull()
    chart.export(tmp_path / "vast.svg")
    qtbot.waitUntil((tmp_path / "vast.svg").exists, timeout=60_000)
    assert ">10⁴⁰⁰<" in (tmp_path / "vast.svg").read_text("utf-8")
