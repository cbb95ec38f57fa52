"""The table of commands, and the one place where errors become exit statuses."""

import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.metadata import version
from typing import Annotated

import typer

from ...core import TessellifeError
from ...patterns.errors import PatternWarning, WouldLoseError, quoted
from ..searches.presenter import ConflictingOptionsError
from .build import build
from .contents import list_contents
from .identify import identify_file
from .install_desktop import install_desktop
from .open import open_window
from .patterns import list_patterns
from .prepare import prepare
from .render import render
from .reproduce import reproduce
from .run import run
from .search import search
from .tilings import list_tilings

COMMANDS: dict[str, Callable[..., None] | typer.Typer] = {
    "open": open_window,
    "run": run,
    "render": render,
    "identify": identify_file,
    "search": search,
    "build": build,
    "reproduce": reproduce,
    "tilings": list_tilings,
    "patterns": list_patterns,
    "contents": list_contents,
    "prepare": prepare,
    "install-desktop": install_desktop,
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # names have letters that some consoles lack
    atexit.register(gc.freeze)  # or Python would spend a tenth of a second on its last garbage
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        with _printing_cautions():
            given = _with_command(given)
            status = program_for(given[0])(given, prog_name="tessellife", standalone_mode=False)
    except WouldLoseError as error:
        return _fail(str(error.with_advice("--force")), 1)
    except ConflictingOptionsError as error:
        return _fail(str(error), 2)
    except TessellifeError as error:
        return _fail(str(error), 1)
    except typer.TyperException as error:
        return _fail(error.format_message(), 2)
    except OSError as error:  # the user's folder, or a full disk under stdout
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", 1)
    except MemoryError:
        return _fail("the computer ran out of memory", 1)
    return status if isinstance(status, int) else 0


@contextmanager
def _printing_cautions() -> Iterator[None]:
    """Show each warning about a file as one line, without Python's source and line number."""
    with warnings.catch_warnings(action="default", category=PatternWarning):
        warnings.showwarning = lambda message, *_, **__: _tell(str(message))
        yield


def program_for(wanted: str) -> typer.Typer:
    """Build the Typer application with one command, which is quicker, or else with them all."""
    program = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    program.callback()(_common_options)
    for name, command in COMMANDS.items():
        if wanted in COMMANDS and name != wanted:
            continue
        if isinstance(command, typer.Typer):
            program.add_typer(command, name=name)
        else:
            program.command(name)(command)
    return program


def _print_version(wanted: bool) -> None:
    """Print the version and exit, if --version was given."""
    if wanted:
        print(f"tessellife {version('tessellife')}")
        raise typer.Exit


def _common_options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Explore Life on any tiling. With files alone, or with nothing, it opens the window."""


def _with_command(arguments: list[str]) -> list[str]:
    """The arguments, with `open` put first if they name no command. A mistyped one raises."""
    if not arguments:
        return ["open"]
    first = arguments[0]
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return arguments
    if first.isalpha() and not os.path.isfile(first):  # noqa: PTH113 - Path raises on a long name
        close = get_close_matches(first, COMMANDS, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"the commands are {', '.join(COMMANDS)}"
        raise TessellifeError(f"{quoted(first)} is neither a command nor a file; {hint}")
    return ["open", *arguments]


def _fail(message: str, status: int) -> int:
    """Print an error, and return the exit status that is given."""
    _tell(message)
    return status


def _tell(message: str) -> None:
    """Print a message on stderr, as one line after the program's name."""
    print("tessellife:", " ".join(message.splitlines()), file=sys.stderr)
