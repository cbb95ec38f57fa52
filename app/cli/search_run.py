"""Running any search in a terminal: its files, its progress bar, Ctrl+C and what it prints."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

from ...core.home import home_folder
from ...core.wording import counted
from ...patterns.errors import check_suffix, in_file
from ...patterns.searches.checkpoints import save_search
from ...patterns.searches.resuming import carry_on, resumed, run_and_save
from ...patterns.storage.atomic import check_writable
from ...patterns.storage.known_file import KnownFile, is_same_file
from ...patterns.writing import check_nothing_left_out, write_unnamed
from ..searches.presenter import ConflictingOptionsError, Presenter
from .output import print_table, progress_bar
from .reading import read_catalogue
from .stopping import Stoppable, remark


class RunOptions(NamedTuple):
    """What a search's command was given besides the search's own settings."""

    workers: int | None
    scheduler: str | None
    checkpoint: Path | None
    output: Path | None
    form: str
    """The form of what is printed: "text", "json" or "csv"."""
    force: bool
    inputs: list[KnownFile]
    """The pattern files that the settings were read from."""
    names_rule: bool
    """Whether --rule was given. If not, a resumed search takes its file's rule."""


def run_and_print(shown: Presenter[Any], options: RunOptions) -> None:
    """Run or resume a search in the terminal, print its results, and write its files."""
    if (answer := shown.answer_without_running(options.form, bool(options.output))) is not None:
        sys.stdout.writelines(answer)
        return
    search = shown.search
    search.check()
    checkpoint, output = _checked_files(shown, options)
    search.catalogue = read_catalogue()
    kept, may_replace = checkpoint or output, False
    if checkpoint is None and output is not None and shown.keeps_output_current:
        checkpoint, may_replace = _checkpoint_behind(output), options.force
    if checkpoint is not None:
        search, notice = resumed(search, checkpoint, kept, may_replace, not options.names_rule)
        shown = type(shown)(search)
        if search.done:
            notice = f"Resuming {kept} after {counted(search.done, search.noun)}."
        if notice:
            remark(notice)
    if output is not None and not options.force:
        shown.check_output(output)
    if notice := carry_on(search, checkpoint):
        remark(notice)

    def save() -> None:
        if checkpoint is not None:
            save_search(search, checkpoint)
        if output is not None and shown.keeps_output_current:
            shown.export(output, lambda _: None)

    def export() -> None:
        if output is not None and search.done and not shown.keeps_output_current:
            with progress_bar("Saving") as show:
                write_unnamed(shown.unnamed_files(output, show), options.force)
                shown.export(output, show)

    before, work = search.done, Stoppable()
    try:
        with work.running(shown.title) as show:

            def report() -> None:
                show(max(0, search.done - before) / max(1, search.total - before))

            run_and_save(search, save, report, remark, options.workers, options.scheduler)
        _print(shown, options.form)
    finally:  # a lost worker should not cost what is done
        export()
    total = counted(search.total, search.noun)
    words = f"after {search.done:,} of {total}" if search.total else "before it began"
    advice = f" Run the same command to carry on from {kept}." if checkpoint else ""
    work.exit_if_stopped(f"Stopped {words}.{advice}")


def _checked_files(shown: Presenter[Any], options: RunOptions) -> tuple[Path | None, Path | None]:
    """The checkpoint and any other output. They are checked now, not after an hour's search."""
    checkpoint, output = options.checkpoint, options.output
    if checkpoint is not None:
        check_suffix(checkpoint, [".json"])
        check_writable(checkpoint)
    if output is None:
        return checkpoint, None
    if not shown.suffixes:
        with in_file(output):
            output.mkdir(parents=True, exist_ok=True)
        return checkpoint, output
    check_suffix(output, shown.suffixes)
    check_writable(output)
    for known in options.inputs:
        if is_same_file(known.path, output) and not options.force:
            with in_file(output):
                check_nothing_left_out(known.left_out)
    if shown.keeps_output_current and output.suffix.lower() == ".json":
        if checkpoint is not None:
            raise ConflictingOptionsError("a .json --output is the checkpoint, so give only one")
        return output, None
    if checkpoint is not None and is_same_file(checkpoint, output):
        raise ConflictingOptionsError("--checkpoint and --output must be different files")
    return checkpoint, output


def _checkpoint_behind(output: Path) -> Path:
    """A checkpoint in the user's folder, for an output that cannot itself be resumed."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(output))).hexdigest()[:12]
    path = home_folder() / "searches" / "outputs" / f"{name}.json"
    with in_file(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not output.exists():
            path.unlink(missing_ok=True)
    return path


def _print(shown: Presenter[Any], form: str) -> None:
    """Print a search's results and any caveat, as "text", "json" or "csv"."""
    caveat = shown.caveat()
    if form != "text":
        text = shown.json_text() if form == "json" else shown.csv_text()
        print(text.replace("\r\n", "\n"), end="")  # print writes the system's own line ends
        if caveat:
            remark(caveat)
        return
    heading, columns, rows = shown.printout()
    if heading:
        print(heading, end="\n\n" if rows else "\n")
    if rows or not heading:
        print_table(columns, rows)
    if caveat:
        print(f"\n{caveat}" if rows else caveat)
