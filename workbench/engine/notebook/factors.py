"""An explanation as a table: a row for each factor, and a column for each class."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from workbench.engine.term import Term

from .working import words_html

if TYPE_CHECKING:
    from workbench.engine.classifier.explanation import Explanation

MOST_ROWS = 60


def explanation_html(why: Explanation) -> str:
    """AODE has a row for each super-parent's product."""
    if why.summands:
        rows = [_row(each.factors[0].label, each.totals, " × …") for each in why.summands]
    else:
        rows = [_row(factor.label, factor.terms) for factor in why.products[0].factors]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS:] = [_row(f"… and {len(rows) - MOST_ROWS:,} more", ())]
    rows.append(_row("sum" if why.summands else "product", why.scores.values()))
    rows.append(_row("posterior", why.posterior.values()))
    heads = "".join(f"<th>{words_html(str(label))}</th>" for label in why.classes)
    target = words_html(why.fit.training.target)
    lines = [f"<table><thead><tr><th>{target}</th>{heads}</tr></thead>", *rows, "</table>"]
    if why.decision is not None:
        lines.append(f"<div>The decision is <b>{words_html(str(why.decision))}</b>.</div>")
    notes = (*why.warnings, *why.notes)
    return "\n".join([*lines, *(f"<div><small>{words_html(note)}</small></div>" for note in notes)])


def _row(label: object, terms: Iterable[Term], after: str = "") -> str:
    def cell(term: Term) -> str:
        fraction = term.fraction()
        before = f"{fraction} {'≈' if term.is_rounded() else '='} " if fraction else ""
        return f"<td>{words_html(before + term.text())}</td>"

    return f"<tr><th>{words_html(label)}{after}</th>{''.join(map(cell, terms))}</tr>"
