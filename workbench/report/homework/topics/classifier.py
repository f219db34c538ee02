"""Questions on a classifier: one case worked by hand, TAN's tree, or a confusion matrix."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from random import Random

from workbench.engine.classifier.explanation import Explanation
from workbench.engine.classifier.information import information_term
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.products import ProductTerms
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Table, label_of
from workbench.engine.term import Term
from workbench.engine.words import words_of
from workbench.report.blocks import Block, Equation, Grid
from workbench.report.homework import easy
from workbench.report.homework.digits import decimal, name_of, short
from workbench.report.homework.exhibits import data_grid, spaced
from workbench.report.homework.lookup import looking, shown_in
from workbench.report.homework.pen import Pen
from workbench.report.homework.question import MOST_DATA_ROWS, Draft, Setting, Task, Topic
from workbench.results.classifier.given import given
from workbench.results.classifier.model import ClassifierInputs, case_of, explanation, model_of
from workbench.results.classifier.wording import MODELS
from workbench.results.display import Display
from workbench.results.notation import typeset

_MOST_TEXTS, _MOST_SUMMANDS = 8, 30
_MOMENTS = r"normal/\d+/\d+/(mean|sd)"


def setting(inputs: ClassifierInputs) -> Setting:
    model = model_of(inputs)
    design, table = model.fit.design, model.fit.training.table
    paths = [each.path for each in inputs.view.asked]
    counted = rf"trial/{inputs.document.family}/(accuracy|(precision|recall|f1)/\d+)"
    if inputs.on("evaluate") and all(re.fullmatch(counted, path) for path in paths):
        words = Message("A classifier’s decisions on its test rows are counted below.")
        return Setting([words], [_confusion(inputs, model)])
    # The folds are dealt at random, so no student could get these from the rows.
    if paths and all(path.startswith("trial/") for path in paths):
        return Setting([Message("The results on the test rows are given.")], covered="")
    smoothing = model.tuning.smoothing
    first = Message(
        "Model: {model}, {smoothing}. The class is “{target}”.",
        target=design.target,
        model=MODELS[inputs.document.family],
        smoothing=Message("with every count smoothed by λ = {λ}", λ=float(smoothing))
        if smoothing
        else Message("without smoothing (λ = 0)"),
    )
    if _asks_for_arcs(inputs, model) and not inputs.view.asked:
        words = Message(
            "Model: {model}. The class is “{target}”. Use unsmoothed counts and natural "
            "logarithms.",
            target=design.target,
            model=MODELS[inputs.document.family],
        )
        rest, covered = _weights(model)[1:], ".*" if _is_short(model) else ""
        return Setting([words, *_on_weighing(model)], _data(model), rest, covered)
    sentences = [first, *given(looking(inputs, "terms")).sentences[1:], *_on_parents(model)]
    for name, value in case_of(inputs):
        if name in dict(design.words) and spaced(value) != value:
            sentences.append(Message("The case’s words are {words}.", words=spaced(value)))
    if inputs.document.losses:
        sentences.append(Message("Any other wrong decision costs 1, and a right one 0."))
    if _is_short(model):
        return Setting(sentences, _data(model), covered="(?!trial/).*" if paths else ".*")
    if inputs.view.asked:
        return Setting(sentences, covered=r"smoothing|case/\d+|loss/.*")
    sentences.append(Message("The counts in the {n} rows are below.", n=len(table)))
    why = explanation(inputs, model)
    return Setting(sentences, [_counts(why, each) for each in why.products], settled=_MOMENTS)


def tasks(inputs: ClassifierInputs) -> list[Task]:
    model = model_of(inputs)
    if inputs.on("evaluate"):
        return _on_evaluation(inputs, model)
    if _asks_for_arcs(inputs, model):
        return _on_arcs(model)
    why = explanation(inputs, model)
    head, scores = why.products[0].factors[0], [*why.scores.values()]
    found = [Task(Message("Find the priors."), head.terms)] if head.attribute is None else []
    formula = typeset(scores[0].formula) if scores[0].formula else None
    words, room = Message("For each class c, find"), min(4 + len(why.products[0].factors), 12)
    found.append(Task(words, scores, partial(_scores, why), symbol=formula, lines=room))
    if why.decided is None:
        return found
    found.append(Task(Message("Find the posteriors."), [*why.posterior.values()]))
    if why.losses:
        risks = [*why.risks.values()]
        found.append(Task(Message("Find the risk of each decision."), risks, lines=1 + len(risks)))
    verdict = why.events[why.decided]
    return [*found, Task(Message("Decide."), (), partial(_decision, why), verdict, lines=1)]


def _scores(why: Explanation, pen: Pen) -> Iterator[Block]:
    """One factor of each kind is worked, and all of the first product's are tabulated."""
    first = why.products[0]
    factors = [f for f in first.factors if f.terms and f.attribute is not None]
    kinds = [factor.terms[0].path.partition("/")[0] for factor in factors]
    for factor in (factors[kinds.index(kind)] for kind in dict.fromkeys(kinds)):
        yield from pen.worked(factor.terms[:1], answer=False)
    rows: list[list[object]] = []
    for factor in factors:
        for moments in zip(*map(_moments, factor.terms), strict=True):
            name = f"{name_of(moments[0])}({factor.terms[0].label})"
            rows.append([name, *(decimal(each, pen.display) for each in moments)])
        rows.append([_for_any_class(why, factor.terms[0]), *factor.terms])
    if rows:
        yield pen.table(["c", *why.events], rows)
    if why.summands:
        yield from (pen.line(total, general=False) for total in first.totals)
        rows = [[_for_any_class(why, each.totals[0]), *each.totals] for each in why.summands]
        yield pen.table(["c", *why.events], rows, fractions=False)
    yield from (pen.line(score, True, general=False) for score in why.scores.values())


