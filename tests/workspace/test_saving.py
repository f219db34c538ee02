import errno
import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints
from unittest import mock

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.assets import asset
from workbench.engine.message import Problem
from workbench.engine.tables.kinds import CHOSEN
from workbench.engine.tables.table import Categories, Column, Table
from workbench.engine.work import finish
from workbench.formats import read_table
from workbench.language import set_language, text
from workbench.workspace.document import Document, TableEntry, ViewState
from workbench.workspace.fields import replace_path
from workbench.workspace.lesson import Lesson
from workbench.workspace.saving import file as saving
from workbench.workspace.saving.file import Workspace, load, save
from workbench.workspace.scene import Scene, capture
from workbench.workspace.tab import Phrase

WORDS = st.text(st.characters(exclude_categories=["Cs"]), max_size=5)


def random_value(kind, random):
    """Any value of a field's type, so that a field added later is covered unasked."""
    origin, inner = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        try:
            return kind(**{f.name: random_value(hints[f.name], random) for f in fields(kind)})
        except Problem:
            return kind()
    if origin is Annotated:
        for value in (random_value(inner[0], random) for _ in range(500)):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(value, kind)
    if origin in (Union, UnionType):
        return random_value(random.choice(inner), random)
    if origin is Literal:
        return random.choice(inner)
    if origin is tuple:
        kinds = inner[:1] * random.randrange(3) if inner[-1] is ... else inner
        return tuple(random_value(each, random) for each in kinds)
    return {
        NoneType: None,
        bool: random.random() < 0.5,
        int: random.randrange(-5, 10 ** random.randrange(1, 12)),
        float: random.gauss(0, 1) * 10.0 ** random.choice([-300, -5, 0, 0, 5, 300]),
        str: "".join(random.choices('a色<b>&_%$"\\\n\0😀', k=random.randrange(6))),
    }[kind]


@st.composite
def tables(draw):
    rows, columns = draw(st.integers(0, 6)), []
    for name in draw(st.lists(WORDS, unique=True, max_size=3)):
        labels = draw(st.none() | st.lists(WORDS, unique=True, max_size=3))
        cell = st.floats(allow_infinity=False) if labels is None else st.integers(0, len(labels))
        cells = np.array(draw(st.lists(cell, min_size=rows, max_size=rows)))
        kind = draw(st.sampled_from(["categorical", "numeric", "identifier"]))
        columns.append(
            Column(name, kind, cells if labels is None else Categories.of(labels, cells))
        )
    return Table(tuple(columns))


def holding(*found):
    entries = tuple(TableEntry(str(i), table.digest) for i, table in enumerate(found))
    return Workspace(Document(entries), ViewState()), {table.digest: table for table in found}


def melons():
    return read_table(asset("sample_data", "watermelon.zh.csv"))


@pytest.fixture
def path(tmp_path):
    found = tmp_path / "课 1.bayes"
    finish(save(*holding(melons()), found))
    return found


def rewrite(path, change, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(entries["workspace.json"])
    change(index, entries)
    entries["workspace.json"] = json.dumps(index)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)


@given(st.lists(tables(), max_size=3), st.randoms(use_true_random=True))
@settings(max_examples=15)
def test_random_workspaces_come_back_equal(tmp_path_factory, found, random):
    empty, tables = holding(*found)

    def document():
        return replace(random_value(Document, random), tables=empty.document.tables)

    scenes = [replace(random_value(Scene, random), document=document()) for _ in range(2)]
    lesson = Lesson(tuple(scenes), random.choice([None, 0, 1]))
    workspace = Workspace(document(), random_value(ViewState, random), lesson)
    path = tmp_path_factory.getbasetemp() / "random.bayes"
    # These fields are random beyond sense. The interface's walks save states that have it.
    with mock.patch.object(saving, "faults", lambda document: ()):
        finish(save(workspace, tables, path))
        opened, back = finish(load(path))
    assert opened == workspace
    assert {digest: table.digest for digest, table in back.items()} == {d: d for d in tables}


def test_a_shared_column_is_stored_once_and_reasons_keep_both_languages(path):
    table = melons()
    chosen = replace(table.columns[1], kind="identifier", reason=CHOSEN)
    edited = Table((table.columns[0], chosen, *table.columns[2:]))
    finish(save(*holding(table, edited), path))
    with zipfile.ZipFile(path) as archive:
        assert sum(name.endswith(".bin") for name in archive.namelist()) == len(table.columns) + 1
    finish(save(*finish(load(path)), path))
    _, back = finish(load(path))
    assert back[edited.digest].columns[1].reason == CHOSEN
    for language in ("en", "zh"):
        set_language(language)
        assert text(back[table.digest].columns[0].reason) == text(table.columns[0].reason)


def test_a_table_that_only_a_scene_uses_is_saved(path):
    workspace, tables = holding(melons())
    document = replace_path(workspace.document, "em.table", "0")
    scene = capture(Phrase("a", "a"), Phrase("", ""), document, ViewState())
    finish(save(Workspace(Document(), ViewState(), Lesson((scene,))), tables, path))
    assert list(finish(load(path))[1]) == list(tables)


def test_a_newer_format_is_named_whatever_it_holds(path):
    rewrite(path, lambda index, _: index.update(format=99, workspace=[]))
    with pytest.raises(Problem, match=r"newer version.*format 99"):
        finish(load(path))


