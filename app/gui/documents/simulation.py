"""The GUI thread's handle on the worker, and on the thread that turns its frames into pictures."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ....core import Pattern
from ....patterns.storage.known_file import KnownFile
from ...background.processes import Cancelled
from ...background.warm_up import Exercise, load_or_compile, prepare, unloaded_painter
from ...background.worker import Command, ViewSettings, Worker
from ...document.document import Document, Source, blank_of
from ...views.colours.palette import Colours, Palette
from ...views.frame import Frame
from ...views.table import view_of
from ...views.view import Extent
from ..jobs import Job
from ..sketching import pixels_of

UNTITLED = "Untitled"

Value = TypeVar("Value")


class RenderedFrame(NamedTuple):
    """A frame together with its picture."""

    frame: Frame
    image: QImage
    pixels: Colours
    """The image's memory, which must outlive it."""


def picture_of(frame: Frame, pixels: Colours) -> RenderedFrame:
    """Wrap a frame's pixels in an image for Qt, without copying them."""
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(frame.camera.pixel_ratio)
    return RenderedFrame(frame, image, pixels)


class _Newest(Generic[Value]):
    """A mailbox of one: a value that was not taken in time is dropped, never queued."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._value: Value | None = None

    def put(self, value: Value) -> bool:
        """Replace the value. Returns whether the box was empty, so that its reader needs waking."""
        with self._lock:
            was_empty, self._value = self._value is None, value
        return was_empty

    def take(self) -> Value | None:
        """Empty the box, and return its value or None."""
        with self._lock:
            value, self._value = self._value, None
        return value


class Simulation(QObject):
    """The window's handle on one document: it sends commands, and holds the newest picture."""

    picture_changed = Signal()
    setup_changed = Signal()
    """The tiling, rule, bounds or description is different."""
    running_changed = Signal()
    title_changed = Signal()
    """The title, or whether there is unsaved work."""
    opened = Signal(object)
    """The pattern has loaded. With its extent."""
    not_opened = Signal(object)
    failed = Signal(object)
    ended = Signal()
    """Both threads have ended, after `stop`."""
    _posted = Signal(object)
    _finished = Signal()

    def __init__(
        self,
        parent: QObject,
        source: Source,
        palette: Palette,
        memory_limit: int,
        kernels_loaded: threading.Event,
    ):
        super().__init__(parent)
        pattern = source.contents.pattern
        self.setup = blank_of(pattern)
        """The open pattern without its cells."""
        self.file = source.file
        self.is_modified = source.is_unsaved
        self.is_loading = not pattern.is_empty
        """Whether there are cells to wait for, before the view can be put on them."""
        self.picture: RenderedFrame | None = None
        self.is_running = False
        self.view = view_of(pattern.tiling)
        self.view_settings = ViewSettings(self.view.first_camera)
        self.palette = palette
        self._frames: _Newest[Frame] = _Newest()
        self._pictures: _Newest[RenderedFrame] = _Newest()
        self._frame_waits = threading.Event()
        self._stopping = False
        self._posted.connect(self._call)
        self._finished.connect(self._end)
        self._worker = Worker(
            source, self.view_settings, self._take_frame, self._report, kernels_loaded, memory_limit
        )
        self._kernels_loaded = kernels_loaded
        self._unloaded = unloaded_painter(pattern.tiling)
        self._is_compiling = False
        """Whether a job is getting the kernels that only this space's painter needs."""
        self._painter: threading.Thread | None = None
        self._opening = self.ask(lambda document: self.view.first_extent(pattern), self._announce)

    def start(self) -> None:
        """Start the painter's thread, which starts the worker."""
        self._painter = threading.Thread(
            target=self._paint_frames, name="tessellife-painter", daemon=True
        )
        self._painter.start()

    def _announce(self, extent: Extent | None) -> None:
        """Emit `opened`, now that the pattern has loaded."""
        self.opened.emit(extent)
        self.is_loading = False

    def stop(self) -> None:
        """Ask both threads to end, without waiting for them."""
        self._stopping = True
        self._worker.stop()
        self._frame_waits.set()

    def _end(self) -> None:
        """Wait for the last of the threads, and emit `ended`."""
        self.wait()
        self.ended.emit()

    def release(self) -> None:
        """Give back the pattern's memory, without waiting for the garbage collector."""
        self.picture = self._worker.document = None

    def wait(self) -> None:
        """Block until both threads have ended, after `stop`."""
        if self._painter is not None:
            self._painter.join()

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.setup.name or UNTITLED

    @property
    def is_untouched(self) -> bool:
        """Whether the document is known, without asking the worker, to be just as it opened."""
        return self.commands_sent == self._opening and not self.is_modified

    @property
    def commands_sent(self) -> int:
        return self._worker.commands_sent

    @property
    def frame(self) -> Frame | None:
        """The frame on screen, or None before the first."""
        return self.picture.frame if self.picture else None

    @property
    def is_up_to_date(self) -> bool:
        """Whether the picture shows the outcome of every command sent."""
        frame = self.frame
        return (
            frame is not None and frame.commands_done == self.commands_sent and frame.goal is None
        )

    @property
    def overdue_frame(self) -> Frame | None:
        """The frame on screen, if a run or a command should soon replace it."""
        return self.frame if self.is_running or not self.is_up_to_date else None

    def send(self, command: Command) -> int:
        """Queue a command for the worker. Returns its number, which `commands_done` will reach."""
        self._worker.send(command)
        return self.commands_sent

    def ask(self, question: Callable[[Document], Value], then: Callable[[Value], object]) -> int:
        """Run `question` on the worker, and hand its result to `then` on the GUI thread.

        Returns the command's number, as `send` does.
        """

        def answer(document: Document) -> None:
            value = question(document)
            self._posted.emit(lambda: then(value))

        return self.send(answer)

    def ask_extent(self, then: Callable[[Extent | None], object]) -> None:
        """Find where the whole pattern lies."""
        self.ask(lambda document: self.view.extent(document.universe.snapshot()), then)

    def set_running(self, running: bool) -> None:
        self.send(Document.run if running else Document.pause)
        self._show_running(running)

    def watch(self, **changes: Any) -> None:
        """Change some of the view settings, and get a new picture."""
        self.view_settings = replace(self.view_settings, **changes)
        self._worker.set_view(self.view_settings)

    def set_palette(self, palette: Palette) -> None:
        self.palette = palette
        self.watch()

    def show_file(self, file: KnownFile | None) -> None:
        """Note that the document has been saved, reloaded or parted from its file."""
        self.file = file
        self.title_changed.emit()

    def _call(self, function: Callable[[], object]) -> None:
        """Run a function that another thread has posted, unless the document is closing."""
        if not self._stopping:
            function()

    def _report(self, error: Exception) -> None:
        """Pass an error from another thread to the GUI's, as `not_opened` or `failed`."""
        signal = self.not_opened if self._worker.has_failed else self.failed
        self._posted.emit(lambda: signal.emit(error))

    def _take_frame(self, frame: Frame) -> None:
        """Hand the worker's new frame to the painter's thread."""
        self._frames.put(frame)
        self._frame_waits.set()

    def _paint_frames(self) -> None:
        """Run the painter's thread: start the worker, and draw its newest frame until stopped."""
        painter = cache(self.view.painter)  # made late, since that loads numba
        with suppress(Cancelled, Exception):  # the worker will meet any fault, and report it
            prepare(self.setup.tiling, self._check_stop)
        if not self._stopping:
            self._worker.start()
        while not self._stopping and self._frame_waits.wait():
            self._frame_waits.clear()
            if (frame := self._frames.take()) is None:
                continue
            try:
                pixels = self._draft(frame)
                if pixels is None:
                    pixels = painter().render(frame, self.palette)
            except Exception as error:  # the next frame may well succeed
                self._report(error)
                continue
            if self._pictures.put(picture_of(frame, pixels)):
                self._posted.emit(self._show_picture)
        if self._worker.is_alive():
            self._worker.join()
        self._finished.emit()

    def _check_stop(self, share_done: float) -> None:
        if self._stopping:
            raise Cancelled

    def _draft(self, frame: Frame) -> Colours | None:
        """A picture that needs no kernel, or else None once the kernels are loaded."""
        is_loaded = self._kernels_loaded.is_set()
        if is_loaded and self._unloaded:
            # Not on this thread, since loading waits for whatever any other is compiling.
            exercise, self._unloaded, self._is_compiling = self._unloaded, None, True
            self._posted.emit(partial(self._compile, exercise))
        is_early = self._is_compiling or not is_loaded
        if is_early and (sketch := self.view.draft(frame, self.palette)):
            return pixels_of(sketch, self.palette.void)
        self._kernels_loaded.wait()
        return None

    def _compile(self, exercise: Exercise) -> None:
        """Load or compile the painter's kernels. If that fails, painting meets the fault itself."""

        def paint(_: object) -> None:
            self._is_compiling = False
            self.watch()

        Job(partial(load_or_compile, exercise)).start(self, paint, paint)

    def _show_picture(self) -> None:
        """Take the newest picture, and emit a signal for each thing that it shows has changed."""
        picture = self._pictures.take()
        if picture is None:
            return
        self.picture = picture
        if self.is_up_to_date:
            self._show_setup(picture.frame.pattern)
            self._show_running(picture.frame.speed is not None)
        if picture.frame.is_modified != self.is_modified:
            self.is_modified = picture.frame.is_modified
            self.title_changed.emit()
        self.picture_changed.emit()

    def _show_setup(self, pattern: Pattern) -> None:
        """Note a pattern's rule, bounds and description, and signal if they have changed."""
        setup = blank_of(pattern)
        if setup != self.setup:
            self.setup = setup
            self.setup_changed.emit()
            self.title_changed.emit()

    def _show_running(self, running: bool) -> None:
        """Note whether the pattern is running, and signal if that has changed."""
        if running != self.is_running:
            self.is_running = running
            self.running_changed.emit()
