"""The commands that take something into the tab or out of it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from ...engine.classifier.as_network import check_single_dag, densities_of
from ...engine.classifier.settings import Treatment
from ...engine.message import Message, Problem, some
from ...formats.tables.options import Origin
from ...formats.tables.reader import SUFFIXES
from ...language import text
from ...workspace.classifier import updated
from ...workspace.classifier_output import copied_network, save_predicted
from ...workspace.nesting import changed
from ...workspace.network.document import NetworkDocument, NetworkView
from ..files import ask_to_open, ask_to_save
from ..tables.loading import load
from ..typing import after_edits

if TYPE_CHECKING:
    from ..window import Window
    from .tab import ClassifierTab

Purpose = Literal["predict", "evaluate"]


def choose(tab: ClassifierTab, purpose: Purpose) -> None:
    if path := ask_to_open(tab, tab.store, Message("Open"), (Message("Tables"), SUFFIXES)):
        open_for(tab, purpose, path)


def open_for(tab: ClassifierTab, purpose: Purpose, path: Path) -> None:
    """Open a second table, and leave the model on its own."""
    field = "classifier.predict_table" if purpose == "predict" else "classifier.test_table"
    tab.show_view(page=purpose)
    load(
        cast("Window", tab.window()),
        Origin(path),
        use=lambda document, name: changed(document, field, name),
    )


def save_predictions(tab: ClassifierTab) -> None:
    after_edits(tab.window(), tab.jobs, partial(_save_predictions, tab))


def _save_predictions(tab: ClassifierTab) -> None:
    state, own, table = tab.document, tab.table, tab.store.table(tab.predicted_table)
    name = text(Message("{name} predictions", name=tab.predicted_table)) + ".csv"
    path = ask_to_save(tab, tab.store, Message("Save predictions"), name, ("CSV", [".csv"]))
    if path and own is not None and table is not None:
        saved = Message("Saved {n:# row|# rows} to {name}.", n=len(table), name=path.name)

        def done(_: None) -> None:
            tab.tell(saved, "success")

        tab.start(
            Message("Save predictions"), partial(save_predicted, state, own, table, path), done
        )


def copy_to_network(tab: ClassifierTab, bin_first: bool = False) -> None:
    """Binning changes the classifier too, so that both tabs show the same posterior."""
    store, state, table, label = (
        tab.store,
        tab.document,
        tab.table,
        Message("Copy to the Network tab"),
    )
    if not tab.model or table is None:
        return
    try:
        check_single_dag(tab.model)
    except Problem as problem:
        tab.tell(problem.message)
        return
    densities = densities_of(tab.model)
    if densities and not bin_first:
        offer = Message("Bin them and copy"), partial(copy_to_network, tab, bin_first=True)
        tab.tell(
            Message("A network holds no densities. Bin {names} first.", names=some(densities)),
            "warning",
            offer,
        )
        return
    bins: dict[str, Treatment] = dict.fromkeys(densities, "mdl")

    def done(network: NetworkDocument) -> None:
        document = changed(
            store.document,
            "classifier.treatments",
            updated(store.document.classifier.treatments, bins),
        )
        view = replace(store.view, tab="network", network=NetworkView())
        store.edit(replace(document, network=network), label, view=view)

    binned = replace(state, treatments=updated(state.treatments, bins))
    tab.start(label, partial(copied_network, binned, table), done)
