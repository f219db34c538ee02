"""The report of an estimate or of an EM run: the view in front, without its working."""

from typing import Any

from workbench.engine.message import Message
from workbench.engine.work import Work
from workbench.report.homework.lookup import computed, looking, result_in
from workbench.results.inputs import Inputs
from workbench.results.parts import Tiles

from .draft import MOST_ROWS, Draft, figures_of, grids_of, parts_of

_BY_ROW = "e", "counts", "documents"
"""The panels that go through the data row by row."""
_MOST_TABLES, _MOST_FIGURES = 3, 2
_THE_END = 10**9


def write(draft: Draft, inputs: Inputs[Any, Any]) -> Work[None]:
    result = yield from computed(result_in, looking(inputs, inputs.key, step=_THE_END))
    panels = [panel for key, panel in result.panels.items() if key not in _BY_ROW]
    draft.say(result.headline, strong=True)
    draft.say(result.steps and result.steps.reason)
    draft.bullets(each.words for each in result.remarks if each.level == "warning")
    draft.heading(Message("Results"))
    tiles = (part for panel in panels for part in parts_of(panel) if isinstance(part, Tiles))
    draft.bullets(
        (Message("{name}: {value}", name=t.title, value=t.value) for p in tiles for t in p.tiles), 8
    )
    grids = [grid for panel in panels for grid in grids_of(panel) if len(grid.rows) <= MOST_ROWS]
    fitted = grids_of(result.panels.get("m"))
    if (
        inputs.key == "mixture"
        and (wide := looking(inputs, "components", step=_THE_END)).key == "components"
    ):
        # The M step's table has only the two columns that are plotted.
        whole = yield from computed(result_in, wide)
        grids = [grid for panel in whole.panels.values() for grid in grids_of(panel)]
    for grid in grids[:_MOST_TABLES]:
        draft.heading(Message("Fitted parameters") if [grid] == fitted else grid.name, 3)
        draft.table(grid)
    for figure in [figure for panel in panels for figure in figures_of(panel)][:_MOST_FIGURES]:
        draft.picture(figure)
    draft.heading(Message("Settings"))
    draft.say(*(each for each in result.given().sentences if not _lists_data(each)))


def _lists_data(words: object) -> bool:
    listing = "The points are", "O = ", "Sequence {name}:"
    return isinstance(words, Message) and words.template.startswith(listing)
