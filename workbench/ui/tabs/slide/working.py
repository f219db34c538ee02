"""The Working panel for the projector. It has no heading, and says less before it would scroll."""

from dataclasses import replace
from functools import cache, lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout

from workbench.report.working import Working, working
from workbench.results.notation import Row
from workbench.ui.core import theme
from workbench.ui.widgets import layout
from workbench.ui.widgets.math_layout import Box, in_lines, sides_of
from workbench.ui.widgets.working import WorkingPanel, with_result_marked

from .arrangement import Need

_SIZE, _FRAME, _TOOLS, _LEFT, _RIGHT = 14, 9, 22, 8, 3
_LENGTHS = (12, 6, 3)
"""A longer sum shows its first parts and its last."""


class ProjectedWorking(WorkingPanel):
    _forms: tuple[Working, ...] = ()

    def draw(self) -> None:
        super().draw()
        before, self._forms = self._forms, ()
        if self.shown:
            forms = [working(self.shown.term, self._terms.display, most) for most in _LENGTHS]
            brief = replace(forms[-1], sides=forms[-1].sides[-2:])
            self._forms = (*forms, brief)
        elif next(self._terms.shown(), None) is None:
            self.sentence.show_words("")
        if self._forms != before:
            # A box holds its Terms, and so their table: it must go with the number it shows.
            self._box = lru_cache(maxsize=128)(_box)
        self._fit_formula()

    def need(self) -> Need:
        forms, frame = self._forms, theme.px(_FRAME)

        @cache
        def height(index: int, width: int) -> int:
            return self._height(forms[index].equation, self._inside(width)) if forms else 0

        @cache
        def wished(width: int) -> int:
            return height(1, width) + self._sentence_height(self._inside(width)) + frame

        def least(width: int) -> int:
            return max(height(-1, width), theme.px(40)) + frame

        widest = self._box(forms[-1].equation, 0, theme.look()).width if forms else 0
        width = max(theme.px(190), round(widest) + 3 - self._inside(0))
        return Need("working", width, least, theme.px(380), wished, weight=2.5)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _laid_out(self) -> QBoxLayout:
        self.crumbs.setParent(self)
        self.crumbs.hide()
        self.derive.setText("")
        for button in (self.back, self.derive):
            button.setFixedWidth(theme.px(_TOOLS))
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.formula.set_size(_SIZE)
        self.formula.setMinimumWidth(1)
        tools = layout.column(self.back, self.derive, None, gap=0)
        return layout.row((self.area, 1), tools, gap=0, margins=(_LEFT, 3, _RIGHT, 2))

    def _inside(self, width: int) -> int:
        """To the pixel: one more can move a fraction to a line of its own."""
        tools = not (self.back.isHidden() and self.derive.isHidden())
        around = 2 * self.frameWidth() + theme.px(_LEFT) + theme.px(_RIGHT)
        return width - around - theme.px(_TOOLS) * tools

    def _sentence_height(self, width: int) -> int:
        return self.sentence.heightForWidth(width) + theme.px(4) if self.sentence.text() else 0

    def _fit_formula(self) -> None:
        """The sentence goes before the symbols do."""
        width, room = self._inside(self.width()), self.height() - theme.px(_FRAME)
        heights = [self._height(form.equation, width) for form in self._forms]
        said = self._sentence_height(width)
        choices = [(0, said), (1, said), (1, 0), (2, 0), (3, 0)] if heights else []
        for index, below in choices:
            if heights[index] + below <= room or index == 3:
                self._show(self._forms[index])
                self.sentence.setVisible(bool(below))
                return

    def _height(self, equation: Row, width: int) -> int:
        """One that is too wide counts as too tall."""
        box = self._box(equation, width, theme.look())
        return (round(box.descent) + theme.px(5)) * (1 if box.width < width else 9)


def _box(equation: Row, width: int, look: theme.Look) -> Box:
    return in_lines(
        sides_of(with_result_marked(equation).items, _SIZE), _SIZE, max(width - 2, theme.px(80))
    )
