"""What a user reads off the Estimation tab, and how they move things in its plots."""

from tests.ui.user import plain, point_in
from workbench.ui.widgets.buttons import TabButton
from workbench.ui.widgets.control import Control
from workbench.ui.widgets.tiles import TileRow


def results(user):
    return {plain(t.title): plain(t.value) for t in user.part(TileRow).tiles if t.isVisible()}


def captions(user):
    plot = user.plot
    plot.grab()
    return [caption.words for caption in plot.drawing.captions]


def complaints(user):
    controls = user.tab.findChildren(Control)
    return " ".join(plain(c.complaint) for c in controls if c.complaint.isVisible())


def shown(user, path):
    return next(float(term) for term in user.tab.terms.shown() if term.path == path)


def pick(user, name):
    """Click a view or a segment."""
    user.click(user.find(name, TabButton))


def at(user, x, y):
    return point_in(user.plot, x, y)


def drag_handle(user, index, x=None, y=None):
    plot = user.plot
    handle = plot.handles[index]
    end = at(user, handle.x if x is None else x, handle.y if y is None else y)
    user.drag(plot, at(user, handle.x, handle.y), end)
