"""The shipped examples, defined in resources/examples/TAB.toml.

An `[[example]]` has an `id`, and may have `tables` (a name for each file of sample_data/), a
`document` and a `view` for its tab. Its `en` and `zh` parts give the `title` and the `note`, and
may override any of the rest. The tab's `table` defaults to the first of `tables`.
"""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_args

import msgspec

from workbench.assets import asset
from workbench.engine.message import Problem
from workbench.language import Language, current_language

from .document import Document, TableEntry, ViewState
from .fields import replace_path
from .lesson import Lesson
from .scene import Scene, enter
from .tab import TAB_NAMES, Phrase, TabName
from .table_store import TableStore


@dataclass(frozen=True)
class Example:
    id: str
    tab: TabName
    definition: dict[str, Any]

    @property
    def title(self) -> Phrase:
        return self._phrase("title")

    @property
    def note(self) -> Phrase:
        return self._phrase("note")

    @property
    def statement(self) -> Phrase | None:
        return _statements().get(self.id)

    def scene(self, tables: TableStore, language: Language | None = None) -> Scene:
        """The example with the tables and names of a language, by default the interface's."""
        language = language or current_language()
        parts = self._parts(language)
        files = parts.get("tables", {}).items()
        entries = tuple(TableEntry(name, tables.add_sample(file)) for name, file in files)
        document = replace(self.settings(language), tables=entries)
        view = msgspec.convert({"tab": self.tab, self.tab: parts.get("view", {})}, ViewState)
        return Scene(self.title, self.note, document, view, (self.tab,), self.statement)

    def settings(self, language: Language) -> Document:
        """The Document without its tables, which take a while to read."""
        parts = self._parts(language)
        part = {"table": next(iter(parts.get("tables", {})), None), **parts.get("document", {})}
        return msgspec.convert({self.tab: part}, Document)

    def varied(self, changes: dict[str, Any]) -> "Example":
        return replace(self, definition=_merged(self.definition, changes))

    def _parts(self, language: Language) -> dict[str, Any]:
        return _merged(self.definition, self.definition[language])

    def _phrase(self, key: str) -> Phrase:
        return Phrase(self.definition["en"][key].strip(), self.definition["zh"][key].strip())


@cache
def examples() -> tuple[Example, ...]:
    return tuple(
        Example(definition["id"], tab, definition)
        for tab in TAB_NAMES
        for definition in tomllib.loads(
            asset("resources", "examples", f"{tab}.toml").read_text("utf-8")
        ).get("example", [])
    )


@cache
def _statements() -> dict[str, Phrase]:
    file = asset("resources", "examples", "statements.toml")
    return {
        id: Phrase(each["en"], each["zh"])
        for each in tomllib.loads(file.read_text("utf-8"))["statement"]
        for id in each["examples"]
    }


def find_example(id: str) -> Example:
    for example in examples():
        if example.id == id:
            return example
    raise Problem("There is no example “{id}”. --list-examples names them all.", id=id)


def source_of(document: Document, tab: TabName, lesson: Lesson) -> Scene | Example | None:
    """The scene that the tab is still on, or else the scene or example whose note it bears."""
    if (index := lesson.showing(document, tab)) is not None:
        return lesson.scenes[index]
    note = getattr(document, tab).note
    current = () if lesson.place is None else (lesson.scenes[lesson.place],)
    sources: tuple[Scene | Example, ...] = (*current, *examples())
    return next((each for each in sources if note and each.note == note), None)


def first_example(tab: TabName) -> Example:
    return next(example for example in examples() if example.tab == tab)


def is_first_example(document: Document, tab: TabName) -> bool:
    """Whether the tab is set as it was at the start, in either language."""
    starts = map(first_example(tab).settings, get_args(Language))
    return getattr(document, tab) in (getattr(start, tab) for start in starts)


def first_state(tables: TableStore) -> tuple[Document, ViewState]:
    """Each tab on its first example, without the note."""
    document, view = Document(), ViewState()
    for tab in TAB_NAMES:
        document, view = enter(first_example(tab).scene(tables), document, view)
        document = replace_path(document, f"{tab}.note", None)
    return document, replace(view, tab=TAB_NAMES[0])


def guided_scenes(tables: TableStore, language: Language | None = None) -> tuple[Scene, ...]:
    """The lesson in resources/lesson.toml, with the tables and names of a language.

    A `[[scene]]` is written as an example is. It starts from the `example` that it names, and may
    override any part of that. With `hiding`, it opens with the answers covered.
    """
    scenes = []
    for definition in tomllib.loads(asset("resources", "lesson.toml").read_text("utf-8"))["scene"]:
        scene = find_example(definition["example"]).varied(definition).scene(tables, language)
        view = replace(scene.view, hiding=definition.get("hiding", False))
        scenes.append(replace(scene, view=view))
    return tuple(scenes)


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = {k for k in over if isinstance(over[k], dict) and isinstance(base.get(k), dict)}
    return base | {k: _merged(base[k], v) if k in both else v for k, v in over.items()}
