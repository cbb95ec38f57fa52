"""The one table of commands, which feeds the menus, the toolbar, the shortcuts and the help."""

from collections.abc import Callable
from typing import NamedTuple

from ....core import Rule
from ....core.arranging.clip import mirror, turn
from ....tilings import Space
from ....tilings.needs import (
    Need,
    any_space,
    face_on_of,
    flat_of,
    is_met,
    plane_of,
    rigid_of,
    solid_of,
)
from ....tilings.rigid import AnySymmetry


class Action(NamedTuple):
    """A command's text, keys, tip and icon. `Commands.bind` gives it something to do."""

    name: str
    text: str
    keys: tuple[str, ...]
    tip: str
    icon: str = ""
    checkable: bool = False


class Submenu(NamedTuple):
    """A menu whose entries change. They are bound to its name by `Commands.bind_submenu`."""

    name: str
    text: str
    tip: str = ""
    icon: str = ""


class Entry(NamedTuple):
    """One line of a `Submenu`. It can be ticked unless `is_chosen` is None."""

    text: str
    run: Callable[[], object]
    is_chosen: bool | None = None


TRANSFORMS: dict[str, Callable[[Rule], AnySymmetry]] = {
    "turn right": lambda rule: turn(rigid_of(rule.tiling), clockwise=True),
    "turn left": lambda rule: turn(rigid_of(rule.tiling), clockwise=False),
    "flip across": lambda rule: mirror(rule, top_to_bottom=False),
    "flip down": lambda rule: mirror(rule, top_to_bottom=True),
}
"""For each of these actions, its symmetry under a rule. Each raises the reason if it has none."""


