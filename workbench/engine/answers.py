"""A typed answer, which claims only the digits that it gives."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from .message import Problem
from .parse_number import read_number
from .term import Term

_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_POWER = re.compile(r"(?:[eE]|[×xX*·]10(?:\^|\*\*))\(?([+-]?\d{1,5})\)?$")
_SLACK = Decimal("1e-10")
"""For the error of floating point, as a share of the value."""
_LONGEST, _FARTHEST_LOG = 60, 1e6


@dataclass(frozen=True)
class Answer:
    value: Decimal
    unit: Decimal
    """That of its last digit. An exact fraction has none."""
    digits: int
    """How many are significant."""

    def equals(self, number: Decimal) -> bool:
        return abs(number - self.value) <= _SLACK * abs(self.value)

    def fits(self, number: Decimal) -> bool:
        """Whether the number rounds to it. One that lies halfway may round either way."""
        return abs(number - self.value) <= self.unit / 2 + _SLACK * abs(self.value)

    def shows(self, number: Decimal, digits: int) -> bool:
        """Whether it fits, and either exactly or with so many digits that it is hardly by luck."""
        return self.equals(number) or (self.fits(number) and self.digits >= digits)


def read_answer(typed: str) -> Answer:
    """A fraction, a decimal or a percentage, with a power of ten or without.

    >>> read_answer("47.1%"), read_answer("6.86 × 10⁻⁵").unit
    (Answer(value=Decimal('0.471'), unit=Decimal('0.001'), digits=3), Decimal('1E-7'))
    """
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", typed))
    text = text.replace("−", "-").replace("。", ".").replace("⁄", "/").strip().lstrip("=≈ ")
    text = re.sub(r"\s*([^\d\s.,])\s*", r"\1", text)
    sides = [_decimal(side, typed) for side in text.removesuffix("%").split("/")]
    if len(sides) > 2 or (len(sides) == 2 and not sides[1].value):
        raise _no_number(typed)
    found = sides[0] if len(sides) == 1 else _quotient(*sides)
    shift = -2 if text.endswith("%") else 0
    return Answer(found.value.scaleb(shift), found.unit.scaleb(shift), found.digits)


def exact_value(term: Term) -> Decimal | None:
    """Also of a value too small for a float. None if there is no finite one."""
    if term.extreme_log is not None:
        return Decimal(term.extreme_log).exp() if abs(term.extreme_log) < _FARTHEST_LOG else None
    return number if (number := Decimal(term.value)).is_finite() else None


def _decimal(text: str, typed: str) -> Answer:
    power = _POWER.search(text)
    text = text[: power.start()] if power else text
    if len(text) > _LONGEST or not re.fullmatch(r"[+-]?[\d.,]*\d\.?", text):
        raise _no_number(typed)
    # It knows whether a comma groups the thousands or is the decimal point.
    size = abs(read_number(text))
    pointed = text.replace(",", ".")
    grouped = "," in text and (pointed.count(".") > 1 or abs(float(pointed)) != size)
    value = Decimal(text.replace(",", "") if grouped else pointed)
    _, digits, place = value.as_tuple()
    shift = int(power[1]) if power else 0
    return Answer(value.scaleb(shift), Decimal(1).scaleb(int(place) + shift), len(digits))


def _quotient(above: Answer, below: Answer) -> Answer:
    """It is exact, unless a side is a decimal long enough to have been rounded."""
    value = above.value / below.value
    rounded = [side for side in (above, below) if side.unit < 1 and side.digits >= 3]
    unit = abs(value) * sum(side.unit / abs(side.value) for side in rounded)
    return Answer(value, unit, min((side.digits for side in rounded), default=_LONGEST))


def _no_number(typed: str) -> Problem:
    return Problem(
        "“{text}” is not a number. Type one such as 3/8, 0.375 or 37.5%.", text=typed[:40].strip()
    )
