"""The controls of every stepped algorithm. The ViewState holds the index of the step shown."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent

from workbench.engine.message import Message
from workbench.language import text
from workbench.results.result import Steps
from workbench.ui.core import theme
from workbench.ui.core.rich_text import caption, describe

from .buttons import Button, tool
from .choice_controls import Combo
from .control import Control, Field
from .labels import Label
from .layout import row
from .number_controls import Track

_SPEEDS = (0.5, 1, 2, 4, 16)
_PAUSE = 900
"""Milliseconds for each step at normal speed."""


class Playback(Control[int]):
    """To animate, draw at `position` again on each `moved`."""

    moved = Signal()

    def __init__(self, field: Field[int], steps: Callable[[], Steps]) -> None:
        super().__init__(Message("Current step"), field, Message("Drag through the steps"))
        self._steps, self._run, self.last = steps, Steps(), 0
        self.position = 0.0
        """The index, or a value on the way to it."""
        self._target, self._stepped = 0, False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self._glide = QVariantAnimation(self)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._glided)

        def stepper(label: Message, icon: str, index: Callable[[], int]) -> Button:
            return tool(label, icon, lambda: self.go(index()), "row")

        self.first = stepper(Message("To the start"), "page-first", lambda: 0)
        self.back = stepper(Message("One step back"), "chevron-left", lambda: self.index - 1)
        self.forward = stepper(Message("One step forward"), "chevron-right", lambda: self.index + 1)
        self.end = stepper(Message("To the end"), "page-last", lambda: self.last)
        self.play = Button(
            Message("Play"), Message("Play or pause"), self.toggle, icon="play", role="primary"
        )
        self.speed = Combo()
        self.speed.addItems([f"{speed:g}×" for speed in _SPEEDS])
        self.speed.setCurrentIndex(1)
        self.speed.setFixedWidth(theme.px(68))
        self.speed.currentIndexChanged.connect(lambda: self._timer.setInterval(self._interval))
        describe(self.speed, Message("Speed"), Message("How fast the steps play"))
        self.scrubber: Track = self.adopt(Track())
        self.scrubber.valueChanged.connect(self.go)
        self.place = Label()
        self.reason = Label(tone="muted", size=theme.SMALL)
        steppers = (self.first, 1), (self.back, 1), (self.play, 2), (self.forward, 1), (self.end, 1)
        self.arrange(
            None,
            row(*steppers, gap=5, margins=(0, 0, 0, 3)),
            row((self.place, 1), self.speed),
            self.scrubber,
            self.reason,
        )

    @property
    def index(self) -> int:
        return min(max(self.field.get(), 0), self.last)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def is_gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def refresh(self) -> None:
        self._run = self._steps()
        self.last = max(self._run.count - 1, 0)
        if self.index != self._target:
            adjacent = abs(self.index - self._target) == 1
            self._target = self.index
            self._glide.stop()
            if adjacent and self._stepped and not self.scrubber.gesture:
                self._glide.setDuration(self._interval * 2 // 5)
                # Qt does not interpolate between an int and a float.
                self._glide.setKeyValues([(0.0, float(self.position)), (1.0, float(self.index))])
                self._glide.start()
            else:
                self.position = self.index
        self.position = min(self.position, self.last)
        super().refresh()

    def go(self, index: int) -> None:
        self.pause()
        self.commit(lambda: min(max(index, 0), self.last))

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        restart = self.index == self.last
        self._timer.start(self._interval)
        self._show_playing()
        self.commit(lambda: 0 if restart else self.index + 1)

    def pause(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self._show_playing()

    def come_to_rest(self) -> None:
        """A new scene neither plays on nor glides in from the last one's step."""
        self.pause()
        self._glide.setCurrentTime(self._glide.duration())
        self._stepped = False

    def commit(self, read: Callable[[], int], gesture: object = None) -> None:
        self._stepped = True
        super().commit(read, gesture)

    def show_value(self, value: int) -> None:
        self.scrubber.setRange(0, self.last)
        self.scrubber.setValue(self.index)
        self.place.show_words(self._run.name_of(self.index))
        self.reason.show_words(self._run.reason if self.index == self.last else "")
        self.play.setEnabled(self.last > 0)
        if self.index == self.last:
            self.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    @property
    def _interval(self) -> int:
        return round(_PAUSE / _SPEEDS[self.speed.currentIndex()])

    def _advance(self) -> None:
        self.commit(lambda: min(self.index + 1, self.last))

    def _glided(self, position: float) -> None:
        if self.is_gliding:
            self.position = min(position, self.last)
            self.moved.emit()

    def _show_playing(self) -> None:
        label = Message("Pause") if self.is_playing else Message("Play")
        self.play.setText(caption(label))
        self.play.setAccessibleName(text(label))
        self.play.set_icon("pause" if self.is_playing else "play")
