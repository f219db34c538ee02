"""Nodes on the system's clipboard, so that they pass between windows too."""

from collections.abc import Collection

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from workbench.engine.message import Problem
from workbench.engine.network.learning.fitted import FittedNetwork
from workbench.workspace.network.cpts import frozen
from workbench.workspace.network.document import NetworkDocument
from workbench.workspace.network.edits import fragment

_FORMAT = "application/x-bayes-workbench-nodes"


def put(document: NetworkDocument, names: Collection[str], model: FittedNetwork | None) -> None:
    """A copy under another name has no column, so it carries its fitted table along."""
    copied = fragment(frozen(document, model.network, names) if model else document, names)
    data = QMimeData()
    data.setData(_FORMAT, msgspec.json.encode(copied))
    data.setText("\n".join(copied.by_name))
    QGuiApplication.clipboard().setMimeData(data)


def take() -> NetworkDocument:
    data = QGuiApplication.clipboard().mimeData()
    try:
        return msgspec.json.decode(data.data(_FORMAT).data() if data else b"", type=NetworkDocument)
    except msgspec.DecodeError:
        raise Problem("There are no nodes to paste. Select some and copy them first.") from None
