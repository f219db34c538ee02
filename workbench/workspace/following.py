"""Which table each tab is on: choosing, editing and closing one."""

from dataclasses import replace

from ..engine.table import Table
from .document import Document
from .examples import is_first_example
from .nesting import changed
from .network.document import NetworkDocument
from .shelf import Shelf
from .tab import TAB_NAMES, TabName


def with_chosen(document: Document, tab: TabName, name: str | None, shelf: Shelf) -> Document:
    """`tab` on this table, as it was when it left. Its settings for the old one are set aside."""
    part, kept = getattr(document, tab), getattr(document.settings_of(name), tab)
    digest = document.digest_of(name)
    table = shelf[digest] if digest and tab == "network" else None
    stays = tab == "network" and (table is None or part.stays_on(table))
    if stays and not (kept and _only_laid_out(document, shelf)):
        return changed(document, tab, part.with_table(name))
    if name != part.table:
        document = _leaving(document, tab, shelf)
        if name and kept:
            return changed(document.keeping(name, tab, None), tab, part.resuming(kept))
    moved = part.with_table(name, table) if tab == "network" else part.with_table(name)
    return changed(document, tab, moved)


def with_opened(document: Document, tab: TabName, name: str, shelf: Shelf) -> Document:
    """`tab` on the open table of this name. The classifier and the network take each other along,
    unless that would cost the user some work."""
    if tab == "classifier" and _is_idle(document, shelf):
        emptied = changed(document, "network", document.network.emptied())
        document = with_chosen(emptied, "network", name, shelf)
    elif tab == "network" and is_first_example(document, "classifier"):
        document = with_chosen(document, "classifier", name, shelf)
    return with_chosen(document, tab, name, shelf)


def with_closed(document: Document, name: str | None) -> Document:
    document = replace(
        document,
        tables=tuple(entry for entry in document.tables if entry.name != name),
        set_aside=tuple(kept for kept in document.set_aside if kept.name != name),
    )
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            document = changed(document, tab, part.with_table(None))
    return document


def _with_column_renamed(document: Document, name: str, old: str, new: str) -> Document:
    """Whatever was set for this table follows its column."""
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            document = changed(document, tab, part.with_column_renamed(old, new))
        if kept := getattr(document.settings_of(name), tab):
            document = document.keeping(name, tab, kept.with_column_renamed(old, new))
    return document


def with_edited(document: Document, name: str, table: Table, shelf: Shelf) -> Document:
    """With a new version of this table. Nodes that were only laid out for it are laid out anew."""
    network = document.network
    if network.table == name and _only_laid_out(document, shelf):
        document = changed(document, "network", _laid_out(network, table))
    old, new = shelf[document.digest_of(name) or ""].kinds, table.kinds
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    renamed = [(before, after) for before, after in pairs if before != after]
    if len(renamed) == 1:
        document = _with_column_renamed(document, name, *renamed[0])
    return document.replacing_table(name, shelf.add(table))


def _leaving(document: Document, tab: TabName, shelf: Shelf) -> Document:
    laid_out = tab == "network" and _only_laid_out(document, shelf)
    return document if laid_out else document.leaving_table(tab)


def _is_idle(document: Document, shelf: Shelf) -> bool:
    return is_first_example(document, "network") or _only_laid_out(document, shelf)


def _only_laid_out(document: Document, shelf: Shelf) -> bool:
    network, digest = document.network, document.digest_of(document.network.table)
    if network.arcs or digest is None:
        return False
    return network == _laid_out(network, shelf[digest])


def _laid_out(network: NetworkDocument, table: Table) -> NetworkDocument:
    return network.emptied().with_table(network.table, table)
