"""The tables that Documents name by digest."""

import hashlib
from pathlib import Path

from ..assets import asset
from ..engine.table import Table
from ..formats.tables.reader import read_table


class Shelf:
    """It only grows, because any table on it may come back with an undo."""

    def __init__(self) -> None:
        self._tables: dict[str, Table | Path] = {}

    def add(self, table: Table, digest: str | None = None) -> str:
        digest = digest or table.digest
        self._tables[digest] = table
        return digest

    def add_sample(self, file: str) -> str:
        """A shipped table. It is read when first wanted, which keeps pandas out of start-up."""
        path = asset("sample_data", file)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        self._tables.setdefault(digest, path)
        return digest

    def __getitem__(self, digest: str) -> Table:
        found = self._tables[digest]
        if isinstance(found, Path):
            found = self._tables[digest] = read_table(found)
        return found
