"""The manual's window: contents or search results beside a page."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ..widgets import column, holding, label, row
from .page_view import PageView, page_at
from .pages import search, sections, words_of

_PLACE = Qt.ItemDataRole.UserRole
"""An item's page and anchor."""


class Manual(QDialog):
    def __init__(self, parent: QWidget):
        super().__init__(parent)
        self.setWindowTitle("Tessellife Manual")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setStyleSheet("QTreeView::item { border-radius: 0; }")
        self.contents.setAccessibleName("Contents")
        self.results = QListWidget()
        self.results.setWordWrap(True)
        self.results.setSpacing(2)
        self.results.setAccessibleName("Search results")
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.nothing = label("No page has all of these words.", "note", wrap=True)
        self.page = PageView()
        self.back = self._history_button("Back", QKeySequence.StandardKey.Back)
        self.forward = self._history_button("Forward", QKeySequence.StandardKey.Forward)
        self._lay_out()
        self._list_contents()
        self._connect()
        self._list_results("")

    @classmethod
    def show_for(cls, window: QWidget, page: str = "", anchor: str = "") -> None:
        """Show a window's one manual at a page, or with none named, where it was left."""
        manual = window.findChild(cls) or cls(window)
        manual.show()
        manual.raise_()
        manual.activateWindow()
        if page or manual.page.source().isEmpty():
            manual.search.clear()
            manual.page.show_page(page or sections()[0].page, anchor)
        manual.search.setFocus()

    def _history_button(self, text: str, key: QKeySequence.StandardKey) -> QPushButton:
        """Make the Back or Forward button, with its shortcut."""
        made = QPushButton(text, autoDefault=False)
        made.setEnabled(False)
        QShortcut(key, self, made.click)
        return made

    def _lay_out(self) -> None:
        history = row(self.back, self.forward)
        side = column(self.search, self.nothing, self.contents, self.results, history, margin=8)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(holding(side))
        splitter.addWidget(self.page)
        splitter.setStretchFactor(1, 1)
        self.setLayout(column(splitter))
        room = self.screen().availableSize() * 0.9
        self.resize(min(1040, room.width()), min(760, room.height()))
        splitter.setSizes([self.width() // 4, 3 * self.width() // 4])

    def _list_contents(self) -> None:
        """Fill the tree of contents with the two parts, their pages, and those pages' headings."""
        parts: dict[str, QTreeWidgetItem] = {}
        self._items: dict[tuple[str, str], QTreeWidgetItem] = {}
        for section in sections():
            if (part := section.page.partition("/")[0]) not in parts:
                parts[part] = QTreeWidgetItem(self.contents, [part.capitalize()])
                parts[part].setExpanded(True)
            if (top := self._items.get((section.page, ""))) is None:
                item, anchor = QTreeWidgetItem(parts[part], [section.title]), ""
            elif section.level == 2:
                item, anchor = QTreeWidgetItem(top, [section.title]), section.anchor
            else:
                continue
            item.setData(0, _PLACE, (section.page, anchor))
            self._items[section.page, anchor] = item

    def _connect(self) -> None:
        self.search.textChanged.connect(self._list_results)
        self.search.returnPressed.connect(self._go_to_results)
        self.contents.currentItemChanged.connect(self._open_topic)
        self.contents.itemClicked.connect(self._open_topic)
        self.results.currentItemChanged.connect(self._open_result)
        self.page.sourceChanged.connect(self._show_place)
        self.page.backwardAvailable.connect(self.back.setEnabled)
        self.page.forwardAvailable.connect(self.forward.setEnabled)
        self.back.clicked.connect(self.page.backward)
        self.forward.clicked.connect(self.page.forward)
        QShortcut(QKeySequence.StandardKey.Find, self, self._go_to_search)

    def _go_to_search(self) -> None:
        """Give the keys to the search field."""
        self.search.setFocus()
        self.search.selectAll()

    def _go_to_results(self) -> None:
        """Give the keys to the list of results, if there are any."""
        if self.results.count():
            self.results.setCurrentRow(max(0, self.results.currentRow()))
            self.results.setFocus()

    def _list_results(self, text: str) -> None:
        """Search the manual, and list the matches in place of the contents."""
        self.results.clear()
        for section, excerpt in search(text):
            page = self._items[section.page, ""].text(0)
            title = page if section.level == 1 else f"{page} > {section.title}"
            item = QListWidgetItem(f"{title}\n{excerpt}", self.results)
            item.setData(_PLACE, (section.page, section.anchor))
        is_searching = bool(text.strip())
        self.contents.setVisible(not is_searching)
        self.results.setVisible(is_searching)
        self.nothing.setVisible(is_searching and not self.results.count())
        self.page.mark(words_of(text))

    def _open_topic(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and (place := item.data(0, _PLACE)):
            self.page.show_page(*place)

    def _open_result(self, item: QListWidgetItem | None) -> None:
        if item is not None:
            self.page.show_page(*item.data(_PLACE))
            self.page.scroll_to_next_mark()

    def _show_place(self, url: QUrl) -> None:
        """Select in the contents the page or heading that is being shown."""
        page = page_at(url)
        if top := self._items.get((page, "")):
            self.contents.blockSignals(True)
            self.contents.setCurrentItem(self._items.get((page, url.fragment()), top))
            self.contents.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self._go_to_results()
        else:
            super().keyPressEvent(event)
