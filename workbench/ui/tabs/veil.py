"""The part of a tab that holds its results, and fades while they are stale."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.core import theme


class Body(QWidget):
    def sizeHint(self) -> QSize:
        """The least, so that the parts shrink as far as they can before anything scrolls."""
        return self.minimumSizeHint()


class Veil(QWidget):
    """Fades a stale result, after a pause that a quick job never outlasts."""

    def __init__(self, body: QWidget) -> None:
        super().__init__(body)
        self._strength = 0.0
        self._pause = QTimer(self, interval=200, singleShot=True)
        self._pause.timeout.connect(self._lower)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(20_000, 20_000)
        self.hide()

    def cover(self, strength: float, at_once: bool) -> None:
        self._strength = strength
        if not strength:
            self._pause.stop()
            self.hide()
        elif at_once or self.isVisible():
            self._lower()
        else:
            self._pause.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.color("window", self._strength))

    def _lower(self) -> None:
        self.raise_()
        self.show()
        self.update()
