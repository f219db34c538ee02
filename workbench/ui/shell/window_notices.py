"""Messages to the user of the window, which stay through edits and in every tab until answered."""

from functools import partial

from workbench.ui.core import theme
from workbench.ui.core.store import Notice
from workbench.ui.widgets.notices import Notices


class WindowNotices:
    def __init__(self) -> None:
        self.notices: list[Notice] = []

    def build(self) -> Notices:
        self.strip = Notices()
        self.strip.setContentsMargins(*map(theme.px, (8, 5, 8, 5)))
        return self.strip

    def tell(self, notice: Notice) -> None:
        self.notices.append(notice)
        self.draw()

    def withdraw(self, notice: Notice) -> None:
        self.notices = [each for each in self.notices if each is not notice]
        self.draw()

    def draw(self) -> None:
        shown = [n for n in self.notices if n.level != "info" or not theme.look().projecting]
        self.strip.show_all([(each, partial(self.withdraw, each)) for each in shown])
