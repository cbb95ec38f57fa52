"""The button that stands for the tabs for which there is no room."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QMenu, QTabWidget, QToolButton


class MoreTabs(QToolButton):
    """Shows only as many tabs as fit whole, the current one among them, and lists all in a menu."""

    def __init__(self, tabs: QTabWidget):
        super().__init__()
        self._tabs, self._first = tabs, 0
        self.setToolTip("List every tab")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list_tabs)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("00 more ▾") + 20)
        tabs.setCornerWidget(self)
        tabs.installEventFilter(self)
        self.hide()

    def fit(self) -> None:
        """Choose the tabs to show, moving along from the last choice as little as possible."""
        bar, current, room = self._tabs.tabBar(), self._tabs.currentIndex(), self._tabs.width()
        widths = [bar.tabSizeHint(n).width() for n in range(bar.count())]
        room -= self.width() if sum(widths) > room else 0
        first, end = min(self._first, current), current + 1
        while first < current and sum(widths[first:end]) > room:
            first += 1
        while end < len(widths) and sum(widths[first : end + 1]) <= room:
            end += 1
        while first > 0 and sum(widths[first - 1 : end]) <= room:
            first -= 1
        self._first = max(first, 0)
        for n in range(len(widths)):
            # After a call that changes nothing, Qt forgets that the bar must be laid out again.
            if bar.isTabVisible(n) != (is_shown := first <= n < end):
                bar.setTabVisible(n, is_shown)
        left_out = len(widths) - (end - self._first)
        self.setText(f"{left_out} more ▾")
        self.setVisible(left_out > 0)

    def _list_tabs(self) -> None:
        tabs, menu = self._tabs, self.menu()
        menu.clear()
        for n in range(tabs.count()):
            action = menu.addAction(tabs.tabText(n), partial(tabs.setCurrentIndex, n))
            action.setCheckable(True)
            action.setChecked(n == tabs.currentIndex())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.fit()
        return False
