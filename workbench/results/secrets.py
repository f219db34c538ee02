"""How a part of a Result declares the answers that it would give away. `hiding` acts on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from workbench.engine.term import Term

VERDICT = Term(math.nan, path="verdict", answer=True)
"""Stands for the conclusion itself, which is revealed only when the hiding ends."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    tells: tuple[Term | None, ...] = ()
    """It is left out while any of these is hidden."""
    instead: Any = None
    """The part that stands in its place meanwhile, or a function that makes it. That may have
    secrets of its own."""


P = TypeVar("P", bound=Part)


def secret(part: P, *terms: Term | None, instead: P | Callable[[], P] | None = None) -> P:
    """A part that gives these Terms away or, with none, the verdict."""
    return replace(part, tells=terms or (VERDICT,), instead=instead)


def secretly(part: P, *terms: Term | None, **changes: Any) -> P:
    """A harmless part, with changes that give these Terms away or, with none, the verdict."""
    return replace(part, tells=terms or (VERDICT,), instead=part, **changes)
