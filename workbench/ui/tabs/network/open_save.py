"""Opens and saves network files."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from workbench.engine.message import Message, Problem, sentences
from workbench.engine.tables.table import Table
from workbench.engine.work import Work, portion
from workbench.formats.networks.declarations import DrawnNetwork
from workbench.formats.networks.dispatch import reading_network, writing_network
from workbench.ui.core.file_dialogs import ask_to_save
from workbench.ui.core.services import Services
from workbench.ui.core.store import Notice
from workbench.ui.core.text_entry import end_typing
from workbench.workspace.network.columns import matching_table, whole_model
from workbench.workspace.network.document import NetworkDocument, NetworkViewState, from_network

from .networking import Networking

Notes = tuple[Message, ...]

_KINDS = [
    ("BIF (bnlearn, pgmpy)", [".bif", ".bif.gz"]),
    ("XMLBIF (Weka)", [".xmlbif", ".xml", ".bifxml"]),
    ("XDSL (GeNIe)", [".xdsl"]),
    ("NET (Hugin)", [".net"]),
]


def open_network(services: Services, path: Path) -> None:
    store, label = services.store, Message("Open “{name}”", name=path.name)

    recent_first = [store.document.network.table, *(e.name for e in store.document.tables[::-1])]
    tables = {name: table for name in recent_first if name and (table := store.table(name))}

    def read() -> Work[tuple[NetworkDocument, Notes]]:
        network = yield from reading_network(path)
        document = from_network(network)
        table = yield from matching_table(document, tables)
        return replace(document, table=table), network.notes

    @store.drawn_once()
    def done(result: tuple[NetworkDocument, Notes]) -> None:
        end_typing(services.window)
        new, notes = result
        new = replace(new, convention=store.document.network.convention)
        shown = NetworkViewState(selected=tuple(new.by_name)[:1])
        view = replace(store.view, tab="network", network=shown)
        store.edit(replace(store.document, network=new), label, view=view)
        services.remember_file(path)
        if notes:
            store.tell(Notice(sentences(*notes)))

    def refuse(problem: Problem) -> None:
        """The network on screen stays, so the message must say which one it is about."""
        named = path.name in dict(problem.message.arguments).values()
        whole = Problem("“{name}” was not opened. {why}", name=path.name, why=problem.message)
        services.tell_problem(problem if named else whole)

    services.jobs.start(label, read, done, refuse, edits=True)


def save_network(tab: Networking) -> None:
    tab.services.after_edits(partial(_save_network, tab))


def _save_network(tab: Networking) -> None:
    title = Message("Save the network")
    if path := ask_to_save(tab, tab.store, title, tab.document.table or "network", *_KINDS):

        def done(notes: Notes) -> None:
            saved = Message("Saved “{name}”.", name=path.name)
            tab.tell(sentences(saved, *notes), "warning" if notes else "success")

        tab.start(title, partial(_write, tab.document, tab.table, path), done)


def _write(document: NetworkDocument, table: Table | None, path: Path) -> Work[Notes]:
    model = yield from portion(whole_model(document, table), 0, 0.5)
    titles = {node.name: node.title for node in document.nodes if node.title}
    drawn = DrawnNetwork(model.checked().variables, document.centres, titles)
    return (yield from portion(writing_network(drawn, path), 0.5, 1))
