"""The `label:` lines of a `.tlife` file. Each is a JSON object with the fields of one label."""

import json
from dataclasses import asdict, fields

from ....core.instruments import Lamp, StepCounter, Switch, TapePlace
from ....core.labels import Label, Labels, checked_labels
from ....tilings import Space
from ...errors import PatternFileError, at_line, quoted
from ...storage.records import as_record
from .header import Fields

KINDS: dict[str, type[Label]] = {
    "text": Label,
    "lamp": Lamp,
    "switch": Switch,
    "tape": TapePlace,
    "steps": StepCounter,
}
"""Each class of label, under the `kind` by which a file names it."""
_KIND_NAMES = {kind: name for name, kind in KINDS.items()}
NO_LABELS = "none"
"""What a start or an edit says if it has no labels, though the present has some."""


def read_labels(section: Fields, space: Space) -> Labels:
    if section.text("label") == NO_LABELS:
        return ()
    labels: list[Label] = []
    for line, text in section.entries("label"):
        with at_line(line):
            labels += checked_labels(space, [_read_label(text)])
    with at_line(section.line("label")):
        return checked_labels(space, labels)


def _read_label(text: str) -> Label:
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        example = '{"text": "Eater", "cell": [3, -2, 0]}'
        raise PatternFileError(f"a label should be like {example}, not {quoted(text)}")
    name = str(stored.pop("kind", "text"))
    if name not in KINDS:
        raise PatternFileError(f"unknown kind of label {quoted(name)}")
    if unknown := stored.keys() - {field.name for field in fields(KINDS[name])}:
        raise PatternFileError(f"a label has no field {quoted(min(unknown))}")
    return as_record(stored, KINDS[name])


def spell_labels(labels: Labels) -> str:
    """The value of the `label` field, with a line for each label."""
    records = ({"kind": _KIND_NAMES[type(label)], **asdict(label)} for label in labels)
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
