"""Works 220 seeded versions from their printed sheets alone, with none of the engine, and holds
the results against the printed keys."""

import math
import re
import statistics
from itertools import pairwise, product

import pytest

from workbench.report.blocks import Equation, Grid, Illustration

from .reading import of_kind, papers, parted, scene_of, text_of

NUMBER = r"−?\d+(?:\.\d+)?"
LOWERED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def value_of(printed):
    """With half a unit of its last digit."""
    printed = printed.translate(LOWERED).replace(",", "")
    if "/" in printed:
        above, below = printed.split("/")
        return int(above) / int(below), 1e-12
    if printed.startswith(">"):
        return 1, 1e-4
    digits, _, power = printed.rstrip("%").partition(" × 10")
    scale = 10.0 ** int(power or 0) / (100 if printed.endswith("%") else 1)
    places = len(digits.partition(".")[2])
    return float(digits) * scale, (0.5001 * 10**-places * scale if places else 1e-9)


def numbers(text, pattern):
    return [value_of(each)[0] for each in re.findall(NUMBER, re.search(pattern, text)[1])]


def records(grid):
    """The rows of a numbered table, which may be printed on its side."""
    lines = [grid.header, *grid.rows]
    lines = list(zip(*lines, strict=True)) if grid.header[1] == "1" else lines
    return [dict(zip(lines[0][1:], line[1:], strict=True)) for line in lines[1:]]


def shares(weights):
    return [each / sum(weights) for each in weights]


def coin(text, sheet):
    k, n = numbers(text, r"shows (k = .* tosses?)\.")
    a, b = numbers(text, r"prior Beta(\(.*?\))")
    return [k / n, k + a, n - k + b, (k + a - 1) / (n + a + b - 2), (k + a) / (n + a + b)]


def rule(text, sheet):
    pairs = re.findall(rf"prior ({NUMBER}), and gives .*? probability ({NUMBER})", text)
    joints = [float(p) * float(q) for p, q in pairs]
    assert sum(float(p) for p, _ in pairs) == pytest.approx(1)
    return [sum(joints), *shares(joints)]


def naive_bayes(text, sheet):
    rows, target = records(of_kind(sheet, Grid)[0]), re.search("class is “(.*?)”", text)[1]
    case = dict(
        re.findall(r"(\w+) = ([\w.]*\w)", re.search(r"The case: (.*?)\.( |$)", text, re.M)[1])
    )
    classes = ["yes", "no"] if target == "ripe" else ["-1", "1"]
    priors, scores = [], []
    for label in classes:
        own = [row for row in rows if row[target] == label]
        priors.append(score := len(own) / len(rows))
        for name, value in case.items():
            if f"{name}: normal density" in text:
                found = statistics.NormalDist.from_samples([float(row[name]) for row in own])
                score *= found.pdf(float(value))
            else:
                score *= sum(row[name] == value for row in own) / len(own)
        scores.append(score)
    assert min(scores) > 0 and not math.isclose(*scores)
    return [*priors, *scores, *shares(scores), f"{target} = {classes[scores[1] > scores[0]]}"]


def belief(text, sheet):
    chances = {(n, ()): float(p) for n, p in re.findall(rf"P\((\w+) = yes\) = ({NUMBER})", text)}
    parents = {name: [] for name, _ in chances}
    for grid in of_kind(sheet, Grid):
        name = re.match(r"P\((.*?) =", grid.rows[0][0])[1]
        parents[name] = grid.header[0].split(", ")
        for states, chance in zip(grid.header[1:], grid.rows[0][1:], strict=True):
            chances[name, tuple(states.split(", "))] = float(chance)
    seen, state = re.search(r"evidence is (\w+) = (\w+)", text).groups()
    evidence = both = 0
    for states in product(("yes", "no"), repeat=len(parents)):
        world = dict(zip(parents, states, strict=True))
        yes = {name: chances[name, tuple(world[p] for p in parents[name])] for name in world}
        joint = math.prod(p if world[name] == "yes" else 1 - p for name, p in yes.items())
        evidence += joint * (world[seen] == state)
        both += joint * (world[seen] == state and world["burglary"] == "yes")
    return [evidence, both / evidence]


def bic(text, sheet):
    rows = [row for row in records(of_kind(sheet, Grid)[0]) if "?" not in row.values()]
    arcs, size, fit = of_kind(sheet, Illustration)[0].picture.arcs, 0, 0
    values = {n: {row[n] for row in records(of_kind(sheet, Grid)[0])} - {"?"} for n in rows[0]}
    for name in values:
        given = [parent for parent, child in arcs if child == name]
        size += (len(values[name]) - 1) * math.prod(len(values[parent]) for parent in given)
        for row in rows:
            like = [other for other in rows if all(other[p] == row[p] for p in given)]
            fit += math.log(sum(other[name] == row[name] for other in like) / len(like))
    return [size, fit, math.log(len(rows)) / 2 * size - fit]


