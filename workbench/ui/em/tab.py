"""The EM tab."""

from ...workspace.em import EmDocument, EmView
from ..tab import Tab


class EmTab(Tab[EmDocument, EmView]):
    name = "em"

    def build(self) -> None:
        self.set_body(self.working)

    def draw(self) -> None:
        self.headline.say(self.name)
