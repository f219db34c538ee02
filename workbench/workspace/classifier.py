"""What the user has set in the Classifier tab."""

from dataclasses import dataclass

from .tab import TabDocument, TabView


@dataclass(frozen=True)
class ClassifierDocument(TabDocument):
    pass


@dataclass(frozen=True)
class ClassifierView(TabView):
    pass
