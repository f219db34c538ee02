"""A noisy-OR node's numbers: one for each cause, and the leak."""

from dataclasses import replace

from workbench.engine.message import Message, Words
from workbench.engine.network.noisy_or import NoisyOr
from workbench.engine.parse_number import read_number
from workbench.ui.tabs.network.networking import Networking
from workbench.workspace.fields import with_item
from workbench.workspace.network.cpts import with_noisy_or

from .entry_table import EntryTable


class Causes(EntryTable):
    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self.handle("enter_cause", self._enter)
        tab.gestures["turn_cause"] = self._turn

    def swap_effect(self) -> None:
        old = self._noisy
        self._keep(Message("Swap the effect"), replace(old, effect=1 - old.effect))

    @property
    def _noisy(self) -> NoisyOr:
        node = self._tab.editor.node
        return (node and node.noisy_or) or NoisyOr(())

    def _enter(self, place: int, typed: str) -> bool:
        old, chance, label = self._noisy, read_number(typed), Message("Type a probability")
        if place == len(old.causes):
            return self._keep(label, replace(old, leak=chance))
        cause = replace(old.causes[place], chance=chance)
        return self._keep(label, replace(old, causes=with_item(old.causes, place, cause)))

    def _turn(self, place: int) -> None:
        if node := self._tab.editor.node:
            old, size = self._noisy, self._tab.document.shape(node.name)[place]
            cause = replace(old.causes[place], absent=(old.causes[place].absent + 1) % size)
            self._keep(
                Message("Noisy-OR"), replace(old, causes=with_item(old.causes, place, cause))
            )

    def _keep(self, label: Words, new: NoisyOr) -> bool:
        editor, node = self._tab.editor, self._tab.editor.node
        return node is not None and editor.attempt(
            label, lambda d: with_noisy_or(d, node.name, new)
        )
