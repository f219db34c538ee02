"""Structure with gaps, and the bootstrap of arcs, on 5,000 rows sampled from alarm."""

from functools import partial

import numpy as np

from workbench import engine, formats
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.bootstrap import arc_strength
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

from . import peers
from .data import NO_CORPUS, fresh, network_file, sample_file
from .measure import timed
from .row import Row, faster, skipped, under

RESAMPLES = 20
"""As in bnlearn.R."""
MOST_WRONG_EDGES = 8


def rows():
    if not (path := network_file("alarm")):
        yield skipped("alarm", NO_CORPUS)
        return
    network = formats.read_network(path)
    table = finish(sample_rows(network, 5000))
    yield resampling(table)
    yield from with_gaps(network, table)


def resampling(table):
    work = "Bootstrap of arcs, a resample"
    ours = timed(partial(arc_strength, resamples=RESAMPLES), partial(fresh, table), 3, budget=5)
    if not peers.bnlearn("version"):
        return under(work, ours.seconds / RESAMPLES, None, other="bnlearn is not installed")
    seconds, *lines = peers.bnlearn("bootstrap", sample_file(table))
    theirs = {(a, b): float(strength) for a, b, strength, _ in map(str.split, lines)}
    own = ours.answer.set_index(["parent", "child"]).strength
    agrees = np.corrcoef([own.get(arc, 0) for arc in theirs], [*theirs.values()])[0, 1] > 0.9
    return faster(work, ours.seconds / RESAMPLES, "bnlearn", float(seconds) / RESAMPLES, 4, agrees)


def with_gaps(network, table):
    def wrong(arcs):
        return len({*map(frozenset, arcs)} ^ {*map(frozenset, network.arcs)})

    work, frame, others = "Structural EM, 10% of cells missing", table.frame, ""
    table = as_table(frame.mask(np.random.default_rng(0).random(frame.shape) < 0.1))
    ours = timed(partial(engine.learn_structure, missing="em"), partial(fresh, table), 2)
    if peers.bnlearn("version"):
        seconds, *arcs = peers.bnlearn("structural_em", sample_file(table))
        others = f"bnlearn: {wrong(map(str.split, arcs))}"
        yield faster(work, ours.seconds, "bnlearn", float(seconds), 20)
    else:
        yield under(work, ours.seconds, None, other="bnlearn is not installed")
    found, goal = wrong(ours.answer), f"≤ {MOST_WRONG_EDGES}"
    yield Row(f"{work}: wrong edges", str(found), others, "", goal, found <= MOST_WRONG_EDGES)
