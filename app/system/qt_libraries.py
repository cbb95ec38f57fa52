"""Saying what Linux lacks before Qt starts, since Qt itself would abort the process."""

import ctypes
import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...core import TessellifeError


class Library(NamedTuple):
    """A shared library that Qt needs, and the packages that provide it."""

    file: str
    debian: str
    fedora: str


_ALWAYS = (
    Library("libEGL.so.1", "libegl1", "mesa-libEGL"),
    Library("libGL.so.1", "libgl1", "mesa-libGL"),
    Library("libX11.so.6", "libx11-6", "libX11"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "libzstd"),
)
_FOR_PLATFORM = {
    "xcb": (
        Library("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb"),
        Library("libxcb.so.1", "libxcb1", "libxcb"),
        Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
        Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
        Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
        Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
        Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
        Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
        Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
        Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
        Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
        Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
        Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
        Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
        Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
        Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ),
    "wayland": (
        Library("libwayland-client.so.0", "libwayland-client0", "libwayland-client"),
        Library("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor"),
    ),
}


def require_qt(needs_display: bool) -> None:
    """Raise a `TessellifeError` that says what to mend if Qt could not start. Loads no Qt."""
    if sys.platform != "linux" or not _uses_system_libraries():
        return
    platforms = _platforms_with_a_display() if needs_display else ["offscreen"]
    if not platforms:
        raise TessellifeError(
            "there is no display to open a window on; start this from a desktop or through "
            "`ssh -X`, or see `tessellife --help` for commands that need none"
        )
    # Qt takes the first platform that starts, so one whole set of libraries is enough.
    missing = min((_missing_for(platform) for platform in platforms), key=len)
    if missing:
        debian = " ".join(dict.fromkeys(library.debian for library in missing))
        fedora = " ".join(dict.fromkeys(library.fedora for library in missing))
        raise TessellifeError(
            "Qt needs libraries that this system lacks. "
            f"On Debian or Ubuntu: sudo apt install {debian}; on Fedora: sudo dnf install {fedora}"
        )
    if platforms == ["xcb"] and not _x_server_answers(os.environ["DISPLAY"]):
        raise TessellifeError(
            f"the display {os.environ['DISPLAY']!r} does not answer; check the DISPLAY variable"
        )


def _uses_system_libraries() -> bool:
    """Whether Qt is the one in PySide6's wheel. One from conda or Nix brings its own libraries."""
    spec = importlib.util.find_spec("PySide6")
    return bool(spec and spec.origin and (Path(spec.origin).parent / "Qt" / "lib").is_dir())


def _platforms_with_a_display() -> list[str]:
    """Those of the platforms that Qt would try which have somewhere to draw."""
    asked = (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").lower().split(";")
    names = [entry.partition(":")[0].removesuffix("-egl") for entry in asked if entry]
    wayland = Path(
        os.environ.get("XDG_RUNTIME_DIR", "/"), os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    )
    has_display = {
        "xcb": bool(os.environ.get("DISPLAY")),
        "wayland": "WAYLAND_SOCKET" in os.environ or os.access(wayland, os.F_OK),
    }
    return [name for name in names if has_display.get(name, True)]


def _missing_for(platform: str) -> list[Library]:
    """The libraries that a Qt platform needs and this system cannot load."""
    needed = (*_ALWAYS, *_FOR_PLATFORM.get(platform, ()))
    return [library for library in needed if not _loads(library.file)]


def _loads(file: str) -> bool:
    """Whether the shared library of this name can be loaded."""
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


@cache
def _x_server_answers(display: str) -> bool:
    """Whether an X display accepts a connection.

    The connection stays open: a server whose last client leaves resets, and may refuse Qt.
    """
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
    return not xcb.xcb_connection_has_error(connection)
