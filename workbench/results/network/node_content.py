"""What each node's box says: its name, its bars and its tag."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from workbench.engine.message import Message, Words
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.notation import belief_path
from workbench.engine.rounding import percent_digits
from workbench.results.diagram import NodeBar, NodeContent
from workbench.results.gist import gists
from workbench.workspace.network.document import MOST_BARS, NetworkDocument, Node

from .overlay import Overlay

TARGET = Message("target")
_COMPACT = 156.0, 38.0
_LETTERS = 3
_TAGS: dict[str, Words] = {
    "observed": Message("observed"),
    "forced": "do",
    "excluded": Message("narrowed"),
}


def bare_contents(nodes: Sequence[Node]) -> dict[str, NodeContent]:
    """With no bars and no remark."""
    briefs, found = gists(node.title or node.name for node in nodes), {}
    for node in nodes:
        label = node.title or node.name
        # Formulas and tables use the name, which in some files is a mere letter beside the title.
        letter = node.name if label != node.name and len(node.name) <= _LETTERS else ""
        found[node.name] = NodeContent(
            label, _COMPACT, tag=letter, minor_tag=True, gist=briefs[label]
        )
    return found


def node_contents(
    document: NetworkDocument,
    terms: BeliefTerms | None,
    overlay: Overlay,
    decimals: int,
    with_bars: Container[str],
    bare: Mapping[str, NodeContent],
    remark: Callable[[Node], tuple[str, Words]],
) -> dict[str, NodeContent]:
    """`terms` may be an earlier network's. Its beliefs serve the nodes that have not changed."""
    findings = {finding.node: finding for finding in document.findings}

    def beliefs(node: Node) -> Sequence[float] | None:
        if terms is None or node.name not in terms.beliefs.network.position:
            return None
        same = terms.beliefs.network[node.name].states == node.states
        return terms.beliefs[node.name].tolist() if same else None

    def bars(node: Node, finding: Finding | None) -> tuple[NodeBar, ...]:
        own, exact = overlay.shares.get(node.name), beliefs(node)
        shares, ticks = (exact, overlay.ticks.get(node.name)) if own is None else (own, exact)
        picked = overlay.picked.get(node.name)
        found = []
        for code in _shown(node, finding.states[0] if finding else picked):
            state = node.states[code]
            mark: Literal["", "set", "excluded", "picked"] = "picked" if state == picked else ""
            if finding and state in finding.states:
                mark = "excluded" if finding.kind == "excluded" else "set"
            tick = None if ticks is None else ticks[code]
            path = belief_path(node.name, code)
            if not shares:
                found.append(NodeBar(code, state, mark=mark, tick=tick, path=path))
            else:
                digits = percent_digits(shares[code], decimals)
                found.append(NodeBar(code, state, shares[code], digits, mark, tick, path))
        return tuple(found)

    def content(node: Node) -> NodeContent:
        own, finding = bare[node.name], findings.get(node.name)
        color, tag = overlay.nodes.get(node.name) or remark(node)
        if node.name not in with_bars:
            minor = node.name not in overlay.nodes and not node.hidden
            if minor and not (color or tag):
                return own
            return replace(own, tag=tag or own.tag, color=color, minor_tag=minor)
        shown = bars(node, finding)
        tag = tag or (_TAGS[finding.kind] if finding else own.tag)
        known = _is_known(finding)
        # An observed node is grey and a target is framed, so the name matters more than the tag.
        minor = (known and not color) or (tag == TARGET)
        more = len(node.states) - len(shown)
        return NodeContent(own.label, node.size, shown, more, tag, color, known, minor, own.gist)

    return {node.name: content(node) for node in document.nodes}


def _is_known(finding: Finding | None) -> bool:
    """Whether the node's state is given, so that its bars are no answers."""
    return bool(finding and finding.kind != "excluded")


def _shown(node: Node, wanted: str | None) -> list[int]:
    if len(node.states) <= MOST_BARS:
        return list(range(len(node.states)))
    last = node.states.index(wanted) if wanted in node.states else 0
    return [*range(MOST_BARS - 2), max(last, MOST_BARS - 2)]
