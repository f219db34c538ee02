"""Learn, Step, the Chow–Liu tree, and sampling rows to learn back."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from ....engine.message import Message, Problem, Words
from ....engine.network.inference.sampling import sample_rows
from ....engine.network.learning.moves import NOISE
from ....engine.network.learning.scoring import Scorer
from ....engine.network.learning.search import Search
from ....engine.network.learning.structure import learn_beyond
from ....engine.table import Table
from ....engine.work import Work
from ....language import text
from ....workspace.network.cpts import with_cpts
from ....workspace.network.document import NetworkDocument, arranged
from ....workspace.network.edits import adding, column_nodes, searched
from ....workspace.network.results import scorer_of, whole_model
from ...command import Command
from ...computation import Pending

if TYPE_CHECKING:
    from ..tab import NetworkTab

Plan = Callable[[Search, NetworkDocument], Work[NetworkDocument]]

_search = lru_cache(maxsize=1)(Search)


def search_of(scorer: Scorer, document: NetworkDocument) -> Search:
    """The view and the commands share it, and so what it has counted."""
    constraints = document.study.among(list(scorer.dataset.columns)).constraints
    return _search(scorer, document.criterion, constraints)


def search_entries(tab: NetworkTab) -> list[Command]:
    def ready() -> bool:
        return tab.table is not None

    return [
        Command(Message("Learn the structure"), partial(learn, tab), "Ctrl+L", enabled=ready),
        Command(Message("Take the best edit"), partial(step, tab), "Ctrl+Shift+L", enabled=ready),
        Command(Message("Chow–Liu tree"), partial(grow_tree, tab), enabled=ready),
        Command(Message("Sample rows"), partial(sample, tab), enabled=lambda: tab.document.nodes),
    ]


def learn(tab: NetworkTab) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        arcs = yield from learn_beyond(search, document.arcs, document.seed)
        return _laid_out(document, searched(document, arcs))

    _run(tab, Message("Learn the structure"), plan, Message("The search finds no better graph."))


def step(tab: NetworkTab) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        arcs = search.conform(document.arcs)
        edits = yield from search.best_edits(arcs, 1)
        if edits and edits[0].change < -NOISE:
            arcs = edits[0].applied(arcs)
        start = document.study.search_start
        return searched(document, arcs, document.arcs if start is None else start)

    _run(tab, Message("Take the best edit"), plan, Message("No single edit improves the score."))


def grow_tree(tab: NetworkTab) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        search.scorer.parents(document.arcs)
        return _laid_out(document, searched(document, (yield from search.chow_liu())))

    _run(tab, Message("Chow–Liu tree"), plan, Message("This graph is the Chow–Liu tree already."))


def learn_back(tab: NetworkTab) -> None:
    """Forget the arcs and the typed tables, and learn both from the rows alone."""

    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        blank = with_cpts(document, dict.fromkeys(search.nodes))
        return searched(blank, (yield from learn_beyond(search, (), document.seed)))

    tab.show_view(page="search")
    _run(tab, Message("Learn it back"), plan)


def sample(tab: NetworkTab) -> None:
    document, table, model = tab.document, tab.table, tab.results.at_hand()

    def work() -> Work[Table]:
        fitted = model or (yield from whole_model(document, table))
        rows = yield from sample_rows(fitted.checked(), document.study.sample_size, document.seed)
        _ = rows.digest
        return rows

    def done(result: Table) -> None:
        store, rows = tab.store, len(result)
        title = text(Message("sample of {n}", n=rows))
        whole, name = store.document.adding_table(title, store.shelf.add(result))
        study = replace(whole.network.study, sampled_table=name, true_arcs=document.arcs)
        network = replace(whole.network, table=name, study=study)
        store.edit(replace(whole, network=network), Message("Sample rows"))
        words = Message("{n:# row is|# rows are} in the new table “{name}”.", n=rows, name=name)
        tab.tell(words, "success", (Message("Learn it back"), partial(learn_back, tab)))

    tab.start(Message("Sample rows"), work, done)


def _laid_out(before: NetworkDocument, after: NetworkDocument) -> NetworkDocument:
    """Places that were chosen for no arcs at all seldom suit the learned ones."""
    return after if before.arcs or before.table == before.study.sampled_table else arranged(after)


def _run(tab: NetworkTab, label: Words, plan: Plan, if_unchanged: Words = "") -> None:
    before, table, ready = tab.document, tab.table, None
    if table is None:
        tab.tell(no_table().message)
        return
    with suppress(Pending, Problem):
        ready = tab.results.scorer()

    def work() -> Work[NetworkDocument]:
        document, scorer = before, ready
        if not document.nodes:
            nodes = yield from column_nodes(document, table, table.usable)
            document, scorer = adding(document, nodes), None
        scorer = scorer or (yield from scorer_of(table, document.nodes, document.binning))
        return (yield from plan(search_of(scorer, document), document))

    def done(after: NetworkDocument) -> None:
        now = tab.document
        if (now.nodes, now.table) != (before.nodes, before.table):
            tab.tell(Message("The network changed during the search. Run it again."), "warning")
        elif if_unchanged and now.nodes and set(after.arcs) == set(now.arcs):
            tab.tell(if_unchanged, "info")
        else:
            moved = after.positions != before.positions
            positions = after.positions if moved else now.positions
            study = replace(now.study, search_start=after.study.search_start)
            tab.edit(label, replace(now, nodes=after.nodes, positions=positions, study=study))

    if not before.arcs:
        tab.canvas.fit()
    tab.start(label, work, done)


def no_table() -> Problem:
    return Problem("The search needs data. Choose a table, or sample rows from this network.")
