"""Works numbers as a teacher does on the board: each formula once, and a table for what repeats."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.report.blocks import Block, Equation, Grid, Paragraph
from workbench.report.line_breaks import breadth
from workbench.report.working import Side, working
from workbench.results.display import Display
from workbench.results.notation import Fraction, Node, Sign, Text, row, typeset

from .digits import decimal, flat, for_paper, name_of, ratio_of, short
from .moments import moment_of, named

_MOST_KINDS, _MOST_STEPS = 16, 120
_MOST_LINES = 4
"""With more numbers of one kind, the first is worked and all are tabulated."""
_MOST_PARTS = 16
_WIDEST_SYMBOLS, _LINE = 130, 84
_EM_RUN = re.compile(r"(?:coins|other|mixture|hmm|lda)/\d+/")


class Pen:
    """It remembers what one question's key has said, so that no item repeats another."""

    def __init__(self, display: Display, stated: Iterable[Term] = (), settled: str = "") -> None:
        self.display, self._settled = display, re.compile(settled or "(?!)")
        self._done = {term.path for term in stated}
        self._said: set[object] = set()

    def say(self, words: object) -> Paragraph:
        return Paragraph(self.display.text(words))

    def conclude(self, words: object) -> Block:
        """An answer in words. If it fits a line, it stands in bold where a number's would."""
        said = self.display.text(words)
        return Equation(Text(""), said) if breadth(said) < _LINE else Paragraph(said)

    def formula(self, term: Term) -> Node:
        """Its symbol and its formula, with no numbers."""
        found = working(term, self.display)
        return row(found.left, Sign("="), found.sides[0].node)

    def line(
        self, term: Term, answer: bool = False, general: bool = True, fresh: bool = False
    ) -> Equation:
        """Symbol = values = result, with the formula if it is `general` and is the first of its
        kind, or a `fresh` case of it."""
        keys = {_kind(term), _family(term.path)}
        general = general and (fresh or not keys & self._said)
        self._said |= keys
        self._done.add(term.path)
        plain = for_paper(term)
        found = working(plain, self.display, _MOST_PARTS, general)
        if general and not term.formula and breadth(found.sides[0].node) > _WIDEST_SYMBOLS:
            found = working(plain, self.display, _MOST_PARTS, False)
        *sides, result = found.sides
        counted = "." not in (term.fraction() or ".")
        exact = all(side.relation == "=" for side in sides)
        if exact and not counted and (ratio := ratio_of(term)):
            sides.append(Side("=", Fraction(Text(str(ratio[0])), Text(str(ratio[1])))))
        sides = list({flat(side.node): side for side in sides}.values())
        nodes = [node for side in sides for node in (Sign(side.relation), side.node)]
        start = row(found.left, *nodes, Sign(result.relation))
        if answer:
            return Equation(start, self.display.number(plain))
        return Equation(row(start, result.node))

    def table(
        self, header: Sequence[object], rows: Iterable[Sequence[object]], fractions: bool = True
    ) -> Grid:
        """Its Terms count as worked. The first column names the rows."""

        def cell(value: object) -> str:
            if not isinstance(value, Term):
                return self.display.text(value)
            self._done.add(value.path)
            return (short if fractions else decimal)(value, self.display)

        body = tuple(tuple(map(cell, cells)) for cells in rows)
        return Grid(tuple(map(cell, header)), body, (False, *[True] * (len(header) - 1)))

    def listed(self, terms: Sequence[Term], explained: bool = False) -> Grid:
        """Symbols with their values, several pairs to a row. A bare letter may be `explained`."""
        names = [name_of(term) for term in terms]
        labels = [self.display.text(term.label) for term in terms]
        if len({*names}) < len(names):
            names = labels
        elif explained:
            names = [
                name if len(name) > 3 else label if name in label.split() else f"{label} {name}"
                for name, label in zip(names, labels, strict=True)
            ]
        pairs = [(n, decimal(t, self.display)) for n, t in zip(names, terms, strict=True)]
        self._done |= {term.path for term in terms}
        widest = max(breadth(name) + breadth(value) + 6 for name, value in pairs)
        across = max(min(_LINE // widest, len(pairs), 4), 1)
        pairs += [("", "")] * (-len(pairs) % across)
        rows = (sum(pairs[i : i + across], ()) for i in range(0, len(pairs), across))
        header = self.display.text(Message("Quantity")), self.display.text(Message("Value"))
        return Grid(header * across, tuple(rows), (False, True) * across)

    def worked(
        self, results: Sequence[Term], answer: bool = True, timed: bool = False
    ) -> Iterator[Block]:
        """These numbers, each after whatever it needs that has not been worked yet.

        If they are `timed`, the steps of EM stand under the iterations that they belong to.
        """
        steps, complete = self._steps(results)
        timed = timed and len({*map(moment_of, steps)}) > 1
        steps, now = sorted(steps, key=moment_of) if timed else steps, None
        wanted = {term.path for term in results}
        kinds = Counter(_kind(term) for term in steps if term.path not in wanted)
        if not complete:
            yield self.say(Message("The earlier steps go the same way, and are left out."))
        for term in steps:
            kind, due = _kind(term), term.path in wanted or term.path not in self._done
            if timed and due and now != moment_of(term):
                now = moment_of(term)
                when = self.display.text(Message("{when}:", when=named(now)))
                yield Paragraph(when[0].upper() + when[1:], keep=True)
            if term.path in wanted:
                yield self.line(term, answer)
            elif term.path not in self._done:
                yield self.line(term)
                if kinds[kind] > _MOST_LINES:
                    like = [t for t in steps if _kind(t) == kind and t.path not in wanted]
                    yield self.listed(like[1:])

    def leaves(self, results: Sequence[Term]) -> list[Term]:
        """The given and the counted numbers that these rest on."""
        operands = (o for term in self._steps(results)[0] for o in _operands(term))
        found = {o.path: o for o in operands if not o.operation and self._is_new(o)}
        return [term for term in found.values() if term.path not in {t.path for t in results}]

    def _is_new(self, term: Term) -> bool:
        return term.path not in self._done and not self._settled.match(term.path)

    def _steps(self, results: Sequence[Term]) -> tuple[list[Term], bool]:
        """In the order of the working, and whether they are all. The deepest are left out."""
        chosen = {term.path: term for term in results}
        waiting, kinds, complete = deque(results), set[str](), True
        while waiting:
            for operand in _operands(waiting.popleft()):
                if operand.operation and operand.path not in chosen and self._is_new(operand):
                    if len(chosen) >= _MOST_STEPS or len(kinds | {_kind(operand)}) > _MOST_KINDS:
                        complete = False
                        continue
                    kinds.add(_kind(operand))
                    chosen[operand.path] = operand
                    waiting.append(operand)
        order: list[Term] = []

        def place(path: str) -> None:
            if term := chosen.pop(path, None):
                for operand in _operands(term):
                    place(operand.path)
                order.append(term)

        for result in results:
            place(result.path)
        return order, complete


def _operands(term: Term) -> Iterable[Term]:
    """Of a sum too long to write out, only the first is worked."""
    return islice(term.operands(), 1 if len(term.parts) > _MOST_PARTS else 4 * _MOST_PARTS)


def _kind(term: Term) -> str:
    """The same for numbers that are worked alike: by one formula, whatever the states in it."""
    if not term.formula:
        return _family(term.path)
    return _run(term.path) + re.sub(r" = [^,|)]+", "", flat(typeset(term.formula)))


def _family(path: str) -> str:
    """The path without its indices."""
    if path.startswith("cpt/"):
        return "cpt"
    return _run(path) + re.sub(r"(?<=/)([\d.]+|[AB])(?=/|$)", "", path.removeprefix(_run(path)))


def _run(path: str) -> str:
    """Each iteration of EM is worked apart."""
    return found[0] if (found := _EM_RUN.match(path)) else ""
