"""How one numeric column is cut: into so many bins, or at points that the user types."""

from collections.abc import Callable

from workbench.engine.binning import MOST_BINS, Bins, Cutting, read_cuts, write_cuts
from workbench.engine.message import Message
from workbench.language import text

from .control import Field, TextBox
from .number_controls import NumberBox
from .sidebar import Section


class CutPoints(Section):
    """Two boxes, of which the one typed into last holds. An empty one shows what is in force."""

    def __init__(
        self, name: str, field: Field[Cutting | None], found: Callable[[], Bins | None]
    ) -> None:
        """The field is None while the column has no setting of its own."""
        super().__init__()
        self._found = found
        count: Field[int | None] = Field(
            lambda: (field.get() or Cutting()).count,
            lambda new, *edit: field.put(Cutting(count=new) if new else None, *edit),
        )
        cuts: Field[tuple[float, ...]] = Field(
            lambda: (field.get() or Cutting()).cuts,
            lambda new, *edit: field.put(Cutting(new) if new else None, *edit),
        )
        tip = Message("How many bins {name} has. Equal values always share one.", name=name)
        self.count = self.add(
            NumberBox(Message("Bins"), count, 2, MOST_BINS, tip=tip, whole=True, blank=" ")
        )
        tip = Message("Such as 200, 240. A value at a cut point goes into the bin below it.")
        typed = cuts.spelled(read_cuts, write_cuts)
        self.cuts = self.add(TextBox(Message("Cut at"), typed, tip=tip, width=136))
        self.count.box.setAccessibleName(text(Message("Bins of {name}", name=name)))
        self.cuts.box.setAccessibleName(text(Message("Cut points of {name}", name=name)))

    def refresh(self) -> None:
        bins = self._found()
        self.count.box.setPlaceholderText(str(len(bins.labels)) if bins else "")
        self.cuts.box.setPlaceholderText(write_cuts(bins.cuts) if bins else "")
