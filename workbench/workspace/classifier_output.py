"""What leaves the Classifier tab: a file of predictions, and a copy for the Network tab."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from workbench.engine.classifier.as_network import as_network
from workbench.engine.classifier.case import read_case
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.prediction import predict_table
from workbench.engine.classifier.predictor import Predictor
from workbench.engine.classifier.training import classes_of
from workbench.engine.message import Message, Words
from workbench.engine.network.inference.findings import Finding
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.work import Work, portion
from workbench.formats.tables.writer import write_csv
from workbench.language import text

from .classifier import ClassifierDocument
from .network.document import NetworkDocument, from_network
from .network.predictor import NetworkLearner


def save_predicted(
    state: ClassifierDocument,
    own: Table,
    table: Table,
    path: Path,
    network: NetworkLearner | None = None,
) -> Work[None]:
    """The input, then each class's probability, the decision and the strongest reasons."""
    model: Predictor
    if network:
        model = yield from portion(network.learn_from(own, state.target_in(own) or ""), 0, 0.1)
    else:
        model = yield from portion(_learned(state, own), 0, 0.1)
    losses = state.loss_matrix(model.classes)
    found = yield from portion(predict_table(model, table, losses), 0.1, 0.3)
    added: list[tuple[Words, Categories | Floats]] = [
        (f"P({name})", chances)
        for name, chances in zip(model.classes, found.posterior, strict=True)
    ]
    added.append((Message("decision"), found.decided))
    for n, reason in enumerate(found.reasons, 1):
        added.append((Message("reason {n}", n=n), reason.values))
        added.append((Message("weight {n}", n=n), reason.weights.round(4)))
    columns = list(table.columns)
    for words, cells in added:
        # A file that was predicted before has columns of these names already.
        names = (text(words) if n == 1 else f"{text(words)} ({n})" for n in count(1))
        name = next(name for name in names if name not in table)
        columns.append(
            Column(name, "categorical" if isinstance(cells, Categories) else "numeric", cells)
        )
    yield from portion(write_csv(Table(tuple(columns)), path), 0.3, 1)


def copied_network(state: ClassifierDocument, table: Table) -> Work[NetworkDocument]:
    """The model with its tables typed in, so that nothing refits them, and the case as evidence."""
    model = yield from _learned(state, table)
    network, attributes = as_network(model), model.fit.training.attributes
    codes = (yield from read_case(model.fit.training, dict(state.case_in(table)))).codes
    findings = tuple(
        Finding(attributes[i].name, (attributes[i].labels[code],)) for i, code in codes.items()
    )
    return replace(from_network(network, state.table), findings=findings)


def _learned(state: ClassifierDocument, table: Table) -> Work[Model]:
    classes = classes_of(table, state.design(table, state.family).target)
    return state.recipe(table, state.family, classes.labels).learn_from(table)
