"""Someone at the Network tab's canvas."""

from PySide6.QtCore import QPointF

from tests.ui.user import PLAIN
from workbench.ui.tabs.network.canvas.diagram import DIGITS


class Drawer:
    """Wraps a `User`, and knows where things are on the canvas."""

    def __init__(self, user, example=None):
        self.user = user
        if example:
            user.example(example)
        user.window.show_tab("network")
        user.wait()
        self.canvas.setFocus()

    def __getattr__(self, name):
        return getattr(self.user, name)

    @property
    def canvas(self):
        return self.tab.canvas

    @property
    def document(self):
        return self.tab.document

    @property
    def card(self):
        return self.tab.stack.built["beliefs"].cards["node"]

    @property
    def results(self):
        return self.table_in("results")

    def title(self, node):
        box = self.canvas.diagram.rect(node)
        return self.canvas.camera.to_screen(QPointF(box.center().x(), box.top() + 15))

    def rim(self, node):
        box = self.canvas.diagram.rect(node)
        return self.canvas.camera.to_screen(QPointF(box.right() + 3, box.center().y()))

    def bar(self, node, index, number=False):
        row = self.canvas.diagram.row(node, index)
        x = row.right() - DIGITS / 2 if number else row.left() + 30
        return self.canvas.camera.to_screen(QPointF(x, row.center().y()))

    def arc(self, parent, child):
        path = self.canvas.diagram.route((parent, child))
        ends = QPointF(*path[len(path) // 2]) + QPointF(*path[(len(path) - 1) // 2])
        return self.canvas.camera.to_screen(ends / 2)

    def select(self, node, modifiers=PLAIN):
        self.click(self.canvas, self.title(node), modifiers)

    def observe(self, node, index, modifiers=PLAIN):
        self.click(self.canvas, self.bar(node, index), modifiers)

    def link(self, parent, child, release=True):
        self.drag(self.canvas, self.title(parent), self.title(child), release)

    def press(self, *keys):
        for each in keys:
            self.keys(each)

    def digits(self, node):
        return [bar.digits for bar in self.canvas.diagram.nodes[node].bars]

    def cpt(self, node):
        return self.document.by_name[node].cpt

    def type_in(self, table, row, column, *texts):
        self.click_cell(table, row, column)
        for text in texts:
            self.type(text)
            self.keys("Return")
