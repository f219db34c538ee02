"""The status bar: the running job, its progress, and Cancel."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from ..engine.message import Message
from . import theme
from .jobs import Jobs
from .widgets.buttons import Button
from .widgets.labels import Label


class Status(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.label = Label(tone="muted", size=theme.SMALL)
        self.label.setWordWrap(False)
        self.label.setContentsMargins(theme.px(12), 0, 0, 0)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(theme.px(160))
        self.cancel = Button(Message("Cancel"), Message("Stop the running work"), jobs.cancel)
        self.setSizeGripEnabled(False)
        self.setFixedHeight(theme.px(24))
        self.addWidget(self.label, 1)
        self.addPermanentWidget(self.progress)
        self.addPermanentWidget(self.cancel)
        jobs.progressed.connect(self.draw)
        self.draw()

    def draw(self) -> None:
        job = next((job for job in self._jobs.running if not job.cancelled), None)
        self.label.say(
            job.label if job else Message("Click any number to see where it comes from.")
        )
        self.progress.setVisible(bool(job))
        self.cancel.setVisible(bool(job))
        if job:
            self.progress.setMaximum(0 if job.share is None else 1000)
            self.progress.setValue(round(1000 * (job.share or 0)))
