"""Past what can be drawn, a view shows a part and says so. `benchmarks/limits.py` has the times."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tests.benchmarks.data import lattice
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.results.display import Display
from workbench.results.parts import Prose
from workbench.results.view import result_of
from workbench.workspace.classifier import ClassifierDocument
from workbench.workspace.document import Document, ViewState
from workbench.workspace.fields import replace_path
from workbench.workspace.network.document import from_network
from workbench.workspace.table_store import TableStore


def shown(document, tab, key, tables=None):
    view = replace_path(ViewState(tab=tab), f"{tab}.page", key)
    return finish(result_of(document, view, tables or TableStore()))


def classified(columns, key):
    tables = TableStore()
    document, name = Document().adding_table("t", tables.add(as_table(pd.DataFrame(columns))))
    document = replace(document, classifier=ClassifierDocument(table=name))
    return shown(document, "classifier", key, tables)


def notes(panel):
    return " ".join(Display().text(part.words) for part in panel.parts if isinstance(part, Prose))


def test_the_map_shows_the_commonest_categories():
    names = [f"v{i % 500}" for i in range(20_000)]
    panel = classified({"a": names, "b": names[::-1], "y": ["p", "q"] * 10_000}, "map").panels[
        "map"
    ]
    assert "The 60 commonest of the 500 values of a" in notes(panel)
    assert max(panel.parts[0].marks[0].codes.shape) <= 200


def test_the_graph_shows_the_first_attributes():
    cells = np.random.default_rng(0).choice(["p", "q"], (301, 20))
    panel = classified({f"x{i}": row for i, row in enumerate(cells)}, "structure").panels["graph"]
    assert "200 of the 300 attributes" in notes(panel)


def test_a_long_path_is_cut_short_and_its_numbers_open_at_once():
    network = from_network(lattice(1300, parents=1))
    study = replace(network.study, first="n0", second="n1299")
    document = Document(network=replace(network, study=study))
    result = shown(document, "network", "independence")
    (path,) = result.panels["list"].parts[0].items
    assert Display().text(path.lines[-1]) == "… and 1,286 more"
    belief = shown(document, "network", "beliefs")
    assert "only the selected" in Display().text(belief.remarks[-1].words)
    assert "too many terms" in str(belief.answers[0].parts[0].sentence)
