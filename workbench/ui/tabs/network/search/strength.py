"""The controls and the gestures of the Arc strength view."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from workbench.engine.message import Message, Problem
from workbench.engine.network.learning.bootstrap import MOST_RESAMPLES
from workbench.engine.network.model import Arc
from workbench.results.memo import Pending
from workbench.results.network.strength import averaged_of
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Switch
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.network.document import NetworkDocument
from workbench.workspace.network.edits import searched

from .commands import laid_out
from .controls import seed_box


def add_bootstrap(tab: Networking, controls: Section) -> None:
    def averaged() -> Sequence[Arc] | None:
        """If it is ready, and is another graph."""
        with suppress(Pending, Problem):
            arcs = averaged_of(tab.inputs)[1]
            return None if set(arcs) == set(tab.document.arcs) else arcs
        return None

    def take() -> None:
        if (arcs := averaged()) is not None:
            tab.editor.rework(label, partial(work, tab.document, arcs))

    def work(document: NetworkDocument, arcs: Sequence[Arc]) -> NetworkDocument:
        return laid_out(document, searched(document, arcs))

    section = controls.section(Message("Bootstrap"))
    tip = Message("How many times the rows are drawn with replacement, and a graph learned")
    resamples = tab.field("study.resamples")
    section.add(
        NumberBox(Message("Resamples"), resamples, 1, MOST_RESAMPLES, tip=tip, whole=True, width=88)
    )
    section.add(seed_box(tab))
    tip = Message("The strength that an arc needs to be in the averaged network")
    section.add(Slider(Message("Threshold"), tab.field("study.threshold"), 0.01, 1, tip=tip))
    label, tip = Message("Use the averaged network"), Message("Make these arcs your graph's")
    section.buttons(Button(label, tip, take, enabled=lambda: averaged() is not None))
    tip = Message("Draw each arc as thick as it is strong beside the beliefs, and in their figure")
    section.add(Switch(Message("Thickness in Beliefs too"), tab.field("study.thickness"), tip=tip))


def show_arc(tab: Networking, arc: Arc) -> None:
    """One that the graph lacks is shown by its two nodes."""
    own = next((each for each in (arc, (arc[1], arc[0])) if each in tab.document.arcs), None)
    tab.editor.select(*([] if own else arc), arc=own)
    tab.canvas.reveal(arc[1])
