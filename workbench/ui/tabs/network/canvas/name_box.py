"""The box in which a node is renamed, in place."""

from collections.abc import Callable

from workbench.engine.message import Message
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe
from workbench.ui.core.text_entry import NameEntry

from .surface import Surface


class NodeNameBox(NameEntry):
    def __init__(self, canvas: Surface, rename: Callable[[str, str], bool]) -> None:
        super().__init__(canvas, canvas, lambda typed: not self._node or rename(self._node, typed))
        self._canvas = canvas
        self._node: str | None = None
        describe(self, Message("Name of the node"), "")
        self.setFont(theme.font(bold=True))
        self.hide()

    def open(self, node: str) -> None:
        self._node = node
        self._canvas.reveal(node, readable=True)
        self.setText(self._canvas.diagram.nodes[node].label)
        self.follow()
        self.show()
        self.selectAll()
        self.setFocus()

    def follow(self) -> None:
        canvas = self._canvas
        if self._node is not None and self._node in canvas.diagram.nodes:
            box = canvas.camera.transform.mapRect(canvas.diagram.rect(self._node)).toRect()
            width = max(box.width() - 8, theme.px(110))
            self.setGeometry(box.left() + 4, box.top() + 3, width, self.sizeHint().height())
        else:
            self.close_box()

    def close_box(self) -> None:
        self._node = None
        super().close_box()