def two_coins(text, sheet):
    (n,), heads = numbers(text, r"rounds of (\d+)"), numbers(text, r"of heads: ([\d, ]+)")
    start = numbers(text, r"(PA = .* PB = [\d.]+),")
    w = [shares([p**h * (1 - p) ** (n - h) for p in start])[0] for h in heads]
    assert all(abs(each - 0.5) > 1e-9 for each in w)
    first = list(dict(zip(heads, w, strict=True)).values())
    if "hard EM" in text:
        w = [round(each) for each in w]
        first = ["".join("BA"[each] for each in w)]
    sides = w, [1 - each for each in w]
    return [*first, *(sum(map(math.prod, zip(s, heads, strict=True))) / sum(s) / n for s in sides)]


def mixture(text, sheet):
    points, start = of_kind(sheet, Grid)
    xs = [value_of(row["x"])[0] for row in records(points)]
    parts = [{name: value_of(cell)[0] for name, cell in each.items()} for each in components(start)]
    weights = [
        shares([k["α"] * statistics.NormalDist(k["μ"], k["σ²"] ** 0.5).pdf(x) for k in parts])
        for x in xs
    ]
    return [*weights[0], *(statistics.fmean(xs, own) for own in zip(*weights, strict=True))]


def components(grid):
    return [{row[0]: row[k] for row in grid.rows} for k in range(1, len(grid.header))]


def forward(text, sheet):
    grid = of_kind(sheet, Grid)[0]
    rows = [dict(zip(grid.header, map(float, row), strict=True)) for row in grid.rows]
    seen, last = re.search(r"O = \((.*?)\)", text)[1].split(", "), [0] * len(rows)
    for path in product(range(len(rows)), repeat=len(seen)):
        moves = (rows[i][f"a(→ {j + 1})"] for i, j in pairwise(path))
        shown = (rows[i][f"b({symbol})"] for i, symbol in zip(path, seen, strict=True))
        last[path[-1]] += rows[path[0]]["π"] * math.prod(moves) * math.prod(shown)
    return [*last, sum(last)]


def lda(text, sheet):
    alpha, eta = numbers(text, r"priors (α = .*? η = [\d.]*\d)")
    logs, *others = of_kind(sheet, Grid)
    theta, topics = [value_of(cell)[0] for cell in logs.rows[0][2:]], (0, 1)
    counts = [int(row[1]) for row in logs.rows[1:]]
    phi = [
        shares([math.exp(theta[k] + value_of(r[2 + k])[0]) for k in topics]) for r in logs.rows[1:]
    ]
    gamma = [alpha + sum(n * each[k] for n, each in zip(counts, phi, strict=True)) for k in topics]
    rest = [sum(int(r[1]) * value_of(r[2 + k])[0] for g in others for r in g.rows) for k in topics]
    return [*phi[0], *gamma, *(eta + counts[0] * phi[0][k] + rest[k] for k in topics)]


SOLVERS = {
    "coin-prior-against-data": coin,
    "rule-rare-cause": rule,
    "li-hang": naive_bayes,
    "watermelon-naive": naive_bayes,
    "explaining-away": belief,
    "watermelon-missing": bic,
    "em-hard": two_coins,
    "em-do-batzoglou": two_coins,
    "em-mixture-1d": mixture,
    "hmm-boxes": forward,
    "lda-tiny": lda,
}


@pytest.mark.parametrize("example", SOLVERS)
def test_twenty_versions_keys_follow_from_their_sheets(example):
    sheets, (*keys, summary) = map(parted, papers(scene_of(example), count=20, seed=7))
    # LDA's sheet gives rounded logarithms.
    slack = 0.005 if example == "lda-tiny" else 0
    rows = of_kind(summary, Grid)[0].rows
    assert len({text_of(sheet[1:]) for sheet in sheets}) == len(rows) == 20
    for sheet, key, row in zip(sheets, keys, rows, strict=True):
        worked = SOLVERS[example](text_of(sheet), sheet)
        printed = [answer for cell in row[1:] for answer in cell.split("; ")]
        if printed.count("…"):
            cut = printed.index("…")
            printed, worked = printed[:cut] + printed[-2:], worked[:cut] + worked[-2:]
        for mine, theirs in zip(worked, printed, strict=True):
            if isinstance(mine, str):
                assert mine == theirs
            else:
                value, unit = value_of(theirs)
                assert abs(mine - value) <= unit + slack, (text_of(sheet), row)
        for answer in filter(None, (line.answer for line in of_kind(key, Equation))):
            if ", so " in answer:
                assert answer.endswith(f", so {worked[-1]}.")
                continue
            value, unit = value_of(answer)
            assert any(abs(mine - value) <= unit + slack for mine in worked if mine != str(mine))
