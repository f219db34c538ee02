"""Looking at an example or a scene is no edit: the work that it covers is still the user's."""

from dataclasses import dataclass, replace

from .document import Document, ViewState
from .examples import is_first_example
from .fields import replace_path
from .lesson import Lesson
from .scene import table_fields
from .tab import TAB_NAMES, TabDocument, TabName, TabViewState


@dataclass(frozen=True)
class _Covered:
    document: TabDocument
    view: TabViewState
    by: tuple[TabDocument, ...]
    """What each scene since has put in its place."""


class Visits:
    def __init__(self) -> None:
        self._covered: dict[TabName, _Covered] = {}

    def own_tabs(self, document: Document) -> list[TabName]:
        """Those that show more than a scene left there."""
        return [tab for tab in TAB_NAMES if not self._is_visiting(document, tab)]

    def record(self, tab: TabName, before: Document, view: ViewState, after: Document) -> None:
        shown = getattr(after, tab)
        if not self._is_visiting(before, tab):
            self._covered[tab] = _Covered(getattr(before, tab), getattr(view, tab), ())
        if shown not in (covered := self._covered[tab]).by:
            self._covered[tab] = replace(covered, by=(*covered.by, shown))

    def covering(self, document: Document, lesson: Lesson) -> list[TabName]:
        """The tabs in which an untouched scene stands over work that exists nowhere else."""
        return [
            tab
            for tab, covered in self._covered.items()
            if self._is_visiting(document, tab)
            and not is_first_example(replace_path(document, tab, covered.document), tab)
            and all(document.digest_of(name) for _, name in table_fields(covered.document))
            and not any(
                replace(getattr(holder, tab), note=None) == replace(covered.document, note=None)
                for holder in (document, *(scene.document for scene in lesson.scenes))
            )
        ]

    def uncovered(
        self, document: Document, view: ViewState, lesson: Lesson
    ) -> tuple[Document, ViewState]:
        """With that work back in its tabs."""
        for tab in self.covering(document, lesson):
            document = replace_path(document, tab, self._covered[tab].document)
            view = replace_path(view, tab, self._covered[tab].view)
        return document, view

    def sparing(self, before: Document, after: Document) -> Document:
        """After a change of table: an untouched scene has replaced none of the kept settings."""
        for tab in TAB_NAMES:
            name = getattr(before, tab).table
            kept = getattr(before.settings_of(name), tab)
            if kept and self._is_visiting(before, tab) and getattr(after, tab).table != name:
                after = after.keeping(name, tab, kept)
        return after

    def _is_visiting(self, document: Document, tab: TabName) -> bool:
        return tab in self._covered and getattr(document, tab) in self._covered[tab].by
