"""Jensen's inequality: the logarithm's curve, and a chord to drag."""

import numpy as np

from workbench.engine.em.jensen import Jensen
from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.results.action import Action
from workbench.results.figure import Axis, Curve, Figure, Handle, Points
from workbench.results.grid import TermGrid
from workbench.results.secrets import Part
from workbench.workspace.em.coins import LONGEST_CHORD, Chord

TITLE = Message("Jensen’s inequality")


def chord_parts(chord: Chord, found: Jensen) -> list[Part]:
    x, mean = np.geomspace(0.02, LONGEST_CHORD + 0.3, 120), found.mean.value
    ends, heights = (
        np.array([chord.first, chord.second]),
        [found.on_chord.value, found.on_curve.value],
    )
    marks = [
        Curve(x, np.log(x), 3, color="ramp_high", name="ln X", function=_ln, tells=()),
        Curve(ends, np.log(ends), color="good", name=Message("chord"), tells=()),
        Curve([mean, mean], heights, 3.5, color="bad", tells=(), quiet=True),
        Points([mean], heights[1:], 5, color="ramp_high", label="ln E(X)", tells=(), quiet=True),
        *(
            Handle(
                at,
                float(np.log(at)),
                Action("move_chord", field),
                "x",
                color="text",
                label=f"{name} = {at:g}",
            )
            for at, field, name in ((chord.first, "first", "a"), (chord.second, "second", "b"))
        ),
        Handle(mean, heights[0], Action("slide_on_chord"), "x", color="good", label="E(ln X)"),
    ]
    low = min(np.log(ends).min() - 0.6, -1.5)
    axes = Axis("X", 0, x[-1]), Axis("ln X", low, 2.1, grid=True)
    rows = [
        (Message("{name}: {symbol}", name=term.label, symbol=symbol), term)
        for term, symbol in ((found.on_curve, "ln E(X)"), (found.on_chord, "E(ln X)"))
    ]
    table = TermGrid(
        TITLE,
        ["ln E(X) ≥ E(ln X)", f"P(X = a) = {chord.share:g}"],
        [*rows, (found.gap.label, found.gap)],
        stretch=[0],
        snug=True,
    )
    return [Figure(TITLE, *axes, marks, least=(200, 170)), table]


def _ln(x: Floats) -> Floats:
    return np.log(np.where(x > 0, x, np.nan))
