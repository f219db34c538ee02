"""The evidence and the switches in words."""

from ...engine.message import Message
from ...workspace.network.document import Finding, NetworkDocument


def finding_text(finding: Finding) -> str:
    if finding.kind == "excluded":
        return ", ".join(f"{finding.node} ≠ {state}" for state in finding.states)
    event = f"{finding.node} = {finding.states[0]}"
    return f"do({event})" if finding.kind == "forced" else event


def direction(document: NetworkDocument) -> Message:
    higher = document.convention.higher_is_better
    words = Message("higher is better") if higher else Message("lower is better")
    if document.convention.bits:
        return Message("in bits, {direction}", direction=words)
    return Message("natural logarithms, {direction}", direction=words)


def conventions_of(document: NetworkDocument) -> list[Message]:
    arcs = [" → ".join(arc) for arc in document.arcs]
    found = [Message("Arcs: {arcs}", arcs=arcs) if arcs else Message("There are no arcs.")]
    if document.findings:
        found.append(Message("Evidence: {each}", each=list(map(finding_text, document.findings))))
    if document.table is not None:
        score, better = document.criterion.upper(), direction(document)
        found.append(
            Message(
                "{score} on “{table}”: {better}", score=score, table=document.table, better=better
            )
        )
        if any(node.cpt is None for node in document.nodes):
            found.append(Message("Fitted tables are smoothed with λ = {λ}.", λ=document.smoothing))
    return found
