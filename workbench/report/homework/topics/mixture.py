"""One whole iteration of EM on a mixture of Gaussians."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement
from random import Random

import numpy as np

from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.report.blocks import Block, Grid
from workbench.report.homework.exhibits import compact
from workbench.report.homework.pen import Pen
from workbench.report.homework.question import Draft, Setting, Task, Topic
from workbench.results.display import Display
from workbench.results.em.mixture.model import chosen_point, points_of, run_of
from workbench.results.em.model import EmInputs, hard_or_soft
from workbench.workspace.em.mixture import TypedStart

_MOST_POINTS = 10
"""Of more, one point's shares are asked for, and the sums over all are given."""

Parameters = dict[str, list[Term]]
"""Under the name of its row, a number for each component."""


def setting(inputs: EmInputs) -> Setting:
    terms, pen = _terms(inputs), Pen(Display())
    points, few = terms.run.points, _has_few(terms)
    sentences: list[Words] = [
        Message(
            "A mixture of {k:# Gaussian|# Gaussians} is fitted to m = {n:# point|# points}, from "
            "the weights α, the means μ and the (co)variances below. A variance divides by the "
            "sum N of its component’s shares γ.",
            k=len(terms.run.end.model),
            n=len(points),
        ),
        hard_or_soft(inputs.document.hard),
    ]
    exhibits = [_by_component(pen, _parameters(terms, 0))]
    if not few and inputs.view.asked:
        return Setting(sentences, exhibits, covered=r"mixture/0/.*|points/count")
    rows = (
        [str(terms.number(i)), *(terms.coordinate(i, a) for a in range(points.dimensions))]
        for i in _worked_points(inputs, terms)
    )
    listed = pen.table([Message("Point"), *points.names], rows, fractions=False)
    exhibits.insert(0, compact(listed.header, listed.rows, right=True))
    if few:
        return Setting(sentences, exhibits, covered="(?!fits/).*" if inputs.view.asked else ".*")
    sentences.append(
        Message("The sums over all the points, after the first E step, are given too.")
    )
    return Setting(
        sentences,
        [*exhibits, _by_component(pen, _sums(terms))],
        settled=r"mixture/1/(size/|.*/sum)",
    )


def tasks(inputs: EmInputs) -> list[Task]:
    terms = _terms(inputs)
    points, components = _worked_points(inputs, terms), range(len(terms.run.end.model))
    new = _parameters(terms, 1)

    def e_step(pen: Pen) -> Iterator[Block]:
        yield from pen.worked([terms.density(0, points[0], 0)], answer=False)
        header = [Message("Point"), *(f"{name}({k + 1})" for name in "pγ" for k in components)]
        rows = [
            [
                str(terms.number(i)),
                *(terms.density(0, i, k) for k in components),
                *(terms.share(1, i, k) for k in components),
            ]
            for i in points
        ]
        yield pen.line(terms.share(1, points[0], 0))
        yield pen.table(header, rows, fractions=False)

    shares = [] if terms.run.hard else [terms.share(1, points[0], k) for k in components]
    words = Message("E step: for each point listed, find each component’s density p and share γ.")
    means = [term for name, row in new.items() if name.startswith("μ") for term in row]
    return [
        Task(words, shares, e_step, lines=4 + len(points)),
        Task(
            Message("M step: find the new weights, means and (co)variances."),
            means,
            partial(_m_step, new),
            lines=10,
        ),
    ]


def _m_step(new: Parameters, pen: Pen) -> Iterator[Block]:
    for letter in "αμΣσ":
        if name := next((name for name in new if name.startswith(letter)), None):
            yield from pen.worked(new[name][:1], answer=False)
    yield _by_component(pen, new)


def _terms(inputs: EmInputs) -> MixtureTerms:
    return run_of(inputs, points_of(inputs))[0]


def _has_few(terms: MixtureTerms) -> bool:
    return len(terms.run.points) <= _MOST_POINTS


def _worked_points(inputs: EmInputs, terms: MixtureTerms) -> list[int]:
    count = len(terms.run.points)
    return [*range(count)] if _has_few(terms) else [chosen_point(inputs, count)]


