"""The commands that take something into the tab or out of it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from workbench.engine.classifier.as_network import check_single_dag, densities_of
from workbench.engine.classifier.settings import Treatment
from workbench.engine.message import Message, Problem, some
from workbench.formats.tables.options import Origin
from workbench.formats.tables.reader import SUFFIXES
from workbench.language import text
from workbench.results.classifier.by_network import chosen_network
from workbench.results.classifier.model import predicted_table
from workbench.ui.core.file_dialogs import ask_to_open, ask_to_save
from workbench.ui.tables.loading import load
from workbench.workspace.classifier import updated
from workbench.workspace.classifier_output import copied_network, save_predicted
from workbench.workspace.fields import replace_path
from workbench.workspace.network.document import NetworkDocument, NetworkViewState

from .classifying import Classifying

Purpose = Literal["predict", "evaluate"]


def choose(tab: Classifying, purpose: Purpose) -> None:
    if path := ask_to_open(tab, tab.store, Message("Open"), (Message("Tables"), SUFFIXES)):
        open_for(tab, purpose, path)


def open_for(tab: Classifying, purpose: Purpose, path: Path) -> None:
    """Open a second table, and leave the model on its own."""
    field = "classifier.predict_table" if purpose == "predict" else "classifier.test_table"
    tab.show_view(page=purpose)
    load(
        tab.services,
        Origin(path),
        use=lambda document, name: replace_path(document, field, name),
    )


def save_predictions(tab: Classifying) -> None:
    tab.services.after_edits(partial(_save_predictions, tab))


def _save_predictions(tab: Classifying) -> None:
    state, own, table = tab.document, tab.table, tab.store.table(predicted_table(tab.inputs))
    name = text(Message("{name} predictions", name=predicted_table(tab.inputs))) + ".csv"
    path = ask_to_save(tab, tab.store, Message("Save predictions"), name, ("CSV", [".csv"]))
    if path and own is not None and table is not None:
        saved = Message("Saved {n:# row|# rows} to {name}.", n=len(table), name=path.name)

        def done(_: None) -> None:
            tab.tell(saved, "success")

        work = partial(save_predicted, state, own, table, path, chosen_network(tab.inputs))
        tab.start(Message("Save predictions"), work, done)


def copy_to_network(tab: Classifying, bin_first: bool = False) -> None:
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
        document = replace_path(
            store.document,
            "classifier.treatments",
            updated(store.document.classifier.treatments, bins),
        )
        view = replace(store.view, tab="network", network=NetworkViewState())
        store.edit(replace(document, network=network), label, view=view)

    binned = replace(state, treatments=updated(state.treatments, bins))
    tab.start(label, partial(copied_network, binned, table), done)
