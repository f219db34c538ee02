"""The Inference steps view: one query, worked by variable elimination or by Gibbs sampling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.message import Message, Problem, Words
from ....engine.network.inference.evidence import allowed_codes
from ... import theme
from ...widgets.choice_controls import Choice, Options, Segments
from ...widgets.control import Field
from ...widgets.labels import Label
from ...widgets.layout import column
from ...widgets.pages import PageWidget
from ...widgets.playback import Playback
from ..search.controls import seed_box, study_field
from .elimination import EliminationSteps
from .gibbs import GibbsSteps

if TYPE_CHECKING:
    from ..tab import NetworkTab


class Steps(PageWidget):
    def __init__(self, tab: NetworkTab) -> None:
        super().__init__()
        self._tab = tab

        def nodes() -> Options:
            return [(name, name) for name in tab.document.by_name]

        def sampling() -> bool:
            return tab.view.study.method == "gibbs"

        section = tab.page_controls.section(Message("Method"), when=lambda: tab.on("steps"))
        methods: list[tuple[str, Words]] = [
            ("elimination", Message("Elimination")),
            ("gibbs", Message("Gibbs sampling")),
        ]
        tip = Message("Exact, by summing out one node at a time, or approximate, by sampling")
        section.add(Segments(Message("Method"), study_field(tab, "method"), methods, tip=tip))
        query = Field(lambda: self.query, tab.field("study.query").put)
        section.add(Choice(Message("Query"), query, nodes, tip=Message("A node to ask about")))
        section.add(seed_box(tab), sampling)
        summing = Playback(study_field(tab, "elimination_step"))
        drawing = Playback(study_field(tab, "gibbs_step"))
        self.elimination = EliminationSteps(tab, section.add(summing, lambda: not sampling()))
        self.gibbs = GibbsSteps(tab, section.add(drawing, sampling))
        legend = Message("Bars are the estimates, and ticks the exact beliefs.")
        section.add(Label(legend, tone="muted", size=theme.SMALL), sampling)
        self.setLayout(column(self.elimination, self.gibbs))

    @property
    def query(self) -> str:
        """Until one is chosen: the first free node if there is evidence, and else the last."""
        document = self._tab.document
        if document.study.query in document.by_name:
            return document.study.query
        free = [name for name in document.by_name if not document.finding(name)]
        names = free or list(document.by_name) or [""]
        return names[0 if document.findings else -1]

    def draw(self) -> None:
        tab, sampling = self._tab, self._tab.view.study.method == "gibbs"
        shown, other = (
            (self.gibbs, self.elimination) if sampling else (self.elimination, self.gibbs)
        )
        other.hide()
        try:
            if not tab.document.nodes:
                raise Problem("The network has no nodes. Add some first.")
            network = tab.results.network()
            shown.draw(network, self.query, allowed_codes(network, tab.results.evidence()))
        except Problem as problem:
            # Raising it would fade the canvas, where the evidence has to be mended.
            shown.hide()
            shown.playback.set_run(0, lambda index: "")
            tab.headline.say(Message("No result yet"))
            tab.notify(problem.message, "problem")
        else:
            shown.show()
