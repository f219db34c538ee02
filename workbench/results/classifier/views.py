"""The row of views."""

from workbench.engine.message import Message
from workbench.results.view import TabViews, View

from . import (
    decision_map,
    distributions,
    evaluate,
    model_tables,
    predict,
    ranking,
    structure,
    terms,
    words,
)
from .given import given
from .model import ClassifierInputs, with_model


def _has_axes(inputs: ClassifierInputs) -> bool:
    """Words have none."""
    state, table = inputs.document, inputs.table
    if not (table and state.reads_words):
        return True
    return not set(state.features_in(table)) <= set(dict(state.words))


VIEWS = TabViews(
    [
        View(
            "terms",
            Message("Product terms"),
            Message("Every factor of each class's score"),
            with_model(terms.product_terms),
            terms.LAYOUT,
        ),
        View(
            "words",
            Message("Words"),
            Message("Each class's most telling words"),
            with_model(words.telling_words),
            words.LAYOUT,
            offered=lambda document: document.reads_words,
        ),
        View(
            "map",
            Message("Decision map"),
            Message("The decision over two attributes"),
            with_model(decision_map.decision_map),
            decision_map.LAYOUT,
            useful=_has_axes,
        ),
        View(
            "distributions",
            distributions.TITLE,
            Message("One attribute, class by class"),
            with_model(distributions.distributions),
            distributions.LAYOUT,
            useful=_has_axes,
        ),
        View(
            "ranking",
            Message("Column ranking"),
            Message("Which columns tell about the class, and which to use"),
            with_model(ranking.ranking),
            ranking.LAYOUT,
        ),
        View(
            "structure",
            Message("Structure"),
            Message("Which attribute depends on which"),
            with_model(structure.structure),
            structure.LAYOUT,
        ),
        View(
            "tables",
            model_tables.TITLE,
            Message("Every probability that the model has learned"),
            with_model(model_tables.model_tables),
            model_tables.LAYOUT,
        ),
        View(
            "evaluate",
            Message("Evaluate"),
            Message("How the models do on unseen rows"),
            with_model(evaluate.evaluation),
            evaluate.LAYOUT,
        ),
        View(
            "predict",
            Message("Predict a file"),
            Message("Classify a whole table, and save it"),
            with_model(predict.predictions),
            predict.LAYOUT,
        ),
    ],
    given,
)
