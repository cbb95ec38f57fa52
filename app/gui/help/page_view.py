"""One page of the manual, in the colours of the theme."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRegularExpression, Qt, QUrl
from PySide6.QtGui import QColor, QFontDatabase, QImage, QImageReader, QPainter, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from .pages import DOCS, PAGES, page_html, word_finder

_HTML = QTextDocument.ResourceType.HtmlResource
_MARGIN = 18
_MOST_MARKS = 300
"""For each word. A single letter would otherwise be marked thousands of times."""


def page_at(url: QUrl) -> str:
    """The name of the page at an address: its folder and its file."""
    return "/".join(url.path().split("/")[-2:])


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page of the manual")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenExternalLinks(True)
        self.document().setDocumentMargin(_MARGIN)
        self._words: Sequence[str] = ()
        self._set_style()
        self.sourceChanged.connect(self._mark_words)

    def show_page(self, page: str, anchor: str = "") -> None:
        url = QUrl.fromLocalFile(DOCS / page)
        if anchor:
            url.setFragment(anchor)
        self.setSource(url)

    def mark(self, words: Sequence[str]) -> None:
        """Highlight these words, on this page and those that follow."""
        self._words = words
        self._mark_words()

    def _mark_words(self) -> None:
        """Highlight the searched words on the page shown."""
        marks = []
        for word in self._words:
            unicode = QRegularExpression.PatternOption.UseUnicodePropertiesOption
            finder = QRegularExpression(word_finder(word), unicode)
            cursor = self.document().find(finder)
            for _ in range(_MOST_MARKS):
                if cursor.isNull():
                    break
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(QColor("#ffe27a"))
                mark.format.setForeground(QColor("black"))
                marks.append(mark)
                cursor = self.document().find(finder, cursor)
        self.setExtraSelections(marks)

    def scroll_to_next_mark(self) -> None:
        """Bring the first mark below the top of the view into sight, as in a long table."""
        places = (self.cursorRect(mark.cursor) for mark in self.extraSelections())
        bottom = min((place.bottom() for place in places if place.top() >= 0), default=0)
        if bottom > self.viewport().height() - 2 * _MARGIN:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + bottom - self.viewport().height() // 3)

    def doSetSource(self, name: QUrl | str, type: QTextDocument.ResourceType = _HTML) -> None:
        # Qt would read a `.md` file as Markdown itself, and then give its headings no anchors.
        super().doSetSource(self.source().resolved(name), _HTML)

    def loadResource(self, type: int, name: QUrl | str) -> str | QImage | None:
        url = QUrl(name)
        if type == QTextDocument.ResourceType.ImageResource:
            return self._picture(url)
        return page_html(page) if (page := page_at(url)) in PAGES else None

    def _picture(self, url: QUrl) -> QImage:
        """Load a page's image, shrunk to fit and on white, which figures are drawn for."""
        reader, ratio = QImageReader(str(DOCS / "images" / url.fileName())), self.devicePixelRatio()
        size = reader.size()
        if not size.isValid():
            return QImage()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 4
        size *= ratio * min(1, max(room, 100) / size.width())
        if reader.format() == b"svg":
            reader.setScaledSize(size)
        picture = QImage(size, QImage.Format.Format_RGB32)
        picture.fill(Qt.GlobalColor.white)
        smooth = Qt.TransformationMode.SmoothTransformation
        with QPainter(picture) as painter:
            painter.drawImage(0, 0, reader.read().scaled(size, mode=smooth))
        picture.setDevicePixelRatio(ratio)
        return picture

    def _set_style(self) -> None:
        """Give the pages a style sheet in the theme's colours."""
        colours = self.palette()
        shade, line = colours.alternateBase().color().name(), colours.mid().color().name()
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.document().setDefaultStyleSheet(
            f"a {{ color: {colours.link().color().name()}; }}"
            f"h1 a, h2 a, h3 a, h4 a {{ color: {colours.text().color().name()}; }}"
            "h2, h3 { margin-top: 22px; }"
            "img { max-width: 100%; }"
            f"code, pre {{ font-family: '{fixed}'; background-color: {shade}; }}"
            "pre { white-space: pre-wrap; }"
            "table { border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }"
            f"td, th {{ border: 1px solid {line}; }}"
            f"th {{ background-color: {shade}; text-align: left; }}"
        )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._set_style()
            if not self.source().isEmpty():
                position = self.verticalScrollBar().value()
                self.setHtml(page_html(page_at(self.source())))
                self._mark_words()
                self.verticalScrollBar().setValue(position)
