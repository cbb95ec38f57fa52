"""Census files: JSON, from which a search can be resumed, and CSV."""

import csv
import json
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ...core.analysis.found_objects import Catalogue, check_catalogue
from ...core.analysis.records import Record, object_record
from ...core.analysis.verdicts import EMITTERS
from ...core.errors import check_type
from ...core.rules.files.carrying import carried_text, stored_rule
from ...core.search.soups.recipe import Recipe
from ...core.search.soups.tally import MEASURES
from ...core.text import as_utf8
from ..errors import check_suffix, checked_path, in_file
from ..files import _contents
from ..storage.atomic import write_atomically
from ..storage.records import decode_record
from ..storage.spreadsheet import spell_csv
from ..tiling_files import read_tiling, spell_tiling
from .search_records import Amount, Count, Positive, StoredSpecimen, example_record, reading

if TYPE_CHECKING:
    from ...core.search.soups.census import Census, Find

FORMAT, VERSION = "tessellife census", 2
_COLUMNS = (
    *("identifier", "code", "class", "name", "behaviour", "period", "count", "soup"),
    *("population", "speed", "rotor", "stator", "heat", "apgcode", "parts"),
)


class _StoredRecipe(msgspec.Struct):
    size: int
    density: float
    symmetry: str
    seed: int
    generations: int
    population: int


class _StoredFind(StoredSpecimen):
    count: Positive
    soup: Count
    behaviour: str = ""


class _StoredCensus(msgspec.Struct):
    """What is read of a census file. The rest of an object's facts are worked out anew."""

    version: Positive
    tiling: str
    rule: str
    recipe: _StoredRecipe
    soups: Count
    unsettled: Count
    unsettled_soups: list[Count]
    objects: list[_StoredFind]
    distributions: dict[str, list[tuple[Count | Amount, Positive]]]
    emitting: Count = 0
    rule_file: str = ""
    rerun: "_StoredCensus | None" = None

    def __post_init__(self) -> None:
        for measure in MEASURES:
            counted = sum(count for _, count in self.distributions.setdefault(measure, []))
            if counted != self.soups - self.unsettled - self.emitting:
                raise ValueError(f"the distribution of {measure} does not add up to its soups")
        named = [*self.unsettled_soups, *(each.soup for each in self.objects)]
        if max(named, default=-1) >= self.soups:
            raise ValueError(f"soup {max(named)} is not one of this census")

    def whole_recipe(self) -> Recipe:
        """The recipe of its soups, with its tiling and rule."""
        rule = stored_rule(self.rule, read_tiling(self.tiling), self.rule_file)
        return Recipe(rule, **msgspec.structs.asdict(self.recipe))


def save_census(census: "Census", path: str | PathLike[str]) -> None:
    """Save a census as `.json`, which holds everything, or as `.csv`.

    If that fails, an old file stays whole.
    """
    from ...core.search.soups.census import Census  # loads numba

    check_type("census", census, Census, "what search_soups returns")
    check_suffix(file := checked_path(path), (".json", ".csv"))
    spell = census_csv if file.suffix.lower() == ".csv" else census_json
    write_atomically(path, spell(census).encode(errors="backslashreplace"))


def load_census(path: str | PathLike[str], catalogue: Catalogue | None = None) -> "Census":
    """Read a `.json` census. Objects are named anew from the catalogue, if there is one."""
    check_catalogue(catalogue)
    with reading(path, "census"):
        return _census_of(_read(path), catalogue)


def load_recipe(path: Path) -> Recipe:
    """Read only the recipe of a census file, which is quicker than reading its objects."""
    with reading(path, "census"):
        return _read(path).whole_recipe()


def _read(path: str | PathLike[str]) -> _StoredCensus:
    return decode_record(_contents(Path(path)), _StoredCensus, "census", VERSION, FORMAT)


def census_record(census: "Census") -> Record:
    """A whole census as plain values, as its JSON file holds them."""
    recipe = census.recipe
    return {
        "format": FORMAT,
        "version": VERSION,
        "tiling": spell_tiling(recipe.rule.tiling),
        "rule": str(recipe.rule),
        **({"rule_file": text} if (text := carried_text(recipe.rule)) else {}),
        "recipe": {name: getattr(recipe, name) for name in _StoredRecipe.__struct_fields__},
        "soups": census.soups,
        "unsettled": census.unsettled,
        "unsettled_soups": census.unsettled_soups,
        "emitting": census.emitting,
        "objects": [
            _find_record(find) | {"example": example_record(find.specimen)}
            for find in census.objects
        ],
        "distributions": {
            measure: sorted(map(list, histogram.items()))
            for measure, histogram in census.distributions.items()
        },
        **({"rerun": census_record(census.rerun)} if census.rerun else {}),
    }


def census_json(census: "Census") -> str:
    """A census as JSON, with a line for each field and each object, so that grep and diff work."""

    def spelled(name: str, value: Any) -> str:
        if name == "objects" and value:
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    lines = (f'  "{name}": {spelled(name, value)}' for name, value in census_record(census).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def census_csv(census: "Census") -> str:
    """A census as CSV, with a row for each object."""
    records = (
        _find_record(find) | {"parts": [part.identifier for part in find.specimen.parts]}
        for find in census.objects
    )
    return spell_csv(_COLUMNS, records)


def csv_holds_more(path: Path, census: "Census") -> bool:
    """Whether a file is a census in CSV that counts objects which this census has not."""
    if not path.exists():
        return False
    with in_file(path):
        lines = as_utf8(path.read_bytes()).decode().splitlines()
    if not lines or _COLUMNS[0] not in lines[0]:
        return False
    try:
        return any(
            int(row["count"]) > census.counts[row["identifier"].lstrip("'")]
            for row in csv.DictReader(lines)
        )
    except (KeyError, TypeError, ValueError, csv.Error):  # a spreadsheet has reworked it
        return True


def _find_record(find: "Find") -> Record:
    return object_record(find) | {"soup": find.soup}


def _census_of(stored: _StoredCensus, catalogue: Catalogue | None) -> "Census":
    """Make a census from its record, and run each object to check it."""
    from ...core.search.soups.census import Census  # loads numba

    census = Census(stored.whole_recipe(), stored.soups, stored.unsettled, stored.unsettled_soups)
    census.emitting = stored.emitting
    for measure, histogram in census.distributions.items():
        for value, count in stored.distributions[measure]:
            histogram[value] += count
    # In the order in which the search met them, so that classes keep their numbers.
    for entry in sorted(stored.objects, key=lambda entry: (entry.soup, entry.identifier)):
        if entry.identifier in census.counts:
            raise ValueError(f"{entry.identifier} is listed twice")
        emits = entry.behaviour in EMITTERS
        census.meet(entry.specimen(census.recipe.rule, emits), entry.soup, catalogue)
        census.counts[entry.identifier] = entry.count
    if stored.version == 1:  # it has other measures, and no guns or puffers
        census.rerun = Census(census.recipe)
    elif stored.rerun:
        census.rerun = rerun = _census_of(stored.rerun, catalogue)
        if rerun.recipe != census.recipe or rerun.soups > census.soups or rerun.rerun:
            raise ValueError("its rerun is not of its own first soups")
    return census
