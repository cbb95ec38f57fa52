"""The table of figure formats, and the way from a pattern to a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ....core import Pattern
from ....core.progress import Progress, part_of
from ....core.wording import counted
from ....patterns.storage.atomic import check_writable, write_atomically
from ....tilings.needs import Need, any_space, solid_of
from ...system.qt_libraries import require_qt
from ..depictions.table import depiction_of
from ..figure import Figure
from ..layout import lay_out
from ..options import USUAL_FRAME_RATE, FigureError, Options
from ..plate import lay_out_plate, plate_phases
from ..subjects import Subject, read_subjects

MOST_VECTOR_TILES = 200_000
MOST_PIXELS = 150_000_000
_SMOOTH_RATE, _MOST_GLIDED = 25, 120
"""The most pictures, a second and in all, that a GIF is given so that its camera can glide."""

Content: TypeAlias = Pattern | Sequence[Subject]
"""One pattern, or a plate."""


@dataclass(frozen=True)
class FigureFormat:
    """A kind of file that a figure can be written as."""

    name: str
    """Its suffix, and the module whose `draw(figure, progress)` gives the file's bytes."""
    title: str
    longest_side: int
    is_vector: bool = False
    is_animated: bool = False
    has_pages: bool = False
    needs_qt: bool = True
    has_layout: bool = True
    """Whether it is laid out. If not, its module has `write(pattern, options, progress)`."""
    needs: Need = any_space

    @property
    def suffix(self) -> str:
        return f".{self.name}"

    @property
    def is_model(self) -> bool:
        return not (self.has_layout or self.is_animated)

    def draw(self, figure: Figure, progress: Progress) -> bytes:
        """The figure as the bytes of a file."""
        if self.needs_qt:
            require_qt(needs_display=False)
        data: bytes = import_module(f".{self.name}", __package__).draw(figure, progress)
        return data


FORMATS = {
    form.name: form
    for form in (
        FigureFormat("svg", "SVG drawing", 32_000, is_vector=True, needs_qt=False),
        FigureFormat("pdf", "PDF drawing", 14_400, is_vector=True, has_pages=True),
        FigureFormat("png", "PNG picture", 32_000),
        FigureFormat("gif", "GIF animation", 4_000, is_animated=True),
        FigureFormat("html", "Web page", 0, is_animated=True, needs_qt=False, has_layout=False),
        FigureFormat(
            "stl", "STL model for a 3D printer", 0, needs_qt=False, has_layout=False, needs=solid_of
        ),
    )
}


class Drawn(NamedTuple):
    """A finished figure, as the bytes of its file."""

    data: bytes
    summary: str
    """Its size and what it shows, in a few words."""


def format_for(path: Path) -> FigureFormat:
    """The format that a file's suffix names."""
    form = FORMATS.get(path.suffix.lower().removeprefix("."))
    if form is None:
        suffixes = ", ".join(known.suffix for known in FORMATS.values())
        raise FigureError(f"{path}: a figure's name must end in one of {suffixes}")
    return form


def write_figure(content: Content, path: Path, options: Options, progress: Progress) -> str:
    """Write a figure in the format that the suffix names, and return a summary of it."""
    form = format_for(path)
    check_writable(path)  # now, not after minutes of drawing
    drawn = draw_figure(content, form, options, progress)
    write_atomically(path, drawn.data)
    return drawn.summary


def draw_figure(
    content: Content, form: FigureFormat, options: Options, progress: Progress
) -> Drawn:
    """Run, lay out and draw a pattern or a plate, without writing a file."""
    if form.needs_qt:
        require_qt(needs_display=False)  # now, not after minutes of running
    running = part_of(progress, 0, 0.3)
    patterns = [content] if isinstance(content, Pattern) else [each.pattern for each in content]
    options.check_suits([each.tiling for each in patterns])
    if options.millimetres and not form.is_model:
        raise FigureError("only an STL model has a size in millimetres")
    if isinstance(content, Pattern) and not form.has_layout:
        form.needs(content.tiling, f"an {form.name.upper()} file")
        module = import_module(f".{form.name}", __package__)
        return Drawn(*module.write(content, options, progress))
    if isinstance(content, Pattern):
        figure, shows = _of_pattern(content, form, options, running)
    else:
        figure, shows = _plate(content, form, options, running)
    _check_size(figure, form)
    data = form.draw(figure, part_of(progress, 0.3, 1))
    return Drawn(data, f"{figure.width:,} × {figure.height:,}, {shows}")


def _of_pattern(
    pattern: Pattern, form: FigureFormat, options: Options, progress: Progress
) -> tuple[Figure, str]:
    """The figure of one pattern, and a few words on what it shows."""
    if options.whole_period:
        (subject,) = read_subjects([pattern], None, part_of(progress, 0, 0))
        options = options.for_period(subject.period)
    depiction = depiction_of(pattern, options)
    phases = depiction.moving(progress) if form.is_animated else depiction.still(progress)
    layouts, shows = lay_out(phases, options, form.is_animated), phases.in_words(form.is_animated)
    if form.is_animated:
        rate = options.frame_rate or USUAL_FRAME_RATE
        most = max(1, min(int(_SMOOTH_RATE / rate), _MOST_GLIDED // len(layouts)))
        layouts = [
            replace(layout, places=[place._replace(phase=phase)])
            for layout in layouts
            for place in layout.places
            for phase in depiction.glide(place.phase, most)
        ]
        options = replace(options, frame_rate=rate * (len(layouts) // len(phases.shown)))
    return Figure(layouts, options, pattern.name, pattern.comments), shows


def _plate(
    subjects: Sequence[Subject], form: FigureFormat, options: Options, progress: Progress
) -> tuple[Figure, str]:
    """The figure of several patterns, and a few words on what it shows."""
    if form.is_animated or not form.has_layout:
        noun = "a model" if form.is_model else "an animation"
        raise FigureError(f"{noun} shows one pattern; write a plate as PDF, SVG or PNG")
    phases = plate_phases(subjects, options, progress)
    layouts = lay_out_plate(subjects, phases, options, form.has_pages)
    pages = f" on {len(layouts):,} pages" if len(layouts) > 1 else ""
    return Figure(layouts, options, options.caption), counted(len(subjects), "pattern") + pages


def _check_size(figure: Figure, form: FigureFormat) -> None:
    """Raise if a figure has too many pixels or tiles for a format."""
    width, height, name = figure.width, figure.height, form.name.upper()
    too_large = f"{width:,} × {height:,} is too large for {name}"
    if max(width, height) > form.longest_side:
        raise FigureError(f"{too_large}; the limit is {form.longest_side:,} a side")
    if not form.is_vector and width * height > MOST_PIXELS:
        raise FigureError(f"{too_large}; the limit is {MOST_PIXELS:,} pixels")
    live = sum(panel.population for page in figure.pages for panel in page.panels)
    if form.is_vector and live > MOST_VECTOR_TILES:
        raise FigureError(
            f"{live:,} live tiles are too many for {name} (the limit is {MOST_VECTOR_TILES:,}); "
            "write a PNG instead"
        )