# fmt: off
MENUS: dict[str, tuple[Action | Submenu | None, ...]] = {
    "&File": (
        Action("new", "&New", ("Ctrl+N",), "Start an empty universe", "new"),
        Action("new tab", "New &Tab", ("Ctrl+T",), "Start an empty universe in another tab"),
        Action("open", "&Open…", ("Ctrl+O",), "Open a pattern file", "open"),
        Action("open clipboard", "Open Clip&board", ("Ctrl+Shift+V",),
               "Open the pattern on the clipboard in a new tab"),
        Submenu("recent", "Open &Recent"),
        None,
        Action("save", "&Save", ("Ctrl+S",), "Save the drawing and its run", "save"),
        Action("save as", "Save &As…", ("Ctrl+Shift+S",), "Save under another name or format"),
        Action("revert", "Re&vert to Saved…", (), "Go back to the file as it was last saved"),
        Action("describe", "Name and &Comments…", ("Ctrl+I",), "Name and describe the pattern"),
        None,
        Action("keep", "&Keep in Library…", ("Ctrl+L",),
               "Keep the selection, or the whole pattern, in your library"),
        Action("browse", "Browse a &Folder…", (), "List a folder of pattern files in the library"),
        None,
        Action("figure", "&Export Figure…", ("Ctrl+E",),
               "Save the selection, or the whole pattern, as SVG, PDF, PNG or GIF", "figure"),
        Action("animation", "Export Animate&d GIF…", (),
               "Save a run of the selection, or the whole pattern, as an animation"),
        Action("model", "Export for a &3D Printer…", (),
               "Save the selection, or the whole pattern, as an STL model"),
        Action("web page", "Share as a &Web Page…", ("Ctrl+Shift+E",),
               "Save one HTML file that plays the selection, or the whole pattern"),
        Action("forum", "Copy for a Foru&m", (),
               "Copy the selection, or the whole pattern, with its name, author and verdict"),
        Action("copy image", "Copy &Image", ("Ctrl+Shift+C",),
               "Copy the selection, or the whole pattern, as a picture"),
        Action("csv", "Export &Population…", (),
               "Save the population of the run so far as CSV, or its plot as SVG, PDF or PNG"),
        None,
        Action("script", "R&un Script…", ("Shift+F9",),
               "Apply a Python file to the pattern or the selection"),
        Action("script again", "Run Script A&gain", ("F9",),
               "Run the last script again, as its file is now"),
        Submenu("example scripts", "E&xample Scripts"),
        None,
        Action("close tab", "C&lose Tab", ("Ctrl+W",), "Close this tab"),
        Action("quit", "&Quit", ("Ctrl+Q",), "Close Tessellife"),
    ),
    "&Edit": (
        Action("undo", "&Undo", ("Ctrl+Z",), "Undo the last edit or run", "undo"),
        Action("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "Redo what was undone", "redo"),
        None,
        Action("cut", "Cu&t", ("Ctrl+X",), "Cut the selection"),
        Action("copy", "&Copy", ("Ctrl+C",), "Copy the selection, or everything, as text"),
        Action("paste", "&Paste", ("Ctrl+V", "V"), "Paste a pattern from here, Golly or a forum"),
        Submenu("paste mode", "Paste &Mode"),
        Action("delete", "&Delete", ("Del", "Backspace"), "Remove the selected cells"),
        Action("clear outside", "Clear &Outside", ("Shift+Del",),
               "Remove all but the selected cells"),
        None,
        Action("select all", "Select &All", ("Ctrl+A",), "Select every live cell"),
        Action("shrink", "&Shrink Selection", ("Shift+S",),
               "Shrink the selection to its live cells"),
        Action("deselect", "Select &Nothing", ("Esc", "Ctrl+K"), "Drop the selection or the paste"),
        None,
        Action("turn right", "Rotate Cloc&kwise", ("R", ">"), "Rotate clockwise", "rotate"),
        Action("turn left", "Rotate Ant&iclockwise", ("Shift+R", "<"), "Rotate anticlockwise"),
        Action("flip across", "Flip Left and Rig&ht", ("X",), "Flip left and right", "flip"),
        Action("flip down", "Flip Top and &Bottom", ("Y",), "Flip top and bottom"),
        Action("nudge up", "Nudge a La&yer Up", ("Shift+PgUp",),
               "Move the selection, or a floating paste, one layer up"),
        Action("nudge down", "Nudge a Layer Do&wn", ("Shift+PgDown",),
               "Move the selection, or a floating paste, one layer down"),
        None,
        Action("random", "Random &Fill…", ("Ctrl+5",), "Fill an area with random cells", "random"),
        Action("clear", "C&lear", ("Ctrl+Shift+N",), "Remove every cell and label", "clear"),
        Action("bounds", "Ed&ges…", (), "Choose an endless plane, a torus or a patch"),
        None,
        Action("preferences", "Pr&eferences…", ("Ctrl+,",),
               "Choose keys, colours, grid lines and a cluster"),
    ),
    "&Tools": (
        Action("draw", "&Draw", ("F2", "D"), "Draw cells; a stroke from a live cell erases", "draw",
               checkable=True),
        Action("erase", "&Erase", ("E",), "Erase cells", "erase", checkable=True),
        Action("select", "&Select", ("F4", "S"),
               "Click an object or drag a rectangle; drag a selection to move it", "select",
               checkable=True),
        Action("lasso", "&Lasso", ("L",), "Select by drawing round cells", "lasso", checkable=True),
        Action("pan", "&Pan", ("F5", "H"), "Drag the view; the middle button always does", "pan",
               checkable=True),
        Action("ruler", "&Ruler", ("U",), "Drag from cell to cell, to measure the way between them",
               checkable=True),
        Action("label", "L&abel", ("Shift+L",), "Write on the canvas, or edit and move its labels",
               checkable=True),
        None,
        Submenu("symmetry", "Draw with S&ymmetry"),
        Submenu("marks", "Mar&ks"),
        Action("design", "Design a &Tiling…", (), "Make a periodic tiling of your own"),
        Action("build", "&Build…", (), "Make a logic circuit or a Turing machine from gliders"),
        None,
        Action("stabilise", "&Make It Stable", ("M",),
               "Add the fewest cells that hold the selection, or everything, still"),
        Action("predecessor", "&Find a Predecessor", ("Shift+M",),
               "Find cells that become the selection, or everything, in one generation"),
        Action("eater", "F&ind an Eater", (),
               "Find cells that swallow the selected ship, and are then themselves again"),
        Action("pin", "Pi&n Cells", ("N",), "Pin cells alive or dead for an exact search", "pin",
               checkable=True),
        Action("unpin", "&Unpin All", ("Shift+N",), "Free every pinned cell"),
    ),
    "&Control": (
        Action("run", "&Run", ("Return", "Enter"), "Run or pause", "run"),
        Action("step", "&Step", ("Space",), "Go one step on", "step"),
        Action("back", "Step Bac&k", ("Shift+Space", "B"), "Go one step back", "back"),
        Action("step size", "Step Si&ze…", ("Shift+G",), "Choose the generations in a step"),
        Action("reset", "R&eset", ("Ctrl+R",), "Go back to the start", "reset"),
        Action("go to generation", "&Go to Generation…", ("G", "Ctrl+J"),
               "Type a generation to go to"),
        Action("make start", "&Make This the Start", ("Ctrl+Shift+R",),
               "Make this generation the one that Reset goes back to"),
        None,
        Action("advance", "&Advance Selection", ("A", "Ctrl+Space"),
               "Run the selection, or a floating paste, for one generation"),
        Action("advance rest", "Advance All &but the Selection", ("Shift+A",),
               "Run everything but the selection for one generation"),
        None,
        Action("identify", "&Identify", ("I",), "Tell what the selection or the pattern is now"),
        Action("search", "Searc&h", ("Ctrl+F",), "Start or stop the search in the Search tab"),
        Action("random rule", "Ran&dom Rule", ("Ctrl+6",),
               "Change to a random rule that keeps soups lively"),
        Submenu("compare", "&Compare", "Compare rules or tilings side by side", "compare"),
        None,
        Action("faster", "&Faster", ("+", "="), "Run faster"),
        Action("slower", "S&lower", ("-",), "Run more slowly"),
    ),
    "&View": (
        Action("zoom in", "Zoom &In", ("]",), "Zoom in; so does the wheel", "zoom-in"),
        Action("zoom out", "Zoom &Out", ("[",), "Zoom out", "zoom-out"),
        Action("fit", "&Fit", ("F",), "Show the whole pattern", "fit"),
        Action("fit selection", "Fit &Selection", ("Shift+F",), "Show the whole selection"),
        Action("home", "Ho&me", ("Home",), "Show the origin, or the whole of a bounded universe"),
        Action("follow", "Fo&llow", ("T",), "Keep a moving pattern in view", "follow",
               checkable=True),
        Action("go to", "&Go to Place…", ("Ctrl+G",), "Move the view to coordinates"),
        None,
        Action("layer up", "Layer &Above", ("PgUp",), "Move the slice one layer up"),
        Action("layer down", "Layer &Below", ("PgDown",), "Move the slice one layer down"),
        Action("slice axis", "Slice Across the Next A&xis", ("J",), "Slice across x, y or z"),
        Action("cut away", "Cut A&way", ("K",), "Hide the cells above the slice's layer",
               checkable=True),
        Action("hide slice", "3D Onl&y", ("W",), "Hide the slice, and give its room to the 3D view",
               checkable=True),
        None,
        Submenu("colouring", "&Colour By"),
        Submenu("supertiles", "S&upertiles"),
        Action("trail", "T&rail", ("Shift+T",), "Keep and show where cells have been",
               checkable=True),
        Action("plot", "&Population Plot", ("P",), "Show or hide the population plot", "plot",
               checkable=True),
        Action("grid", "S&how Grid Lines", ("Ctrl+Shift+G",), "Show or hide the tiles' outlines",
               checkable=True),
        Action("full screen", "Full Scr&een", ("F11",), "Give the whole screen to the canvas",
               checkable=True),
        Action("dark", "&Dark Theme", ("Ctrl+D",), "Switch between the light and dark themes",
               "theme", checkable=True),
        None,
        Action("next tab", "&Next Tab", ("Ctrl+Tab", "Ctrl+PgDown"), "Show the next tab"),
        Action("previous tab", "Pre&vious Tab", ("Ctrl+Shift+Tab", "Ctrl+PgUp"),
               "Show the previous tab"),
    ),
    "&Help": (
        Action("scenes", "&Things to Watch…", ("Shift+F1",), "A few scenes to start with",
               "scenes"),
        Action("keys", "&Keys and Mouse", ("F1",), "List every command and its keys"),
        None,
        Action("manual", "&Manual", ("?",), "Read and search the manual"),
        Action("glossary", "&Glossary", (), "Look up a word such as ash, period or rotor"),
        None,
        Action("about", "&About Tessellife", (), "Show the version and the licence"),
    ),
}

VIEW_COMMANDS = ("layer up", "layer down", "slice axis", "cut away", "hide slice")
"""These are the commands of a view's own `controls`."""

NEEDS: dict[str, Need] = {
    # Every command here waits until a clicked object is selected. The first four need only that.
    **dict.fromkeys(("figure", "animation", "web page", "copy image"), any_space),
    **dict.fromkeys((
        "select", "lasso", "cut", "paste", "paste mode", "delete", "clear outside", "select all",
        "shrink", "random", "advance", "advance rest", "fit selection", "pin", "unpin", "stabilise",
        "predecessor", "random rule", *TRANSFORMS,
    ), rigid_of),
    "bounds": flat_of,
    "symmetry": face_on_of,
    **dict.fromkeys(("go to", "ruler", "eater", "supertiles"), plane_of),
    **dict.fromkeys((*VIEW_COMMANDS, "nudge up", "nudge down", "model"), solid_of),
}
"""What some commands need of a space. They are absent from the window where it lacks that."""

TOOLBAR = (
    "run", "reset", "back", "step", "SPEED", None,
    "draw", "erase", "select", "lasso", "pan", None,
    "random", "clear", "undo", "redo", None,
    "zoom out", "zoom in", "fit", "follow", "plot", "compare", "SPACE",
    "open", "save", "figure", "scenes",
)

CANVAS_MENU = (
    "cut", "copy", "paste", "paste mode", "delete", "clear outside", None,
    "turn right", "flip across", "advance", "advance rest", None,
    "select all", "shrink", "fit selection", "random", "marks", "label", None,
    "stabilise", "predecessor", "eater", "make start",
)
# fmt: on

GESTURES = {
    "Wheel": "Zoom at the pointer",
    "Middle or right drag": "Pan",
    "Drag in a 3D view": "Turn it; with Shift, pan",
    "Click in a 3D view": "Add a cell; with Shift, remove one",
    "Right click": "The editing menu",
    "Shift+click or drag": "Add an object or an area to the selection",
    "Ctrl+drag": "In three dimensions, select in one layer only",
    "Arrow keys": "Nudge a floating paste or the selection, or else pan",
    "Shift+arrows, C": "Move the pointer, and click",
    "Ctrl+Shift+arrows": "Drag",
    "{key:run}": "Put down a floating paste",
    "Two fingers, pinch": "Pan and zoom on a trackpad",
}


def is_offered(name: str, space: Space) -> bool:
    """Whether a space has what a command needs."""
    return is_met(NEEDS.get(name, any_space), space)
