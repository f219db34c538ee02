"""No arc passes under a node that is not one of its ends."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from tests.corpus import CORPUS, needs_corpus
from tests.ui.network.drawer import Drawer
from workbench.results.diagram import ArcStyle, NodeContent
from workbench.results.network.routes import Router
from workbench.ui.tabs.network.canvas.diagram import Diagram
from workbench.ui.tabs.network.canvas.surface import whole_diagram


def crossings(diagram):
    found = []
    for arc in diagram.arcs:
        route = diagram.route(arc)
        points = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(route)])
        for name, (x, y, *half) in diagram.boxes.items():
            if name not in arc and (abs(points - (x, y)) < half).all(axis=1).any():
                found.append((arc, name))
    return found


def check(drawer, qtbot):
    qtbot.waitUntil(lambda: not crossings(drawer.canvas.diagram))
    assert crossings(whole_diagram(drawer.canvas.shown, drawer.tab.display)) == []


@needs_corpus
@pytest.mark.parametrize(
    "name",
    ["tables/titanic_train.csv", "tables/winequality-red.csv", "networks/bnlearn_alarm.bif"],
)
def test_after_arrange(user, qtbot, name):
    drawer = Drawer(user)
    drawer.drop(CORPUS / name)
    drawer.click("Learn" if name.endswith(".csv") else "Arrange")
    check(drawer, qtbot)
    assert drawer.canvas.diagram.bent
    drawer.click("Search")
    check(drawer, qtbot)


def test_after_a_node_is_dragged_onto_an_arc(user, qtbot):
    asia = Drawer(user, "asia")
    asia.tab.edit("Move", asia.document.placing({"asia": (-300, -500), "xray": (-600, -200)}))
    asia.canvas.fit()
    assert ("asia", "tub") not in asia.canvas.diagram.bent
    asia.drag(asia.canvas, asia.title("xray"), asia.arc("asia", "tub") - QPointF(0, 8))
    assert ("asia", "tub") in asia.canvas.diagram.bent
    check(asia, qtbot)


def test_routing_in_short_turns_finds_the_same_ways_and_misses_no_arc():
    random = np.random.default_rng(0)
    places = {f"n{i}": (170.0 * (i % 8), 70.0 * (i // 8)) for i in range(48)}
    nodes = dict.fromkeys(places, NodeContent("", (120, 38)))
    arcs = {tuple(random.choice([*places], 2, replace=False)): ArcStyle() for _ in range(60)}
    diagram, at_once, in_turns = Diagram(nodes, places, arcs), Router(), Router()
    for router, tries in (at_once, 1e9), (in_turns, 5):
        router.update(diagram.boxes, arcs)
        while not router.advance(tries):
            assert router._tries < 40
    assert in_turns.bent == at_once.bent != {}
    diagram = diagram.bending(at_once.bent)
    for arc in arcs:
        for point in (QPointF(*each) for each in diagram.route(arc)):
            assert arc in diagram.arcs_near(QRectF(point, point))
