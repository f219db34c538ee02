"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, with a currency or per cent sign."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
SIGNS = "$€£¥%元"
_SIGNS = re.compile(rf"^([+-]?)([$€£¥]) ?| ?([{SIGNS}])$")
_ACCOUNTANTS = re.compile(r"\(([$€£¥]?\d[\d.,]*)\)|(\d[\d.,]*)-")
_SPELLINGS = {
    mark: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{group} '’]\d{{3}})+|\d+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def split_sign(text: str) -> tuple[str, str]:
    """The figures, in ASCII, and their currency or per cent sign."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    text = text.strip()
    if negative := _ACCOUNTANTS.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    if match := _SIGNS.search(text):
        rest = text[: match.start()] + (match[1] or "") + text[match.end() :]
        return rest, match[2] or match[3]
    return text, ""


def plain(figures: str, decimal: str) -> str | None:
    """As Python spells it, with every digit kept; None if it is no number."""
    return figures.translate(_TO_PLAIN[decimal]) if _SPELLINGS[decimal].fullmatch(figures) else None


def is_number(text: str) -> bool:
    figures, _ = split_sign(text)
    return any(pattern.fullmatch(figures) for pattern in _SPELLINGS.values())


def plainly(text: str, decimal: str) -> str:
    """A number as Python spells it, without its sign; anything else as it is.

    >>> [plainly(text, ".") for text in ("$1,900.00", "30%", "(12)", "a few")]
    ['1900.00', '30', '-12', 'a few']
    """
    return plain(split_sign(text)[0], decimal) or text


def decimal_shown(texts: Iterable[str]) -> str | None:
    """The decimal mark of most numbers that can be read in only one way."""
    votes: Counter[str] = Counter()
    for text in texts:
        figures, _ = split_sign(text)
        marks = [mark for mark, pattern in _SPELLINGS.items() if pattern.fullmatch(figures)]
        if len(marks) == 1:
            votes[marks[0]] += 1
    return max(".,", key=votes.__getitem__) if votes else None


def two_readings(texts: Sequence[str]) -> str | None:
    """The first number such as 1,234, whose value depends on the decimal mark."""
    for text in texts:
        readings = [plain(split_sign(text)[0], mark) for mark in ".,"]
        if all(readings) and readings[0] != readings[1]:
            return text
    return None
