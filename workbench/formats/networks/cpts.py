"""A node's conditional probability table: the ways that files lay it out, and its checks."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import prod

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .limits import MOST_CELLS, check_syntax
from .syntax import unexpected

NUMBER = r"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+"
SEPARATORS = str.maketrans("(),", "   ")
STRETCH = re.compile(r"[\s\S]{1,200000}+[^\s,()]*+")
TOLERANCE = 2e-3
"""How far a row may miss 1: enough for numbers rounded to three decimals."""


@dataclass(frozen=True)
class Passage:
    """Some of a file's text, and the line that it starts on."""

    text: str
    line: int


@dataclass(frozen=True)
class Family:
    """A node and its parents, with their states."""

    name: str
    states: tuple[str, ...]
    parents: Mapping[str, tuple[str, ...]]

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return *map(len, self.parents.values()), len(self.states)

    @cached_property
    def rows(self) -> int:
        return prod(self.shape[:-1])

    def row_name(self, row: int) -> str:
        """Such as P(C | A = t, B = f). The last parent runs fastest."""
        indices = np.unravel_index(row, self.shape[:-1]) if self.parents else ()
        given = [f"{p} = {s[i]}" for (p, s), i in zip(self.parents.items(), indices, strict=True)]
        return f"P({self.name} | {', '.join(given)})" if given else f"P({self.name})"


Fill = Callable[[Family], Work[Floats]]
"""Makes a table with a row for each combination of the parents, the last parent fastest."""


def numbers(passage: Passage, node: str) -> Work[Floats]:
    """The numbers in the text, whatever commas and brackets stand between them."""
    found, count = [np.empty(0)], 0
    for stretch in STRETCH.finditer(passage.text):
        words = stretch[0].translate(SEPARATORS).split()
        try:
            found.append(np.array(words, float))
        except ValueError:
            word = next(w for w in words if not re.fullmatch(NUMBER, w))
            before = stretch.start() + stretch[0].find(word)
            raise Problem(
                "Line {line:d}: “{found}” in the table of “{node}” is not a number.",
                line=passage.line + passage.text.count("\n", 0, before),
                found=word[:30],
                node=node,
            ) from None
        if (count := count + len(words)) > MOST_CELLS:
            raise too_large(node)
        if stretch.end() < len(passage.text):
            yield None
    return np.concatenate(found)


def check_brackets(passage: Passage) -> None:
    codes = np.frombuffer(passage.text.encode(), np.uint8)
    brackets = codes[(codes == ord("(")) | (codes == ord(")"))]
    depths = np.cumsum(np.where(brackets == ord("("), np.int8(1), np.int8(-1)), dtype=np.int32)
    check_syntax(int(depths.max(initial=0)), 0, passage.line)
    if depths.size and (depths.min() < 0 or depths[-1]):
        raise unexpected(";", passage.line + passage.text.count("\n"))


def too_large(node: str) -> Problem:
    return Problem(
        "With “{node}”, the network's tables pass the limit of {most} numbers.",
        node=node,
        most=MOST_CELLS,
    )


def check_count(found: int, needed: int, node: str) -> None:
    if found != needed:
        raise Problem(
            "The table of “{node}” has {found:# entry|# entries}, "
            "but its states and parents call for {needed}.",
            node=node,
            found=found,
            needed=needed,
        )


def child_fastest(passage: Passage, family: Family) -> Work[Floats]:
    values = yield from numbers(passage, family.name)
    check_count(len(values), prod(family.shape), family.name)
    return values.reshape(family.rows, -1)


def child_slowest(passage: Passage, family: Family) -> Work[Floats]:
    return (yield from child_fastest(passage, family)).reshape(-1, family.rows).T.copy()