def test_any_changed_or_lost_byte_gives_the_same_work_or_a_message(path):
    whole, (workspace, tables) = path.read_bytes(), finish(load(path))
    flipped = [
        whole[:i] + bytes([whole[i] ^ 0x55]) + whole[i + 1 :] for i in range(0, len(whole), 23)
    ]
    refused = 0
    for data in [*flipped, *(whole[:size] for size in range(0, len(whole), 500))]:
        path.write_bytes(data)
        try:
            opened, back = finish(load(path))
        except Problem:
            refused += 1
        else:
            assert opened == workspace
            assert [table.digest for table in back.values()] == list(tables)
    assert refused > len(flipped) / 2


def columns(entries, suffix):
    return [name for name in entries if name.startswith("columns/") and name.endswith(suffix)]


@pytest.mark.parametrize(
    "change",
    [
        lambda index, _: index.update(format=0),
        lambda index, _: index.update(tables={}),
        lambda index, _: index["workspace"]["view"].update(tab="chess"),
        lambda index, _: index["workspace"]["lesson"].update(place=0),
        lambda index, _: (t := index["workspace"]["document"]["tables"]).extend(t),
        lambda index, _: (c := next(iter(index["tables"].values()))["columns"]).extend(c),
        lambda _, files: files.pop(columns(files, ".bin")[1]),
        lambda _, files: files.update({columns(files, ".bin")[1]: b"\0"}),
        lambda _, files: files.update({columns(files, ".bin")[1]: b"\x09" * 17}),
        lambda _, files: files.update({columns(files, ".json")[1]: b"[" * 100_000}),
    ],
)
def test_a_file_that_makes_no_sense_is_refused(path, change):
    rewrite(path, change)
    with pytest.raises(Problem, match=r"课 1.bayes” is damaged"):
        finish(load(path))


def node(name, *parents, **more):
    return {"name": name, "states": ["yes", "no"], "parents": parents, **more}


@pytest.mark.parametrize(
    ("tab", "field", "value"),
    [
        ("estimation", "rule", {"priors": []}),
        ("classifier", "smoothing", -3),
        ("classifier", "protocol", {"folds": 0}),
        ("classifier", "protocol", {"folds": 10**12}),
        ("network", "nodes", [node("a"), node("a")]),
        ("network", "nodes", [node("a", "nobody")]),
        ("network", "nodes", [node("a", "b"), node("b", "a")]),
        ("network", "nodes", [node("a", cpt=[1])]),
        ("network", "nodes", [node("a", states=[])]),
        ("network", "nodes", [node("a", values=["0"])]),
        ("network", "nodes", [node("a", noisy_or={"causes": [{"chance": 1, "absent": 0}]})]),
        ("network", "findings", [{"node": "a", "states": []}]),
        ("em", "mixture", {"size": 10**12}),
    ],
)
def test_a_well_typed_but_senseless_value_is_refused_by_name(path, tab, field, value):
    rewrite(path, lambda index, _: index["workspace"]["document"][tab].update({field: value}))
    with pytest.raises(Problem, match=f"damaged.*{tab}.{field}"):
        finish(load(path))


def test_an_oversized_file_is_neither_unpacked_nor_written(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(saving, "MOST_BYTES", 1000)
    with pytest.raises(Problem, match="holds at most"):
        next(load(path))
    with pytest.raises(Problem, match="holds at most"):
        finish(save(*holding(melons()), path))
    assert path.read_bytes() == before


def test_compression_that_has_no_bound_is_refused(path):
    rewrite(path, lambda *_: None, zipfile.ZIP_BZIP2)
    with pytest.raises(Problem, match="unknown compression"):
        finish(load(path))


def test_work_that_would_not_open_again_replaces_nothing(path):
    before = path.read_bytes()
    broken = replace_path(Document(), "network.smoothing", float("nan"))
    with pytest.raises(Problem, match=r"network.smoothing"):
        finish(save(Workspace(broken, ViewState()), {}, path))
    assert path.read_bytes() == before


def test_a_full_disk_or_a_cancel_leaves_the_old_file_alone(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before, other = path.read_bytes(), holding(melons().take(np.arange(5)))
    work = save(*other, path)
    while len(list(path.parent.iterdir())) == 1:
        next(work)
    work.close()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="cannot be saved: No space"):
        finish(save(*other, path))
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


KILLED = """
import sys, pathlib, numpy as np
from workbench.engine.tables.table import Column, Table
from workbench.workspace.document import Document, TableEntry, ViewState
from workbench.workspace.saving.file import Workspace, save
table = Table((Column("x", "numeric", np.random.default_rng(0).random(500_000)),))
path = pathlib.Path(sys.argv[1])
for _ in save(Workspace(Document((TableEntry("t", "d"),)), ViewState()), {"d": table}, path):
    if sum(each.stat().st_size for each in path.parent.iterdir()) > 1_000_000:
        print("half way", flush=True)
        input()
"""


def test_a_process_killed_while_saving_loses_nothing(path):
    before, pipe = path.read_bytes(), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", KILLED, path], stdin=pipe, stdout=pipe) as child:
        assert child.stdout.readline().strip() == b"half way"
        child.kill()
    assert path.read_bytes() == before


def test_a_read_only_file_is_left_alone(path):
    before = path.read_bytes()
    path.chmod(0o444)
    with pytest.raises(Problem, match="read-only"):
        finish(save(*holding(), path))
    assert path.read_bytes() == before
