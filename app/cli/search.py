"""`tessellife search`, with a command for each search, made from the settings that it declares."""

import re
from collections.abc import Callable, Iterable, Iterator
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer
from typer.core import TyperCommand

from ...core import Pattern, Rule
from ...core.editing.selection import Selection
from ...core.search.settings import BySpace, Setting, chosen_rule, settings_of
from ...patterns.searches.requests import search_for
from ...patterns.storage.known_file import KnownFile
from ...patterns.tiling_files import find_tiling
from ...tilings import Tiling
from ..searches.presenter import Presenter, check_at_most_one
from ..searches.table import SEARCHES
from .output import ForceFlag, JsonFlag
from .reading import read_file
from .search_run import RunOptions, run_and_print

Workers: TypeAlias = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="How many processes to use. By default one for each core."
    ),
]
_TILING_HELP = "A tiling's name or file. By default the one that the rule implies, or else square."
_METAVARS = {
    int: "N",
    float: "X",
    Pattern: "FILE",
    tuple[int, int]: "I J",
    tuple[int, ...]: "I J [K]",
}
"""What stands for a setting's value in the help, by its type. For any other it is NAME."""


class _SearchCommand(TyperCommand):
    """A command in which some options take all the whole numbers that follow, as Typer's cannot."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        open_ended = (each for each in self.params if (each.metavar or "").endswith("]"))
        flags = [flag for each in open_ended for flag in each.opts]
        joined: list[str] = []
        for word in args:
            if joined and joined[-1].partition("=")[0] in flags and re.fullmatch(r"[-+]?\d+", word):
                joined[-1] += f" {word}" if "=" in joined[-1] else f"={word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def _whole_numbers(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[-+]?\d{1,30}( [-+]?\d{1,30}){1,2}", text):
        raise typer.BadParameter("give two whole numbers, or three in three dimensions")
    return tuple(map(int, text.split()))


def search_commands(searches: Iterable[type[Presenter[Any]]]) -> typer.Typer:
    """Build the `search` group, with a command for each presenter."""

    def check_command(context: typer.Context) -> None:
        """Search for objects or for rules: by soups, by collisions, to order, and in other ways."""
        if context.invoked_subcommand is None:
            *most, last = (each.kind.name for each in searches)
            context.fail(f"say what to search: {', '.join(most)} or {last}")

    commands = typer.Typer(callback=check_command, invoke_without_command=True)
    for each in searches:
        commands.command(each.kind.name, cls=_SearchCommand, help=each.purpose)(command_for(each))
    return commands


def command_for(presenter: type[Presenter[Any]]) -> Callable[..., None]:
    """Build the function that Typer calls for one search, with an option for each setting."""
    settings = [
        each
        for each in settings_of(presenter.asked())
        if each.in_command and each.kind is not Selection
    ]

    def command(
        workers: int | None,
        scheduler: str | None,
        checkpoint: Path | None,
        as_json: bool,
        as_csv: bool = False,
        output: Path | None = None,
        force: bool = False,
        **given: Any,
    ) -> None:
        check_at_most_one({"--json": as_json, "--csv": as_csv})
        form = "json" if as_json else "csv" if as_csv else "text"
        inputs: list[KnownFile] = []
        asked = presenter.asked()(**{each.name: _value(each, given, inputs) for each in settings})
        names_rule = bool(given.get("rule") or given.get("rules"))
        options = RunOptions(
            workers, scheduler, checkpoint, output, form, force, inputs, names_rule
        )
        run_and_print(presenter(search_for(asked)), options)

    # Typer reads a command's options from its signature and its annotations.
    parameters = [parameter for each in settings for parameter in _parameters(each)]
    parameters += _shared_parameters(presenter)
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _option(name: str, kind: Any, default: object, *flags: str, **details: Any) -> Parameter:
    """A parameter that Typer turns into an option with these flags."""
    annotation = Annotated[kind, typer.Option(*flags, **details)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _parameters(setting: Setting) -> Iterator[Parameter]:
    """The options or the argument by which one setting is given."""
    name = setting.name
    flags = setting.flags or (f"--{name.replace('_', '-')}",)
    metavar = setting.metavar or _METAVARS.get(setting.kind, "NAME")
    if setting.kind is Rule:
        yield _option(
            "tiling", str | None, None, "--tiling", "-t", metavar="NAME", help=_TILING_HELP
        )
        yield _option(
            name,
            str | None,
            None,
            "--rule",
            "-r",
            metavar="RULE",
            help="The rule to search under. By default the tiling's own.",
        )
    elif setting.kind is Tiling:
        yield _option(
            name,
            str | None,
            None,
            "--tiling",
            "-t",
            metavar=metavar,
            help=setting.help or _TILING_HELP,
        )
    elif setting.kind == tuple[int, ...]:
        reading = {"metavar": metavar, "parser": _whole_numbers}
        yield _option(name, str | None, None, *flags, help=setting.help, **reading)
    else:
        kind = Path if setting.kind is Pattern else setting.kind
        if setting.is_required:
            annotation: Any = Annotated[
                kind, typer.Argument(metavar=name.upper(), help=setting.help)
            ]
            yield Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation)
        else:
            default, details = setting.default, {"help": setting.help, "min": setting.least}
            details["show_default"] = bool(default)  # 0 and "" stand for "not given"
            if kind is not bool:
                details["metavar"] = metavar
            if isinstance(default, BySpace):
                details["show_default"], default = default.words, None
            yield _option(name, kind, default, *flags, **details)


def _shared_parameters(presenter: type[Presenter[Any]]) -> Iterator[Parameter]:
    """The options that are no settings: the workers, the checkpoint and the output."""
    yield Parameter("workers", Parameter.KEYWORD_ONLY, default=None, annotation=Workers)
    cluster = "Run on the Dask cluster at this address."
    yield _option("scheduler", str | None, None, metavar="ADDRESS", help=cluster)
    keeping = (
        "Save the search in this .json file as it goes. If the file exists, the search is resumed."
    )
    yield _option("checkpoint", Path | None, None, metavar="FILE", help=keeping)
    if presenter.output_help:
        place = "FILE" if presenter.suffixes else "FOLDER"
        yield _option(
            "output", Path | None, None, "--output", "-o", metavar=place, help=presenter.output_help
        )
    yield Parameter("force", Parameter.KEYWORD_ONLY, default=False, annotation=ForceFlag)
    yield Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=JsonFlag)
    if presenter.has_csv:
        yield _option(
            "as_csv", bool, False, "--csv", help="Print the results as CSV, for spreadsheets."
        )


def _value(setting: Setting, given: dict[str, Any], inputs: list[KnownFile]) -> object:
    """The setting's value, from the options given. A file that is read joins `inputs`."""
    value = given[setting.name]
    if setting.kind is Rule:
        tiling = given["tiling"]
        return chosen_rule(None if tiling is None else find_tiling(tiling), value)
    if value is not None and setting.kind is Tiling:
        return find_tiling(value)
    if value is not None and setting.kind is Pattern:
        contents = read_file(value)
        inputs.append(KnownFile.of_present(value, contents))
        return contents.pattern
    return setting.default if value is None else value


search = search_commands(SEARCHES)
