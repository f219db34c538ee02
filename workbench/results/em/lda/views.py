"""Latent Dirichlet allocation as a model of the EM tab."""

from workbench.engine.message import Message
from workbench.results.em.model import STEPS, EmModel
from workbench.results.view import View

from . import steps, vocabulary
from .model import given, given_grids

MODEL = EmModel(
    Message("Topic model (LDA)"),
    Message("LDA"),
    [
        View("lda", *STEPS, steps.steps, steps.LAYOUT),
        View(
            "lda-words",
            vocabulary.TITLE,
            Message("The words that are kept, and those that are left out"),
            vocabulary.vocabulary,
            vocabulary.LAYOUT,
        ),
    ],
    given,
    given_grids,
)