def labelled(
    family: Family,
    default: Passage | None,
    table: Fill | None,
    rows: Iterable[tuple[Sequence[str], Passage]],
) -> Work[Floats]:
    """A labelled row overrides the table, which overrides the default row."""
    single = Family(family.name, family.states, {})
    cells = np.zeros((family.rows, len(family.states)))
    if default:
        cells[:] = yield from child_fastest(default, single)
    if table:
        cells[:] = yield from table(family)
    indices = [{state: i for i, state in enumerate(states)} for states in family.parents.values()]
    seen = np.zeros(family.rows, bool)
    for count, (labels, passage) in enumerate(rows):
        row = _row_of(labels, indices, family, passage.line)
        values = (yield from child_fastest(passage, single))[0]
        if seen[row] and (cells[row] != values).any():
            raise Problem(
                "Line {line:d}: {row} is given a second time.",
                line=passage.line,
                row=family.row_name(row),
            )
        cells[row], seen[row] = values, True
        if count % 1000 == 999:
            yield None
    if not (default or table or seen.all()):
        raise Problem(
            "The table of “{node}” lacks {row}.",
            node=family.name,
            row=family.row_name(int(seen.argmin())),
        )
    return cells


def _row_of(labels: Sequence[str], indices: list[dict[str, int]], family: Family, line: int) -> int:
    row = 0
    try:
        for label, index in zip(labels, indices, strict=True):
            row = row * len(index) + index[label]
    except (KeyError, ValueError):
        raise Problem(
            "Line {line:d}: the row ({labels}) of “{node}” must name one state of each parent "
            "({parents}) and end with its numbers.",
            line=line,
            labels=", ".join(labels[:50])[:200],
            node=family.name,
            parents=list(family.parents),
        ) from None
    return row


def results_in(passage: Passage, node: str) -> list[str]:
    results = passage.text.translate(SEPARATORS).split(maxsplit=MOST_CELLS)
    if len(results) > MOST_CELLS:
        raise too_large(node)
    return results


def certain(results: Sequence[str], family: Family) -> Work[Floats]:
    """A deterministic node's table, from its state in each row: a name, or #k for the k-th."""
    check_count(len(results), family.rows, family.name)
    index = {f"#{i}": i for i in range(len(family.states))}
    index |= {state: i for i, state in enumerate(family.states)}
    cells = np.zeros((family.rows, len(family.states)))
    for row, result in enumerate(results):
        if result not in index:
            raise Problem(
                "The table of “{node}” gives “{state}”, which is not one of its states.",
                node=family.name,
                state=result[:50],
            )
        cells[row, index[result]] = 1
        if row % 50_000 == 0:
            yield None
    return cells


def intervals(bounds: Sequence[str]) -> tuple[str, ...]:
    """A label for each stretch between two bounds, such as <0, 0..10 and >=10."""

    def label(start: str, end: str) -> str:
        for bound, other in ((start, end), (end, start)):
            if "inf" in bound.lower():
                return f"<{other}" if bound.startswith("-") else f">={other}"
        return f"{start}..{end}"

    return tuple(label(*pair) for pair in pairwise(bounds))


def check_rows(cells: Floats, node: str, row_name: Callable[[int], str | Message]) -> None:
    wrong = ~((cells >= -1e-12) & (cells <= 1 + TOLERANCE))
    if wrong.any():
        raise Problem(
            "In the table of “{node}”, {row} holds {value}, which is not a probability.",
            node=node,
            row=row_name(int(wrong.any(axis=1).argmax())),
            value=float(cells[wrong][0]),
        )
    sums = cells.sum(axis=1)
    if (off := np.abs(sums - 1) > TOLERANCE).any():
        raise Problem(
            "In the table of “{node}”, {row} sums to {total}, not 1.",
            node=node,
            row=row_name(int(off.argmax())),
            total=float(sums[off][0]),
        )


def written_rows(cpt: Floats, separator: str = " ") -> Work[list[str]]:
    """Each row as text, in the fewest digits that read back as the same numbers."""
    rows = cpt.reshape(-1, cpt.shape[-1])
    step = max(1, 20_000 // rows.shape[1])
    lines: list[str] = []
    for start in range(0, len(rows), step):
        lines += [separator.join(map(repr, row)) for row in rows[start : start + step].tolist()]
        yield None
    return lines
