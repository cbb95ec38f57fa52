"""What the tests of kept tabs share."""

from PySide6.QtWidgets import QMessageBox

from tessellife.app.designer.draft import Draft, make_tile
from tessellife.core import Pattern
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
ROW = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}
BLINKER = Pattern.from_cells(SQUARE, "Life", sorted(ROW), name="Blinker")
GAPPED = Draft("Gapped", tiles=(make_tile("a", [(0, 0), (1, 0), (1, 1), (0, 1)]),))


def quit_unasked(user):
    user.window.close()
    user.wait_until(lambda: user.window.isHidden() or user.window.findChildren(QMessageBox))
    assert user.window.isHidden()
    user.window.shut_down()


def copies(home):
    return list(home.glob("windows/*/tabs/*.tlife"))
