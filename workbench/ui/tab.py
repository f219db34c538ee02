"""What the four tabs share: controls at the left, a headline, a row of views and the working."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from ..engine.message import Message, Problem, Words
from ..engine.table import Table
from ..engine.work import Work
from ..workspace.following import with_chosen
from ..workspace.nesting import changed
from ..workspace.tab import TabDocument, TabName, TabView
from . import theme
from .command import Entry
from .computation import Computation, Pending
from .jobs import Jobs
from .numbers import Numbers
from .store import Action, Level, Notice, Store
from .widgets.control import Field
from .widgets.labels import Headline
from .widgets.layout import Flow, column, holding, row, scrolling
from .widgets.notices import Close, Notices
from .widgets.pages import Pages
from .widgets.playback import Playback
from .widgets.sidebar import Sidebar, refresh_within
from .widgets.working import WorkingPanel

D = TypeVar("D", bound=TabDocument)
V = TypeVar("V", bound=TabView)
T = TypeVar("T")

TITLES: dict[TabName, Message] = {
    "estimation": Message("Estimation"),
    "classifier": Message("Classifier"),
    "network": Message("Network"),
    "em": Message("EM"),
}


class Tab(QWidget, Generic[D, V]):
    """A tab makes its widgets in `build`, and fills them from the store in `draw`."""

    name: ClassVar[TabName]

    def __init__(self, store: Store, jobs: Jobs, parent: QWidget | None = None) -> None:
        # Given a parent afterwards, Qt would style every widget within once more.
        super().__init__(parent)
        self.store, self.jobs = store, jobs
        self.computations: list[Computation[Any]] = []
        self.page_sets: list[Pages] = []
        self.stale = False
        self._remarks: list[Notice] = []
        self._drawing = self._again = self._complete = self._retired = False
        self.drawing_since = 0.0
        self.numbers = Numbers(self)
        self.sidebar = Sidebar()
        self.controls = self.sidebar.controls
        self.headline = Headline(self.numbers)
        self.page_bar = Flow(gap=14)
        self.notices = Notices(self.numbers)
        self.working = WorkingPanel(self.numbers)
        self.body = _Body()
        self._veil = _Veil(self.body)
        content = column(holding(self.page_bar), self.notices, (self.body, 1), gap=7)
        content.setContentsMargins(*map(theme.px, (14, 3, 14, 10)))
        self.content = scrolling(holding(content, "content"))
        # The headline stays in sight while a control far down the page changes it.
        top = holding(column(self.headline, margins=(14, 10, 14, 4)), "content")
        self.setLayout(row(self.sidebar, (column(top, (self.content, 1), gap=0), 1), gap=0))
        store.scene_opened.connect(self._start_scene)
        self.build()

    def build(self) -> None:
        """Call `set_body` with a widget that holds `working`."""
        raise NotImplementedError

    def build_controls(self) -> None:
        """Add to `controls` here, if doing so in `build` would make that one long stall."""

    def complete(self) -> None:
        if not self._complete:
            self._complete = True
            self.build_controls()

    def draw(self) -> None:
        """Fill the headline and the body. A Problem raised here is shown, and the body fades."""
        raise NotImplementedError

    def commands(self) -> Sequence[Entry]:
        """The rows of this tab's menu."""
        return ()

    def conventions(self) -> Sequence[Message]:
        """The inputs and switches behind the current view, for the head of a worked solution."""
        return ()

    @property
    def document(self) -> D:
        return getattr(self.store.document, self.name)

    @property
    def view(self) -> V:
        return getattr(self.store.view, self.name)

    @property
    def table(self) -> Table | None:
        return self.store.table(self.document.table)

    @property
    def is_large(self) -> bool:
        """Whether the work in hand is so large that a drawing should leave more for later."""
        table = self.table
        return table is not None and len(table) * len(table.columns) > 200_000

    def on(self, *pages: str) -> bool:
        """Whether one of these views is in front."""
        return any(each.current.key in pages for each in self.page_sets)

    def edit(self, label: Words, document: D, gesture: object = None) -> None:
        """Make this the tab's part of the Document, as one undo step."""
        self.store.edit(changed(self.store.document, self.name, document), label, gesture)

    def change(self, name: str, value: object, label: Words, gesture: object = None) -> None:
        """Set the Document's field of this dotted name."""
        self.edit(label, changed(self.document, name, value), gesture)

    def show_view(self, **changes: Any) -> None:
        self.store.show(changed(self.store.view, self.name, replace(self.view, **changes)))

    def field(self, name: str) -> Field[Any]:
        """The Document's field of this dotted name, for a control."""
        return Field(lambda: attrgetter(name)(self.document), partial(self.change, name))

    def table_field(self) -> Field[str | None]:
        """The tab's table. Each keeps its own settings."""

        def choose(name: str | None, label: Words, gesture: object) -> None:
            store = self.store
            store.edit(with_chosen(store.document, self.name, name, store.shelf), label)

        return Field(lambda: self.document.table, choose)

    def view_field(self, name: str) -> Field[Any]:
        return Field(
            lambda: getattr(self.view, name),
            lambda new, label, gesture: self.show_view(**{name: new}),
        )

    def notify(self, words: object, level: Level = "info", *actions: Action) -> None:
        """From `draw`: a remark on the current result, which stays as long as `draw` repeats it."""
        if all(remark.words != words for remark in self._remarks):
            self._remarks.append(Notice(words, level, actions))

    def tell(self, words: object, level: Level = "problem", *actions: Action) -> None:
        """From a command or a gesture: what came of it."""
        self.store.tell(Notice(words, level, actions))

    def start(
        self,
        label: Words,
        work: Callable[[], Work[T] | T],
        done: Callable[[T], object],
        edits: bool = False,
    ) -> None:
        """Run a command's work as a job. The widgets may be rebuilt meanwhile, so `done` should
        only edit the store or `tell`."""
        if not self.store.trying:
            done = self.store.drawn_once()(done)
            self.jobs.start(label, work, done, lambda problem: self.tell(problem.message), edits)

    def set_body(self, widget: QWidget) -> None:
        self.body.setLayout(column(widget))

    def redraw(self) -> None:
        if self._retired or self.store.view.tab != self.name:
            return
        self._again = True
        if self._drawing:
            return
        self._drawing, self.drawing_since = True, perf_counter()
        try:
            while self._again:
                self._again = False
                self._draw_once()
        finally:
            self._drawing = False

    def retire(self) -> None:
        """Its timers and jobs may still call `redraw`, even after Qt has deleted its widgets."""
        self._retired = True
        for computation in self.computations:
            computation.discard()
        # A widget with no parent yet would be kept by its own connections, and keep the tab.
        for part in vars(self).values():
            if isinstance(part, QWidget) and not part.parent():
                part.setParent(self)

    def _start_scene(self) -> None:
        if self.store.view.tab != self.name:
            return
        for area in self.findChildren(QAbstractScrollArea):
            area.verticalScrollBar().setValue(0)
        for playback in self.findChildren(Playback):
            playback.come_to_rest()
        if theme.look().projecting:
            # The last scene's control would pass the focus on, or swallow the clicker's blank key.
            self.setFocus()

    def _draw_once(self) -> None:
        self.stale, self._remarks, self.numbers.suggested = False, [], None
        failed = False
        self.complete()
        try:
            for pages in self.page_sets:
                pages.turn()
            self.draw()
        except Pending:
            self.stale = True
        except Problem as problem:
            failed = True
            self.headline.say(Message("No result yet"))
            self.notify(problem.message, "problem")
        refresh_within(self.controls)
        self.show_notices()
        self.numbers.follow_selection()
        self.working.draw()
        self._veil.cover(0.8 if failed else 0.55 if self.stale else 0, at_once=failed)

    def show_notices(self) -> None:
        found: list[tuple[Notice, Close]] = []
        if self.document.note and not self.view.note_closed and not self.numbers.covered:
            found.append(
                (Notice(str(self.document.note)), partial(self.show_view, note_closed=True))
            )
        if self.store.notice:
            found.append((self.store.notice, partial(self.store.tell, None)))
        self.notices.show_all(found + [(remark, None) for remark in self._remarks])


class _Body(QWidget):
    def sizeHint(self) -> QSize:
        """The least, so that the parts shrink as far as they can before anything scrolls."""
        return self.minimumSizeHint()


class _Veil(QWidget):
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
