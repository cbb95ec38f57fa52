"""Works the real window with mouse and keys."""

import os

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from tessellife.app.gui.panels.universe.tiling_gallery import TilingGallery
from tessellife.app.gui.window import MainWindow
from tessellife.patterns import load

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PATIENCE = int(os.environ.get("TESSELLIFE_TEST_PATIENCE", 120_000))
"""Milliseconds: enough for a first compilation on a busy machine."""


class Driver:
    def __init__(self, qtbot, home, **options):
        self.qtbot = qtbot
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.window = MainWindow(home, **options)
        self.workspace, self.opener = self.window.workspace, self.window.opener
        self.window.resize(1300, 740)
        self.window.show()
        self.settle()

    pane = property(lambda self: self.workspace.pane)
    canvas = property(lambda self: self.pane.canvas)
    simulation = property(lambda self: self.pane.simulation)
    editor = property(lambda self: self.pane.editor)

    def finish(self):
        self.window.shut_down()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def wait_until_saved(self, path, generation):
        """Wait for a file to hold a generation. Windows may deny a read during the save."""
        self.wait_until(lambda: not self.pane.saver.is_busy and load(path).generation == generation)

    def settle(self):
        """Wait until the picture shows every command, in the present view."""
        self.wait_until(
            lambda: all(
                pane.simulation.is_up_to_date and pane.simulation.frame.camera == pane.canvas.camera
                for pane in self.workspace.tab.panes
            )
        )
        return self.simulation.frame

    def frame(self):
        """The newest, once the current pane has one."""
        self.wait_until(lambda: self.simulation.frame)
        return self.simulation.frame

    def pattern(self):
        """The whole universe, as the worker has it."""
        answers = []
        self.simulation.ask(lambda document: document.universe.snapshot(), answers.append)
        self.wait_until(lambda: answers)
        return answers[0]

    def live(self):
        return set(map(tuple, self.pattern().cells.tolist()))

    def show(self, pattern):
        self.opener.open_pattern(pattern)
        self.settle()

    def open(self, path):
        self.opener.open(path)
        self.wait_until(lambda: self.simulation.path == path)
        self.settle()

    def save_to(self, path):
        self.pane.saver.save_to(path)
        self.wait_until(lambda: not self.pane.saver.is_busy)
        self.settle()

    def choose(self, submenu, text):
        """The entry of a submenu that begins with this text."""
        menu = self.window.commands.menus[submenu]
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(text)).trigger()

    def titles(self):
        return [self.workspace.tabText(n) for n in range(self.workspace.count())]

    def keys(self, *sequences):
        for sequence in sequences:
            self.window.activateWindow()
            self.wait_until(self.window.isActiveWindow)
            QTest.keySequence(QApplication.focusWidget() or self.canvas, QKeySequence(sequence))
            if not self.simulation.view_settings.follow and self.window.isVisible():
                self.settle()

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def mouse(self, kind, point, button=LEFT, held=LEFT):
        """An event at a point of the plane, which may fall between whole pixels."""
        pixel = QPointF(*self.canvas.camera.to_pixels(np.array(point, float)))
        event = QMouseEvent(kind, pixel, pixel, button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.canvas.viewport(), event)

    def hover(self, point):
        self.mouse(QEvent.Type.MouseMove, point, NO_BUTTON, NO_BUTTON)

    def stroke(self, *points):
        self.mouse(QEvent.Type.MouseButtonPress, points[0])
        for point in points[1:]:
            self.mouse(QEvent.Type.MouseMove, point, NO_BUTTON)
        self.mouse(QEvent.Type.MouseButtonRelease, points[-1], held=NO_BUTTON)

    def stroke_pixels(self, *pixels, keys=Qt.KeyboardModifier.NoModifier):
        for kind, pixel, changed, held in (
            (QEvent.Type.MouseButtonPress, pixels[0], LEFT, LEFT),
            *((QEvent.Type.MouseMove, each, NO_BUTTON, LEFT) for each in pixels[1:]),
            (QEvent.Type.MouseButtonRelease, pixels[-1], LEFT, NO_BUTTON),
        ):
            event = QMouseEvent(kind, QPointF(*pixel), QPointF(*pixel), changed, held, keys)
            QApplication.sendEvent(self.canvas.viewport(), event)
        self.settle()

    def click_cells(self, *cells):
        for centre in self.simulation.setup.tiling.centres(np.array(cells)):
            self.stroke(centre)
        self.settle()

    def wheel(self, point, notches):
        pixel = QPointF(*self.canvas.camera.to_pixels(np.array(point, float)))
        event = QWheelEvent(
            pixel, pixel, QPoint(), QPoint(0, 120 * notches), NO_BUTTON,
            Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
        )  # fmt: skip
        QApplication.sendEvent(self.canvas.viewport(), event)

    def colour_at(self, point):
        """What the screen shows at a point of the plane."""
        image = self.canvas.viewport().grab().toImage()
        x, y = self.canvas.camera.to_pixels(np.array(point, float)) * image.devicePixelRatio()
        return image.pixel(int(x), int(y))

    def choose_tiling(self, name):
        QTest.mouseClick(self.tiling_gallery().cards[name], LEFT)

    def tiling_gallery(self):
        QTest.mouseClick(self.window.universe_panel.tilings, LEFT)
        return self.dialog(TilingGallery)

    def dialog(self, kind=QMessageBox):
        def showing():
            return [found for found in self.window.findChildren(kind) if found.isVisible()]

        self.wait_until(showing)
        return showing()[-1]

    def answer(self, text):
        """Press a message's button, and return what the message said."""
        box = self.dialog()
        said = box.text()
        QTest.mouseClick(next(b for b in box.buttons() if b.text().replace("&", "") == text), LEFT)
        QApplication.processEvents()
        return said

    def will_name_file(self, path):
        """Type a path into the file dialog that opens next."""

        def type_it():
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, QFileDialog):
                QTimer.singleShot(10, type_it)
                return
            dialog.findChild(QLineEdit).setText(str(path))
            dialog.accept()

        QTimer.singleShot(0, type_it)
