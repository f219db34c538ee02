"""A table of results that gives up detail before it scrolls sideways."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from .term_table import TermTable

Form = TypeVar("Form")


class FittedTable(TermTable):
    _subject: object = None
    _fitted_width = _taken = _last = 0

    def show_fitted(
        self, subject: object, forms: Sequence[Form], fill: Callable[[Form], object]
    ) -> None:
        """Fill in the first form that fits, or else the last.

        No earlier form is tried until the subject or the width changes, so that a slider's tick
        fills the table once, and its columns do not come and go.
        """
        subject = subject, len(forms), self.tab.numbers.covered, self.tab.numbers.display.decimals
        if (subject, self.width()) != (self._subject, self._fitted_width):
            self._subject, self._fitted_width = subject, self.width()
            self._taken, self._last = 0, len(forms) - 1
        fill(forms[self._taken])
        while self._must_give_way():
            self._taken += 1
            fill(forms[self._taken])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted_width and (self.width() != self._fitted_width or self._must_give_way()):
            QTimer.singleShot(0, self, self.tab.redraw)

    def _must_give_way(self) -> bool:
        return self._taken < self._last and self._wide
