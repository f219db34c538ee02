"""What an arc would do, before it is drawn: close a cycle, grow a table, change the score."""

import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from ...engine.message import Message, Problem, Words
from ...engine.network.graph import cycle_closed_by
from ...engine.network.learning.fitting import LARGE_TABLE
from ...engine.network.learning.scoring import Scorer
from ...engine.network.model import Arc
from ...engine.term import Term
from ...workspace.network.document import NetworkDocument
from ...workspace.network.edits import arcs_with
from .canvas.overlay import ArcStyle, Overlay


@dataclass(frozen=True)
class Trial:
    overlay: Overlay
    words: Words = ""
    """For the headline."""


def cycle_of(document: NetworkDocument, arc: Arc) -> Overlay | None:
    """The cycle that the arc would close, marked."""
    cycle = cycle_closed_by(arcs_with(document, arc)[:-1], arc)
    if not cycle:
        return None
    arcs = dict.fromkeys(pairwise(cycle), ArcStyle("bad", width=2.6))
    arcs[arc] = ArcStyle("bad", True, Message("a cycle"), 2.2)
    return Overlay(dict.fromkeys(cycle, ("bad", "")), arcs)


def trial_of(document: NetworkDocument, arc: Arc, scorer: Scorer | None, covered: bool) -> Trial:
    name = " → ".join(arc)
    if arc in document.arcs:
        return Trial(Overlay(arcs={arc: ArcStyle("accent", label=Message("already there"))}))
    if cycle := cycle_of(document, arc):
        return Trial(cycle, Message("{arc} would close a cycle", arc=name))
    entries = math.prod(document.shape(arc[1])) * len(document.by_name[arc[0]].states)
    if entries > LARGE_TABLE:
        label = Message("a table of {entries} entries", entries=entries)
        return Trial(Overlay(arcs={arc: ArcStyle("bad", True, label, 2)}))
    if scorer and not covered:
        with suppress(Problem):
            after, score = arcs_with(document, arc), document.criterion.upper()
            change = scorer.change(document.arcs, after, document.criterion)
            return _scored(arc, score, change, document.convention.show(change))
    return Trial(Overlay(arcs={arc: ArcStyle("accent", True, width=2)}))


def _scored(arc: Arc, score: str, change: float, shown: float) -> Trial:
    name, by = " → ".join(arc), Term(abs(shown), answer=True)
    if abs(change) < 1e-6:
        color, label = "accent", Message("{score} {sign}{by}", score=score, sign="±", by=0)
        words = Message("{arc} leaves it as it is", arc=name)
    else:
        color, sign = "good" if change < 0 else "bad", "−" if shown < 0 else "+"
        label = Message("{score} {sign}{by}", score=score, sign=sign, by=by)
        words = (
            Message("{arc} lowers it by {by}", arc=name, by=by)
            if shown < 0
            else Message("{arc} raises it by {by}", arc=name, by=by)
        )
    return Trial(Overlay(arcs={arc: ArcStyle(color, True, label, 2)}), words)
