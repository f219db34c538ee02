"""The views of all the models. Each is offered while its model is on show."""

from dataclasses import replace
from functools import partial
from importlib import import_module

from workbench.engine.message import Message
from workbench.results.result import Given
from workbench.results.view import TabViews
from workbench.workspace.em import MODEL_NAMES, EmDocument

from .model import EmInputs, EmModel

MODELS: dict[str, EmModel] = {
    name: import_module(f".{name}.views", __package__).MODEL for name in MODEL_NAMES
}


def given(inputs: EmInputs) -> Given:
    document, table, rule = inputs.document, inputs.table, inputs.document.settings.stopping
    stop = Message(
        "EM stops when no parameter moves by more than {tolerance}, or after {most} iterations.",
        tolerance=rule.tolerance,
        most=rule.most,
    )
    data = (document.table or "", table) if document.uses_table and table is not None else None
    return Given([*MODELS[document.model].given(inputs), stop], data)


def _is_on(name: str, document: EmDocument) -> bool:
    return document.model == name


VIEWS = TabViews(
    [
        replace(view, offered=partial(_is_on, name))
        for name, model in MODELS.items()
        for view in model.views
    ],
    given,
)
