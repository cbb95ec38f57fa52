"""Tessellife in a Linux user's menu, and as what opens pattern files.

It follows freedesktop.org's specifications: Base Directory, Desktop Entry, Icon Theme, Shared
MIME-info Database, and the one for mimeapps.list.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ...core import TessellifeError
from ...patterns.errors import in_file
from ...patterns.storage.atomic import write_with_folders
from ...resources import FOLDER

NAME = "tessellife"
ENTRY = f"{NAME}.desktop"
MIME_TYPES = {
    "application/x-tessellife": (".tlife", "Tessellife pattern"),
    "application/x-life-rle": (".rle", "Life pattern"),
    "application/x-tessellife-tiling": (".tiling", "Tessellife tiling"),
}
_DEFAULTS = "[Default Applications]"
_CACHES = {
    "mime": ("update-mime-database", "shared-mime-info"),
    "applications": ("update-desktop-database", "desktop-file-utils"),
}
"""For each folder, the program that indexes it, and that program's package."""


def entry_path() -> Path:
    """Where the menu's entry for Tessellife is, or would be."""
    return _data_home() / "applications" / ENTRY


def is_installed() -> bool:
    """Whether the user's menu has an entry for Tessellife."""
    return os.path.lexists(entry_path())


def install() -> list[str]:
    """Write the menu entry, the icon and the file types. Returns warnings for the user."""
    _check_platform()
    for path, contents in _files().items():
        write_with_folders(path, contents)
    _set_defaults(is_default=True)
    return _refresh_caches()


def remove() -> list[str]:
    """Remove the menu entry, the icon and the file types. Returns warnings for the user."""
    _check_platform()
    for path in _files():
        with in_file(path):
            path.unlink(missing_ok=True)
    _set_defaults(is_default=False)
    return _refresh_caches()


def _check_platform() -> None:
    """Raise on Windows and macOS, which have other menus."""
    if sys.platform in ("win32", "darwin"):
        raise TessellifeError("this command is for Linux; Windows and macOS have other menus")


def _base_folder(variable: str, usual: str) -> Path:
    """The folder that an XDG variable names, or the usual one if it is unset or relative."""
    given = Path(os.environ.get(variable, ""))
    return given if given.is_absolute() else Path.home() / usual


def _data_home() -> Path:
    return _base_folder("XDG_DATA_HOME", ".local/share")


def _files() -> dict[Path, bytes]:
    """The contents of each file that `install` writes, by its path."""
    data, icon = _data_home(), f"{NAME}.svg"
    return {
        data / "icons/hicolor/scalable/apps" / icon: (FOLDER / "icons" / icon).read_bytes(),
        data / "mime/packages" / f"{NAME}.xml": _mime_package().encode(),
        entry_path(): os.fsencode(_entry(sys.executable)),
    }


def _entry(python: str) -> str:
    """The text of the desktop entry that starts Tessellife with this Python."""
    # GLib looks for the program before it turns %% into %, so such a path must not come first.
    program = f"env {_quoted(python)}" if "%" in python else _quoted(python)
    fields = {
        "Type": "Application",
        "Name": "Tessellife",
        "Comment": "Explore Conway's Game of Life on any tiling",
        "Icon": NAME,
        "TryExec": python,  # menus hide the entry if the installation is deleted
        "Exec": f"{program} -P -m tessellife.app open %F",
        "Terminal": "false",
        "Categories": "Education;Math;",
        "Keywords": "Life;cellular automata;tiling;",
        "MimeType": "".join(f"{each};" for each in MIME_TYPES),
        "StartupWMClass": "Tessellife",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
    lines = (f"{key}={value.translate(escapes)}\n" for key, value in fields.items())
    return "[Desktop Entry]\n" + "".join(lines)


def _quoted(argument: str) -> str:
    """Quote an argument for a desktop entry's Exec, only if needed: some launchers misread it."""
    if re.fullmatch(r"[\w/.+-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _mime_package() -> str:
    """The XML that declares our file types. A weight above 50 takes .rle from a bitmap format."""
    types = "".join(
        f'  <mime-type type="{name}">\n'
        f"    <comment>{comment}</comment>\n"
        '    <sub-class-of type="text/plain"/>\n'
        f'    <icon name="{NAME}"/>\n'
        f'    <glob pattern="*{suffix}" weight="60"/>\n'
        "  </mime-type>\n"
        for name, (suffix, comment) in MIME_TYPES.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n'
        f"{types}</mime-info>\n"
    )


def _set_defaults(is_default: bool) -> None:
    """Make Tessellife the default for its file types in mimeapps.list, or cease to be.

    Every other line stays as it is.
    """
    path = _base_folder("XDG_CONFIG_HOME", ".config") / "mimeapps.list"
    with in_file(path):
        before = os.fsdecode(path.read_bytes()).splitlines() if path.exists() else []
    lines: list[str] = []
    group, missing = "", list(MIME_TYPES)
    for line in before:
        group = line.strip() if line.lstrip().startswith("[") else group
        key, _, value = (part.strip() for part in line.partition("="))
        if group != _DEFAULTS or key not in missing:
            lines.append(line)
            continue
        missing.remove(key)
        others = [each for each in value.split(";") if each not in ("", ENTRY)]
        if entries := [ENTRY, *others] if is_default else others:
            lines.append(f"{key}={';'.join(entries)};")
    if is_default:
        if _DEFAULTS not in map(str.strip, lines):
            lines.append(_DEFAULTS)
        after = [line.strip() for line in lines].index(_DEFAULTS) + 1
        lines[after:after] = [f"{key}={ENTRY};" for key in missing]
    if lines != before:
        write_with_folders(path, os.fsencode("".join(f"{line}\n" for line in lines)))


def _refresh_caches() -> list[str]:
    """Have the desktop index its file types, entries and icons anew. Returns warnings."""
    warnings = []
    for name, (program, package) in _CACHES.items():
        if not (folder := _data_home() / name).is_dir():
            continue
        if shutil.which(program) is None:
            warnings.append(f"{program} is missing; install {package}, and run this again")
            continue
        done = subprocess.run([program, folder], capture_output=True, text=True, errors="replace")
        if done.returncode:
            warnings.append(f"{program} failed: {' '.join(done.stderr.split())}")
    if (icons := _data_home() / "icons/hicolor").is_dir():
        os.utime(icons)  # which is how desktops learn that an icon has come or gone
    return warnings
