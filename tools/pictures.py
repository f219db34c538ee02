"""Makes the manual's pictures again: `python -m tools.pictures [NAME ...]`.

A name that ends in .zh is in Chinese. The pictures of pages need pdftoppm.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from workbench.formats.tables.options import Origin, Pasted
from workbench.ui.classroom.answers import reveal_next, toggle_hiding
from workbench.ui.classroom.homework.dialog import HomeworkDialog
from workbench.ui.export.report import export_report
from workbench.ui.plot.widget import Plot
from workbench.ui.shell.app import new_application, new_window, settle
from workbench.ui.shell.window import Window
from workbench.ui.tables.import_panel import ImportPanel
from workbench.workspace.examples import find_example
from workbench.workspace.preferences import Preferences

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE = 1366, 768
SURVEY = [
    "Q1,Q2,Q3,Q4",
    "How old are you?,How do you travel?,Monthly fare?,Would you switch?",
    *(
        f"{19 + i * 7 % 31},{['bus', 'bike', 'train', 'bus', '-'][i % 5]},${20 + i * 13 % 47}.50,"
        + ["yes", "no", "no"][i % 3]
        for i in range(40)
    ),
]


def grabbed(window: Window, part: QWidget | None = None) -> QPixmap:
    settle(window)
    return (part or window).grab()


def projected(window: Window) -> QPixmap:
    """Partway through uncovering the answers."""
    window.projection.start(SIZE)
    toggle_hiding(window.store)
    for _ in range(6):
        settle(window)
        reveal_next(window.tab)
    return grabbed(window)


def turned_to(window: Window, **view: object) -> QPixmap:
    window.tab.show_view(**view)
    return grabbed(window)


def zoomed_plot(window: Window) -> QPixmap:
    plot = next(each for each in window.tab.findChildren(Plot) if each.isVisible())
    assert plot.drawing
    plot.magnify(1.8, plot.drawing.frame.point(0.45, 0) + QPointF(0, 10))
    grabbed(window)
    plot.read_at(plot.drawing.frame.point(0.5, 1))
    # The read-out belongs to the window, and not to the plot.
    return grabbed(window).copy(QRect(plot.mapTo(window, QPoint()), plot.size()))


def wrong_answer(window: Window) -> QPixmap:
    toggle_hiding(window.store)
    settle(window)
    terms = window.tab.terms
    terms.open(next(term for term in terms.shown() if term.path == "prior/0"))
    settle(window)
    assert window.practice
    window.practice.box.setText("9/19")
    window.practice.check.click()
    return grabbed(window)


def report_page(window: Window) -> QPixmap:
    with tempfile.TemporaryDirectory() as folder:
        export_report(window.tab, path := Path(folder, "report.pdf"))
        page = QPixmap()
        page.loadFromData(
            subprocess.check_output(["pdftoppm", "-png", "-l", "1", "-r", "96", path])
        )
    return page


def import_panel(window: Window) -> QPixmap:
    panel = ImportPanel(
        window.services, Origin(Pasted("\n".join(SURVEY))), True, None, lambda _: None
    )
    panel.appear()
    return grabbed(window, panel)


def homework_window(window: Window) -> QPixmap:
    """A lesson of one example from each tab, in four versions."""
    store = window.store
    examples = "li-hang", "coin-prior-against-data", "explaining-away", "em-hard"
    store.swap_scenes(tuple(find_example(id).scene(store.tables) for id in examples))
    dialog = HomeworkDialog(window)
    dialog.open()
    dialog.versions.kind.setCurrentIndex(1)
    dialog.turn(to_key=True)
    return grabbed(window, dialog)


PICTURES: dict[str, tuple[str, Callable[[Window], QPixmap]]] = {
    "estimation": ("coin-prior-against-data", grabbed),
    "classifier": ("watermelon-naive", grabbed),
    "network": ("asia-fitted", grabbed),
    "em": ("em-do-batzoglou", grabbed),
    "projection": ("watermelon-naive", projected),
}
PICTURES |= {f"{name}.zh": recipe for name, recipe in PICTURES.items()}
PICTURES |= {
    "network-learning": ("asia-fitted", partial(turned_to, page="strength", note_closed=True)),
    "estimation-pair": ("coin-two-compared", grabbed),
    "em-lda": ("lda-topics", grabbed),
    "em-hmm": ("hmm-boxes", partial(turned_to, page="viterbi", step=3)),
    "plots": ("coin-prior-against-data", zoomed_plot),
    "practice": ("watermelon-naive", wrong_answer),
    "report": ("iris-map", report_page),
    "homework": ("li-hang", homework_window),
    "import": ("watermelon-naive", import_panel),
}


def draw(name: str) -> None:
    example, take = PICTURES[name]
    window = new_window(Preferences(language="zh" if name.endswith(".zh") else "en", theme="light"))
    window.store.open_scene(find_example(example).scene(window.store.tables))
    window.store.history.clear(window.store.state)
    window.resize(*SIZE)
    window.show()
    settle(window)
    take(window).save(str(FOLDER / f"{name}.png"))
    window.jobs.shut_down()
    window.hide()
    window.deleteLater()


if __name__ == "__main__":
    application = new_application(headless=True, advice="")
    for wanted in sys.argv[1:] or PICTURES:
        draw(wanted)
