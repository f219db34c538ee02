"""The Classifier tab."""

from ...workspace.classifier import ClassifierDocument, ClassifierView
from ..tab import Tab


class ClassifierTab(Tab[ClassifierDocument, ClassifierView]):
    name = "classifier"

    def build(self) -> None:
        self.set_body(self.working)

    def draw(self) -> None:
        self.headline.say(self.name)
