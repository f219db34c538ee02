"""Which table each tab is on: choosing, editing and closing one."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.engine.em.rounds import has_rounds
from workbench.engine.tables.table import Table
from workbench.engine.words import is_text
from workbench.language import current_language

from .classifier import ClassifierDocument, updated
from .document import Document
from .em import EmDocument, ModelName
from .em.mixture import measured
from .examples import examples, is_first_example
from .fields import replace_path
from .network.document import NetworkDocument
from .tab import TAB_NAMES, TabName
from .table_store import TableStore


def with_chosen(document: Document, tab: TabName, name: str | None, tables: TableStore) -> Document:
    """`tab` on this table, as it was when it left. Its settings for the old one are set aside."""
    part, kept = getattr(document, tab), getattr(document.settings_of(name), tab)
    digest = document.digest_of(name)
    table = tables[digest] if digest else None
    stays = tab == "network" and (table is None or part.stays_on(table))
    if stays and not (kept and _only_laid_out(document, tables)):
        return replace_path(document, tab, part.with_table(name))
    if name != part.table:
        document = _leaving(document, tab, tables)
        if name and kept:
            return replace_path(document.keeping(name, tab, None), tab, part.resuming(kept))
    reads = tab in ("network", "classifier")
    moved = part.with_table(name, table) if reads else part.with_table(name)
    return replace_path(document, tab, moved)


def with_opened(document: Document, tab: TabName, name: str, tables: TableStore) -> Document:
    """`tab` on the open table of this name. The classifier and the network take each other along,
    unless that would cost the user some work."""
    if tab == "classifier" and _is_idle(document, tables):
        emptied = replace_path(document, "network", document.network.emptied())
        document = with_chosen(emptied, "network", name, tables)
    elif tab == "network" and is_first_example(document, "classifier"):
        document = with_chosen(document, "classifier", name, tables)
    elif tab == "em":
        return _opened_in_em(document, name, tables)
    return with_chosen(document, tab, name, tables)


def latest_measurements(document: Document, tables: TableStore) -> str | None:
    """The last opened of the tables that a mixture can read."""
    entries = reversed(document.tables)
    return next((entry.name for entry in entries if measured(tables[entry.digest])), None)


def turned_to(part: EmDocument, model: ModelName) -> EmDocument:
    """The EM tab on another model. One with words that were never set gets those of its first
    example, which are in the interface's language."""
    part = replace(part, model=model, note=None)
    if model in ("hmm", "lda") and part.settings == getattr(EmDocument(), model):
        starts = (each.settings(current_language()).em for each in examples() if each.tab == "em")
        return replace_path(part, model, next(s.settings for s in starts if s.model == model))
    return part


def with_closed(document: Document, name: str | None) -> Document:
    document = replace(
        document,
        tables=tuple(entry for entry in document.tables if entry.name != name),
        set_aside=tuple(kept for kept in document.set_aside if kept.name != name),
    )
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            document = replace_path(document, tab, part.with_table(None))
    return document


def _opened_in_em(document: Document, name: str, tables: TableStore) -> Document:
    """With the model on show if that can read the table, and otherwise with one that can."""
    table, kept = tables[document.digest_of(name) or ""], document.settings_of(name).em
    readers = list(_em_readers(table))
    if readers and document.em.model not in readers:
        # Hard EM was the other model's lesson, and is not what a table is opened for.
        document = replace(document, em=replace(turned_to(document.em, readers[0]), hard=False))
    document = with_chosen(document, "em", name, tables)
    if document.em.model != "mixture" or kept or not (columns := measured(table)):
        return document
    own = replace(
        document.em.mixture,
        dimensions=1 if len(columns) == 1 else 2,
        columns=columns if len(columns) > 2 else (),
    )
    return replace_path(document, "em.mixture", own)


def _em_readers(table: Table) -> Iterator[ModelName]:
    """The likeliest first."""
    numeric, columns = len(measured(table)), [table[name] for name in table.usable]
    if has_rounds(table):
        yield "coins"
    if numeric > 1:
        yield "mixture"
    if any(map(is_text, table.columns)):
        yield "lda"
    if numeric == 1:
        yield "mixture"
    # Dice may be read as numbers, but measurements are no symbols.
    symbols = [c for c in columns if c.kind == "categorical" or len(columns) <= 2]
    if any(c.kind == "categorical" or not (c.numbers[c.known] % 1).any() for c in symbols):
        yield "hmm"


def _with_column_renamed(document: Document, name: str, old: str, new: str) -> Document:
    """Whatever was set for this table follows its column."""
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            document = replace_path(document, tab, part.with_column_renamed(old, new))
        if kept := getattr(document.settings_of(name), tab):
            document = document.keeping(name, tab, kept.with_column_renamed(old, new))
    return document


def with_edited(document: Document, name: str, table: Table, tables: TableStore) -> Document:
    """With a new version of this table. Nodes that were only laid out for it are laid out anew."""
    network = document.network
    if network.table == name and _only_laid_out(document, tables):
        document = replace_path(document, "network", _laid_out(network, table))
    old, new = tables[document.digest_of(name) or ""].kinds, table.kinds
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    renamed = [(before, after) for before, after in pairs if before != after]
    if len(renamed) == 1:
        document = _with_column_renamed(document, name, *renamed[0])
    return document.replacing_table(name, tables.add(table))


def with_results(document: Document, name: str, table: Table, tables: TableStore) -> Document:
    """With columns that a model has added to this table. A classifier that was at work on the table
    keeps its class and its columns, so that its figures stay."""
    old = tables[document.digest_of(name) or ""]

    def pinned(part: ClassifierDocument) -> ClassifierDocument:
        off = {column: False for column in table.kinds if column not in old}
        return replace(part, target=part.target_in(old), switched=updated(part.switched, off))

    if document.classifier.table == name:
        document = replace(document, classifier=pinned(document.classifier))
    if kept := document.settings_of(name).classifier:
        document = document.keeping(name, "classifier", pinned(kept))
    return with_edited(document, name, table, tables)


def _leaving(document: Document, tab: TabName, tables: TableStore) -> Document:
    laid_out = tab == "network" and _only_laid_out(document, tables)
    return document if laid_out else document.leaving_table(tab)


def _is_idle(document: Document, tables: TableStore) -> bool:
    return is_first_example(document, "network") or _only_laid_out(document, tables)


def _only_laid_out(document: Document, tables: TableStore) -> bool:
    network, digest = document.network, document.digest_of(document.network.table)
    if network.arcs or digest is None:
        return False
    return network == _laid_out(network, tables[digest])


def _laid_out(network: NetworkDocument, table: Table) -> NetworkDocument:
    return network.emptied().with_table(network.table, table)
