"""Users' names beside the controls, which must not push those out of the sidebar."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtGui import QFontMetrics

from workbench.engine.message import Words
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.widgets.control import Control
from workbench.ui.widgets.labels import Label

C = TypeVar("C", bound=Control[Any])

WHOLE_LINE, BESIDE = 190, 104
"""The room of a name that stands alone, and of one beside its input."""
_ROW, _WIDEST_INPUT, _TWO_LINES = 212, 136, 160
_BREAK = "\u200b"
_JOINTS = re.compile(
    r"(?<=_)|(?<=\.)(?!\d)|(?<=[a-z])(?=[A-Z])|(?<=.)(?=[(（])|(?<=[\u3400-\u9fff])(?=\w)"
)


def input_width(names: Sequence[str]) -> int:
    """The inputs of these names line up, and give up some width to a long word. It is 0 where
    most names would take three lines beside them, and so stand above."""
    metrics, scale = QFontMetrics(theme.font(theme.BODY)), theme.px(100) / 100
    if 2 * sum(metrics.horizontalAdvance(name) > theme.px(_TWO_LINES) for name in names) > len(
        names
    ):
        return 0
    words = (word for name in names for word in name.split())
    longest = max(map(metrics.horizontalAdvance, words), default=0) / scale
    return min(_WIDEST_INPUT, _ROW - round(min(longest, BESIDE)))


def wrapping(control: C, room: int = BESIDE) -> C:
    for label in control.findChildren(Label):
        if label.words:
            label.show_words(breakable(control.label, room))
    return control


def breakable(words: Words, room: int) -> str:
    """A word wider than the room breaks at its joints, as in a_b, aB and a(b), or else anywhere."""
    metrics = QFontMetrics(theme.font(theme.BODY))

    def fits(piece: str) -> bool:
        return metrics.horizontalAdvance(piece) <= theme.px(room)

    def broken(word: str) -> str:
        pieces = [word] if fits(word) else _JOINTS.split(word)
        return _BREAK.join(piece if fits(piece) else _BREAK.join(piece) for piece in pieces)

    # An arrow stays with the name before it.
    return " ".join(map(broken, text(words).replace(" ←", "\xa0←").split(" ")))
