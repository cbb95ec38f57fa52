"""The user's own library, in their Tessellife folder."""

from pathlib import Path

from ...core.home import home_folder
from ...patterns.catalogue.user_library import UserLibrary
from ...patterns.user_tilings import UserTilings


def own_library(home: Path | None = None) -> UserLibrary:
    """The patterns that the user has kept, in their Tessellife folder."""
    return UserLibrary((home or home_folder()) / "library")


def own_tilings(home: Path) -> UserTilings:
    """The tilings that the user has designed, in their Tessellife folder."""
    return UserTilings(home / "tilings")
