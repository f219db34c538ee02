"""The report of the tab in front."""

from collections.abc import Callable

from workbench.engine.message import Message
from workbench.engine.work import Work
from workbench.report.blocks import Block
from workbench.report.homework.lookup import AnyInputs, inputs_of
from workbench.results.display import Display
from workbench.workspace.scene import Scene
from workbench.workspace.table_store import TableStore

from . import brief, classifier, network
from .draft import Draft, Painter

_WRITERS: dict[str, Callable[[Draft, AnyInputs], Work[None]]] = {
    "classifier": classifier.write,
    "network": network.write,
}


def report(scene: Scene, tables: TableStore, decimals: int, paint: Painter) -> Work[list[Block]]:
    """It computes what it needs, whichever view is in front and whatever is hidden."""
    tab, inputs = scene.view.tab, inputs_of(scene, tables, decimals)
    draft = Draft(Display(decimals), paint)
    draft.heading(Message("Report: {subject}", subject=str(scene.title)), 1)
    yield from _WRITERS.get(tab, brief.write)(draft, inputs)
    return draft.blocks
