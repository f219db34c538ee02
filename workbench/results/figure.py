"""What a plot shows. Coordinates are the data's; colours are the theme's names.

A label is placed near its mark, clear of curves and other labels. A Term in it opens on a click.
Every mark can be zoomed and read by hovering as it is. `read`, `function` and `closer` do better.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.engine.message import Words
from workbench.engine.rounding import Style
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.engine.work import Work

from .action import Action
from .secrets import Part

Dash = Literal["solid", "dashed", "dotted"]
Span = tuple[float, float]

MOST_POINTS = 50_000
"""A view with more rows than this draws a sample, and says so."""

BY_LABEL: tuple[Term | None, ...] = (None,)
"""A mark gives away the answers in its label or, with none there, the verdict."""


@dataclass(frozen=True)
class Axis:
    label: Words
    low: float
    high: float
    ticks: Sequence[tuple[float, Words]] | None = None
    """Places with their labels, as for categories. By default, round numbers."""
    whole: bool = False
    logarithmic: bool = False
    grid: bool = False
    color: str = "muted"
    name: Words = ""
    """What a read-out calls it, where the label is too long for that."""


@dataclass(frozen=True)
class Spot:
    """Where the pointer is. On points and bars, it is at the one of this index."""

    x: float
    y: float
    index: int = 0


@dataclass(frozen=True)
class Reading:
    """A line of a read-out. While answers are hidden, a float is covered unless it is `given`."""

    name: Words
    value: float | Term | Words = ""
    color: str = ""
    style: Style = "auto"
    given: bool = False


@dataclass(frozen=True)
class InSight:
    """An argument of an Action. The gesture gets what `make` makes of the range that the axis
    shows, so that it can round more finely under zoom."""

    axis: Literal["x", "y"]
    make: Callable[[Span], object] = tuple


@dataclass(frozen=True, kw_only=True, eq=False)
class Mark(Part):
    color: str = "series0"
    label: Words = ""
    tells: tuple[Term | None, ...] = BY_LABEL
    name: Words = ""
    """What a read-out calls it. By default its label, or else the y axis's."""
    read: Callable[[Spot], Sequence[Reading]] | None = None
    """Its own read-out. That of a curve or of bars stands under the pointer's x."""
    quiet: bool = False
    """For a guide or an ornament, which has nothing to read out."""


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    """A value that is not finite breaks the line.

    Under zoom, a line of many points with no sharp corner is bent smoothly through them.
    """

    x: ArrayLike
    y: ArrayLike
    width: float = 2.4
    dash: Dash = "solid"
    dots: float = 0
    """The radius of a dot at each point."""
    label_at: Literal["peak", "end"] = "peak"
    alpha: float = 1
    function: Callable[[Floats], Floats] | None = field(default=None, kw_only=True)
    """y for any x, or NaN where there is none. It must be quick, and makes zoom and read-outs
    exact."""


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """Fills between `y` and `base`. With no base, the points are a closed outline."""

    x: ArrayLike
    y: ArrayLike
    base: ArrayLike | None = 0
    alpha: float = 0.16
    function: Callable[[Floats], Floats] | None = field(default=None, kw_only=True)
    """As for a Curve, between the Area's own ends."""


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    x: ArrayLike
    height: ArrayLike
    width: ArrayLike = 0.8
    base: ArrayLike = 0
    alpha: float = 1
    click: Action | None = None
    """It gets the index of the one that was clicked."""


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """All are drawn, so a figure should have at most MOST_POINTS."""

    x: ArrayLike
    y: ArrayLike
    radius: float = 4
    shape: int = 0
    """As `colors.shape` numbers them."""
    blend: tuple[Sequence[str], Floats] | None = None
    """In place of `color`: some colours, and a row for each point with its share of each."""
    hollow: bool = False
    alpha: float = 1
    click: Action | None = None
    """It gets the index of the one that was clicked."""


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A vertical line at `x`, up to `y` if that is given too; or else a horizontal one at `y`."""

    x: float | None = None
    y: float | None = None
    dash: Dash = "solid"
    width: float = 1.1


@dataclass(frozen=True, eq=False)
class Image(Mark):
    """Indices into the palette, in rows from the bottom up. It fills the axes, or its `extent`."""

    codes: NDArray[np.integer]
    palette: Sequence[str]
    alpha: float | Floats = 1
    ramp: bool = False
    """Whether the codes run from 0 to 255, from the first of two colours to the second."""
    smooth: bool = True
    extent: tuple[Span, Span] | None = field(default=None, kw_only=True)
    closer: Callable[[Span, Span], Work[Image]] | None = field(default=None, kw_only=True)
    """Makes it again, off the interface's thread, for the ranges of x and y that are in sight."""
    borders: Floats | None = field(default=None, kw_only=True)
    """Thin lines in its `color`, as in Strokes, which are made again with it."""


@dataclass(frozen=True, eq=False)
class Tag(Mark):
    """A label by itself, beside the point or `centred` on it. An optional one may be dropped."""

    x: float
    y: float
    bold: bool = False
    centred: bool = False
    optional: bool = False


@dataclass(frozen=True, eq=False)
class Handle(Mark):
    """A point that the mouse or the arrow keys move. `move` gets x, y and the gesture.

    Keep a figure's handles in the same order while one is dragged.
    """

    x: float
    y: float
    move: Action
    along: Literal["x", "y", "both"] = "both"
    radius: float = 7
    step: tuple[float, float] | None = None
    """How far an arrow key goes. By default, a hundredth of each axis."""
    tells: tuple[Term | None, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, eq=False)
class Strokes(Mark):
    ends: Floats
    """For each thin line, its two ends' x and y."""


@dataclass(frozen=True, eq=False)
class Crowd(Mark):
    """Cases as dots that fill the axes, a column at a time."""

    groups: Sequence[tuple[int, str, bool, bool]]
    """Each is a count, a colour, whether its dots are filled, and whether they are faded."""


@dataclass(frozen=True)
class GraphEdge:
    start: int
    end: int
    color: str = "accent"
    directed: bool = True
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class ModelGraph(Mark):
    """A class, its attributes, and the edges between them."""

    target: str
    names: dict[int, str]
    """By attribute, in the order in which they stand."""
    edges: Sequence[GraphEdge]
    class_arcs: bool = True


@dataclass(frozen=True, eq=False)
class Figure(Part):
    """A zoom lasts while the name and the axes' labels stay the same."""

    name: Words
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    """From back to front."""
    _: KW_ONLY
    click: Action | None = None
    """It gets the x and y of a click that met no handle, label, point or bar."""
    right_margin: int = 0
    """Room for the labels at the ends of curves."""
    least: tuple[int, int] = (240, 150)
    """The least width and height, before scaling."""
    roomy: int = 0
    """The least height at which optional tags are drawn."""
    waiting: tuple[Term, ...] = ()
    """The Terms of the marks that are hidden, which can still be revealed in turn."""


def blank(name: Words, marks: Sequence[Mark] = (), least: tuple[int, int] = (240, 150)) -> Figure:
    """With no axes to be seen."""
    return Figure(name, Axis("", 0, 1, ticks=()), Axis("", 0, 1, ticks=()), marks, least=least)
