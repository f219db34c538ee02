"""One drawing serves the screen and every kind of file."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from workbench.ui.export.image import drawable_in, picture_of

SVG = "{http://www.w3.org/2000/svg}"


def picture(user, example):
    user.example(example)
    return picture_of(drawable_in(user.plot), user.tab.display)


def words_in(svg):
    return {each.text.strip() for each in ElementTree.fromstring(svg).iter(f"{SVG}text")}


def blurred(image):
    """Letters and dashes may lie a pixel or two apart."""
    image = image.scaledToWidth(image.width() // 24, Qt.TransformationMode.SmoothTransformation)
    return np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].astype(int)


@pytest.mark.parametrize(("example", "images"), [("coin-prior-against-data", 0), ("iris-map", 1)])
def test_only_a_maps_shading_is_made_of_pixels(user, example, images):
    made = picture(user, example)
    assert len(list(ElementTree.fromstring(made.encoded(".svg")).iter(f"{SVG}image"))) == images
    assert (
        len(re.findall(rb"/Subtype /Image(?:(?!>>).)*/DeviceRGB", made.encoded(".pdf"), re.S))
        == images
    )


@pytest.mark.parametrize("example", ["coin-prior-against-data", "iris-map"])
def test_the_svg_shows_what_the_png_does(user, example):
    made = picture(user, example)
    png = made.image()
    drawn = QImage(png.size(), png.format())
    drawn.fill(Qt.GlobalColor.white)
    with QPainter(drawn) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        QSvgRenderer(made.encoded(".svg")).render(painter)
    # The words make the rest: Qt's reader takes no list of fonts.
    assert np.quantile(np.abs(blurred(png) - blurred(drawn)).max(axis=1), 0.9) < 8


def test_a_file_shows_the_part_in_sight_and_no_read_out(user):
    user.example("coin-prior-against-data")
    plot = user.plot
    user.wheel(plot, plot.drawing.frame.point(0.4, 3), 8)
    user.read_out(plot, 0.4, 3)
    words = words_in(picture_of(drawable_in(plot), user.tab.display).encoded(".svg"))
    assert "0.40" in words and not words & {"1.0", "0.400", "Reset zoom"}
