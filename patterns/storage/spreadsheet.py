"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence


def spell_csv(columns: Sequence[str], records: Iterable[Mapping[str, object]]) -> str:
    """CSV text with a heading, and a row of these columns for each record."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_field(record[column]) for column in columns] for record in records)
    return text.getvalue()


def _field(value: object) -> object:
    """A value for a CSV field. An apostrophe keeps `=A1` from being a formula, `345/2/4` a date."""
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, str) and value and not value[0].isalpha():
        return f"'{value}"
    return value
