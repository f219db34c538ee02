"""One row of a file, as text."""

from typing import NamedTuple


class RawRow(NamedTuple):
    line: int
    """Where it starts in the file or the sheet, from 1."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]
