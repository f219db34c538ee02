"""Rounds of tosses: counted, typed, read from a table or simulated."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.estimation.tosses import read_sequence
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Column, Floats, Table
from workbench.engine.words import is_text
from workbench.engine.work import Work

from .origin import SourceRows

MOST_TYPED_ROUNDS = 200
MOST_TYPED_TOSSES = 1000
MOST_TOSSES = 10**9
MOST_KINDS = 5000
"""Different pairs of heads and tosses. Rounds that are alike cost nothing extra."""

_WRITTEN_OUT = re.compile(r"[HT正反 ,]{2,}|[01]{4,}")
_COUNTS = re.compile(r"(\d{1,9})\s*(?:/|OF)\s*(\d{1,9})")
_HEADS, _TOSSES = r"head|正面|^[hk]$", r"toss|flip|trial|次数|总数|^n$"
_COIN = re.compile(r"(.*?)[\s,:]*([AB])")


@dataclass(frozen=True)
class Round:
    """The tosses as H and T, with the coin that made them where that is known."""

    tosses: str
    coin: Literal["A", "B"] | None = None

    def flipped(self, toss: int) -> Round:
        face = "T" if self.tosses[toss] == "H" else "H"
        return replace(self, tosses=self.tosses[:toss] + face + self.tosses[toss + 1 :])

    def __str__(self) -> str:
        return f"{self.tosses} {self.coin}" if self.coin else self.tosses


@dataclass(frozen=True, eq=False)
class Kinds:
    """The different rounds, and how often each occurs. EM cannot tell like rounds apart."""

    heads: Floats
    tails: Floats
    times: Floats
    of_round: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Rounds:
    heads: Floats
    tosses: Floats
    coins: tuple[int, ...] | None = None
    """0 for A and 1 for B, if every round's coin is known."""
    origin: SourceRows | None = None

    def __len__(self) -> int:
        return len(self.heads)

    @property
    def are_single(self) -> bool:
        """Whether each has one toss, as with Li Hang's three coins."""
        return bool((self.kinds.heads + self.kinds.tails == 1).all())

    @cached_property
    def kinds(self) -> Kinds:
        base = MOST_TOSSES + 1
        keys = self.tosses.astype(np.int64) * base + self.heads.astype(np.int64)
        distinct, times = np.unique(keys, return_counts=True)
        tosses, heads = (part.astype(float) for part in np.divmod(distinct, base))
        return Kinds(heads, tosses - heads, times.astype(float), np.searchsorted(distinct, keys))


def counted_rounds(
    heads: Iterable[float], tosses: float | Iterable[float], origin: SourceRows | None = None
) -> Rounds:
    """Rounds from their numbers of heads, and one number of tosses for all or one for each."""
    try:
        h = np.fromiter(heads, float)
        n = np.fromiter(tosses if isinstance(tosses, Iterable) else [tosses] * len(h), float)
    except (TypeError, ValueError):
        raise Problem("Give the heads and the tosses of each round as numbers.") from None
    if not len(h):
        raise Problem("There are no rounds. Give at least one, such as HHTHT.")
    if len(n) != len(h):
        raise Problem(
            "There are heads for {heads} rounds, but tosses for {tosses}.",
            heads=len(h),
            tosses=len(n),
        )
    whole = (h == np.floor(h)) & (n == np.floor(n))
    if not (possible := whole & (h >= 0) & (h <= n) & (n >= 1) & (n <= MOST_TOSSES)).all():
        first = int(possible.argmin())
        raise _impossible(int(origin.rows[first] if origin else first) + 1, h[first], n[first])
    rounds = Rounds(h, n, origin=origin)
    if len(rounds.kinds.times) > MOST_KINDS:
        raise Problem(
            "The rounds have {n} different results, and the limit is {limit}. Use fewer rows.",
            n=len(rounds.kinds.times),
            limit=MOST_KINDS,
        )
    return rounds


def _impossible(number: int, heads: float, tosses: float) -> Problem:
    return Problem(
        "Round {number} has {heads:.10g} heads in {tosses:.10g} tosses. Use whole numbers: "
        "1 to 10⁹ tosses, and no more heads than tosses.",
        number=number,
        heads=float(heads),
        tosses=float(tosses),
    )


def listed_rounds(rounds: Sequence[Round]) -> Rounds:
    found = counted_rounds([r.tosses.count("H") for r in rounds], [len(r.tosses) for r in rounds])
    known = all(r.coin for r in rounds)
    return replace(found, coins=tuple(int(r.coin == "B") for r in rounds) if known else None)


def parse_rounds(text: str) -> tuple[Round, ...]:
    """A round on each line, written out or as heads/tosses, and then its coin if that is known.

    >>> [str(found) for found in parse_rounds("hhtht A\\n正反反; 2/3 b")]
    ['HHTHT A', 'HTT', 'HHT B']
    """
    lines = [line.strip() for line in re.split(r"[;\n]", _plain(text)) if line.strip()]
    if not lines:
        raise Problem("There are no rounds. Give at least one, such as HHTHT.")
    if len(lines) > MOST_TYPED_ROUNDS:
        raise Problem(
            "Up to {limit} rounds can be typed. Load more from a table.", limit=MOST_TYPED_ROUNDS
        )
    return tuple(_parse_round(line, number) for number, line in enumerate(lines, 1))


def write_rounds(rounds: Iterable[Round]) -> str:
    return "\n".join(map(str, rounds))


