"""The undo history: a list of edits, each of which swaps one immutable state for the next."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.engine.message import Words

from .document import Document
from .lesson import Lesson
from .tab import TabName
from .table_store import TableStore

MOST_BYTES = 512 * 2**20
"""What the history alone may hold. The latest step stays, however large."""


class State(NamedTuple):
    document: Document
    lesson: Lesson

    @property
    def digests(self) -> set[str]:
        documents = self.document, *(scene.document for scene in self.lesson.scenes)
        return {entry.digest for document in documents for entry in document.tables}


@dataclass(frozen=True)
class Edit:
    old: State
    new: State
    label: Words
    tab: TabName
    gesture: object = None
    """Edits in a row that carry the same token are one step, as a drag's are."""
    size: int = 0
    """The bytes that `old` holds and `new` does not."""


class History:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables
        self.steps: list[Edit] = []
        self.done = 0
        """How many of the steps are in effect. The rest can be redone."""

    @property
    def last(self) -> Edit | None:
        return self.steps[self.done - 1] if self.done else None

    @property
    def following(self) -> Edit | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    def push(self, edit: Edit) -> int:
        """Gives the number of old steps that had to go to make room."""
        gone, last = self.steps[self.done :], self.last
        del self.steps[self.done :]
        if last and edit.gesture is not None and edit.gesture is last.gesture:
            gone.append(self.steps.pop())
            edit = replace(last, new=edit.new)
        if edit.old != edit.new:
            self.steps.append(replace(edit, size=_only_in(edit.old, edit.new, self._tables)))
        size, dropped = sum(step.size for step in self.steps), 0
        while size > MOST_BYTES and dropped < len(self.steps) - 1:
            size -= self.steps[dropped].size
            dropped += 1
        gone += self.steps[:dropped]
        del self.steps[:dropped]
        self.done = len(self.steps)
        if any(step.old.digests != step.new.digests for step in gone):
            self._free_tables(edit.new)
        return dropped

    def clear(self, now: State) -> None:
        self.steps, self.done = [], 0
        self._free_tables(now)

    def _free_tables(self, now: State) -> None:
        states = now, *(state for step in self.steps for state in (step.old, step.new))
        self._tables.keep_only({digest for state in states for digest in state.digests})


def _only_in(old: State, new: State, tables: TableStore) -> int:
    """Roughly. Tables and networks are all that can be large, and versions share their parts."""
    size = 0
    if old.document.tables is not new.document.tables or old.lesson is not new.lesson:
        kept = {id(c.cells) for table in tables.loaded(new.digests) for c in table.columns}
        gone = tables.loaded(old.digests - new.digests)
        size += sum(c.size_in_memory for t in gone for c in t.columns if id(c.cells) not in kept)
    before, after = old.document.network, new.document.network
    if before.nodes is not after.nodes:
        kept = {id(node.cpt) for node in after.nodes}
        size += sum(100 + 32 * len(n.cpt or ()) * (id(n.cpt) not in kept) for n in before.nodes)
    if before.positions is not after.positions:
        size += 120 * len(before.positions)
    return size
