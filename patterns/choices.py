"""Listing the patterns in a text or an archive, and reading the one that is chosen."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple, TypeAlias

from ..core.progress import Progress, no_progress, part_of
from ..core.rules.files.finding import offering_rule_texts
from . import limits
from .errors import PatternFileError, quoted
from .formats import FORMATS, left_out, pieces_of, read_contents
from .formats.format import Contents
from .formats.pieces import PatternText
from .formats.text.rule_texts import RuleTexts
from .unpacking import archives
from .unpacking.archives import Allowance, Archive, is_archive
from .unpacking.decoding import plain_text

Choice: TypeAlias = int | str
"""A pattern's number, from 1, or its title."""

SUFFIXES = (*(each for form in FORMATS for each in form.suffixes), ".gz", ".txt", archives.SUFFIX)
"""The suffixes of the files in which patterns are looked for."""
_TITLES_SHOWN = 12


class _Entry(NamedTuple):
    """One pattern of a text or an archive: its title, and a function that reads it."""

    title: str
    read: Callable[[Progress], Contents]


def titles_in(data: bytes, progress: Progress | None = None) -> list[str]:
    """A title for each pattern in the bytes of a text or an archive."""
    return [entry.title for entry in _entries(data, progress or no_progress)]


def read_chosen(
    data: bytes, progress: Progress | None = None, choice: Choice | None = None
) -> Contents:
    """Read the chosen pattern. With no choice, that is a text's first or an archive's only one."""
    report = progress or no_progress
    if choice is None and not is_archive(data):
        return read_contents(data, report)
    if isinstance(choice, bool) or not isinstance(choice, Choice | None):
        raise PatternFileError(f"a choice is a pattern's number or its title, not {choice!r}")
    passed = []
    for number, entry in enumerate(_entries(data, part_of(report, 0, 0.3)), 1):
        if choice in (number, entry.title):
            return entry.read(part_of(report, 0.3, 1))
        passed.append(entry.title)
    if choice is None and len(passed) == 1:
        return entry.read(part_of(report, 0.3, 1))
    asked = quoted(choice) if isinstance(choice, str) else choice
    cause = "choose one" if choice is None else f"there is no pattern {asked}; choose one"
    raise PatternFileError(f"{cause} of {len(passed):,}, by number or title: {listed(passed)}")


def read_or_list(
    data: bytes, progress: Progress | None = None, choice: int | None = None
) -> Contents | list[str]:
    """The chosen or only pattern, or else the titles of several, even if the first is damaged."""
    if choice:
        return read_chosen(data, progress, choice)
    if is_archive(data):
        titles = titles_in(data, progress)
        return titles if len(titles) > 1 else read_chosen(data, progress)
    try:
        contents = read_contents(data, progress)
    except PatternFileError:
        with suppress(PatternFileError):
            if len(titles := titles_in(data, progress)) > 1:
                return titles
        raise
    titles = titles_in(data, progress) if left_out.FURTHER_PATTERNS in contents.left_out else []
    return titles if len(titles) > 1 else contents


def listed(titles: list[str]) -> str:
    """The first few titles on one line, with their numbers."""
    shown = [f"{number}. {title}" for number, title in enumerate(titles[:_TITLES_SHOWN], 1)]
    return "; ".join(shown + ["…"] * (len(titles) > _TITLES_SHOWN))


def _entries(data: bytes, progress: Progress) -> Iterator[_Entry]:
    """Each pattern in a text or an archive. Raises if there is none."""
    found = _in_archive(data, Allowance(), 1, progress) if is_archive(data) else _in_text(data)
    entry = None
    for entry in islice(found, limits.MOST_CHOICES):
        # A title comes from the file, and goes to a terminal.
        yield entry._replace(title="".join(c if c.isprintable() else " " for c in entry.title))
    if entry is None:
        raise PatternFileError("the archive holds no pattern file")


def _in_text(data: bytes) -> Iterator[_Entry]:
    """An entry for each pattern in a text."""
    pieces, rule_texts = pieces_of(plain_text(data))
    yield _Entry(next(pieces).title, partial(read_contents, data))
    for piece in pieces:
        yield _Entry(piece.title, partial(_read_piece, piece, rule_texts))


def _read_piece(piece: PatternText, rule_texts: RuleTexts, progress: Progress) -> Contents:
    """Read a later pattern of a text, which may use the text's rule files."""
    with offering_rule_texts(rule_texts):
        contents = piece.read(progress)
    return replace(contents, left_out=(left_out.FURTHER_PATTERNS,))


def _in_archive(
    data: bytes, allowance: Allowance, depth: int, progress: Progress
) -> Iterator[_Entry]:
    """An entry for each pattern in a zip archive, and in the archives inside it."""
    if depth > limits.DEEPEST_ARCHIVE:
        raise PatternFileError(
            f"archives lie inside each other deeper than the limit of {limits.DEEPEST_ARCHIVE}"
        )
    archive = Archive(data, allowance)
    rules = {
        PurePosixPath(each.filename): archive.read(each) for each in archive.members((".rule",))
    }
    members = archive.members(SUFFIXES)
    for n, member in enumerate(members):
        share = part_of(progress, n / len(members), (n + 1) / len(members))
        share(0)
        name, inner = member.filename, archive.read(member)
        if is_archive(inner):
            entries = list(_in_archive(inner, allowance, depth + 1, share))
        else:
            entries = _in_member(name, inner, allowance)
        for title, read in entries:
            whole_title = name if len(entries) == 1 else f"{name}: {title}"
            yield _Entry(whole_title, partial(_read_member, name, read, rules))


def _in_member(name: str, data: bytes, allowance: Allowance) -> list[_Entry]:
    """The entries of one file in an archive.

    A damaged pattern file is listed, so that choosing it says what is wrong. Notes are not.
    """
    try:
        text = plain_text(data)
    except PatternFileError:
        text = b""
    if data.startswith(b"\x1f\x8b"):  # one that was refused may have been unpacked to the limit
        allowance.spend(size=len(text) or min(1032 * len(data), limits.MOST_UNPACKED_BYTES))
    try:
        return list(islice(_in_text(text), limits.MOST_CHOICES))
    except PatternFileError:
        return [] if name.lower().endswith(".txt") else [_Entry(name, partial(read_contents, data))]


def _read_member(
    name: str,
    read: Callable[[Progress], Contents],
    rules: dict[PurePosixPath, bytes],
    progress: Progress,
) -> Contents:
    """Read a pattern in an archive, with the archive's rule files. Errors name its file."""
    folder = PurePosixPath(name).parent
    anywhere = RuleTexts((path.stem, text) for path, text in rules.items())
    beside = {path.stem: text for path, text in rules.items() if path.parent == folder}
    try:
        with offering_rule_texts(anywhere), offering_rule_texts(beside):
            contents = read(progress)
    except PatternFileError as error:
        place = f"in {quoted(name)}" + (f", line {error.line}" if error.line else "")
        raise PatternFileError(f"{place}: {error.cause}") from error.__cause__
    if not contents.pattern.name and contents.run is None:
        stem = re.sub(r"(?i)(?:\.\w+)?(?:\.gz)?$", "", PurePosixPath(name).name, count=1)
        contents = replace(contents, pattern=contents.pattern.changed(name=stem))
    return replace(contents, left_out=(left_out.ARCHIVE,))
