"""Table and network files. The names in `__all__` are the public interface."""

from .networks.dispatch import read_network, write_network
from .tables.reader import read_table

__all__ = ["read_network", "read_table", "write_network"]
