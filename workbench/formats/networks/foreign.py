"""Network formats that are not read, and that the readers of networks and tables name."""

import re
from typing import NamedTuple

from workbench.engine.message import Message, Problem


class Foreign(NamedTuple):
    start: str
    """A pattern for how such a file starts, after its comments."""
    refusal: Message


FOREIGN = {
    ".dsc": Foreign(
        r'belief\s+network\s*("|\{|\w+\s*\{)',
        Message(
            "This is a network in the DSC format, which is not read. Save it as BIF or NET: "
            "in bnlearn, with write.bif or write.net."
        ),
    ),
    ".dsl": Foreign(
        r"net\s+\w+\s*\{[\s\S]{0,5000}?\b(HEADER|TYPE)\s*=",
        Message(
            "This is a network in GeNIe's old DSL format, which is not read. "
            "Open it in GeNIe, and save it as XDSL."
        ),
    ),
    ".uai": Foreign(
        r"(BAYES|MARKOV)\s+\d+\s+\d+\s",
        Message(
            "This is a network in the UAI format, which has no names and is not read. "
            "Save it as BIF or XMLBIF, with pgmpy or pyAgrum for example."
        ),
    ),
    ".neta": Foreign(
        "(?!)",
        Message("This is Netica's binary format, which is not read. In Netica, save it as DNE."),
    ),
}
_COMMENTS = r"(?:\s++|(?://|#)[^\r\n]*+|/\*[\s\S]*?\*/)*+"


def refuse_foreign(text: str, suffix: str = "") -> None:
    """By its content or, failing that, by its extension."""
    found = (f for f in FOREIGN.values() if re.match(_COMMENTS + f.start, text[:100_000]))
    if foreign := next(found, FOREIGN.get(suffix)):
        raise Problem(foreign.refusal)
