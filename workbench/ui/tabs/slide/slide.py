"""Places the view's panels, the Working panel and the counted rows on one screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from PySide6.QtCore import QEvent, QRect, QSize, Signal
from PySide6.QtGui import QCursor, QResizeEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message, Words
from workbench.ui.core import theme
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.buttons import TabButton, tool
from workbench.ui.widgets.layout import Flow, holding
from workbench.ui.widgets.paged import Paged

from .arrangement import Arrangement, Need, Plan, Room, arrange
from .working import ProjectedWorking

_GAP, _PLOT, _FIRST_PLOT = 5, (280, 170), (380, 260)
_MOST_FOR_ROWS, _NOTICED = 0.42, 0.01
_ENLARGEMENTS = (1.6, 1.4, 1.2)


class Slide(QWidget):
    enlarging = Signal(str, float)
    """A panel's key, or none, and how much larger its text can be when it has the screen."""

    def __init__(self, working: ProjectedWorking) -> None:
        super().__init__()
        self.working = working
        working.setParent(self)
        working.setMinimumHeight(0)
        working.derive.toggled.connect(self.place)
        self.cards: dict[str, QWidget] = {}
        self.rows: QWidget | None = None
        """The counted rows, while they stand at the right. Otherwise they may be a card."""
        self.found = Arrangement(Plan())
        self.wanted = ""
        """The panel that should be in front, if it takes turns."""
        self.seen: set[str] = set()
        self._titles: Mapping[str, Words] = {}
        self._plan: Plan | None = None
        self.buttons: dict[str, TabButton] = {}
        self._flow = Flow(gap=12)
        self._bar = holding(self._flow)
        self._bar.setParent(self)
        self._handle = tool(
            Message("Enlarge this panel, or go back (F8)"),
            "arrow-expand",
            self._enlarge_pointed,
            "row",
        )
        self._handle.setParent(self)
        self._handle.hide()
        self._pointed = ""

    def show_cards(
        self,
        cards: Mapping[str, QWidget],
        titles: Mapping[str, Words],
        rows: QWidget | None,
        steady: bool,
    ) -> None:
        """While it is `steady`, as in a drag, the panels keep their places if they can."""
        self.hide_all_but([*cards.values(), rows])
        if list(cards.values()) != list(self.cards.values()):
            self._plan = None
        self.cards, self._titles, self.rows = dict(cards), titles, rows
        for card in self.every.values():
            if card.parentWidget() is not self:
                card.setParent(self)
            card.installEventFilter(self)
        self.place(steady=steady)

    def hide_all_but(self, kept: Sequence[QWidget | None]) -> None:
        for card in self.every.values():
            if card not in kept and card is not self.working:
                card.hide()

    @property
    def every(self) -> dict[str, QWidget]:
        rows = {"rows": self.rows} if self.rows else {}
        return self.cards | {"working": self.working} | rows

    @property
    def front(self) -> str:
        turns = self.found.turns
        return self.wanted if self.wanted in turns else next(iter(turns), "")

    def start_afresh(self) -> None:
        self._plan, self.wanted, self.seen = None, "", set()

    def turn_to(self, key: str) -> None:
        self.seen |= {self.front, key}
        self.wanted = key
        self.place(steady=True)

    def enlarge(self, key: str) -> None:
        """With no key, or that of the one that is enlarged, all come back."""
        if key not in self.every or key == theme.look().enlarged:
            self.enlarging.emit("", 1)
            return
        need, now = self._need(key), theme.look().enlargement
        width, height = self.width() * now, self.height() * now

        def fits(factor: float) -> bool:
            room = round(width / factor)
            wished = max(need.height(room), need.wished_height(room))
            return need.width <= room and (wished + theme.px(10)) * factor <= height

        self.enlarging.emit(key, next(filter(fits, _ENLARGEMENTS), 1))

    def enlarge_next(self) -> None:
        """Each in turn, and then all again."""
        keys = ["", *self.every, ""]
        now = theme.look().enlarged
        self.enlarge(keys[keys.index(now if now in keys else "") + 1])

    def place(self, *_: object, steady: bool = False) -> None:
        every, rect = self.every, self.rect()
        derive, enlarged = self.working.derive, theme.look().enlarged
        deriving = derive.isChecked() and not derive.isHidden()
        if alone := enlarged if enlarged in every else "working" * deriving:
            found = Arrangement(Plan(), {alone: rect})
        else:
            found = self._arranged(rect, steady)
        self.found = found
        self._show_buttons(found.turns)
        self._bar.setGeometry(found.bar)
        for key, card in every.items():
            shown = key in found.places and (key not in found.turns or key == self.front)
            if key in found.places:
                card.setGeometry(found.places[key])
            card.setVisible(shown)
        self._place_handle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plan = None
        self.place()

    def eventFilter(self, card: object, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._place_handle()
        return False

    def _arranged(self, rect: QRect, steady: bool) -> Arrangement:
        """The rows stand at the right, unless that cuts a panel short."""
        gap, needs = theme.px(_GAP), [self._need(key) for key in self.cards]
        working, bar = self.working.need(), cache(self._bar_height)

        def within(rect: QRect, *more: Need) -> Arrangement:
            return arrange(Room(rect, gap, bar), [*needs, *more], working, self._plan, steady)

        if self.rows:
            rows = self._need("rows")
            width = min(rows.width, round(rect.width() * _MOST_FOR_ROWS))
            found = within(rect.adjusted(0, 0, -width - gap, 0))
            found.places["rows"] = rect.adjusted(rect.width() - width, 0, 0, 0)
            if found.cut > _NOTICED:
                found = min(found, within(rect, rows), key=lambda each: each.cut)
        else:
            found = within(rect)
        self._plan = found.plan
        return found

    def _need(self, key: str) -> Need:
        if key == "working":
            return self.working.need()
        need = need_of(key, self.every[key], first=key == next(iter(self.cards), ""))
        # A wide table of data turns pages, and never pushes a result aside.
        return replace(need, width=theme.px(150), weight=0.1) if key == "data" else need

    def _button(self, key: str) -> TabButton:
        title = self._titles.get(key, "")
        if key not in self.buttons or self.buttons[key].property("title") != str(title):
            if key in self.buttons:
                self.buttons[key].hide()
                self.buttons[key].deleteLater()
            self.buttons[key] = button = TabButton(title, title, partial(self.turn_to, key), "page")
            button.setProperty("title", str(title))
            button.setParent(self._bar)
            button.ensurePolished()
        return self.buttons[key]

    def _bar_height(self, keys: Sequence[str], width: int) -> int:
        lines, taken = 1, 0
        for size in (self._button(key).sizeHint() for key in keys):
            if taken and taken + size.width() > width:
                lines, taken = lines + 1, 0
            taken += size.width() + theme.px(12)
        return lines * size.height() + (lines - 1) * theme.px(6) + theme.px(2)

    def _show_buttons(self, turns: Sequence[str]) -> None:
        self._bar.setVisible(bool(turns))
        for key, button in self.buttons.items():
            self._flow.removeWidget(button)
            button.setVisible(key in turns)
        for key in turns:
            self._flow.addWidget(self._button(key))
            self._button(key).set_on(key == self.front)

    def _place_handle(self) -> None:
        """It shows in the corner of the panel under the pointer, and of an enlarged one."""
        point, cards = self.mapFromGlobal(QCursor.pos()), self.every.items()
        under = (key for key, card in cards if card.isVisible() and card.underMouse())
        on_handle = self._handle.isVisible() and self._handle.geometry().contains(point)
        self._pointed = next(under, self._pointed if on_handle else theme.look().enlarged)
        self._handle.setVisible(self._pointed in self.every)
        if card := self.every.get(self._pointed):
            self._handle.set_icon("arrow-collapse" if theme.look().enlarged else "arrow-expand")
            place = QRect(card.geometry().topLeft(), self._handle.sizeHint())
            place.moveTopRight(card.geometry().topRight())
            self._handle.setGeometry(place)
            self._handle.raise_()

    def _enlarge_pointed(self) -> None:
        self.enlarge(self._pointed)


def need_of(key: str, card: QWidget, first: bool) -> Need:
    """A card may say for itself, with a `need` of its own."""
    own: Callable[[str], Need] | None = getattr(card, "need", None)
    if own:
        return own(key)
    layout = card.layout()
    assert layout
    card.ensurePolished()
    layout.invalidate()
    least, border = card.minimumSizeHint(), card.contentsMargins().top() * 2
    paged = [each for each in card.findChildren(Paged) if each.isVisibleTo(card)]
    plots = [each for each in card.findChildren(Plot) if each.isVisibleTo(card)]
    wanted = QSize(*map(theme.px, _FIRST_PLOT if first else _PLOT))
    for_plots = [(wanted - each.minimumSizeHint()).expandedTo(QSize(0, 0)) for each in plots]

    @cache
    def height(width: int) -> int:
        if not layout.hasHeightForWidth():
            return least.height()
        return layout.minimumHeightForWidth(max(width, least.width()) - border) + border

    @cache
    def lacks(width: int) -> list[QSize]:
        return [*(each.lack(width - theme.px(16)) for each in paged), *for_plots]

    @cache
    def wished_height(width: int) -> int:
        return height(width) + sum(each.height() for each in lacks(width))

    return Need(
        key,
        least.width(),
        height,
        least.width() + max((each.width() for each in lacks(least.width())), default=0),
        wished_height,
        weight=(2 if first else 1) * (1 if plots else 0.6),
        grows=bool(plots),
        strip=card.objectName() != "card",
    )
