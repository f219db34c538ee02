"""What the user has set in the Network tab's Independence, Search and Inference steps views."""

from dataclasses import dataclass, field
from typing import Literal

from ..engine.network.model import Arc
from ..engine.network.search import Constraints


@dataclass(frozen=True)
class Study:
    """A name here may outlive its node. The views pass over those that the network lacks."""

    first: str = ""
    second: str = ""
    known: tuple[str, ...] = ()
    """Are `first` and `second` independent, given these?"""
    query: str = ""
    constraints: Constraints = field(default_factory=Constraints)
    search_start: tuple[Arc, ...] | None = None
    """Where the greedy search being watched began. Its steps are edits of the graph itself."""
    sample_size: int = 5000
    sampled_table: str | None = None
    true_arcs: tuple[Arc, ...] = ()
    """The graph that `sampled_table` was drawn from."""
    seed: int = 0


@dataclass(frozen=True)
class StudyView:
    question: Literal["paths", "blanket", "moral"] = "paths"
    path: int = -1
    """The path that is drawn alone, or −1 for all."""
    method: Literal["elimination", "gibbs"] = "elimination"
    elimination_step: int = 0
    gibbs_step: int = 0
