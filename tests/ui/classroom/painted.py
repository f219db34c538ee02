"""Every text that a widget paints, whoever paints it, read back from an SVG."""

import math
import re
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

SVG = "{http://www.w3.org/2000/svg}"


def painted(widget):
    """Each text with its size in pixels."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(widget.size())
    generator.setResolution(widget.logicalDpiY())
    with QPainter(generator) as painter:
        widget.render(painter, QPoint())
    found = []
    for group in ElementTree.fromstring(buffer.data().data()).iter(f"{SVG}g"):
        matrix = re.findall(r"[-\d.e]+", group.get("transform", "1,0").removeprefix("matrix"))
        zoom = math.hypot(*map(float, matrix[:2]))
        for element in group.findall(f"{SVG}text"):
            if (element.text or "").strip():
                found.append((element.text, zoom * float(element.get("font-size"))))
    return found
