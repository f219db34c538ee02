"""Questions on a coin, a normal mean and Bayes' rule."""

import re
from dataclasses import replace
from random import Random

from workbench.engine.estimation.coin import Coin
from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.report.homework import easy
from workbench.report.homework.lookup import looking, result_in, shown_in
from workbench.report.homework.posing import task_for
from workbench.report.homework.question import MOST_DATA_ROWS, Draft, Setting, Task, Topic
from workbench.results.estimation.given import given
from workbench.results.estimation.plots import EstimationInputs
from workbench.results.notation import typeset
from workbench.workspace.estimation import CoinSetup, NormalSetup, Probes, RuleSetup

_MLE = Message("Find the maximum-likelihood estimate."), r"\w+/mle"
_MEAN = Message("Find the posterior mean."), r"\w+/mean"
_BETA = Message("The posterior is Beta(α′, β′). Find α′ and β′."), "coin/[ab]"
_MAP = Message("Find the MAP estimate."), r"\w+/map"
_SD = Message("Find the posterior standard deviation."), "normal/sd"
_ITEMS = {
    "posterior": [_MLE, _BETA, _MAP, (_MEAN[0], "coin/mean"), _SD],
    "intervals": [(Message("Find the credible interval with equal tails."), r"\w+/credible/\w+")],
    "ratio": [
        (
            Message("Find the likelihood of each of the two values below."),
            r"\w+/value/./likelihood",
        ),
        (Message("Find the ratio of the first likelihood to the second."), r"\w+/ratio"),
    ],
    "rivals": [
        (Message("Find the evidence P(D) under each prior."), r"coin/(rival/./)?evidence"),
        (Message("Find each rival’s Bayes factor against the first prior."), "coin/rival/./factor"),
    ],
    "next-tosses": [
        (
            Message("Find the predictive probability of j heads in m more tosses."),
            "coin/predictive",
        ),
        (Message("Find the same probability by plugging in the estimate."), "coin/plug-in"),
    ],
    "pair": [
        (Message("Each posterior is Beta(α′, β′). Find α′ and β′ of both."), "pair/./[ab]"),
        (Message("Find the two posterior means."), "pair/./mean"),
        (Message("Find the posterior mean of θ₂ − θ₁."), "pair/difference"),
    ],
    "next-value": [
        _MEAN,
        (Message("Find the standard deviation of the next value."), "normal/predictive-sd"),
    ],
    "variance": [
        _MLE,
        (Message("Take σ as unknown. Find the MLE of σ²."), "normal/variance"),
        (Message("Find the unbiased estimate of σ²."), "normal/unbiased"),
    ],
}
"""For each view, the words of its items and the paths of their answers."""
_ON_THE_POSTERIOR = "shrinkage", "derivation", "growth"
_COVERED = r"coin/(k|n|alpha|beta|rival/./(alpha|beta))|normal/(n|sigma|tau|mu0|x/\d+)"


def setting(inputs: EstimationInputs) -> Setting:
    document = inputs.document
    if document.model == "rule":
        return Setting(given(inputs).sentences, covered="rule/(prior|seen/likelihood)/.")
    if inputs.on("pair"):
        return Setting(given(inputs).sentences, covered="(?!pair/level).*")
    model = document.fitted(inputs.table)
    n, prior = int(model.data.count.value), str(model.prior)
    if not isinstance(model, Coin):
        normal = document.normal
        whole = normal.source == "points" and 0 < n <= MOST_DATA_ROWS
        sentences = [
            Message("The sample is {points}.", points=normal.points)
            if whole
            else Message("A sample of n = {n} has the sum {total}.", n=n, total=model.data.total),
            Message(
                "It comes from a normal distribution with σ = {sigma}, whose mean μ has a normal "
                "prior with the mean μ₀ = {mean} and the standard deviation τ = {sd}.",
                sigma=model.noise,
                mean=float(normal.prior_mean),
                sd=float(normal.prior_sd),
            ),
        ]
        return Setting(sentences, covered=_COVERED, settled="" if whole else "normal/sum")
    coin, k = document.coin, int(model.data.heads.value)
    sentences = [
        Message(
            "The experiments gave {each}, as heads/tosses.",
            each=[f"{h}/{t}" for h, t in coin.experiments],
        )
        if coin.source == "experiments" and 0 < len(coin.experiments) <= MOST_DATA_ROWS
        else Message("A coin shows k = {k:# head|# heads} in n = {n:# toss|# tosses}.", k=k, n=n)
    ]
    if inputs.on("ratio", "rivals"):
        sentences.append(Message("The likelihood includes the binomial coefficient."))
    if not inputs.on("ratio") or inputs.view.asked:
        sentences.append(Message("Its chance of heads, θ, has the prior {prior}.", prior=prior))
    if coin.pinned and (inputs.on("rivals") or inputs.view.asked):
        rivals = [Message("Beta({a}, {b})", a=float(a), b=float(b)) for a, b in coin.pinned]
        sentences.append(Message("The rival priors are {priors}.", priors=rivals))
    return Setting(sentences, covered=_COVERED)


