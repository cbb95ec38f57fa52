"""Rare oscillators, bred from common ones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ....core import Rule, TessellifeError
from ..search import Batch, batch_of
from ..settings import seed_setting, setting
from .objects import ObjectSearch


@dataclass(kw_only=True)
class Breed(ObjectSearch):
    name, title, noun = "breed", "Breeding", "round"
    purpose = "Find rare oscillators, by changing a few cells of the objects found so far."
    has_long_tasks = True

    rule: Rule
    rounds: int = setting(
        10, "Rounds", "Each has 200,000 trials.", least=1, span=(1, 10**6), is_goal=True
    )
    largest: int = setting(
        20, "Largest", "The most live cells of an object.", span=(3, 100), unit="cells"
    )
    seed: int = seed_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rule.check(self.rule.tiling, None)
        if self.rounds < 1 or self.seed < 0 or not 3 <= self.largest <= 100:
            raise TessellifeError(
                "breeding needs a round or more, a seed from 0, and a size from 3 to 100"
            )

    def prepare(self, report: Callable[[], object]) -> int:
        return self.rounds

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        from ....core.search.breeding import breed_round  # loads numba

        for number in range(self.done, self.rounds):
            yield partial(batch_of, 1, breed_round, self.rule, self.seed, number, self.largest)
