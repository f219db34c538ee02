"""The Document, which is saved and undone, and the View, which is only saved."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from .classifier import ClassifierDocument, ClassifierViewState
from .em import EmDocument, EmViewState
from .estimation import EstimationDocument, EstimationViewState
from .network.document import NetworkDocument, NetworkViewState
from .tab import TAB_NAMES, TabName


@dataclass(frozen=True)
class TableEntry:
    """Tabs refer to a table by its name, which outlives edits. The digest finds its cells."""

    name: str
    digest: str


@dataclass(frozen=True)
class TableSettings:
    """What each tab had set for a table when it last turned to another."""

    name: str
    estimation: EstimationDocument | None = None
    classifier: ClassifierDocument | None = None
    network: NetworkDocument | None = None
    em: EmDocument | None = None

    @property
    def parts(self) -> dict[str, Any]:
        return {tab: part for tab in TAB_NAMES if (part := getattr(self, tab))}


@dataclass(frozen=True)
class Document:
    tables: tuple[TableEntry, ...] = ()
    estimation: EstimationDocument = field(default_factory=EstimationDocument)
    classifier: ClassifierDocument = field(default_factory=ClassifierDocument)
    network: NetworkDocument = field(default_factory=NetworkDocument)
    em: EmDocument = field(default_factory=EmDocument)
    set_aside: tuple[TableSettings, ...] = ()

    def settings_of(self, name: str | None) -> TableSettings:
        found = (kept for kept in self.set_aside if kept.name == name)
        return next(found, TableSettings(name or ""))

    def keeping(self, name: str, tab: TabName, part: Any) -> "Document":
        """With a tab's settings for this table set aside or, for None, forgotten."""
        kept = replace(self.settings_of(name), **{tab: part})
        others = tuple(each for each in self.set_aside if each.name != name)
        return replace(self, set_aside=(*others, kept) if kept.parts else others)

    def leaving_table(self, tab: TabName) -> "Document":
        """With the tab's settings set aside, unless they are what its table would start with."""
        part = getattr(self, tab)
        if not self.digest_of(part.table):
            return self
        own = replace(part, note=None) if part.has_table_settings else None
        return self.keeping(part.table, tab, own)

    def digest_of(self, name: str | None) -> str | None:
        return next((entry.digest for entry in self.tables if entry.name == name), None)

    def adding_table(self, name: str, digest: str) -> tuple["Document", str]:
        """With this table among the open ones, and the name it got. No other is replaced."""
        candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
        name = next(each for each in candidates if self.digest_of(each) in (None, digest))
        if self.digest_of(name):
            return self, name
        return replace(self, tables=(*self.tables, TableEntry(name, digest))), name

    def replacing_table(self, name: str, digest: str) -> "Document":
        tables = tuple(TableEntry(name, digest) if e.name == name else e for e in self.tables)
        return replace(self, tables=tables)


@dataclass(frozen=True)
class ViewState:
    tab: TabName = "estimation"
    hiding: bool = False
    """Whether answers are covered until they are revealed."""
    estimation: EstimationViewState = field(default_factory=EstimationViewState)
    classifier: ClassifierViewState = field(default_factory=ClassifierViewState)
    network: NetworkViewState = field(default_factory=NetworkViewState)
    em: EmViewState = field(default_factory=EmViewState)
