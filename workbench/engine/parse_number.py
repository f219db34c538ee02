"""Numbers as people type them."""

import math
import re
import unicodedata

from .message import Problem

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def read_number(typed: str, whole: bool = False) -> float:
    """A decimal with a point or a comma, a fraction or a percentage, in half or full width.

    >>> [read_number(text) for text in ("0,25", "1/4", "25%", "０。２５", "1,000.5")]
    [0.25, 0.25, 0.25, 0.25, 1000.5]
    """
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-").replace("。", ".")
    if _GROUPED.fullmatch(text):
        if not whole and text.count(",") == 1 and "." not in text:
            raise Problem(
                "“{text}” can be read two ways. Type {large} or {small}.",
                text=text,
                large=text.replace(",", ""),
                small=text.replace(",", "."),
            )
        text = text.replace(",", "")
    above, slash, below = text.removesuffix("%").replace(",", ".").partition("/")
    try:
        number = float(above) / (float(below) if slash else 1) / (100 if text[-1] == "%" else 1)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not math.isfinite(number) or "_" in text:
        raise Problem("“{text}” is not a number. Type one such as 0.25 or 1/4.", text=typed.strip())
    if whole and not number.is_integer():
        raise Problem("Type a whole number.")
    return number
