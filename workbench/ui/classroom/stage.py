"""What teaching asks of the window."""

from typing import Any, Protocol

from workbench.ui.core.services import Services
from workbench.ui.core.store import Store
from workbench.ui.tabs.base import Tab


class Stage(Protocol):
    store: Store
    services: Services

    @property
    def tab(self) -> Tab[Any, Any]:
        """The one in front."""

    @property
    def projecting(self) -> bool: ...
