"""How large a table may be."""

from workbench.engine.message import Problem

MAX_BYTES = 2**30
MAX_ROWS = 10_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 1_000_000_000
MAX_SHEET_CELLS = 50_000_000
"""A sheet is held whole while it is read, at 32 bytes a cell."""
MAX_LINE = 4_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(
            "The file holds {size:.2f} GB of data, and the limit is 1 GB. Open a part of it.",
            size=size / 2**30,
        )


def check_shape(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if rows > MAX_ROWS:
        raise Problem("The table has more than {n} rows. Open a part of it.", n=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise Problem("The table has more than {n} columns. Open a part of it.", n=MAX_COLUMNS)
    if rows * columns > most_cells:
        raise Problem(
            "The table spans {rows} rows and {columns} columns, and the limit is {n} cells. "
            "Open a part of it.",
            rows=rows,
            columns=columns,
            n=most_cells,
        )
