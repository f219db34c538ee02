"""Network files. A format's module holds its syntax, and `draft` checks what any of them finds."""

from .draft import DrawnNetwork
from .files import READABLE, WRITABLE, read_network, reading_network, write_network, writing_network

__all__ = [
    "READABLE",
    "WRITABLE",
    "DrawnNetwork",
    "read_network",
    "reading_network",
    "write_network",
    "writing_network",
]
