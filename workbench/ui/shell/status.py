"""The status bar: the running job with Cancel, and the place in the lesson."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.ui.classroom import scenes
from workbench.ui.core import theme
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label

from .shell import Shell


class Status(QStatusBar):
    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window = window
        self._news: Words = ""
        self._news_timer = QTimer(self, singleShot=True, interval=4000)
        self._news_timer.timeout.connect(self.draw)
        self._busy = False
        self.label = _Line(tone="muted", size=theme.SMALL)
        self.label.setWordWrap(False)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.label.setContentsMargins(theme.px(12), 0, 0, 0)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(theme.px(160))
        tip = Message("Stop the running work")
        self.cancel = Button(Message("Cancel"), tip, window.jobs.cancel, takes_typing=False)
        self.back, self.on = (
            Button(label, tip, partial(run, window), icon=icon, role="flat", labelled=False)
            for label, tip, run, icon in (
                (scenes.BACK, "PageUp", scenes.go_back, "chevron-left"),
                (scenes.ON, "PageDown", scenes.go_on, "chevron-right"),
            )
        )
        self.setSizeGripEnabled(False)
        self.setFixedHeight(theme.px(24))
        self.addWidget(self.label, 1)
        for widget in (self.progress, self.cancel, self.back, self.on):
            self.addPermanentWidget(widget)
        window.services.news.connect(self.tell)
        window.services.result_came.connect(self.draw)
        window.jobs.progressed.connect(self._follow_jobs)

    def tell(self, words: Words) -> None:
        """Say for a few seconds that a command has worked."""
        self._news = words
        self._news_timer.start()
        self.draw()

    def draw(self) -> None:
        window = self._window
        # A job with no label runs unseen.
        jobs = (job for job in window.jobs.running if job.label and not job.cancelled)
        job = next(jobs, None) if self._busy else None
        self.progress.setVisible(bool(job))
        self.cancel.setVisible(bool(job))
        if job:
            self.progress.setMaximum(0 if job.share is None else 1000)
            self.progress.setValue(round(1000 * (job.share or 0)))
        for button, possible in ((self.back, scenes.can_go_back), (self.on, scenes.can_go_on)):
            button.setVisible(bool(window.store.lesson.scenes) or window.store.view.hiding)
            button.setEnabled(possible(window))
        self.label.show_line(text(job.label if job else self._idle_words()))

    def _follow_jobs(self) -> None:
        """A job shows from its first pulse on, so that quick ones do not flicker."""
        was, self._busy = self._busy, bool(self._window.jobs.running)
        if was or self._busy:
            self.draw()

    def _idle_words(self) -> Words:
        if self._news_timer.isActive():
            return self._news
        return scenes.whereabouts(self._window.store) or self._hint()

    def _hint(self) -> Words:
        return Message("Click any number to see where it comes from.")


class _Line(Label):
    """It ends in an ellipsis where it does not fit."""

    _whole = ""

    def show_line(self, words: str) -> None:
        self._whole, room = words, self.width() - theme.px(24)
        self.show_words(
            self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room) or " "
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_line(self._whole)
