"""The canvas, which every view of the tab draws on."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.learning.bootstrap import Strengths
from workbench.engine.network.model import Arc
from workbench.engine.network.notation import belief_at
from workbench.engine.term import Term
from workbench.results.diagram import ArcStyle, NetworkDiagram
from workbench.results.memo import Pending
from workbench.results.parts import Panel
from workbench.results.result import Remark, Result
from workbench.results.secrets import secret
from workbench.results.view import outcome
from workbench.workspace.network.document import Node

from .arc_cost import cost_at_hand
from .arc_preview import ArcAttempt, ArcPreview, cycle_of, preview_of
from .model import (
    NetworkInputs,
    beliefs_of,
    fitted_at_hand,
    scorer_for,
    selected_node,
    strengths_of,
)
from .node_content import TARGET, bare_contents, node_contents
from .overlay import Overlay

_MOST_WITH_BARS = 1200


class Board:
    """The network in one drawing of one view. Without bars, no beliefs are computed."""

    def __init__(self, inputs: NetworkInputs, bars: bool) -> None:
        self.inputs, self._bars = inputs, bars
        self.pending = False
        self.remarks: list[Remark] = []
        self.preview, self.cost = _preview(inputs), cost_at_hand(inputs)
        self.aside = self.preview.words or (self.cost.words if self.cost else "")
        """For the headline: what the arc being drawn, or the selected one, does to the score."""
        self._fitted = fitted_at_hand(inputs) if bars else None
        self._beliefs = self._updated_beliefs()
        self._with_bars: Container[str] = inputs.document.by_name if bars else ()
        if bars and len(inputs.document.nodes) > _MOST_WITH_BARS:
            study, observed = inputs.document.study, (f.node for f in inputs.document.findings)
            self._with_bars = {*inputs.view.selected, *observed, study.target, *study.watched}
            words = Message(
                "With more than {most} nodes, only the selected and the observed show their bars.",
                most=_MOST_WITH_BARS,
            )
            self.remarks.append(Remark(words))

    def result(
        self, found: Result, overlay: Overlay | None = None, plain: Overlay | None = None
    ) -> Result:
        """With the canvas added. `plain` stands for the overlay while the answers are hidden."""
        overlay, preview = overlay or Overlay(), self.preview
        diagram = self._diagram(overlay.under(preview.overlay))
        if plain or preview.plain:
            harmless = (plain or overlay).under(preview.plain or preview.overlay)
            diagram = secret(diagram, instead=partial(self._diagram, harmless))
        return replace(
            found,
            panels={**found.panels, "canvas": Panel([diagram])},
            remarks=[*found.remarks, *self.remarks],
            status="pending" if self.pending and found.status == "ready" else found.status,
        )

    def _diagram(self, overlay: Overlay) -> NetworkDiagram:
        document, bars = self.inputs.document, self._bars
        bare, decimals = self.inputs.recall(bare_contents, document.nodes), self.inputs.decimals
        nodes = node_contents(
            document, self._beliefs, overlay, decimals, self._with_bars, bare, self._tag
        )
        forced = {f.node for f in document.findings if f.kind == "forced" and bars}
        plain = ArcStyle(directed=not overlay.undirected)
        cut = replace(plain, color="disabled", dashed=True)
        arcs = {arc: cut if arc[1] in forced else plain for arc in document.arcs}
        if strengths := self._strengths():
            arcs = {arc: replace(s, width=thickness(strengths, arc)) for arc, s in arcs.items()}
        for arc in overlay.omitted:
            del arcs[arc]
        for arc, style in overlay.arcs.items():
            if arc[0] in nodes and arc[1] in nodes:
                arcs[arc] = replace(style, directed=False) if overlay.undirected else style
        find = partial(_belief, self._beliefs)
        return NetworkDiagram(
            nodes, document.centres, arcs, frozenset(overlay.faded), overlay.click, find
        )

    def _strengths(self) -> Strengths | None:
        if self.inputs.document.study.thickness and self.inputs.on("beliefs", "target"):
            with suppress(Pending, Problem):
                return strengths_of(self.inputs, needed=False)
        return None

    def _tag(self, node: Node) -> tuple[str, Words]:
        fitted, study = self._fitted, self.inputs.document.study
        if fitted and node.name in fitted.unsound:
            return "bad", "Σ ≠ 1"
        if node.name == study.target and self.inputs.on("beliefs", "target"):
            return "series1", TARGET
        fit = fitted.fits.get(node.name) if fitted else None
        if node.hidden or (fit and node.name not in fit.dataset.columns):
            return "", Message("hidden")
        tier = study.constraints.tier_of.get(node.name)
        searching = tier is not None and self.inputs.on("search")
        return "", Message("tier {n}", n=(tier or 0) + 1) if searching else ""

    def _updated_beliefs(self) -> BeliefTerms | None:
        """While new beliefs are on their way, the old ones stay, faded."""
        inputs, held = self.inputs, self.inputs.memo.held
        try:
            held["beliefs"] = beliefs_of(inputs) if self._bars and inputs.document.nodes else None
        except Pending:
            self.pending = True
        except Problem as problem:
            held["beliefs"], node = None, selected_node(inputs)
            # The selected node's card tells of its own rows, and a banner would shift it.
            beside = inputs.on("beliefs") and inputs.view.sheet != "states"
            if not (beside and self._fitted and node and node.name in self._fitted.unsound):
                self.remarks.append(Remark(problem.message, "problem"))
        terms: BeliefTerms | None = held.get("beliefs")
        if terms and (samples := terms.beliefs.samples):
            words = Message(
                "Approximate beliefs, from {samples} weighted samples: "
                "exact inference would pass its memory limit.",
                samples=samples,
            )
            self.remarks.append(Remark(words, "warning"))
        return terms


def thickness(strengths: Strengths, arc: Arc) -> float:
    return 0.8 + 3.8 * strengths.strength(arc) ** 2


def on_board(view: Callable[[Board], Result], bars: bool = True) -> Callable[..., Result]:
    """The canvas is drawn even where the view has no result."""

    def result(inputs: NetworkInputs) -> Result:
        board = Board(inputs, bars)
        found = outcome(lambda _: view(board), inputs)
        return found if "canvas" in found.panels else board.result(found)

    return result


def _belief(terms: BeliefTerms | None, path: str) -> Term | None:
    name, code = belief_at(path) or ("", 0)
    if terms is None or name not in terms.beliefs.network.position:
        return None
    return terms.belief(name, code) if code < len(terms.beliefs[name]) else None


def _preview(inputs: NetworkInputs) -> ArcPreview:
    attempt, document = inputs.pointer, inputs.document
    if not (isinstance(attempt, ArcAttempt) and all(n in document.by_name for n in attempt.arc)):
        return ArcPreview(Overlay())
    if attempt.refused:
        return ArcPreview(cycle_of(document, attempt.arc) or Overlay())
    scorer = None
    with suppress(Pending, Problem):
        scorer = scorer_for(inputs)
    return preview_of(document, attempt.arc, scorer)
