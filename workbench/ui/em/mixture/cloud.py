"""The points, in the colours of their shares, under the mixture's ellipses or bells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ....engine.em.gaussians import Gaussians
from ....engine.em.mixture import MixtureRun
from ....engine.em.points import Points as Data
from ....engine.message import Message
from ....engine.table import Floats
from ... import theme
from ...plot import Area, Axis, Bars, Curve, Figure, Handle, Mark, Points

_FEW = 30
_GOLDEN = 0.618034


def component_name(k: int) -> str:
    return f"{theme.shape(k)} {k + 1}"


def ceiling(data: Data) -> float:
    """The top of a one-dimensional plot. A collapsed component's spike runs off it."""
    return 1.3 * float(data.histogram[1].max()) if len(data) else 1.0


def places(data: Data, indices: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Where points are drawn. In one dimension they are spread over a strip along the axis."""
    values = data.values[:, indices]
    if data.dimensions == 2:
        return values[0], values[1]
    return values[0], ceiling(data) * (0.02 + 0.1 * (indices * _GOLDEN % 1))


def point_marks(
    data: Data, run: MixtureRun | None, e_steps: float, pick: Callable[[int], object] | None = None
) -> list[Mark]:
    """The points after so many E steps, each in the shape of its likeliest component."""
    x, y = places(data, data.shown)

    def colors(t: int) -> Floats:
        if not (run and t):
            return np.tile(theme.rgb("neutral"), (len(x), 1))
        shares = run.shown_shares(t)
        return shares.T @ theme.rgb(*map(theme.series, range(len(shares))))

    t, part = int(e_steps), e_steps % 1
    mixed = colors(t) + part * (colors(t + 1) - colors(t)) if part else colors(t)
    nearest = round(e_steps)
    owners = run.shown_shares(nearest).argmax(axis=0) if run and nearest else np.zeros(len(x), int)
    marks: list[Mark] = []
    if data.dimensions == 1 and len(data) > _FEW:
        edges, heights = data.histogram
        middles, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges) * 0.94
        marks.append(Bars(middles, heights, widths, alpha=0.2, color="neutral", answer=False))
    for k in np.unique(owners).tolist():
        own = np.flatnonzero(owners == k)
        marks.append(
            Points(
                x[own],
                y[own],
                5.5 if len(data) <= _FEW else 3.6,
                k,
                mixed[own].round().astype(np.uint8),
                click=partial(_pick, pick, data.shown[own]) if pick else None,
                answer=False,
            )
        )
    return marks


def _pick(pick: Callable[[int], object], indices: NDArray[np.intp], index: int) -> None:
    pick(int(indices[index]))


def model_marks(data: Data, model: Gaussians, answer: bool = True) -> list[Mark]:
    """Ellipses at one and two standard deviations, or each weighted bell and their sum."""
    marks: list[Mark] = []
    if data.dimensions == 1:
        x, bells = model.curves(*data.extent[0])
        for k, bell in enumerate(bells):
            marks.append(Area(x, bell, alpha=0.12, color=theme.series(k), answer=answer))
            marks.append(Curve(x, bell, color=theme.series(k), answer=answer))
        return [*marks, Curve(x, bells.sum(axis=0), 1.4, "dashed", color="text", answer=answer)]
    for k, (inner, outer) in enumerate(zip(model.ellipses(1), model.ellipses(2), strict=True)):
        color = theme.series(k)
        marks.append(Area(outer[0], outer[1], None, 0.08, color=color, answer=answer))
        marks.append(Curve(outer[0], outer[1], 2.2, color=color, answer=answer))
        marks.append(Curve(inner[0], inner[1], 1, color=color, answer=answer))
    return marks


def mean_handles(
    data: Data, model: Gaussians, move: Callable[[int, float, float, object], object]
) -> list[Mark]:
    flat = data.dimensions == 1
    heights = (
        model.peaks.clip(0.2 * ceiling(data), 0.92 * ceiling(data)) if flat else model.means[:, 1]
    )
    handles = [
        Handle(
            float(model.means[k, 0]),
            float(heights[k]),
            partial(move, k),
            "x" if flat else "both",
            color=theme.series(k),
            label=str(k + 1),
        )
        for k in range(len(model))
    ]
    # A dark rim sets a mean off from the points of its own colour.
    return [Points(model.means[:, 0], heights, 10, color="text", answer=False), *handles]


def cloud(
    data: Data, marks: Sequence[Mark], click: Callable[[float, float], object] | None = None
) -> Figure:
    x, *rest = (
        Axis(name, *ends) for name, ends in zip(data.names, data.extent.tolist(), strict=True)
    )
    return Figure(x, rest[0] if rest else Axis(Message("density"), 0, ceiling(data)), marks, click)
