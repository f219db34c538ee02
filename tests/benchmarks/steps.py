"""The longest step of each job, which is how long Cancel has to wait."""

import gc
import time
from itertools import pairwise

from workbench import formats
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.prediction import predict_table
from workbench.engine.classifier.recipe import Recipe
from workbench.engine.classifier.scorecard import scorecards
from workbench.engine.classifier.settings import Design, Tuning
from workbench.engine.classifier.structure import fit
from workbench.engine.classifier.validation import Protocol, cross_validate
from workbench.engine.em.points import table_points
from workbench.engine.em.selection import restarts
from workbench.engine.em.stopping import Stopping
from workbench.engine.network.inference.elimination import eliminate
from workbench.engine.network.inference.exact import exact_beliefs, most_probable
from workbench.engine.network.inference.gibbs import gibbs
from workbench.engine.network.inference.sampling import sample_rows, sampled_beliefs
from workbench.engine.network.learning.climbing import learn
from workbench.engine.network.learning.dataset import read_columns
from workbench.engine.network.learning.parameter_em import fit_by_em
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.network.learning.search import Search
from workbench.formats.networks.dispatch import reading_network, writing_network
from workbench.formats.tables.options import Options
from workbench.formats.tables.reader import examine
from workbench.formats.tables.writer import write_csv

from .data import NO_CORPUS, csv_file, fresh, lattice, network_file, scratch
from .em import fitting_tables, gapped_sample
from .measure import longest_step
from .row import skipped, under

LIMIT = 0.1


def rows():
    # As in the window, where the collector is off while a job runs.
    gc.disable()
    yield _longest("1M × 20, two columns numeric", _table_jobs(1_000_000, 20, 0.0, 2))
    yield _longest("50k × 200, 1% of cells missing", _table_jobs(50_000, 200, 0.01, 20))
    if path := network_file("pigs"):
        yield _longest("pigs", _network_jobs(formats.read_network(path)))
    else:
        yield skipped("pigs", NO_CORPUS)
    yield _longest("400 nodes of five parents, 6–8 MB", _file_jobs(lattice(400, 5)))


def _longest(subject, jobs):
    """`jobs` yields (name, Work), and is sent each result."""
    steps, result = {}, None
    while True:
        try:
            name, work = jobs.send(result)
        except StopIteration:
            worst = max(steps, key=steps.get)
            other = f"the longest of {len(steps)} jobs: {worst}"
            return under(subject, steps[worst], LIMIT, other=other)
        steps[name], result = longest_step(work)


def _opening(work, seconds=2.5):
    """The start of a long job, whose later steps repeat these."""
    end = time.process_time() + seconds
    for share in work:
        yield share
        if time.process_time() > end:
            break


def _table_jobs(*shape):
    table = (yield "open", examine(csv_file(*shape), Options())).table
    yield "save", _opening(write_csv(table, scratch("saved.csv")))
    features = table.usable[:-1]
    designs = [Design("y", features, family) for family in ("naive", "spode", "tan", "aode", "kdb")]
    for design in designs:
        model = Model((yield f"fit {design.family}", fit(fresh(table), design)), Tuning())
        yield f"predict by {design.family}", _opening(predict_table(model, fresh(table), None))
    recipes = {design.family: Recipe(design) for design in designs}
    yield "cross-validate", _opening(cross_validate(fresh(table), "y", recipes, Protocol()))
    naive = {"naive": recipes["naive"]}
    trial = yield "hold out", cross_validate(table, "y", naive, Protocol("hold-out"))
    yield "score the trial", scorecards(trial, None, 0)
    dataset = yield "read the nodes", read_columns(fresh(table))
    arcs = [*pairwise(features), *(("y", name) for name in features)]
    yield "score a graph", Scorer(dataset).by_node(arcs)
    states = {node: column.labels for node, column in dataset.columns.items()}
    hidden = states | {"hidden": ("a", "b")}
    yield (
        "fit CPTs by EM",
        _opening(fit_by_em(dataset, hidden, [*arcs, ("hidden", "y")], most_iterations=1)),
    )
    for method in ("iterated", "tree"):
        yield f"{method} search", _opening(learn(Search(Scorer(dataset)), method))
    yield "fit a mixture", restarts(table_points(table, features[:2]), 7, False, Stopping(0, 3), 1)


def _network_jobs(network):
    leaf = network.variables[-1]
    evidence, allowed = {leaf.name: leaf.states[0]}, {leaf.name: (0,)}
    yield "exact beliefs", exact_beliefs(fresh(network), evidence)
    yield "most probable state", most_probable(fresh(network), evidence)
    yield "sampled beliefs", sampled_beliefs(network, evidence)
    yield "elimination", eliminate(network, network.nodes[0], allowed)
    yield "Gibbs sampling", _opening(gibbs(network, allowed))
    table = yield "sample rows", sample_rows(network, 50_000)
    dataset = yield "read the nodes", read_columns(table)
    yield "search", _opening(learn(Search(Scorer(dataset))))
    yield "greedy steps", _opening(Search(Scorer(dataset)).greedy_steps(network.arcs))
    yield "fit CPTs by EM", _opening(fitting_tables(network, gapped_sample(network, 20_000)))
    yield from _file_jobs(network)


def _file_jobs(network):
    for extension in ("bif", "bif.gz", "net", "xmlbif", "xdsl"):
        path = scratch(f"{len(network.nodes)}.{extension}")
        yield f"save as {extension}", writing_network(network, path)
        yield f"open {extension}", reading_network(path)
