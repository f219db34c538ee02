"""The estimates as n grows: along the data, and then on at the data's own average."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import given

from .coin import Coin
from .distributions import Beta
from .likelihood import Model


def growth(model: Model, level: float, far: float) -> Growth:
    """From n = 1 to `far`, with the equal-tailed interval at `level`."""
    counts = model.data.running[1]
    n = np.union1d(np.round(np.geomspace(1, far, 140)), counts[-1:])
    if len(counts) <= 200:
        n = np.union1d(n, counts)
    total, tail = _totals(model, n), (1 - level) / 2
    if isinstance(model, Coin):
        a, b = total + model.prior.alpha, n - total + model.prior.beta
        modes = np.array([Beta(*pair).mode for pair in zip(a, b, strict=True)], dtype=float)
        low, high = special.betaincinv(a, b, tail), special.betaincinv(a, b, 1 - tail)
        return Growth(n, total / n, modes, a / (a + b), low, high)
    precision = n / model.sigma**2 + 1 / model.prior.sd**2
    mean = (total / model.sigma**2 + model.prior.mean / model.prior.sd**2) / precision
    reach = special.ndtri(1 - tail) / np.sqrt(precision)
    return Growth(n, total / n, mean, mean, mean - reach, mean + reach)


@dataclass(frozen=True, eq=False)
class Growth:
    """The estimates after each n. NaN marks one that does not exist."""

    n: Floats
    mle: Floats
    map: Floats
    mean: Floats
    low: Floats
    high: Floats


def after(model: Model, n: int) -> Model:
    """The model at one n of `growth`, for its three estimates."""
    if n == model.data.count.value:
        return model
    total = float(_totals(model, np.array([float(n)]))[0])
    why = Message("Where the order is unknown or the data end, their average is taken to hold.")
    if isinstance(model, Coin):
        heads = given("coin/k", total, model.data.heads.label, "k", why)
        tosses = given("coin/n", n, model.data.count.label, "n")
        return replace(model, data=replace(model.data, heads=heads, count=tosses))
    summed = given("normal/sum", total, model.data.total.label, "Σx", why)
    count = given("normal/n", n, model.data.count.label, "n")
    return replace(model, data=replace(model.data, total=summed, count=count))


def _totals(model: Model, n: Floats) -> Floats:
    """The heads, or Σx, after each n. Inside a batch of unknown order its average holds."""
    totals, counts = model.data.running
    # Only the batches on either side of each n matter, however long the data are.
    following = np.searchsorted(counts, n).clip(max=len(counts) - 1)
    near = np.union1d(following, (following - 1).clip(min=0))
    observed = np.interp(n, np.r_[0, counts[near]], np.r_[0, totals[near]])
    return np.where(n <= counts[-1], observed, n * (totals[-1] / counts[-1]))
