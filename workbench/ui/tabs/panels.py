"""Draws a Result's panels. A widget is made for each part once, and filled at every drawing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from workbench.engine.term import Term
from workbench.results.action import Action, showing
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.grid import TermGrid
from workbench.results.notation import operands_of, with_digits
from workbench.results.parts import (
    Group,
    LatestTosses,
    Listing,
    Maths,
    Panel,
    Passage,
    Prose,
    Tiles,
    Toggle,
    Turns,
)
from workbench.results.secrets import Part
from workbench.ui.core import theme
from workbench.ui.core.protocols import Finder, TakesGestures
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.buttons import TabButton
from workbench.ui.widgets.choice_controls import Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.formula import Formula
from workbench.ui.widgets.labels import Label, PassageLabel, Title
from workbench.ui.widgets.layout import Flow, column, holding, row, scrolling
from workbench.ui.widgets.paged import PagedList, PagedTable
from workbench.ui.widgets.remark_list import RemarkList
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.tiles import TileRow
from workbench.ui.widgets.toss_strip import TossStrip

Fill = Callable[[Any], object]


class Guard:
    """Stands between a panel's widgets and the tab, and lets no click through while the panel is
    stale. A drag that has begun goes on."""

    def __init__(self, host: TakesGestures) -> None:
        self._host, self._dragging = host, False
        self.left_behind = False
        """Whether the last Result had nothing for this panel."""

    @property
    def display(self) -> Display:
        return self._host.display

    @property
    def is_stale(self) -> bool:
        return not self._dragging and (self.left_behind or self._host.is_stale)

    def offer(self, owner: QWidget, terms: Iterable[Term], find: Finder | None = None) -> None:
        self._host.offer(owner, terms, find)

    def is_open(self, term: Term) -> bool:
        return self._host.is_open(term)

    def open(self, term: Term, scroll: bool = True) -> None:
        if not self.is_stale:
            self._host.open(term, scroll)

    def act(self, action: Action, *event: object) -> None:
        if not self.is_stale:
            self._host.act(action, *event)

    def tell(self, words: object) -> None:
        self._host.tell(words)

    def begin_drag(self, gesture: object) -> None:
        self._dragging = True
        self._host.begin_drag(gesture)

    def end_drag(self, keep: bool) -> None:
        self._dragging = False
        self._host.end_drag(keep)


class PartsLayout:
    """Keeps a box layout's widgets, from a place in it on, in step with a list of parts."""

    def __init__(self, host: TakesGestures, layout: QBoxLayout, start: int = 0) -> None:
        self._host, self._layout, self._start = host, layout, start
        self._made: dict[object, tuple[QWidget, Fill]] = {}
        self._keys: list[object] = []

    @property
    def widgets(self) -> Iterator[QWidget]:
        """Those that show Terms, in reading order."""
        for widget in (self._made[key][0] for key in self._keys):
            yield from widget.widgets if isinstance(widget, TileRow | _Lines) else [widget]

    def show_parts(self, parts: Sequence[Part], figures_only: bool = False) -> None:
        seen: Counter[object] = Counter()
        keys: list[object] = []
        for part in parts:
            seen[kind := _kind(part)] += 1
            keys.append((kind, seen[kind]))
        if keys != self._keys:
            self._arrange(keys, parts)
            figures_only = False
        for key, part in zip(keys, parts, strict=True):
            if not figures_only or isinstance(part, Figure):
                self._made[key][1](part)

    def clear(self) -> None:
        for widget, _ in self._made.values():
            widget.hide()
            widget.deleteLater()
        self._made, self._keys = {}, []

    def _arrange(self, keys: list[object], parts: Sequence[Part]) -> None:
        for key in self._keys:
            self._layout.removeWidget(self._made[key][0])
            if key not in keys:
                self._made[key][0].hide()
        has_figure = any(isinstance(part, Figure) for part in parts)
        across = self._layout.direction() == QBoxLayout.Direction.LeftToRight
        grows = Prose if across else Figure if has_figure else TermGrid | Listing | Group
        for place, (key, part) in enumerate(zip(keys, parts, strict=True), self._start):
            if key not in self._made:
                self._made[key] = _widget_for(part, self._host)
            # In a row, words stand before the stretch and all else after it.
            place -= across and isinstance(part, Prose)
            self._layout.insertWidget(place, self._made[key][0], 100 * isinstance(part, grows))
            if key not in self._keys and not isinstance(part, Prose):
                self._made[key][0].show()
        self._keys = keys


