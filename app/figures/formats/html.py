"""A web page that plays a run. It is one file, which holds the player of `resources/player`."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template

import msgspec

from ....core import Pattern
from ....core.progress import Progress, part_of
from ....patterns.formats import writer_for
from ....resources import FOLDER
from ...document.comparing import rule_title
from ...views.colours.palette import read_theme
from ..depictions.table import depiction_of
from ..film import PAGE_THEMES
from ..lettering import printable
from ..options import FigureError, Options
from ..playing import played_phases


def write(pattern: Pattern, options: Options, progress: Progress) -> tuple[bytes, str]:
    """The bytes of a page that plays a pattern and offers it to download, and a few words on it."""
    if options.layers:
        raise FigureError("layers go side by side only in SVG, PDF, PNG and GIF")
    phases = played_phases(pattern, options, part_of(progress, 0, 0.6))
    pattern = phases.pattern
    film = depiction_of(pattern, options).film(phases, part_of(progress, 0.6, 1))
    stages = ["turntable.js"] * bool(film.depth) + ["disc.js"] * bool(film.disc)
    scripts = ["film.js", "stage.js", *stages, "player.js"]
    script = "\n".join(['"use strict";', *map(_read, scripts)])
    words = {
        "title": pattern.name or options.caption or "Untitled pattern",
        "facts": _facts(pattern),
        "drag": "turn" if film.depth else "move",
        "caption": options.caption if pattern.name else "",
        "comments": pattern.comments,
        "file_name": (re.sub(r"\W+", "-", pattern.name)[:60].strip("-") or "pattern") + ".tlife",
    }
    page = Template(_read("page.html")).substitute(
        {place: escape(printable(text)) for place, text in words.items()},
        style="\n".join([*map(_colours, PAGE_THEMES), _read("style.css")]),
        script=script,
        digest=_base64(sha256(script.encode()).digest()),  # the browser runs no other script
        film=_base64(gzip.compress(msgspec.json.encode(film), 6, mtime=0)),
        tlife=_base64(b"".join(writer_for(".tlife")(pattern))),
    )
    data = page.encode()
    return data, f"{len(data) / 1000:,.0f} kB, {phases.in_words(is_animated=True)}"


def _facts(pattern: Pattern) -> str:
    """The line under the name: author, tiling, rule and bounds."""
    rule, title = str(pattern.rule), rule_title(pattern.rule)
    facts = [
        pattern.author and f"By {pattern.author}",
        pattern.tiling.title,
        rule if title == rule else f"{title} ({rule})",
        str(pattern.bounds or ""),
    ]
    return " · ".join(filter(None, facts))


def _colours(theme: str) -> str:
    """A theme's colours for the window, as CSS."""
    colours = "".join(f"--{name}: {value}; " for name, value in read_theme(theme)["window"].items())
    return f'[data-theme="{theme}"] {{ color-scheme: {theme}; {colours}}}'


def _read(name: str) -> str:
    return (FOLDER / "player" / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
