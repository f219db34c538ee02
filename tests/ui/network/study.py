"""What the tests of the Independence, Search and Inference steps views share."""

from dataclasses import replace

from PySide6.QtCore import QPointF

from tests.ui.user import PLAIN


def open_view(user, example, title):
    user.example(example)
    user.click(title)


def click_node(user, name, modifiers=PLAIN):
    canvas = user.tab.canvas
    user.click(canvas, canvas.camera.to_screen(QPointF(*canvas.diagram.centres[name])), modifiers)


def hide_answers(user):
    user.store.show(replace(user.store.view, hiding=True))
    user.wait()
