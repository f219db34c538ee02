"""The longest stall of every view, on inputs at the stated limits.

Run it alone with `python -m tests.benchmarks.limits [NAME…]` to see every view's.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice, product
from multiprocessing import get_context
from string import ascii_lowercase

import numpy as np
import pandas as pd
from PySide6.QtTest import QTest

from workbench.engine.em.stopping import Stopping
from workbench.engine.network.model import Network, Variable
from workbench.ui.shell.app import new_application
from workbench.ui.shell.open_file import open_file
from workbench.ui.shell.preload import Preload
from workbench.workspace.em import EmDocument
from workbench.workspace.em.coins import Coins, Simulation
from workbench.workspace.em.hmm import Hmm, Simulated, TypedTables
from workbench.workspace.em.mixture import Mixture
from workbench.workspace.estimation import CoinSetup, EstimationDocument, NormalSetup
from workbench.workspace.network.document import from_network

from . import data
from .heavy_use import Stopwatch
from .interface_probes import someone
from .row import under

STALL, PATIENCE = 0.25, 10
BRIEF = Stopping(1e-4, 3)
"""So that EM ends, and its views are drawn."""
random = np.random.default_rng(0)


def table(user, columns):
    pd.DataFrame(columns).to_csv(path := data.scratch("limit.csv"), index=False)
    return partial(open_file, user.window, path)


def labels(count, rows):
    return np.char.add("v", random.integers(count, size=rows).astype(str))


def texts(count, rows, length):
    words = np.array([*map("".join, islice(product(ascii_lowercase, repeat=5), count))])
    return [" ".join(each) for each in words[random.integers(count, size=(rows, length))]]


def em_table(user, columns, **settings):
    user.window.show_tab("em")
    table(user, columns)()
    while user.tab.table is None:
        QTest.qWait(20)
    changed = {
        name: replace(getattr(user.tab.document, name), **new) for name, new in settings.items()
    }
    return partial(
        user.tab.edit, "Set", replace(user.tab.document, model=next(iter(changed)), **changed)
    )


def classified(user, columns, **settings):
    table(user, columns)()
    user.wait()
    return partial(user.tab.edit, "Set", replace(user.tab.document, **settings))


def ten_states(user):
    rows = (tuple(map(tuple, random.dirichlet(np.ones(n), 10).tolist())) for n in (10, 100))
    names = (tuple(f"{letter}{i}" for i in range(n)) for letter, n in (("s", 10), ("o", 100)))
    hmm = Hmm(
        "simulated",
        TypedTables(*names, (0.1,) * 10, *rows),
        "",
        Simulated(length=10**6),
        stopping=BRIEF,
    )
    return part(user, "em", EmDocument(model="hmm", hmm=hmm))


def part(user, tab, document):
    user.window.show_tab(tab)
    user.wait()
    return partial(user.tab.edit, "Set", document)


def network(user, variables):
    return part(user, "network", from_network(Network(tuple(variables))))


def even(name, states, parents=(), sizes=()):
    cpt = np.full((*sizes, states), 1 / states)
    return Variable(name, tuple(f"s{i}" for i in range(states)), tuple(parents), cpt)


def many_parents(user):
    roots = [even(f"p{i}", 10) for i in range(5)]
    return network(user, [*roots, even("child", 10, [root.name for root in roots], [10] * 5)])


INPUTS = {
    "100 classes": lambda user: table(
        user, {f"x{i}": labels(20, 20_000) for i in range(30)} | {"y": labels(100, 20_000)}
    ),
    "10,000 columns": lambda user: table(user, {f"x{i}": labels(2, 60) for i in range(10_000)}),
    "50,000 categories": lambda user: classified(
        user,
        {"a": labels(50_000, 600_000), "b": labels(50_000, 600_000), "y": labels(3, 600_000)},
        switched=(("a", True), ("b", True)),
    ),
    "AODE, 1,400 columns": lambda user: classified(
        user, {f"x{i}": labels(2, 200) for i in range(1400)}, family="aode"
    ),
    "500,000 words": lambda user: table(
        user, {"text": texts(500_000, 20_000, 100), "y": labels(2, 20_000)}
    ),
    "5,000 nodes": lambda user: network(user, data.lattice(5000).variables),
    "5,000 states": lambda user: network(user, [even("a", 5000), even("b", 2, ["a"], [5000])]),
    "a CPT of a million entries": many_parents,
    "10¹⁰ tosses": lambda user: part(
        user, "estimation", EstimationDocument(coin=CoinSetup(heads=10**9, tosses=10**10))
    ),
    "20,000 letters": lambda user: part(
        user,
        "estimation",
        EstimationDocument(coin=CoinSetup(source="sequence", sequence="HHTH" * 5000, ahead=200)),
    ),
    "500 points": lambda user: part(
        user,
        "estimation",
        EstimationDocument(model="normal", normal=NormalSetup(points=tuple(range(500)))),
    ),
    "200 rounds of 1,000": lambda user: part(
        user,
        "em",
        EmDocument(coins=Coins("simulated", simulation=Simulation(rounds=200, tosses=1000))),
    ),
    "100,000 points": lambda user: part(
        user,
        "em",
        EmDocument(model="mixture", mixture=Mixture(size=100_000, components=7, stopping=BRIEF)),
    ),
    "a mixture of 50 columns": lambda user: em_table(
        user,
        {f"x{i}": random.normal(size=50_000).round(3) for i in range(50)},
        mixture={"components": 7, "stopping": BRIEF},
    ),
    "a million symbols": ten_states,
    "100,000 documents": lambda user: em_table(
        user,
        {"text": texts(50_000, 100_000, 45), "n": range(100_000)},
        lda={"topics": 20, "stopping": BRIEF},
    ),
}


def stalls(name):
    user = someone()
    watch, preload = Stopwatch(user), Preload(user.window)
    watch.do("", lambda: None, patience=600, busy=preload.timer.isActive)
    watch.do("opening", INPUTS[name](user), patience=600)
    assert user.tab.result.status == "ready", f"{name}: {user.notices}"
    views = {key: b.accessibleName() for key, b in user.tab.stack.buttons.items() if b.isVisible()}
    watch.press(*views.values(), patience=PATIENCE)
    # Making the projector's window takes as long on any input, and is left out.
    watch.do("", partial(user.window.projection.start, (1920, 1080)), patience=PATIENCE)
    for key, title in views.items():
        watch.do(f"projected: {title}", partial(user.tab.show_view, page=key), patience=PATIENCE)
    user.window.projection.stop()
    user.window.jobs.shut_down()
    user.window.hide()
    return {label: seconds for label, seconds in watch.stalls.items() if label}


def alone(name):
    """In a process of its own, where no earlier input slows the collector."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_in_new_application, name).result()


def _in_new_application(name):
    _app = new_application(headless=True, advice="")
    return stalls(name)


def rows():
    for name in INPUTS:
        found = alone(name)
        during = max(found, key=found.get)
        yield under(f"{name} ({during})", found[during], STALL)


if __name__ == "__main__":
    for name in sys.argv[1:] or INPUTS:
        print(name, {label: round(t, 2) for label, t in alone(name).items()}, flush=True)
