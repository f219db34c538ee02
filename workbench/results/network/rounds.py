"""The rounds of structural EM, each scored on the cells that are there."""

from collections.abc import Sequence

from workbench.engine.message import Message, Words
from workbench.engine.network.learning.score_terms import ScoreTerms, observed_term
from workbench.engine.network.learning.scoring import NAMES
from workbench.engine.network.learning.structural_em import Gaps, Graph, Observed
from workbench.engine.work import Work
from workbench.results.action import Action
from workbench.results.figure import Axis, Curve, Figure, Points
from workbench.results.parts import Panel, footnote
from workbench.results.result import Steps
from workbench.workspace.network.document import NetworkDocument

from .model import NetworkInputs

TITLE = Message("Structural EM")


def round_of(document: NetworkDocument) -> int | None:
    """Where the graph stands in the last run, if it lies on it."""
    arcs, rounds = set(document.arcs), document.study.rounds
    return next((i for i in reversed(range(len(rounds))) if set(rounds[i]) == arcs), None)


def round_steps(rounds: Sequence[Graph], index: int) -> Steps:
    def name_of(place: int) -> Words:
        return Message("Round {n} of {total}", n=place, total=len(rounds) - 1) if place else start

    start, reason = Message("At the start"), Message("Each round fills the gaps, then searches.")
    return Steps(len(rounds), name_of, reason, index, "rounds")


def rounds_panel(inputs: NetworkInputs, gaps: Gaps, index: int) -> Panel:
    document, label = inputs.document, Message("Scoring the rounds")
    rounds, criterion = document.study.rounds, document.criterion
    found = inputs.peek(label, _observed, gaps, rounds, subject=(gaps, rounds[0]))
    scorer = inputs.peek(label, Gaps.scorer, gaps, rounds[index], slot="round")
    if found is not None and len(found) == 0:
        words = Message("This network is too large to score on the observed cells alone.")
        return Panel([footnote(words)], title=TITLE)
    scores = [document.convention.show(each.by(criterion), criterion) for each in found or ()]
    aside: Words = ""
    if scorer and found and index < len(found):
        terms = ScoreTerms(scorer, scorer.parents(rounds[index]), document.convention, "round")
        value = observed_term(found[index], terms, criterion)
        aside = Message("{value} on the observed cells", value=value)
    if not scores:
        return Panel([footnote("…")], title=TITLE)
    x, place = Message("round"), min(index, len(scores) - 1)
    figure = score_curve(TITLE, scores, place, x, NAMES[criterion], Action("go_to_round"))
    return Panel([figure], title=TITLE, aside=aside)


def score_curve(
    name: Words, scores: list[float], index: int, along: Words, score: str, click: Action
) -> Figure:
    low, high, done, places = min(scores), max(scores), index + 1, range(len(scores))
    room = (high - low) * 0.12 or 1
    marks = [
        Curve(places, scores, color="neutral", dash="dotted", width=1.4),
        Curve(places[:done], scores[:done], dots=2.5 if len(scores) < 40 else 0),
        Points([index], [scores[index]], radius=5),
    ]
    x = Axis(along, -0.3, max(len(scores) - 1, 1) + 0.3, whole=True)
    y = Axis(score, low - room, high + room, grid=True)
    return Figure(name, x, y, marks, click=click, least=(220, 110))


def _observed(gaps: Gaps, rounds: Sequence[Graph]) -> Work[list[Observed]]:
    """As far as they can be scored."""
    found = []
    for arcs in rounds:
        if (observed := (yield from gaps.observed(arcs))) is None:
            break
        found.append(observed)
    return found
