"""Paints an array of pixels over a plot's axes."""

from collections import deque

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from .figure import Image

_scaled: deque[tuple[object, QImage]] = deque(maxlen=4)
"""Scaling is a fifth of a frame, and a surface stays the same while a path moves over it."""


def paint_image(painter: QPainter, mark: Image, place: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if not isinstance(painter.device(), QWidget):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
        painter.drawImage(place, _image(mark))
        return
    rect, modes = place.toRect(), Qt.TransformationMode
    size = rect.size() * painter.device().devicePixelRatioF()
    image = next((i for pixels, i in _scaled if pixels is mark.pixels and i.size() == size), None)
    if image is None:
        mode = modes.SmoothTransformation if mark.smooth else modes.FastTransformation
        image = _image(mark).scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
        _scaled.append((mark.pixels, image))
    painter.drawImage(rect, image)


def _image(mark: Image) -> QImage:
    pixels, forms = np.ascontiguousarray(mark.pixels[::-1]), QImage.Format
    height, width, depth = pixels.shape
    given = forms.Format_RGB888 if depth == 3 else forms.Format_RGBA8888
    own = forms.Format_RGB32 if depth == 3 else forms.Format_ARGB32_Premultiplied
    return QImage(pixels.data, width, height, width * depth, given).convertToFormat(own)
