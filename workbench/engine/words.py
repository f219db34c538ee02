"""Cutting text into words, and counting them.

A word is a run of letters or digits, in lower case. A run with Chinese in it is cut by `rjieba`.

>>> words_of("Win £100, NOW!")
['win', '100', 'now']
>>> [tuple(span) for span in spans_of("Win now!")]
[('Win', 'win'), (' ', None), ('now', 'now'), ('!', None)]
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .message import Problem
from .tables.table import Categories, Column, Mask, Rows, Table
from .work import Work

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LONGEST_TEXT = 100_000
MOST_CHARACTERS = 50_000_000
"""In all the different texts of a column."""
MOST_WORDS = 500_000
"""The largest vocabulary."""

_CHINESE = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
# An accent that is stored apart from its letter stays in the word.
_RUN = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_LOWER_OR_SPACE = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(256)))
_CHARACTERS_AT_A_TIME, _SLOWER = 320_000, 8
"""Of ASCII. Other text takes so many times as long to cut."""
_SEARCHED = 2000
_END = b"\xff"
"""Stands after each text as a word of its own. No UTF-8 has this byte."""


def words_of(text: str) -> list[str]:
    if text.isascii():
        return _spaced(text).decode().split()
    return [_folded(piece) for run in _RUN.findall(text) for piece in _cut(run)]


def _spaced(text: str) -> bytes:
    """Its words in UTF-8, with spaces between them."""
    if text.isascii():
        return text.encode().translate(_LOWER_OR_SPACE)
    return " ".join(words_of(text)).encode()


class Span(NamedTuple):
    text: str
    word: str | None
    """None for the spaces and marks between words."""


def spans_of(text: str) -> Iterator[Span]:
    """Pieces that join up to the text as it was written."""
    end = 0
    for run in _RUN.finditer(text):
        if run.start() > end:
            yield Span(text[end : run.start()], None)
        yield from (Span(piece, _folded(piece)) for piece in _cut(run[0]))
        end = run.end()
    if end < len(text):
        yield Span(text[end:], None)


def excerpt(text: str, width: int, word: str = "") -> str:
    """Whole words, from the start or around this one. A Chinese character is two wide.

    >>> excerpt("Reply today to claim your free prize, or lose it", 20, "free")
    '… your free prize, or …'
    """
    # The marks of what is left out would take as much room as a few more letters.
    if _width(text[: width + 5]) <= width + 4:
        return text
    spans = list(spans_of(text[:_SEARCHED]))
    first = last = next((i for i, span in enumerate(spans) if span.word == word), 0)

    def joined(start: int, end: int) -> str:
        return " ".join("".join(span.text for span in spans[start : end + 1]).split())

    for _ in range(width):
        last += last + 1 < len(spans) and _width(joined(first, last + 1)) <= width
        first -= first > 0 and _width(joined(first - 1, last)) <= width
    goes_on = last + 1 < len(spans) or len(text) > _SEARCHED
    return "… " * (first > 0) + joined(first, last)[:width] + " …" * goes_on


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


@dataclass(frozen=True, eq=False)
class RowsWithWord(Rows):
    """They were chosen for this word, which is what to show of a long text."""

    word: str = ""


def listed_words(typed: str) -> tuple[str, ...]:
    """The words of a list, such as one of words to ignore. Chinese is not cut any further."""
    return tuple(dict.fromkeys(map(_folded, _RUN.findall(typed))))


def _cut(run: str) -> list[str]:
    if run.isascii() or not _CHINESE.search(run):
        return [run]
    import rjieba

    return rjieba.cut(run)


def _folded(word: str) -> str:
    """Full-width letters and digits are the plain ones."""
    return unicodedata.normalize("NFKC", word).lower().replace(" ", "")


@dataclass(frozen=True, eq=False)
class WordCounts:
    """`matrix[row, w]` is how often `words[w]` occurs in that row. A missing cell has no words."""

    words: tuple[str, ...]
    """In order of first appearance."""
    matrix: csr_array

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: w for w, word in enumerate(self.words)}

    @cached_property
    def totals(self) -> NDArray[np.int64]:
        """Each word's occurrences in all the rows."""
        return self.matrix.sum(axis=0, dtype=np.int64)

    def keeping(self, kept: Mask) -> WordCounts:
        if kept.all():
            return self
        return WordCounts(tuple(compress(self.words, kept.tolist())), self.matrix[:, kept])

    def without(self, ignored: Iterable[str]) -> WordCounts:
        """Without these words, and without those that no row has."""
        kept = self.totals > 0
        kept[[self.index[word] for word in ignored if word in self.index]] = False
        return self.keeping(kept)


