"""The two coins as a model of the EM tab."""

from workbench.engine.message import Message
from workbench.results.em.model import STEPS, EmModel
from workbench.results.view import View

from . import bound, hard_vs_soft, steps
from .model import given

MODEL = EmModel(
    Message("Two coins"),
    Message("Coins"),
    [
        View("steps", *STEPS, steps.steps, steps.LAYOUT, paced=True),
        View(
            "bound",
            bound.TITLE,
            Message("Why an iteration cannot lower the log-likelihood"),
            bound.lower_bound,
            bound.LAYOUT,
        ),
        View(
            "compare",
            Message("Hard and soft"),
            Message("Both kinds of EM from the same start"),
            hard_vs_soft.paths,
            hard_vs_soft.layout("em/compare"),
        ),
        View(
            "ends",
            Message("Where each start ends"),
            Message("Every start, coloured by where EM takes it"),
            hard_vs_soft.ends,
            hard_vs_soft.layout("em/ends"),
        ),
    ],
    given,
)
