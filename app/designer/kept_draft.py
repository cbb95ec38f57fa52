"""The designer's draft as it is kept for the next start, whether or not its tiles fit."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ...patterns.storage.known_file import KnownFile
from ...patterns.storage.records import StoredPath
from ...tilings.periodic.own import MOST_CORNERS, MOST_TILES
from ...tilings.periodic.tiling import Tile
from .design import Design
from .draft import Draft, make_tile
from .families import FAMILIES

_Coordinate = Annotated[float, Meta(ge=-1e15, le=1e15)]
_Point = tuple[_Coordinate, _Coordinate]


class KeptTile(Struct):
    kind: str
    corners: Annotated[tuple[_Point, ...], Meta(min_length=3, max_length=MOST_CORNERS)]


class KeptDraft(Struct):
    """A design as a stored record."""

    title: str
    vectors: Annotated[tuple[_Point, ...], Meta(min_length=2, max_length=2)]
    tiles: Annotated[list[KeptTile], Meta(max_length=MOST_TILES)]
    is_loose: bool
    family: tuple[str, float] | None
    file: StoredPath | None
    digest: str
    """The checksum of what that file held."""
    is_unsaved: bool

    @classmethod
    def of(cls, design: Design) -> "KeptDraft":
        draft, file = design.draft, design.file
        tiles = [KeptTile(kind, tuple(corners)) for kind, corners in draft.tiles]
        return cls(
            draft.title,
            draft.vectors,
            tiles,
            draft.is_loose,
            draft.family,
            str(file.path) if file else None,
            file.digest if file else "",
            design.is_modified,
        )

    def design(self) -> Design:
        """The design that was kept. Raises `TessellifeError` if a tile is no polygon."""
        for tile in self.tiles:
            make_tile(tile.kind, tile.corners)
        tiles = tuple(Tile(tile.kind, tile.corners) for tile in self.tiles)
        draft = Draft(self.title, self.vectors, tiles, self.is_loose, family=self._usable_family())
        file = KnownFile(Path(self.file), self.digest) if self.file else None
        return Design(draft, file, is_unsaved=self.is_unsaved)

    def _usable_family(self) -> tuple[str, float] | None:
        """The family, if the designer has a slider that can show it."""
        if self.family is None or (family := FAMILIES.get(self.family[0])) is None:
            return None
        is_in_range = family.least - family.step < self.family[1] < family.most + family.step
        return self.family if is_in_range else None
