"""What the user can say about a file. Whatever is left as None, the reader works out."""

from dataclasses import dataclass

from ...engine.table import Kind


@dataclass(frozen=True)
class Options:
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | int | None = None
    sheet: str | int | None = None
    kinds: tuple[tuple[str, Kind], ...] = ()
