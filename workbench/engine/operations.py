"""The operations that join Terms, each with its form in logarithms for values past a float."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

_LEAST, _MOST = 1e-300, 1e300


class Quantity(Protocol):
    @property
    def value(self) -> float: ...
    @property
    def log(self) -> float: ...
    @property
    def extreme_log(self) -> float | None: ...


@dataclass(frozen=True, eq=False)
class Operation:
    """`compute` takes the parts' values. One with no notation of its own reads `name(a, b)`."""

    name: str
    compute: Callable[..., float]
    in_logs: Callable[..., float] | None = None


def _log_of_sum(*parts: Quantity) -> float:
    top = max((part.log for part in parts), default=-math.inf)
    if math.isinf(top):
        return top
    return top + math.log(math.fsum(math.exp(part.log - top) for part in parts))


SUM = Operation("+", lambda *values: math.fsum(values), _log_of_sum)
DIFFERENCE = Operation("−", lambda a, b: a - b)
NEGATION = Operation("−", lambda a: -a)
PRODUCT = Operation("×", lambda *values: math.prod(values), lambda *ps: sum(p.log for p in ps))
QUOTIENT = Operation("/", lambda a, b: a / b, lambda a, b: a.log - b.log)
POWER = Operation("^", math.pow, lambda a, b: a.log * b.value if b.value else 0.0)
ROOT = Operation("√", math.sqrt, lambda a: a.log / 2)
EXP = Operation("exp", math.exp, lambda a: a.value)
LN = Operation("ln", math.log)


def evaluate(operation: Operation, parts: Sequence[Quantity]) -> tuple[float, float | None]:
    """The value and, where a float cannot hold it, its logarithm."""
    if operation is LN:
        return parts[0].log, None
    values = [part.value for part in parts]
    if operation.in_logs is None or (operation is not EXP and _has_sign(operation, values)):
        return float(operation.compute(*values)), None
    if all(part.extreme_log is None for part in parts):
        try:
            value = float(operation.compute(*values))
        except OverflowError:
            value = math.inf
        if _LEAST < value < _MOST:
            return value, None
    return from_log(operation.in_logs(*parts))


def from_log(log: float) -> tuple[float, float | None]:
    """exp(log), with the logarithm kept where the float underflows or overflows."""
    value = math.exp(log) if log < 709 else math.inf
    return value, None if _LEAST < value < _MOST or math.isinf(log) else log


def _has_sign(operation: Operation, values: Sequence[float]) -> bool:
    return any(value < 0 for value in (values[:1] if operation is POWER else values))
