"""The longest stall of every view, on inputs at the stated limits.

Run it alone with `python -m tests.benchmarks.limits [NAME…]` to see every view's.
"""

import sys
from functools import partial

import numpy as np
import pandas as pd

from workbench.engine.network.model import Network, Variable
from workbench.ui.shell.app import new_application
from workbench.ui.shell.open_file import open_file
from workbench.ui.shell.preload import Preload
from workbench.workspace.em import EmDocument
from workbench.workspace.em.coins import Coins, Simulation
from workbench.workspace.em.mixture import Mixture
from workbench.workspace.estimation import CoinSetup, EstimationDocument, NormalSetup
from workbench.workspace.network.document import from_network

from . import data
from .heavy_use import Stopwatch
from .interface_probes import someone
from .row import under

STALL = 0.25
random = np.random.default_rng(0)


def table(user, columns):
    pd.DataFrame(columns).to_csv(path := data.scratch("limit.csv"), index=False)
    return partial(open_file, user.window, path)


def labels(count, rows):
    return np.char.add("v", random.integers(count, size=rows).astype(str))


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
    "50,000 categories": lambda user: table(
        user, {"a": labels(50_000, 600_000), "b": labels(50_000, 600_000), "y": labels(3, 600_000)}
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
        user, "em", EmDocument(model="mixture", mixture=Mixture(size=100_000, components=8))
    ),
}


def stalls(name):
    user = someone()
    watch, preload = Stopwatch(user), Preload(user.window)
    watch.do("", lambda: None, patience=600, busy=preload.timer.isActive)
    watch.do("opening", INPUTS[name](user), patience=120)
    for button in user.tab.stack.buttons.values():
        if button.isVisible():
            watch.press(button.accessibleName(), patience=20)
    user.window.jobs.shut_down()
    user.window.hide()
    return {label: seconds for label, seconds in watch.stalls.items() if label}


def rows():
    _app = new_application(headless=True, advice="")
    for name in INPUTS:
        found = stalls(name)
        during = max(found, key=found.get)
        yield under(f"{name} ({during})", found[during], STALL)


if __name__ == "__main__":
    app = new_application(headless=True, advice="")
    for name in sys.argv[1:] or INPUTS:
        print(name, {label: round(t, 2) for label, t in stalls(name).items()}, flush=True)
