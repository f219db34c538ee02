"""What pyqtgraph's items are given. All is in pixels, and an unchanged shape is not given again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.engine.tables.table import Floats


class Line(NamedTuple):
    clip: QRectF
    points: Floats
    pen: QPen | None = None
    fill: QColor | None = None
    in_pairs: bool = False
    """Whether each two points are a stroke of their own."""


class Boxes(NamedTuple):
    clip: QRectF
    corners: Floats
    fill: QColor


class DotStyle(NamedTuple):
    radius: float
    alpha: float = 1
    rim: float = 0
    """The width of a rim in the card's colour."""
    ring: float = 0
    """The width of an outline in the dot's own colour."""
    inside: str | None = None
    """The theme's colour within the ring, "" for none, and None for the dot's own."""


class Dots(NamedTuple):
    clip: QRectF
    points: Floats
    kinds: NDArray[np.intp]
    """A shape's number and a colour, as 0xSSRRGGBB: for each point, or one for all."""
    style: DotStyle


class Pixels(NamedTuple):
    clip: QRectF
    place: QRectF
    rgba: NDArray[np.uint8]
    smooth: bool


class Painted(NamedTuple):
    clip: QRectF
    paint: Callable[[QPainter], None]


Shape = Line | Boxes | Dots | Pixels | Painted
