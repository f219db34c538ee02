"""Tables of Terms, and their cells."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Literal, TypeVar

from workbench.engine.message import Words
from workbench.engine.term import Term

from .action import Action
from .display import Display, terms_in
from .secrets import Part

Form = TypeVar("Form")


@dataclass(frozen=True)
class SignedBar:
    """The cell's Term as a bar from a zero line that the whole column shares, and its digits."""

    low: float
    high: float
    color: str


@dataclass(frozen=True)
class SplitBar:
    """A bar in the colours of the series, a stretch for each, with its label if there is room."""

    shares: tuple[float, ...] = ()
    labels: tuple[Term | str, ...] = ()


@dataclass(frozen=True)
class TossDots:
    """A dot for each H or T of the cell's text. A click passes the dot's index on."""

    pitch: float


@dataclass(frozen=True, eq=False)
class Cell(Part):
    content: Term | Words = ""
    """A Message may hold Terms. A click opens the last of them."""
    remark: Words = ""
    """Quiet text before the content."""
    fraction: bool = False
    """Whether a Term's fraction, where it has one, is the remark."""
    color: str = ""
    ground: str = ""
    bold: bool = False
    align: Literal["left", "center", "right", ""] = ""
    """By default a Term stands at the right, and words at the left."""
    tip: Words = ""
    picture: SignedBar | SplitBar | TossDots | None = None
    """Drawn in place of the text."""
    width: int = 0
    """The least width, before scaling."""
    click: Action | None = None
    edit: Action | None = None
    """It gets the typed text."""
    typed: str | None = None
    """What the typing starts from, if that is not the content."""
    choices: Callable[[], Sequence[tuple[Words, Action]]] | None = None
    """What a click offers in a menu. A ▾ shows that there is one."""

    @cached_property
    def term(self) -> Term | None:
        return next(reversed(list(terms_in(self.content))), None)

    def texts(self, display: Display) -> tuple[str, str]:
        """The remark and the content. Measuring and painting both ask, so they are kept."""
        if display not in self._texts:
            self._texts[display] = self._written(display)
        return self._texts[display]

    @cached_property
    def _texts(self) -> dict[Display, tuple[str, str]]:
        return {}

    def _written(self, display: Display) -> tuple[str, str]:
        term = self.content if isinstance(self.content, Term) else None
        fraction = self.fraction and term and not display.hides(term) and term.fraction()
        content = display.number(term) if term else display.text(self.content)
        return fraction or (display.text(self.remark) if self.remark else ""), content


CellLike = Cell | Term | Words


class LazyRows(Sequence[Sequence[CellLike]]):
    """Rows too many to make at once. `find` gives the Term at a path, if it is one of theirs, and
    `locate` its row and column."""

    def __init__(
        self,
        count: int,
        make: Callable[[int], Sequence[CellLike]],
        find: Callable[[str], Term | None] | None = None,
        locate: Callable[[str], tuple[int, int] | None] | None = None,
    ) -> None:
        self._count, self._make, self.find = count, lru_cache(maxsize=512)(make), find
        self.locate = locate

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        rows = range(self._count)[index]
        return self._make(rows) if isinstance(rows, int) else [self._make(row) for row in rows]


class LazyCells(Sequence[CellLike]):
    """A row too wide to make at once. `make` counts from the first cell after the `leading`."""

    def __init__(
        self, leading: Sequence[CellLike], count: int, make: Callable[[int], CellLike]
    ) -> None:
        self._made, self._make = dict(enumerate(leading)), make
        self._first, self._count = len(leading), len(leading) + count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        place = range(self._count)[index]
        if not isinstance(place, int):
            return [self[each] for each in place]
        if place not in self._made:
            self._made[place] = self._make(place - self._first)
        return self._made[place]


def as_cell(value: CellLike) -> Cell:
    return value if isinstance(value, Cell) else Cell(value)


@dataclass(frozen=True, eq=False)
class TermGrid(Part):
    name: Words
    header: Sequence[CellLike]
    rows: Sequence[Sequence[CellLike]]
    _: KW_ONLY
    rules: Collection[int] = ()
    """The rows with a firm line above."""
    stretch: Collection[int] = ()
    """The columns that share spare width. By default, all."""
    least_rows: int = 3
    snug: bool = False
    """Whether it is as tall as its rows, up to `least_rows`."""
    least_height: int = 0
    simpler: Sequence[Callable[[], "TermGrid"]] = ()
    """Forms with less detail, of which the window takes the first that spares it scrolling."""
    subject: object = None
    """While it stays the same so does the form, so that columns do not come and go in a drag."""

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows[row] if 0 <= row < len(self.rows) else ()
        return as_cell(cells[column]) if 0 <= column < len(cells) else Cell()

    @property
    def headings(self) -> list[Cell]:
        """Each stands on the side that its column does."""

        def heading(cell: Cell, below: Cell) -> Cell:
            numeric = isinstance(below.content, Term) and not below.picture
            align = cell.align or below.align or ("right" if numeric else "left")
            return replace(cell, bold=True, color=cell.color or "muted", align=align)

        return [heading(as_cell(cell), self.cell(0, i)) for i, cell in enumerate(self.header)]

    def terms(self, rows: int) -> Iterator[Term]:
        """Those of the first rows."""
        for index in range(len(self.rows))[:rows]:
            for cell in self.rows[index]:
                yield from terms_in(as_cell(cell).content)


def fitted(subject: object, forms: Sequence[Form], make: Callable[[Form], TermGrid]) -> TermGrid:
    """The grid of the first form, which gives way to the others in turn."""
    simpler = [cache(partial(make, form)) for form in forms[1:]]
    return replace(make(forms[0]), simpler=simpler, subject=subject)
