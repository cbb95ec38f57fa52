"""Reading the user's library in a background process, to find damaged files."""

from ...core.progress import Progress
from ...patterns.catalogue.user_library import UserLibrary


def check_library(own: UserLibrary, progress: Progress) -> list[str]:
    return own.set_damaged_aside()
