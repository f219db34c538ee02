"""When, in a run of EM, a number is computed. Its symbol is the same in every iteration."""

import re

from workbench.engine.message import Message
from workbench.engine.term import Term

Moment = tuple[int, bool]
"""An iteration, and whether its M step is over. They sort in the order of the run."""

START: Moment = (0, True)
_RUN = re.compile(r"(coins|other|mixture|hmm|lda)/(\d+)/(.*)")
_OF_COINS = r"share|heads|tosses|rounds|gap|bound/old"
_BEFORE_THE_M_STEP = {
    "coins": _OF_COINS,
    "other": _OF_COINS,
    "mixture": r"share|size|.*/sum",
    "hmm": r"count",
    "lda": r"phi|theta|gamma|weight|(bound|fit)/e|divergence/documents",
}


def moment_of(term: Term) -> Moment:
    if not (found := _RUN.match(term.path)) or found[2] == "0":
        return START
    return int(found[2]), not re.match(_BEFORE_THE_M_STEP[found[1]], found[3])


def named(moment: Moment) -> Message:
    iteration, over = moment
    if moment == START:
        return Message("at the start")
    if over:
        return Message("after iteration {n}", n=iteration)
    return Message("in iteration {n}", n=iteration)
