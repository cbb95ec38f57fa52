"""The window and the command line. Only `explore`, `figure` and `save_sweep` are public names."""

from .api import explore, figure
from .searches.kinds.sweep_files import save_sweep

__all__ = ["explore", "figure", "save_sweep"]
