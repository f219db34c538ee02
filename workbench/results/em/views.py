"""The views of all the models. Each is offered while its model is on show."""

from dataclasses import replace
from functools import partial
from importlib import import_module

from workbench.results.result import Given
from workbench.results.view import TabViews, View
from workbench.workspace.em import MODEL_NAMES, EmDocument

from .model import EmInputs, EmModel

MODELS: dict[str, EmModel] = {
    name: import_module(f".{name}.views", __package__).MODEL for name in MODEL_NAMES
}


def given(inputs: EmInputs) -> Given:
    document, table, model = inputs.document, inputs.table, MODELS[inputs.document.model]
    data = (document.table or "", table) if document.uses_table and table is not None else None
    return Given(model.given(inputs), data, model.grids(inputs))


def _is_offered(name: str, view: View, document: EmDocument) -> bool:
    return document.model == name and bool(view.offered(document))


VIEWS = TabViews(
    [
        replace(view, offered=partial(_is_offered, name, view))
        for name, model in MODELS.items()
        for view in model.views
    ],
    given,
)
