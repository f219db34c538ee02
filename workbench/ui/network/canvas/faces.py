"""What each node's box says: its name, its bars and its tag."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ....engine.message import Message, Words
from ....engine.network.inference.belief_terms import BeliefTerms
from ....engine.rounding import percent_digits
from ....report.display import COVER, Display
from ....workspace.network.document import MOST_BARS, Finding, NetworkDocument, Node, Size
from .overlay import Overlay

_COMPACT = 156.0, 38.0
_LETTERS = 3
_TAGS: dict[str, Words] = {
    "observed": Message("observed"),
    "forced": "do",
    "excluded": Message("narrowed"),
}


@dataclass(frozen=True)
class Bar:
    code: int
    state: str
    share: float | None = None
    digits: str = ""
    mark: Literal["", "set", "excluded", "picked"] = ""
    tick: float | None = None


@dataclass(frozen=True)
class Face:
    label: str
    size: Size
    bars: tuple[Bar, ...] = ()
    more: int = 0
    """The states that have no bar."""
    tag: Words = ""
    color: str = ""
    known: bool = False


def faces_of(
    document: NetworkDocument,
    terms: BeliefTerms | None,
    overlay: Overlay,
    display: Display,
    remark: Callable[[Node], tuple[str, Words]],
) -> dict[str, Face]:
    """`terms` may be an earlier network's. Its beliefs serve the nodes that have not changed."""
    findings = {finding.node: finding for finding in document.findings}

    def beliefs(node: Node) -> Sequence[float] | None:
        if terms is None or node.name not in terms.beliefs.network.position:
            return None
        same = terms.beliefs.network[node.name].states == node.states
        return terms.beliefs[node.name].tolist() if same else None

    def bars(node: Node, finding: Finding | None) -> tuple[Bar, ...]:
        own, exact = overlay.shares.get(node.name), beliefs(node)
        shares, ticks = (exact, overlay.ticks.get(node.name)) if own is None else (own, exact)
        picked = None if display.hiding else overlay.picked.get(node.name)
        found = []
        for code in _shown(node, finding.states[0] if finding else picked):
            state = node.states[code]
            mark: Literal["", "set", "excluded", "picked"] = "picked" if state == picked else ""
            if finding and state in finding.states:
                mark = "excluded" if finding.kind == "excluded" else "set"
            tick = None if ticks is None or display.hiding else ticks[code]
            if not shares:
                found.append(Bar(code, state, mark=mark, tick=tick))
            elif display.hiding and not _is_known(finding) and (not exact or hidden(node, code)):
                found.append(Bar(code, state, None, COVER, mark))
            else:
                digits = percent_digits(shares[code], display.decimals)
                found.append(Bar(code, state, shares[code], digits, mark, tick))
        return tuple(found)

    def hidden(node: Node, code: int) -> bool:
        return terms is None or display.hides(terms.belief(node.name, code))

    def face(node: Node) -> Face:
        label, finding = node.title or node.name, findings.get(node.name)
        color, tag = overlay.nodes.get(node.name) or remark(node)
        # Formulas and tables use the name, which in some files is a mere letter beside the title.
        letter = node.name if label != node.name and len(node.name) <= _LETTERS else ""
        if not overlay.bars:
            return Face(label, _COMPACT, tag=tag or letter, color=color)
        shown = bars(node, finding)
        tag = tag or (_TAGS[finding.kind] if finding else letter)
        known = _is_known(finding)
        return Face(label, node.size, shown, len(node.states) - len(shown), tag, color, known)

    return {node.name: face(node) for node in document.nodes}


def _is_known(finding: Finding | None) -> bool:
    """Whether the node's state is given, so that its bars are no answers."""
    return bool(finding and finding.kind != "excluded")


def _shown(node: Node, wanted: str | None) -> list[int]:
    if len(node.states) <= MOST_BARS:
        return list(range(len(node.states)))
    last = node.states.index(wanted) if wanted in node.states else 0
    return [*range(MOST_BARS - 2), max(last, MOST_BARS - 2)]