def _parameters(terms: MixtureTerms, t: int) -> Parameters:
    names, each = terms.run.points.names, range(len(terms.run.end.model))
    found = {"α": [terms.weight(t, k) for k in each]}
    if len(names) == 1:
        found["μ"] = [terms.mean(t, k, 0) for k in each]
        return found | {"σ²": [terms.covariance(t, k, 0, 0) for k in each]}
    for a, name in enumerate(names):
        found[f"μ({name})"] = [terms.mean(t, k, a) for k in each]
    for a, b in combinations_with_replacement(range(len(names)), 2):
        found[f"Σ({names[a]}, {names[b]})"] = [terms.covariance(t, k, a, b) for k in each]
    return found


def _sums(terms: MixtureTerms) -> dict[str, list[object]]:
    """A component that gets no point has none."""
    found: dict[str, list[object]] = {
        "N": [terms.size(1, k) for k in range(len(terms.run.end.model))]
    }
    for name, row in list(_parameters(terms, 1).items())[1:]:
        sums = (next((o for o in term.operands() if o.path.endswith("/sum")), "") for term in row)
        found[
            f"N × {name}" if name[0] != "μ" else f"Σ γ {name[2:-1] or terms.run.points.names[0]}"
        ] = [*sums]
    return found


def _by_component(pen: Pen, rows: Mapping[str, Sequence[object]]) -> Grid:
    count = len(next(iter(rows.values())))
    header = [Message("Component"), *(str(k + 1) for k in range(count))]
    return pen.table(header, ([name, *row] for name, row in rows.items()), fractions=False)


def pattern(inputs: EmInputs) -> object:
    terms = _terms(inputs)
    components = range(len(terms.run.end.model))
    for i in _worked_points(inputs, terms):
        joints = sorted(terms.weight(0, k).log + terms.density(0, i, k).log for k in components)
        if len(joints) > 1 and np.isclose(joints[-1], joints[-2]):
            return None
    return None if any(terms.size(1, k).value < 0.5 for k in components) else ()


def vary(inputs: EmInputs, random: Random) -> Draft:
    """A few points with short numbers, and a typed start. Points that coincide still do."""
    document, now = inputs.document, inputs.document.mixture
    points, table = points_of(inputs), None
    count = min(max(3 * now.components, 6), _MOST_POINTS)
    if inputs.view.asked and len(points) > _MOST_POINTS:
        seeds = {"seed": random.randrange(10**6), "points_seed": random.randrange(10**6)}
        return replace(document, mixture=now.afresh(**seeds)), None
    if now.source == "table" and inputs.table is not None:
        known = np.all([inputs.table[name].known for name in points.names], axis=0)
        rows = random.sample(np.flatnonzero(known).tolist(), min(count, len(points)))
        table = inputs.table.take(np.array(sorted(rows)))
        values = np.array([table[name].numbers for name in points.names]).T
        variances = [float(f"{each / now.components:.1g}") or 1 for each in values.var(axis=0)]
        now = replace(now, standardised=False)
    else:
        values = _whole_points(points.values.T, count, now.components, random)
        variances = [float(random.choice((1, 2, 4)))] * points.dimensions
        clicked = tuple((each[0], each[1] if len(each) > 1 else 0.0) for each in values.tolist())
        now = replace(now, source="clicked", clicked=clicked)
    ordered = values[values[:, 0].argsort(kind="stable")]
    means = tuple(
        tuple(random.choice(part.tolist()))
        for part in np.array_split(ordered, now.components)
        if len(part)
    )
    spread = tuple(map(tuple, np.diag(variances).tolist()))
    rest = [round(1 / now.components, 1 + (now.components > 3))] * (now.components - 1)
    start = TypedStart((round(1 - sum(rest), 2), *rest), means, (spread,) * now.components)
    return replace(document, mixture=now.afresh(start=start)), table


def _whole_points(old: Floats, count: int, clusters: int, random: Random) -> Floats:
    """In clusters that overlap, so that the shares are neither 0 nor 1."""
    few = len(old) <= _MOST_POINTS
    ordered = old[old[:, 0].argsort(kind="stable")]
    keys: list[object] = [*map(tuple, ordered.tolist())] if few else [*range(count)]
    places: dict[object, list[float]] = {}
    for index, each in enumerate(keys):
        centre = 4 * (index * clusters // len(keys)) + 2
        while each not in places:
            drawn = [
                float(centre + random.randint(-2, 2) * (1 + (len(keys) > 5 * clusters)))
                for _ in old[0]
            ]
            if drawn not in places.values() or random.random() < 0.02:
                places[each] = drawn
    return np.array([places[each] for each in keys])


TOPIC = Topic(setting, tasks, vary, pattern)
