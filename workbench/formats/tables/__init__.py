"""Tables as people save them.

A file goes through three stages: `delimited`, `sheets` or `arff` split it into rows; `layout`
and `body` find the table among them; and `columns` turns its text into labels and numbers.
"""

from .options import Options, Pasted
from .reader import SUFFIXES, Reading, examine, load_table, read_table
from .writer import write_csv

__all__ = [
    "SUFFIXES",
    "Options",
    "Pasted",
    "Reading",
    "examine",
    "load_table",
    "read_table",
    "write_csv",
]
