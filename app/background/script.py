"""Calling a user's script: a Python file whose `edit(pattern, selection)` returns a pattern.

`script_process.py` runs it where it can do no harm to the window or the command.
"""

import inspect
import reprlib
import sys
import traceback
from pathlib import Path
from types import ModuleType

from ...core import Pattern, TessellifeError


class ScriptError(TessellifeError):
    """A script gave no pattern. `trace` quotes its own lines that led to that, if there are any."""

    def __init__(self, message: str, trace: str = ""):
        super().__init__(message)
        self.trace = trace


def edited(script: Path, pattern: Pattern, selection: Pattern | None) -> Pattern:
    """Run a script in this process, and return the pattern that is to replace the given one."""
    if selection is not None:
        selection = selection.changed(bounds=pattern.bounds)  # so that the two can be joined
    try:
        result = _call_edit(script, pattern, selection)
    except ScriptError:
        raise
    except BaseException as error:
        raise _explained(script, error) from None
    if type(result) is not Pattern:
        raise ScriptError(f"{script.name}: edit must return a pattern, not {reprlib.repr(result)}")
    if result.bounds != pattern.bounds:  # `changed` leaves cells outside new bounds
        result = result.with_bounds(result.bounds)
    if result.name or result.author or result.comments:
        return result
    # Joining patterns, or making one from cells, leaves these blank.
    return result.changed(name=pattern.name, author=pattern.author, comments=pattern.comments)


def _call_edit(script: Path, pattern: Pattern, selection: Pattern | None) -> object:
    """Load a script as a module, and return whatever its `edit` does."""
    try:
        source = script.read_bytes()
    except OSError as error:
        raise ScriptError(f"{script}: {error.strerror}") from None
    module = sys.modules["__script__"] = ModuleType("__script__")
    module.__file__ = str(script)
    exec(compile(source, script, "exec"), vars(module))
    try:
        inspect.signature(module.edit).bind(pattern, selection)
    except (AttributeError, TypeError, ValueError):
        raise ScriptError(
            f"{script.name} must define a function edit(pattern, selection)"
        ) from None
    return module.edit(pattern, selection)


def _explained(script: Path, error: BaseException) -> ScriptError:
    """What a script raised, told by its own lines and those of the modules beside it."""
    if isinstance(error, SystemExit):
        if isinstance(error.code, str):
            return ScriptError(f"{script.name}: {error.code}")
        return ScriptError(f"{script.name} exited before edit returned a pattern")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == script.parent]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, TessellifeError):
        cause = str(error)
    elif isinstance(error, EOFError) and "reading a line" in cause:
        cause = "a script cannot ask for input; put the value in the file instead"
    elif isinstance(error, ModuleNotFoundError) and error.name in ("golly", "glife"):
        cause = (
            "Golly's scripts do not run here. A script defines edit(pattern, selection), which "
            "returns the new pattern; see Scripts in the manual"
        )
    elif isinstance(error, SyntaxError):
        cause = f"{type(error).__name__}: {error.msg}"
        if error.filename and error.lineno and Path(error.filename).parent == script.parent:
            own.append(traceback.FrameSummary(error.filename, error.lineno, "<module>"))
    place = f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else script.name
    return ScriptError(f"{place}: {cause}", "".join(traceback.format_list(own)))