def _decision(why: Explanation, pen: Pen) -> Iterator[Block]:
    assert why.decided is not None
    terms = [*(why.risks if why.losses else why.tempered).values()]
    ordered = sorted(terms, key=lambda term: term.log, reverse=not why.losses)
    line = short(ordered[0], pen.display)
    for before, term in pairwise(ordered[:3]):
        sign = "=" if term.text(9) == before.text(9) else "<" if why.losses else ">"
        line += f" {sign} {short(term, pen.display)}"
    yield pen.conclude(Message("{order}, so {c}.", order=line, c=why.events[why.decided]))


def _for_any_class(why: Explanation, term: Term) -> str:
    return name_of(term).replace(why.events[0], "c")


def _moments(term: Term) -> list[Term]:
    found = {o.path: o for o in term.operands() if o.path.endswith(("/mean", "/sd"))}
    return [found[path] for path in sorted(found)]


def _is_short(model: Model) -> bool:
    most = _MOST_TEXTS if model.fit.design.words else MOST_DATA_ROWS
    return len(model.fit.training.table) <= most


def _data(model: Model) -> list[Block]:
    design, table = model.fit.design, model.fit.training.table
    return (
        [data_grid(table, [*design.features, design.target], dict(design.words))]
        if _is_short(model)
        else []
    )


def _counts(why: Explanation, within: ProductTerms) -> Grid:
    """In place of a long table: what each factor is made from."""
    display, rows = Display(), list[tuple[str, ...]]()

    def leaves(term: Term) -> list[Term]:
        inner = [*term.operands()]
        return leaves(inner[0]) if len(inner) == 1 and inner[0].operation else inner

    def cell(term: Term) -> str:
        if moments := _moments(term):
            return ", ".join(f"{name_of(each)} = {decimal(each, display)}" for each in moments)
        counts = [each for each in leaves(term) if each.rows]
        if len(counts) != 2:
            return short(term, display)
        return display.text(Message("{n} of {all}", n=counts[0], all=counts[1]))

    for factor in (each for each in within.factors if each.terms):
        sizes = (
            t for t in leaves(factor.terms[0]) if t.path.startswith(("values/", "vocabulary/"))
        )
        size = ", ".join(map(display.number, sizes))
        name = why.fit.training.target if factor.attribute is None else display.text(factor.label)
        rows.append((name, *map(cell, factor.terms), size))
    header = ("", *why.events, display.text(Message("Possible values")))
    whole = Grid(header, tuple(rows), (False, *[True] * (len(header) - 1)))
    return whole.keeping(range(len(header) - (not any(row[-1] for row in rows))))


