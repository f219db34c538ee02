"""Users' names in the narrow tables beside the canvas. They give way, so that no number does."""

from collections.abc import Mapping

from workbench.engine.message import Message, Words
from workbench.engine.network.model import Arc
from workbench.results.action import Action
from workbench.results.gist import gists
from workbench.results.grid import Cell

from .model import NetworkInputs

LENGTHS = (1000, 40, 32, 26, 23, 21, 19, 17, 15, 13, 11, 9, 7, 5)
"""The most letters of a name, in each of a table's ever narrower forms."""


def shortened(name: str, length: int, gist: str = "") -> str:
    """To its gist, and then in the middle, since a table's names often begin alike."""
    if len(name) <= length:
        return name
    name, tail = gist or name, (length - 1) // 3
    if len(name) <= length:
        return name
    core = name.removesuffix("…")
    return core if len(core) <= length else f"{core[: length - 1 - tail]}…{core[-tail:]}"


def node_gists(inputs: NetworkInputs) -> Mapping[str, str]:
    return gists(inputs.document.by_name)


def shortened_arc(inputs: NetworkInputs, arc: Arc, length: int) -> Arc:
    """A short name leaves its room to the other."""
    if sum(map(len, arc)) > 2 * length:
        known = node_gists(inputs)
        arc = known.get(arc[0], arc[0]), known.get(arc[1], arc[1])
    a, b = (max(length, 2 * length - len(other)) for other in reversed(arc))
    return shortened(arc[0], a), shortened(arc[1], b)


def node_cell(inputs: NetworkInputs, name: str, words: str = "", length: int = LENGTHS[0]) -> Cell:
    """A click shows the node."""
    color, words = "accent" if name in inputs.view.selected else "", words or name
    before, _, after = words.partition(name)
    # What is said of the node, such as its state, is kept whole.
    room = max(length - len(before + after), min(length, LENGTHS[-2]))
    shown = before + shortened(name, room, node_gists(inputs).get(name, "")) + after
    return Cell(shown, color=color, tip=words, click=Action("show_node", name))


def asked(state: str, with_evidence: bool) -> Words:
    return Message("P({state} | the evidence)", state=state) if with_evidence else f"P({state})"
