"""The numbered steps of a worked solution, and the blanks of a question sheet."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from workbench.engine.message import Message
from workbench.engine.term import Symbols, Term
from workbench.engine.work import Work
from workbench.language import text
from workbench.results.display import Display
from workbench.results.notation import Sign, Text, row, typeset

from .blocks import Block, Equation, Heading, Paragraph
from .working import MOST_VALUES, symbol_of, working

MOST_STEPS = 250
_SAMPLE_TERMS = 3
"""Of a sum or a product too long to write out."""


def steps(results: Iterable[Term], display: Display) -> Work[list[Block]]:
    """The working of these Terms, each after that of its operands. Nothing is said twice."""
    chosen, complete = yield from _nearest(results)
    long = False
    for term in chosen.values():
        # This makes the Term's parts, which is the slow thing.
        long |= _is_long(term)
        yield None
    blocks: list[Block] = []
    said: set[object] = set()
    for heading, group in _headed(_in_order(chosen, display), display):
        blocks.append(heading)
        for term in group:
            blocks += _worked(term, display, said)
            yield None
    if long:
        words = Message(
            "In a sum or product of more than {most} terms, the first {n} are worked. "
            "The others go the same way.",
            most=MOST_VALUES,
            n=_SAMPLE_TERMS,
        )
        blocks.append(Paragraph(text(words)))
    if not complete:
        words = Message(
            "These are the {n} steps nearest the results.",
            n=MOST_STEPS,
        )
        blocks.append(Paragraph(text(words)))
    return blocks


def questions(wanted: Sequence[Term], display: Display) -> Iterator[Block]:
    for heading, group in _headed([[term] for term in wanted[:MOST_STEPS]], display):
        yield heading
        for term in group:
            yield Equation(row(symbol_of(term), Sign("="), Text(display.number(term))))


def _worked(term: Term, display: Display, said: set[object]) -> Iterator[Block]:
    lines = tuple((display.text(step.remark), typeset(step.line)) for step in term.derivation)
    if lines not in said:
        said.add(lines)
        for remark, line in lines:
            yield from (Paragraph(remark), Equation(line))
    yield Equation(working(term, display).equation)
    if term.sentence and (sentence := display.text(term.sentence)) not in said:
        said.add(sentence)
        yield Paragraph(sentence)


def _nearest(results: Iterable[Term]) -> Work[tuple[dict[str, Term], bool]]:
    """By path, and whether they are all. Breadth first, so that the deepest are left out."""
    chosen: dict[str, Term] = {}
    first = ((term, True) for term in results if term.operation or term.answer)
    waiting: deque[Iterator[tuple[Term, bool]]] = deque([first])
    while waiting:
        term, deeper = next(waiting[0], (None, False))
        if term is None:
            waiting.popleft()
        elif term.path not in chosen:
            if len(chosen) == MOST_STEPS:
                return chosen, False
            chosen[term.path] = term
            if deeper:
                waiting.append(_worked_operands(term))
        yield None
    return chosen, True


def _in_order(chosen: dict[str, Term], display: Display) -> list[list[Term]]:
    """Groups that each end in a result, after the groups of its operands.

    One-line operands whose labels recur, as a product's factors do, join their result's group.
    """
    labels = Counter(display.text(term.label) for term in chosen.values())
    left = dict(chosen)
    groups: list[list[Term]] = []

    def is_minor(term: Term) -> bool:
        recurs = labels[display.text(term.label)] > 1
        return recurs and not any(operand.path in chosen for operand in term.operands())

    def place(path: str) -> None:
        if term := left.pop(path, None):
            operands = {o.path: chosen[o.path] for o in term.operands() if o.path in left}
            for operand in operands.values():
                if not is_minor(operand):
                    place(operand.path)
            groups.append([*(left.pop(each) for each in operands if each in left), term])

    for path in chosen:
        place(path)
    return groups


def _headed(groups: list[list[Term]], display: Display) -> Iterator[tuple[Heading, list[Term]]]:
    """Neighbours of one label share a heading. One that recurs adds the names in its symbol."""
    runs = [
        (label, list(run)) for label, run in groupby(groups, lambda g: display.text(g[-1].label))
    ]
    labels = Counter(label for label, _ in runs)
    parts: list[tuple[str, list[Term]]] = []
    for label, run in runs:
        apart = labels[label] > 1 or any(len(group) > 1 for group in run)
        for group in run:
            symbol = group[-1].symbol if apart else ""
            names = [name for name in _names(symbol, display) if name not in label]
            parts.append((" · ".join([label, *dict.fromkeys(names)]), group))
    for number, (words, same) in enumerate(groupby(parts, lambda part: part[0]), 1):
        yield Heading(f"{number}. {words}", 4), [term for _, group in same for term in group]


def _names(symbol: object, display: Display) -> Iterator[str]:
    """The words in a symbol, without its indices."""
    for _, value in symbol.arguments if isinstance(symbol, Symbols) else ():
        if isinstance(value, Symbols):
            yield from _names(value, display)
        elif not isinstance(value, int):
            yield display.text(value)


def _worked_operands(term: Term) -> Iterator[tuple[Term, bool]]:
    """Each with whether its own operands are worked too, which a long sum's samples are spared.

    A count or a given value needs no step: it stands in the formula that uses it.
    """
    worked = (operand for operand in term.operands() if operand.operation or operand.formula)
    long = _is_long(term)
    yield from ((operand, not long) for operand in islice(worked, _SAMPLE_TERMS if long else None))


def _is_long(term: Term) -> bool:
    return len(term.parts) > MOST_VALUES or any(_is_long(p) for p in term.parts if not p.path)
