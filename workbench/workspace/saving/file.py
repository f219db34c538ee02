"""The .bayes file: a ZIP archive of JSON and raw columns. See docs/workspace-files.md."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from workbench.engine.message import Problem
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.formats.atomic import replacing
from workbench.workspace.document import Document, ViewState
from workbench.workspace.lesson import Lesson
from workbench.workspace.tab import TAB_NAMES

from . import migrations
from .archive import MOST_BYTES, MOST_JSON, read_entry, write_entry
from .checks import faults
from .tables import SavedTable, describe, read_tables, write_columns

SUFFIX = ".bayes"
MOST_SCENES = 1000

_INDEX = "workspace.json"
_DAMAGE = (
    *(ValueError, KeyError, TypeError, AttributeError, EOFError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)


@dataclass(frozen=True)
class Workspace:
    document: Document
    view: ViewState
    lesson: Lesson = field(default_factory=Lesson)

    def documents(self) -> Iterator[Document]:
        yield self.document
        yield from (scene.document for scene in self.lesson.scenes)

    @property
    def digests(self) -> list[str]:
        """Of every table that it needs, each once."""
        return list(dict.fromkeys(e.digest for each in self.documents() for e in each.tables))


@dataclass(frozen=True)
class _Version:
    format: int


@dataclass(frozen=True)
class Index(_Version):
    workspace: Workspace
    tables: dict[str, SavedTable]


def save(workspace: Workspace, tables: Mapping[str, Table], path: Path) -> Work[None]:
    """A failure, a cancellation or a kill leaves the old file as it was."""
    saved = {}
    for digest in workspace.digests:
        saved[digest] = yield from describe(tables[digest])
    index = msgspec.json.encode(
        Index(migrations.FORMAT, workspace, saved), enc_hook=np.generic.item
    )
    try:
        # A file that would not open must never replace one that does.
        _check(msgspec.json.decode(index, type=Index))
    except ValueError as error:
        raise Problem(
            "The work cannot be saved as it stands ({cause}). Undo the last change, and try again.",
            cause=str(error),
        ) from None
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        yield from write_entry(archive, _INDEX, index)
        yield from write_columns(archive, [tables[digest] for digest in saved])
        _check_size(archive)


def load(path: Path) -> Work[tuple[Workspace, dict[str, Table]]]:
    """The workspace, and its tables by their digests."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(archive)
            text = yield from read_entry(archive, _INDEX)
            version = msgspec.json.decode(text, type=_Version).format
            if version > migrations.FORMAT:
                raise Problem(
                    "“{name}” was saved by a newer version of Bayes Workbench (format {theirs}; "
                    "this one reads up to {ours}). Update the program to open it.",
                    name=path.name,
                    theirs=version,
                    ours=migrations.FORMAT,
                )
            if version < migrations.FORMAT:
                text = bytearray(
                    msgspec.json.encode(migrations.migrated(msgspec.json.decode(text)))
                )
            index = msgspec.json.decode(text, type=Index)
            _check(index)
            tables = yield from read_tables(archive, index.tables)
    except Problem:
        raise
    except _DAMAGE as error:
        raise Problem(
            "“{name}” is damaged, or is not a workspace ({cause}). Open another copy of it.",
            name=path.name,
            cause=str(error)[:160],
        ) from None
    except OSError as error:
        raise Problem(
            "“{name}” cannot be read: {cause}.", name=path.name, cause=error.strerror
        ) from None
    return index.workspace, tables


def _check_size(archive: zipfile.ZipFile) -> None:
    """By the declared sizes, which an entry is never unpacked beyond."""
    entries = archive.infolist()
    longest = max((e.file_size for e in entries if e.filename.endswith(".json")), default=0)
    if sum(entry.file_size for entry in entries) > MOST_BYTES or longest > MOST_JSON:
        raise Problem(
            "A workspace holds at most {tables} GB of tables and {rest} MB of text, and this one "
            "is larger. Close some tables, or delete some scenes.",
            tables=MOST_BYTES >> 30,
            rest=MOST_JSON >> 20,
        )


def _check(index: Index) -> None:
    """What the types cannot say."""
    workspace = index.workspace
    scenes, place = workspace.lesson.scenes, workspace.lesson.place
    if len(scenes) > MOST_SCENES:
        raise Problem("A lesson has at most {n} scenes.", n=MOST_SCENES)
    sound = {
        "lesson.place": place is None or place in range(len(scenes)),
        "lesson.scenes": all(len(scene.tabs) <= len(TAB_NAMES) for scene in scenes),
        "tables": all(digest in index.tables for digest in workspace.digests),
    }
    wrong = [name for name, holds in sound.items() if not holds]
    wrong += [name for document in workspace.documents() for name in faults(document)]
    if wrong:
        raise ValueError(wrong[0])
