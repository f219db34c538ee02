"""The points, in the colours of their shares, under the mixture's ellipses or bells."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from workbench.engine.em.gaussians import Gaussians
from workbench.engine.em.mixture import MixtureRun
from workbench.engine.em.points import PointSet
from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.colors import series, shape
from workbench.results.em.model import EmInputs
from workbench.results.figure import (
    Area,
    Axis,
    Bars,
    Curve,
    Figure,
    Handle,
    Mark,
    Points,
    Reading,
    Spot,
)

from .model import plotted

NAME = Message("Points and components")
_FEW, _MANY = 30, 5000
_GOLDEN = 0.618034


def component_name(k: int) -> str:
    return f"{shape(k)} {k + 1}"


def drawn_points(inputs: EmInputs, points: PointSet) -> tuple[PointSet, tuple[int, ...]]:
    """In the one or two coordinates that are plotted, and those."""
    axes = plotted(inputs, points)
    return inputs.recall(PointSet.along, points, axes), axes


def ceiling(data: PointSet) -> float:
    """The top of a one-dimensional plot. A collapsed component's spike runs off it."""
    return 1.3 * float(data.histogram[1].max()) if len(data) else 1.0


def places(data: PointSet, indices: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Where points are drawn. In one dimension they are spread over a strip along the axis."""
    values = data.values[:, indices]
    if data.dimensions == 2:
        return values[0], values[1]
    return values[0], ceiling(data) * (0.02 + 0.1 * (indices * _GOLDEN % 1))


def point_marks(
    data: PointSet, run: MixtureRun | None, e_steps: float, picking: bool = False
) -> list[Mark]:
    """The points after so many E steps, each in the shape of its likeliest component."""
    x, y = places(data, data.shown)
    palette = ["neutral", *map(series, range(len(run.end.model) if run else 0))]

    @cache
    def colors(t: int) -> Floats:
        """Each point's share of each colour of the palette."""
        if not (run and t):
            return np.tile(np.arange(len(palette)) == 0, (len(x), 1)).astype(float)
        return np.column_stack([np.zeros(len(x)), run.shown_shares(t).T])

    t, part = int(e_steps), e_steps % 1
    mixed = colors(t) + part * (colors(t + 1) - colors(t)) if part else colors(t)
    nearest = round(e_steps)
    shares = colors(nearest)[:, 1:] if run and nearest else np.zeros((len(x), 0))
    owners = shares.argmax(axis=1) if shares.size else np.zeros(len(x), int)
    radius = 5.5 if len(data) <= _FEW else 3.6 if len(data) <= _MANY else 2.5
    marks: list[Mark] = []
    if data.dimensions == 1 and len(data) > _FEW:
        marks.append(_histogram(data))
    for k in np.flatnonzero(np.bincount(owners)).tolist():
        own = np.flatnonzero(owners == k)
        marks.append(
            Points(
                x[own],
                y[own],
                radius,
                k,
                (palette, mixed[own]),
                click=Action("pick_point", data.shown[own]) if picking else None,
                tells=(),
                read=partial(_point_readings, data, shares, own),
            )
        )
    return marks


def _point_readings(
    data: PointSet, shares: Floats, own: NDArray[np.intp], spot: Spot
) -> list[Reading]:
    drawn = own[spot.index]
    point = data.shown[drawn]
    values = zip(data.names, data.values[:, point].tolist(), strict=True)
    return [
        Reading(Message("Row {n}", n=int(data.origin.rows[point]) + 1)),
        *(Reading(name, value, given=True) for name, value in values),
        *(
            Reading(Message("share of {name}", name=component_name(k)), share, series(k))
            for k, share in enumerate(shares[drawn].tolist())
        ),
    ]


def _histogram(data: PointSet) -> Bars:
    edges, heights = data.histogram
    middles, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges)

    def read(spot: Spot) -> list[Reading]:
        count = round(heights[spot.index] * widths[spot.index] * len(data))
        return [Reading(Message("Points in the bar"), count, style="exact", given=True)]

    return Bars(middles, heights, widths * 0.94, alpha=0.2, color="neutral", tells=(), read=read)


def model_marks(data: PointSet, model: Gaussians, tells: tuple[Term, ...] = ()) -> list[Mark]:
    """Ellipses at one and two standard deviations, or each weighted bell and their sum."""
    marks: list[Mark] = []
    if data.dimensions == 1:
        x, bells = model.curves(*data.extent[0])
        for k, bell in enumerate(bells):
            color, name, exact = series(k), component_name(k), partial(_density, model, [k])
            marks.append(Area(x, bell, alpha=0.12, color=color, tells=tells, function=exact))
            marks.append(Curve(x, bell, color=color, tells=tells, name=name, function=exact))
        total = partial(Curve, function=partial(_density, model, range(len(model))), tells=tells)
        return [*marks, total(x, bells.sum(axis=0), 1.4, "dashed", color="text")]
    for k, (inner, outer) in enumerate(zip(model.ellipses(1), model.ellipses(2), strict=True)):
        color = series(k)
        marks.append(Area(outer[0], outer[1], None, 0.08, color=color, tells=tells))
        marks.append(Curve(outer[0], outer[1], 2.2, color=color, tells=tells))
        marks.append(Curve(inner[0], inner[1], 1, color=color, tells=tells))
    return marks


def _density(model: Gaussians, components: Sequence[int], x: Floats) -> Floats:
    """Σ αₖ N(x | μₖ, σₖ²) over these components."""
    return np.exp(model.log_joints(x[None])[list(components)]).sum(axis=0)


def mean_handles(data: PointSet, model: Gaussians, axes: Sequence[int]) -> list[Mark]:
    flat = data.dimensions == 1
    heights = (
        model.peaks.clip(0.2 * ceiling(data), 0.92 * ceiling(data)) if flat else model.means[:, 1]
    )
    handles = [
        Handle(
            float(model.means[k, 0]),
            float(heights[k]),
            Action("move_mean", k, (*axes, 1)[:2]),
            "x" if flat else "both",
            color=series(k),
            label=str(k + 1),
            name=Message("mean of {name}", name=component_name(k)),
        )
        for k in range(len(model))
    ]
    # A dark rim sets a mean off from the points of its own colour.
    return [Points(model.means[:, 0], heights, 10, color="text", tells=(), quiet=True), *handles]


def scatter(
    data: PointSet, marks: Sequence[Mark], least: tuple[int, int], click: Action | None = None
) -> Figure:
    x, *rest = (
        Axis(name, *ends) for name, ends in zip(data.names, data.extent.tolist(), strict=True)
    )
    y = rest[0] if rest else Axis(Message("density"), 0, ceiling(data))
    return Figure(NAME, x, y, marks, click=click, least=least)
