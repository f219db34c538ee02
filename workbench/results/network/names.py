"""Users' names in the narrow tables beside the canvas. They give way, so that no number does."""

from workbench.engine.message import Message, Words
from workbench.engine.network.model import Arc
from workbench.results.action import Action
from workbench.results.grid import Cell

from .model import NetworkInputs

LENGTHS = (1000, 26, 21, 17, 15, 13, 11, 9, 7, 5)
"""The most letters of a name, in each of a table's ever narrower forms."""


def shortened(name: str, length: int) -> str:
    """In the middle, since a table's names often begin alike."""
    tail = (length - 1) // 3
    return name if len(name) <= length else f"{name[: length - 1 - tail]}…{name[-tail:]}"


def shortened_arc(arc: Arc, length: int) -> Arc:
    """A short name leaves its room to the other."""
    a, b = (max(length, 2 * length - len(other)) for other in reversed(arc))
    return shortened(arc[0], a), shortened(arc[1], b)


def node_cell(inputs: NetworkInputs, name: str, words: str = "", length: int = LENGTHS[0]) -> Cell:
    """A click shows the node."""
    color, words = "accent" if name in inputs.view.selected else "", words or name
    return Cell(shortened(words, length), color=color, tip=words, click=Action("show_node", name))


def asked(state: str, with_evidence: bool) -> Words:
    return Message("P({state} | the evidence)", state=state) if with_evidence else f"P({state})"
