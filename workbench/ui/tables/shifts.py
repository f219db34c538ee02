"""Where rows and columns go when others are put in or taken out."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]

NONE: Places = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class AxisShift:
    removed: Places = field(default_factory=lambda: NONE)
    added: Places = field(default_factory=lambda: NONE)
    """Each is the place before which one is put in."""

    def moved(self, places: Places) -> Places:
        """One that was removed stands for the gap that it left."""
        gone = np.searchsorted(np.sort(self.removed), places)
        return places - gone + np.searchsorted(self.added, places, side="right")

    def carried(self, order: Places, count: int) -> Places:
        """The same order for all that there are afterwards, with the new ones last."""
        kept, new = self.moved(order[self.spares(order)]), np.ones(count, bool)
        new[kept] = False
        return np.append(kept, np.flatnonzero(new))

    def spares(self, places: Places) -> NDArray[np.bool_]:
        return ~np.isin(places, self.removed)


@dataclass(frozen=True, eq=False)
class Shift:
    rows: AxisShift = field(default_factory=AxisShift)
    columns: AxisShift = field(default_factory=AxisShift)