class PanelCard(QFrame):
    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self.guard = Guard(host)
        self.title = Title(self.guard)
        self._parts: PartsLayout | None = None

    @property
    def widgets(self) -> Iterator[QWidget]:
        yield from self._parts.widgets if self._parts else ()
        yield self.title

    def show_panel(self, panel: Panel, figures_only: bool = False) -> None:
        if self._parts is None:
            self._parts = self._lay_out(panel)
        if not theme.look().projecting:
            self.setMinimumSize(*map(theme.px, panel.least))
        if not figures_only:
            self.title.show_words(panel.title, panel.aside)
        self._parts.show_parts(panel.parts, figures_only)

    def _lay_out(self, panel: Panel) -> PartsLayout:
        if panel.across:
            layout = row(self.title, gap=14, margins=(4, 0))
            layout.addStretch(1)
        elif theme.look().projecting:
            layout = column(self.title, gap=2, margins=(6, 3) if panel.framed else (0,))
        elif panel.parts and isinstance(panel.parts[0], Turns):
            layout = column(self.title, gap=3, margins=(13, 7))
        else:
            layout = column(self.title, gap=4, margins=(13, 9) if panel.framed else (0,))
        self.setLayout(layout)
        if panel.framed:
            self.setObjectName("card")
            self.style().unpolish(self)
            self.style().polish(self)
        return PartsLayout(self.guard, layout, layout.count())


class TurnButtons(QWidget):
    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self._host, self._flow = host, Flow(gap=12)
        self.buttons: dict[str, TabButton] = {}
        self.setLayout(self._flow)

    def show_turns(self, turns: Turns) -> None:
        if [key for key, *_ in turns.options] != list(self.buttons):
            for button in self.buttons.values():
                button.hide()
                button.deleteLater()
            self.buttons = {
                key: TabButton(
                    title, tip, partial(self._host.act, showing(turns.field, key)), "page"
                )
                for key, title, tip in turns.options
            }
            for button in self.buttons.values():
                self._flow.addWidget(button)
                button.show()
        for key, button in self.buttons.items():
            button.set_on(key == turns.current)


class _Lines(QWidget):
    def __init__(self, host: TakesGestures, group: Group) -> None:
        super().__init__()
        projecting = theme.look().projecting
        abreast = projecting and all(isinstance(part, Maths) for part in group.parts)
        lines = row(gap=8) if abreast else column(None, gap=group.gap)
        self.parts, self._keeps_height = PartsLayout(host, lines), not (group.scrolls or projecting)
        scrolls = group.scrolls and not projecting
        self.setLayout(column(scrolling(holding(lines)) if scrolls else holding(lines)))

    @property
    def widgets(self) -> Iterator[QWidget]:
        return self.parts.widgets

    def event(self, event: QEvent) -> bool:
        # A splitter asks for no height for a width, so the wrapped height becomes the least.
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self._keeps_height:
            self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))
        return super().event(event)


def _kind(part: Part) -> object:
    """Parts of one kind can take over each other's widgets."""
    match part:
        case Prose():
            return Prose, part.tone, part.small
        case Maths():
            return Maths, part.size
        case Toggle():
            return Toggle, part.field
    return type(part)


def _widget_for(part: Part, host: TakesGestures) -> tuple[QWidget, Fill]:
    projecting = theme.look().projecting
    match part:
        case Figure():
            plot = Plot(host)
            return plot, plot.show_figure
        case TermGrid():
            table = (PagedTable if projecting else TermTable)(host)
            return table, table.show_grid
        case Prose():
            label = Label("", host, tone=part.tone, size=theme.SMALL if part.small else theme.BODY)
            return label, lambda prose: label.show_words(prose.words)
        case Passage():
            passage = PassageLabel("", host)
            return passage, passage.show_passage
        case Maths():
            return _formula(part, host)
        case Tiles():
            tiles = TileRow(host)
            return tiles, lambda each: tiles.show_tiles(each.tiles)
        case LatestTosses():
            strip = TossStrip()
            return strip, lambda tosses: strip.show_faces(tosses.faces)
        case Listing():
            listing = PagedList(host) if projecting else RemarkList(host.act)
            return listing, lambda each: listing.show_entries(each.items, each.empty)
        case Toggle():
            return _switch(part, host)
        case Turns():
            buttons = TurnButtons(host)
            return buttons, buttons.show_turns
        case Group():
            lines = _Lines(host, part)
            return lines, lambda group: lines.parts.show_parts(group.parts)
    raise TypeError(f"no widget shows a {type(part).__name__}")


def _formula(first: Maths, host: TakesGestures) -> tuple[QWidget, Fill]:
    formula = Formula(min(first.size, 14) if theme.look().projecting else first.size)
    formula.opened.connect(host.open)

    def fill(maths: Maths) -> None:
        host.offer(formula, operands_of(maths.node))
        if (node := with_digits(maths.node, host.display)) != formula.node:
            formula.show_formula(node)

    return formula, fill


def _switch(first: Toggle, host: TakesGestures) -> tuple[QWidget, Fill]:
    latest = [first]
    field: Field[bool] = Field(
        lambda: latest[0].on, lambda on, *_: host.act(showing(first.field, on))
    )
    switch = Switch(first.label, field, tip=first.tip)
    for label in switch.findChildren(Label):
        label.setWordWrap(False)

    def fill(toggle: Toggle) -> None:
        latest[0] = toggle
        switch.refresh()

    return switch, fill
