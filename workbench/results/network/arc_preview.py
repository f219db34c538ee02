"""What an arc would do, before it is drawn: close a cycle, grow a table, change the score."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.graph import cycle_closed_by
from workbench.engine.network.learning.fitting import LARGE_TABLE
from workbench.engine.network.learning.scoring import NAMES, Scorer
from workbench.engine.network.model import Arc
from workbench.engine.term import Term
from workbench.results.diagram import ArcStyle
from workbench.workspace.network.document import NetworkDocument
from workbench.workspace.network.edits import arcs_with

from .overlay import Overlay


@dataclass(frozen=True)
class ArcPreview:
    overlay: Overlay
    words: Words = ""
    """For the headline."""
    plain: Overlay | None = None
    """What stands for it while the answers are hidden, if it tells the score."""


@dataclass(frozen=True)
class ArcAttempt:
    """An arc that is being dragged, or that was just refused."""

    arc: Arc
    refused: bool = False


def cycle_of(document: NetworkDocument, arc: Arc) -> Overlay | None:
    """The cycle that the arc would close, marked."""
    cycle = cycle_closed_by(arcs_with(document, arc)[:-1], arc)
    if not cycle:
        return None
    arcs = dict.fromkeys(pairwise(cycle), ArcStyle("bad", width=2.6))
    arcs[arc] = ArcStyle("bad", True, Message("a cycle"), 2.2)
    return Overlay(dict.fromkeys(cycle, ("bad", "")), arcs)


def preview_of(document: NetworkDocument, arc: Arc, scorer: Scorer | None) -> ArcPreview:
    name = " → ".join(arc)
    if arc in document.arcs:
        return ArcPreview(Overlay(arcs={arc: ArcStyle("accent", label=Message("already there"))}))
    if cycle := cycle_of(document, arc):
        return ArcPreview(cycle, Message("{arc} would close a cycle", arc=name))
    entries = math.prod(document.shape(arc[1])) * len(document.by_name[arc[0]].states)
    if entries > LARGE_TABLE:
        label = Message("a table of {entries} entries", entries=entries)
        return ArcPreview(Overlay(arcs={arc: ArcStyle("bad", True, label, 2)}))
    plain = Overlay(arcs={arc: ArcStyle("accent", True, width=2)})
    if scorer:
        with suppress(Problem):
            after, score = arcs_with(document, arc), NAMES[document.criterion]
            change = scorer.change(document.arcs, after, document.criterion)
            shown = document.convention.show(change, document.criterion)
            return replace(_scored(arc, score, change, shown), plain=plain)
    return ArcPreview(plain)


def _scored(arc: Arc, score: str, change: float, shown: float) -> ArcPreview:
    name, by = " → ".join(arc), Term(abs(shown), answer=True)
    if abs(change) < 1e-6:
        color, label = "accent", Message("{score} {sign}{by}", score=score, sign="±", by=0)
        words = Message("{arc} leaves {score} as it is", arc=name, score=score)
    else:
        color, sign = "good" if change < 0 else "bad", "−" if shown < 0 else "+"
        label = Message("{score} {sign}{by}", score=score, sign=sign, by=by)
        words = (
            Message("{arc} lowers {score} by {by}", arc=name, score=score, by=by)
            if shown < 0
            else Message("{arc} raises {score} by {by}", arc=name, score=score, by=by)
        )
    return ArcPreview(Overlay(arcs={arc: ArcStyle(color, True, label, 2)}), words)
