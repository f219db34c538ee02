"""The saved format is apart from the code's names. The files here were saved by released mains."""

import json
import shutil
import zipfile
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path

import msgspec
import pytest

from tools.saved_fields import SNAPSHOT, listing
from workbench.engine.work import finish
from workbench.formats import read_table
from workbench.results.view import result_of
from workbench.workspace.saving import migrations
from workbench.workspace.saving.file import load
from workbench.workspace.table_store import TableStore

from .test_saving import rewrite

FILES = Path(__file__).parent / "files"
EVERY_FIELD = FILES / "format-1-every-field.bayes"


def index_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("workspace.json"))


def leaves(value, path=""):
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, f"{path}/{key}")
    else:
        yield path, value


def test_no_saved_field_changes_unnoticed():
    """Adding a field needs only `python -m tools.saved_fields`. Any other change needs a
    migration first: see docs/workspace-files.md."""
    assert listing() == SNAPSHOT.read_text("utf-8")


@pytest.mark.parametrize("path", sorted(FILES.glob("*.bayes")), ids=lambda path: path.name)
def test_every_saved_value_arrives_and_every_table_keeps_its_digest(path):
    saved = migrations.migrated(index_of(path))
    workspace, tables = finish(load(path))
    arrived = dict(leaves(json.loads(msgspec.json.encode(workspace))))
    assert {k: v for k, v in leaves(saved["workspace"]) if arrived.get(k, ...) != v} == {}
    assert list(tables) == list(saved["tables"])


def test_no_field_of_that_file_holds_its_default():
    def at_default(value, saved, path):
        for field in fields(value):
            if field.name in saved:
                own = getattr(value, field.name)
                made = field.default_factory is not MISSING
                if own == (field.default_factory() if made else field.default):
                    yield f"{path}/{field.name}"
                if is_dataclass(own):
                    yield from at_default(own, saved[field.name], f"{path}/{field.name}")

    workspace, _ = finish(load(EVERY_FIELD))
    assert list(at_default(workspace, index_of(EVERY_FIELD)["workspace"], "")) == []


def test_the_scenes_of_format_2_give_the_numbers_that_they_gave():
    store, (workspace, tables) = TableStore(), finish(load(FILES / "format-2.bayes"))
    store.add_saved(tables)
    assert len(workspace.lesson.scenes) > 15
    for scene in workspace.lesson.scenes:
        result = finish(result_of(scene.document, scene.view, store))
        term = result.suggested or result.answers[0]
        (asked,) = getattr(scene.view, scene.view.tab).asked
        name, value = scene.title.en.split(" = ")
        assert (name, term.path, term.value) == (name, asked.path, pytest.approx(float(value)))


def test_migrations_run_in_order_on_every_document_before_decoding(tmp_path, monkeypatch):
    def renaming(old, new):
        def step(index):
            for part in migrations.parts(index, "document", "classifier"):
                part[new] = part.pop(old)

        return step

    path = Path(shutil.copy(EVERY_FIELD, tmp_path))
    rewrite(path, lambda index, _: renaming("sample_sd", "first")(index))
    steps = {1: renaming("first", "second"), 2: renaming("second", "sample_sd")}
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)
    monkeypatch.setattr(migrations, "FORMAT", 3)
    workspace, _ = finish(load(path))
    assert [each.classifier.sample_sd for each in workspace.documents()] == [False, False]


def test_every_older_format_has_its_step_and_its_file():
    assert list(migrations.MIGRATIONS) == list(range(1, migrations.FORMAT))
    kept = {index_of(path)["format"] for path in FILES.glob("*.bayes")}
    assert kept == set(range(1, migrations.FORMAT + 1))


def test_tables_that_differ_in_their_declared_class_alone_stay_apart(tmp_path):
    tables, digests = TableStore(), []
    for flags in ("class\t", "\tclass"):
        (tmp_path / "t.tab").write_text(f"a\tb\nd\td\n{flags}\nx\tu\ny\tv\n")
        digests.append(tables.add(read_table(tmp_path / "t.tab")))
    assert [tables[digest].declared_class for digest in digests] == ["a", "b"]


def test_a_saved_table_with_a_declared_class_is_not_replaced_by_its_plain_twin():
    store, (_, tables) = TableStore(), finish(load(EVERY_FIELD))
    ((digest, table),) = tables.items()
    store.add_saved(tables)
    twin = replace(table, declared_class=None)
    assert twin.digest == digest
    assert (store[store.add(twin)], store[digest]) == (twin, table)
