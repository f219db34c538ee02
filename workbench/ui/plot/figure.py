"""What a plot shows. Coordinates are the data's; colours are the theme's names.

A label is placed near its mark, clear of curves and other labels. A Term in it opens on a click.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtGui import QPainter

from ...engine.message import Words

if TYPE_CHECKING:
    from .frame import Frame

Dash = Literal["solid", "dashed", "dotted"]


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


@dataclass(frozen=True, kw_only=True, eq=False)
class Mark:
    color: str = "series0"
    label: Words = ""
    answer: bool = True
    """Whether it is left out while answers are hidden, until the Terms of its label are shown."""


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    """A value that is not finite breaks the line."""

    x: ArrayLike
    y: ArrayLike
    width: float = 2.4
    dash: Dash = "solid"
    dots: float = 0
    """The radius of a dot at each point."""
    label_at: Literal["peak", "end"] = "peak"
    alpha: float = 1


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """Fills between `y` and `base`. With no base, the points are a closed outline."""

    x: ArrayLike
    y: ArrayLike
    base: ArrayLike | None = 0
    alpha: float = 0.16


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    x: ArrayLike
    height: ArrayLike
    width: ArrayLike = 0.8
    base: ArrayLike = 0
    alpha: float = 1
    click: Callable[[int], object] | None = None


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """Past a few thousand, an evenly spread share of them is drawn."""

    x: ArrayLike
    y: ArrayLike
    radius: float = 4
    shape: int = 0
    """As `theme.shape` numbers them."""
    colors: NDArray[np.uint8] | None = None
    """Red, green and blue for each point, in place of `color`."""
    hollow: bool = False
    alpha: float = 1
    click: Callable[[int], object] | None = None


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A vertical line at `x`, up to `y` if that is given too; or else a horizontal one at `y`."""

    x: float | None = None
    y: float | None = None
    dash: Dash = "solid"
    width: float = 1.1


@dataclass(frozen=True, eq=False)
class Image(Mark):
    """Rows from the bottom up, of red, green, blue and perhaps alpha. It fills the axes."""

    pixels: NDArray[np.uint8]
    smooth: bool = True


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
    """A point that the mouse or the arrow keys move. `move(x, y, gesture)` stores the new place.

    Keep a figure's handles in the same order while one is dragged.
    """

    x: float
    y: float
    move: Callable[[float, float, object], object]
    along: Literal["x", "y", "both"] = "both"
    radius: float = 7
    step: tuple[float, float] | None = None
    """How far an arrow key goes. By default, a hundredth of each axis."""
    answer: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, eq=False)
class Custom(Mark):
    paint: Callable[[QPainter, Frame], None]


@dataclass(frozen=True)
class Figure:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    """From back to front."""
    click: Callable[[float, float], object] | None = None
    """Gets a click that met no handle, label, point or bar."""
    right_margin: int = 0
    """Room for the labels at the ends of curves."""
