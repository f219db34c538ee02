"""Every view of every example, with no window."""

from workbench.engine.work import finish
from workbench.results.view import result_of, views_of
from workbench.workspace.examples import examples
from workbench.workspace.fields import replace_path
from workbench.workspace.table_store import TableStore


def keys_of(scene):
    part = getattr(scene.document, scene.view.tab)
    return [view.key for view in views_of(scene.view.tab).views if view.offered(part)]


def results():
    """Each example's ID, a view's key, and its Result."""
    for example in examples():
        tables = TableStore()
        scene = example.scene(tables)
        for key in keys_of(scene):
            view = replace_path(scene.view, f"{example.tab}.page", key)
            yield example.id, key, finish(result_of(scene.document, view, tables))
