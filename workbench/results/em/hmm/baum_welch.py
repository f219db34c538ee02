"""Baum–Welch by half-steps: the posteriors, the expected counts, the new tables and the climb."""

from functools import partial

from workbench.engine.em.hmm.inference import Smoothed, smooth
from workbench.engine.em.hmm.learning import HmmRun, notes
from workbench.engine.em.hmm.model import TableName
from workbench.engine.em.hmm.terms import HmmTerms, terms_of_run
from workbench.engine.message import Message
from workbench.results.em.model import PLAY, EmInputs, climb, climb_chart, heading, stage_in
from workbench.results.grid import CellLike
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import across, down

from .model import chain_of, mendable
from .ribbon import NAME, at_the_time, ribbon
from .tables import side_by_side

TITLE = Message("Baum–Welch")
LAYOUT = down(
    "em/baum-welch",
    (across("em/baum-welch/e", ("e", 66), ("chart", 34)), 64),
    (across("em/baum-welch/m", ("counts", 1), ("m", 1)), 36),
)
_COUNTS = Message("Expected counts N")


@mendable
def baum_welch(inputs: EmInputs) -> Result:
    chain = chain_of(inputs)
    run = chain.run()
    stage = stage_in(inputs, run.iterations, run.reason, [*chain.remarks, *notes(run)])
    t, used, tables = stage.t, max(stage.t - 1, 0), run.states[0].tables
    found = inputs.work(NAME, smooth, run.states[used].tables, run.data)
    terms = inputs.recall(_terms, run, used, found)

    def count(name: TableName, i: int, j: int) -> CellLike:
        return terms.count(t, name, i, j) if t else ""

    heights, now = terms.log_likelihoods, terms.log_likelihood(stage.fitted)
    chart = secret(
        climb_chart(heights, stage.m_steps), now, instead=partial(climb_chart, heights, used)
    )
    band = (
        [ribbon(chain, terms, used), at_the_time(chain, terms, used)]
        if t
        else [ribbon(chain, terms, None)]
    )
    new = (
        Message("each count over its row’s sum")
        if stage.after_m_step
        else Message("the tables so far")
    )
    panels = {
        "e": Panel(
            band,
            title=heading(Message("E step"), stage.after_e_step),
            aside=Message("which state was it at each time?"),
        ),
        "counts": Panel([side_by_side(_COUNTS, tables, count)], title=_COUNTS),
        "m": Panel(
            [side_by_side(Message("M step"), tables, partial(terms.entry, stage.fitted))],
            title=heading(Message("M step"), stage.after_m_step),
            aside=new,
        ),
        "chart": Panel([chart]),
    }
    result = partial(Result, panels=panels, steps=stage.steps)
    if t == 0:
        return result(Message("Start: log-likelihood {value}", value=now), PLAY, suggested=now)
    if stage.after_e_step:
        words = Message("Iteration {t}, E step: each time is shared among the states", t=t)
        return result(words, suggested=terms.gamma(used, chain.place, 0))
    change = climb(terms.log_likelihood, stage)
    words = Message("Iteration {t}, M step: log-likelihood {change}", t=t, change=change)
    return result(words, suggested=terms.entry(t, "transition", 0, 0))


def _terms(run: HmmRun, used: int, found: Smoothed) -> HmmTerms:
    return terms_of_run(run, {used: found}, used)
