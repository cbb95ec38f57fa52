"""`tessellife build circuit`, `machine` and `start`."""

from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from ...core import Pattern
from ...core.history.recording import Recording
from ...core.wording import counted
from ...patterns.catalogue.starts import preset_start
from ...patterns.circuits import MachineStep, build_circuit, build_machine
from ...patterns.circuits.circuit import MOST_TABLE_INPUTS
from ...patterns.writing import Save
from .output import ForceFlag, JsonFlag, print_json, print_table
from .stopping import Stoppable, remark

Output: TypeAlias = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Save the pattern to this file. Only .tlife keeps switches, lamps and tapes.",
    ),
]

build = typer.Typer(invoke_without_command=True)


@build.callback()
def _check_command(context: typer.Context) -> None:
    """Build a circuit or a Turing machine from gliders, or a start for a 3D rule."""
    if context.invoked_subcommand is None:
        context.fail("say what to build: circuit, machine or start")


@build.command()
def circuit(
    expressions: Annotated[
        str,
        typer.Argument(
            metavar="EXPRESSIONS",
            help='A formula for each output, with ~ & ^ | and brackets, such as "sum = a ^ b; '
            'carry = a & b".',
        ),
    ],
    output: Output = None,
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    """Build a logic circuit, and read its truth table from the running gliders."""
    run, table = Stoppable(), None
    with run.running("Building") as report:
        built = build_circuit(expressions, report)
    run.exit_if_stopped("Stopped before the circuit was built.")
    _save(built.pattern, output, force)
    if len(built.inputs) > MOST_TABLE_INPUTS:
        remark(f"A table is made for up to {MOST_TABLE_INPUTS} inputs, not {len(built.inputs)}.")
    else:
        with run.running("Running") as report:
            table = built.table(report)
        run.exit_if_stopped("Stopped before the table was read.")
    if as_json:
        rows = [row._asdict() for row in table] if table else None
        print_json({"table": rows, "delay": built.delay, "population": built.pattern.population})
        return
    if table:
        lines = [[*row.inputs.values(), "|", *row.outputs.values()] for row in table]
        print_table([*built.inputs, "|", *built.outputs], [[*map(str, line)] for line in lines])
    print(
        f"{built.pattern.population:,} cells. It takes a row of inputs every 68 generations, "
        f"and answers {built.delay:,} later."
    )


@build.command()
def machine(
    table: Annotated[
        str,
        typer.Argument(
            metavar="TABLE",
            help="The machine's table in the busy-beaver notation, such as 1RB1LB_1LA1RZ.",
        ),
    ],
    tape: Annotated[
        str | None,
        typer.Option(
            metavar="DIGITS", help="The tape, as a digit for each place. By default sixteen 0s."
        ),
    ] = None,
    head: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="The place where the head starts, counted from 0. By default 0, or with no "
            "--tape the middle.",
        ),
    ] = None,
    steps: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="The most steps to run. With 0, the machine is only built."
        ),
    ] = 1000,
    output: Output = None,
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    """Build a Turing machine, and read its tape from the running gliders."""
    run, last = Stoppable(), None
    with run.running("Running") as report:
        built = build_machine(table, tape, head)
        _save(built.pattern, output, force)
        for step in built.run(steps, report):
            last = step
    if last and as_json:
        print_json(
            last._asdict()
            | {
                "left_tape": last.left_tape,
                "generations_a_step": built.generations_a_step,
                "population": built.pattern.population,
                "probes": built.probes,
            }
        )
    elif last:
        print(f"{_outcome(last)}. The tape is {last.tape}.")
        print(
            f"{built.pattern.population:,} cells, {built.generations_a_step:,} generations a step."
        )
    run.exit_if_stopped(f"Stopped after {counted(last.steps if last else 0, 'step')}.")


@build.command()
def start(
    preset: Annotated[
        str,
        typer.Argument(
            metavar="PRESET",
            help='A preset rule of three dimensions, such as Clouds or "Life 4555".',
        ),
    ],
    output: Output = None,
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    """Build a starting pattern that shows a preset rule of three dimensions well."""
    pattern = preset_start(preset)
    _save(pattern, output, force)
    space, rule, population = pattern.tiling.name, str(pattern.rule), pattern.population
    if as_json:
        print_json({"tiling": space, "rule": rule, "population": population})
    else:
        print(f"{space}, {rule}: {counted(population, 'cell')}, {pattern.bounds or 'unbounded'}")


def _outcome(last: MachineStep) -> str:
    after = f"after {counted(last.steps, 'step')}"
    if last.halted:
        return f"Halted {after}"
    if last.left_tape:
        return f"The head left the tape {after}"
    return f"In state {last.state} at place {last.head} {after}"


def _save(pattern: Pattern, output: Path | None, force: bool) -> None:
    if output is not None:
        Save(output, Recording.of(pattern), force=force).write_and_warn()
