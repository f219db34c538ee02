"""The mathematics. The names in `__all__` are the public interface; the modules are not."""

from .message import Problem
from .term import Term

__all__ = [
    "Problem",
    "Term",
]
