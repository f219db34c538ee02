"""What the Network tab's controls and commands share: the canvas, and the editor of the network."""

from workbench.ui.tabs.base import Tab
from workbench.workspace.network.document import NetworkDocument, NetworkViewState

from .canvas.surface import Surface
from .editor import NetworkEditor


class Networking(Tab[NetworkDocument, NetworkViewState]):
    name = "network"
    editor: NetworkEditor

    @property
    def canvas(self) -> Surface:
        return self.editor.canvas
