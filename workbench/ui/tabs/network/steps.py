"""The controls of the Inference steps view."""

from functools import partial

from workbench.engine.message import Message
from workbench.results.network.steps import query_of
from workbench.ui.core import theme
from workbench.ui.widgets.choice_controls import Choice, Options, Segments
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section

from .networking import Networking
from .search.controls import seed_box


def add_method(tab: Networking, controls: Section) -> None:
    def nodes() -> Options:
        return [(name, name) for name in tab.document.by_name]

    def using(method: str) -> bool:
        return tab.view.study.method == method

    section = controls.section(Message("Method"))
    methods = [("elimination", Message("Elimination")), ("gibbs", Message("Gibbs sampling"))]
    tip = Message("Exact, by summing out one node at a time, or approximate, by sampling")
    section.add(Segments(Message("Method"), tab.view_field("study.method"), methods, tip=tip))
    query = Field(lambda: query_of(tab.document), tab.field("study.query").put)
    section.add(Choice(Message("Query"), query, nodes, tip=Message("A node to ask about")))
    section.add(seed_box(tab), partial(using, "gibbs"))
    for method, _ in methods:
        playback = Playback(tab.view_field(f"study.{method}_step"), partial(tab.steps, method))
        section.add(playback, partial(using, method))
    legend = Message("Bars are the estimates, and ticks the exact beliefs.")
    section.add(Label(legend, tone="muted", size=theme.SMALL), partial(using, "gibbs"))
