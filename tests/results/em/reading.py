"""An EM view's Result, from an example with some changes."""

import pandas as pd

from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.results.display import Display
from workbench.results.grid import TermGrid
from workbench.results.view import result_of
from workbench.workspace.examples import find_example
from workbench.workspace.fields import replace_path
from workbench.workspace.table_binding import with_opened
from workbench.workspace.table_store import TableStore

said = Display().text


def shown(example, changes=None, table=None, language="en", **view):
    """`changes` is by the Document's dotted names. `table` has columns, and is opened first."""
    tables = TableStore()
    scene = find_example(example).scene(tables, language)
    document, state, tab = scene.document, scene.view, scene.view.tab
    if table is not None:
        document, name = document.adding_table("t", tables.add(as_table(pd.DataFrame(table))))
        document = with_opened(document, tab, name, tables)
    for name, value in (changes or {}).items():
        document = replace_path(document, f"{tab}.{name}", value)
    for name, value in view.items():
        state = replace_path(state, f"{tab}.{name}", value)
    return finish(result_of(document, state, tables))


def rows(result, panel):
    grid = next(part for part in result.panels[panel].parts if isinstance(part, TermGrid))
    columns = range(len(grid.header))
    return [
        [" ".join(grid.cell(r, c).texts(Display())).strip() for c in columns]
        for r in range(len(grid.rows))
    ]


def marks(result, panel, kind, **fields):
    figure = next(part for part in result.panels[panel].parts if hasattr(part, "marks"))
    own = (mark for mark in figure.marks if isinstance(mark, kind))
    return [mark for mark in own if all(getattr(mark, k) == v for k, v in fields.items())]
