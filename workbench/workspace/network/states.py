"""Edits of a node's states. A state's name is only a label, and its cells stay its own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.binning import Bins, Cutting
from workbench.engine.message import Problem
from workbench.engine.network.cpt import normalized
from workbench.engine.network.learning.dataset import bins_named, codes_among, column_states
from workbench.engine.network.learning.fitting import check_table_size
from workbench.engine.network.noisy_or import NoisyOr
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.workspace.fields import with_item

from .cpts import flat, typed_table, with_node
from .document import NetworkDocument, Node, columns_of
from .edits import MOST_STATES, checked_name, unused


def with_states(
    document: NetworkDocument,
    name: str,
    states: Sequence[str],
    sources: Sequence[int | None],
    values: Sequence[str] | None = None,
) -> NetworkDocument:
    """`sources` gives each state's former place, or None for a new one. Unless it is given one of
    the `values`, a state stands for what it did.

    A new state has probability 0, and gives the children uniform rows. When one goes, the rest of
    each row is scaled back up to 1.
    """
    old = document.by_name[name]
    if not 0 < len(states) <= MOST_STATES:
        raise Problem("A node takes 1 to {most} states.", most=MOST_STATES)
    pairs = list(zip(sources, states, strict=True))
    values = tuple(values or (new if s is None else old.readings[s] for s, new in pairs))
    picks = [len(old.states) if source is None else source for source in sources]
    own_values = () if values == tuple(states) else values
    changed = with_node(document, replace(old, states=tuple(states), values=own_values))
    for node in changed.nodes:
        family = (*node.parents, node.name)
        if name not in family:
            continue
        check_table_size(node.name, shape := changed.shape(node.name))
        if (table := typed_table(document, node.name)) is None:
            continue
        axis, own = family.index(name), node.name == name
        filler = np.full_like(table.take([0], axis), 0 if own else 1 / len(node.states))
        table = np.concatenate([table, filler], axis).take(picks, axis)
        if own and not set(range(len(old.states))) <= set(picks):
            table = normalized(table)
        if noisy := node.noisy_or and _following(node.noisy_or, axis, picks):
            table = noisy.table(shape[:-1])
        changed = with_node(changed, replace(node, cpt=flat(table), noisy_or=noisy))
    now = {old.states[source]: state for source, state in pairs if source is not None}
    findings = [
        replace(f, states=tuple(now[s] for s in f.states if s in now)) if f.node == name else f
        for f in document.findings
    ]
    kept = (f for f in findings if f.states and (f.kind != "excluded" or set(states) - {*f.states}))
    study = document.study
    if study.target == name:
        study = replace(study, target_state=now.get(study.target_state, ""))
    return replace(changed, findings=tuple(kept), study=study)


def renaming_state(
    document: NetworkDocument, name: str, code: int, typed: str, table: Table | None = None
) -> NetworkDocument:
    """A state that has no cells in the table takes those of its new name."""
    node = document.by_name[name]
    states, values = list(node.states), list(node.readings)
    states[code] = checked_name(typed, states[:code] + states[code + 1 :])
    column = None if table is None else columns_of(document.nodes, table).get(name)
    if table is not None and column and not bins_named(values):
        labels = table[column].categories.labels
        used = code in codes_among(labels, node.states, values)
        if not used and states[code] not in values:
            values[code] = states[code]
    return with_states(document, name, states, range(len(states)), values)


def keeping_states(document: NetworkDocument, name: str, codes: Sequence[int]) -> NetworkDocument:
    """Only these states, in this order."""
    states = document.by_name[name].states
    return with_states(document, name, [states[code] for code in codes], codes)


def adding_state(document: NetworkDocument, name: str, typed: str) -> NetworkDocument:
    node = document.by_name[name]
    added = (*node.states, checked_name(typed, node.states))
    values = (*node.readings, unused(added[-1], node.readings))
    return with_states(document, name, added, [*range(len(node.states)), None], values)


def with_column_states(
    document: NetworkDocument, table: Table, names: Collection[str]
) -> Work[NetworkDocument]:
    """These nodes take their columns' values, or bins, as states. Renamed ones keep their names."""
    for name, column in columns_of(document.nodes, table).items():
        if name in names:
            node = document.by_name[name]
            values = column_states(table[column], document.binning, node.cutting).labels
            sources = _sources(node, values)
            states: dict[str, None] = {}
            for source, value in zip(sources, values, strict=True):
                own = source is not None and node.states[source] != node.readings[source]
                states[unused(node.states[source or 0] if own else value, states)] = None
            document = with_states(document, name, list(states), sources, values)
            yield None
    return document


def with_cutting(
    document: NetworkDocument, table: Table, name: str, cutting: Cutting | None
) -> Work[NetworkDocument]:
    cut = with_node(document, replace(document.by_name[name], cutting=cutting))
    return with_column_states(cut, table, [name])


def misnamed_bin(node: Node, code: int) -> bool:
    """Whether the name of this bin, such as `<= 200`, has a number at which it is not cut."""
    bins, name = bins_named(node.readings), node.states[code]
    numbers = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", name)}
    bounds = re.search(r"[<>≤≥＜＞(\[]|\d\s*[-–~～]\s*\d", name)
    return bool(bins and bounds and numbers - {*map(abs, bins.cuts)})


def _sources(node: Node, values: Sequence[str]) -> list[int | None]:
    """A bin whose cut point moves is still “low”, but no longer “under 200”."""
    old = {value: code for code, value in enumerate(node.readings)}
    found = [old.get(value) for value in values]
    before: Bins | None = bins_named(node.readings)
    if before and bins_named(values) and len(before.labels) == len(values):
        for place, label in enumerate(before.labels):
            code = old.get(label)
            unplaced = found[place] is None and code is not None and code not in found
            if unplaced and not re.search(r"\d", node.states[code or 0]):
                found[place] = code
    return found


def _following(noisy: NoisyOr, axis: int, picks: list[int]) -> NoisyOr | None:
    """After a change to the states along this axis of its table, if it still holds."""
    if axis == len(noisy.causes):
        same = sorted(picks) == [0, 1]
        return replace(noisy, effect=picks.index(noisy.effect)) if same else None
    if (cause := noisy.causes[axis]).absent not in picks:
        return None
    moved = replace(cause, absent=picks.index(cause.absent))
    return replace(noisy, causes=with_item(noisy.causes, axis, moved))
