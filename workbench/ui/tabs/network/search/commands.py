"""Learn, Step, the Chow–Liu tree, and sampling rows to learn back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.moves import NOISE
from workbench.engine.network.learning.search import GreedyStep, Search
from workbench.engine.network.learning.structure import learn_beyond
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.language import text
from workbench.results.memo import Pending
from workbench.results.network.model import fitted_at_hand, scorer_for
from workbench.results.network.search import NO_TABLE, constraints_of, run_of, search_of
from workbench.ui.core.command import Command
from workbench.ui.tabs.network.networking import Networking
from workbench.workspace.network.columns import scorer_of, whole_model
from workbench.workspace.network.cpts import with_cpts
from workbench.workspace.network.document import NetworkDocument, arranged
from workbench.workspace.network.edits import adding, column_nodes, searched

Plan = Callable[[Search, NetworkDocument], Work[NetworkDocument]]


def search_entries(tab: Networking) -> list[Command]:
    def ready() -> bool:
        return tab.table is not None

    return [
        Command(Message("Learn the structure"), partial(learn, tab), "Ctrl+L", enabled=ready),
        Command(Message("Take the best edit"), partial(step, tab), "Ctrl+Shift+L", enabled=ready),
        Command(Message("Chow–Liu tree"), partial(grow_tree, tab), enabled=ready),
        Command(Message("Sample rows"), partial(sample, tab), enabled=lambda: tab.document.nodes),
    ]


def learn(tab: Networking) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        arcs = yield from learn_beyond(search, document.arcs, document.seed)
        return _laid_out(document, searched(document, arcs))

    _run(tab, Message("Learn the structure"), plan, Message("The search finds no better graph."))


def step(tab: Networking) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        arcs = search.conform(document.arcs)
        edits = yield from search.best_edits(arcs, 1)
        if edits and edits[0].change < -NOISE:
            arcs = edits[0].applied(arcs)
        start = document.study.search_start
        return searched(document, arcs, document.arcs if start is None else start)

    _run(tab, Message("Take the best edit"), plan, Message("No single edit improves the score."))


def grow_tree(tab: Networking) -> None:
    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        search.scorer.parents(document.arcs)
        return _laid_out(document, searched(document, (yield from search.chow_liu())))

    _run(tab, Message("Chow–Liu tree"), plan, Message("This graph is the Chow–Liu tree already."))


def learn_back(tab: Networking) -> None:
    """Forget the arcs and the typed tables, and learn both from the rows alone."""

    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        blank = with_cpts(document, dict.fromkeys(search.nodes))
        return searched(blank, (yield from learn_beyond(search, (), document.seed)))

    tab.show_view(page="search")
    _run(tab, Message("Learn it back"), plan)


def sample(tab: Networking) -> None:
    document, table, model = tab.document, tab.table, fitted_at_hand(tab.inputs)

    def work() -> Work[Table]:
        fitted = model or (yield from whole_model(document, table))
        rows = yield from sample_rows(fitted.checked(), document.study.sample_size, document.seed)
        _ = rows.digest
        return rows

    def done(result: Table) -> None:
        store, rows = tab.store, len(result)
        title = text(Message("sample of {n}", n=rows))
        whole, name = store.document.adding_table(title, store.tables.add(result))
        study = replace(whole.network.study, sampled_table=name, true_arcs=document.arcs)
        network = replace(whole.network, table=name, study=study)
        store.edit(replace(whole, network=network), Message("Sample rows"))
        words = Message("{n:# row is|# rows are} in the new table “{name}”.", n=rows, name=name)
        tab.tell(words, "success", (Message("Learn it back"), partial(learn_back, tab)))

    tab.start(Message("Sample rows"), work, done)


def _laid_out(before: NetworkDocument, after: NetworkDocument) -> NetworkDocument:
    """Places that were chosen for no arcs at all seldom suit the learned ones."""
    return after if before.arcs or before.table == before.study.sampled_table else arranged(after)


def _run(tab: Networking, label: Words, plan: Plan, if_unchanged: Words = "") -> None:
    before, table, ready = tab.document, tab.table, None
    if table is None:
        tab.tell(NO_TABLE)
        return
    with suppress(Pending, Problem):
        scorer = scorer_for(tab.inputs)
        ready = search_of(tab.inputs, scorer) if scorer and before.nodes else None

    def work() -> Work[NetworkDocument]:
        document = before
        if not document.nodes:
            nodes = yield from column_nodes(document, table, table.usable)
            document = adding(document, nodes)
        if not (search := ready):
            scorer = yield from scorer_of(table, document.nodes, document.binning)
            search = Search(scorer, document.criterion, constraints_of(document, scorer))
        return (yield from plan(search, document))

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


def take_arcs(
    tab: Networking,
    run: Sequence[GreedyStep],
    arcs: Sequence[Arc],
    label: Words,
    gesture: object = None,
) -> None:
    """The run that is being watched goes on if these arcs lie on it."""
    on_the_run = any(set(step.arcs) == set(arcs) for step in run)
    tab.edit(label, searched(tab.document, arcs, run[0].arcs if on_the_run else None), gesture)


def greedy_run(tab: Networking) -> tuple[Sequence[GreedyStep], int]:
    """The steps of the search on show, if they are ready, and where the graph stands in them."""
    with suppress(Pending, Problem):
        if (scorer := scorer_for(tab.inputs)) and tab.document.nodes:
            return run_of(tab.inputs, search_of(tab.inputs, scorer))
    return (), 0


def go_to_edit(tab: Networking, place: float, y: float = 0) -> None:
    """The steps of one run share its start as their gesture, so they undo together."""
    if run := greedy_run(tab)[0]:
        arcs = run[min(max(round(place), 0), len(run) - 1)].arcs
        take_arcs(tab, run, arcs, Message("Greedy search"), run[0].arcs)
