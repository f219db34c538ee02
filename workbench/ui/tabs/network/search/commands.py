"""Learn, Step, the Chow–Liu tree, and sampling rows to learn back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from shiboken6 import isValid

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.climbing import learn_beyond
from workbench.engine.network.learning.moves import NOISE
from workbench.engine.network.learning.search import GreedyStep, Search
from workbench.engine.network.learning.structural_em import (
    MOST_ROUNDS,
    Gaps,
    Graph,
    em_round,
    first_graph,
)
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.language import text
from workbench.results.memo import Pending
from workbench.results.network.model import filling_arcs, fitted_at_hand, gaps_for, scorer_for
from workbench.results.network.search import NO_TABLE, run_of, search_of
from workbench.ui.core.command import Command
from workbench.ui.tabs.network.networking import Networking
from workbench.workspace.network.columns import scorer_of, states_to_fill, whole_model
from workbench.workspace.network.cpts import with_cpts
from workbench.workspace.network.document import NetworkDocument, arranged
from workbench.workspace.network.edits import adding, at_round, column_nodes, filled_anew, searched

Plan = Callable[[Search, NetworkDocument], Work[NetworkDocument]]

_LEARN, _NO_BETTER = Message("Learn the structure"), Message("The search finds no better graph.")
_STEPPING = object()
"""Steps through the rounds undo together."""


def search_entries(tab: Networking) -> list[Command]:
    def ready() -> bool:
        return tab.table is not None

    return [
        Command(_LEARN, partial(learn, tab), "Ctrl+L", enabled=ready),
        Command(Message("Take the best edit"), partial(step, tab), "Ctrl+Shift+L", enabled=ready),
        Command(Message("Chow–Liu tree"), partial(grow_tree, tab), enabled=ready),
        Command(Message("Sample rows"), partial(sample, tab), enabled=lambda: tab.document.nodes),
    ]


def learn(tab: Networking) -> None:
    """With gaps, by structural EM."""

    def plan(search: Search, document: NetworkDocument) -> Work[NetworkDocument]:
        arcs = yield from learn_beyond(search, document.arcs, document.seed)
        return laid_out(document, searched(document, arcs))

    _run(tab, _LEARN, plan, _NO_BETTER, with_gaps=_watch_rounds)


def _watch_rounds(tab: Networking, start: NetworkDocument, gaps: Gaps) -> None:
    """Each round is a job and an edit of the graph. They undo together, and Cancel keeps them."""
    gesture, plan = object(), start.plan

    def work(rounds: tuple[Graph, ...]) -> Work[tuple[NetworkDocument, bool]]:
        rounds = rounds or ((yield from first_graph(gaps, plan, start.arcs)),)
        found = yield from em_round(gaps, plan, rounds[-1])
        rounds = rounds if found is None else (*rounds, found)
        ended = found is None or len(rounds) > MOST_ROUNDS
        return laid_out(start, at_round(start, rounds, len(rounds) - 1)), ended

    def go_on(rounds: tuple[Graph, ...]) -> None:
        label = Message("Structural EM, round {n}", n=len(rounds) or 1)
        tab.start(label, partial(work, rounds), partial(done, tab.document))

    def done(before: NetworkDocument, result: tuple[NetworkDocument, bool]) -> None:
        (after, ended), rounds = result, result[0].study.rounds
        if len(rounds) == 1 and before.nodes and set(after.arcs) == set(before.arcs):
            tab.tell(_NO_BETTER, "info")
        elif _take(tab, _LEARN, before, after, gesture):
            if not ended:
                go_on(rounds)
            elif not tab.on("search"):
                words = Message(
                    "Structural EM learned from all {rows} rows, in {n:# round|# rounds}.",
                    rows=len(gaps.dataset.table),
                    n=len(rounds) - 1,
                )
                again = Message("Watch it again"), partial(tab.show_view, page="search")
                tab.tell(words, "success", again)

    go_on(())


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
        return laid_out(document, searched(document, (yield from search.chow_liu())))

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


def laid_out(before: NetworkDocument, after: NetworkDocument) -> NetworkDocument:
    """Places that were chosen for no arcs at all seldom suit the learned ones."""
    return after if before.arcs or before.table == before.study.sampled_table else arranged(after)


def _run(
    tab: Networking,
    label: Words,
    plan: Plan,
    if_unchanged: Words = "",
    with_gaps: Callable[[Networking, NetworkDocument, Gaps], None] | None = None,
) -> None:
    """What the view has read and counted is used again, if it is ready."""
    before, table, ready, filling = tab.document, tab.table, None, None
    if table is None:
        tab.tell(NO_TABLE)
        return
    with suppress(Pending, Problem):
        filling, scorer = gaps_for(tab.inputs), scorer_for(tab.inputs)
        ready = search_of(tab.inputs, scorer) if scorer and before.nodes else None

    def work() -> Work[tuple[NetworkDocument, Gaps | None]]:
        document, search, gaps = before, ready, filling
        if not document.nodes:
            nodes = yield from column_nodes(document, table, table.usable)
            document = adding(document, nodes)
        if not search:
            scorer = yield from scorer_of(table, document.nodes)
            if states := states_to_fill(document, scorer.dataset):
                gaps = Gaps(scorer.dataset, states, document.seed)
                scorer = yield from gaps.scorer(filling_arcs(document, gaps))
            search = document.plan.search(scorer)
        if gaps and with_gaps:
            return document, gaps
        return (yield from plan(search, document)), None

    def done(result: tuple[NetworkDocument, Gaps | None]) -> None:
        (after, gaps), same = result, not _has_changed(tab, before)
        if same and gaps and with_gaps:
            with_gaps(tab, after, gaps)
        elif same and if_unchanged and before.nodes and set(after.arcs) == set(before.arcs):
            tab.tell(if_unchanged, "info")
        else:
            _take(tab, label, before, after)

    # A notice's button may outlive the canvas, and the next one starts fitted.
    if not before.arcs and isValid(tab.canvas):
        tab.canvas.fit()
    tab.start(label, work, done)


def _has_changed(tab: Networking, before: NetworkDocument) -> bool:
    now = tab.document
    return (now.nodes, now.table, now.plan) != (before.nodes, before.table, before.plan)


def _take(
    tab: Networking,
    label: Words,
    before: NetworkDocument,
    after: NetworkDocument,
    gesture: object = None,
) -> bool:
    """The search's graph, with whatever else the user has set meanwhile."""
    if _has_changed(tab, before):
        tab.tell(Message("The network changed during the search. Run it again."), "warning")
        return False
    now, found = tab.document, after.study
    positions = after.positions if after.positions != before.positions else now.positions
    study = replace(
        now.study, search_start=found.search_start, rounds=found.rounds, filled_by=found.filled_by
    )
    tab.edit(label, replace(now, nodes=after.nodes, positions=positions, study=study), gesture)
    return True


def fill_gaps(tab: Networking, label: Words) -> None:
    tab.edit(label, filled_anew(tab.document))


def go_to_round(tab: Networking, place: float, y: float = 0) -> None:
    if rounds := tab.document.study.rounds:
        index = min(max(round(place), 0), len(rounds) - 1)
        tab.edit(Message("Structural EM"), at_round(tab.document, rounds, index), _STEPPING)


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
