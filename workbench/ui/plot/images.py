"""Paints an array of pixels over a plot's axes."""

from collections import deque

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from workbench.results.figure import Image
from workbench.ui.core import theme

_scaled: deque[tuple[object, object, QImage]] = deque(maxlen=4)
"""Scaling is a fifth of a frame, and a surface stays the same while a path moves over it."""


def paint_image(painter: QPainter, mark: Image, place: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if not isinstance(painter.device(), QWidget):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
        painter.drawImage(place, _image(mark))
        return
    rect, modes = place.toRect(), Qt.TransformationMode
    size = rect.size() * painter.device().devicePixelRatioF()
    key = size, theme.look(), mark.palette
    image = next((i for old, k, i in _scaled if old is mark.codes and k == key), None)
    if image is None:
        mode = modes.SmoothTransformation if mark.smooth else modes.FastTransformation
        image = _image(mark).scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
        _scaled.append((mark.codes, key, image))
    painter.drawImage(rect, image)


def _image(mark: Image) -> QImage:
    colors = theme.rgb(*mark.palette)
    colors = np.linspace(colors[0], colors[1], 256) if mark.ramp else colors
    pixels, forms = colors.astype(np.uint8)[mark.codes], QImage.Format
    if np.ndim(mark.alpha) or mark.alpha != 1:
        alpha = np.broadcast_to(np.multiply(mark.alpha, 255), mark.codes.shape)
        pixels = np.dstack([pixels, alpha.astype(np.uint8)])
    pixels = np.ascontiguousarray(pixels[::-1])
    height, width, depth = pixels.shape
    given = forms.Format_RGB888 if depth == 3 else forms.Format_RGBA8888
    own = forms.Format_RGB32 if depth == 3 else forms.Format_ARGB32_Premultiplied
    return QImage(pixels.data, width, height, width * depth, given).convertToFormat(own)
