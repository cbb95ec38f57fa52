"""The Compare menu, and the comparisons that it opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from .....core import Pattern, Rule, TessellifeError
from .....patterns.formats.format import Contents
from .....tilings import Space, Tiling, get_tiling, tiling_names
from ....document.comparing import MOST_COMPARED, even_soup, hides_cells, other_rules, rule_title
from ....document.document import Document, Source
from ...commands.actions import Entry
from ...dialogs import Form
from ...jobs import Job
from ..workspace import Workspace
from .comparison import HIDDEN_CELLS, Comparison

_ANY_RULE = "Click a side, and then choose its rule in the panel."


class Comparer:
    """Fills the Compare menu, and opens the comparisons that are chosen from it."""

    def __init__(self, workspace: Workspace):
        self._workspace = workspace

    def entries(self) -> list[Entry | None]:
        """The lines of the Compare menu for the current tab. None is a separator."""
        tab, setup = self._workspace.tab, self._workspace.pane.simulation.setup
        rules = other_rules(setup, [pane.simulation.setup.rule for pane in tab.panes])
        return [
            *(Entry(f"With “{rule_title(rule)}”", partial(self.add_rule, rule)) for rule in rules),
            Entry("With a Rule of Your Own", partial(self.add_rule, setup.rule)),
            None,
            Entry("Soups on Other Tilings…", self.ask_for_soups),
        ]

    def add_rule(self, rule: Rule) -> None:
        """Put the open pattern's start beside itself under another rule, or add it as a side."""
        workspace, tab = self._workspace, self._workspace.tab
        if len(tab.panes) == MOST_COMPARED:
            workspace.banner.hint(f"At most {MOST_COMPARED} universes can be compared.")
            return

        side = tab.sides[tab.pane] if isinstance(tab, Comparison) else None

        def starts_of(document: Document) -> list[Pattern]:
            start = document.playback.recording().restarted()
            if document.path and not start.name:
                start = start.changed(name=document.path.stem)
            return [start, side.start_under(document, rule) if side else start.with_rule(rule)]

        def show(starts: list[Pattern]) -> None:
            if not isinstance(tab, Comparison):
                comparison = self.open(starts, same_start=True)
                comparison.choose(comparison.panes[-1])
            elif tab is workspace.tab and len(tab.panes) < MOST_COMPARED:
                tab.add(workspace.new_pane(Source(Contents(starts[1]))))
            if starts[0].rule == rule:
                workspace.banner.hint(_ANY_RULE)
            elif hides_cells(rule, starts[0]):
                workspace.banner.hint(HIDDEN_CELLS)

        workspace.pane.simulation.ask(starts_of, show)

    def open(self, starts: list[Pattern], same_start: bool) -> Comparison:
        """Open a tab that compares these patterns. With `same_start`, they share their drawing."""
        workspace = self._workspace
        panes = [workspace.new_pane(Source(Contents(start))) for start in starts]
        comparison = Comparison(panes, workspace.theme, same_start)
        workspace.add(comparison)
        return comparison

    def ask_for_soups(self) -> None:
        """Open the form for comparing random soups on several tilings."""
        tiling = self._workspace.pane.simulation.setup.tiling
        SoupsForm(self._workspace, tiling, self._open_soups).open()

    def _open_soups(self, tilings: list[Tiling], size: int, density: float, seed: int) -> None:
        """Make a soup on each tiling in the background, and open them side by side."""
        job = Job(lambda progress: [even_soup(each, size, density, seed) for each in tilings])
        workspace = self._workspace
        job.start(workspace, partial(self.open, same_start=False), workspace.banner.complain)


class SoupsForm(Form):
    """Asks for the tilings, size, density and seed of the soups to compare."""

    _NONE = "None"

    def __init__(
        self,
        parent: QWidget,
        first: Space,
        compare: Callable[[list[Tiling], int, float, int], None],
    ):
        note = "Each runs under its tiling's usual rule. Click one to change its rule."
        super().__init__(parent, "Compare Soups", "Compare", note)
        self._compare = compare
        self._tilings: list[Tiling] = []
        self.choices = [self.add_choice(f"Tiling {n + 1}", []) for n in range(MOST_COMPARED)]
        for choice in self.choices:
            choice.setSizeAdjustPolicy(choice.SizeAdjustPolicy.AdjustToContents)
            choice.setPlaceholderText("Listing the tilings…")
        self.tiles = self.add_number("Size", 2500, 10, 100_000, " tiles")
        self.density = self.add_number("Density", 35, 1, 100, " %")
        self.seed = self.add_number("Seed", 0, 0, 2**31 - 1)
        self.go_button.setEnabled(False)
        Job(lambda progress: [first, *map(get_tiling, tiling_names())]).start(self, self._offer)

    def _offer(self, spaces: list[Space]) -> None:
        """List the tilings, now that they are built, and choose the first two."""
        self._tilings = [each for each in dict.fromkeys(spaces) if isinstance(each, Tiling)]
        for number, choice in enumerate(self.choices, 1):
            choice.addItems([self._NONE, *(tiling.title for tiling in self._tilings)])
            choice.setCurrentIndex(number if number <= 2 else 0)
        self.go_button.setEnabled(True)

    def submit(self) -> None:
        numbers = [choice.currentIndex() for choice in self.choices]
        tilings = [self._tilings[number - 1] for number in numbers if number]
        if len(tilings) < 2:
            raise TessellifeError("choose at least two tilings")
        self._compare(tilings, self.tiles.value(), self.density.value() / 100, self.seed.value())
