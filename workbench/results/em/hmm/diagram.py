"""The states in a ring, with an arrow for each transition that is possible."""

import math

import numpy as np

from workbench.engine.em.hmm.entries import typed_entry
from workbench.engine.em.hmm.model import Tables
from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.results.colors import series, shape
from workbench.results.figure import Area, Axis, Curve, Figure, Mark, Tag

_MOST_LABELLED = 4
_LONGEST_NAME = 8
_ALONG = np.linspace(0, 1, 60)
_CIRCLE = np.exp(2j * np.pi * _ALONG)


def diagram(tables: Tables) -> Figure:
    """Points of the plane are complex numbers here."""
    size = len(tables.states)
    centres = np.exp(1j * (np.pi / (1 + (size > 2)) + 2 * np.pi * np.arange(size) / size))
    radius = min(0.36, 0.6 * math.sin(math.pi / size))
    arrows: list[Mark] = []
    labels: list[Mark] = []
    for i, j in np.argwhere(tables.transition > 0).tolist():
        line, beside = _loop(centres[i], radius) if i == j else _arc(centres[i], centres[j], radius)
        arrows += _arrow(line, min(tables.transition[i, j], 1), series(i), radius / 2.6)
        if size <= _MOST_LABELLED:
            label = Message("{value}", value=typed_entry(tables, "transition", i, j))
            labels.append(_tag(beside, label, series(i)))
    for i, (centre, name) in enumerate(zip(centres, tables.states, strict=True)):
        rim = centre + radius * _CIRCLE
        arrows.append(Area(rim.real, rim.imag, None, 0.16, color=series(i), tells=(), quiet=True))
        arrows.append(Curve(rim.real, rim.imag, 2, color=series(i), tells=(), quiet=True))
        fits = len(name.encode()) <= (_LONGEST_NAME if size <= _MOST_LABELLED else 3)
        labels.append(_tag(centre, name if fits else shape(i), "text" if fits else series(i), True))
    x = y = 1.1 + 2.5 * radius
    low = -0.5 - 2 * radius if size == 3 else -y
    axes = Axis("", -x, x, ticks=()), Axis("", *((-1.5, 1.5) if size == 2 else (low, y)), ticks=())
    return Figure(Message("State diagram"), *axes, arrows + labels, least=(240, 200))


def _arc(start: complex, end: complex, radius: float) -> tuple[Floats, complex]:
    """From rim to rim, bent to its right so that the way back is clear; and its label's place."""
    right = -1j * (end - start) / abs(end - start)
    bend = (start + end) / 2 + right * 0.13 * abs(end - start)
    line = (1 - _ALONG) ** 2 * start + 2 * _ALONG * (1 - _ALONG) * bend + _ALONG**2 * end
    outside = np.minimum(abs(line - start), abs(line - end)) > radius * 1.05
    return line[outside], line[len(line) * 9 // 20] + 0.14 * right


def _loop(centre: complex, radius: float) -> tuple[Floats, complex]:
    outward = centre / abs(centre)
    line = centre + outward * radius * (1.35 - 0.7 * _CIRCLE)
    return line[abs(line - centre) > radius * 1.05], centre + outward * (2.05 * radius + 0.17)


def _arrow(line: Floats, chance: float, color: str, head: float) -> list[Mark]:
    shaft = line[abs(line - line[-1]) >= head * 0.8]
    back = (shaft[-1] - line[-1]) / abs(shaft[-1] - line[-1]) * head
    tip, alpha = line[-1] + back * np.array([0, 1 + 0.42j, 1 - 0.42j]), min(0.35 + 3 * chance, 1)
    return [
        Curve(
            shaft.real, shaft.imag, 1 + 3 * chance, alpha=alpha, color=color, tells=(), quiet=True
        ),
        Area(tip.real, tip.imag, None, alpha, color=color, tells=(), quiet=True),
    ]


def _tag(at: complex, label: Message | str, color: str, bold: bool = False) -> Tag:
    return Tag(at.real, at.imag, bold, centred=True, color=color, label=label, tells=())
