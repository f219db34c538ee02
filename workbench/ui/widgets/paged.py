"""Tables and lists for the projector, which turn pages where they would have scrolled."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, product

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.results.display import terms_in
from workbench.results.grid import LazyRows, TermGrid, as_cell
from workbench.results.memo import same
from workbench.results.parts import Listed
from workbench.ui.core import theme
from workbench.ui.core.protocols import TakesGestures

from .buttons import tool
from .cells import measure
from .labels import Label
from .layout import holding, row
from .remark_list import RemarkRow
from .term_table import TermTable, header_height, least_row_height

_PAGER, _PAGER_WIDTH = 20, 120
_WHOLE, _LEAST_ROWS = 13, 6
"""A table of up to so many rows asks to be shown whole, and a longer one for so many."""
_SAMPLED, _SEARCHED, _MOST_LISTED = 24, 300, 30
_WIDE = 12
"""With more columns than this, fewer rows are sampled and searched."""


class Paged(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.page, self.pages = 0, 1
        self._place = Label(tone="muted")
        self._place.setWordWrap(False)
        back = tool(Message("Previous page"), "chevron-left", partial(self.turn, -1))
        on = tool(Message("Next page"), "chevron-right", partial(self.turn, 1))
        self._pager = holding(row(None, self._place, back, on, gap=2))
        self._pager.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def turn(self, by: int) -> bool:
        """False where there is no such page."""
        if self.page + by not in range(self.pages):
            return False
        self.page += by
        self.fill()
        return True

    def fill(self) -> None:
        raise NotImplementedError

    def lack(self, width: int) -> QSize:
        """What it would need beyond its least size to show all in full detail."""
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fill()

    def _count_pages(self, pages: int) -> None:
        self.pages = max(pages, 1)
        self.page = min(self.page, self.pages - 1)
        self._pager.setVisible(pages > 1)
        self._pager.setGeometry(0, self.height() - theme.px(_PAGER), self.width(), theme.px(_PAGER))
        self._place.show_words(f"{self.page + 1} / {self.pages}")


class PagedTable(Paged):
    """It takes the first form that fits. If none does, the columns take turns beside the first."""

    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self._host, self.table = host, TermTable(host)
        self.table.setParent(self)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grid = TermGrid("", (), ())
        self._widths: list[list[float]] = [[]]
        """Each form's columns'."""
        self._setting: object = None
        self._paging: object = None
        self._opened: Term | None = None
        self._far: Term | None = None
        """The last that was asked for, and found beyond the rows that are searched."""
        self._taken = 0
        self.whole = _WHOLE

    def show_grid(self, grid: TermGrid) -> None:
        self.grid, display = grid, self._host.display
        shape = len(grid.rows), len(grid.header), len(grid.simpler), grid.name
        setting = grid.subject, shape, display.hiding, display.decimals
        if not same(setting, self._setting):
            self._setting, self.page, self._taken = setting, 0, 0
            self._widths = [self._measured(self._form(i)) for i in range(len(grid.simpler) + 1)]
        self._host.offer(self, grid.terms(_searched(grid)), self._find)
        self.fill()
        self.updateGeometry()

    def fill(self) -> None:
        for self._taken in range(len(self._widths)):  # noqa: B020
            if sum(self._widths[self._taken]) <= self.width() or self._is_last:
                form = self._form(self._taken)
                # Columns only grow, so that the form holds still while a slider moves.
                now, known = self._measured(form), self._widths[self._taken]
                widths = list(map(max, now, known)) if len(now) == len(known) else now
                self._widths[self._taken] = widths
                if sum(widths) <= self.width() or self._is_last:
                    break
        across, count = _side_by_side(widths, self.width()), len(form.rows)
        whole = len(across) == 1 and self._height_of(count) <= self.height()
        room = self.height() - theme.px(_PAGER) * (not whole)
        most = max((room - self._height_of(0)) // least_row_height(), 1)
        down = [range(first, min(first + most, count)) for first in range(0, count or 1, most)]
        self._count_pages(len(down) * len(across))
        self._follow_open_term(form, most, across)
        rows, columns = down[self.page // len(across)], across[self.page % len(across)]
        self.table.setGeometry(0, 0, self.width(), min(room, self._height_of(len(rows), 1.6)))
        self.table.show_grid(_cut(form, rows, columns))

    def minimumSizeHint(self) -> QSize:
        count = len(self.grid.rows)
        height = self._height_of(count if count <= self.whole else _LEAST_ROWS)
        width = min(map(sum, self._widths))
        if count > self.whole:
            width = max(width, theme.px(_PAGER_WIDTH))
        return QSize(round(width) + 1, height + theme.px(_PAGER) * (count > self.whole))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def lack(self, width: int) -> QSize:
        whole = QSize(
            round(sum(self._widths[0])) + 1, self._height_of(min(len(self.grid.rows), 20))
        )
        return (whole - self.minimumSizeHint()).expandedTo(QSize(0, 0))

    @property
    def _is_last(self) -> bool:
        return self._taken == len(self.grid.simpler)

    def _form(self, index: int) -> TermGrid:
        return self.grid.simpler[index - 1]() if index else self.grid

    def _height_of(self, rows: int, roomy: float = 1) -> int:
        return header_height() + round(rows * least_row_height() * roomy) + 2

    def _measured(self, form: TermGrid) -> list[float]:
        display, count = self._host.display, len(form.rows)
        most = _rows_for(form, _SAMPLED)
        sample = {*range(min(count, most)), *range(0, count, count // most + 1)}
        rows = [form.headings, *(form.rows[index] for index in sample)]
        return [
            max(measure(as_cell(each[c]), display) for each in rows if c < len(each))
            for c in range(len(form.header))
        ]

    def _find(self, path: str) -> Term | None:
        rows = self.grid.rows
        found = rows.find(path) if isinstance(rows, LazyRows) and rows.find else None
        self._far = found or self._far
        return found

    def _follow_open_term(self, form: TermGrid, down: int, across: list[list[int]]) -> None:
        """Someone with a clicker cannot go and look for it. A page has `down` rows."""
        held, self._paging = self._paging == (down, across), (down, across)
        if self.pages < 2 or (held and self._opened and self._host.is_open(self._opened)):
            return
        locate = form.rows.locate if isinstance(form.rows, LazyRows) else None
        far = locate(self._far.path) if locate and self._far else None
        near = product(range(min(len(form.rows), _searched(form))), range(len(form.header)))
        for r, c in chain([far] if far else [], near):
            for term in filter(self._host.is_open, terms_in(form.cell(r, c).content)):
                side = next(index for index, columns in enumerate(across) if c in columns)
                self._opened, self.page = term, r // down * len(across) + side
                self._count_pages(self.pages)
                return


class PagedList(Paged):
    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self._host, self._count = host, 0
        self.rows: list[RemarkRow] = []
        self._measured: dict[int, list[int]] = {}
        """The rows' heights, by width. A slide asks for them hundreds of times."""
        self._empty = Label(tone="muted")
        self._empty.setParent(self)
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_entries(self, entries: Sequence[Listed], empty: Words) -> None:
        before, self._count = self._texts, min(len(entries), _MOST_LISTED)
        while len(self.rows) < self._count:
            self.rows.append(RemarkRow(self._host.act))
            self.rows[-1].setParent(self)
        for each, entry in zip(self.rows, entries, strict=False):
            each.show_entry(entry)
        if self._texts != before:
            self._measured.clear()
        self._empty.show_words("" if entries else empty)
        self.fill()
        self.updateGeometry()

    def fill(self) -> None:
        heights = self._heights(self.width())
        room = self.height() - theme.px(_PAGER) * (sum(heights) > self.height())
        pages = _runs(heights, room)
        self._count_pages(len(pages))
        shown = pages[self.page] if pages else []
        for index, top in zip(shown, accumulate([0, *(heights[i] for i in shown)]), strict=False):
            self.rows[index].setGeometry(0, top, self.width(), heights[index])
        for index, each in enumerate(self.rows):
            each.setVisible(index in shown)
        self._empty.setGeometry(0, 0, self.width(), self._empty.heightForWidth(self.width()))

    def heightForWidth(self, width: int) -> int:
        heights = self._heights(width) or [self._empty.heightForWidth(width)]
        return min(max(heights) + theme.px(_PAGER), sum(heights))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(170), 0)

    def lack(self, width: int) -> QSize:
        return QSize(theme.px(90), max(sum(self._heights(width)) - self.heightForWidth(width), 0))

    def _heights(self, width: int) -> list[int]:
        if width not in self._measured:
            self._measured[width] = [r.heightForWidth(width) for r in self.rows[: self._count]]
        return self._measured[width]

    @property
    def _texts(self) -> list[tuple[str, str]]:
        return [(each.title.text(), each.lines.text()) for each in self.rows[: self._count]]


