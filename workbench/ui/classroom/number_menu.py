"""What a right click on a number offers."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.engine.network.notation import belief_path
from workbench.engine.term import Term
from workbench.results.figure import Bars
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.plot.picking import bar_at
from workbench.ui.plot.widget import Plot
from workbench.ui.tabs.base import Tab
from workbench.ui.tabs.network.canvas.surface import Surface
from workbench.ui.widgets.formula import Formula
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.tiles import TileCard
from workbench.ui.widgets.working import WorkingPanel
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import Asked


def number_entries(
    tab: Tab[Any, Any], widget: QWidget | None, at: QPoint | None
) -> list[MenuEntry]:
    """For the number at this point of the screen or, from the keyboard, for the open one."""
    trail = tab.terms.trail if at is None else _trail_at(tab, widget, at)
    if not trail or tab.is_stale:
        return []
    term = trail[-1]
    asked = Asked(term.path, tab.current.key, tab.view.step, trail[0].path if trail[1:] else "")
    others = tuple(each for each in tab.view.asked if each.path != term.path)
    already = len(others) < len(tab.view.asked)
    differs = Command(Message("My number differs…"), partial(tab.terms.ask, *trail))
    return [
        Command(
            Message("Ask for this number in homework"),
            partial(ask_for, tab, others if already else (*others, asked)),
            checked=lambda: already,
        ),
        *([] if tab.display.hides(term) else [differs]),
    ]


def ask_for(tab: Tab[Any, Any], asked: tuple[Asked, ...]) -> None:
    """While the tab is still set as the lesson's scene has it, that scene asks for them too."""
    store, field = tab.store, f"{tab.name}.asked"
    view, lesson = replace_path(store.view, field, asked), store.lesson
    if (index := lesson.showing(store.document, tab.name)) is not None:
        scene = lesson.scenes[index]
        lesson = lesson.replacing(
            index, replace(scene, view=replace_path(scene.view, field, asked))
        )
    store.edit(store.document, Message("Change what is asked"), view=view, lesson=lesson)
    tab.services.news.emit(
        Message("The homework asks for {n:# number|# numbers} here.", n=len(asked))
        if asked
        else Message("The homework asks the usual items here.")
    )


def _trail_at(tab: Tab[Any, Any], widget: QWidget | None, at: QPoint) -> list[Term]:
    """The number, after those in whose working it stands."""
    term = None
    while widget:
        term = term or term_at(widget, at)
        if isinstance(widget, WorkingPanel):
            trail = tab.terms.trail
            return [*trail, term] if term and term not in trail else trail
        widget = widget.parentWidget()
    return [term] if term and term.path else []


def term_at(widget: QWidget, at: QPoint) -> Term | None:
    point = QPointF(widget.mapFromGlobal(at))
    match widget:
        case TermTable():
            index = widget.indexAt(widget.viewport().mapFromGlobal(at))
            return widget.cell(index.row(), index.column()).term
        case Label() | Formula():
            return widget.term_at(point)
        case TileCard():
            return next(iter(widget.terms), None)
        case Surface():
            hit = widget.diagram.node_at(widget.camera.to_diagram(point), 0)
            on_bar = hit and hit.part in ("state", "number")
            return widget.shown.find(belief_path(hit.node, hit.code)) if hit and on_bar else None
        case Plot():
            return _in_plot(widget, point)
    return None


def _in_plot(plot: Plot, point: QPointF) -> Term | None:
    if not (drawing := plot.drawing):
        return None
    for caption in drawing.captions:
        if caption.term and caption.place and caption.place.contains(point):
            return caption.term
    for bars in (mark for mark in drawing.marks if isinstance(mark, Bars)):
        opens = bars.click and bars.click.name == "open_term"
        if bars.click and opens and (index := bar_at(drawing.sketch, bars, point)) is not None:
            return bars.click.arguments[0][index]  # type: ignore[index]
    return None
