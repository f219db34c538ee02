"""The best path, set against the likeliest state at each time and against the truth."""

from dataclasses import replace

from workbench.engine.em.hmm.model import Codes
from workbench.engine.em.hmm.terms import HmmTerms
from workbench.engine.message import Message
from workbench.results.action import showing
from workbench.results.colors import series
from workbench.results.display import COVER
from workbench.results.em.model import EmInputs, state_cell
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.parts import Panel, Prose, footnote
from workbench.results.result import Result, Steps
from workbench.results.secrets import secret
from workbench.results.view import across

from .model import Chain, chain_of, mendable
from .ribbon import NAME, PAGE, at_the_time, ribbon

TITLE = Message("Hidden states")
LAYOUT = across("em/hmm/states", ("ribbon", 56), ("times", 44))
_BEST, _LIKELIEST = Message("best path"), Message("likeliest")


@mendable
def hidden_states(inputs: EmInputs) -> Result:
    chain = chain_of(inputs)
    terms = chain.terms(decoded=True)
    assert terms.best
    paths = [(_BEST, terms.best.states), (_LIKELIEST, terms.likeliest)]
    differing = terms.differences(chain.sequence)
    words = Message(
        "The best path differs from the likeliest states at {n} of {times:# time|# times}",
        n=differing,
        times=len(chain.span),
    )
    parts = [ribbon(chain, terms, 0, paths), at_the_time(chain, terms, 0)]
    if inputs.view.states_revealed and (right := terms.hits(chain.sequence)):
        parts.append(
            Prose(Message("The best path has the true state at {share} of the times.", share=right))
        )
    part = Message("{n} of the {all} times are shown at once.", n=PAGE, all=len(chain.span))
    panels = {
        "times": Panel(
            [_times(chain, terms, paths), footnote(part if len(chain.span) > PAGE else "")]
        ),
        "ribbon": Panel(parts, title=NAME, aside=Message("click a time")),
    }
    return Result(
        words,
        panels=panels,
        suggested=terms.gamma(0, chain.place, 0),
        steps=Steps(remarks=chain.remarks),
    )


def _times(chain: Chain, terms: HmmTerms, paths: list[tuple[Message, Codes]]) -> TermGrid:
    """The times of the ribbon's page."""
    first, names = (chain.place - chain.span.start) // PAGE * PAGE, chain.tables.states
    page = chain.span[first : first + PAGE]

    def line(row: int) -> list[CellLike]:
        place = page[row]
        best, likeliest = (int(states[place]) for _, states in paths)
        cells = [state_cell(i, names[i]) for i in (best, likeliest)]
        time = Cell(
            f"{first + row + 1}: {chain.data.symbol_at(place)}",
            ground="accent_soft" if place == chain.place else "",
            click=showing("time", first + row),
        )
        return [
            time,
            *(terms.gamma(0, place, i) for i in terms.states),
            *(
                secret(
                    replace(cell, ground="bad_soft" if best != likeliest else ""),
                    instead=Cell(COVER),
                )
                for cell in cells
            ),
        ]

    shares = (Cell(f"γ({name})", color=series(i)) for i, name in enumerate(names))
    header: list[CellLike] = [Message("Time"), *shares, *(name for name, _ in paths)]
    return TermGrid(TITLE, header, LazyRows(len(page), line))
