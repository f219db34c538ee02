"""The Gaussian mixture as a model of the EM tab."""

from workbench.engine.message import Message
from workbench.results.em.model import STEPS, EmModel
from workbench.results.view import View

from . import fits, profiles, steps
from .model import given, start_grids

MODEL = EmModel(
    Message("Gaussian mixture"),
    Message("Mixture"),
    [
        View("mixture", *STEPS, steps.steps, steps.LAYOUT, paced=True),
        View(
            "components",
            profiles.TITLE,
            Message("Each component's mean in every column"),
            profiles.profiles,
            profiles.LAYOUT,
            lambda document: document.mixture.is_wide,
        ),
        View(
            "restarts",
            fits.RESTARTS,
            Message("The same points from several seeded starts"),
            fits.from_each_start,
            fits.layout("em/restarts"),
        ),
        View(
            "bic",
            Message("How many components?"),
            Message("BIC against the number of components"),
            fits.by_bic,
            fits.layout("em/bic"),
        ),
    ],
    given,
    start_grids,
)
