"""What an EM model adds to the tab, and the controls that models share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.engine.message import Message
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.choice_controls import Segments
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em import EmDocument, EmViewState


class Iterating(Tab[EmDocument, EmViewState]):
    name = "em"
    playback: Playback


@dataclass(frozen=True)
class ModelControls:
    add_start: Callable[[Iterating, Section], None]
    """What stands above the playback controls."""
    add_data: Callable[[Iterating, Section], None]
    """What stands below them."""
    gestures: Sequence[Callable[..., object]]
    unplayed: Sequence[str] = ()
    """The keys of its views that show finished runs."""


def add_assignment(
    tab: Iterating, controls: Section, when: Callable[[], object] | None = None
) -> None:
    title = Message("Assignment")
    tip = Message("Hard EM gives all to the likeliest. Soft EM shares by the posterior.")
    options = [(True, Message("Hard")), (False, Message("Soft"))]
    controls.section(title, when=when).add(Segments(title, tab.field("hard"), options, tip=tip))
