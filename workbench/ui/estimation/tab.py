"""The Estimation tab."""

from ...workspace.estimation import EstimationDocument, EstimationView
from ..tab import Tab


class EstimationTab(Tab[EstimationDocument, EstimationView]):
    name = "estimation"

    def build(self) -> None:
        self.set_body(self.working)

    def draw(self) -> None:
        self.headline.say(self.name)
