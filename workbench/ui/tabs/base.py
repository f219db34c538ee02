"""What the four tabs share: controls at the left, a headline, a row of views and the working."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QBoxLayout, QWidget

from workbench.engine.message import Message, Problem, lines
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.display import Display
from workbench.results.hiding import hide_answers, without_secrets
from workbench.results.inputs import Inputs
from workbench.results.memo import Pending
from workbench.results.projection import Pared, pared
from workbench.results.result import NO_RESULT, Remark, Result, Steps
from workbench.results.secrets import Part
from workbench.results.view import View, views_of
from workbench.ui.core import theme
from workbench.ui.core.command import MenuEntry
from workbench.ui.core.computation import Computations
from workbench.ui.core.protocols import Finder
from workbench.ui.core.services import Services
from workbench.ui.core.store import Notice
from workbench.ui.core.term_selection import TermSelection
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.labels import Title
from workbench.ui.widgets.layout import column, holding, row, scrolling
from workbench.ui.widgets.notices import Close, Notices
from workbench.ui.widgets.number_controls import held_slider
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Sidebar, refresh_within
from workbench.ui.widgets.throttle import Throttle
from workbench.ui.widgets.working import WorkingPanel

from .editing import D, TabEditing, V
from .panels import PartsLayout
from .slide.key_controls import KeyControls
from .slide.projected import Projected
from .slide.working import ProjectedWorking
from .veil import Body, Veil
from .views import ViewStack, ViewWidget

Inheritance = tuple[Computations, str | None]


class Tab(QWidget, TabEditing[D, V]):
    """It asks the view in front for its Result after every change of the store, and draws that."""

    def __init__(self, services: Services, parent: QWidget | None = None) -> None:
        # Given a parent afterwards, Qt would style every widget within once more.
        super().__init__(parent)
        self.services, self.store, self.jobs = services, services.store, services.jobs
        self.views, self.memo = views_of(self.name), Computations(self.jobs, self._take_result)
        self.result = self.shown = Result(status="pending")
        """The view's Result, and the same without the answers that are hidden."""
        self.gestures: dict[str, Callable[..., object]] = {
            "set_field": self.set_field,
            "show_field": self.show_field,
            "take_row": self.take_row,
            "open_term": lambda terms, index: self.open(terms[index]),
        }
        self._steps: Steps | None = None
        self._drag: object = None
        self._headed: View | None = None
        self.digest: str | None = None
        """That of the table whose results it holds."""
        self._drawing = self._again = self._complete = self._retired = False
        self.terms = TermSelection(self.store, self.name, self, self._bring_working_into_sight)
        self.sidebar = Sidebar()
        self.controls = self.sidebar.controls
        look = theme.look()
        size = 17 / look.enlargement if look.projecting else theme.HEADLINE
        self.headline = Title(self, size=size)
        self.stack = ViewStack(self.views.views, self, self.store)
        self.notices = Notices(self)
        self.working = (ProjectedWorking if look.projecting else WorkingPanel)(self.terms)
        self.body = Body()
        self._veil, self._throttle = Veil(self.body), Throttle(self, self.redraw)
        self.slide: Projected | None = None
        self.pared = Pared(self.shown, [], [])
        self.store.scene_opened.connect(self._start_scene)
        page = self._for_projector() if look.projecting else self._for_desk()
        self.setLayout(row(self.sidebar, (page, 1), gap=0))

    def build(self) -> QWidget:
        """The body: it holds `stack`, `working`, and whatever all the views share."""
        raise NotImplementedError

    def build_controls(self) -> None:
        raise NotImplementedError

    def draw(self, result: Result) -> None:
        """Fill whatever all the views share."""

    def shared_cards(self) -> Mapping[str, QWidget]:
        """For the projector: the cards, by their panels' keys, that stand beside every view."""
        return {}

    def take_row(self, row: int) -> None:
        """A click on a row of the data."""

    def commands(self) -> Sequence[MenuEntry]:
        """The rows of this tab's menu."""
        return ()

    @property
    def current(self) -> View:
        return self.views.current(self.document, self.view.page)

    @property
    def inputs(self) -> Inputs[D, V]:
        """For the view in front, and for controls that show what it has found."""
        store, state = self.store, (self.document, self.view, self.current.key)
        look = store.preferences.decimals, theme.look().projecting
        return Inputs(
            *state, store.document, store.tables, self.memo, *look, dragging=bool(self._drag)
        )

    @property
    def is_large(self) -> bool:
        """Whether the work in hand is so large that a drawing should leave more for later."""
        table = self.table
        return table is not None and len(table) * len(table.columns) > 200_000

    def on(self, *keys: str) -> bool:
        """Whether one of these views is in front."""
        return self.current.key in keys

    def steps(self, key: str = "") -> Steps:
        """For the playback controls of this key."""
        return self._steps if self._steps and self._steps.key == key else Steps()

    def attach(self, subject: object, *gestures: Callable[..., object]) -> None:
        """Actions name these functions, which get the subject first."""
        self.gestures |= {each.__name__: partial(each, subject) for each in gestures}

    def complete(self) -> None:
        """The controls are made in a step of their own, or building would be one long stall."""
        if not self._complete:
            self._complete = True
            self.build_controls()

    def turn(self) -> ViewWidget:
        """Bring the current view to the front."""
        return self.stack.turn_to(self.current, self.inputs)

    def redraw(self) -> None:
        if self._retired or self.store.view.tab != self.name:
            return
        self._again = True
        if self._drawing:
            return
        self._drawing = True
        try:
            while self._again:
                self._again = False
                self._draw_once()
        finally:
            self._drawing = False

    def retire(self) -> None:
        """Its timers and jobs may still call `redraw`, even after Qt has deleted its widgets."""
        self._retired = True
        self.memo.forget()

    def hand_over(self) -> Inheritance:
        """Its results and running jobs, for the tab that replaces it in another look."""
        memo, self.memo = self.memo, Computations(self.jobs, self.redraw)
        return memo, self.digest

    def take_over(self, inheritance: Inheritance) -> None:
        self.memo, self.digest = inheritance
        self.memo.redraw = self._take_result

    def compute(self) -> None:
        self.result = self.views.result(self.inputs)
        self.shown = hide_answers(self.result, self.display, self._question)
        if self.shown.steps or self.shown.status != "pending":
            self._steps = self.shown.steps

    def draw_panels(self) -> None:
        """For a frame of an animation, in which nothing else changes."""
        if not (self._drawing or self._retired):
            self.compute()
            self._show_panels(self.turn())

    def show_notices(self) -> None:
        """On the projector, all but problems and news wait until the note is asked for."""
        found: list[tuple[Notice, Close]] = []
        wanted = not self.slide or self.services.note_shown
        if self.shown.note and (wanted if self.slide else not self.view.note_closed):
            close = None if self.slide else partial(self.show_view, note_closed=True)
            found.append((Notice(self.shown.note), close))
        if self.store.notice:
            found.append((self.store.notice, partial(self.store.tell, None)))
        said = [each for each in self.shown.remarks if wanted or each.level == "problem"]
        remarks = self.memo.notices | {each.words: self._notice(each) for each in said}
        if wanted and self.pared.notes:
            remarks["notes"] = Notice(lines(*self.pared.notes))
        self.notices.show_all(found + [(notice, None) for notice in remarks.values()])

    # What its widgets may ask of it: see `core.protocols`.

    @property
    def display(self) -> Display:
        return self.terms.display

    @property
    def is_stale(self) -> bool:
        return self._veil.isVisible() and self.result.status == "ready"

    def offer(self, owner: QWidget, terms: Iterable[Term], find: Finder | None = None) -> None:
        self.terms.offer(owner, terms, find)

    def is_open(self, term: Term) -> bool:
        return self.terms.is_open(term)

    def open(self, term: Term, scroll: bool = True) -> None:
        self.terms.open(term, scroll)

    def act(self, action: Action, *event: object) -> None:
        self.attempt(self.gestures[action.name], *action.arguments, *event)

    def begin_drag(self, gesture: object) -> None:
        self._drag = gesture

    def end_drag(self, keep: bool) -> None:
        gesture, self._drag = self._drag, None
        if not keep:
            self.store.cancel(gesture)
        self.redraw()

    def _for_desk(self) -> QBoxLayout:
        content = column(self.stack.bar, self.notices, (self.body, 1), gap=7)
        content.setContentsMargins(*map(theme.px, (14, 3, 14, 10)))
        self.content = scrolling(holding(content, "content"))
        self.body.setLayout(column(self.build()))
        # The headline stays in sight while a control far down the page changes it.
        top = holding(column(self.headline, margins=(14, 10, 14, 4)), "content")
        return column(top, (self.content, 1), gap=0)

    def _for_projector(self) -> QBoxLayout:
        """The slide takes the cards out of the desk's layout, which is never shown."""
        assert isinstance(self.working, ProjectedWorking)
        desk = holding(column(self.stack.bar, self.build()))
        desk.setParent(self)
        desk.hide()
        self.slide, self._key_controls = Projected(self, self.working), KeyControls(self.controls)
        self.slide.enlarging.connect(self.services.enlarging)
        self.body.setLayout(column(self.slide))
        top = row((self.headline, 1), self._key_controls, gap=10, margins=(2, 0))
        page = column(top, self.notices, (self.body, 1), gap=3, margins=(7, 3, 7, 5))
        return column(holding(page, "content"))

    def _draw_once(self) -> None:
        self.memo.begin_drawing(self.is_large)
        self.complete()
        if (digest := self.store.document.digest_of(self.document.table)) != self.digest:
            self.digest = digest
            self._let_go()
        view = self.turn()
        self.compute()
        shown = self.shown
        self._show_headline(shown)
        self.draw(shown)
        due = self._throttle.is_due(self._is_paced(view))
        self._show_panels(view, figures_only=not due)
        if due:
            refresh_within(self.controls)
        self.show_notices()
        self.terms.order = [*view.widgets]
        if self.slide:
            self.slide.leave_other_views(view, self.shared_cards())
        self.terms.follow_selection(shown.suggested)
        if due:
            self.working.draw()
        failed, stale = shown.status == "failed", self.memo.stale or shown.status == "pending"
        if self.slide:
            self._key_controls.refresh()
            result, chosen = self.pared.result, bool(self.view.selection)
            self.slide.show_view(view, result, self.shared_cards(), self.table, chosen, stale)
        self._veil.cover(0.8 if failed else 0.55 if stale else 0, at_once=failed)

    def _take_result(self) -> None:
        self.redraw()
        self.services.result_came.emit()

    def _show_headline(self, shown: Result) -> None:
        """A pending Result may leave the last one standing, if that was this view's."""
        own, pending = self._headed is self.current, shown.status == "pending"
        lacking = shown.headline is NO_RESULT or (shown.headline is None and not own)
        if pending and lacking and self.memo.awaited:
            self.headline.show_words(Message("{job}…", job=self.memo.awaited))
        elif pending and (lacking or self.memo.notices):
            self.headline.show_words(NO_RESULT)
        elif shown.headline is not None:
            self._headed = self.current
            self.headline.show_words(shown.headline, shown.aside)

    def _is_paced(self, view: ViewWidget) -> bool:
        if held_slider(self):
            return any(isinstance(widget, Plot) for widget in view.widgets)
        return self.current.paced and bool(self._drag)

    def _show_panels(self, view: ViewWidget, figures_only: bool = False) -> None:
        if self.slide:
            self.pared = pared(self.shown)
        view.show_result(self.pared.result if self.slide else self.shown, figures_only)

    def _let_go(self) -> None:
        """Results that are out of sight would keep an earlier table in memory."""
        self.memo.forget()
        self.stack.keep_only(self.current)
        for among in self.controls.findChildren(AmongControls):
            if not among.isVisibleTo(self.controls):
                among.parts.clear()

    @property
    def _question(self) -> str:
        """The name of the scene that set this tab with its answers hidden, if one did."""
        lesson = self.store.lesson
        scene = None if lesson.place is None else lesson.scenes[lesson.place]
        if not (scene and scene.view.tab == self.name and scene.view.hiding):
            return ""
        # An example that was opened since has brought a note of its own.
        return str(scene.title) if str(self.document.note or "") == str(scene.note) else ""

    def _notice(self, remark: Remark) -> Notice:
        remedies = tuple((label, partial(self.act, action)) for label, action in remark.remedies)
        return Notice(remark.words, remark.level, remedies)

    def _bring_working_into_sight(self) -> None:
        """In a small window, after the mouse's click on a number."""
        seen = self.working.visibleRegion().boundingRect().height()
        if not self.slide and QApplication.mouseButtons() and seen < self.working.height() / 2:
            self.content.ensureWidgetVisible(self.working, 0, 0)

    def _start_scene(self) -> None:
        if self._retired or self.store.view.tab != self.name:
            return
        for area in self.findChildren(QAbstractScrollArea):
            area.verticalScrollBar().setValue(0)
        for playback in self.findChildren(Playback):
            playback.come_to_rest()
        for plot in self.findChildren(Plot):
            plot.reset_zoom()
        if self.slide:
            self.slide.start_afresh()
            self.redraw()
            # The last scene's control would pass the focus on, or swallow the clicker's blank key.
            self.setFocus()


class AmongControls(QWidget):
    """Parts of a result that stand in the sidebar. The old stay until new ones arrive."""

    def __init__(
        self, tab: Tab[Any, Any], parts: Callable[[Inputs[Any, Any]], Sequence[Part]]
    ) -> None:
        super().__init__()
        self._tab, self._source, layout = tab, parts, column(gap=4)
        self.parts = PartsLayout(tab, layout)
        # The sidebar's width is fixed, and a table in it scrolls sideways if it must.
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        with suppress(Pending, Problem):
            found = (
                without_secrets(part, self._tab.display) for part in self._source(self._tab.inputs)
            )
            self.parts.show_parts([part for part in found if part])
