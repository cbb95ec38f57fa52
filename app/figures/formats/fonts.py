"""Making sure that Qt has a font. With none it draws a dash or a box for each letter."""

import os
import sys
from functools import cache

from PIL import ImageFont
from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo


@cache
def find_fonts() -> None:
    """Make sure that Qt has a font. Call it once there is an application, before any text."""
    if sys.platform == "win32":  # where Qt, off screen, looks only in this folder
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.FontsLocation)
        os.environ.setdefault("QT_QPA_FONTDIR", folder)
    if not QFontInfo(QFont()).family():  # as on a bare server
        spare = ImageFont.load_default()
        if isinstance(spare, ImageFont.FreeTypeFont):
            QFontDatabase.addApplicationFontFromData(spare.font_bytes)
