"""What the user has set in the EM tab."""

from dataclasses import dataclass

from .tab import TabDocument, TabView


@dataclass(frozen=True)
class EmDocument(TabDocument):
    pass


@dataclass(frozen=True)
class EmView(TabView):
    pass
