"""Sixty versions of a homework, from the scenes to the sheet's and the key's blocks."""

import gc

from workbench.engine.work import finish
from workbench.report.homework.paper import Homework, copies, key, sheet
from workbench.workspace.examples import find_example
from workbench.workspace.table_store import TableStore

from .measure import longest_step, timed
from .row import under

EXAMPLES = "coin-prior-against-data", "watermelon-naive", "asia", "em-do-batzoglou"


def rows():
    tables = TableStore()
    homework = Homework("", [find_example(id).scene(tables) for id in EXAMPLES], count=60)

    def work():
        made = yield from copies(homework, tables)
        yield from sheet(homework, made, lambda graph: graph)
        yield from key(homework, made)

    yield under("One question from each tab", timed(lambda: finish(work())).seconds, None)
    # As in the window, where the collector is off while a job runs.
    gc.disable()
    yield under("Its longest step", longest_step(work()).seconds, 0.1)
