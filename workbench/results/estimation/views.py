"""The row of views."""

from collections.abc import Callable

from workbench.engine.message import Message
from workbench.results.result import Result
from workbench.results.view import TabViews, View, across, stack

from . import comparison, rule
from .given import given
from .growth import as_data_grows
from .intervals import intervals
from .likelihood import derivation, likelihood_ratio
from .normal import mean_and_variance, shrinkage
from .plots import plotted
from .posterior import prior_and_posterior
from .predictive import next_tosses, next_value
from .rival_priors import rival_priors

_PREDICT = Message("Predict from the whole posterior, or from one estimate")


def _of_rule(key: str, title: Message, tip: Message, result: Callable[..., Result]) -> View:
    return View(key, title, tip, result, rule.LAYOUT, lambda document: document.model == "rule")


VIEWS = TabViews(
    [
        plotted(
            "posterior",
            Message("Prior and posterior"),
            Message("What was believed, what the data say, and what follows"),
            prior_and_posterior,
        ),
        plotted(
            "shrinkage",
            Message("Shrinkage"),
            Message("The posterior mean as a weighted average"),
            shrinkage,
            ["normal"],
        ),
        plotted(
            "intervals",
            Message("Intervals"),
            Message("Two Bayesian intervals beside the frequentist one"),
            intervals,
        ),
        plotted(
            "ratio",
            Message("Likelihood ratio"),
            Message("Compare two values by how likely they make the data"),
            likelihood_ratio,
        ),
        plotted(
            "derivation",
            Message("Derivation"),
            Message("Find the estimate where the tangent is flat"),
            derivation,
            layout=stack(
                (across("estimation.derivation", ("plot", 6), ("steps", 5)), 1), ("tiles", 0)
            ),
        ),
        plotted(
            "growth",
            Message("As data grows"),
            Message("The three estimates meet as n grows"),
            as_data_grows,
        ),
        plotted("next-tosses", Message("Next tosses"), _PREDICT, next_tosses, ["coin"]),
        plotted("next-value", Message("Next value"), _PREDICT, next_value, ["normal"]),
        plotted(
            "rivals",
            Message("Rival priors"),
            Message("Compare the posteriors and the evidence of pinned priors"),
            rival_priors,
            ["coin"],
            stack(("plot", 1), ("table", 0)),
        ),
        View(
            "pair",
            comparison.TITLE,
            Message("Take two experiments, or two groups of rows, as two different coins"),
            comparison.compared,
            comparison.LAYOUT,
            lambda document: (
                document.model == "coin" and document.coin.source in ("experiments", "column")
            ),
        ),
        plotted(
            "variance",
            Message("μ and σ²"),
            Message("The likelihood when σ is unknown too"),
            mean_and_variance,
            ["normal"],
        ),
        _of_rule("areas", rule.AREAS, Message("Each joint probability as an area"), rule.as_areas),
        _of_rule(
            "frequencies",
            rule.FREQUENCIES,
            Message("The same rule, by counting cases"),
            rule.as_frequencies,
        ),
    ],
    given,
)
