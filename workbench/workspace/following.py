"""A tab in which the user has done nothing yet follows the table that they are working on."""

from ..engine.table import Table
from .document import Document
from .examples import is_first_example
from .nesting import changed
from .network.document import NetworkDocument
from .shelf import Shelf
from .tab import TabName


def with_opened(document: Document, tab: TabName, name: str, shelf: Shelf) -> Document:
    """`tab` on the open table of this name. The classifier and the network take each other along,
    unless that would cost the user some work."""
    network, digest = document.network, document.digest_of(name)
    assert digest
    if tab == "network" or (tab == "classifier" and _is_idle(document, shelf)):
        start = network if tab == "network" else network.emptied()
        document = changed(document, "network", start.with_table(name, shelf[digest]))
    if tab != "network":
        return changed(document, tab, getattr(document, tab).with_table(name))
    if is_first_example(document, "classifier"):
        return changed(document, "classifier", document.classifier.with_table(name))
    return document


def with_edited(document: Document, name: str, table: Table, shelf: Shelf) -> Document:
    """With a new version of this table. Nodes that were only laid out for it are laid out anew."""
    network = document.network
    if network.table == name and _only_laid_out(document, shelf):
        document = changed(document, "network", _laid_out(network, table))
    return document.replacing_table(name, shelf.add(table))


def _is_idle(document: Document, shelf: Shelf) -> bool:
    return is_first_example(document, "network") or _only_laid_out(document, shelf)


def _only_laid_out(document: Document, shelf: Shelf) -> bool:
    network, digest = document.network, document.digest_of(document.network.table)
    if network.arcs or digest is None:
        return False
    return network == _laid_out(network, shelf[digest])


def _laid_out(network: NetworkDocument, table: Table) -> NetworkDocument:
    return network.emptied().with_table(network.table, table)
