"""The Network tab: one canvas for all the views, each of which has a column beside it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...engine.message import Message, Problem, Words
from ...engine.network.inference.belief_terms import BeliefTerms
from ...engine.term import Term
from ...workspace.network.document import NetworkDocument, NetworkView, Node
from .. import theme
from ..command import Command, Entry
from ..computation import Pending
from ..tab import Tab
from ..tables.grid import DataGrid
from ..widgets.layout import Split
from ..widgets.pages import Page, Pages
from ..widgets.sidebar import Section
from .arc_trial import Trial, trial_of
from .beliefs.page import Beliefs
from .board import Board
from .canvas.diagram import Diagram
from .canvas.faces import faces_of
from .canvas.overlay import ArcStyle, Overlay
from .commands import menu_entries
from .controls import build_controls
from .conventions import conventions_of
from .editor import Editor
from .files import save_network
from .independence import Independence
from .results import Results
from .search.commands import search_entries
from .search.page import SearchView
from .steps.page import Steps

_OFFERED = 200
"""The beliefs that are uncovered in turn. Any other still opens on a click."""


class NetworkTab(Tab[NetworkDocument, NetworkView]):
    name = "network"
    page_controls: Section
    """Where a view adds controls of its own."""

    def build(self) -> None:
        self.results, self.editor = Results(self), Editor(self)
        self.canvas = self.editor.canvas
        self.overlay = Overlay()
        """What the view in front adds to the canvas. Set it in the view's `draw`."""
        self.trial = Trial(Overlay())
        self._beliefs: BeliefTerms | None = None
        self.pages = Pages(self, *self._pages())
        self.board, self.grid = Board(self), DataGrid(self)
        self.grid.hide()
        build_controls(self)
        left = Split(self.store, "network.left", (self.board, 5), (self.grid, 2))
        right = Split(self.store, "network.right", (self.pages, 9), (self.working, 4))
        self.set_body(
            Split(
                self.store,
                "network",
                (left, 3 if theme.look().projecting else 4),
                (right, 2),
                across=True,
            )
        )
        self.working.marked.connect(self._show_rows)

    def draw(self) -> None:
        self.overlay, self.trial = Overlay(), self._trial()
        self.grid.show_table(self.document.table)
        self._show_rows()
        try:
            self.pages.draw()
        finally:
            self._draw_canvas()

    @property
    def is_large(self) -> bool:
        return super().is_large or len(self.document.nodes) > 100

    def redraw(self) -> None:
        super().redraw()
        trail = self.numbers.trail
        self.canvas.opened = self._belief_at(trail[0].path) if trail else None

    def commands(self) -> Sequence[Entry]:
        def some() -> object:
            return self.document.nodes

        new, save = Message("New network"), Message("Save the network as…")
        return [
            Command(new, lambda: self.edit(new, self.document.emptied()), "", "file-outline", some),
            Command(save, lambda: save_network(self), "", "content-save-outline", some),
            *search_entries(self),
            None,
            *menu_entries(self.editor),
        ]

    def conventions(self) -> Sequence[Message]:
        return conventions_of(self.document)

    def belief(self, name: str, code: int) -> Term | None:
        """The Term of a bar that is on the canvas."""
        terms = self._beliefs
        if terms is None or name not in terms.beliefs.network.position:
            return None
        return terms.belief(name, code) if code < len(terms.beliefs[name]) else None

    def show_hint(self) -> None:
        self.board.show_hint()

    def start_finding(self) -> None:
        self.board.tools.show()
        self.board.finder.setFocus()
        self.board.finder.selectAll()

    def _pages(self) -> list[Page]:
        return [
            Page(
                "beliefs",
                Message("Beliefs"),
                Message("The tables, the score and what the evidence does"),
                lambda: Beliefs(self),
            ),
            Page(
                "independence",
                Message("Independence"),
                Message("Which nodes tell of each other, read from the graph alone"),
                lambda: Independence(self),
            ),
            Page(
                "search",
                Message("Search"),
                Message("Learn the graph from the table, one edit at a time"),
                lambda: SearchView(self),
            ),
            Page(
                "steps",
                Message("Inference steps"),
                Message("Watch variable elimination or Gibbs sampling answer a query"),
                lambda: Steps(self),
            ),
        ]

    def _trial(self) -> Trial:
        arc, refused = self.editor.tried, self.editor.refused
        if arc and all(name in self.document.by_name for name in arc):
            scorer = None
            with suppress(Pending, Problem):
                scorer = self.results.scorer()
            return trial_of(self.document, arc, scorer, self.numbers.covered)
        return Trial(refused[1] if refused and refused[0] is self.store.notice else Overlay())

    def _draw_canvas(self) -> None:
        document, canvas, overlay = self.document, self.canvas, self.overlay
        overlay = overlay.under(self.trial.overlay)
        self._update_beliefs(overlay.bars)
        model = self.results.at_hand() if overlay.bars else None

        def remark(node: Node) -> tuple[str, Words]:
            if model and node.name in model.unsound:
                return "bad", "Σ ≠ 1"
            fit = model.fits.get(node.name) if model else None
            return "", Message("hidden") if fit and node.name not in fit.dataset.columns else ""

        faces = faces_of(document, self._beliefs, overlay, self.numbers.display, remark)
        forced = {f.node for f in document.findings if f.kind == "forced" and overlay.bars}
        plain = ArcStyle(directed=not overlay.undirected)
        cut = replace(plain, color="disabled", dashed=True)
        arcs = {arc: cut if arc[1] in forced else plain for arc in document.arcs}
        for arc, style in overlay.arcs.items():
            if arc[0] in faces and arc[1] in faces:
                arcs[arc] = replace(style, directed=False) if overlay.undirected else style
        canvas.display = self.numbers.display
        canvas.selected = {*self.editor.selected, *filter(None, [self.editor.arc])}
        faded = frozenset(overlay.faded)
        canvas.show_diagram(Diagram(faces, document.centres, arcs, faded, self.editor.selected))
        canvas.name_box.follow()
        face = faces[self.editor.node.name] if self.editor.node else None
        said = [face.label, *(f"{bar.state} {bar.digits}" for bar in face.bars)] if face else []
        canvas.setAccessibleDescription(", ".join(said) or " → ".join(self.editor.arc or ()))
        self.board.draw()
        bars = ((n, bar.code) for n, face in faces.items() if not face.known for bar in face.bars)
        shown = (self.belief(*bar) for bar in islice(bars, _OFFERED if self.numbers.covered else 0))
        self.numbers.offer(canvas, filter(None, shown), self._find)

    def _update_beliefs(self, wanted: bool) -> None:
        """While new beliefs are on their way, the old ones stay, faded."""
        try:
            self._beliefs = self.results.beliefs() if wanted and self.document.nodes else None
        except Pending:
            self.stale = True
        except Problem as problem:
            self._beliefs = None
            model, node = self.results.at_hand(), self.editor.node
            # The selected node's card tells of its own rows, and a banner would shift it.
            beside = self.on("beliefs") and self.view.sheet != "states"
            if not (beside and model and node and node.name in model.unsound):
                self.notify(problem.message, "problem")
        if self._beliefs and (samples := self._beliefs.beliefs.samples):
            words = Message(
                "Approximate beliefs, from {samples} weighted samples: "
                "exact inference would pass its memory limit.",
                samples=samples,
            )
            self.notify(words, "warning")

    def _belief_at(self, path: str) -> tuple[str, int] | None:
        name, _, code = path.removeprefix("belief/").rpartition("/")
        return (name, int(code)) if path.startswith("belief/") and code.isdecimal() else None

    def _find(self, path: str) -> Term | None:
        place = self._belief_at(path)
        return self.belief(*place) if place else None

    def _show_rows(self) -> None:
        view = self.view
        counted = bool(view.selection and self.working.marks and self.numbers.trail)
        opened = counted and self.numbers.trail[0].path == view.selection[0]
        shown = opened if view.rows_shown is None else view.rows_shown
        self.grid.setVisible(shown and self.table is not None)
        self.board.rows_button.setChecked(not self.grid.isHidden())
