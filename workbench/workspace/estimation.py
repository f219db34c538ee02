"""What the user has set in the Estimation tab."""

from dataclasses import dataclass

from .tab import TabDocument, TabView


@dataclass(frozen=True)
class EstimationDocument(TabDocument):
    pass


@dataclass(frozen=True)
class EstimationView(TabView):
    pass
