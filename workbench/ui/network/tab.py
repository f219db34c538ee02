"""The Network tab."""

from ...workspace.network import NetworkDocument, NetworkView
from ..tab import Tab


class NetworkTab(Tab[NetworkDocument, NetworkView]):
    name = "network"

    def build(self) -> None:
        self.set_body(self.working)

    def draw(self) -> None:
        self.headline.say(self.name)
