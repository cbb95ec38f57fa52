"""Census files: JSON, from which a search can be resumed, and CSV."""

import csv
import json
from collections import Counter
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...core.analysis.records import Record, object_record
from ...core.analysis.verdicts import Catalogue, check_catalogue
from ...core.errors import check_type
from ...core.rules.files.carrying import carried_text, stored_rule
from ...core.search.soups.recipe import Recipe
from ...core.search.soups.tally import MEASURES
from ..errors import PatternFileError, check_not_newer, in_file, quoted
from ..files import _contents
from ..storage.atomic import write_atomically
from ..storage.spreadsheet import spell_csv
from ..tiling_files import read_tiling, spell_tiling
from .search_records import example_record, read_specimen, whole_number

if TYPE_CHECKING:
    from ...core.search.soups.census import Census, Find

FORMAT, VERSION = "tessellife census", 2
_SETTINGS = ("size", "density", "symmetry", "seed", "generations", "population")
_COLUMNS = (
    *("identifier", "code", "class", "name", "behaviour", "period", "count", "soup"),
    *("population", "speed", "rotor", "stator", "heat", "apgcode"),
)


def save_census(census: "Census", path: str | PathLike[str]) -> None:
    """Write `.json`, which holds everything, or `.csv`. On failure an old file stays whole."""
    from ...core.search.soups.census import Census  # loads numba

    check_type("census", census, Census, "what search_soups returns")
    with in_file(path):
        write_atomically(path, _speller_for(path)(census).encode(errors="backslashreplace"))


def load_census(path: str | PathLike[str], catalogue: Catalogue | None = None) -> "Census":
    """Read a `.json` census. Objects are named anew from the catalogue, if there is one."""
    check_catalogue(catalogue)
    with in_file(path):
        try:
            record = json.loads(_contents(Path(path)))
        except (ValueError, RecursionError):
            raise PatternFileError("this is not a whole census in JSON") from None
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise PatternFileError("this is JSON, but not a census")
        try:
            return _census_of(record, catalogue)
        except KeyError as error:
            raise PatternFileError(f"the census is damaged: {error} is missing") from None
        except (TypeError, ValueError, OverflowError) as error:
            raise PatternFileError(f"the census is damaged: {error}") from None


def census_record(census: "Census") -> Record:
    recipe = census.recipe
    return {
        "format": FORMAT,
        "version": VERSION,
        "tiling": spell_tiling(recipe.rule.tiling),
        "rule": str(recipe.rule),
        **({"rule_file": text} if (text := carried_text(recipe.rule)) else {}),
        "recipe": {name: getattr(recipe, name) for name in _SETTINGS},
        "soups": census.soups,
        "unsettled": census.unsettled,
        "unsettled_soups": census.unsettled_soups,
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
    """One line for each field and for each object, so that grep and diff work."""

    def spelled(name: str, value: Any) -> str:
        if name == "objects" and value:
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    lines = (f'  "{name}": {spelled(name, value)}' for name, value in census_record(census).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def census_csv(census: "Census") -> str:
    return spell_csv(_COLUMNS, map(_find_record, census.objects))


def csv_holds_more(path: Path, census: "Census") -> bool:
    """Whether a file is a census in CSV that counts objects which this census has not."""
    if not path.exists():
        return False
    with in_file(path), path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        if _COLUMNS[0] not in file.readline(100):
            return False
        file.seek(0)
        try:
            return any(
                int(row["count"]) > census.counts[row["identifier"].lstrip("'")]
                for row in csv.DictReader(file)
            )
        except (KeyError, TypeError, ValueError, csv.Error):  # a spreadsheet has reworked it
            return True


def _find_record(find: "Find") -> Record:
    return object_record(find) | {"soup": find.soup}


def _speller_for(path: str | PathLike[str]) -> Callable[["Census"], str]:
    spell = {".json": census_json, ".csv": census_csv}.get(Path(path).suffix.lower())
    if spell is None:
        raise PatternFileError("a census's name must end in .json or .csv")
    return spell


def _census_of(record: dict[str, Any], catalogue: Catalogue | None) -> "Census":
    from ...core.search.soups.census import Census  # loads numba

    version = whole_number(record["version"], "the version", 1)
    check_not_newer("census", version, VERSION)
    tiling = read_tiling(str(record["tiling"]))
    rule = stored_rule(record["rule"], tiling, str(record.get("rule_file", "")))
    soups = whole_number(record["soups"], "the number of soups")
    census = Census(
        Recipe(rule, **{name: record["recipe"][name] for name in _SETTINGS}),
        soups,
        whole_number(record["unsettled"], "the number of unsettled soups", 0, soups),
        [
            whole_number(soup, "an unsettled soup", 0, soups - 1)
            for soup in record["unsettled_soups"]
        ],
    )
    for measure in MEASURES:
        census.distributions[measure] = histogram = _histogram(record["distributions"][measure])
        if histogram.total() != soups - census.unsettled:
            raise ValueError(f"the distribution of {measure} does not add up to the settled soups")
    # In the order in which the search met them, so that classes keep their numbers.
    for entry in sorted(record["objects"], key=lambda entry: (entry["soup"], entry["identifier"])):
        specimen = read_specimen(entry, rule)
        if specimen.identifier in census.counts:
            raise ValueError(f"{specimen.identifier} is listed twice")
        census.counts[specimen.identifier] = whole_number(entry["count"], "a count", 1)
        census.meet(specimen, whole_number(entry["soup"], "a first soup", 0, soups - 1), catalogue)
    if version == 1:  # its measures depend on the generation at which a soup was left
        census.rerun = Census(census.recipe)
    elif "rerun" in record:
        census.rerun = rerun = _census_of(record["rerun"], catalogue)
        if rerun.recipe != census.recipe or rerun.soups > soups or rerun.rerun:
            raise ValueError("its rerun is not of its own first soups")
    return census


def _histogram(pairs: Any) -> Counter[float]:
    histogram = Counter[float]()
    for value, count in pairs:
        if not isinstance(value, int | float) or not 0 <= value < float("inf"):
            raise ValueError(f"{quoted(str(value))} cannot be in a distribution")
        histogram[value] += whole_number(count, "a count", 1)
    return histogram
