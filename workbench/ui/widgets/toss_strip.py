"""The latest tosses, as a row of coins."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe

_SIZE, _PITCH = 20, 23


class TossStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.faces = ""
        self.setFixedHeight(theme.px(_SIZE + 2))
        describe(self, Message("Latest tosses"), Message("The latest tosses, the newest last"))

    def show_faces(self, faces: str) -> None:
        if faces != self.faces:
            self.faces = faces
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, pitch = theme.line(_SIZE), theme.line(_PITCH)
        room = max(int(self.width() / pitch), 2)
        shown = self.faces if len(self.faces) <= room else "…" + self.faces[1 - room :]
        letters = dict(zip("HT", text(Message("H/T")).split("/"), strict=True))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(theme.SMALL, bold=True))
            for index, face in enumerate(shown):
                place, heads = QRectF(1 + index * pitch, 1, size, size), face == "H"
                if face in letters:
                    painter.setPen(
                        QPen(theme.color("series1" if heads else "neutral"), theme.line(1))
                    )
                    painter.setBrush(theme.color("series1" if heads else "card"))
                    painter.drawEllipse(place)
                painter.setPen(theme.color("card" if heads else "muted"))
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, letters.get(face, face))
