"""What an EM model adds to the tab, and the controls that models share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from workbench.engine.message import Message, Problem, Words, some
from workbench.engine.work import Work
from workbench.language import text
from workbench.results.em.model import EmInputs
from workbench.results.memo import Pending
from workbench.ui.tables.loading import save_table
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.choice_controls import Segments
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em import EmDocument, EmViewState
from workbench.workspace.em.output import Added
from workbench.workspace.em.seed import MOST_SEED
from workbench.workspace.table_binding import with_results

T = TypeVar("T")
Change = Callable[[EmDocument], EmDocument]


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
    timed: Sequence[str] = ()
    """The keys of its views that step through times, and not through iterations."""
    ruled: Sequence[str] = ()
    """The keys of the views that the stopping rule applies to. By default, all."""


def found(tab: Iterating, ask: Callable[[EmInputs], T]) -> T | None:
    """What the view has found, unless that is pending or has failed."""
    with suppress(Pending, Problem):
        return ask(tab.inputs)
    return None


def seed_box(label: Words, field: Field[int], tip: Words = "") -> NumberBox:
    tip = tip or Message("The same seed gives the same data")
    return NumberBox(label, field, 1, MOST_SEED, tip=tip, whole=True)


def add_to_table(
    tab: Iterating, label: Words, work: Callable[[], Work[Added]], keep: Change = lambda own: own
) -> None:
    """Put new columns into the tab's table or, where the data are no table, into a new one.

    `keep` pins the settings that the new columns would otherwise change.
    """
    store, name = tab.store, tab.document.table if tab.document.uses_table else None
    before = store.document.digest_of(name)

    def done(added: Added) -> None:
        table, columns = added.table, some(added.names)
        if name and store.document.digest_of(name) != before:
            tab.tell(Message("The table has changed meanwhile, so nothing was added."), "warning")
            return
        gesture = object()
        if name:
            tab.edit(label, keep(tab.document), gesture)
            document, own = with_results(store.document, name, table, store.tables), name
        else:
            document, own = store.document.adding_table(text(added.title), store.tables.add(table))
        store.edit(document, label, gesture)
        words = Message("“{table}” now has the columns {names}.", table=own, names=columns)
        tab.tell(
            words, "success", (Message("Save as CSV…"), partial(save_table, tab.services, own))
        )

    tab.start(label, work, done, edits=True)


def add_assignment(
    tab: Iterating, controls: Section, when: Callable[[], object] | None = None
) -> None:
    title = Message("Assignment")
    tip = Message("Hard EM gives all to the likeliest. Soft EM shares by the posterior.")
    options = [(True, Message("Hard")), (False, Message("Soft"))]
    controls.section(title, when=when).add(Segments(title, tab.field("hard"), options, tip=tip))