def _plain(text: str) -> str:
    """Capitals, with a Chinese keyboard's full-width letters and punctuation made ordinary."""
    return unicodedata.normalize("NFKC", text).upper()


def _parse_round(line: str, number: int) -> Round:
    coin: Literal["A", "B"] | None = None
    if match := _COIN.fullmatch(line):
        line, coin = match[1], "A" if match[2] == "A" else "B"
    if match := _COUNTS.fullmatch(line):
        heads, tosses = int(match[1]), int(match[2])
    else:
        line = _faces(line, number)
        heads, tosses = line.count("H"), len(line)
    if heads > tosses or not tosses:
        raise _impossible(number, heads, tosses)
    if tosses > MOST_TYPED_TOSSES:
        raise Problem(
            "A typed round can have up to {limit} tosses. Load longer ones from a table.",
            limit=MOST_TYPED_TOSSES,
        )
    return Round("H" * heads + "T" * (tosses - heads) if match else line, coin)


def _faces(text: str, number: int) -> str:
    try:
        return read_sequence(text)
    except Problem as problem:
        raise Problem("Round {number}: {cause}", number=number, cause=problem.message) from None


def guess_columns(table: Table) -> tuple[str, str | int | None]:
    """The arguments of `table_rounds` that the columns' names and kinds suggest."""

    def is_written_out(column: Column) -> bool:
        text = _plain(column.text(int(column.known.argmax())) or "") if len(column) else ""
        if text.isdigit() and not set("".join(column.categories.labels)) <= set("01"):
            return False
        return bool(_WRITTEN_OUT.fullmatch(text) or _COUNTS.fullmatch(text))

    heads = _named(table, _HEADS)
    candidates = [table[name] for name in heads] or table.columns
    if written := [column.name for column in candidates if is_written_out(column)]:
        return written[0], None
    name = heads[0] if heads else table.default_class or table.columns[0].name
    tosses = [other for other in _named(table, _TOSSES) if other != name]
    most = np.nan_to_num(table[name].numbers).max(initial=0)
    return name, tosses[0] if tosses else int(np.clip(most, 10, MOST_TOSSES))


def has_rounds(table: Table) -> bool:
    """Whether the guessed columns are tosses written out, counts that are named as such, or
    small counts that stand alone."""
    heads, tosses = guess_columns(table)
    if tosses is None:
        return True
    counts = table[heads].numbers[table[heads].known]
    alone = [*table.usable] == [heads] and counts.max(initial=0) <= 10
    # Beside a column of text, they are its labels.
    alone = alone and not any(map(is_text, table.columns))
    meant = alone or _named(table, _HEADS) or isinstance(tosses, str)
    return bool(meant and ((counts >= 0) & (counts == np.floor(counts))).all())


def _named(table: Table, pattern: str) -> list[str]:
    return [c.name for c in table.columns if re.search(pattern, c.name, re.IGNORECASE)]


def table_rounds(table: Table, heads: str, tosses: str | int | None) -> Work[Rounds]:
    """A round for each row.

    `tosses` is a column, or one number for all rounds. If it is None, the `heads` column has
    each round written out, as HHTHT.
    """
    if tosses is None:
        h, n = yield from _written_out(table[heads])
    else:
        h = _counts(table[heads])
        n = _counts(table[tosses]) if isinstance(tosses, str) else np.full(len(h), float(tosses))
    rows = np.flatnonzero(~np.isnan(h + n))
    yield None
    columns = (heads, tosses) if isinstance(tosses, str) else (heads,)
    return counted_rounds(h[rows], n[rows], SourceRows(table, rows, columns))


def _counts(column: Column) -> Floats:
    if (stray := column.known & np.isnan(column.numbers)).any():
        row = int(stray.argmax())
        raise Problem(
            "Row {row} of “{column}” is “{text}”, which is no number. Choose another column.",
            row=row + 1,
            column=column.name,
            text=column.text(row),
        )
    return column.numbers


def _written_out(column: Column) -> Work[tuple[Floats, Floats]]:
    cells = column.categories
    first_rows = np.zeros(cells.size + 1, dtype=int)
    first_rows[cells.codes[::-1]] = np.arange(len(column), 0, -1)
    counts = np.full((2, cells.size + 1), np.nan)
    for code, label in enumerate(cells.labels):
        faces = _parse_round(_plain(label).strip(), int(first_rows[code])).tosses
        counts[:, code] = faces.count("H"), len(faces)
        if code % 2000 == 0:
            yield code / cells.size
    return counts[0, cells.codes], counts[1, cells.codes]


@lru_cache(maxsize=2)
def simulate(pa: float, pb: float, rounds: int, tosses: int, seed: int) -> tuple[Round, ...]:
    """Each round picks A or B with probability ½, and tosses it."""
    random = np.random.default_rng(seed)
    found = []
    for _ in range(rounds):
        is_a = random.random() < 0.5
        heads = random.random(tosses) < (pa if is_a else pb)
        found.append(Round(np.where(heads, b"H", b"T").tobytes().decode(), "A" if is_a else "B"))
    return tuple(found)


def describe(rounds: Rounds) -> Message:
    return Message(
        "{rounds:# round|# rounds}, {heads} heads in {tosses} tosses",
        rounds=len(rounds),
        heads=int(rounds.heads.sum()),
        tosses=int(rounds.tosses.sum()),
    )
