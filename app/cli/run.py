"""`tessellife run`."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from ...core import Pattern, TessellifeError, Universe
from ...core.bounds import Bounds
from ...core.editing.enclosing import enclosed
from ...core.errors import AddressLimitError, MemoryLimitError
from ...core.history.recording import Recording
from ...patterns.errors import PatternFileError
from ...patterns.files import with_rule_beside
from ...patterns.formats import recording_writer_for
from ...patterns.formats.tlife.bounds import read_bounds
from ...patterns.storage.known_file import KnownFile, is_same_file
from ...patterns.writing import Save
from ..background.script import ScriptError
from ..background.script_process import apply_script
from ..document.typed_generation import typed_generation
from .output import ForceFlag, JsonFlag, print_json, progress_bar
from .reading import Chosen, OtherRule, read_file

Writer: TypeAlias = Callable[[Pattern], object]


class EngineChoice(Enum):
    AUTO = "auto"
    DIRECT = "direct"
    HASHLIFE = "hashlife"


def _generation_count(text: str) -> int:
    """Read the value of --generations, such as 5000, 2^40 or 1e12."""
    try:
        count = typed_generation(text)
    except TessellifeError as error:
        raise typer.BadParameter(str(error)) from None
    if count < 0:
        raise typer.BadParameter(f"{text} is not in the range from 0 up")
    return count


def _bounds_of(text: str) -> Bounds | None:
    """Read the value of --bounds: `none`, a box or torus of three sides, or as in a .tlife file."""
    text = " ".join(text.lower().split())
    if solid := re.fullmatch(r"(box|torus) (\S+ \S+) ([0-9]+)", text):
        if not int(solid[3][:20]):
            raise TessellifeError("the depth must be at least 1")
        text = f"{solid[1].replace('box', 'parallelogram')} {solid[2]} depth {solid[3]}"
    try:
        return None if text == "none" else read_bounds(text)
    except PatternFileError as error:
        raise TessellifeError(
            f"--bounds takes 'none', 'box W H D' or 'torus W H D'; other {error}"
        ) from None


def run(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The pattern to run: a file, or an apgcode.")
    ],
    generations: Annotated[
        int | None,
        typer.Option(
            "--generations",
            "-g",
            parser=_generation_count,
            metavar="N",
            help="How many more generations to run, such as 5000, 2^40 or 1e12. It is needed "
            "unless --script is given.",
        ),
    ] = None,
    rule: OtherRule = None,
    bounds: Annotated[
        str | None,
        typer.Option(
            metavar="BOUNDS",
            help='Bounds in place of the file\'s, such as "torus 40 30", "box 64 64 64" or '
            '"none". The cells go to their middle.',
        ),
    ] = None,
    script: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A Python file whose edit(pattern, selection) is applied before the run.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save the result to this file, in the format that its suffix names.",
        ),
    ] = None,
    as_json: JsonFlag = False,
    from_start: Annotated[
        bool,
        typer.Option(
            "--from-start",
            help="Begin at the start that a .tlife file keeps, rather than at its present. Its "
            "edits are not replayed.",
        ),
    ] = False,
    engine: Annotated[
        EngineChoice,
        typer.Option(
            metavar="NAME",
            help="How to compute the run: direct steps every generation, hashlife leaps, and "
            "auto changes between them. The result is the same.",
        ),
    ] = EngineChoice.AUTO,
    chosen: Chosen = None,
    force: ForceFlag = False,
) -> None:
    """Run a pattern without a window, and report its population."""
    if generations is None and script is None:
        raise typer.TyperException("Missing option '--generations' / '-g'.")
    contents = read_file(file, chosen)
    recording, known = contents.recording, KnownFile.of(file, contents)
    pattern = recording.start if from_start else recording.present
    if bounds is not None:
        pattern = enclosed(pattern, _bounds_of(bounds))
    if rule is not None:
        pattern = with_rule_beside(pattern, rule, file)
    given = pattern
    if script is not None:
        pattern = _scripted(script, pattern, as_json)
    write = None
    if output is not None:
        is_edited = script is not None and pattern != given
        write = _writer(pattern, is_edited, recording, known, output, force)
    if generations:
        pattern = _advanced(pattern, generations, engine, write, output)
    if write is not None:
        write(pattern)
    if as_json:
        print_json(
            {
                "tiling": pattern.tiling.name,
                "rule": str(pattern.rule),
                "generation": pattern.generation,
                "population": pattern.population,
            }
        )
    else:
        print(
            f"{pattern.tiling.name}, {pattern.rule}: "
            f"generation {pattern.generation:,}, population {pattern.population:,}"
        )


def _scripted(script: Path, pattern: Pattern, as_json: bool) -> Pattern:
    """Apply a script. What it prints goes to stderr if stdout is for JSON."""
    show = partial(print, end="", flush=True, file=sys.stderr if as_json else sys.stdout)
    try:
        return apply_script(script, pattern, None, show, shows_stderr=False)
    except ScriptError as error:
        print(error.trace, end="", file=sys.stderr)
        raise


def _writer(
    first: Pattern, is_edited: bool, read: Recording, file: KnownFile, output: Path, force: bool
) -> Writer:
    """Choose how to save the result, and refuse now what would be refused after an hour's run.

    Only the result is saved, unless it replaces the input in a format that can also keep the start
    and the edits.
    """
    keeps_past = is_same_file(file.path, output) and recording_writer_for(output.suffix)
    edits = tuple(edit for edit in read.edits if edit.generation <= first.generation)
    if first.tiling != read.start.tiling:
        edits, file = (), replace(file, left_out=(*file.left_out, "a pattern on another tiling"))
    elif edits != read.edits:
        file = replace(
            file, left_out=(*file.left_out, f"edits after generation {first.generation:,}")
        )
    elif not keeps_past and not read.is_one_moment:
        file = replace(file, left_out=(*file.left_out, "its start and edits"))
    if is_edited or first.setting != edits[-1].setting:
        edits = (*(edit for edit in edits if edit.generation < first.generation), first)
    edits = tuple(edit.named_as(first) for edit in edits)
    begin = max(min(read.span[0], first.generation), edits[0].generation)

    def save_of(last: Pattern) -> Save:
        whole = Recording(edits, last, (begin, last.generation))
        return Save(output, whole if keeps_past else Recording.of(last), file, force)

    save_of(first).check()
    return lambda last: save_of(last).write_and_warn()


def _advanced(
    pattern: Pattern,
    generations: int,
    engine: EngineChoice,
    write: Writer | None,
    output: Path | None,
) -> Pattern:
    """Run a pattern under a progress bar. At a limit, save how far it came, and raise."""
    universe = Universe.from_pattern(pattern, engine=engine.value)
    goal = pattern.generation + generations
    try:
        with progress_bar("Running") as report:
            while universe.generation < goal:
                universe.step_briefly(goal - universe.generation)
                report((universe.generation - pattern.generation) / generations)
    except (MemoryLimitError, AddressLimitError) as error:
        if write is None:
            raise
        write(universe.snapshot())
        raise type(error)(
            f"{error}; generation {universe.generation:,} was saved to {output}"
        ) from error
    return universe.snapshot()