def _arcs(model: Model) -> list[str]:
    names = [attribute.name for attribute in model.fit.training.attributes]
    return [f"{names[a]} → {names[b]}" for a, b in model.fit.arcs(model.fit.products[0])]


def _on_parents(model: Model) -> list[Words]:
    if model.fit.is_sum or not _arcs(model):
        return []
    if (parent := model.fit.products[0].super_parent) is not None:
        name = model.fit.training.attributes[parent].name
        return [Message("The super-parent is “{name}”.", name=name)]
    return [Message("The arcs between the attributes are {arcs}.", arcs=_arcs(model))]


def _asks_for_arcs(inputs: ClassifierInputs, model: Model) -> bool:
    return inputs.on("structure") and bool(model.fit.tree)


def _weights(model: Model) -> list[Term]:
    """The first is asked for, and the others are given."""
    pairs = [*combinations(model.fit.training.counted, 2)]
    return [information_term(model.fit, *pair) for pair in pairs]


def _on_weighing(model: Model) -> list[Words]:
    within = model.fit.design.weigh_within_class
    return [Message("Conditional mutual information is weighted by P(a, b | c).")] * within


def _on_arcs(model: Model) -> list[Task]:
    weight, names = _weights(model)[0], [each.name for each in model.fit.training.attributes]
    arcs = model.fit.arcs(model.fit.products[0])
    root = next(i for i in model.fit.training.counted if i not in {child for _, child in arcs})

    def summed(pen: Pen) -> Iterator[Block]:
        parts = [*weight.operands()][:_MOST_SUMMANDS]
        yield Equation(pen.formula(weight))
        yield pen.line(replace(parts[0], symbol="I_[1]"))
        yield pen.table([Message("Summand"), "I"], ([part.label, part] for part in parts), False)
        yield pen.line(weight, True, general=False)

    def tree(pen: Pen) -> Iterator[Block]:
        yield pen.say(
            Message("Take the edges from the heaviest down, but none that closes a loop.")
        )
        edges = (edge.ends for edge in model.fit.tree)
        rows = ([f"{names[a]} — {names[b]}", information_term(model.fit, a, b)] for a, b in edges)
        yield pen.table([Message("Edge"), "I"], rows)
        yield pen.conclude(tuple(_arcs(model)))

    words = Message(
        "Build the tree from all the weights, with the root “{name}”.", name=names[root]
    )
    return [
        Task(
            Message("Find the one missing weight,"),
            [weight],
            summed,
            symbol=typeset(weight.symbol),
            lines=8,
        ),
        Task(words, (), tree, Message("{names}", names=_arcs(model)), lines=6),
    ]


def _confusion(inputs: ClassifierInputs, model: Model) -> Grid:
    shown, classes = shown_in(inputs), range(len(model.classes))
    cells = {
        (i, j): shown.get(f"trial/{inputs.document.family}/cell/{i}/{j}", "")
        for i, j in product(classes, repeat=2)
    }
    header = [Message("True class"), *(Message("Decided {c}", c=c) for c in model.classes)]
    rows = ([model.classes[i], *(cells[i, j] for j in classes)] for i in classes)
    return Pen(Display()).table(header, rows)


def _on_evaluation(inputs: ClassifierInputs, model: Model) -> list[Task]:
    shown, label = shown_in(inputs), model.classes[0]
    items = {
        "accuracy": Message("Find the accuracy."),
        "recall/0": Message("Find the recall of the class {c}.", c=label),
        "precision/0": Message("Find the precision of the class {c}.", c=label),
    }
    terms = {words: shown.get(f"trial/{inputs.document.family}/{p}") for p, words in items.items()}
    return [Task(words, [term], lines=2) for words, term in terms.items() if term]