def tasks(inputs: EstimationInputs) -> list[Task]:
    if inputs.document.model == "rule":
        return _on_the_rule(inputs)
    if inputs.on(*_ON_THE_POSTERIOR):
        inputs = looking(inputs, "posterior")
    shown = shown_in(inputs)
    shown |= {o.path: o for term in shown.values() for o in term.operands() if o.path not in shown}
    found = [
        Task(words, terms, lines=1 + 2 * len(terms) if "rival" in paths else 3)
        for words, paths in _ITEMS.get(inputs.key, ())
        if (terms := [shown[p] for p in sorted(shown) if re.fullmatch(paths, p)])
    ]
    found = [replace(t, answers=sorted(t.answers, key=_is_upper)) for t in found]
    return found or [task_for(term) for term in result_in(inputs).answers if term.answer]


def _is_upper(term: Term) -> bool:
    return term.path.endswith("/high")


def _on_the_rule(inputs: EstimationInputs) -> list[Task]:
    rule = inputs.document.rule.solved()
    outcome = rule.unseen if inputs.document.rule.observed == "unseen" else rule.seen
    total = outcome.probability
    found = [Task(Message("Find the total probability"), [total], symbol=typeset(total.symbol))]
    if posteriors := outcome.posteriors:
        words = Message("Find the posterior of each hypothesis, given “{e}”.", e=outcome.name)
        found.append(Task(words, posteriors, lines=2 * len(posteriors)))
    return found


def vary(inputs: EstimationInputs, random: Random) -> Draft:
    document = inputs.document
    if document.model == "rule":
        return replace(document, rule=_rule(document.rule, random)), None
    model = document.fitted(inputs.table)
    n = int(model.data.count.value)
    if inputs.on("pair") and document.coin.source == "column":
        coin = replace(document.coin, source="experiments", experiments=((0, 20), (0, 20)))
        document = replace(document, coin=coin)
    if isinstance(model, Coin):
        coin = _coin(document.coin, int(model.data.heads.value), n, random)
        return replace(document, coin=coin), None
    return replace(
        document, normal=_normal(document.normal, n, model.data.total.value, random)
    ), None


def _rule(rule: RuleSetup, random: Random) -> RuleSetup:
    rows = easy.conditional([(p, 1 - p) for p in rule.likelihoods], random)
    priors = easy.distribution(rule.priors, random)
    return replace(rule, priors=priors, likelihoods=tuple(row[0] for row in rows))


def _coin(coin: CoinSetup, heads: int, count: int, random: Random) -> CoinSetup:
    """All heads or all tails stay so, and so do a uniform prior and the way a prior leans."""

    def tossed(k: int, n: int) -> tuple[int, int]:
        one_sided = n and k in (0, n)
        tosses = random.randint(1, 6) if one_sided else random.randint(6, 20 if n < 10 else 30)
        tosses *= 5 if n >= 80 else 1
        return (tosses * (k > 0) if one_sided else random.randint(1, tosses - 1)), tosses

    def prior(alpha: float, beta: float) -> tuple[float, float]:
        if (alpha, beta) == (1, 1):
            return 1, 1
        scale = 10 if min(alpha, beta) >= 20 else 1
        low, high = (scale * each for each in sorted(random.sample(range(2, 10), 2)))
        return (
            (low, high)
            if alpha < beta or (alpha == beta and random.random() < 0.5)
            else (high, low)
        )

    if coin.source == "experiments" and coin.experiments:
        lengths = (min(n, 20) for _, n in coin.experiments[:8])
        coin = replace(
            coin, experiments=tuple((random.randint(n > 2, n - (n > 2)), n) for n in lengths)
        )
        heads, count = map(sum, zip(*coin.experiments, strict=True))
    else:
        heads, count = tossed(heads, count)
        coin = replace(coin.with_counts(heads, count), source="counts")
    # The two values stay near the share of heads, where their likelihoods can be told from 0.
    tenth = round(10 * heads / count)
    first, second = random.sample([i / 10 for i in range(1, 10) if abs(i - tenth) <= 2], 2)
    alpha, beta = prior(coin.alpha, coin.beta)
    pinned = tuple(prior(*each) for each in coin.pinned)
    return replace(coin, alpha=alpha, beta=beta, pinned=pinned, probes=Probes(first, second))


def _normal(normal: NormalSetup, count: int, total: float, random: Random) -> NormalSetup:
    """On the scale of σ's first digit."""
    unit = 10.0 ** int(f"{normal.sigma:e}".partition("e")[2])
    sigma, sd = (float(f"{unit * random.choice(each):g}") for each in ((1, 2), (0.5, 1, 2, 4)))
    centre = round(10 * (total / count if count else normal.prior_mean) / unit)
    drawn = (centre + random.randint(-15, 15) for _ in range(min(max(count, 3), 8)))
    mean = round(normal.prior_mean / unit) + random.randint(-1, 1)
    points = tuple(float(f"{each * unit / 10:.10g}") for each in drawn)
    return NormalSetup(sigma, float(f"{mean * unit:.10g}"), sd, "points", points)


TOPIC = Topic(setting, tasks, vary)
