"""Finding a rule file by its name."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from ...errors import RuleError
from ...home import home_folder
from ...text import as_utf8
from .rule_file import RuleFile, read_rule_file

MOST_BYTES = 16 * 2**20
_NAME = re.compile(r"(?![.-])[\w.+-]{1,200}")
"""A rule file's name. It has no slash, colon or leading dot, so it cannot lead out of a folder."""
_BUILT_IN = re.compile(r"(?:life|b[0-9]*_?s[0-9]*[hv]?)(?:history|super)?|w[0-9]+", re.IGNORECASE)
"""Golly runs these by itself, whatever files there are. History and Super add marks to a rule."""

_Source = Callable[[str], RuleFile | None]
_nearby: ContextVar[tuple[_Source, ...]] = ContextVar("nearby", default=())


@contextmanager
def _looking_first_in(source: _Source) -> Iterator[None]:
    """Within the block, look for rule files in this source before any other."""
    token = _nearby.set((source, *_nearby.get()))
    try:
        yield
    finally:
        _nearby.reset(token)


@contextmanager
def offering_rule_texts(texts: Mapping[str, str | bytes]) -> Iterator[None]:
    """Within the block, on this thread, look for rule files among these texts first.

    A key is a rule's name, without `.rule`. Only the text that is asked for is read.
    """

    def source(name: str) -> RuleFile | None:
        key = _best_match(name, list(texts))
        if key is None:
            return None
        return _read(key, texts[key], f"the rule {key}")

    with _looking_first_in(source):
        yield


@contextmanager
def offering_rule_folder(folder: Path) -> Iterator[None]:
    """Within the block, on this thread, look for rule files in this folder first."""
    with _looking_first_in(lambda name: _in_folder(name, folder)):
        yield


def nearby_rule_file(name: str) -> RuleFile | None:
    """The rule file of this name that came with the pattern being read, or else the user's own.

    It wins over a built-in name.
    """
    own: _Source = partial(_in_folder, folder=own_rule_folder())
    sources = (*_nearby.get(), own) if _may_be_a_file(name) else ()
    return next(filter(None, (source(name) for source in sources)), None)


def installed_rule_file(name: str) -> RuleFile | None:
    """The rule file of this name among Golly's own, or None."""
    folders = golly_rule_folders() if _may_be_a_file(name) else []
    return next(filter(None, (_in_folder(name, folder) for folder in folders)), None)


def has_rule_file(name: str, beside: Path | None) -> bool:
    """Whether a rule file of this name can be found, without the slow work of reading it."""
    folders = [*([beside.parent] if beside else []), own_rule_folder(), *golly_rule_folders()]
    return _may_be_a_file(name) and any(_path_in(folder, name) for folder in folders)


def own_rule_folder() -> Path:
    return home_folder() / "rules"


def golly_rule_folders() -> list[Path]:
    """Where Golly's own rules may be. GOLLY_RULES replaces the usual places."""
    if (given := os.environ.get("GOLLY_RULES")) is not None:
        return [Path(each) for each in given.split(os.pathsep) if each]
    folders = [Path("/usr/share/golly/Rules"), Path("/usr/local/share/golly/Rules")]
    if program := shutil.which("golly"):  # unpacked from Golly's own download
        folders.append(Path(program).resolve().parent / "Rules")
    return folders


def where_to_put(name: str) -> str:
    """Advice on where to put a rule file, to end a message. Empty if no file can have that name."""
    if not _may_be_a_file(name):
        return ""
    return f". If it is a rule file, put {name}.rule beside the pattern or in {own_rule_folder()}"


def _may_be_a_file(name: str) -> bool:
    """Whether a rule's name could be that of a rule file."""
    return bool(_NAME.fullmatch(name)) and not _BUILT_IN.fullmatch(name)


def _best_match(name: str, names: list[str]) -> str | None:
    """The one of `names` that equals `name` in any case, preferring the exact case, or None."""
    alike = sorted(each for each in names if each.casefold() == name.casefold())
    return name if name in alike else next(iter(alike), None)


def _path_in(folder: Path, name: str) -> Path | None:
    """The path of `name.rule` in a folder, in any case, or None."""
    try:
        listed = [each for each in os.listdir(folder) if each[-5:].lower() == ".rule"]  # noqa: PTH208
    except OSError:
        return None
    found = _best_match(f"{name}.rule", listed)
    return folder / found if found and (folder / found).is_file() else None  # a pipe never ends


def _in_folder(name: str, folder: Path) -> RuleFile | None:
    """Read the rule file of this name from a folder, or give None if it has none."""
    if (path := _path_in(folder, name)) is None:
        return None
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RuleError(f"{path}: {(error.strerror or str(error)).lower()}") from error
    return _read(path.stem, data, str(path))


def _read(name: str, text: str | bytes, origin: str) -> RuleFile:
    """Parse a rule file's text or bytes. Messages begin with `origin`."""
    try:
        if len(text) > MOST_BYTES:
            raise RuleError(f"it is over the limit of {MOST_BYTES:,} bytes")
        return read_rule_file(name, text if isinstance(text, str) else as_utf8(text).decode())
    except RuleError as error:
        raise RuleError(f"{origin}: {error}") from None
