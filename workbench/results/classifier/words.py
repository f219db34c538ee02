"""A case's text with its words tinted, and the Words view: each class's most telling words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from workbench.engine.classifier.bag_of_words import BagOfWords
from workbench.engine.classifier.explanation import Explanation
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.word_terms import WordTerms, most_telling
from workbench.engine.message import Message, Problem, Words, sentences
from workbench.engine.words import spans_of
from workbench.results.action import Action, showing
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.grid import Cell, CellLike, LazyRows, SignedBar, TermGrid, fitted
from workbench.results.parts import Group, Panel, Passage, Shaded, footnote
from workbench.results.result import Remark, Result
from workbench.results.secrets import Part, secret
from workbench.results.view import stack

from .model import ClassifierInputs
from .wording import legend

LAYOUT = stack(("words", 1))
MOST_LISTED = 100
_MOST_TINTED, _FEW_LINES = 2000, 300
"""In characters."""
_IGNORING, _BARS, _COUNTS = 1, 2, 3
"""The levels of detail at which the list of words gains each of these."""
_FULL_TINT = 3
"""The weight of evidence, a ratio of about 20, at which a word's tint is deepest."""


def bags_of(model: Model) -> dict[int, BagOfWords]:
    return {i: bag for i, bag in model.fit.training.fitted.items() if isinstance(bag, BagOfWords)}


def chosen_bag(inputs: ClassifierInputs, model: Model) -> BagOfWords | None:
    bags = list(bags_of(model).values())
    return next((bag for bag in bags if bag.name == inputs.view.attribute), next(iter(bags), None))


def only_text() -> Result:
    """In place of a plot over attributes."""
    advice = Message("Words have no axis to be drawn on. Switch another column on, or see Words.")
    remedy = Message("Words"), showing("page", "words")
    headline = Message("The model reads only text")
    return Result(headline, remarks=[Remark(advice, "problem", [remedy])], status="failed")


def tinted_texts(why: Explanation, to_type_in: bool) -> Panel | None:
    """Texts that are there `to_type_in` stay while they are empty."""
    model = Model(why.fit, why.tuning)
    texts = [(bag, why.case.numbers.get(i)) for i, bag in bags_of(model).items()]
    typed = [(bag, str(text or "")) for bag, text in texts if text is not None or to_type_in]
    if not typed:
        return None
    parts: list[Part] = []
    for bag, text in typed:
        pieces = list(_shaded(why, bag, text))
        plain = Passage([Shaded(piece.text) for piece in pieces])
        parts.append(secret(Passage(pieces), instead=plain))
    if sum(len(text) for _, text in typed) > _FEW_LINES and not to_type_in:
        parts = [Group(parts)]
    first, second = (_tinted(model, c) for c in sorted(why.ranking[:2]))
    key = Message("each word is tinted by its evidence for {a} or {b}", a=first, b=second)
    panel = Panel(parts, title=", ".join(bag.name for bag, _ in typed))
    return secret(replace(panel, aside=key), instead=panel)


def _tinted(model: Model, c: int) -> Tinted:
    """A line does not break between the class's shape and its name."""
    return Tinted(legend(model, c).replace(" ", "\xa0", 1), series(c))


def _shaded(why: Explanation, bag: BagOfWords, text: str) -> Iterator[Shaded]:
    make, index = WordTerms(bag.tallies, why.fit.training, why.tuning), bag.tallies.vocabulary.index
    for span in spans_of(text[:_MOST_TINTED]):
        if span.word not in index:
            yield Shaded(span.text)
            continue
        code = index[span.word]
        logs = {c: make.fraction(code, c).log for c in why.ranking[:2]}
        ahead, behind = sorted(logs, key=lambda c: -logs[c])
        lead = logs[ahead] - logs[behind] if logs[ahead] != logs[behind] else 0
        term = make.evidence(code, ahead, behind)
        yield Shaded(span.text, term, series(ahead), min(lead / _FULL_TINT, 1))
    if len(text) > _MOST_TINTED:
        yield Shaded(" …")


