"""What the user has set in the Network tab."""

from dataclasses import dataclass

from .tab import TabDocument, TabView


@dataclass(frozen=True)
class NetworkDocument(TabDocument):
    pass


@dataclass(frozen=True)
class NetworkView(TabView):
    pass
