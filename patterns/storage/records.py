"""Stored JSON as typed records, so that a damaged or hand-edited file gives a message."""

import json
from typing import Annotated, TypeVar

import msgspec

from ...core.text import as_utf8
from ..errors import PatternFileError, check_not_newer

Record = TypeVar("Record")

StoredPath = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]
"""Text that the system takes as a path."""


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


def decode_record(
    data: bytes, record: type[Record], format_name: str, newest: int, signature: str = ""
) -> Record:
    """Read a JSON object, whose `version` is at most `newest`, as a record of the given type.

    With a `signature`, the object's `format` must be that text.
    Raises `PatternFileError` with the cause. Call it within `in_file` to name the file too.
    """
    try:
        # Unlike msgspec's own parser, this one takes file names that are not valid Unicode.
        stored = json.loads(as_utf8(data))
        if signature and not (isinstance(stored, dict) and stored.get("format") == signature):
            raise PatternFileError(f"this is JSON, but not a {format_name}")
        check_not_newer(format_name, as_record(stored, _Versioned).version, newest)
        return as_record(stored, record)
    except json.JSONDecodeError as error:
        raise PatternFileError(f"this is not JSON: {error.msg.lower()}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise _refusal(error) from None


def as_record(stored: object, record: type[Record]) -> Record:
    """Check JSON values against a type. Raises `PatternFileError` with the field that is wrong."""
    try:
        return msgspec.convert(stored, record)
    except (msgspec.ValidationError, ValueError) as error:
        raise _refusal(error) from None


def _refusal(error: Exception) -> PatternFileError:
    """A parser's or validator's error, as one of ours."""
    cause = str(error)
    return PatternFileError(cause[:1].lower() + cause[1:])


def encode_record(record: object, version: int) -> bytes:
    """A record as a JSON object, with its format's version first."""
    return json.dumps({"version": version, **msgspec.to_builtins(record)}, indent=1).encode()