_counted: WeakKeyDictionary[Categories, WordCounts] = WeakKeyDictionary()
"""A row for each label, and an empty one for a missing cell."""


def count_words(column: Column) -> Work[WordCounts]:
    """A sparse matrix of rows × words.

    A column is cut once. Rows taken from it later share its vocabulary, which `without` trims.
    """
    cells = column.categories
    # Another thread may add to the dictionary, and this way of listing it allows that.
    others = (reference() for reference in _counted.keyrefs())
    same = next((other for other in others if other and other.labels is cells.labels), None)
    if same is None:
        check_size(column.name, cells.labels)
        _counted[cells] = yield from _count(column.name, (*cells.labels, ""))
    found = _counted[same or cells]
    return WordCounts(found.words, found.matrix[cells.codes])


def check_size(name: str, texts: Sequence[str]) -> None:
    if (longest := max(map(len, texts), default=0)) > LONGEST_TEXT:
        raise Problem(
            "A text in {name} has {size} characters, and the limit is {limit}. Shorten it.",
            name=name,
            size=longest,
            limit=LONGEST_TEXT,
        )
    if (size := sum(map(len, texts))) > MOST_CHARACTERS:
        raise Problem(
            "{name} holds {size} characters, and the limit is {limit}. Use fewer rows.",
            name=name,
            size=size,
            limit=MOST_CHARACTERS,
        )


def _count(name: str, texts: Sequence[str]) -> Work[WordCounts]:
    from scipy.sparse import csr_array, vstack

    codes: defaultdict[bytes, int] = defaultdict(count().__next__, {_END: -1})
    costs = [(len(text) + 1) * (1 if text.isascii() else _SLOWER) for text in texts]
    lots = np.cumsum(costs) // _CHARACTERS_AT_A_TIME
    start, blocks = 0, []
    for end in [*(np.flatnonzero(np.diff(lots)) + 1).tolist(), len(texts)]:
        # One split of many texts takes half the time of a split of each.
        cut = (b" %b " % _END).join([*map(_spaced, texts[start:end]), b""]).split()
        found = np.fromiter(map(codes.__getitem__, cut), np.int32, len(cut))
        ends = np.flatnonzero(found < 0)
        starts, found = (
            np.append(0, ends - np.arange(len(ends))).astype(np.int32),
            found[found >= 0],
        )
        if len(codes) - 1 > MOST_WORDS:
            raise Problem(
                "{name} has more than {limit} different words, which is the limit. Use fewer rows.",
                name=name,
                limit=MOST_WORDS,
            )
        blocks.append(csr_array((np.ones_like(found), found, starts), (len(ends), MOST_WORDS)))
        blocks[-1].sum_duplicates()
        start = end
        yield end / len(texts)
    matrix = vstack(blocks, format="csr")
    del codes[_END]
    matrix.resize(len(texts), len(codes))
    return WordCounts(tuple(map(bytes.decode, codes)), matrix)


def is_text(column: Column, words: float = 2) -> bool:
    """Whether its cells seldom repeat and have more than so many words, unlike labels or codes."""
    cells = column.cells
    if not isinstance(cells, Categories) or column.kind == "numeric" or not cells.size:
        return False
    if column.kind != "identifier" and 2 * cells.size <= len(column):
        return False
    sample = [label[:200] for label in cells.labels[:: cells.size // 50 + 1]]
    # A Chinese word has about two characters, which spares loading the dictionary here.
    found = sum(
        len(_CHINESE.findall(run)) / 2 or run.isalpha() for run in _RUN.findall(" ".join(sample))
    )
    return found > words * len(sample)


def text_alone(table: Table, target: str) -> list[str]:
    """The text columns, if the table has nothing else to tell its classes by."""
    if any(name != target and not is_text(table[name]) for name in table.usable):
        return []
    return [column.name for column in table.columns if column.name != target and is_text(column)]
