"""Learning a graph from a table, by `climbing` on its complete rows or by `structural_em`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

from workbench.engine.message import Message, Problem
from workbench.engine.network.model import Arc
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Table
from workbench.engine.validation import listed, names, refusal, whole
from workbench.engine.work import Work, finish

from .climbing import Method, Plan
from .constraints import Constraints
from .dataset import Dataset, read_columns
from .filling import States
from .scoring import Criterion, Scorer, check_in_use, checked_arcs, warn_if_few
from .structural_em import MOST_ROUNDS, Gaps, Graph, structural_em

if TYPE_CHECKING:
    import pandas as pd

Missing = Literal["drop", "em"]
T = TypeVar("T")


def learn_structure(
    table: Table | pd.DataFrame,
    nodes: Sequence[str] | None = None,
    method: Method = "iterated",
    seed: int = 0,
    score: Criterion = "bic",
    missing: Missing = "drop",
    required: Iterable[Sequence[str]] = (),
    forbidden: Iterable[Sequence[str]] = (),
    tiers: Iterable[Iterable[str]] = (),
) -> list[Arc]:
    """The (parent, child) arcs of a graph with a good score, or with "tree" of the Chow–Liu tree.

    `nodes` are the columns of `table` to use; by default, all the usable ones. They are read as
    `engine.score` reads them. `method` is "iterated", "greedy" or "tree", and `score` is "bic",
    "aic" or "bdeu". The same table and `seed` give the same arcs.

    `missing` is "drop" to leave out rows with a gap, or "em" to fill them in by structural EM.
    `required` and `forbidden` list arcs, and no arc leads from one of the `tiers`, which are lists
    of names, to an earlier one.

    >>> from workbench.engine import score
    >>> from workbench.formats import read_table
    >>> melons = read_table("sample_data/watermelon.en.csv")
    >>> nodes = ["color", "root", "sound", "texture", "navel", "touch", "ripe"]
    >>> round(score(melons, learn_structure(melons, nodes), nodes).bic, 3)
    119.36
    """
    dataset = finish(read_columns(as_table(table), nodes))
    rules = checked_constraints(dataset, nodes, required, forbidden, tiers)
    if one_of("method", method, get_args(Method)) == "tree" and rules != Constraints():
        raise Problem("The Chow–Liu tree takes no constraints. Use another method.")
    plan = Plan(one_of("score", score, get_args(Criterion)), rules, method, whole("seed", seed))
    if (states := states_to_fill(dataset, missing)) is None:
        warn_if_few(Scorer(dataset))
    return list(finish(learn_graph(dataset, plan, states)))


def learn_graph(
    dataset: Dataset, plan: Plan, states: States | None, most_rounds: int = MOST_ROUNDS
) -> Work[Graph]:
    """With the `states` of every node, by structural EM. With None, on the complete rows."""
    if states is not None and (len(states) > len(dataset.columns) or dataset.gaps):
        return (yield from structural_em(Gaps(dataset, states, plan.seed), plan, most_rounds))
    return (yield from plan.run(plan.search(Scorer(dataset))))


def states_to_fill(dataset: Dataset, missing: Missing) -> States | None:
    if one_of("missing", missing, get_args(Missing)) == "drop":
        return None
    return {node: column.labels for node, column in dataset.columns.items()}


def one_of(name: str, value: T, options: Sequence[str]) -> T:
    if not isinstance(value, str) or value not in options:
        raise refusal(name, Message("one of {options}", options=[*map(repr, options)]), value)
    return value


def checked_constraints(
    dataset: Dataset, nodes: object, required: object, forbidden: object, tiers: object
) -> Constraints:
    groups = tuple(names("tiers", tier) for tier in listed("tiers", tiers))
    times = Counter(node for tier in groups for node in tier)
    check_in_use(times, dataset, nodes)
    for node in times:
        if node not in dataset.columns:
            raise Problem("A tier names “{name}”, which is not one of the nodes.", name=node)
        if times[node] > 1:
            raise Problem("“{name}” is in two tiers. Leave it in one.", name=node)
    return Constraints(
        tuple(checked_arcs("required", required, dataset, nodes)),
        tuple(checked_arcs("forbidden", forbidden, dataset, nodes)),
        tiers=groups,
    )
