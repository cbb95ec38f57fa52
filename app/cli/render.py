"""`tessellife render`."""

from pathlib import Path
from typing import Annotated

import typer

from ...patterns.errors import WouldLoseError
from ...patterns.storage.atomic import check_writable
from ...patterns.storage.known_file import is_same_file
from ..figures.depictions.plane import RowsDepiction
from ..figures.formats import Content, format_for, write_figure
from ..figures.generation_list import read_generations
from ..figures.options import COLOURINGS, LABELS, THEMES, FigureError, Options, one_of
from ..figures.subjects import is_collection, published_in, read_subjects
from .output import ForceFlag, progress_bar
from .reading import Chosen, OtherRule, read_catalogue, read_pattern


def render(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The file to write: .svg, .pdf, .png, .gif, .html for a web page, or .stl for a "
            "3D printer.",
        ),
    ],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="The pattern file to draw. Several files, a folder or a census make a plate.",
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--published-in",
            metavar="TEXT",
            help="Make a plate of the library's patterns whose source has these words.",
        ),
    ] = None,
    generations: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="The generations to show, with the file's own as 0: 0,22,44 or 0-3, or 0-100/10 "
            "for every tenth.",
        ),
    ] = None,
    whole_period: Annotated[
        bool,
        typer.Option(
            "--whole-period", help="Show every phase of each pattern whose period is up to 100."
        ),
    ] = False,
    phases: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many generations to show. By default one, a whole period in a GIF or a web "
            f"page, or {RowsDepiction.usual_phases} rows of the line.",
        ),
    ] = None,
    every: Annotated[
        int,
        typer.Option(
            metavar="N", help="The step, in generations, from one phase shown to the next."
        ),
    ] = 1,
    columns: Annotated[
        int | None, typer.Option(metavar="N", help="How many panels go in each row.")
    ] = None,
    width: Annotated[
        int | None,
        typer.Option(metavar="N", help="The figure's width in pixels, or for a PDF in points."),
    ] = None,
    height: Annotated[
        int | None,
        typer.Option(metavar="N", help="The figure's height in pixels, or for a PDF in points."),
    ] = None,
    rule: OtherRule = None,
    theme: Annotated[
        str, typer.Option(metavar="NAME", help=f"The colours: {one_of(THEMES)}.")
    ] = Options.theme,
    outlines: Annotated[bool, typer.Option(help="Draw the edges of tiles.")] = True,
    labels: Annotated[
        str | None,
        typer.Option(metavar="KIND", help=f"What to write under each panel: {one_of(LABELS)}."),
    ] = None,
    own_labels: Annotated[
        list[str] | None,
        typer.Option(
            "--label",
            metavar="TEXT",
            help="Your own text for under a panel. Give it once for each panel, or for each "
            "pattern of a plate.",
        ),
    ] = None,
    caption: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="Words to put under the figure.")
    ] = "",
    frame_rate: Annotated[
        float | None,
        typer.Option(
            "--fps",
            metavar="X",
            help="Frames a second in a GIF or a web page, from 0.1 to 50. By default 5, or up to "
            "20 on a page of a long run.",
        ),
    ] = None,
    layers: Annotated[
        bool, typer.Option("--layers", help="In 3D, show the layers side by side.")
    ] = False,
    angle: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="TURN TILT",
            help="In 3D, the direction to look from, in degrees. By default 32 26.",
        ),
    ] = None,
    colouring: Annotated[
        str | None,
        typer.Option(
            "--colour-by",
            metavar="WHAT",
            help=f"In 3D, what the colours show: {one_of(COLOURINGS)}.",
        ),
    ] = None,
    millimetres: Annotated[
        float | None,
        typer.Option(metavar="X", help="The longest side of an STL model, in millimetres."),
    ] = None,
    choice: Chosen = None,
    force: ForceFlag = False,
) -> None:
    """Draw a pattern, its generations, an animation, a web page, a 3D model or a plate."""
    if not files and source is None:
        raise typer.BadParameter("give a file to draw, or --published-in")
    if labels and own_labels:
        raise FigureError("give either --labels or --label, not both")
    chosen = read_generations(generations or "")
    if generations is not None and not chosen:
        raise FigureError("the list of generations is empty")
    options = Options(
        phases=phases,
        every=every,
        columns=columns,
        width=width,
        height=height,
        theme=theme,
        outlines=outlines,
        caption=caption,
        frame_rate=frame_rate,
        generations=chosen,
        labels=tuple(own_labels) if own_labels else labels,
        whole_period=whole_period,
        layers=layers,
        angle=angle,
        colouring=colouring,
        millimetres=millimetres,
    )
    format_for(output)  # both now, not after reading large files
    check_writable(output)
    if not force and any(is_same_file(file, output) for file in files or []):
        raise WouldLoseError("the figure would replace the pattern that it shows", file=str(output))
    content = _read(files or [], source, rule, choice)
    with progress_bar("Drawing") as report:
        summary = write_figure(content, output, options, report)
    print(f"{output}: {summary}")


def _read(files: list[Path], source: str | None, rule: str | None, choice: str | None) -> Content:
    """Read what is to be drawn: one pattern, or the subjects of a plate."""
    if source is None and len(files) == 1 and not is_collection(files[0]):
        pattern = read_pattern(files[0], rule, choice)
        return pattern.changed(name=pattern.name or files[0].stem)
    if choice is not None:
        raise typer.BadParameter("--choose is for one pattern file, not for a plate")
    entries, catalogue = [] if source is None else published_in(source), read_catalogue()
    with progress_bar("Reading") as report:
        return read_subjects([*files, *entries], catalogue, report, rule)