def occasion(inputs: ClassifierInputs, term: Term) -> list[Message]:
    if not (found := re.match(r"trial/(\w+)/(?:(?:f1|auc|precision|recall)/(\d+))?", term.path)):
        return []
    name = {str(k): v for k, v in MODELS.items()}.get(found[1]) or Message(
        "always the commonest class"
    )
    classes = [model_of(inputs).classes[int(found[2])]] if found[2] else []
    return [
        *(Message("for the class {c}", c=c) for c in classes),
        Message("by {model}", model=name),
    ]


def pattern(inputs: ClassifierInputs) -> object:
    model = model_of(inputs)
    if inputs.on("evaluate"):
        return model.classes
    if _asks_for_arcs(inputs, model):
        return None if _is_tied(model) else model.classes
    why = explanation(inputs, model)
    tied = len({term.text(9) for term in (why.risks or why.scores).values()}) < len(why.classes)
    if why.decided is None or (tied and why.losses) or len(model.classes) < 2:
        return None
    if not _is_short(model):
        # A long table has zeros by chance, and not to teach.
        return model.classes, any(score.log == -math.inf for score in why.scores.values())
    return model.classes, sorted(term.path for _, term in _zeros(why))


def _is_tied(model: Model) -> bool:
    """Whether, to the digits that are given, another tree weighs as much."""
    fit = model.fit
    pairs = combinations(fit.training.counted, 2)
    weights = {frozenset(pair): f"{information_term(fit, *pair).value:.3f}" for pair in pairs}
    tree = [frozenset(edge.ends) for edge in fit.tree]
    joined = {node: frozenset([node]) for node in fit.training.counted}
    for edge in tree:
        first, second = (joined[node] for node in edge)
        rivals = (frozenset(pair) for pair in product(first, second))
        if any(weights[each] == weights[edge] for each in rivals if each != edge):
            return True
        joined |= dict.fromkeys(first | second, first | second)
    return False


def _zeros(why: Explanation) -> Iterator[tuple[int, Term]]:
    """Factors that are 0 or, in naive Bayes on labels, would be but for the smoothing."""
    naive = why.fit.design.family == "naive"
    for factor in (each for within in why.products for each in within.factors):
        for term in factor.terms if factor.attribute is not None else ():
            counted = naive and term.path.startswith("factor/")
            count = next(term.operands(), term) if counted else term
            if count.value == 0 and count.extreme_log is None:
                yield factor.attribute or 0, term


def vary(inputs: ClassifierInputs, random: Random) -> Draft:
    """A column with a zero count keeps its cells and its value in the case, and so its zero."""
    model, document, table = model_of(inputs), inputs.document, inputs.table
    assert table is not None
    attributes, texts = model.fit.training.attributes, dict(model.fit.design.words)
    zeros = {
        attributes[index].name
        for index, _ in _zeros(explanation(inputs, model))
        if _is_short(model)
    }
    free = [name for name in model.fit.design.features if name not in zeros]
    known = {name: value for name, value in document.known_in(table) if name in free}
    row = random.randrange(len(table))
    case = {
        name: _message(table, name, random) if name in texts else _value(table, name, row, random)
        for name in known
    }
    new = easy.varied_table(table, [name for name in free if name not in texts], random)
    return document.with_values(table, case), new


def _value(table: Table, name: str, row: int, random: Random) -> str | None:
    """Numbers, and a long table's labels, follow one row, so that the case is a likely one."""
    column = table[name]
    if column.kind != "numeric":
        own = column.text(row) if len(table) > MOST_DATA_ROWS else None
        return own or random.choice(column.categories.labels)
    value = column.numbers[row] if column.known[row] else column.numbers[column.known][0]
    return label_of(easy.near(float(value), column, random))


def _message(table: Table, name: str, random: Random) -> str:
    texts = table[name].categories.labels
    words = [word for text in random.choices(texts, k=3) for word in words_of(text)]
    return " ".join(random.sample(words, min(len(words), random.randint(3, 4))))


TOPIC = Topic(setting, tasks, vary, pattern, occasion)
