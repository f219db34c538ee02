"""The choice of the two experiments, or the two groups of rows, that are compared."""

from dataclasses import replace
from typing import Any

from workbench.engine.message import Message
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.estimation import CoinSetup

from .gestures import Estimating
from .inputs import level_slider


def add_controls(tab: Estimating, controls: Section) -> None:
    def grouped_by() -> str | None:
        return tab.document.coin.chosen_groups(tab.table)[0]

    def columns() -> Options:
        return [(name, name) for name in tab.document.coin.groupings(tab.table)]

    section = controls.section(Message("To compare"))
    field = tab.derived(
        "coin", grouped_by, lambda name: replace(tab.document.coin, grouped_by=name, groups=None)
    )
    tip = Message("The column whose values part the rows into groups")
    section.add(
        Choice(Message("Grouped by"), field, columns, tip=tip), lambda: tab.document.reads_table
    )
    section.add(_side(tab, 0, Message("First, θ₁")))
    section.add(_side(tab, 1, Message("Second, θ₂")))
    section.add(level_slider(tab))


def _side(tab: Estimating, index: int, label: Message) -> Choice:
    def pair() -> tuple[Any, ...]:
        coin = tab.document.coin
        chosen = coin.chosen_groups(tab.table)[1] if tab.document.reads_table else coin.chosen_pair
        return chosen or (None, None)

    def choosing(new: Any) -> CoinSetup:
        """Choosing the other side's swaps the two."""
        coin, old = tab.document.coin, pair()
        other = old[index] if old[1 - index] == new else old[1 - index]
        both = (other, new) if index else (new, other)
        if tab.document.reads_table:
            return replace(coin, grouped_by=coin.chosen_groups(tab.table)[0], groups=both)
        return replace(coin, pair=both)

    def options() -> Options:
        coin, table = tab.document.coin, tab.table
        if not tab.document.reads_table:
            return [(i, f"{i + 1}: {k}/{n}") for i, (k, n) in enumerate(coin.experiments)]
        by = coin.chosen_groups(table)[0]
        return [(value, value) for value in table[by].categories.labels] if table and by else []

    field = tab.derived("coin", lambda: pair()[index], choosing)
    return Choice(label, field, options, tip=Message("The difference is the second less the first"))
