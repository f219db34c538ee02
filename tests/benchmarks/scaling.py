"""Ten times the rows, the columns or the nodes."""

from functools import partial

from workbench import engine, formats
from workbench.engine.em.mixture import run_mixture, seeded_start
from workbench.engine.em.points import generate, listed_points
from workbench.engine.em.stopping import Stopping
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

from .data import csv_file, frame, fresh, lattice, scratch
from .em import fitting_tables, gapped_sample
from .measure import allocated, timed
from .row import within

LINEAR = 12
EVERY_PAIR = 120
"""The goal for work that has to look at every pair of columns."""


def rows():
    for work, job, source, widening in (
        ("Open a CSV", formats.read_table, csv_file, LINEAR),
        ("Naive Bayes", partial(_classify, engine.naive_bayes), frame, LINEAR),
        ("TAN", partial(_classify, engine.tan), frame, EVERY_PAIR),
        ("AODE", partial(_classify, engine.aode), frame, EVERY_PAIR),
        ("BIC of a graph", _score, frame, LINEAR),
        ("Greedy search", partial(engine.learn_structure, method="greedy"), frame, EVERY_PAIR),
    ):
        longer = partial(source, columns=20)
        yield from _tenfold(f"{work}, 1M × 20", job, longer, 100_000, "rows", LINEAR)
        wider = partial(source, 50_000)
        yield from _tenfold(f"{work}, 50k × 200", job, wider, 20, "columns", widening)
    network = lattice(20)
    yield from _tenfold(
        "CPT EM, 20 nodes, 100k rows",
        lambda table: finish(fitting_tables(network, fresh(table))),
        partial(gapped_sample, network),
        10_000,
        "rows",
    )
    points = partial(generate, "overlapping", seed=0)
    yield from _tenfold("Gaussian mixture, 1M points", _mixture, points, 100_000, "points")
    yield from _tenfold("First query, 400 nodes", _query, lattice, 40, "nodes")
    yield from _tenfold("Open a BIF, 400 nodes", formats.read_network, _bif_file, 40, "nodes")


def _tenfold(work, job, source, size, what, goal=LINEAR):
    inputs, base = (source(size), source(10 * size)), f"a tenth of the {what}"
    small, large = (timed(partial(job, data), budget=1.5).seconds for data in inputs)
    yield within(f"{work}: time", large, base, small, goal)
    small, large = (allocated(job, data) for data in inputs)
    yield within(f"{work}: memory", large, base, small, goal, "B")


def _classify(family, data):
    return family(data, "y").predict_proba(data)


def _score(data):
    table = as_table(data)
    return engine.score(table, [("y", name) for name in table.usable[:-1]])


def _mixture(pairs):
    points = listed_points(pairs, 2)
    return finish(run_mixture(points, seeded_start(points, 3, 0), False, Stopping(0, 10)))


def _query(network):
    return engine.marginals(fresh(network), {network.nodes[-1]: "s0"})


def _bif_file(nodes):
    path = scratch(f"{nodes}.bif")
    formats.write_network(lattice(nodes), path)
    return path