def _rows_for(grid: TermGrid, rows: int) -> int:
    columns = len(grid.header)
    return rows if columns <= _WIDE else max(rows * _WIDE**2 // columns**2, 2)


def _searched(grid: TermGrid) -> int:
    """The rows in which an open number is looked for. The page in sight offers its own."""
    return _rows_for(grid, _SEARCHED if len(grid.rows) <= _SEARCHED else 2 * _SAMPLED)


def _runs(sizes: Sequence[float], room: float) -> list[list[int]]:
    """The indices, in runs that fit."""
    runs: list[list[int]] = []
    for index, size in enumerate(sizes):
        if not runs or sum(sizes[each] for each in runs[-1]) + size > room:
            runs.append([])
        runs[-1].append(index)
    return runs


def _side_by_side(widths: Sequence[float], room: int) -> list[list[int]]:
    if sum(widths) <= room or len(widths) < 2:
        return [list(range(len(widths)))]
    return [[0, *(1 + each for each in run)] for run in _runs(widths[1:], room - widths[0])]


def _cut(form: TermGrid, rows: range, columns: Sequence[int]) -> TermGrid:
    headings = form.headings
    return replace(
        form,
        header=[headings[c] for c in columns],
        rows=[[form.cell(r, c) for c in columns] for r in rows],
        rules=[r - rows.start for r in form.rules if r in rows],
        stretch=[place for place, c in enumerate(columns) if c in form.stretch],
        simpler=(),
        least_height=0,
    )
