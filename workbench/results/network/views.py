"""The row of views, each of which has a column beside the one canvas."""

from workbench.engine.message import Message
from workbench.results.view import TabViews, View

from . import beliefs, independence, search, steps
from .board import on_board
from .given import given

VIEWS = TabViews(
    [
        View(
            "beliefs",
            Message("Beliefs"),
            Message("The tables, the score and what the evidence does"),
            on_board(beliefs.beliefs),
            beliefs.LAYOUT,
        ),
        View(
            "independence",
            Message("Independence"),
            Message("Which nodes tell of each other, read from the graph alone"),
            on_board(independence.independence, bars=False),
            independence.LAYOUT,
        ),
        View(
            "search",
            Message("Search"),
            Message("Learn the graph from the table, one edit at a time"),
            on_board(search.search, bars=False),
            search.LAYOUT,
        ),
        View(
            "steps",
            Message("Inference steps"),
            Message("Watch variable elimination or Gibbs sampling answer a query"),
            on_board(steps.inference_steps),
            steps.LAYOUT,
        ),
    ],
    given,
    shared=("canvas",),
)
