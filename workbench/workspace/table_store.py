"""The tables that Documents name by digest."""

import hashlib
from collections.abc import Container, Iterable
from pathlib import Path

from workbench.assets import asset
from workbench.engine.tables.table import Table
from workbench.formats.tables.reader import read_table


class TableStore:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._samples: dict[str, Path] = {}

    def add(self, table: Table) -> str:
        """Gives the digest that finds the table again."""
        digest = table.digest
        # A saved table keeps the digest in its file, which may not cover its declared class.
        while self._tables.setdefault(digest, table).declared_class != table.declared_class:
            digest = hashlib.sha256(digest.encode()).hexdigest()
        self._tables[digest] = table
        return digest

    def add_saved(self, tables: dict[str, Table]) -> None:
        self._tables |= tables

    def add_sample(self, file: str) -> str:
        """A shipped table. It is read when first wanted, which keeps pandas out of start-up."""
        path = asset("sample_data", file)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        self._samples[digest] = path
        return digest

    def keep_only(self, digests: Container[str]) -> None:
        self._tables = {d: t for d, t in self._tables.items() if d in digests or d in self._samples}

    def copy(self) -> "TableStore":
        """For a job, whose tables must outlast whatever the user does meanwhile."""
        copy = TableStore()
        copy._tables, copy._samples = dict(self._tables), dict(self._samples)
        return copy

    def loaded(self, digests: Iterable[str]) -> list[Table]:
        """Those that take up memory."""
        return [self._tables[digest] for digest in digests if digest in self._tables]

    def __getitem__(self, digest: str) -> Table:
        if digest not in self._tables:
            self._tables[digest] = read_table(self._samples[digest])
        return self._tables[digest]