def telling_words(inputs: ClassifierInputs, model: Model) -> Result:
    if (bag := chosen_bag(inputs, model)) is None:
        raise Problem("The model reads no text. Under Columns, choose a column to read as words.")
    tallies, label = bag.tallies, Message("Weighing the words")
    found = inputs.work(
        label, most_telling, tallies, model.tuning.smoothing, MOST_LISTED, subject=tallies
    )
    make = WordTerms(tallies, model.fit.training, model.tuning)
    tops = [make.evidence(own[0][0], c, own[0][1]) for c, own in enumerate(found) if own]
    longest = max((term.value for term in tops), default=1)

    def cells(c: int, place: int, detail: int) -> list[CellLike]:
        if place >= len(found[c]):
            return [""] * len(_heading(model, bag, c, detail))
        code, rival = found[c][place]
        word, weight = tallies.vocabulary.words[code], make.evidence(code, c, rival)
        figure = Cell(weight, picture=SignedBar(0, longest, series(c)), width=150, align="center")
        if not weight.rows:
            figure = Cell(Message("only here"), color=series(c), align="center")
        elif detail < _BARS:
            figure = Cell(weight)
        tip = Message("Ignore “{word}”", word=word)
        ignore = Cell(
            "×", color="neutral", align="center", tip=tip, click=Action("ignore_word", word)
        )
        return [
            Cell(word, bold=True, click=Action("open_term", (weight,), 0)),
            *([make.count(code, c), make.count(code, rival)] if detail >= _COUNTS else []),
            figure,
            *[ignore] * (detail >= _IGNORING),
        ]

    def grid(detail: int) -> TermGrid:
        header = [cell for c in range(len(found)) for cell in _heading(model, bag, c, detail)]
        rows = LazyRows(
            max(map(len, found)),
            lambda place: [cell for c in range(len(found)) for cell in cells(c, place, detail)],
        )
        return TermGrid(Message("Most telling words"), header, rows, least_rows=8)

    note: Words = Message(
        "A word's weight is the ln of how much likelier it is in its class than in the next "
        "likeliest. Click a word for its working and its rows, or × to ignore it."
    )
    if any(len(own) == MOST_LISTED for own in found):
        note = sentences(Message("The first {n} of each class are listed.", n=MOST_LISTED), note)
    table = fitted(tallies, [_COUNTS, _BARS, _IGNORING, *[0] * inputs.projecting], grid)
    panel = secret(
        Panel([table, footnote(note)]), instead=Panel([footnote(Message("The answer is hidden"))])
    )
    leaders = [
        Message("{word} for {c}", word=tallies.quoted(own[0][0]), c=_tinted(model, c))
        for c, own in enumerate(found)
        if own
    ]
    headline = Message("No word is likelier in one class than in the others")
    if leaders:
        headline = Message("The most telling words: {leaders}", leaders=leaders[:3])
    aside = Message("of {n:# different word|# different words}", n=tallies.size)
    shown = Result(headline, aside, panels={"words": panel})
    return secret(replace(shown, suggested=next(iter(tops), None)), instead=shown)


def _heading(model: Model, bag: BagOfWords, c: int, detail: int) -> list[CellLike]:
    what: Words = Message("How often the word occurs")
    if bag.tallies.presence:
        what = Message("How many texts hold the word")
    two, other = len(model.classes) == 2, Message("in the next")
    names = (model.classes[c], model.classes[1 - c]) if two else (model.classes[c],)
    heads = [*(Message("in {c}", c=name) for name in names), other][:2]
    column = partial(Cell, align="right", tip=what)
    return [
        Cell(legend(model, c), color=series(c)),
        *(map(column, heads) if detail >= _COUNTS else ()),
        Cell(Message("Evidence weight"), align="center") if detail >= _BARS else Message("Weight"),
        *[""] * (detail >= _IGNORING),
    ]
