"""Tables as people save them."""

from .options import Options
from .reader import load_table, read_table

__all__ = ["Options", "load_table", "read_table"]
