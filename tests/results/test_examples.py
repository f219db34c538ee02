import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.results.every_view import results
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.hiding import hide_answers
from workbench.results.view import views_of
from workbench.results.zoom import Zoom, zoomed
from workbench.workspace.tab import TAB_NAMES

ROOT = Path(__file__).parents[2]
WITHOUT_QT = """
import sys
from tests.results.every_view import results
ready = {id for id, _, result in results() if result.status == "ready"}
print(len(ready), [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))])
"""


@pytest.fixture(scope="module")
def found():
    return {(id, key): result for id, key, result in results()}


def test_every_example_has_its_result_with_no_qt_imported(found):
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_QT], cwd=ROOT, text=True)
    assert printed.strip() == f"{len({id for id, _ in found})} []"


def test_the_examples_reach_every_view(found):
    shown = {key for (_, key), result in found.items() if result.status == "ready"}
    assert shown == {view.key for tab in TAB_NAMES for view in views_of(tab).views}


def test_a_result_says_the_textbooks_answer_until_it_is_hidden(found):
    result = found["asia", "beliefs"]
    assert Display().text(result.headline).startswith("P(dysp = yes) = 0.436")
    assert [term.value for term in result.answers] == pytest.approx([0.435971], abs=1e-6)
    hidden = hide_answers(result, Display(hiding=True))
    assert Display(hiding=True).text(hidden.headline) == "The answer is hidden"


def test_no_view_asks_whether_answers_are_hidden():
    """They declare their secrets, and `hiding` does the rest."""
    views = list((ROOT / "workbench" / "results").glob("*/**/*.py"))
    asking = [path.name for path in views if ".hiding" in path.read_text("utf-8")]
    assert len(views) > 40 and asking == []


def figures_in(parts):
    for part in parts:
        yield from [part] if isinstance(part, Figure) else figures_in(getattr(part, "parts", ()))


def test_every_plot_can_be_panned_past_its_edges(found):
    """A curve is sampled again for the range in sight, where ln X, say, may have no value."""
    figures = [each for result in found.values() for each in figures_in(result.panels.values())]
    moved = [zoomed(f, Zoom().shifted(f, (way, way))) for f in figures for way in (-1, 1)]
    curves = [mark for figure in moved for mark in figure.marks if getattr(mark, "function", None)]
    assert len(curves) > 50 and all(np.isfinite(curve.y).any() for curve in curves)
