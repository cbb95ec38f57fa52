"""The main window, which only assembles its parts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QTabWidget

from ...core import Pattern
from ...core.engines import MEMORY_LIMIT
from ...resources import FOLDER
from ...tilings import get_tiling
from ..document.scenes import Scene
from ..system.home import own_tilings
from ..views.colours.colouring import Colouring
from .commands.actions import Entry
from .commands.bindings import document_commands, drawing_symmetries, paste_modes
from .commands.building import ask_what_to_build
from .commands.full_screen import FullScreen
from .commands.library_requests import LibraryRequests
from .commands.marking import choose_rule, mark_entries, switch_trail
from .commands.menus import Commands
from .commands.population import PlotDock, PopulationPanel
from .commands.presets import connect_presets
from .commands.random_rule import choose_random_rule
from .commands.scenes import ScenesDialog, play_first_pattern, play_scene
from .commands.scripts import ScriptRunner
from .commands.stepping import bind_steps
from .designer.requests import DesignerRequests
from .dialogs import message_box
from .docks import add_docks, note_layout, restore_layout
from .documents.compare.menu import Comparer
from .documents.files.clipboard import Clipboard
from .documents.files.opening import Opener
from .documents.next_start.autosave import Autosave
from .documents.next_start.restoring import reopen_tabs
from .documents.workspace import Workspace
from .figures.export import FigureExporter
from .help.about import show_about
from .help.manual import Manual
from .help.pages import GLOSSARY
from .indicators import Indicators
from .jobs import Job
from .panels.library.panel import LibraryPanel
from .panels.objects_panel import ObjectsPanel
from .panels.speed_control import SpeedControl
from .panels.state_picker import StatePicker
from .panels.status_bar import StatusBar
from .panels.timeline_bar import TimelineBar
from .panels.universe.rule_panel import RulePanel
from .panels.universe.universe_panel import UniversePanel
from .panels.verdict_view import VerdictView
from .preferences.preferences import Preferences
from .process.garbage import collect_on_this_thread
from .process.quitting import Quitter
from .search.panel import SearchPanel
from .search.requests import ExactRequests
from .settings import SettingsFile
from .theme import Theme, preferred_theme
from .thumbnails import Thumbnails
from .widgets import column, holding, scrolling


class MainWindow(QMainWindow):
    """The tabs, the panels round them and the menus, with the connections between them."""

    def __init__(self, home: Path, memory_limit: int = MEMORY_LIMIT):
        """`home` is the folder for settings and whatever else outlasts the window."""
        super().__init__()
        collect_on_this_thread()
        self._settings_file = SettingsFile(home / "settings.json")
        self.settings = self._settings_file.settings
        theme = preferred_theme(self.settings)
        theme.apply()
        self._may_close = self._is_shut_down = False

        blank = Pattern.from_cells(get_tiling("square"), "Life")
        self.workspace = Workspace(blank, home, theme, memory_limit)
        self.banner = self.workspace.banner
        self.opener = Opener(self.workspace)
        self.clipboard = Clipboard(self.workspace, self.opener)
        self.population = PopulationPanel(self.workspace)
        self.plot_dock = PlotDock(self.population, self.workspace, self.settings)
        self.comparer = Comparer(self.workspace)
        self.timeline = TimelineBar()
        self.thumbnails = Thumbnails(theme.palette, self.workspace.shared.kernels_loaded)
        self.universe_panel = UniversePanel(blank, own_tilings(home))
        self.rule_panel = RulePanel(blank, lambda: self.workspace.pane.simulation.path)
        self.state_picker = StatePicker()
        own = self.workspace.shared.own_library
        self.library_panel = LibraryPanel(self.thumbnails, blank.rule, own, self.settings)
        self.search_panel = SearchPanel(
            self.thumbnails, blank.rule, home / "searches", own, lambda: self.workspace.pane
        )
        self.verdict = VerdictView()
        self.objects_panel = ObjectsPanel(self.thumbnails)
        self.speed = SpeedControl(self.workspace.pane.simulation.view_settings.speed)
        self.figures = FigureExporter(
            self.workspace, self.settings, lambda: self.search_panel.soups.summary
        )
        self.tabs = QTabWidget()
        show_searches = partial(self.tabs.setCurrentWidget, self.search_panel)
        self.exact = ExactRequests(self.workspace, self.opener, self.search_panel, show_searches)
        self.designer = DesignerRequests(
            self.workspace, self.opener, own_tilings(home), self.search_panel, show_searches
        )
        self.autosave = Autosave(self.workspace, self.designer, home)
        self._quitter = Quitter(self.workspace, self.designer, self.autosave, self._allow_closing)
        self.status = StatusBar()
        self.commands = Commands(self, self.speed)
        self.preferences = Preferences(self.settings, self.workspace, self.commands)
        self.full_screen = FullScreen(self, self.workspace, self.commands)
        self.scripts = ScriptRunner(self, self.workspace, self.opener, self.commands)
        self._library = LibraryRequests(
            self.workspace,
            self.opener,
            self.clipboard,
            self.library_panel,
            lambda: self.tabs.setCurrentWidget(self.library_panel),
        )
        self._indicators = Indicators(
            self.workspace,
            self.commands,
            self.status,
            self.timeline,
            self.verdict,
            self.objects_panel,
        )

        self._lay_out()
        self._bind_commands()
        self._connect_workspace()
        self._connect_panels()
        self._show_theme()
        self._show_title()
        restore_layout(self, self.settings)
        self.plot_dock.restore()
        self.set_colouring(Colouring.__members__.get(self.settings.colouring, Colouring.KIND))
        self.workspace.use_tool("draw")
        self.workspace.pane.setFocus()
        if problem := self._settings_file.problem:
            message_box(self, "Your settings could not be read.", problem)

    def _lay_out(self) -> None:
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "tessellife.svg")))
        self.setCentralWidget(holding(column(self.workspace, self.timeline, spacing=0)))
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab(self.library_panel, "Library")
        self.tabs.addTab(self.objects_panel, "Objects")
        self.tabs.addTab(self.search_panel, "Search")
        findings = holding(column(self.verdict, self.tabs, spacing=0))
        setup = scrolling(
            column(self.universe_panel, self.rule_panel, self.state_picker, margin=10)
        )
        setup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        add_docks(self, setup, findings, self.plot_dock, self.commands.menus["View"])
        self.plot_dock.visibilityChanged.connect(self.commands["plot"].setChecked)

    def _keep_settings(self) -> None:
        """Write any changed settings to disk, in the background."""
        note_layout(self, self.settings)
        if self._settings_file.has_changes:
            Job(lambda progress: self._settings_file.write_changes()).start(self)

    def _bind_commands(self) -> None:
        commands, workspace = self.commands, self.workspace
        commands.bind(document_commands(workspace, self.opener, self.clipboard))
        bind_steps(workspace, commands, self.speed, self.settings)
        commands.bind(self.figures.commands())
        commands.bind(self.exact.commands())
        commands.bind(self._library.commands())
        commands.bind(
            {
                "csv": self.population.export,
                "quit": self.close,
                "preferences": self._show_preferences,
                "design": self.designer.show,
                "build": partial(ask_what_to_build, workspace, self.opener, self.speed),
                "identify": self.identify,
                "search": self.search,
                "faster": partial(self.speed.nudge, 1),
                "slower": partial(self.speed.nudge, -1),
                "plot": self.plot_dock.switch,
                "trail": self._switch_trail,
                "random rule": partial(choose_random_rule, workspace),
                "scenes": self._offer_scenes,
                "keys": commands.show_help,
                "manual": partial(Manual.show_for, self),
                "glossary": partial(Manual.show_for, self, GLOSSARY),
                "about": partial(show_about, self, self._settings_file.path.parent),
            }
        )
        commands.bind_submenu("recent", self._recent_files)
        commands.bind_submenu("symmetry", partial(drawing_symmetries, workspace))
        commands.bind_submenu("marks", partial(mark_entries, workspace))
        commands.bind_submenu("colouring", self._colourings)
        commands.bind_submenu("supertiles", self._supertile_levels)
        commands.bind_submenu("paste mode", partial(paste_modes, workspace))
        commands.bind_submenu("compare", self.comparer.entries)

    def _connect_workspace(self) -> None:
        workspace = self.workspace
        workspace.pane_changed.connect(self.search_panel.leave_pane)
        workspace.setup_changed.connect(self._show_setup)
        workspace.title_changed.connect(self._show_title)
        workspace.menu_requested.connect(self.commands.canvas_menu.popup)
        self.preferences.look_changed.connect(self._show_theme)
        self.autosave.ticked.connect(self._keep_settings)
        workspace.file_used.connect(self.settings.note_file)

    def _connect_panels(self) -> None:
        # Qt would hand the keyboard to a field of the page, which would then swallow Ctrl+V.
        for tabs in self.tabs, self.workspace:
            tabs.tabBarClicked.connect(
                lambda _: QTimer.singleShot(0, self, lambda: self.workspace.pane.setFocus())
            )
        # Queued, so that the field shows the new tab's rule before leaving it applies its text.
        self.workspace.pane_changed.connect(
            self.rule_panel.leave_pane, Qt.ConnectionType.QueuedConnection
        )
        w = self.workspace
        for chosen in self.timeline.generation_chosen, self.population.plot.generation_chosen:
            chosen.connect(lambda goal: w.tab.control(lambda document: document.seek(goal)))
        self.speed.refused.connect(w.banner.hint)
        w.picture_changed.connect(lambda: self.speed.show_obstacle(w.tab.hashlife_obstacle))
        self.status.cancel_save.clicked.connect(w.cancel_saves)
        self.universe_panel.tiling_chosen.connect(self.opener.new)
        self.universe_panel.tiling_chosen.connect(self.library_panel.search.clear)
        self.universe_panel.design_requested.connect(self.designer.show)
        self.universe_panel.bounds_requested.connect(self.commands["bounds"].trigger)
        self.rule_panel.rule_chosen.connect(partial(choose_rule, w))
        connect_presets(w, self.opener, self.rule_panel)
        self.rule_panel.typing_finished.connect(lambda: w.pane.setFocus())
        self.state_picker.state_chosen.connect(w.draw_in_state)
        self.objects_panel.chosen.connect(lambda objects: w.pane.verdict.choose(objects))
        self.objects_panel.jump_requested.connect(self._jump_to_verdict)
        searches = self.search_panel
        searches.pattern_chosen.connect(self.opener.open_pattern)
        searches.pattern_chosen.connect(lambda _: w.pane.setFocus())
        searches.new_find_chosen.connect(self.opener.open_to_stay)
        searches.use_cluster(self.settings.cluster)
        self.preferences.cluster_changed.connect(searches.use_cluster)
        searches.remarked.connect(self.banner.hint)
        searches.kept.connect(self._library.note_kept_find)
        self.library_panel.search_requested.connect(self.exact.search_for)
        self.library_panel.removed.connect(searches.forget)

    def reopen_last_tabs(self, paths: Sequence[Path] = ()) -> None:
        """Bring back the last tabs, and then open these files. With neither, show a scene."""
        first = self.workspace.tab

        def go_on() -> None:
            tab = self.workspace.tab
            if paths:
                tab.stays |= not tab.pane.copy.recording.start.is_empty
                self.opener.open_all(paths)
            elif tab is first and tab.is_replaceable:
                play_first_pattern(self.workspace, self.opener, self.speed)

        reopen_tabs(self.workspace, self.designer, self.autosave, go_on)

    def _recent_files(self) -> list[Entry]:
        paths = [Path(name) for name in self.settings.recent_files]
        return [
            Entry(f"{path.name}  ({path.parent})", partial(self.opener.open, path))
            for path in paths
        ]

    def _colourings(self) -> list[Entry]:
        simulation = self.workspace.pane.simulation
        offered, chosen = simulation.view.colourings, simulation.view_settings.colouring
        chosen = chosen if chosen in offered else Colouring.STATE
        return [
            Entry(each.value, partial(self.set_colouring, each), each is chosen) for each in offered
        ]

    def _supertile_levels(self) -> list[Entry]:
        simulation = self.workspace.pane.simulation
        return [
            Entry(
                f"Level {level}" if level else "None",
                partial(self.workspace.watch, supertile_level=level),
                level == simulation.view_settings.supertile_level,
            )
            for level in range(simulation.setup.plane.supertile_levels + 1)
        ]

    def _offer_scenes(self) -> None:
        def play(scene: Scene) -> None:
            play_scene(scene, self.workspace, self.opener, self.comparer, self.speed)

        dialog = ScenesDialog(self, self.thumbnails)
        dialog.chosen.connect(play)
        dialog.open()

    def _jump_to_verdict(self) -> None:
        """Go to the generation at which the pattern was found to settle."""
        if verdict := self.workspace.pane.verdict.verdict:
            self.workspace.tab.control(lambda document: document.jump(verdict.generation))

    def identify(self) -> None:
        """Show the Objects tab, and work out what the selection or the pattern is."""
        self.tabs.setCurrentWidget(self.objects_panel)
        self.workspace.pane.verdict.identify()

    def search(self) -> None:
        """Show the Search tab, and start or stop its search."""
        self.tabs.setCurrentWidget(self.search_panel)
        self.search_panel.start_or_stop()

    def set_colouring(self, colouring: Colouring) -> None:
        self.settings.colouring = colouring.name
        self.workspace.watch(colouring=colouring)
        self._indicators.show_legend()

    def _switch_trail(self) -> None:
        switch_trail(self.workspace)
        self._indicators.show_legend()  # the tick follows the document, which may refuse

    @property
    def theme(self) -> Theme:
        return self.preferences.theme

    def _show_preferences(self) -> None:
        from .preferences.dialog import PreferencesDialog

        dialog = self.findChild(PreferencesDialog) or PreferencesDialog(self, self.preferences)
        dialog.show()
        dialog.activateWindow()

    def _show_theme(self) -> None:
        self.commands.show_theme(self.theme)
        self.search_panel.settings_button.setIcon(self.theme.icon("settings"))
        self.thumbnails.palette = self.theme.palette
        self.workspace.set_theme(self.theme)
        self.designer.show_theme()
        self._show_setup()
        self._indicators.show_running()

    def _show_title(self) -> None:
        tab = self.workspace.tab
        self.setWindowTitle(tab.numbered_title.replace("[*]", "[*][*]") + "[*] – Tessellife")
        self.setWindowModified(tab.is_modified)

    def _show_setup(self) -> None:
        """Show the current tiling, rule and bounds in every panel."""
        setup = self.workspace.pane.simulation.setup
        self.universe_panel.show_setup(setup)
        self.rule_panel.show_setup(setup)
        self.state_picker.show_palette(self.theme.palette.for_rule(setup.rule))
        self.library_panel.show_rule(setup.rule)
        self.search_panel.show_setup(setup)
        self.commands.show_rule(setup.rule)
        self._indicators.show_legend()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.clipboard.take_drop(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            note_layout(self, self.settings)
            self._settings_file.write_changes()
            self._quitter.begin()
        event.setAccepted(self._may_close)

    def _allow_closing(self) -> None:
        """Close the window for good, now that the user's work is kept or given up."""
        if not self._may_close:
            self._may_close = True
            self.autosave.stop()
            self.designer.close()
            self.workspace.stop()
            QTimer.singleShot(0, self, self.close)

    def shut_down(self) -> None:
        """End every thread and process. It may wait for a kernel, so call it once hidden."""
        if self._is_shut_down:
            return
        self._may_close = self._is_shut_down = True
        self._quitter.stop()
        self.autosave.stop()
        self.search_panel.stop()
        self.library_panel.stop()
        self.workspace.shut_down()
        self.thumbnails.stop()
        self.autosave.release()
