"""Every search, by its presenter. A line here gives it a command and a page in the Search tab."""

from typing import Any

from .kinds.collisions import CollisionsPresenter
from .kinds.exact import ExactPresenter
from .kinds.objects import BreedPresenter, PlacementsPresenter
from .kinds.puffers import PuffersPresenter
from .kinds.rules import SurveyPresenter
from .kinds.shapes import ShapesPresenter
from .kinds.soups import SoupsPresenter
from .kinds.sweep import SweepPresenter
from .presenter import Presenter

SEARCHES: tuple[type[Presenter[Any]], ...] = (
    SoupsPresenter,
    ShapesPresenter,
    SurveyPresenter,
    BreedPresenter,
    PlacementsPresenter,
    ExactPresenter,
    CollisionsPresenter,
    PuffersPresenter,
    SweepPresenter,
)
