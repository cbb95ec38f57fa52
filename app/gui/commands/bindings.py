"""What each command that acts on the open documents does."""

from collections.abc import Callable
from functools import partial

from ....core import TessellifeError
from ....core.editing.kaleidoscope import symmetry_title
from ...document.document import Document
from ...document.editing.pasting import PasteMode
from ..documents.editor import TOOLS
from ..documents.files.clipboard import Clipboard
from ..documents.files.opening import Opener
from ..documents.workspace import Workspace
from ..forms import GenerationForm
from .actions import NEEDS, TRANSFORMS, VIEW_COMMANDS, Entry

_EDITS_DROPPED = (
    "Reset dropped what you drew after the start. Undo brings it back, and "
    "Control > Make This the Start keeps it."
)


def document_commands(
    workspace: Workspace, opener: Opener, clipboard: Clipboard
) -> dict[str, Callable[[], object]]:
    """What each command on the open documents does, by name. Each acts on the current pane."""
    w = workspace

    def retrace(step: Callable[[Document], None]) -> None:
        w.tab.pause()
        w.pane.editor.retrace(step)

    def clear() -> None:
        w.tab.pause()
        w.pane.simulation.send(Document.clear)

    def escape() -> None:
        if w.tab.is_jumping and not w.pane.editor.floating.is_active:
            w.tab.stop_jump()
            w.banner.dismiss()
        elif w.stop_script and not w.pane.editor.is_busy:
            w.stop_script()
        else:
            w.pane.editor.escape()

    def transform(name: str) -> None:
        try:
            w.pane.editor.transform(TRANSFORMS[name](w.pane.simulation.setup.rule))
        except TessellifeError as error:  # the key came before its command was disabled
            w.banner.complain(error)

    def use_pins() -> None:
        w.use_tool("pin")
        w.banner.hint(
            "For exact searches, a click pins a cell alive and a second pins it dead. "
            "{key:deselect} stops."
        )

    def use_ruler() -> None:
        w.use_tool("ruler")
        w.banner.hint("Drag from one cell to another. {key:deselect} puts the ruler away.")

    def use_labeller() -> None:
        w.use_tool("label")
        w.banner.hint(
            "Click to add a label. Click one to edit it, or drag it. {key:deselect} stops."
        )

    def run() -> None:
        if w.pane.editor.floating.is_active:
            w.pane.editor.floating.drop()
        else:
            w.tab.set_running(not w.tab.is_running)

    def reset() -> None:
        frame = w.pane.simulation.frame
        if frame and not all(mark.rule for mark in frame.marks):
            w.banner.hint(_EDITS_DROPPED)
        w.tab.control(Document.reset)
        w.pane.canvas.fit_if_lost()

    def ask_for_generation() -> None:
        def go(goal: int) -> None:
            w.tab.control(lambda document: document.jump(goal))

        if frame := w.pane.simulation.frame:
            GenerationForm(w, frame.pattern.generation, frame.span[0], go).open()

    def steer(name: str) -> None:
        canvas = w.pane.canvas
        canvas.steer(canvas.view.commanded(canvas.camera, name))

    def after_clicks(command: Callable[[], object]) -> None:
        pane = w.pane
        pane.editor.selector.after_clicks(lambda: command() if pane is w.pane else None)

    commands: dict[str, Callable[[], object]] = {
        "new": opener.new,
        "new tab": opener.new_tab,
        "open": opener.choose_and_open,
        "save": lambda: w.pane.saver.save(),
        "save as": lambda: w.pane.saver.choose_and_save(),
        "revert": lambda: w.pane.file_watch.offer_revert(),
        "describe": lambda: w.pane.editor.ask_for_description(),
        "close tab": lambda: w.close_tab(w.tab),
        "next tab": partial(w.turn_tab, 1),
        "previous tab": partial(w.turn_tab, -1),
        "undo": partial(retrace, Document.undo),
        "redo": partial(retrace, Document.redo),
        "clear": clear,
        "open clipboard": clipboard.open_as_tab,
        "clear outside": lambda: w.pane.editor.clear_outside(),
        "shrink": lambda: w.pane.editor.shrink_selection(),
        "advance": lambda: w.pane.editor.advance(),
        "advance rest": lambda: w.pane.editor.advance_rest(),
        "fit selection": lambda: w.pane.editor.fit_selection(),
        "make start": lambda: w.tab.control(Document.make_start),
        "go to generation": ask_for_generation,
        "cut": clipboard.cut,
        "copy": clipboard.copy,
        "forum": clipboard.copy_for_forum,
        "paste": clipboard.paste,
        "delete": lambda: w.pane.editor.delete(),
        "select all": lambda: w.pane.editor.select_all(),
        "deselect": escape,
        **{name: partial(transform, name) for name in TRANSFORMS},
        "nudge up": lambda: w.pane.editor.nudge(0, 0, 1),
        "nudge down": lambda: w.pane.editor.nudge(0, 0, -1),
        "random": lambda: w.pane.editor.ask_for_random_fill(),
        "bounds": lambda: w.pane.editor.ask_for_bounds(),
        **{name: partial(w.use_tool, name) for name in TOOLS},
        "pin": use_pins,
        "ruler": use_ruler,
        "label": use_labeller,
        "run": run,
        "reset": reset,
        "zoom in": lambda: w.pane.canvas.zoom(2),
        "zoom out": lambda: w.pane.canvas.zoom(0.5),
        "fit": lambda: w.pane.canvas.fit(),
        "home": lambda: w.pane.canvas.go_home(),
        "follow": lambda: w.tab.follower.canvas.set_following(not w.tab.is_following),
        **{name: partial(steer, name) for name in VIEW_COMMANDS},
        "go to": lambda: w.pane.editor.ask_where_to_go(),
    }
    waiting = commands.keys() & {*NEEDS, "copy"}
    return commands | {name: partial(after_clicks, commands[name]) for name in waiting}


def drawing_symmetries(workspace: Workspace) -> list[Entry]:
    """The entries of the Draw with Symmetry menu."""
    editor = workspace.pane.editor
    return [
        Entry(
            symmetry_title(name) if name else "None",
            partial(editor.draw_with_symmetry, name),
            name == editor.symmetry,
        )
        for name in ("", *editor.symmetries)
    ]


def paste_modes(workspace: Workspace) -> list[Entry]:
    """The entries of the Paste Mode menu."""
    floating = workspace.pane.editor.floating
    return [
        Entry(mode.value, partial(floating.choose_paste_mode, mode), mode is floating.paste_mode)
        for mode in PasteMode
    ]
