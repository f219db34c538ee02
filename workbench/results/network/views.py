"""The row of views, each of which has a column beside the one canvas."""

from workbench.engine.message import Message
from workbench.results.view import TabViews, View

from . import beliefs, independence, search, steps, strength, target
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
            "target",
            Message("Target"),
            Message("What to observe next, and what each finding does to the target"),
            on_board(target.target_view),
            target.LAYOUT,
            offered=lambda document: document.target,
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
            "strength",
            Message("Arc strength"),
            Message("Which arcs to trust: learn the graph again from resampled rows"),
            on_board(strength.arc_strength, bars=False),
            strength.LAYOUT,
            offered=lambda document: document.table is not None and document.nodes,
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
