"""What happens on an exception that nobody expected: it is shown and logged, and the work stays."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from types import TracebackType

from workbench.engine.message import Message, Problem
from workbench.ui.core.store import Notice

from .settings import data_folder
from .window import Window


def report_failures_in(window: Window) -> None:
    folder = data_folder()
    path = folder / "errors.log"
    log = logging.Logger("workbench")
    log.addHandler(logging.StreamHandler())
    file = RotatingFileHandler(
        path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
    )
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(file)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Problem):
            message = error.message
        else:
            folder.mkdir(parents=True, exist_ok=True)
            log.error("Unexpected error", exc_info=(kind, error, trace))
            message = Message(
                "Something went wrong ({error}). Your work is unchanged, and Undo goes back a "
                "step. The details are in {path}.",
                error=f"{kind.__name__}: {error}"[:200],
                path=str(path),
            )
        # Drawing may be what failed, so the notice is shown without it.
        window.services.refusal = Problem(message)
        window.store.notice = Notice(message, "problem")
        window.tab.show_notices()

    sys.excepthook = report
