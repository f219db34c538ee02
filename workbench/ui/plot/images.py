"""The part of an Image that is in sight, as coloured pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from workbench.engine.tables.table import Floats
from workbench.results.figure import Image
from workbench.ui.core import theme

from .frame import Frame
from .shapes import Pixels

_FEW_CELLS, _SAMPLES = 4, 600


def pixels_of(image: Image, frame: Frame) -> Pixels | None:
    x, y, rect = frame.figure.x, frame.figure.y, frame.rect
    across, up = image.extent or ((x.low, x.high), (y.low, y.high))
    height, width = image.codes.shape
    columns, left, right = _in_sight(width, frame.x(across), rect.left(), rect.right())
    rows, top, bottom = _in_sight(height, frame.y(up[::-1]), rect.top(), rect.bottom())
    if left >= right or top >= bottom:
        return None
    colors = theme.rgb(*image.palette)
    colors = np.linspace(colors[0], colors[1], 256) if image.ramp else colors
    palette = np.full(
        (len(colors), 4), 255 * (1 if np.ndim(image.alpha) else image.alpha), np.uint8
    )
    palette[:, :3] = colors
    rgba: NDArray[np.uint8] = palette.take(image.codes[::-1][rows][:, columns], axis=0)
    if np.ndim(image.alpha):
        rgba[..., 3] = 255 * np.asarray(image.alpha)[::-1][rows][:, columns]
    return Pixels(rect, QRectF(QPointF(left, top), QPointF(right, bottom)), rgba, image.smooth)


def _in_sight(cells: int, ends: Floats, low: float, high: float) -> tuple[Any, float, float]:
    """Which of the cells between the two ends to draw, and the pixels where those start and end."""
    start, end = ends.tolist()
    size = (end - start) / cells or 1
    if size * _FEW_CELLS > high - low:
        # Qt cannot place a cell that is far larger than the screen, so such cells are cut up.
        low, high = max(low, start), min(high, end)
        middles = low + (np.arange(_SAMPLES) + 0.5) * (high - low) / _SAMPLES
        return ((middles - start) // size).clip(0, cells - 1).astype(int), low, high
    first, last = np.clip([(low - start) // size - 1, (high - start) // size + 2], 0, cells)
    return slice(int(first), int(last)), start + first * size, start + last * size
