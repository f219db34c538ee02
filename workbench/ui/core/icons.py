"""Material Design icons, from the font that QtAwesome ships.

Importing QtAwesome itself, with qtpy and eleven more fonts, would add a sixth to the start-up.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPixmap


@cache
def drawn_icon(name: str, size: int, color: str, disabled_color: str) -> QIcon:
    family, glyphs = _font()
    font, icon = QFont(family), QIcon()
    for ratio in {1.0, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}:
        side = round(size * ratio)
        font.setPixelSize(side)
        for mode, ink in ((QIcon.Mode.Normal, color), (QIcon.Mode.Disabled, disabled_color)):
            pixmap = QPixmap(side, side)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setFont(font)
                painter.setPen(ink)
                glyph = chr(int(glyphs[name], 16))
                painter.drawText(QRect(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, glyph)
            icon.addPixmap(pixmap, mode)
    return icon


@cache
def _font() -> tuple[str, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, glyphs = (next(folder.glob(f"materialdesignicons6*.{end}")) for end in ("ttf", "json"))
    family = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(font)))[0]
    return family, json.loads(glyphs.read_bytes())
