"""The middle of the window: a tab for each open document or comparison."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QTabBar, QTabWidget

from ....core import Pattern
from ....patterns.formats.format import Contents
from ...document.document import Source
from ...system.home import own_library
from ..canvas.banner import Banner
from ..dialogs import report_failure
from ..jobs import Job, unhandled
from ..process.kernel_loader import KernelLoader
from ..theme import Theme
from ..widgets import plain_tip
from .compare.comparison import Comparison
from .editor import PASSING_TOOLS
from .more_tabs import MoreTabs
from .pane import Pane, Shared
from .simulation import UNTITLED
from .tab import Tab

_COMPILING = "Getting ready to run on this computer. That takes a few seconds, and only once."


class Workspace(QTabWidget):
    """The window's tabs. It relays the current pane's signals, and emits them all on a switch."""

    pane_changed = Signal()
    picture_changed = Signal()
    """In any pane of the current tab."""
    setup_changed = Signal()
    running_changed = Signal()
    died_out = Signal()
    title_changed = Signal()
    verdict_changed = Signal()
    saving_changed = Signal()
    tool_changed = Signal(str)
    follow_changed = Signal(bool)
    pointer_described = Signal(str)
    portrayed = Signal(object)
    file_used = Signal(object)
    copy_changed = Signal()
    """Any pane has a newer state for autosave."""
    tiling_file_chosen = Signal(object)
    view_changed = Signal()
    menu_requested = Signal(QPoint)

    def __init__(self, blank: Pattern, home: Path, theme: Theme, memory_limit: int):
        super().__init__(documentMode=True, tabsClosable=True, movable=True, tabBarAutoHide=True)
        self.setObjectName("documents")
        self.setAccessibleName("Open patterns")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setExpanding(False)
        self.tabBar().setDrawBase(False)
        self.more_tabs = MoreTabs(self)
        self.theme = theme
        self.banner = Banner(self)
        unhandled.error.connect(self.banner.complain)
        self._kernels = KernelLoader(self, lambda: self.pane.simulation.overdue_frame)
        self._kernels.compiling.connect(lambda: self.banner.announce(_COMPILING))
        self._kernels.stalled.connect(self._explain_stall)
        self._kernels.readied.connect(self._use_kernels)
        self._kernels.failed.connect(self.banner.complain)
        self.folder = Path.cwd()
        """Where the last file was opened or saved."""
        self.shared = Shared(
            self,
            self.banner,
            own_library(home),
            memory_limit,
            self._kernels.is_ready,
            lambda: self.folder,
            self._title_of,
        )
        self.pane = self.new_pane(Source(Contents(blank)))
        self.tab = Tab([self.pane])
        self.stop_script: Callable[[], None] | None = None
        """Set while a script runs."""
        self._retiring: list[Tab] = []
        self._connect(self.tab)
        self._insert(self.tab, 0)
        self.currentChanged.connect(self._show_current)
        self.tabCloseRequested.connect(lambda index: self.close_tab(self.tabs[index]))
        self._kernels.start()

    @property
    def tabs(self) -> list[Tab]:
        return [tab for n in range(self.count()) if isinstance(tab := self.widget(n), Tab)]

    @property
    def panes(self) -> list[Pane]:
        return [pane for tab in self.tabs for pane in tab.panes]

    @property
    def has_retiring_tabs(self) -> bool:
        """Whether a tab that has been replaced may yet come back."""
        return bool(self._retiring)

    def pane_of(self, path: Path) -> Pane | None:
        """The pane that has this file open or is saving to it, if any."""
        return next((pane for pane in self.panes if pane.saver.writes_to(path)), None)

    def _title_of(self, pane: Pane) -> str:
        """A document's title, with its tab's number if it is untitled."""
        titles = (tab.numbered_title for tab in self.tabs if tab.number and pane in tab.panes)
        return next(titles, pane.simulation.title)

    # Opening

    def new_pane(self, source: Source) -> Pane:
        """Make a pane for a document, which starts to load at once. Put it into a tab next."""
        pane = Pane(source, self.shared, self.theme)
        simulation = pane.simulation

        def relay(target: SignalInstance, *values: object) -> None:
            if pane is self.pane:
                target.emit(*values)

        def relay_for_tab(target: SignalInstance, *values: object) -> None:
            if pane in self.tab.panes:
                target.emit(*values)

        for signal, target in (
            (simulation.setup_changed, self.setup_changed),
            (pane.died_out, self.died_out),
            (pane.verdict.changed, self.verdict_changed),
            (pane.verdict.portrayed, self.portrayed),
            (pane.editor.tool_changed, self.tool_changed),
            (pane.canvas.view_changed, self.view_changed),
            (pane.canvas.menu_requested, self.menu_requested),
        ):
            signal.connect(partial(relay, target))
        simulation.picture_changed.connect(partial(relay_for_tab, self.picture_changed))
        pane.canvas.follow_changed.connect(self._show_following)
        pane.beacons.arrived.connect(partial(self._keep_up, pane))
        pane.hover.described.connect(partial(relay_for_tab, self.pointer_described))
        simulation.title_changed.connect(self._show_titles)
        simulation.failed.connect(self.banner.complain)
        simulation.not_opened.connect(partial(self._give_up, pane))
        pane.copy.changed.connect(self.copy_changed)
        pane.saver.progress_changed.connect(self.saving_changed)
        pane.saver.asking.connect(partial(self.show_pane, pane))
        pane.saver.saved.connect(self.note_file)
        pane.file_watch.replaced.connect(lambda source: self.add(Tab([self.new_pane(source)])))
        return pane

    def add(self, tab: Tab, may_replace: bool = True) -> None:
        """Show a new tab. It takes the place of the current one if that holds nothing to keep."""
        before = self.tab
        self._connect(tab)
        self._insert(tab, self.indexOf(before) + 1)
        self.setCurrentWidget(tab)
        if not tab.pane.simulation.is_loading:  # it is empty
            self.use_tool("draw")
        if may_replace and before.is_replaceable:
            number, before.number = before.number, 0
            self._retire(before)
            tab.number = number if all(each.number != number for each in self.tabs) else 0
            self._show_titles()

    def _connect(self, tab: Tab) -> None:
        """Listen to a new tab's signals."""
        tab.pane_changed.connect(self._show_current)
        tab.running_changed.connect(self.running_changed)
        if isinstance(tab, Comparison):
            tab.removal_requested.connect(partial(self._remove_pane, tab))
            tab.hinted.connect(self.banner.hint)

    def _insert(self, tab: Tab, index: int) -> None:
        self.insertTab(index, tab, "")
        for side in QTabBar.ButtonPosition:
            if close := self.tabBar().tabButton(self.indexOf(tab), side):
                close.setAccessibleName("Close tab")
        self._show_titles()

    def _retire(self, tab: Tab) -> None:
        """Close a replaced tab. It comes back if a last stroke was still on its way."""

        def decide(is_modified: bool) -> None:
            self._retiring.remove(tab)
            if is_modified:
                self._insert(tab, self.indexOf(self.tab))
            else:
                tab.discard()

        self.removeTab(self.indexOf(tab))
        self._retiring.append(tab)
        if tab.pane.simulation.is_untouched:
            decide(False)
        else:
            tab.pane.simulation.ask(lambda document: document.is_modified, decide)

    def _give_up(self, pane: Pane, error: Exception) -> None:
        """Close a pane that could not be opened, and say why. A comparison's other sides stay."""
        for tab in self.tabs:
            if isinstance(tab, Comparison) and pane in tab.panes and len(tab.panes) > 1:
                tab.remove(pane)
            elif pane in tab.panes:
                self._drop(tab)
        for tab in self._retiring[:]:
            if pane is tab.pane:
                self._retiring.remove(tab)
                tab.discard()
        report_failure(self, "The pattern could not be opened.", error)

    def show_pane(self, pane: Pane) -> None:
        """Bring a pane's tab to the front, and make the pane current."""
        for tab in self.tabs:
            if pane in tab.panes:
                tab.choose(pane)
                self.setCurrentWidget(tab)

    def turn_tab(self, steps: int) -> None:
        """Show the tab so many places to the right, going round at the ends."""
        self.setCurrentIndex((self.currentIndex() + steps) % self.count())
        self.pane.setFocus()

    # Closing

    def after_asking(self, panes: Callable[[], list[Pane]], then: Callable[[], object]) -> None:
        """Ask about each pane's unsaved work, and call `then` once all is saved or given up."""
        asked: list[Pane] = []

        def ask_next() -> None:
            if self._retiring:  # one of those may yet come back
                QTimer.singleShot(10, self, ask_next)
                return
            # A slow save leaves time to draw in a pane that has been asked about already.
            for pane in panes():
                if pane not in asked or pane.saver.has_changed_since_asking:
                    asked.append(pane)
                    pane.file_watch.check_before_closing()
                    pane.saver.after_asking(ask_next)
                    return
            then()

        ask_next()

    def close_tab(self, tab: Tab) -> None:
        """Close a tab, after asking about its unsaved work."""
        self.after_asking(lambda: tab.panes if tab in self.tabs else [], partial(self._drop, tab))

    def _drop(self, tab: Tab) -> None:
        """Close a tab without asking. The last one leaves an empty universe like its own."""
        if tab not in self.tabs:
            return
        is_last = self.count() == 1
        if is_last:
            self.add(Tab([self.new_pane(Source(Contents(tab.pane.blank())))]), may_replace=False)
        for n in range(self.count()):  # Qt would not turn to a tab that is left out
            self.setTabVisible(n, True)
        self.removeTab(self.indexOf(tab))
        if is_last:
            self.number_tab(self.tab, 1)
        self.more_tabs.fit()
        tab.discard()

    def _remove_pane(self, tab: Comparison, pane: Pane) -> None:
        """Take a side out of a comparison, after asking about its unsaved work."""

        def remove() -> None:
            if pane in tab.panes:
                tab.remove(pane)

        self.after_asking(lambda: [pane] if pane in self.panes else [], remove)

    def cancel_saves(self) -> None:
        for pane in self.panes:
            pane.saver.cancel()

    def stop(self) -> None:
        """Ask every pane's threads to end, without waiting for them."""
        for pane in self.findChildren(Pane):
            pane.simulation.stop()

    def shut_down(self) -> None:
        """End every thread and process."""
        self.stop()
        self._kernels.stop()
        Job.stop_all()
        for pane in self.findChildren(Pane):
            pane.simulation.wait()
            pane.verdict.set_shown(False)

    # Showing

    def _show_current(self) -> None:
        """Follow a change of tab or pane: pass on the tool and settings, and send every signal."""
        tab, before = self.currentWidget(), self.pane
        if not isinstance(tab, Tab):
            return
        is_another_tab = tab is not self.tab
        if is_another_tab and self.banner.message.text() != _COMPILING:
            self.banner.end_hint()
        self.tab, self.pane = tab, tab.pane
        for pane in tab.panes:
            pane.take_settings_of(before)
        if is_another_tab and before.editor.tool in PASSING_TOOLS:
            self.use_tool(before.editor.lasting_tool)
        if self.pane is not before:
            before.editor.floating.cancel()
            if not self.window().focusWidget() or before.canvas.hasFocus():
                self.pane.canvas.setFocus()
        for signal in (
            self.pane_changed,
            self.setup_changed,
            self.picture_changed,
            self.running_changed,
            self.view_changed,
            self.verdict_changed,
        ):
            signal.emit()
        self._show_following()
        self._show_titles()

    def _show_following(self) -> None:
        self.follow_changed.emit(self.tab.is_following)

    def _keep_up(self, pane: Pane) -> None:
        """Follow the cells that a marker has led to, if a run would take them away again."""
        if pane in self.tab.panes and self.tab.is_running:
            pane.canvas.set_following(True)

    def number_tab(self, tab: Tab, number: int) -> None:
        """Give an untitled tab the number that it had, unless another has that."""
        if number and all(each.number != number for each in self.tabs):
            tab.number = number
            self._show_titles()

    def _show_titles(self) -> None:
        """Number the untitled tabs, and update every tab's text and tooltip."""
        untitled = [tab for tab in self.tabs if tab.title == UNTITLED]
        for index, tab in enumerate(self.tabs):
            if tab not in untitled:
                tab.number = 0
            elif not tab.number:
                tab.number = max(each.number for each in untitled) + 1
            title = self.fontMetrics().elidedText(
                tab.numbered_title, Qt.TextElideMode.ElideMiddle, 220
            )
            self.setTabText(index, title.replace("&", "&&") + ("*" if tab.is_modified else ""))
            self.setTabToolTip(index, plain_tip(str(tab.pane.simulation.path or tab.title)))
        self.more_tabs.fit()
        self.title_changed.emit()

    def note_file(self, path: Path) -> None:
        """Remember the folder of a file that was opened or saved, and emit `file_used`."""
        self.folder = path.parent
        self.file_used.emit(path)

    def _use_kernels(self) -> None:
        """Wake every pane, now that it can run and be painted."""
        self.banner.withdraw(_COMPILING)
        for pane in self.findChildren(Pane):
            pane.simulation.watch()

    def _explain_stall(self, is_stalled: bool) -> None:
        """Show or withdraw the notice of compiling. It replaces a hint, but no other message."""
        if not is_stalled:
            self.banner.withdraw(_COMPILING)
            return
        self.banner.cut_hint_short()
        if self.banner.isHidden():
            self.banner.announce(_COMPILING)

    def watch(self, **changes: object) -> None:
        """Change a view setting that all panes share. Hidden ones take it on when shown."""
        for pane in self.tab.panes:
            pane.simulation.watch(**changes)

    def use_tool(self, name: str) -> None:
        for pane in self.tab.panes:
            pane.editor.use_tool(name)

    def draw_in_state(self, state: int) -> None:
        """Take up the pen in each of the current tab's panes, to draw cells in this state."""
        for pane in self.tab.panes:
            pane.editor.draw_in_state(state)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.banner.close_button.setIcon(theme.icon("close"))
        for tab in self.tabs:
            tab.set_theme(theme)
